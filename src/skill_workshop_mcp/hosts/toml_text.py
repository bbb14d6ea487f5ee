"""Edits one table of a TOML text, so that comments, order and layout survive. Any other text raises `ValueError`."""

import re
import tomllib

import tomlkit
from tomlkit.items import InlineTable

from skill_workshop_mcp.text.json_data import Json, at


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
    if not _has(text, parent, name):
        return text
    document = tomlkit.parse(text)
    # Deleting the table whole would take with it the comments above the next one.
    for key in list(at(document, parent, name)):
        del at(document, parent, name)[key]
    emptied = re.sub(rf"(?m)^\n?\[{re.escape(parent)}\.{re.escape(name)}\]\n", "", tomlkit.dumps(document))
    if not _has(emptied, parent, name):
        return emptied
    del at(document, parent)[name]
    return tomlkit.dumps(document)


def _has(text: str, parent: str, name: str) -> bool:
    return isinstance(at(tomllib.loads(text), parent, name), dict)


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
