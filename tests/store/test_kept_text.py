import pytest

from skill_workshop_mcp.store.conversations import ConversationId, Message
from skill_workshop_mcp.store.kept_text import KeptText

KEY = ConversationId("session")


@pytest.mark.parametrize("length", [1, 2000], ids=["with room", "full"])
@pytest.mark.parametrize("meanwhile", ["", "user: Said during the review.\n\n"])
def test_a_review_drops_all_that_it_read_and_nothing_that_was_said_since(settings, length, meanwhile):
    kept = KeptText(settings.state_file(""))
    kept.add(KEY, [Message("user", f"Step {number}.") for number in range(length)])
    reviewed = kept.read(KEY)
    kept.add(KEY, [Message("", meanwhile)])
    kept.drop(KEY, reviewed)
    assert kept.read(KEY) == meanwhile
