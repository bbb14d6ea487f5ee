"""The commands that start this program, whatever a host's PATH and working directory are."""

import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path, PureWindowsPath

from skill_workshop_mcp.config.settings import APP_NAME

# Without -P, a file in a cloned repository could stand in for any module.
_RUN_PACKAGE = ("-P", "-m", "skill_workshop_mcp")


@dataclass(frozen=True)
class Launch:
    workspace: Path | None = None
    """Without one, the program works wherever the host starts it."""
    config_file: Path | None = None
    state_dir: Path | None = None
    is_portable: bool = False
    """Whether the program is found on the PATH, so that the command holds on any machine."""

    def command(self, subcommand: str) -> list[str]:
        program = [APP_NAME] if self.is_portable else [sys.executable, *_RUN_PACKAGE]
        paths = {"--workspace": self.workspace, "--config": self.config_file, "--state-dir": self.state_dir}
        flags = [word for flag, path in paths.items() if path for word in (flag, str(path))]
        return [*program, subcommand, *flags]

    def portable(self) -> "Launch":
        """Return it without the paths. A host that has read a project's file was started in that project."""
        return Launch(Path() if self.workspace else None, is_portable=True)


def is_for_one_machine(command: Sequence[str]) -> bool:
    """Whether a command names a Python by its path, as setup does for one person."""
    return tuple(command[1 : len(_RUN_PACKAGE) + 1]) == _RUN_PACKAGE and os.path.basename(command[0]) != command[0]


def runs_hook(command: Sequence[str]) -> bool:
    if not command:
        return False
    program, *arguments = command
    start = ["hook"] if PureWindowsPath(program).stem == APP_NAME else [*_RUN_PACKAGE, "hook"]
    return arguments[: len(start)] == start


def flags_in(command: Sequence[str]) -> dict[str, str]:
    """Return each flag of a command, with its value or the word after it."""
    pairs = ((*word.partition("="), following) for word, following in pairwise([*command, ""]))
    return {flag: value if sign else following for flag, sign, value, following in pairs if flag.startswith("--")}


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
