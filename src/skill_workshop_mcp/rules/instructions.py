"""The rules that a host's own instruction files already put in front of its agent.

A rule that is wrongly counted here never reaches the agent, so a file counts only if the host is sure to give it whole.
"""

import os
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.loading import user_folder
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.rules.instruction_file import InstructionFile
from skill_workshop_mcp.rules.sorting import sort_entries
from skill_workshop_mcp.text.files import read_exactly
from skill_workshop_mcp.text.json_data import at
from skill_workshop_mcp.text.lines import BOM, split_lines

# Of all the files together, which are parsed within the hook's deadline.
_MAX_CHARACTERS = 256 * 1024
_MAX_LINES = 4000
_MAX_PATHS = 200  # The hook checks each one's stamp before every tool call.
_MAX_IMPORT_DEPTH = 3  # No more than any host follows.
_CODEX_MAX_BYTES = 32 * 1024  # The default of its `project_doc_max_bytes`.


class Stated(NamedTuple):
    ids: frozenset[str]
    files: tuple[Path, ...]
    """Every file and folder that was read or looked for."""


def stated_rules(settings: Settings, host: str) -> Stated:
    """Return what `host` always tells its agent in this workspace. An unknown host tells it nothing."""
    reader = _Reader(settings.workspace)
    files = _FILES[host](reader) if host in _FILES and settings.has_workspace else ()
    return Stated(frozenset(rule_id for file in files for rule_id in _ids_in(file)), tuple(reader.seen))


class _Reader:
    """Reads within the limits, and keeps the paths. What cannot be read states nothing."""

    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace
        self.seen: dict[Path, None] = {}
        self._room = _MAX_CHARACTERS
        self._lines_left = _MAX_LINES

    def exists(self, path: Path) -> bool:
        self.seen[path] = None
        return os.path.lexists(path)

    def text(self, path: Path) -> str:
        if len(self.seen) >= _MAX_PATHS or not self.exists(path):
            return ""
        try:
            text = read_exactly(path, self._room) or ""
        except WorkshopError:
            return ""
        self._room -= len(text)
        return text.removeprefix(BOM)

    def files(self, *paths: Path, max_bytes: int = _MAX_CHARACTERS) -> Iterator[InstructionFile]:
        for path in paths:
            text = self.text(path)
            if len(text.encode()) > max_bytes:
                # The host cuts it, perhaps in the middle of an item, so stop where the last one starts.
                kept = text.encode()[:max_bytes].decode(errors="ignore")
                text = kept[: max(kept.rfind("\n- "), kept.rfind("\n#"), 0)]
            lines = len(split_lines(text))
            if 0 < lines <= self._lines_left:
                self._lines_left -= lines
                with suppress(WorkshopError):
                    yield InstructionFile(text, path)

    def first_of(self, *paths: Path) -> list[Path]:
        return next(([path] for path in paths if self.exists(path)), [])

    def with_imports(self, *paths: Path, depth: int = 0) -> Iterator[InstructionFile]:
        """Follow each `@file.md` that is said outright, and stays in the project: any other needs a person's yes."""
        for path in paths:
            for file in self.files(path):
                yield file
                named = [Path(os.path.normpath(path.parent / name)) for name in file.imports]
                for other in named if depth < _MAX_IMPORT_DEPTH else ():
                    if other not in self.seen and Path(os.path.realpath(other)).is_relative_to(self.workspace):
                        yield from self.with_imports(other, depth=depth + 1)

    def under(self, top: Path, ending: str) -> Iterator[InstructionFile]:
        self.exists(top)
        for folder, folders, names in os.walk(top):
            if len(self.seen) >= _MAX_PATHS:
                return
            self.exists(Path(folder))
            folders.sort()
            yield from self.files(*(Path(folder, name) for name in sorted(names) if name.endswith(ending)))


def _ids_in(file: InstructionFile) -> Iterator[str]:
    """Yield the id of everything that a file says, also in the form that `import` gives it."""
    yield from (rule.id for rule in file.block_rules)
    entries = {(entry.block.lines, entry.bare.text): entry for entry in (*file.entries, *sort_entries(file).rules)}
    for entry in entries.values():
        yield from entry.ids


def _claude(reader: _Reader) -> Iterator[InstructionFile]:
    project, user = reader.workspace, user_folder("CLAUDE_CONFIG_DIR", ".claude")
    options = (user / "settings.json", project / ".claude/settings.json", project / ".claude/settings.local.json")
    if any("claudeMdExcludes" in reader.text(path) for path in options):
        return
    names = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
    own = [project / name for name in names]
    above = [folder / name for folder in project.parents for name in names if folder / name != user / "CLAUDE.md"]
    yield from reader.with_imports(*(own if reader.first_of(*own, *above) else [project / "AGENTS.md"]))
    yield from reader.files(user / "CLAUDE.md")
    for folder in (project / ".claude/rules", user / "rules"):
        yield from (file for file in reader.under(folder, ".md") if not file.names_paths)


def _codex(reader: _Reader) -> Iterator[InstructionFile]:
    project, user = reader.workspace, user_folder("CODEX_HOME", ".codex")
    limits = [_CODEX_MAX_BYTES]
    for path in (user / "config.toml", project / ".codex/config.toml"):
        with suppress(tomllib.TOMLDecodeError, RecursionError):
            limits.append(tomllib.loads(reader.text(path)).get("project_doc_max_bytes", _CODEX_MAX_BYTES))
    max_bytes = max(min(limit for limit in limits if isinstance(limit, int)), 0)
    for folder in (project, user):
        yield from reader.files(
            *reader.first_of(folder / "AGENTS.override.md", folder / "AGENTS.md"), max_bytes=max_bytes
        )


def _gemini(reader: _Reader) -> Iterator[InstructionFile]:
    project, user = reader.workspace, user_folder("GEMINI_CLI_HOME") / ".gemini"
    names: object = "GEMINI.md"
    for path in (user / "settings.json", project / ".gemini/settings.json"):
        if "fileName" in (text := reader.text(path)):
            import json5  # Here, because it is slow to load and few people rename the file.

            try:
                names = at(json5.loads(text), "context", "fileName") or names
            except (ValueError, RecursionError):
                return
    for name in names if isinstance(names, list) else [names]:
        if isinstance(name, str) and re.fullmatch(r"[\w.-]+", name):
            yield from reader.with_imports(project / name)
            yield from reader.files(user / name)


def _opencode(reader: _Reader) -> Iterator[InstructionFile]:
    yield from reader.files(*reader.first_of(reader.workspace / "AGENTS.md", reader.workspace / "CLAUDE.md"))
    yield from reader.files(user_folder("XDG_CONFIG_HOME", ".config") / "opencode/AGENTS.md")


def _cursor(reader: _Reader) -> Iterator[InstructionFile]:
    yield from reader.files(reader.workspace / "AGENTS.md")
    files = reader.under(reader.workspace / ".cursor/rules", ".mdc")
    yield from (file for file in files if file.is_marked_always)


def _vscode(reader: _Reader) -> Iterator[InstructionFile]:
    yield from reader.files(reader.workspace / ".github/copilot-instructions.md", reader.workspace / "AGENTS.md")
    files = reader.under(reader.workspace / ".github/instructions", ".instructions.md")
    yield from (file for file in files if file.applies_to_all)


_FILES: dict[str, Callable[[_Reader], Iterator[InstructionFile]]] = {
    "claude": _claude,
    "codex": _codex,
    "gemini": _gemini,
    "opencode": _opencode,
    "cursor": _cursor,
    "vscode": _vscode,
}
