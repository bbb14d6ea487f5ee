"""Small conventions of the JSON that is stored and returned."""

import hashlib
import json
import time
from collections.abc import Mapping
from typing import Any

Json = dict[str, Any]


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def present(values: Mapping[str, Any]) -> Json:
    """Leave out the optional fields that have no value."""
    return {key: value for key, value in values.items() if value is not None}


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]


def now_ms() -> int:
    return time.time_ns() // 1_000_000
