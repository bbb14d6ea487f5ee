"""The tool's actions, which the server and the command line share."""

from skill_workshop_mcp.actions.dispatch import ACTIONS, Actions
from skill_workshop_mcp.actions.flow import (
    APPROVED,
    AskModel,
    AskPerson,
    Caller,
    Flow,
    Question,
    Reply,
    RunCommand,
    advance,
)

__all__ = [
    "ACTIONS",
    "APPROVED",
    "Actions",
    "AskModel",
    "AskPerson",
    "Caller",
    "Flow",
    "Question",
    "Reply",
    "RunCommand",
    "advance",
]
