"""What an agent is about to do, in one shape for every host."""

from collections.abc import Sequence
from typing import NamedTuple


class FileChange(NamedTuple):
    """A file tool's write, edit or delete of one file."""

    path: str
    """As the model wrote it, so it may be relative to the action's folder."""
    old: str | None = None
    """The text that it takes out, or None if it writes or deletes the whole file."""
    new: str = ""
    """The text that it puts in."""


class Action(NamedTuple):
    """A shell command, or changes to files."""

    command: str = ""
    changes: Sequence[FileChange] = ()
    folder: str = ""
    """Where the tool runs; if empty, in the workspace."""
