"""Checks a call's arguments, and runs the action that they name."""

import logging
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress

from skill_workshop_mcp.actions import changing, reading, remembering, reviewing
from skill_workshop_mcp.actions.arguments import Arguments
from skill_workshop_mcp.actions.flow import Call, Caller, Flow
from skill_workshop_mcp.actions.leftovers import refuse_leftovers
from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.proposals.exchange import import_beside
from skill_workshop_mcp.proposals.upgrade import finish_upgrade
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.store.glance import RULES_TO_MOVE
from skill_workshop_mcp.store.kept_text import KeptText
from skill_workshop_mcp.store.merging import merge_earlier_stores
from skill_workshop_mcp.text.display import one_line
from skill_workshop_mcp.text.json_data import Json

logger = logging.getLogger(__name__)

ACTIONS: Mapping[str, Callable[[Call], Json | Flow[Json]]] = {
    "status": reading.status,
    "list_pending": reading.list_pending,
    "list_quarantine": reading.list_quarantine,
    "inspect": reading.inspect,
    "suggest": changing.suggest,
    "apply": changing.apply,
    "reject": changing.reject,
    "write_support_file": changing.write_support_file,
    "revise": changing.revise,
    "undo": changing.undo,
    "search": reading.search,
    "read": reading.read,
    "record_turn": reviewing.record_turn,
    "review": reviewing.review,
    "feedback": reading.feedback,
    "remember": remembering.remember,
    "forget": remembering.forget,
    "rules": remembering.rules,
}


class Actions:
    def __init__(self, workshop: Workshop) -> None:
        self.workshop = workshop
        self._has_imported = False
        self._lock = threading.Lock()

    def prepare(self) -> None:
        """Finish what a crashed writer or an earlier release left, and take in an OpenClaw store beside ours."""
        self.workshop.settings.require_workspace()
        KeptText(self.workshop.settings.state_file("")).expire()
        # Whatever needs the store will report its failure, and reading skills does not need it.
        with self._lock, suppress(StoreError):
            self.workshop.recover()
            if not self._has_imported:
                merge_earlier_stores(self.workshop.settings, self.workshop.store)
                self._import()
            if self.workshop.store.fact(RULES_TO_MOVE):
                finish_upgrade(self.workshop.settings, self.workshop.patience)

    def perform(self, raw_arguments: Mapping[str, object], caller: Caller) -> Flow[Json]:
        arguments = Arguments.read(raw_arguments)
        if (action := ACTIONS.get(arguments.action.strip())) is None:
            raise WorkshopError(f"unknown action {arguments.action[:80]!r}. Use one of {', '.join(ACTIONS)}.")
        unknown = Arguments.unknown(raw_arguments)
        refuse_leftovers(arguments, unknown)
        self.prepare()
        call = Call(self.workshop, arguments, caller)
        if unknown:
            call.warnings.append(f"Ignored unknown arguments: {one_line(', '.join(unknown), 500)}.")
        try:
            result = action(call)
            if not isinstance(result, dict):
                result = yield from result
        except OSError as exc:
            raise WorkshopError(f"Cannot use {exc.filename}: {exc.strerror}. Check that path, and try again.") from None
        return result | {"warnings": call.warnings} if call.warnings else result

    def _import(self) -> None:
        try:
            import_beside(self.workshop)
        except StoreError:
            raise
        except WorkshopError as exc:
            logger.warning("%s", exc)
        self._has_imported = True
