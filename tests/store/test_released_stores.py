"""What users stored with a release opens, whole, in every later one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from skill_workshop_mcp.proposals.approval import Approval
from skill_workshop_mcp.store.conversations import ConversationId, Conversations
from skill_workshop_mcp.store.usage import UsageLog

PERSON = Approval(person="a person")


def test_a_version_1_store_still_applies_undoes_and_remembers(settings, add_skill, open_workshop):
    body = "## Workflow\n\n- Run the tests.\n- Tag it.\n\n## Pitfalls\n\n- Tag only from main.\n"
    file = add_skill("release", body, "Use when releasing.")
    dump = Path(__file__).with_name("store-v1.sql").read_text(encoding="utf-8")
    path = settings.state_file(".db")
    with closing(sqlite3.connect(path)) as database:
        database.executescript(dump.replace("WORKSPACE", json.dumps(str(settings.workspace))[1:-1].replace("'", "''")))

    workshop = open_workshop()
    store = workshop.store
    assert store.counts() == {"pending": 2, "quarantined": 1, "applied": 2, "rejected": 1}
    assert (len(store.history()), UsageLog(store).usage_of("release").helped) == (9, 1)
    with Conversations(store).edit(ConversationId("s1")) as conversation:
        assert (conversation.turns, conversation.tool_calls) == (1, 7)

    workshop.undo(next(store.every("applied")).id, PERSON)
    for proposal in list(store.every("pending")):
        workshop.apply(proposal.id, PERSON)
    assert file.read_text().endswith("## Workflow\n\n- Run the tests.\n- Sign the tag.\n")
    assert (file.parent / "references/steps.md").read_text() == "Steps."
