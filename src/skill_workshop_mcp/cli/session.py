"""Opens the workshop for a person at the command line."""

from collections.abc import Iterator
from contextlib import contextmanager

from skill_workshop_mcp.actions import Actions, Caller, Reply, RunCommand, advance
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.proposals.approval import AT_COMMAND_LINE
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.setup.links import refresh_links
from skill_workshop_mcp.text.json_data import Json


class Session:
    def __init__(self, workshop: Workshop) -> None:
        self.workshop = workshop
        self._actions = Actions(workshop)
        self._actions.prepare()

    def perform(self, action: str, *, seal: str | None = None, **arguments: object) -> Json:
        """Run one of the tool's actions. With `seal`, it may write only the edit that has that seal."""
        flow = self._actions.perform({"action": action, **arguments}, Caller(is_person=True, seal=seal))
        step = advance(flow)
        while isinstance(step, RunCommand):
            step = advance(flow, self._ask_command(step.prompt))
        assert isinstance(step, dict), "this caller offers no model and no form"
        return step

    def _ask_command(self, prompt: str) -> Reply:
        import anyio

        from skill_workshop_mcp.review.command import ask_review_command

        return anyio.run(ask_review_command, self.workshop.settings, prompt)


@contextmanager
def open_session(settings: Settings, actor: str = AT_COMMAND_LINE) -> Iterator[Session]:
    with Workshop(settings, actor=actor) as workshop:
        yield Session(workshop)
    refresh_links(settings)
