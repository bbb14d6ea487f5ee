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
    everywhere: bool = False
    """Whether it replaces every `old`, and not only the first."""
    after: str = ""
    """A line that comes before `old`, where a patch names one."""
    source: str = ""
    """The file that is moved here, if `old` is to be found in that."""


class Action(NamedTuple):
    """A shell command, or changes to files."""

    command: str = ""
    changes: Sequence[FileChange] = ()
    folder: str = ""
    """Where the tool runs; if empty, in the workspace."""
