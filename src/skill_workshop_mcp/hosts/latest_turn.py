"""What a transcript says of the turn that has just ended."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from skill_workshop_mcp.hosts.timeline import steps_in, with_queued_prompts
from skill_workshop_mcp.hosts.transcripts import _since


class Latest(NamedTuple):
    tool_calls: int = 0
    commands: Sequence[tuple[str, bool]] = ()
    """Each one unmasked, with whether it failed."""
    asides: Sequence[str] = ()
    """What the person said in mid-turn, or on refusing a call."""
    offset: int = 0
    """Where to read on from."""


def read_latest(path: Path, offset: int | None) -> Latest:
    """With no offset, or one from before the file was rewritten, only what follows the last prompt counts."""
    readings, offset = _since(path, offset)
    ids = [call.id for reading in readings for call in reading.tool_calls]
    with_queued = (reading for _, reading in with_queued_prompts(("", reading) for reading in readings))
    openers = {reading.prompt for reading in readings if not reading.is_mid_turn}
    return Latest(
        tool_calls=len({call_id or number for number, call_id in enumerate(ids)}),
        commands=[(step.action.command, step.failed) for step in steps_in(readings) if step.action.command],
        asides=[r.prompt for r in with_queued if r.prompt and not r.is_subagent and r.prompt not in openers],
        offset=offset,
    )
