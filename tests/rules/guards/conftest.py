import json

import pytest

from skill_workshop_mcp.rules.guards.compiler import compile_guards
from skill_workshop_mcp.rules.guards.judge import Guards
from skill_workshop_mcp.rules.rule import Rule


@pytest.fixture
def guards(settings):
    """Makes the guards of one rule, `r`, through JSON as the hook gets them."""

    def make(**lists):
        return Guards(json.loads(json.dumps(compile_guards([Rule("r", "A rule.", **lists)], settings))))

    return make
