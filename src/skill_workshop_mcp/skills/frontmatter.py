"""Reads a skill's YAML frontmatter as leniently as hosts do, and writes it as strictly as any could ask."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, Self

from skill_workshop_mcp.skills.names import portable
from skill_workshop_mcp.text.lines import with_line_feeds

MAX_DESCRIPTION = 1024  # The Agent Skills format's limit.
_MAX_LENGTH = 65_536  # Hosts refuse a longer block.
MAX_BYTES = 4 * _MAX_LENGTH  # As much of a file as that can be in UTF-8.
_MAX_NESTING = 200  # libyaml recurses on the C stack, so a crafted file could crash the process.

_END = r"(?:\r\n?+|\n)"
_BLOCK = re.compile(rf"\ufeff?(?P<gap>\s*)---[ \t]*{_END}(?P<yaml>.*?)(?<=[\r\n])---[ \t]*(?:{_END}|\Z)", re.DOTALL)
_ENTRY = re.compile(r"^(?P<key>\w[\w-]{0,63}):(?P<value>.*(?:\n+[ \t#-].*)*)", re.MULTILINE)
_LINE = r"[^\n\r\x85\u2028\u2029]*"  # YAML ends a line at any of these.
_DESCRIPTION = re.compile(rf"^description:[ \t]*({_LINE}(?:\n+[ \t]{_LINE})*)", re.MULTILINE | re.IGNORECASE)
_DEEP_BLOCKS = re.compile(rf"(?:[-?:][ \t]+){{{_MAX_NESTING}}}")
_PLAIN = re.compile(r"[^\W\d_](?:[\w ,.()/']|-(?!-))*(?<! )")
_YAML_WORDS = ("y", "n", "yes", "no", "on", "off", "true", "false", "null")
# `skills-ref` ends the block at any three hyphens; the rest is what YAML forbids or takes for a line break.
_NEEDS_ESCAPE = re.compile("(?<=--)-|[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


@dataclass(frozen=True)
class Frontmatter:
    """The block at the top of a `SKILL.md`. A file without one has `end == 0`."""

    end: int = 0
    source: str = ""
    fields: dict[str, Any] = field(default_factory=dict)
    is_valid: bool = False
    broken_keys: tuple[str, ...] = ()
    """Those whose values are not valid YAML, and were read as plain text."""

    @classmethod
    def parse(cls, text: str) -> Self:
        block = _BLOCK.match(text, 0, _MAX_LENGTH)
        if block is None:
            return cls()
        source = with_line_feeds(block["yaml"])
        if (fields := _load(source)) is not None:
            return cls(block.end(), source, fields, is_valid=not block["gap"])
        # The usual fault is one value that lacks its quotes, so each entry is read by itself.
        fields, broken = {}, []
        for entry in _ENTRY.finditer(source):
            key = entry["key"]
            if key in fields:
                continue
            if (loaded := _load(entry[0] + "\n")) is None:
                broken.append(key)
            fields |= loaded or {key: " ".join(entry["value"].split()).lstrip(">|- ").strip("\"'")}
        return cls(block.end(), source, fields, broken_keys=tuple(broken))

    @property
    def description(self) -> str:
        value = next((value for key, value in self.fields.items() if key.lower() == "description"), "")
        return value.strip() if isinstance(value, str) else ""

    @property
    def powers(self) -> str:
        """Everything but the description, as text: hosts take permissions and hooks from it."""
        keys = [key for key in self.fields if key != "description"]
        return "\n".join([*keys, *filter(None, _DESCRIPTION.sub("", self.source).split("\n"))])

    def faults(self, folder_name: str) -> list[str]:
        """Return what keeps a skill in `folder_name` from following the Agent Skills format."""
        name = value if isinstance(value := self.fields.get("name"), str) else ""
        metadata = self.fields.get("metadata", {})
        checks = {
            "it has no frontmatter between two --- lines": not self.end,
            **{f"its {key} line is not valid YAML (put the value in quotes)": True for key in self.broken_keys},
            "its frontmatter is not valid YAML or not at the top": not self.is_valid and not self.broken_keys,
            "it has no name": not name,
            "it has no description": not self.description or "description" not in self.fields,
            "its name is not its folder's": name != folder_name,
            "its name is not 1 to 64 lower-case letters, digits and single hyphens": name != portable(name),
            f"its description is over {MAX_DESCRIPTION} characters": len(self.description) > MAX_DESCRIPTION,
            "its allowed-tools is not one string": not isinstance(self.fields.get("allowed-tools", ""), str),
            "its metadata does not map names to strings": not isinstance(metadata, dict)
            or not all(isinstance(value, str) for value in metadata.values()),
        }
        return [fault for fault, found in checks.items() if found]


def body_offset(text: str) -> int:
    """Return where the text after the frontmatter begins."""
    return block.end() if (block := _BLOCK.match(text, 0, _MAX_LENGTH)) else 0


def render(name: str, description: str) -> str:
    """Return the frontmatter of a new skill."""
    return f"---\nname: {_scalar(name)}\ndescription: {_scalar(description)}\n---\n"


def _scalar(text: str) -> str:
    if _PLAIN.fullmatch(text) and text.lower() not in _YAML_WORDS:
        return text
    return _NEEDS_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(text, ensure_ascii=False))


def _load(source: str) -> dict[str, Any] | None:
    import yaml  # Here, because the hook parses no YAML on most prompts.

    if source.count("[") + source.count("{") > _MAX_NESTING or _DEEP_BLOCKS.search(source):
        return None
    try:
        # Every value stays a string, and no tag can run code.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(source)
        node = loader.get_single_node()
        fields = loader.construct_document(node) if isinstance(node, yaml.MappingNode) else None
    except (yaml.YAMLError, UnicodeError, RecursionError):
        return None
    # Parsers disagree about which of two equal keys wins.
    return fields if node and fields and len(fields) == len(node.value) else None
