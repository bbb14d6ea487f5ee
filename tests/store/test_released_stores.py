"""What users stored with a release opens, whole, in every later one."""

import json
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from skill_workshop_mcp.actions import Actions
from skill_workshop_mcp.cli.session import open_session
from skill_workshop_mcp.clock import now_ms
from skill_workshop_mcp.proposals.approval import Approval
from skill_workshop_mcp.skills.topics import STOCK_DESCRIPTIONS
from skill_workshop_mcp.store.conversations import ConversationId, Conversations
from skill_workshop_mcp.store.kept_text import KeptText
from skill_workshop_mcp.store.usage import UsageLog
from tests.hook.agent import Agent
from tests.samples import RULE

PERSON = Approval(person="a person")


@pytest.fixture
def released(settings):
    """Lay down the version 1 store, run statements on it as that release would have, and return its path."""

    def lay(*statements):
        dump = Path(__file__).with_name("store-v1.sql").read_text(encoding="utf-8")
        (path := settings.state_file(".db")).parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute("PRAGMA secure_delete = OFF")
            database.executescript(
                dump.replace("WORKSPACE", json.dumps(str(settings.workspace))[1:-1].replace("'", "''"))
            )
            for statement, *parameters in statements:
                database.execute(statement, parameters)
        return path

    return lay


def said(session, text, at):
    return "INSERT INTO conversations VALUES (?, '', ?, ?, '{}')", session, at, json.dumps({"text": text})


def test_a_version_1_store_still_applies_undoes_and_remembers(settings, add_skill, open_workshop, released):
    body = "## Workflow\n\n- Run the tests.\n- Tag it.\n\n## Pitfalls\n\n- Tag only from main.\n"
    file = add_skill("release", body, "Use when releasing.")
    released()

    workshop = open_workshop()
    store = workshop.store
    assert store.counts() == {"pending": 2, "quarantined": 1, "applied": 2, "rejected": 1}
    assert (len(store.history()), UsageLog(store).usage_of("release").helped) == (9, 1)
    with Conversations(settings.state_file("")).edit(ConversationId("s1")) as conversation:
        assert (conversation.turns, conversation.tool_calls) == (1, 7)

    workshop.undo(next(store.every("applied")).id, PERSON)
    for proposal in list(store.every("pending")):
        workshop.apply(proposal.id, PERSON)
    assert file.read_text().endswith("## Workflow\n\n- Run the tests.\n- Sign the tag.\n")
    assert (file.parent / "references/steps.md").read_text() == "Steps."


def test_its_old_text_and_its_secrets_leave_every_file(settings, open_workshop, released, home):
    secret = "hunter" + "2!x#9"
    released(
        said("old", "the old walrus " * 500, 1),
        said("gone", "the deleted walrus " * 500, 1),
        ("DELETE FROM conversations WHERE session = 'gone'",),
        said("new", f"user: DB_PASS={secret}", now_ms()),
        ("UPDATE events SET why = ?", f"DB_PASS={secret}"),
        ("UPDATE proposals SET record = json_set(record, '$.evidence', ?)", f"DB_PASS={secret}"),
    )
    open_workshop().store.counts()
    kept = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert (b"walrus" in kept, secret.encode() in kept) == (False, False)
    assert "DB_PASS=[REDACTED]" in KeptText(settings.state_file("")).read(ConversationId("new"))


def test_an_abandoned_projects_text_goes_too(open_workshop, released):
    path = released(said("old", "the old walrus", 1))
    os.utime(other := path.rename(path.with_name("0123456789abcdef.db")), (1, 1))
    Actions(open_workshop()).prepare()
    assert b"walrus" not in other.read_bytes()


def test_rules_that_it_captured_into_other_skills_are_offered_a_move_once(workspace, add_skill, released):
    release = add_skill("release", f"## Workflow\n\n- Tag it.\n- {RULE}\n")
    add_skill("github-pr-workflow", "## Workflow\n\n- Open PRs as drafts.\n", STOCK_DESCRIPTIONS["github-pr-workflow"])
    applied = "json_set(record, '$.status', 'applied', '$.folder', 'release', '$.skillName', 'release')"
    released((f"UPDATE proposals SET status = 'applied', folder = 'release', record = {applied} WHERE seq = 6",))

    agent = Agent(workspace, "--max-pending", "1")
    replies = re.findall(r"`(approve \w+)`", agent.start().notice)
    assert "approve" not in Agent(workspace, session="s2").start().notice
    context = "".join(agent.say(reply).context for reply in replies)
    assert (len(replies), RULE in context, "Open PRs as drafts." in context) == (2, True, True)
    assert release.read_text().endswith(f"## Workflow\n\n- Tag it.\n\n## Standing rules\n\n- {RULE}\n")


def test_a_correction_that_it_left_waiting_becomes_a_rule(add_skill, released, open_workshop):
    file = add_skill("release")
    pending = "json_set(record, '$.status', 'pending', '$.folder', 'release', '$.skillName', 'release')"
    released((f"UPDATE proposals SET status = 'pending', folder = 'release', record = {pending} WHERE seq = 6",))
    open_workshop().apply("e5ac2394", PERSON)
    assert file.read_text().endswith(f"## Standing rules\n\n- {RULE}\n")


def test_two_groups_with_a_topics_name_stop_no_action(add_skill, settings):
    add_skill("web/github-pr-workflow")
    add_skill("api/github-pr-workflow")
    with open_session(settings) as session:
        assert session.perform("status")["pending"] == 0
