"""Joins the records that tell of one event: a call and its result, or a message and its way through the queue."""

from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skill_workshop_mcp.hosts.transcript_formats import Queued, Reading
from skill_workshop_mcp.rules.action import Action

_MAX_WAITING = 64  # Calls without a result, or messages in the queue. A host has fewer at once.
_REMEMBERED_CALLS = 10_000  # A host may write a call again. This is more than a conversation has, and bounds memory.


class Step(NamedTuple):
    """A command or an edit of the agent's."""

    action: Action
    failed: bool
    turn: int
    """How many prompts came before it."""
    home: str
    """The folder in which the conversation began, if the transcript says."""


def steps_in(readings: Iterable[Reading]) -> Iterator[Step]:
    """Hold each step until its result is known, and the results of those before it."""
    seen: OrderedDict[int, None] = OrderedDict()
    waiting: deque[tuple[str, Step]] = deque()
    results: dict[str, bool] = {}
    turn, home = 0, ""
    for reading in readings:
        home = home or reading.folder
        turn += reading.starts_turn
        for call in reading.tool_calls:
            if call.action and not (call.id and hash(call) in seen):
                seen[hash(call)] = None
                waiting.append(
                    (call.id, Step(call.action._replace(folder=call.action.folder or home), False, turn, home))
                )
        while len(seen) > _REMEMBERED_CALLS:
            seen.popitem(last=False)
        results.update(result for result in reading.results if any(result[0] == call_id for call_id, _ in waiting))
        while waiting and (waiting[0][0] in results or len(waiting) > _MAX_WAITING):
            call_id, step = waiting.popleft()
            yield step._replace(failed=results.pop(call_id, False))
    for call_id, step in waiting:
        yield step._replace(failed=results.get(call_id, False))


def with_queued_prompts(readings: Iterable[tuple[str, Reading]]) -> Iterator[tuple[str, Reading]]:
    """Add a reading for each message that the agent read in mid-turn, and that only the queue's records hold."""
    queue = _Queue()
    host = ""
    for host, reading in readings:
        if reading.queued:
            queue.note(reading.queued)
        if queue.read and reading.starts_turn:
            yield from ((host, read) for read in queue.take_read())
        yield host, reading
    yield from ((host, read) for read in queue.take_read())


class _Queue:
    """Older records do not repeat a message's text, so each keeps its place. One that does not count is left empty."""

    def __init__(self) -> None:
        self._waiting: deque[str] = deque(maxlen=_MAX_WAITING)
        self.read: deque[str] = deque(maxlen=_MAX_WAITING)

    def note(self, queued: Queued) -> None:
        event, text = queued
        if event == "sent":
            self._waiting.append(text)
        elif event == "cleared":
            self._waiting.clear()
        elif event == "read":
            self.read.append(self._take(text))
        elif event == "dropped":
            self._take(text)
        elif text in self.read:
            self.read.remove(text)
        elif text in self._waiting:
            self._waiting[self._waiting.index(text)] = ""

    def take_read(self) -> Iterator[Reading]:
        while self.read:
            yield Reading(prompt=self.read.popleft(), is_mid_turn=True)

    def _take(self, text: str) -> str:
        if not text:
            return self._waiting.popleft() if self._waiting else ""
        found = text if text in self._waiting else ""
        if found in self._waiting:
            self._waiting.remove(found)
        return found
