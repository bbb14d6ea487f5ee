import json

import pytest

from skill_workshop_mcp.actions import Actions, AskPerson, Caller, advance
from skill_workshop_mcp.cli.session import open_session


class Tool:
    """The actions in this process, with a scripted model and person."""

    def __init__(self, workshop, model, person, form_lines=None):
        self.workshop = workshop
        self.questions = []
        self.form_lines = form_lines
        self._actions = Actions(workshop)
        self._model, self._person = (None if replies is None else list(replies) for replies in (model, person))

    def __call__(self, action, **arguments):
        caller = Caller(
            can_ask_model=self._model is not None, can_ask_person=self._person is not None, form_lines=self.form_lines
        )
        flow = self._actions.perform({"action": action, **arguments}, caller)
        step = advance(flow)
        while not isinstance(step, dict):
            self.questions.append(step)
            reply = (self._person if isinstance(step, AskPerson) else self._model).pop(0)
            step = advance(flow, json.dumps(reply) if isinstance(reply, dict) else reply)
        return step

    def as_person(self, action, **arguments):
        with open_session(self.workshop.settings) as session:
            return session.perform(action, **arguments)

    def suggest(self, body="- Tag from main.", skill="release", **arguments):
        return self("suggest", skillName=skill, body=body, **arguments)


@pytest.fixture
def make_tool(open_workshop):
    return lambda model=None, person=None, **flags: Tool(open_workshop(**flags), model, person)


@pytest.fixture
def tool(make_tool):
    return make_tool()
