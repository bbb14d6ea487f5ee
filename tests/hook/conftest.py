import sqlite3
from contextlib import closing, contextmanager

import pytest

from skill_workshop_mcp.hook import errands
from tests.hook.agent import Agent


@pytest.fixture
def new_agent(workspace):
    return lambda *flags, **details: Agent(workspace, *flags, **details)


@pytest.fixture
def agent(new_agent):
    return new_agent()


@pytest.fixture
def workshop(open_workshop):
    return open_workshop()


@pytest.fixture(params=["locked", "damaged"])
def broken_store(request, settings, open_workshop, monkeypatch):
    """A block in which the store cannot be used."""
    monkeypatch.setattr(errands, "PATIENCE", 0.01)

    @contextmanager
    def broken():
        if request.param == "damaged":
            settings.state_file(".db").write_bytes(b"not a database" * 100)
            yield
            return
        open_workshop().store.counts()
        with closing(sqlite3.connect(settings.state_file(".db"))) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    return broken
