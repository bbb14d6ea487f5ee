"""Skill files as MCP resources."""

import base64
import mimetypes
import posixpath
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from mcp import types

from skill_workshop_mcp.skills.catalog import Skill
from skill_workshop_mcp.skills.names import to_uri


def owner(skills: Mapping[str, Skill], path: str) -> tuple[Skill, str] | None:
    """Return the innermost skill that lists the file at `path`, and the file's path within it."""
    folder = path
    while folder := folder.rpartition("/")[0]:
        if (skill := skills.get(folder)) and (file := path[len(folder) + 1 :]) in skill.files:
            return skill, file
    return None


def describe(skills: Mapping[str, Skill], path: str, name: str) -> types.Resource:
    """Describe a skill's `SKILL.md` as the skill, and any other file by `name`."""
    folder, _, file = path.rpartition("/")
    if (skill := skills.get(folder)) and file == skill.main:
        name, description = skill.name, skill.description or None
    else:
        description = None
    return types.Resource(uri=to_uri(path), name=name, description=description, mime_type=_mime_type(path))


def contents(uri: str, path: str, content: bytes) -> types.TextResourceContents | types.BlobResourceContents:
    """Return a file byte for byte: as text if it is UTF-8, else as a blob."""
    mime_type = _mime_type(path)
    if b"\0" not in content:
        with suppress(UnicodeDecodeError):
            return types.TextResourceContents(uri=uri, mime_type=mime_type or "text/plain", text=content.decode())
    blob = base64.b64encode(content).decode()
    return types.BlobResourceContents(uri=uri, mime_type=mime_type or "application/octet-stream", blob=blob)


def _mime_type(path: str) -> str | None:
    extension = posixpath.splitext(path)[1].lower()
    return "text/markdown" if extension == ".md" else _python_types().get(extension)


@cache
def _python_types() -> Mapping[str, str]:
    """The system's own table differs from one machine to the next."""
    return mimetypes.MimeTypes().types_map[True]
