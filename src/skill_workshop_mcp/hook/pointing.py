"""Points the agent to the skills that bear on a prompt."""

from pathlib import Path

from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.hook.failures import FailureLog
from skill_workshop_mcp.hook.handler import Handler
from skill_workshop_mcp.rules.pointers import pointers
from skill_workshop_mcp.rules.wording import without_own_tags
from skill_workshop_mcp.store.tally import skill_key


def point_to_skills(handler: Handler, typed: str) -> None:
    snapshot = handler.snapshot
    with FailureLog(snapshot.flags, cwd=Path(snapshot.folder)):
        if not (found := pointers(load_settings(snapshot.flags, cwd=Path(snapshot.folder)), typed)):
            return
        with handler.editing() as (_, delivery):
            for pointer in found:
                line = f"Read the skill {pointer.name} first, in {pointer.path}. {pointer.description}".rstrip()
                if skill_key(pointer.skill) not in delivery.given and handler.answer.say(without_own_tags(line)):
                    delivery.note_given([skill_key(pointer.skill)])
