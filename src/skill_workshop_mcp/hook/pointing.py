"""Points the agent to the skills that bear on a prompt."""

from skill_workshop_mcp.hook.handler import Handler
from skill_workshop_mcp.hook.snapshot import Snapshot
from skill_workshop_mcp.rules.pointers import Pointer, known_pointers, pointers
from skill_workshop_mcp.rules.wording import without_own_tags
from skill_workshop_mcp.store.tally import skill_key
from skill_workshop_mcp.text.digests import checksum


def point_to_skills(handler: Handler, typed: str) -> None:
    version = checksum(handler.snapshot.stamps)
    found = known_pointers(handler.snapshot.shelf_file, typed, version)
    if found is None:
        found = _looked_up(handler.snapshot, typed, version)
    if not found:
        return
    with handler.editing() as (_, delivery):
        for pointer in found:
            line = f"Read the skill {pointer.name} first, in {pointer.path}. {pointer.description}".rstrip()
            if skill_key(pointer.skill) not in delivery.given and handler.answer.give(without_own_tags(line)):
                delivery.note_given([skill_key(pointer.skill)])


def _looked_up(snapshot: Snapshot, typed: str, version: str) -> list[Pointer]:
    """The slow path. Its imports alone take most of the time that a prompt has."""
    from pathlib import Path

    from skill_workshop_mcp.config import load_settings
    from skill_workshop_mcp.hook.failures import FailureLog

    with FailureLog(snapshot.flags, cwd=Path(snapshot.folder)):
        return pointers(load_settings(snapshot.flags, cwd=Path(snapshot.folder)), typed, version)
    return []
