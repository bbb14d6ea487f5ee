import json
import logging

import pytest
from click.testing import CliRunner

from skill_workshop_mcp.cli.group import cli
from skill_workshop_mcp.store.changes import Append
from skill_workshop_mcp.store.proposal import Draft


@pytest.fixture
def run(workspace, monkeypatch):
    """Run a command, check its exit code, and return its output; parsed, with `--json`."""
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)

    def run(*words, code=0):
        result = CliRunner().invoke(cli, [str(word) for word in words], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return json.loads(result.stdout) if "--json" in words else result.output

    return run


@pytest.fixture
def propose(open_workshop):
    """Queue an append, and return its id."""

    def propose(body="- Tag from main.", skill="release", **notes):
        return open_workshop().propose(Draft(skill_name=skill, change=Append("Workflow", body), **notes)).proposal.id

    return propose
