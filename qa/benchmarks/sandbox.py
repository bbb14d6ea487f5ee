"""A temporary home folder and workspace for a benchmark."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from qa.benchmarks.library import write_library
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.text.json_data import Json

COMMAND = (sys.executable, "-m", "skill_workshop_mcp")
# A child's peak is at least its parent's size, so the parent that reports it is a bare interpreter.
_MEASURED = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "usage = resource.getrusage(resource.RUSAGE_CHILDREN); "
    "print(usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime)"
)


@dataclass(frozen=True)
class Sandbox:
    home: Path

    @property
    def settings(self) -> Settings:
        return Settings(workspace=self.home / "project", state_dir=self.home / "state", config_file=Path(os.devnull))

    @property
    def environment(self) -> dict[str, str]:
        # An installed package has its bytecode, so one that is run from a checkout may write it.
        dropped = ("SKILL_WORKSHOP_", "XDG_", "PYTHONDONTWRITEBYTECODE")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
        return kept | {
            "HOME": str(self.home),
            "SKILL_WORKSHOP_WORKSPACE": str(self.settings.workspace),
            "SKILL_WORKSHOP_STATE_DIR": str(self.settings.state_dir),
        }

    def measure(self, *arguments: str | Path) -> tuple[Json, float, float]:
        """Run a command, and return its result, its peak megabytes and its seconds of processor time."""
        command = [sys.executable, "-c", _MEASURED, *COMMAND, *arguments, "--json"]
        output, _, usage = subprocess.check_output(command, env=self.environment).strip().rpartition(b"\n")
        peak, seconds = map(float, usage.split())
        return json.loads(output), peak, seconds

    def write_rules(self, rules: Iterable[str]) -> None:
        """Make `rules` the whole of `learned-workflows`."""
        file = self.settings.skills_root / "learned-workflows" / "SKILL.md"
        file.parent.mkdir(exist_ok=True)
        head = "---\nname: learned-workflows\ndescription: This project's rules.\n---\n\n## Standing rules\n\n"
        file.write_text(head + "".join(f"- {rule}\n" for rule in rules), encoding="utf-8")


@contextmanager
def sandbox(skills: int = 0) -> Iterator[Sandbox]:
    with tempfile.TemporaryDirectory() as folder:
        made = Sandbox(Path(folder).resolve())
        made.settings.skills_root.mkdir(parents=True)
        write_library(made.settings.skills_root, skills)
        yield made


def peak_megabytes(pid: int) -> float:
    """Return the peak resident memory of a running process. Linux only."""
    line = next(line for line in Path(f"/proc/{pid}/status").read_text().splitlines() if line.startswith("VmHWM"))
    return int(line.split()[1]) / 1024
