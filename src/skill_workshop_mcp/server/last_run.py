"""The settings that a server last ran with, so that `doctor` can compare them with its own."""

import os

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.options import as_keys
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.text.digests import digest
from skill_workshop_mcp.text.json_data import Json

PROBE = "SKILL_WORKSHOP_PROBE"
"""Set for a server that `doctor` starts, which must not be recorded or counted as a real one."""


def record(workshop: Workshop) -> None:
    workshop.store.verify()
    workshop.store.set_fact(_key(probe=PROBE in os.environ), _values(workshop.settings))


def forget_probe(workshop: Workshop) -> None:
    workshop.store.set_fact(_key(probe=True), None)


def differences(workshop: Workshop, *, probe: bool = False) -> Json | None:
    """Return the recorded settings that are not those in force here, or None if no server has run."""
    if (theirs := workshop.store.fact(_key(probe=probe))) is None:
        return None
    return {key: theirs[key] for key, value in _values(workshop.settings).items() if theirs.get(key, value) != value}


def _key(*, probe: bool) -> str:
    return "probed-server" if probe else "last-server"


def _values(settings: Settings) -> Json:
    # A command's arguments may hold a credential.
    command = settings.review_command
    return as_keys(settings) | {"reviewCommand": f"{command[0]} ({digest(command)[:6]})" if command else None}
