"""Edits one table of a TOML text, so that comments, order and layout survive. Any other text raises `ValueError`."""

import re
import tomllib
from contextlib import suppress

import tomlkit
from tomlkit.items import InlineTable

from skill_workshop_mcp.text.json_data import Json, at

_VALUE_LINE = re.compile(r"(?m)^[ \t]*[^#\s].*\n?")


def put(text: str, parent: str, name: str, fields: Json) -> str:
    """Make the table `parent.name` hold exactly these fields."""
    present = at(tomllib.loads(text), parent, name)
    if not isinstance(present, dict):
        return _appended(text, parent, name, fields)
    if present.keys() - fields.keys():
        return _appended(delete(text, parent, name), parent, name, fields)
    document = tomlkit.parse(text)
    for key, value in fields.items():
        if present.get(key) != value:
            at(document, parent, name)[key] = value
    return tomlkit.dumps(document)


def delete(text: str, parent: str, name: str) -> str:
    wanted = tomllib.loads(text)
    if not isinstance(at(wanted, parent, name), dict):
        return text
    del wanted[parent][name]
    # The library would take with a table the comments above the next one. It is for what cannot be cut out by lines.
    cut = _without_sections(text, parent, name)
    with suppress(ValueError):
        if {parent: {}} | tomllib.loads(cut) == wanted:
            return cut
    document = tomlkit.parse(text)
    del at(document, parent)[name]
    return tomlkit.dumps(document)


def _without_sections(text: str, parent: str, name: str) -> str:
    """Cut out the table's section and those of the tables within it, all but their comments and blank lines."""
    header = rf"""[ \t]*\[{re.escape(parent)}\.["']?{re.escape(name)}["']?[.\]].*\n?"""
    section = rf"(?m)^\n?{header}((?:(?![ \t]*\[).*\n?)*)"
    return re.sub(section, lambda found: _VALUE_LINE.sub("", found[1]), text)


def _appended(text: str, parent: str, name: str, fields: Json) -> str:
    """Add the table at the end, where it parts no comment from its subject, unless its parent is written inline."""
    document = tomlkit.parse(text)
    tables = document.get(parent, {})
    if not isinstance(tables, dict) or name in tables:
        raise ValueError(f"{parent} is not a table of tables")
    if isinstance(tables, InlineTable):
        tables[name] = fields
        return tomlkit.dumps(document)
    gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
    return text + gap + tomlkit.dumps({parent: {name: fields}})
