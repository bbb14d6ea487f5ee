"""Where people keep the rules that they wrote for their agents."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.skills.names import is_skill_file

MAIN_FILES = ("CLAUDE.md", "AGENTS.md", "GEMINI.md")
FOLDERS = (".claude/rules", ".cursor/rules", ".github/instructions")

_OTHER_MAIN_FILES = (".cursorrules", "copilot-instructions.md")
_ENDINGS = (".md", ".mdc", ".markdown", ".cursorrules")
_MAX_FILES = 500  # More than the longest queue could take.


def is_rule_file(path: Path) -> bool:
    return path.name.lower().endswith(_ENDINGS)


def is_main_file(path: Path) -> bool:
    """Whether a file is about its whole folder, and not about one subject."""
    return path.name.lower() in map(str.lower, (*MAIN_FILES, *_OTHER_MAIN_FILES))


def files_of_project(project: Path) -> list[Path]:
    """Return the files that hosts read there. Of a file and a link to it, only the file."""
    main = [path for name in ("", ".claude", ".github") for path in _listed(project / name) if is_main_file(path)]
    files = [*main, *(path for folder in FOLDERS for path in _files_under(project / folder))]
    by_target: dict[str, Path] = {}
    for path in sorted(files, key=os.path.islink):
        by_target.setdefault(os.path.realpath(path), path)
    return [path for path in files if by_target[os.path.realpath(path)] == path]


def files_in(folder: Path) -> list[Path]:
    """Return the rule files of a project, of a host's folder such as `.cursor`, or of a folder of rules."""
    for known in map(Path, FOLDERS):
        if folder.name == known.parent.name:
            return [*filter(is_main_file, _listed(folder)), *_files_under(folder / known.name)]
    is_project = os.path.lexists(folder / ".git")
    return files_of_project(folder) or ([] if is_project else _files_under(folder))


def _files_under(top: Path) -> list[Path]:
    files = list(islice(_walk(top), _MAX_FILES + 1))
    if len(files) > _MAX_FILES:
        raise WorkshopError(f"{top} holds over {_MAX_FILES} Markdown files. Name a smaller folder, or a file.")
    return files


def _walk(top: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
        paths = (Path(folder, name) for name in sorted(names) if name.lower() != "readme.md")
        yield from (path for path in paths if is_rule_file(path) and not is_skill_file(path.name))


def _listed(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []
