"""All that the hook needs of a workspace, in one file that loads in a millisecond or two. A light module.

It is a cache. It holds the stamps of the files that it came from, and a stale one sends the hook down the slow path,
so text that arrives by git is scanned before it is given.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from skill_workshop_mcp import __version__
from skill_workshop_mcp.hosts.events import Event, Moment
from skill_workshop_mcp.skills.stamps import stamp_of
from skill_workshop_mcp.store import json_files
from skill_workshop_mcp.text.digests import checksum
from skill_workshop_mcp.text.json_data import Json

ReadFlags = Callable[[Sequence[str]], dict[str, object]]

_STAMPS_AT_A_TOOL = 600  # The settings and the rule files come first. The rest are checked on each prompt.
_IDLE_SECONDS = 7 * 86_400  # A file that is this old goes, so a problem that lasts is mentioned once a week.
_VARIABLES = ("SKILL_WORKSHOP_", "XDG_", "HOME", "USERPROFILE", "LOCALAPPDATA", "CLAUDE_CONFIG_DIR", "CODEX_HOME")
_AT_A_TOOL = (Moment.BEFORE_TOOL, Moment.AFTER_TOOL, Moment.REFUSAL)


class Entry(NamedTuple):
    line: str
    """As the agent is given it. Empty if the rule is withheld."""
    checksum: str
    skill: str
    file: str


class Snapshot(NamedTuple):
    stamps: list[tuple[str, int]]
    is_partial: bool
    flags: dict[str, object]
    folder: str
    """With `flags`, it gives the settings again."""
    stem: str
    """The path of the workspace's state files, without a suffix. Empty if the hook is turned off here."""
    problems: list[str]
    recall: bool
    captures: bool
    uses_heuristics: bool
    uses_model: bool
    review_interval: int
    has_skills: bool
    shelf_file: str
    has_both_scopes: bool
    rules: dict[str, list[str]]
    """The fields of each rule's `Entry`, by id."""
    deliverable: list[str]
    """Not those that are withheld, nor those that the host's own files state."""
    standing: list[str]
    matcher: Json
    guards: Json

    def entry(self, rule_id: str) -> Entry:
        return Entry(*self.rules[rule_id])


class Snapshots:
    """The hook's own folder of the cache. Where that is cannot depend on the settings, which are slow to read."""

    def __init__(self, arguments: Sequence[str], read_flags: ReadFlags) -> None:
        self._arguments = arguments
        self._read_flags = read_flags
        self._cache = os.path.join(_state_dir(arguments), "skill-workshop", "cache", "hook")
        self._folder = ""

    def for_event(self, event: Event) -> Snapshot:
        self._folder = self._project_of(event)
        variables = sorted(item for item in os.environ.items() if item[0].startswith(_VARIABLES))
        start = _working_folder() if _has_relative_path(self._arguments, variables) else ""
        key = checksum(__version__, Snapshot._fields, self._folder, start, event.host, self._arguments, variables)
        path = os.path.join(self._cache, f"{key}.json")
        if values := json_files.read(path):
            snapshot = Snapshot(**values)
            if _is_fresh(snapshot, event.moment):
                return snapshot

        from skill_workshop_mcp.hook.compiler import compile_snapshot

        snapshot = compile_snapshot(lambda: self._read_flags(self._arguments), self._folder, event.host)
        json_files.write_privately(path, json.dumps(snapshot._asdict()))
        return snapshot

    def is_news(self, message: str) -> bool:
        """Note that the person is being told something about this project. Return False if they have been."""
        path = os.path.join(self._cache, f"{checksum(self._folder, message)}.told")
        if os.path.exists(path):
            return False
        json_files.write_privately(path, "")
        return True

    def tidy(self) -> None:
        for changed_at, path in json_files.newest_first(self._cache):
            if changed_at < time.time() - _IDLE_SECONDS:
                json_files.remove(path)

    def log(self, error: Exception) -> None:
        from skill_workshop_mcp.hook.failures import log_failure

        log_failure(error, lambda: self._read_flags(self._arguments), self._folder)

    def _project_of(self, event: Event) -> str:
        """A call may run in a nested repository or outside any, and is still under its conversation's rules."""
        folder = os.path.realpath(event.folder if os.path.isdir(event.folder) else _working_folder() or event.folder)
        top = _top_of(folder)
        path = os.path.join(self._cache, f"{checksum(event.session)}.project")
        known = json_files.read_text(path) if event.session else ""
        if event.subagent or event.moment not in (Moment.START, Moment.PROMPT):
            is_astray = known and os.path.isdir(known) and (not top or _is_nested_in(top, known))
            return known if is_astray else top or folder
        # A host's folder follows the agent's `cd`, and stays there after the turn.
        goes_on = event.moment is Moment.PROMPT or event.is_compaction
        if goes_on and known and _is_part_of(known, folder, top):
            return known
        if event.session and known != (top or folder):
            json_files.write_privately(path, top or folder)
        return top or folder


def _is_fresh(snapshot: Snapshot, moment: Moment) -> bool:
    stamps = snapshot.stamps[:_STAMPS_AT_A_TOOL] if moment in _AT_A_TOOL else snapshot.stamps
    is_worth_another_try = snapshot.is_partial and moment is Moment.START
    return not is_worth_another_try and all(stamp_of(path) == stamp for path, stamp in stamps)


def _working_folder() -> str:
    """Empty if it has been deleted, as the agent's last command may have done."""
    try:
        return os.getcwd()
    except FileNotFoundError:
        return ""


def _has_relative_path(arguments: Sequence[str], variables: list[tuple[str, str]]) -> bool:
    """If so, what the hook is told depends on where it is started. Any value that could be one counts."""
    values = [word for word in _split(arguments) if not word.startswith("--")] + [value for _, value in variables]
    return not all(map(os.path.isabs, values))


def _split(arguments: Sequence[str]) -> list[str]:
    return [part for word in arguments for part in (word.split("=", 1) if word.startswith("--") else [word])]


def _top_of(folder: str) -> str:
    while not os.path.exists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return ""
    return folder


def _is_part_of(project: str, folder: str, top: str) -> bool:
    """A plain folder that holds repositories does not make one project of them."""
    return _is_nested_in(top, project) and bool(_top_of(project)) if top else folder.startswith(project + os.sep)


def _is_nested_in(top: str, project: str) -> bool:
    """A worktree that lies inside its main checkout is a checkout, not a nested repository."""
    # A worktree's `.git` names worktrees/NAME, and that of a submodule in it a folder further down.
    is_worktree = os.path.dirname(json_files.read_text(os.path.join(top, ".git"))).endswith("/worktrees")
    return top.startswith(project + os.sep) and not is_worktree


def _state_dir(arguments: Sequence[str]) -> str:
    """Return what `--state-dir` or its variable names, else the system's usual place."""
    flag = next((value for name, value in pairwise(_split(arguments)) if name == "--state-dir"), None)
    if sys.platform == "win32":
        usual = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        usual = "~/Library/Application Support"
    else:
        usual = os.environ.get("XDG_STATE_HOME") or "~/.local/state"
    return os.path.expanduser(flag or os.environ.get("SKILL_WORKSHOP_STATE_DIR") or usual)
