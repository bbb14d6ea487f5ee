"""What setup needs to know about a host."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from skill_workshop_mcp.hosts import json_text
from skill_workshop_mcp.hosts.launch import Launch


@dataclass(frozen=True)
class Registration:
    """This program's entry, as found in a host's file."""

    command: list[str]
    variables: Mapping[str, str] = field(default_factory=dict)
    missing_events: tuple[str, ...] = ()


class Entry(Protocol):
    """This program's place in one of a host's files. Each method raises `ValueError` for text it cannot parse."""

    @property
    def files(self) -> tuple[str, ...]:
        """The file's possible paths in the workspace. The first is the one to create."""

    def add(self, text: str, launch: Launch) -> str: ...

    def remove(self, text: str) -> str: ...

    def find(self, text: str) -> Registration | None: ...


@dataclass(frozen=True, kw_only=True)
class Switch:
    """A setting in the project's files that turns all of a host's hooks off."""

    files: tuple[str, ...]
    """The first one that sets it decides."""
    keys: tuple[str, ...]
    off: bool
    parse: Callable[[str], object] = json_text.read


@dataclass(frozen=True, kw_only=True)
class Host:
    name: str
    title: str
    server: Entry
    hook: Entry
    hook_switch: Switch | None = None
    skills_folders: tuple[str, ...]
    """Where it looks for a project's skills. Links go in the first."""
    looks_in_groups: bool = True
    """Whether it finds a skill that is more than one folder down."""
    can_ask: bool
    """Whether it can show the person an approval form."""
    trust_step: str
    inherited_variables: tuple[str, ...] | None = None
    """The only variables that it passes to a server, if it does not pass them all."""

    def entries(self, workspace: Path, *, everywhere: bool = False) -> dict[Path, list[Entry]]:
        """Return the server's and the hook's entries by file: the files in use or, with `everywhere`, all of them."""
        by_file: dict[Path, list[Entry]] = {}
        for entry in (self.server, self.hook):
            for path in [workspace / name for name in entry.files] if everywhere else [file_of(entry, workspace)]:
                by_file.setdefault(path, []).append(entry)
        return by_file


def file_of(entry: Entry, workspace: Path) -> Path:
    paths = [workspace / name for name in entry.files]
    return next((path for path in paths if path.exists()), paths[0])
