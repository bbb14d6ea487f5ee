from contextlib import ExitStack

import pytest

from qa.peer import ERAS, LEGACY, SERVE, Peer


@pytest.fixture(params=ERAS, ids=["legacy", "modern"])
def era(request):
    return request.param


@pytest.fixture
def start(workspace, request):
    """Start the real server over stdio: in each era if the test takes `era`, else in the older one."""
    default_era = request.getfixturevalue("era") if "era" in request.fixturenames else LEGACY
    with ExitStack() as stack:

        def start(*flags, era=default_era, command=SERVE, **options):
            return stack.enter_context(Peer([*command, *flags], era, **options))

        yield start
