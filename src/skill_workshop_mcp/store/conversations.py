"""What is remembered of each conversation, apart from its words. A light module. Conversations never mix."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from skill_workshop_mcp.store import json_files
from skill_workshop_mcp.text.digests import checksum, digest

MAIN_AGENT = ""
NO_START = ("", 0.0)

_MAX_CONVERSATIONS = 200  # An older one that is resumed is only given its rules again.
_REMEMBERED = 50  # Events and prompts. A second delivery follows the first closely.


class ConversationId(NamedTuple):
    """Either part is empty when the caller gave none. The hook gives its host's name as the agent."""

    session: str = ""
    agent: str = ""


class Message(NamedTuple):
    role: str
    content: str
    tool_calls: int = 0


class Conversation:
    """Its attributes are what is saved. One that a file lacks keeps its default, so adding one needs no migration."""

    def __init__(self, key: ConversationId) -> None:
        self.session, self.agent = key

        # Delivery.
        self.given: dict[str, list[str]] = {}
        """The rules and skills that each agent, the main one or a subagent, has had since its last compaction."""
        self.briefed: list[str] = []
        """The agents that have had the standing set since then."""
        self.was_compacted = False
        self.is_delegating = False
        """Whether a subagent is at work, in a host whose events do not say whose they are."""
        self.is_greeted = False
        self.known: dict[str, str] | None = None
        """A checksum of each rule, as the files last were."""
        self.marks_read: dict[str, int] = {}
        self.unannounced: list[str] = []
        """The rules that were added, changed or forgotten since the last prompt."""

        # The turn under way.
        self.turn = ""
        self.is_in_turn = False
        self.allowed: list[str] = []
        self.reminded: list[str] = []
        """The rules whose `first` has stopped a call."""
        self.ran: list[str] = []
        """The `first` patterns that have run since the last edit."""
        self.offered: list[str] = []
        """The proposals that the person was told of."""
        self.captured = 0
        self.skipped = 0
        self.last_answer = ("", "")
        """A checksum of the prompt and the context given for it, in a host that may have discarded that."""
        self.sent_with_prompt: tuple[int, str] | None = None
        """The transcript's size and the rules that were given, in a host that may yet withdraw the prompt."""
        self.tasks_due: list[float] = []
        """When subagents started, in a host that sends each one's task as if a person had typed it."""

        # What has been taken in already.
        self.seen: list[str] = []
        self.heard: list[str] = []
        self.last_start = NO_START
        """Its kind and its time, if no prompt has come since."""
        self.history = (0, "")
        self.offsets: dict[str, tuple[str, int]] = {}
        """How far each reader has come, and in which transcript."""

        # The reviewer. Both counts start again with each review.
        self.turns = 0
        self.tool_calls = 0
        self.has_cue = False
        self.review_is_due = False
        self.turns_to_next_pointer = 0

    def is_new_event(self, *identity: object) -> bool:
        """Note an event, which arrives twice if both the user's and the project's settings wire the hook."""
        return _is_new(self.seen, checksum(*identity))

    def is_new_text(self, typed: str) -> bool:
        """Note a person's words, which may also turn up in a transcript or at the end of the turn."""
        return _is_new(self.heard, checksum(typed.split()))

    def unseen(self, messages: Sequence[Message]) -> Sequence[Message]:
        """Return the new messages: some callers send only those, and some the whole history each time."""
        count, earlier = self.history
        is_history = count < len(messages) and digest(messages[:count]) == earlier
        self.history = (len(messages), digest(messages))
        return messages[count:] if is_history else messages

    def end_turn(self) -> None:
        self.is_in_turn = False
        self.allowed, self.reminded, self.offered, self.tasks_due = [], [], [], []
        self.last_answer, self.sent_with_prompt = ("", ""), None

    def compact(self, agent: str) -> None:
        """Note a loss of context at which nothing can be given."""
        self.forget_context(agent)
        self.was_compacted = True

    def forget_context(self, agent: str) -> None:
        if agent == MAIN_AGENT:
            self.sent_with_prompt = None
        self.given.pop(agent, None)
        self.briefed = [other for other in self.briefed if other != agent]


class Conversations:
    """A file for each. Every `edit` holds the workspace's lock: keep it short, and do not nest it.

    Args:
        stem: The path of the workspace's state files, without a suffix.
    """

    def __init__(self, stem: str | os.PathLike[str]) -> None:
        self._folder = f"{os.fspath(stem)}.conversations"
        self.is_kept = True
        """Whether the last `edit` could save its changes."""

    @contextmanager
    def edit(self, key: ConversationId) -> Iterator[Conversation]:
        with json_files.edited(os.path.join(self._folder, checksum(*key)), f"{self._folder}-lock") as record:
            self.is_kept = record.is_kept
            if not record.values:
                self._forget_oldest()
            conversation = Conversation(key)
            attributes = vars(conversation)
            attributes.update((name, record.values[name]) for name in attributes.keys() & record.values.keys())
            yield conversation
            record.values = attributes

    def latest(self, session: str | None = None, agent: str | None = None) -> ConversationId | None:
        """Return the most recently active conversation that fits what is given."""
        for _, path in json_files.newest_first(self._folder):
            values = json_files.read(path)
            key = ConversationId(values.get("session", ""), values.get("agent", ""))
            if values and session in (None, key.session) and agent in (None, key.agent):
                return key
        return None

    def _forget_oldest(self) -> None:
        if len(json_files.names_in(self._folder)) >= _MAX_CONVERSATIONS:
            for _, path in json_files.newest_first(self._folder)[_MAX_CONVERSATIONS - 1 :]:
                json_files.remove(path)


def _is_new(keys: list[str], key: str) -> bool:
    if key in keys:
        return False
    keys[:] = [*keys, key][-_REMEMBERED:]
    return True
