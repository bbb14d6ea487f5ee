"""Small conventions of the JSON that is stored and returned."""

from collections.abc import Mapping
from typing import Any

Json = dict[str, Any]


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def present(values: Mapping[str, Any]) -> Json:
    """Leave out the optional fields that have no value."""
    return {key: value for key, value in values.items() if value is not None}


def at(value: object, *keys: str) -> Any:
    """Return the value under `keys` in nested objects, or None if the shape is any other."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: object, *keys: str) -> str:
    found = at(value, *keys)
    return found if isinstance(found, str) else ""
