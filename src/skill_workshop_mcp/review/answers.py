"""Reads a model's answers, which may have prose or a code fence around the JSON."""

import json
import re
from dataclasses import dataclass

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.store.changes import WORKFLOW
from skill_workshop_mcp.text.json_data import Json

MAX_ANSWER_CHARACTERS = 250_000  # More than the largest skill.

_MAX_ATTEMPTS = 200  # Each failed one may read to the end of the answer.
_OBJECT_START = re.compile(r'\{\s*"')
_DECODER = json.JSONDecoder(strict=False)  # Models put raw line breaks in strings.
_NEEDED = {"create": ("body",), "append": ("body",), "replace": ("oldText", "newText")}
_OPTIONAL = {"create": ("description",), "append": ("section", "description"), "replace": ()}


class AnswerError(WorkshopError):
    """A model gave no answer, or one that cannot be used. The message is a clause that says which."""


@dataclass(frozen=True)
class Opinion:
    is_unsafe: bool
    reason: str
    duplicate_of: str | None


def read_verdict(answer: str) -> Json | None:
    """Return the reviewer's proposal as the arguments of `suggest`, or None if it found nothing to save."""
    verdict = last_object(answer, "action")
    action = str(verdict["action"]).strip().lower()
    if action == "none":
        return None
    if action not in _NEEDED:
        raise AnswerError(f"the answer's action is {action[:40]!r}, not none, create, append or replace")
    for key in ("skillName", *_NEEDED[action]):
        if not isinstance(verdict.get(key), str) or not (verdict[key] or key == "newText"):
            raise AnswerError(f"the answer has no text for {key}")
    # Only these keys are taken, so that a model cannot add `apply`.
    arguments = {
        key: verdict.get(key) for key in ("skillName", "title", "reason", *_NEEDED[action], *_OPTIONAL[action])
    }
    if action == "append":
        arguments["section"] = arguments["section"] or WORKFLOW
    return arguments


def read_opinion(answer: str) -> Opinion:
    opinion = last_object(answer, "verdict")
    verdict = str(opinion["verdict"]).strip().lower()
    if verdict not in ("safe", "unsafe"):
        raise AnswerError(f"the answer's verdict is {verdict[:40]!r}, not safe or unsafe")
    reason, duplicate = opinion.get("reason"), opinion.get("duplicateOf")
    return Opinion(verdict == "unsafe", str(reason or ""), duplicate if isinstance(duplicate, str) else None)


def last_object(answer: str, key: str) -> Json:
    """Return the last JSON object that has `key`. An earlier one is a draft, or an echo of the prompt."""
    if len(answer) > MAX_ANSWER_CHARACTERS:
        raise AnswerError(f"the answer is over {MAX_ANSWER_CHARACTERS:,} characters")
    found: Json | None = None
    position = 0
    for _ in range(_MAX_ATTEMPTS):
        if not (start := _OBJECT_START.search(answer, position)):
            break
        try:
            value, position = _DECODER.raw_decode(answer, start.start())
        except (ValueError, RecursionError):
            position = start.end()
        else:
            found = value if key in value else found
    if found is None:
        raise AnswerError(f'the answer holds no JSON object with "{key}"')
    return found
