"""Edits JSON, JSONC and JSON5 as text, so that comments, order and layout survive."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import json5

Keys = Sequence[str | int]
"""The way to a value: names in objects, and positions in arrays."""

_COMMENT = r"//[^\r\n]*|/\*.*?\*/"
_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_WORD = r"[\w$.+-]+"
_TOKEN = re.compile(rf"(?:\s|{_COMMENT})*+({_STRING}|{_WORD}|.|\Z)", re.DOTALL)
_CLOSERS = {"{": "}", "[": "]"}
_FIRST_INDENT = re.compile(r"""^[ \t]+(?=["'\w])""", re.MULTILINE)


def read(text: str) -> dict[str, Any]:
    """Return the object that the text holds. Like the edits, it raises `ValueError` for any other text."""
    # Claude Code's own file runs to megabytes, and is plain JSON.
    with suppress(ValueError, RecursionError):
        if isinstance(plain := json.loads(text), dict):
            return plain
    value: dict[str, Any] = _parse(_with_object(text)).value
    return value


def put(text: str, keys: Keys, value: object) -> str:
    """Set a value, making the objects on the way. A position just past an array's end appends."""
    text = _with_object(text)
    node = _parse(text)
    for depth, key in enumerate(keys):
        if not isinstance(node.value, dict if isinstance(key, str) else list):
            expected = "an object" if isinstance(key, str) else "a list"
            raise ValueError(f"{'.'.join(map(str, keys[:depth]))} is not {expected}")
        if (item := node.find(key)) is None:
            for inner in reversed(keys[depth + 1 :]):
                value = {inner: value} if isinstance(inner, str) else [value]
            return _insert(text, node, key, value)
        node = item.node
    if node.value == value:
        return text
    is_one_line = "\n" not in text[node.start : node.end]
    written = _inline(value) if is_one_line else _block(text, value, _indent_at(text, node.start))
    return text[: node.start] + written + text[node.end :]


def delete(text: str, keys: Keys, *, prune: bool = True) -> str:
    """Take out a value if it is there and, with `prune`, the containers that this leaves with nothing in them."""
    parent = _parse(_with_object(text)).descend(keys[:-1])
    if parent is None or (item := parent.find(keys[-1])) is None:
        return text
    start, end = item.start, item.node.end
    # A comment may stand between a value and its comma.
    tail = text[end:] if item.comma is None else text[end : item.comma] + text[item.comma + 1 :]
    if not text[parent.start + 1 : start].strip() and tail.lstrip() == text[parent.end - 1 :]:
        if prune and len(keys) > 1:
            return delete(text, keys[:-1])
        return text[: parent.start + 1] + text[parent.end - 1 :]
    ends_line = not tail.partition("\n")[0].strip()
    head = text[:start].rstrip() if ends_line else text[:start].rstrip(" \t")
    if item.comma is None and len(parent.items) > 1 and (comma := parent.items[-2].comma) is not None:
        head = head[:comma] + head[comma + 1 :]
    return head + tail


@dataclass(frozen=True)
class _Item:
    key: str | int
    start: int
    node: "_Node"
    comma: int | None


@dataclass(frozen=True)
class _Node:
    start: int
    end: int
    value: Any
    items: tuple[_Item, ...] = ()

    def find(self, key: str | int) -> _Item | None:
        """Of two members with one name, hosts use the last."""
        return next((item for item in reversed(self.items) if item.key == key), None)

    def descend(self, keys: Keys) -> "_Node | None":
        if not keys:
            return self
        item = self.find(keys[0])
        return item.node.descend(keys[1:]) if item else None


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens: Iterator[re.Match[str]] = _TOKEN.finditer(text)
        self._token = next(self._tokens)

    def document(self) -> _Node:
        if self._token[1] != "{":
            raise self._unexpected()
        root = self._node()
        if self._token[1]:
            raise self._unexpected()
        return root

    def _node(self) -> _Node:
        start, end = self._token.span(1)
        if self._token[1] not in _CLOSERS:
            return _Node(start, end, self._scalar())
        closer = _CLOSERS[self._take()]
        items: list[_Item] = []
        while self._token[1] != closer:
            if items and items[-1].comma is None:
                raise self._unexpected()
            item_start = self._token.start(1)
            key = self._name() if closer == "}" else len(items)
            node = self._node()
            comma = self._token.start(1) if self._token[1] == "," else None
            items.append(_Item(key, item_start, node, comma))
            if comma is not None:
                self._take()
        end = self._token.end(1)
        self._take()
        values = {item.key: item.node.value for item in items}
        return _Node(start, end, values if closer == "}" else list(values.values()), tuple(items))

    def _name(self) -> str:
        name = self._take() if self._token[1].replace("$", "_").isidentifier() else self._scalar()
        if not isinstance(name, str) or self._token[1] != ":":
            raise self._unexpected()
        self._take()
        return name

    def _scalar(self) -> Any:
        # The JSON5 reader is hundreds of times slower, and few values need it.
        for loads in (json.loads, json5.loads):
            try:
                value = loads(self._token[1])
            except ValueError:
                continue
            self._take()
            return value
        raise self._unexpected()

    def _take(self) -> str:
        taken, self._token = self._token, next(self._tokens, self._token)
        return taken[1]

    def _unexpected(self) -> ValueError:
        line = self._text.count("\n", 0, self._token.start(1)) + 1
        found = repr(self._token[1][0]) if self._token[1] else "end"
        return ValueError(f"unexpected {found} on line {line}")


def _parse(text: str) -> _Node:
    try:
        return _Parser(text).document()
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _with_object(text: str) -> str:
    """A file that is blank, or holds only comments, counts as an empty object."""
    if next(_TOKEN.finditer(text))[1]:
        return text
    return (text.rstrip() + "\n{}\n").lstrip()


def _insert(text: str, parent: _Node, key: str | int, value: object) -> str:
    name = f"{_inline(key)}: " if isinstance(key, str) else ""
    last = parent.items[-1] if parent.items else None
    if last and "\n" not in text[parent.start : parent.items[0].start]:
        return f"{text[: last.node.end]}, {name}{_inline(value)}{text[last.node.end :]}"

    outer = _indent_at(text, parent.start)
    indent = _indent_at(text, parent.items[0].start) if last else outer + _indent_step(text)
    # It goes after any closing comment, which belongs to what came before.
    head = text[: parent.end - 1].rstrip()
    tail = text[len(head) :]
    member = f"\n{indent}{name}{_block(text, value, indent)}"
    if last is None:
        return head + member + (tail if "\n" in text[len(head) : parent.end] else f"\n{outer}{tail.lstrip()}")
    if last.comma is not None:
        return f"{head}{member},{tail}"
    return f"{head[: last.node.end]},{head[last.node.end :]}{member}{tail}"


def _inline(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _block(text: str, value: object, indent: str) -> str:
    return json.dumps(value, ensure_ascii=False, indent=_indent_step(text)).replace("\n", "\n" + indent)


def _indent_step(text: str) -> str:
    found = _FIRST_INDENT.search(text)
    return found[0] if found else "  "


def _indent_at(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip(" \t"))]
