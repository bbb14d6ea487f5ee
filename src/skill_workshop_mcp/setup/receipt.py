"""What setup did in a workspace, so that it can be taken back exactly."""

import hashlib
import json
import operator
import re
from dataclasses import asdict, dataclass, field
from difflib import SequenceMatcher
from itertools import takewhile
from pathlib import Path
from typing import Self

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.hosts.host import Mode
from skill_workshop_mcp.text.files import replace_file

_SUFFIX = ".setup"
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
        # The matcher would take minutes over a large file, of which nearly all is the same.
        head = _common_length(old, new)
        tail = _common_length(old[head:][::-1], new[head:][::-1])
        old, new = old[head : len(old) - tail], new[head : len(new) - tail]
        steps = (step for tag, *step in SequenceMatcher(None, new, old).get_opcodes() if tag != "equal")
        return cls(_digest(written), [(head + i, head + j, "".join(old[k:m])) for i, j, k, m in steps])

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
    is_shared: bool = False
    """Whether the links are there to be committed."""


@dataclass
class Saved:
    """What setup put in one settings file for this workspace."""

    values: dict[str, object] = field(default_factory=dict)
    replaced: dict[str, object] = field(default_factory=dict)
    confirm_is_implied: bool = False
    """Whether `confirm: always` is there for a host's sake, and not by the user's choice."""
    workspace: str = ""
    """The path under which the values stand, which is another after a move."""


@dataclass
class Receipt:
    """There is one for each checkout, and one for `--user`."""

    hosts: dict[str, list[str]] = field(default_factory=dict)
    """By mode."""
    undos: dict[str, Undo] = field(default_factory=dict)
    private_files: list[str] = field(default_factory=list)
    """Those that are kept out of git, by their paths from the checkout."""
    bridges: dict[str, Bridge] = field(default_factory=dict)
    created_folders: list[str] = field(default_factory=list)
    saved: dict[str, Saved] = field(default_factory=dict)

    @classmethod
    def of(cls, settings: Settings) -> Self:
        """Return a checkout's, with the paths as they are since it last moved."""
        receipt = cls.load(receipt_file(settings))
        former_homes = settings.former_homes if settings.workspace == settings.main_checkout else ()
        for earlier in (*former_homes, settings.workspace):
            receipt.move(earlier, settings.workspace)
        return receipt

    @classmethod
    def load(cls, path: Path) -> Self:
        """A missing or damaged receipt is an empty one: entries can still be found and taken out."""
        try:
            fields = json.loads(path.read_bytes())
            fields["undos"] = {name: Undo(**undo) for name, undo in fields["undos"].items()}
            fields["bridges"] = {folder: Bridge(**bridge) for folder, bridge in fields["bridges"].items()}
            fields["saved"] = {name: Saved(**saved) for name, saved in fields["saved"].items()}
            return cls(**fields)
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return cls()

    def save(self, path: Path) -> None:
        if self == Receipt():
            path.unlink(missing_ok=True)
        elif self != Receipt.load(path):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            replace_file(path, json.dumps(asdict(self), indent=2), is_private=True)

    def move(self, earlier: Path, now: Path) -> None:
        def moved(name: str) -> str:
            path = Path(name)
            is_behind = path.is_relative_to(earlier) and not path.is_relative_to(now)
            return str(now / path.relative_to(earlier)) if is_behind else name

        self.undos = {moved(name): undo for name, undo in self.undos.items()}
        self.created_folders = [moved(name) for name in self.created_folders]
        self.saved = {moved(name): saved for name, saved in self.saved.items()}
        for saved in self.saved.values():
            saved.workspace = saved.workspace or str(earlier)

    def has(self, host: str, mode: Mode) -> bool:
        return host in self.hosts.get(mode, ())

    def note(self, host: str, mode: Mode, *, is_set_up: bool) -> None:
        others = set(self.hosts.pop(mode, ())) - {host}
        if others or is_set_up:
            self.hosts[mode] = sorted(others | {host} if is_set_up else others)


def receipt_file(settings: Settings) -> Path:
    return settings.checkout_file(_SUFFIX)


def user_receipt_file(settings: Settings) -> Path:
    return receipt_file(settings).with_name(f"user{_SUFFIX}")


def _common_length(first: list[str], second: list[str]) -> int:
    return sum(1 for _ in takewhile(bool, map(operator.eq, first, second)))


def _digest(content: str) -> str:
    return hashlib.sha256(content.encode()).hexdigest()
