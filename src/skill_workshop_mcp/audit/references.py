"""Finds the support files and repository paths that a skill relies on, and that do not exist."""

import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from skill_workshop_mcp.audit import cues
from skill_workshop_mcp.audit.finding import AuditFinding, listed
from skill_workshop_mcp.audit.mentions import Mention, Role, mentions
from skill_workshop_mcp.rules.globs import CompiledGlobs, compile_globs, matches
from skill_workshop_mcp.skills.catalog import Skill
from skill_workshop_mcp.skills.names import SUPPORT_FOLDERS
from skill_workshop_mcp.text.lines import decode

_SUPPORT_FOLDERS = (*SUPPORT_FOLDERS, "reference")
_GENERATED = ("node_modules", "dist", "build", "out", "target", "coverage", "tmp", "venv", ".venv", ".git", ".env*")
# Hosts read these if they are there.
_HOST_SETTINGS = (".claude/settings*", ".claude/*.local.*", ".codex/*.toml", ".gemini/settings*", ".vscode")
_EXTENSION = re.compile(r"\w\.[A-Za-z]\w{0,7}$")
_COMMON_EXTENSION = re.compile(
    r"\.(?:go|py|rs|rb|[cm]?[jt]sx?|sh|mdx?|txt|json\w?|ya?ml|toml|ini|cfg|conf|sql|proto|html|css|csv|png|svg|zip)$"
)
_PLACEHOLDER = re.compile(
    r"(?:^|/)(?:path/to|(?:my|your|some)[_-]|(?:example|file|filename|script|name|[xyzN])\.\w+$)"
    r"|\b(?:foo|bar|baz|xxx+|XXX+|YYYY|NNN+)\b|\.\.\.|\b[Mm]y[A-Z]"
)
# A longer skill is taken for a guide to projects in general, unless half of the files that it names are here.
_SHORT_SKILL = 3000
_MAX_FOLDERS = 16  # How many of the folders that a skill names are tried as the start of its other paths.


class Checkout:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._ignored: dict[str, CompiledGlobs] = {}

    def has(self, path: str) -> bool:
        return os.path.exists(self.root / path)

    def contains(self, path: Path) -> bool:
        return Path(os.path.normpath(path)).is_relative_to(self.root)

    def ignores(self, path: str) -> bool:
        """Whether a fresh clone is expected to lack `path`, which may be a folder."""
        parts = path.split("/")
        places = (("/".join(parts[:end]), "/".join(parts[end:])) for end in range(len(parts)))
        return any(matches(self._ignored_in(folder), f"{rest}{end}") for folder, rest in places for end in ("", "/"))

    def _ignored_in(self, folder: str) -> CompiledGlobs:
        if folder not in self._ignored:
            globs = [] if folder else [*_GENERATED, *_HOST_SETTINGS]
            with suppress(OSError):
                if (file := self.root / folder / ".gitignore").is_file():
                    globs += decode(file.read_bytes()).splitlines()
            self._ignored[folder] = compile_globs(globs)
        return self._ignored[folder]


def broken_references(checkout: Checkout, folder: Path, skill: Skill, text: str) -> Iterator[AuditFinding]:
    if missing := _References(checkout, folder, text).missing():
        places = listed([f"{mention.spelling} (line {mention.line})" for mention in missing])
        yield AuditFinding(
            "broken-reference",
            (skill.path,),
            f"{skill.path}/{skill.main} refers to what does not exist: {places}. "
            "Restore what was moved or deleted, or correct the line.",
        )


class _References:
    """The paths that one skill names."""

    def __init__(self, checkout: Checkout, folder: Path, text: str) -> None:
        self._checkout = checkout
        self._folder = folder
        self._mentions = [mention for mention in mentions(text) if checkout.contains(folder / mention.path)]
        self._optional = {mention.path for mention in self._mentions if mention.role is Role.OPTIONAL}
        paths = dict.fromkeys(mention.path for mention in self._mentions)
        folders = [checkout.root / path for path in paths if os.path.isdir(checkout.root / path)]
        self._starts = [folder, checkout.root, folder.parent, *folders[:_MAX_FOLDERS]]
        files = [checkout.has(path) for path in paths if "/" in path and _EXTENSION.search(path)]
        self._is_about_repository = len(text) <= _SHORT_SKILL or 2 * sum(files) >= max(len(files), 1)

    def missing(self) -> list[Mention]:
        """Return the first mention of each path that is needed and not there."""
        missing: dict[str, Mention] = {}
        is_elsewhere = False
        for mention in self._mentions:
            if mention.role is Role.ENTERED:
                is_elsewhere = is_elsewhere or not self._exists(mention.path)
            elif is_elsewhere and mention.role is Role.RUN:
                continue
            elif mention.path not in self._optional and self._is_needed(mention) and not self._exists(mention.path):
                missing.setdefault(mention.path, mention)
        return [
            mention for mention in missing.values() if mention.role is Role.LINKED or not self._is_symbol(mention.path)
        ]

    def _is_symbol(self, path: str) -> bool:
        """Whether it names something in a package or a module, as `internal/version.Commit` does."""
        folder, _, name = path.rpartition("/")
        module, _, symbol = name.partition(".")
        if not symbol or _COMMON_EXTENSION.search(name.lower()):
            return False
        sources = (posixpath.join(folder, module + ending) for ending in ("", ".go", ".py", ".ts", ".js", ".rs"))
        return bool(module) and (not (symbol.islower() or symbol.isupper()) or any(map(self._exists, sources)))

    def _exists(self, path: str) -> bool:
        # A link's `..` is the parent of its target to the system, and of the link to a reader.
        joined = (start / path for start in self._starts)
        return any(os.path.exists(each) or os.path.exists(os.path.normpath(each)) for each in joined)

    def _is_needed(self, mention: Mention) -> bool:
        """Whether a mention is clearly of this skill or this repository, and not of projects in general."""
        path, role = mention.path, mention.role
        top, slash, _ = path.partition("/")
        is_file = bool(_EXTENSION.search(path))
        if role is Role.EXAMPLE or _PLACEHOLDER.search(path) or self._checkout.ignores(path):
            return False
        if role is Role.LINKED:
            return is_file or top in _SUPPORT_FOLDERS or (bool(slash) and self._checkout.has(top))
        if role is Role.RUN and "/" in mention.spelling and cues.is_script(path):
            return True
        if top in _SUPPORT_FOLDERS:
            return bool(slash) and (is_file or role is Role.RUN)
        is_path = bool(slash) and (is_file or role is Role.RUN or mention.spelling.endswith("/"))
        anchor = posixpath.dirname(path) if role is Role.NAMED else top
        return is_path and self._is_about_repository and self._checkout.has(anchor)
