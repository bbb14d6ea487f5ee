"""What setup did in a workspace, so that it can be taken back exactly."""

import hashlib
import json
import re
from dataclasses import asdict, dataclass, field
from difflib import SequenceMatcher
from pathlib import Path
from typing import Self

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.setup import files

_WORD_OR_MARK = re.compile(r"\w+|\W")


@dataclass(frozen=True)
class Undo:
    """The way back from what setup wrote. It holds only the differences, since a host's file may hold credentials."""

    digest: str
    splices: list[tuple[int, int, str]] | None
    """None if there was no file."""

    @classmethod
    def between(cls, original: str | None, written: str) -> Self:
        if original is None:
            return cls(_digest(written), None)
        old, new = _WORD_OR_MARK.findall(original), _WORD_OR_MARK.findall(written)
        steps = SequenceMatcher(None, new, old).get_opcodes()
        return cls(_digest(written), [(i, j, "".join(old[k:m])) for tag, i, j, k, m in steps if tag != "equal"])

    def fits(self, content: str | None) -> bool:
        return content is not None and _digest(content) == self.digest

    def original(self, written: str) -> str | None:
        if self.splices is None:
            return None
        pieces = _WORD_OR_MARK.findall(written)
        for start, end, text in reversed(self.splices):
            pieces[start:end] = [text]
        return "".join(pieces)


@dataclass(frozen=True)
class Bridge:
    """How a host's skills folder leads to the skills: it is one link itself, or it holds a link for each."""

    skills_dir: str
    is_one_link: bool
    users_links: list[str] = field(default_factory=list)


@dataclass
class Saved:
    """What setup put in one settings file for this workspace."""

    values: dict[str, object] = field(default_factory=dict)
    replaced: dict[str, object] = field(default_factory=dict)
    confirm_is_implied: bool = False
    """Whether `confirm: always` is there for a host's sake, and not by the user's choice."""


@dataclass
class Receipt:
    undos: dict[str, Undo] = field(default_factory=dict)
    bridges: dict[str, Bridge] = field(default_factory=dict)
    created_folders: list[str] = field(default_factory=list)
    saved: dict[str, Saved] = field(default_factory=dict)

    @classmethod
    def load(cls, settings: Settings) -> Self:
        """A missing or damaged receipt is an empty one: entries can still be found and taken out."""
        try:
            fields = json.loads(receipt_file(settings).read_bytes())
            fields["undos"] = {path: Undo(**undo) for path, undo in fields["undos"].items()}
            fields["bridges"] = {folder: Bridge(**bridge) for folder, bridge in fields["bridges"].items()}
            fields["saved"] = {path: Saved(**saved) for path, saved in fields["saved"].items()}
            return cls(**fields)
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return cls()

    def save(self, settings: Settings) -> None:
        path = receipt_file(settings)
        if self == Receipt():
            path.unlink(missing_ok=True)
        elif self != Receipt.load(settings):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            files.write(path, json.dumps(asdict(self), indent=2))


def receipt_file(settings: Settings) -> Path:
    return settings.checkout_file(".setup")


def _digest(content: str) -> str:
    return hashlib.sha256(content.encode()).hexdigest()
