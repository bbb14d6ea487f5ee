import pytest

from tests.proposals.driver import HEAD, Driver


@pytest.fixture
def empty(settings):
    with Driver(settings) as driver:
        yield driver


@pytest.fixture
def shop(empty):
    """A workshop whose workspace has one skill, `deploy`."""
    empty.edit_by_hand(HEAD + "## Workflow\n\n- Build.\n- Ship.\n")
    return empty
