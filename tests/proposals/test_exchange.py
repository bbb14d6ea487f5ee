import json

import pytest

from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals import exchange
from skill_workshop_mcp.proposals.approval import Approval
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.store.changes import Append
from skill_workshop_mcp.store.proposal import Draft
from tests.samples import TOKEN, UNSAFE

PERSON = Approval(person="a person")
COUNTERS = {"turnsSinceReview": 1, "toolCallsSinceReview": 2}


def entry(name, status="pending", body="- Tag from main.", **fields):
    """A proposal as OpenClaw's plugin stores it."""
    return {
        "id": name,
        "createdAt": 1000,
        "updatedAt": 2000,
        "workspaceDir": "/somewhere/else",
        "skillName": "release",
        "title": "Title",
        "reason": "Reason",
        "source": "tool",
        "status": status,
        "change": {"kind": "create", "description": "Use when releasing.", "body": body},
        "scanFindings": [],
    } | fields


def save(path, *entries):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps({"version": 1, "proposals": entries, "review": COUNTERS}, indent=2)
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    return path


@pytest.fixture
def target(open_workshop):
    return open_workshop()


def test_proposals_are_bound_here_once_and_not_rehearsed(target, tmp_path, workspace):
    unmatched = entry("b", change={"kind": "replace", "oldText": "gone", "newText": "here"})
    file = save(tmp_path / "in.json", entry("a", skillName="../../Release", folder="../.."), unmatched)
    assert len(exchange.import_file(target, file).proposals) == exchange.import_file(target, file).already_present == 2
    assert not (workspace / "skills").exists()
    target.apply("a", PERSON)
    assert (workspace / "skills/release/SKILL.md").is_file()
    with pytest.raises(WorkshopError, match="oldText not found"):
        target.apply("b", PERSON)


def test_text_is_scanned_again_and_nothing_leaves_quarantine(target, tmp_path):
    verdict = {"severity": "critical", "ruleId": "their-rule", "message": "They said so."}
    file = save(
        tmp_path / "in.json",
        entry("missed", body=UNSAFE),
        entry("leaky", body=f"- Log in with {TOKEN}.", reason=TOKEN),
        entry("flagged", "quarantined", "- One.", scanFindings=[verdict]),
        entry("bare", "quarantined", "- Two."),
        entry("turned-down", "rejected", UNSAFE + " Twice."),
    )
    exchange.import_file(target, file)
    assert target.undo("turned-down", PERSON).status == "quarantined"
    assert target.store.counts()["quarantined"] == 5
    again = target.propose(Draft(skill_name="other", change=Append("Steps", "- One.")))
    assert again.status == "quarantined"
    shown = target.as_of_now(target.store.get("missed"))
    assert (shown.diff.splitlines()[2], shown.findings[0].line) == ("@@ -0,0 +1,6 @@", 6)
    assert TOKEN not in json.dumps(exchange.export(target))


def test_an_export_holds_what_was_imported_and_moves_to_another_workspace(target, tmp_path):
    entries = [
        entry(status, status, createdAt=9 - n, agentId="main") for n, status in enumerate(["pending", "applied"])
    ]
    exchange.import_file(target, save(tmp_path / "in.json", *entries))
    exported = exchange.export(target)
    assert (exported["version"], exported["review"]) == (1, COUNTERS)
    for before, after in zip(entries, exported["proposals"], strict=True):
        assert after.items() >= (before | {"workspaceDir": str(target.settings.workspace)}).items()

    (other := tmp_path / "other").mkdir()
    with Workshop(load_settings({"workspace": other}), actor="test") as second:
        exchange.import_file(second, save(tmp_path / "out.json", *exported["proposals"]))
        assert second.store.counts() == target.store.counts()


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (entry("b", status="done"), "proposals.1.status"),
        (entry("b", change={"kind": "replace", "oldText": "x"}), "proposals.1.change"),
        (entry("b", skillName="!"), "invalid skill name"),
        (entry("b", change={"kind": "support_file", "relativePath": "../x", "body": "x"}), "escapes"),
        ("text", "proposals.1"),
    ],
)
def test_one_bad_entry_is_named_and_nothing_is_imported(target, tmp_path, bad, words):
    with pytest.raises(WorkshopError, match=words):
        exchange.import_file(target, save(tmp_path / "in.json", entry("a"), bad))
    assert target.store.open_proposals() == []


def test_a_store_beside_ours_is_imported_once_it_is_whole_and_is_left_as_it_is(target):
    file = save(target.settings.state_file(".json"), entry("a"))
    whole = file.read_bytes()
    file.write_bytes(whole[:-20])
    with pytest.raises(WorkshopError, match="Invalid JSON"):
        exchange.import_beside(target)
    file.write_bytes(whole)
    exchange.import_beside(target)
    assert file.read_bytes() == whole
    save(file, entry("later"))
    exchange.import_beside(target)
    assert [proposal.id for proposal in target.store.open_proposals()] == ["a"]
