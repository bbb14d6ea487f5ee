"""The kinds of change that a proposal can hold."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self

from skill_workshop_mcp.text.digests import digest
from skill_workshop_mcp.text.json_data import camel_case


class _Change:
    kind: ClassVar[str]
    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def removes(self) -> list[str]:
        """The ids of the rules that it takes out by name."""
        return []

    @property
    def text_key(self) -> str:
        """Equal for two changes that bring in the same words, wherever they would go."""
        texts = self.to_json()
        return digest(texts.get("body", texts.get("newText", "")).split() or texts)

    def to_json(self) -> dict[str, str]:
        return {"kind": self.kind} | {camel_case(name): text for name, text in self._texts().items()}

    def map_texts(self, function: Callable[[str], str]) -> Self:
        return replace(self, **{name: function(text) for name, text in self._texts().items()})

    def _texts(self) -> dict[str, str]:
        return {field.name: text for field in fields(self) if (text := getattr(self, field.name)) is not None}


@dataclass(frozen=True)
class Create(_Change):
    """A new skill. If the skill exists by then, the body joins its Workflow section."""

    kind: ClassVar[str] = "create"
    description: str
    body: str


@dataclass(frozen=True)
class Append(_Change):
    """Text for the end of a section. The description is used only if the skill has to be made."""

    kind: ClassVar[str] = "append"
    section: str
    body: str
    description: str | None = None
    replaces: str | None = None
    """The ids of the list items that it takes out of the same file, parted by spaces."""

    @property
    def removes(self) -> list[str]:
        return (self.replaces or "").split()


@dataclass(frozen=True)
class Replace(_Change):
    kind: ClassVar[str] = "replace"
    old_text: str
    new_text: str

    @property
    def body(self) -> str:
        """The text that it brings in, as every other kind calls it."""
        return self.new_text


@dataclass(frozen=True)
class SupportFile(_Change):
    kind: ClassVar[str] = "support_file"
    relative_path: str
    body: str


@dataclass(frozen=True)
class Forget(_Change):
    kind: ClassVar[str] = "forget"
    body: ClassVar[str] = ""
    rule_id: str
    text: str
    """The rule's words, for whoever reads the proposal."""

    @property
    def removes(self) -> list[str]:
        return [self.rule_id]


Change = Create | Append | Replace | SupportFile | Forget

WORKFLOW = "Workflow"

_KINDS: Mapping[str, type[Change]] = {kind.kind: kind for kind in (Create, Append, Replace, SupportFile, Forget)}


def change_from_json(data: Mapping[str, Any]) -> Change:
    kind = _KINDS[data["kind"]]
    return kind(**{f.name: data[camel_case(f.name)] for f in fields(kind) if camel_case(f.name) in data})
