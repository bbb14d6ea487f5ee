"""What setup needs to know about a host."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import Literal, Protocol

from skill_workshop_mcp.hosts import json_text
from skill_workshop_mcp.hosts.launch import Launch


class Mode(StrEnum):
    """Whom the wiring is for."""

    LOCAL = auto()
    """One person, in one repository."""
    SHARED = auto()
    """Everyone who clones the repository."""
    USER = auto()
    """One person, in every project."""

    def command(self, host: "Host") -> str:
        flag = "" if self is Mode.LOCAL else f" --{self}"
        return f"skill-workshop setup {host.name}{flag}"


@dataclass(frozen=True)
class Registration:
    """This program's entry, as found in a host's file."""

    command: list[str]
    variables: Mapping[str, str] = field(default_factory=dict)
    additions: tuple[str, ...] = ()
    """The names of the fields that setup does not write."""
    missing_events: tuple[str, ...] = ()
    hears_prompts: bool = False
    is_outdated: bool = False


class Entry(Protocol):
    """This program's part of one of a host's files. Each method raises `ValueError` for text it cannot parse."""

    @property
    def role(self) -> Literal["server", "hook"]: ...

    def add(self, text: str, launch: Launch, *, keep_additions: bool) -> str: ...

    def remove(self, text: str) -> str: ...

    def find(self, text: str) -> Registration | None: ...


@dataclass(frozen=True)
class Slot:
    """An entry, and the file that it goes in."""

    entry: Entry
    path: Path
    other_suffix: str | None = None
    """With which the host reads the file too."""
    needs_start_at_top: bool = False
    """Whether the host ignores the file when it is started in a subfolder."""

    @property
    def paths(self) -> list[Path]:
        return [self.path, self.path.with_suffix(self.other_suffix)] if self.other_suffix else [self.path]

    @property
    def path_in_use(self) -> Path:
        return next((path for path in self.paths if os.path.exists(path)), self.path)


@dataclass(frozen=True)
class Slots:
    server: Slot
    hook: Slot
    spare_server: Slot | None = None
    """Takes the place of `server` when git tracks that file. The host prefers it."""

    def __iter__(self) -> Iterator[Slot]:
        return filter(None, (self.server, self.hook, self.spare_server))


@dataclass(frozen=True, kw_only=True)
class Switch:
    """A setting that turns all of a host's hooks off."""

    files: Callable[[Path], tuple[Path, ...]]
    """For a checkout. The first one that sets it decides."""
    keys: tuple[str, ...]
    off: bool
    parse: Callable[[str], object] = json_text.read


@dataclass(frozen=True, kw_only=True)
class Host:
    name: str
    title: str
    slots: Callable[[Mode, Path], Slots]
    """Where the entries go for a checkout."""
    follows_worktrees: bool = False
    """Whether a worktree gets the main checkout's local wiring and skills."""
    hook_switch: Switch | None = None
    variable_files: tuple[str, ...] = ()
    """A project's files from which it sets variables for all servers and hooks."""
    skills_folders: tuple[str, ...]
    """Where it looks for a project's skills. Links go in the first."""
    looks_in_groups: bool = True
    """Whether it finds a skill that is more than one folder down."""
    can_ask: bool
    """Whether it can show the person an approval form."""
    trust_step: str
    user_step: str
    """What is left to do after `--user`."""
    inherited_variables: tuple[str, ...] | None = None
    """The only variables that it passes to a server, if it does not pass them all."""
