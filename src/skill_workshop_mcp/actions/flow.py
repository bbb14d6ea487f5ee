"""An action is a generator: it yields what it needs from a model or a person, and its caller does the asking."""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import TypeVar

from skill_workshop_mcp.actions.arguments import Arguments
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.review.answers import AnswerError
from skill_workshop_mcp.text.json_data import Json

T = TypeVar("T")

APPROVED = "approved"
"""The one reply to `AskPerson` that means yes."""


@dataclass(frozen=True)
class AskModel:
    """A request for the client's model."""

    purpose: str
    prompt: str
    max_tokens: int


@dataclass(frozen=True)
class RunCommand:
    """A request for the model behind `reviewCommand`."""

    prompt: str


@dataclass(frozen=True)
class AskPerson:
    message: str


Question = AskModel | RunCommand | AskPerson
Reply = str | AnswerError
Flow = Generator[Question, str, T]


@dataclass(frozen=True, kw_only=True)
class Caller:
    is_person: bool = False
    """A person at the command line, who needs no confirmation."""
    seal: str | None = None
    """The seal of the edit that they have in front of them, if any."""
    can_ask_model: bool = False
    can_ask_person: bool = False
    form_lines: int | None = None
    """How many lines of a form its host shows, if not all."""
    host: str = ""
    """Its host's name, if that is a known one."""


@dataclass(frozen=True)
class Call:
    """What an action works with."""

    workshop: Workshop
    arguments: Arguments
    caller: Caller
    warnings: list[str] = field(default_factory=list)


def advance(flow: Flow[Json], reply: Reply | None = None) -> Question | Json:
    """Start a flow, or give it the reply to its last question. Return its next question, or its result."""
    try:
        if reply is None:
            return next(flow)
        return flow.throw(reply) if isinstance(reply, AnswerError) else flow.send(reply)
    except StopIteration as end:
        result: Json = end.value
        return result
