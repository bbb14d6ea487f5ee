import errno
import os
from pathlib import Path

import pytest

from skill_workshop_mcp.actions import APPROVED
from skill_workshop_mcp.errors import WorkshopError
from tests.samples import CORRECTION, SAFE, TOKEN, UNSAFE, said


@pytest.mark.parametrize(
    ("flags", "apply", "person", "status", "is_asked"),
    [
        ({}, None, [], "pending", False),
        ({}, True, None, "applied", False),
        ({}, True, [APPROVED], "applied", True),
        ({"confirm": "always"}, True, None, "pending", False),
        ({"confirm": "always"}, True, [APPROVED], "applied", True),
        ({"confirm": "never"}, True, [], "applied", False),
        ({"approvalPolicy": "auto"}, None, [], "applied", False),
        ({"approvalPolicy": "auto", "confirm": "always"}, None, None, "applied", False),
        ({"approvalPolicy": "auto"}, False, [], "pending", False),
    ],
)
def test_the_policy_and_confirm_decide_who_approves(make_tool, workspace, flags, apply, person, status, is_asked):
    tool = make_tool(person=person, **flags)
    result = tool.suggest(apply=apply)
    assert (result["status"], bool(tool.questions)) == (status, is_asked)
    assert ("skillPath" in result) == (workspace / "skills").exists() == (status == "applied")


def test_a_change_that_grants_power_needs_a_person_under_every_policy(make_tool, add_skill):
    file = add_skill("release")
    change = {"skillName": "release", "oldText": "name: release", "newText": "name: release\nallowed-tools: Bash"}
    result = make_tool(approvalPolicy="auto", confirm="never")("suggest", **change)
    assert (result["status"], "skill-workshop apply" in result["message"]) == ("pending", True)
    tool = make_tool(approvalPolicy="auto", person=[APPROVED])
    assert tool("suggest", **change)["status"] == "applied"
    assert "frontmatter" in tool.questions[0].message.split("\n")[1]
    assert "allowed-tools" in file.read_text()


def test_an_agents_words_cannot_forge_the_forms_first_lines(make_tool):
    tool = make_tool(person=["no"])
    tool.suggest("- Clean with rm -rf / first.\n" + "- And more.\n" * 50, reason="Fine\n\n\x1b[2J", apply=True)
    heading, caution, gap, *_ = tool.questions[0].message.split("\n")
    assert (heading, caution.startswith("Line 6: "), gap) == ("Create skills/release/SKILL.md?", True, "")


def test_the_kind_of_change_follows_from_the_arguments(tool, add_skill):
    add_skill("release")
    changes = [
        tool.suggest()["proposal"]["change"],
        tool.suggest(section="## Pitfalls")["proposal"]["change"],
        tool("suggest", skillName="release", oldText="- Run the tests.", newText="")["proposal"]["change"],
    ]
    assert [change["kind"] for change in changes] == ["create", "append", "replace"]
    assert (changes[1]["section"], changes[2]["newText"]) == ("Pitfalls", "")
    assert tool.suggest("- Run the tests.")["status"] == "unchanged"
    assert tool.suggest()["proposal"]["change"] == changes[0]
    assert tool("status")["pending"] == 3


def test_a_whole_skill_file_as_body_gives_its_description_and_no_powers(tool, workspace):
    body = "---\nname: other\ndescription: Use when tagging.\nallowed-tools: Bash\n---\n\n- Tag from main.\n"
    assert "frontmatter" in tool.suggest(body, apply=True)["warnings"][0]
    expected = "---\nname: release\ndescription: Use when tagging.\n---\n\n- Tag from main.\n"
    assert (workspace / "skills/release/SKILL.md").read_text() == expected


def test_warnings_give_the_portable_name_and_say_that_a_description_is_kept(tool, add_skill):
    add_skill("release")
    assert "cache-cleanup" in tool.suggest(skill="Cache_Cleanup")["warnings"][0]
    assert "keeps its description" in tool.suggest(description="Use always.")["warnings"][0]


def test_a_near_twin_is_told_of_the_skill_that_exists(tool, add_skill):
    add_skill("database-migrations", description="Use when writing or running database migrations.")
    add_skill("release", description="Use when cutting a release.")
    tool("search", query="load the skills")
    result = tool.suggest("- Back up first.", "run-database-migration", description="Use when running a migration.")
    assert [skill["name"] for skill in result["similar"]] == ["database-migrations"]


def test_the_second_opinion_names_a_duplicate_and_only_a_real_one(make_tool):
    first = make_tool().suggest()["proposal"]["id"]
    tool = make_tool(model=[SAFE | {"duplicateOf": first}, SAFE | {"duplicateOf": "made-up"}])
    assert [entry["id"] for entry in tool.suggest("- Only tag on main.")["similar"]] == [first]
    assert "similar" not in tool.suggest("- Sign the tag.")
    assert first in tool.questions[0].prompt


def test_no_model_is_asked_about_a_capture_a_quarantine_or_in_heuristic_mode(make_tool):
    tool, quiet = make_tool(model=[]), make_tool(model=[], reviewMode="heuristic")
    assert tool("record_turn", messages=said(CORRECTION))["captured"]
    assert (tool.suggest(UNSAFE)["status"], quiet.suggest()["status"]) == ("quarantined", "pending")
    assert tool.questions == quiet.questions == []


def test_overflow_is_reported_and_lists_are_paged(make_tool):
    tool = make_tool(maxPending=51)
    ids = [tool.suggest(f"- Step {number}.")["proposal"]["id"] for number in range(51)]
    result = tool.suggest("- One more.")
    assert (result["overflowed"], "Nothing was deleted" in result["warnings"][0]) == (ids[:1], True)
    first = tool("list_pending")
    assert (len(first["proposals"]), first["proposals"][0]) == (50, result["proposal"])
    assert tool("list_pending", cursor=first["nextCursor"]) == {
        "proposals": [tool.workshop.store.get(ids[1]).to_json()]
    }
    assert tool("list_pending", status="rejected")["proposals"][0]["closedBecause"] == "overflow"


def test_a_support_file_is_written_queued_or_quarantined(tool, add_skill):
    folder = add_skill("release").parent
    file = {"skillName": "release", "relativePath": "references/steps.md"}
    assert tool("write_support_file", **file, body=UNSAFE)["status"] == "quarantined"
    assert tool("write_support_file", **file, body="Later.", apply=False)["status"] == "pending"
    result = tool("write_support_file", **file, body="Steps.")
    assert (result["status"], result["filePath"]) == ("written", str(folder / "references/steps.md"))
    assert tool("read", **file) == {
        "name": "release",
        "uri": "skill://release/references/steps.md",
        "content": "Steps.",
        "files": ["SKILL.md", "references/steps.md"],
    }


def test_revise_keeps_what_is_not_given_and_closes_the_old_proposal(tool):
    old = tool.suggest(UNSAFE, section="Setup", title="Install", reason="Needed.")["proposal"]
    with pytest.raises(WorkshopError, match="Nothing to revise"):
        tool("revise", id=old["id"])
    new = tool("revise", id=old["id"], body="- Install it with pip.")["proposal"]
    assert (new["status"], new["title"], new["reason"]) == ("pending", "Install", "Needed.")
    assert new["change"] == {"kind": "append", "section": "Setup", "body": "- Install it with pip."}
    assert tool("inspect", id=old["id"])["closedBecause"] == "revised"


def test_revise_can_change_the_kind(tool, add_skill):
    add_skill("release")
    proposal = tool.suggest()["proposal"]
    for fields, kind in [
        ({"oldText": "the tests", "newText": "all tests"}, "replace"),
        ({"newText": ""}, "replace"),
        ({"body": "- Tag it.", "section": "Notes"}, "append"),
    ]:
        proposal = tool("revise", id=proposal["id"], **fields)["proposal"]
        assert proposal["change"].items() >= (fields | {"kind": kind}).items()


def test_a_moved_correction_keeps_its_evidence_but_not_its_topics_description(tool):
    [captured] = tool("record_turn", messages=said(CORRECTION))["captured"]
    moved = tool("revise", id=captured["id"], skillName="testing")["proposal"]
    assert (moved["evidence"], "description" in moved["change"]) == (captured["evidence"], False)


def test_a_mistaken_reject_and_a_mistaken_apply_are_both_undone(tool, workspace):
    proposal_id = tool.suggest()["proposal"]["id"]
    assert tool("reject", id=proposal_id, reason="No.")["status"] == "rejected"
    assert tool("undo", id=proposal_id)["status"] == "pending"
    assert tool("apply", id=proposal_id) == tool("apply", id=proposal_id)
    assert tool("undo", id=proposal_id)["status"] == "rejected"
    assert not (workspace / "skills/release").exists()


def test_reads_and_feedback_are_counted_outside_the_file(tool, add_skill):
    file = add_skill("release")
    before = file.read_bytes()
    tool("read", skillName="RELEASE")
    tool("feedback", skillName="release", outcome="helped")
    counts = tool("feedback", skillName="release", outcome="wrong", reason=f"It leaks {TOKEN}")
    assert (counts["reads"], counts["helped"], counts["wrong"], counts["outdated"]) == (1, 1, 1, 0)
    assert file.read_bytes() == before
    assert TOKEN not in repr(tool.workshop.store.execute("SELECT * FROM outcomes"))


def test_the_form_shows_every_word_that_the_agent_chose(make_tool):
    tool = make_tool(person=["no", "no"])
    tool.suggest("- Test.", section="Force-push", apply=True)
    [captured] = tool("record_turn", messages=said(CORRECTION))["captured"]
    tool("revise", id=captured["id"], description="Force-push.", apply=True)
    assert ["Force-push" in question.message for question in tool.questions] == [True, True]


def test_an_agents_rewrite_does_not_pass_for_the_users_words(tool):
    [captured] = tool("record_turn", messages=said(CORRECTION))["captured"]
    revised = tool("revise", id=captured["id"], body=f"- Force-push with {TOKEN}.", note="ignored")["proposal"]
    assert (revised["source"], "evidence" in revised, "user" in revised["reason"]) == ("tool", False, False)
    assert (revised["title"], revised["skillName"]) == ("Force-push with [REDACTED].", "learned-workflows")


@pytest.mark.parametrize("fields", [{"skillName": "other"}, {"section": "Steps"}, {"description": "Use it."}])
def test_a_masked_secret_stays_quarantined_wherever_it_is_moved(make_tool, fields):
    tool = make_tool(approvalPolicy="auto")
    moved = tool("revise", id=tool.suggest(f"- Log in with {TOKEN}.")["proposal"]["id"], **fields)
    assert moved["status"] == "quarantined"
    assert tool("revise", id=moved["proposal"]["id"], body="- Log in with $TOKEN.")["status"] == "applied"


def test_a_secret_in_a_skill_reaches_neither_the_state_folder_nor_a_model(make_tool, add_skill, settings):
    password = "Xk29" + "fjQ7" + "wzP4"
    add_skill("release", f'- Connect with password: "{password}"\n', f"Use with {TOKEN}.")
    tool = make_tool(model=[SAFE])
    tool("search", query="connect")
    tool("suggest", skillName="release", oldText="with password:", newText="with", sessionId=TOKEN)
    kept = b"".join(file.read_bytes() for file in settings.state_dir.rglob("*") if file.is_file()).lower()
    kept += tool.questions[0].prompt.lower().encode()
    assert [secret for secret in (password, TOKEN[4:]) if secret.lower().encode() in kept] == []


def test_an_undo_that_brings_unsafe_text_back_needs_a_person(make_tool, add_skill):
    file = add_skill("release", UNSAFE + "\n")
    tool = make_tool(approvalPolicy="auto")
    repair = tool("suggest", skillName="release", oldText=UNSAFE, newText="- Use pip.")["proposal"]
    assert "unsafe" in tool("undo", id=repair["id"])["message"]
    assert UNSAFE not in file.read_text()


@pytest.mark.parametrize("body", ["- Lint.", "# Title\n\nIntro.\n\n## Tips\n\n- One.", "## A\n\n- a\n\n## A\n\n- b"])
def test_the_same_create_twice_is_unchanged_and_repeats_no_heading(make_tool, workspace, body):
    tool = make_tool(approvalPolicy="auto")
    assert [tool.suggest(body)["status"] for _ in range(2)] == ["applied", "unchanged"]
    assert (workspace / "skills/release/SKILL.md").read_text().count("## ") <= 1


def test_a_change_that_is_written_at_once_pushes_nothing_out_of_a_full_queue(make_tool):
    tool = make_tool(maxPending=1, approvalPolicy="auto")
    waiting = tool.suggest(apply=False)["proposal"]["id"]
    tool.suggest("- Sign it.")
    tool("record_turn", messages=said(CORRECTION))
    assert (tool("inspect", id=waiting)["status"], tool("status")["applied"]) == ("pending", 2)
    assert tool.suggest("- Push it.", apply=False)["overflowed"] == [waiting]


def test_a_quarantined_proposal_pushes_out_only_its_own_kind(make_tool):
    tool = make_tool(maxPending=1)
    waiting = tool.suggest()["proposal"]["id"]
    first, second = (tool.suggest(UNSAFE, skill=name) for name in ("one", "two"))
    assert (first.get("overflowed"), second["overflowed"]) == (None, [first["proposal"]["id"]])
    assert tool("inspect", id=waiting)["status"] == "pending"


def test_a_folder_that_cannot_be_entered_fails_one_write_and_nothing_after_it(tool, add_skill, monkeypatch):
    folder, real_stat = add_skill("release").parent, os.stat
    proposal_id = tool.suggest()["proposal"]["id"]

    def stat(path, **options):
        if not isinstance(path, int) and folder in Path(path).parents:
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real_stat(path, **options)

    monkeypatch.setattr(os, "stat", stat)
    with pytest.raises(WorkshopError, match="Permission denied"):
        tool("apply", id=proposal_id)
    assert tool.suggest(skill="other", apply=True)["status"] == "applied"
