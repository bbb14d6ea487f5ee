"""Skill names, and the URIs of skill files."""

import re
from collections.abc import Collection
from urllib.parse import quote, unquote

from skill_workshop_mcp.errors import WorkshopError

SKILL_FILE = "SKILL.md"
SUPPORT_FOLDERS = ("references", "templates", "scripts", "assets")
SCHEME = "skill://"

_MAX_LENGTH = 80
_MAX_PORTABLE_LENGTH = 64  # The Agent Skills format's limit.
_SUB_DELIMITERS = "!$&'()*+,;="  # Legal in a URI, and left alone by hosts that build one from a link.


def normalize(raw: str) -> str:
    """Return the folder name for a new skill."""
    name = _slug(raw)
    if len(name) < 2:
        raise WorkshopError(
            f"invalid skill name {raw[:_MAX_LENGTH]!r}. Use 2 to 80 letters (a-z), digits and hyphens, "
            "such as release-workflow."
        )
    return name


def portable(name: str) -> str:
    """Return the spelling of `name` that the Agent Skills format allows."""
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:_MAX_PORTABLE_LENGTH].rstrip("-")


def match(name: str, paths: Collection[str]) -> str | None:
    """Return the one of `paths` that `name` means: itself, else by folder name or path in any case."""
    name = _as_path(name)
    if name in paths:
        return name
    spellings = {name.casefold(), _slug(name)}
    endings = tuple(f"/{spelling}" for spelling in spellings)
    matches = [path for path in paths if (folded := path.casefold()) in spellings or folded.endswith(endings)]
    matches = [path for path in matches if f"/{path}".casefold().endswith(f"/{name.casefold()}")] or matches
    matches = [path for path in matches if not is_archived(path)] or matches
    if len(matches) > 1:
        raise WorkshopError(f"{name!r} matches several skills: {', '.join(sorted(matches))}. Pass one as skillName.")
    return matches[0] if matches else None


def folder_keys(name: str) -> set[str]:
    """Return the case-folded names of the folders that `match` could take `name` for."""
    return {_as_path(name).rpartition("/")[2].casefold(), _slug(name)}


def title(name: str) -> str:
    return " ".join(word.capitalize() for word in re.split(r"[-_]+", name))


def is_skill_file(filename: str) -> bool:
    return filename.upper() == SKILL_FILE.upper()


def main_file(files: Collection[str]) -> str:
    """Return a skill's `SKILL.md` among its files, in the case it has on disk."""
    return SKILL_FILE if SKILL_FILE in files else min(filter(is_skill_file, files))


def is_archived(path: str) -> bool:
    """Whether a skill has been put away: it is still served, but not recalled, linked or routed to."""
    return not {"_archive", "_archived"}.isdisjoint(path.casefold().split("/"))


def to_uri(path: str) -> str:
    """Return the URI of a `/`-separated path under the skills folder."""
    authority, slash, rest = path.partition("/")
    return SCHEME + quote(authority, safe=_SUB_DELIMITERS) + slash + quote(rest, safe=_SUB_DELIMITERS + "/:@")


def from_uri(uri: str) -> str:
    return unquote(uri.removeprefix(SCHEME))


def _as_path(name: str) -> str:
    return name.strip().replace("\\", "/").removeprefix("./").rstrip("/")


def _slug(raw: str) -> str:
    return re.sub(r"[^a-z0-9_-]+", "-", raw.lower()).strip("-_")[:_MAX_LENGTH].rstrip("-_")
