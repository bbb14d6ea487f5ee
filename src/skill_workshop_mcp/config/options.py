"""The table of settings: each one's key, flag and variable, and the values it allows."""

import json
import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath, PureWindowsPath
from typing import Protocol

from skill_workshop_mcp.config.settings import Settings
from skill_workshop_mcp.errors import SettingsError


class Kind(Protocol):
    """A kind of value. Both methods raise `ValueError` for one that is not allowed."""

    @property
    def allowed(self) -> str: ...

    def parse(self, text: str) -> object:
        """Turn the text of a flag or variable into what a settings file would hold."""

    def check(self, value: object) -> object:
        """Return the value as `Settings` holds it."""


class Switch:
    allowed = "true or false"

    def parse(self, text: str) -> object:
        word = text.strip().lower()
        return True if word in ("true", "1", "yes", "on") else False if word in ("false", "0", "no", "off") else text

    def check(self, value: object) -> object:
        if not isinstance(value, bool):
            raise ValueError
        return value


class Choice:
    def __init__(self, *names: str) -> None:
        self.names = names
        self.allowed = "one of " + ", ".join(names)

    def parse(self, text: str) -> object:
        return text

    def check(self, value: object) -> object:
        if not isinstance(value, str) or value.strip().lower() not in self.names:
            raise ValueError
        return value.strip().lower()


class Whole:
    def __init__(self, least: int, most: int) -> None:
        self.span = range(least, most + 1)
        self.allowed = f"a whole number in {least}..{most}"

    def parse(self, text: str) -> object:
        return int(text)

    def check(self, value: object) -> object:
        if type(value) is not int or value not in self.span:
            raise ValueError
        return value


class Folder:
    allowed = "a relative path to a folder inside the workspace, such as .claude/skills"

    def parse(self, text: str) -> object:
        return text

    def check(self, value: object) -> object:
        # Windows' rules are the stricter ones, so a file that works here works there.
        if not isinstance(value, str) or "\0" in value or (path := PureWindowsPath(value)).anchor:
            raise ValueError
        if not path.parts or ".." in path.parts:
            raise ValueError
        return str(PurePosixPath(*path.parts))


class Command:
    allowed = 'a list of arguments, such as ["ollama", "run", "llama3.2"]'

    def parse(self, text: str) -> object:
        if text.lstrip().startswith("["):
            return json.loads(text)
        # On Windows a backslash parts folders, and escapes nothing.
        return shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)

    def check(self, value: object) -> object:
        if value is None:
            return ()
        if not isinstance(value, list | tuple) or not all(isinstance(word, str) and "\0" not in word for word in value):
            raise ValueError
        return tuple(value)


@dataclass(frozen=True)
class Option:
    key: str
    kind: Kind
    meaning: str

    @property
    def attribute(self) -> str:
        return re.sub(r"(?=[A-Z])", "_", self.key).lower()

    @property
    def flag(self) -> str:
        return "--" + self.attribute.replace("_", "-")

    @property
    def variable(self) -> str:
        return "SKILL_WORKSHOP_" + self.attribute.upper()

    def read(self, value: object, source: str, *, typed: bool = False) -> object:
        """Check a value from `source`. A `typed` one came as the text of a flag or variable."""
        try:
            return self.kind.check(self.kind.parse(value) if typed and isinstance(value, str) else value)
        except ValueError:
            shown = json.dumps(value, ensure_ascii=False)
            raise SettingsError(f"{self.key} cannot be {shown} ({source}). Use {self.kind.allowed}.") from None


OPTIONS = (
    Option("enabled", Switch(), "Offer the tool and run the hook."),
    Option("autoCapture", Switch(), "Capture and review after successful turns."),
    Option("approvalPolicy", Choice("pending", "auto"), "Queue proposals, or write the safe ones at once."),
    Option("reviewMode", Choice("off", "heuristic", "llm", "hybrid"), "Correction phrases, a model, both or neither."),
    Option("reviewInterval", Whole(1, 200), "Review after this many successful turns."),
    Option("reviewMinToolCalls", Whole(1, 500), "Or after this many tool calls."),
    Option("reviewTimeoutMs", Whole(5_000, 180_000), "The limit for one model request."),
    Option("maxPending", Whole(1, 200), "The most open proposals."),
    Option("maxSkillBytes", Whole(1_024, 200_000), "The largest file it writes."),
    Option("confirm", Choice("when-possible", "always", "never"), "When the tool asks a person before writing."),
    Option("skillsDir", Folder(), "Where skills live."),
    Option("reviewCommand", Command(), "A program that answers the reviewer's prompt."),
    Option("recall", Switch(), "Give the agent its rules, and point it to skills."),
    Option("recallBudget", Whole(0, 9_500), "The most characters of rules given when a conversation starts."),
)

PROFILES: Mapping[str, Mapping[str, object]] = {
    "conservative": {"autoCapture": False, "approvalPolicy": "pending", "reviewMode": "off"},
    "review-first": {"autoCapture": True, "approvalPolicy": "pending", "reviewMode": "hybrid"},
    "trusted": {"autoCapture": True, "approvalPolicy": "auto", "reviewMode": "hybrid"},
    "low-cost": {"autoCapture": True, "approvalPolicy": "pending", "reviewMode": "heuristic"},
}
PROFILE = Option("profile", Choice(*PROFILES), "A preset for autoCapture, approvalPolicy and reviewMode.")


def as_keys(settings: Settings) -> dict[str, object]:
    """Return the settings as a file would hold them."""
    values = {option.key: getattr(settings, option.attribute) for option in OPTIONS}
    return {**values, "reviewCommand": list(settings.review_command)}
