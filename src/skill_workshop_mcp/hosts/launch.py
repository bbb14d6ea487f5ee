"""The commands that start this program, whatever a host's PATH and working directory are."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from skill_workshop_mcp.config.settings import APP_NAME

# Without -P, a file in a cloned repository could stand in for any module.
_RUN_PACKAGE = ("-P", "-m", "skill_workshop_mcp")
_PLAIN_WORD = re.compile(r"[\w./:=-]+")


@dataclass(frozen=True)
class Launch:
    workspace: Path
    config_file: Path | None = None
    state_dir: Path | None = None

    def command(self, subcommand: str) -> list[str]:
        config = ["--config", str(self.config_file)] if self.config_file else []
        state = ["--state-dir", str(self.state_dir)] if self.state_dir else []
        return [sys.executable, *_RUN_PACKAGE, subcommand, "--workspace", str(self.workspace), *config, *state]


def shell_line(words: Sequence[str], *, powershell: bool, windows: bool = os.name == "nt") -> str:
    """Quote a command for a host's shell. `powershell` says whether that is the host's choice on Windows."""
    if not windows:
        return shlex.join(words)
    # Forward slashes and double quotes mean the same to cmd, PowerShell and Git Bash.
    slashed = (word.replace("\\", "/") for word in words)
    line = " ".join(word if _PLAIN_WORD.fullmatch(word) else f'"{word}"' for word in slashed)
    return f"& {line}" if powershell and line.startswith('"') else line


def hook_words(line: str) -> list[str] | None:
    """Return the words of a shell line that runs this program's hook, or None for any other line."""
    try:
        program, *arguments = words = shlex.split(line.removeprefix("& "))
    except ValueError:
        return None
    start = ["hook"] if PureWindowsPath(program).stem == APP_NAME else [*_RUN_PACKAGE, "hook"]
    return words if arguments[: len(start)] == start else None


def starts_own_server(command: Sequence[str], workspace: Path) -> bool:
    """Whether a command from a host's file is this program. A cloned repository could have put any other there."""
    program, *arguments = command
    # A relative path starts from the workspace, where the server is run.
    found = program if os.path.dirname(program) else shutil.which(program) or program
    path = Path(os.path.abspath(workspace / found))
    if path.parent != Path(sys.executable).parent and workspace in (*path.parents, *path.resolve().parents):
        return False
    if program == sys.executable or path.name.startswith("python"):
        return tuple(arguments[: len(_RUN_PACKAGE) + 1]) == (*_RUN_PACKAGE, "serve")
    subcommand = arguments[0] if arguments and not arguments[0].startswith("-") else "serve"
    return path.stem in (APP_NAME, f"{APP_NAME}-mcp") and subcommand == "serve"
