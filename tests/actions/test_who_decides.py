"""What needs a person, under which settings."""

import pytest

from skill_workshop_mcp.actions import APPROVED
from skill_workshop_mcp.proposals.approval import IN_FORM
from skill_workshop_mcp.rules.identity import rule_id
from tests.samples import CORRECTION, RULE, said

GUARDED = "Never force push.\n  - forbid: `git push -f`, `git push --force`"
LEARNED = {"skillName": "learned-workflows"}
LAX = [{"approvalPolicy": "auto"}, {"confirm": "never"}]
RULE_CHANGES = [
    ("remember", {"rule": "Push to main."}),
    ("forget", {"id": rule_id("Be brief.")}),
    ("suggest", {**LEARNED, "body": "- Push to main."}),
    ("suggest", {**LEARNED, "oldText": "brief", "newText": "long"}),
    ("suggest", {**LEARNED, "oldText": "- Be brief.", "newText": "Never:\n\n- Be brief."}),
    ("suggest", {"skillName": "release", "oldText": "Workflow", "newText": "Standing rules"}),
]


@pytest.mark.parametrize(("action", "arguments"), RULE_CHANGES)
def test_with_no_form_the_agent_cannot_change_a_rule_unless_the_settings_say_so(
    action, arguments, make_tool, add_rules, add_skill
):
    add_rules("Be brief.")
    add_skill("release")
    result = make_tool()(action, apply=True, **arguments)
    assert (result["status"], "skill-workshop inbox" in result["message"]) == ("pending", True)
    assert make_tool(confirm="never")("apply", id=result["proposal"]["id"])["status"] == "applied"


def test_with_no_form_a_procedure_and_the_persons_own_words_are_written_and_the_log_says_so(tool):
    tool.suggest(apply=True)
    [captured] = tool("record_turn", messages=said(CORRECTION))["captured"]
    tool("apply", id=captured["id"])
    applied = [event.who for event in tool.workshop.store.history() if event.what == "applied"]
    assert ["no person confirmed" in who for who in applied] == [True, True]
    assert tool("undo", id=captured["id"])["status"] == "applied"


def test_own_words_that_take_a_rule_out_need_a_person(tool, add_rules):
    add_rules("Always squash commits before merging.")
    [captured] = tool("record_turn", messages=said("Never squash commits before merging."))["captured"]
    assert tool("apply", id=captured["id"])["status"] == "pending"


@pytest.mark.parametrize("flags", LAX, ids=str)
@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        ("forget", {"id": rule_id("Never force push.")}),
        ("remember", {"rule": "Avoid force pushes.", "replaces": rule_id("Never force push.")}),
        ("suggest", {**LEARNED, "oldText": "`git push -f`, ", "newText": ""}),
        ("suggest", {**LEARNED, "oldText": "`vendor/`", "newText": "`vendor/`, `!vendor/a`"}),
        ("suggest", {**LEARNED, "oldText": "- Never force", "newText": "```\n- Never force"}),
        ("remember", {"rule": "Be brief.", "scope": "personal"}),
    ],
)
def test_a_weaker_guard_and_a_personal_rule_need_a_person_under_every_policy(
    action, arguments, flags, make_tool, add_rules
):
    add_rules(GUARDED, "Leave it.\n  - protect: `vendor/`")
    result = make_tool(**flags)(action, apply=True, **arguments)
    assert result["status"] == "pending"
    assert make_tool(person=[APPROVED], **flags)("apply", id=result["proposal"]["id"])["status"] == "applied"


@pytest.mark.parametrize("flags", LAX, ids=str)
def test_the_agent_cannot_get_round_a_persons_no(flags, make_tool, workspace):
    tool = make_tool(**flags)
    skill, rule = (
        tool.suggest(apply=False)["proposal"]["id"],
        tool("remember", rule=RULE, apply=False)["proposal"]["id"],
    )
    tool("reject", id=skill)
    for proposal_id in (skill, rule):
        tool.as_person("reject", id=proposal_id)
        tool("reject", id=proposal_id)
        assert tool("undo", id=proposal_id)["status"] == "rejected"
    assert tool.suggest(skill="other", apply=True)["status"] == "pending"
    assert tool.suggest(f"- {RULE.lower()}\n- More.", "learned-workflows", apply=True)["status"] == "pending"
    assert f"undo {rule[:8]}" in tool("remember", rule=RULE, apply=True)["message"]
    assert not (workspace / "skills").exists()


@pytest.mark.parametrize("flags", LAX, ids=str)
def test_the_agent_cannot_get_round_a_persons_yes_or_forget(flags, make_tool):
    tool = make_tool(**flags)
    written = tool.as_person("remember", rule=RULE, apply=True)
    assert tool("undo", id=written["proposal"]["id"])["status"] == "applied"
    tool.as_person("forget", id=written["ruleId"], apply=True)
    assert tool("remember", rule=RULE, apply=True)["status"] == "pending"


def test_a_person_can_reopen_in_the_form(make_tool):
    tool = make_tool(person=[APPROVED])
    proposal_id = tool.suggest()["proposal"]["id"]
    tool.as_person("reject", id=proposal_id)
    assert tool("undo", id=proposal_id)["status"] == "pending"
    assert (tool.questions[0].message[:6], tool.workshop.store.history()[0].who) == ("Reopen", IN_FORM)


@pytest.mark.parametrize(
    ("body", "is_offered"),
    [("- A.\n- B.", True), ("- A.\n- B.\n- C.", False), ("- " + "Long. " * 30, False), ("- " + "長い。" * 30, False)],
)
def test_a_form_is_offered_only_if_the_host_shows_every_line(body, is_offered, make_tool, add_skill):
    add_skill("release")
    tool = make_tool(person=[APPROVED])
    tool.form_lines = 3
    result = tool.suggest(body, apply=True)
    assert (result["status"] == "applied", "inbox" in result.get("message", "")) == (is_offered, not is_offered)
    assert [q.message for q in tool.questions] == ["Change skills/release/SKILL.md?\n+- A.\n+- B."] * is_offered


def test_a_form_wraps_a_line_so_that_no_part_of_it_looks_like_a_change_of_its_own(make_tool, add_skill):
    add_skill("release")
    tool = make_tool(person=[APPROVED])
    tool.form_lines = 3
    start = "- Tag the café's build" + " now" * 12
    tool.suggest(f"{start} --force", apply=True)
    assert tool.questions[0].message.splitlines()[1:] == [f"+{start}", " --force"]


def test_a_change_that_git_took_out_is_written_again_but_not_one_that_a_proposal_replaced(tool, add_skill):
    file = add_skill("release")
    before = file.read_bytes()
    first = tool.suggest(apply=True)["proposal"]["id"]
    file.write_bytes(before)
    assert (tool("apply", id=first)["status"], "Tag from main." in file.read_text()) == ("applied", True)
    tool("suggest", skillName="release", oldText="from main", newText="from trunk", apply=True)
    tool("apply", id=first)
    assert "Tag from main." not in file.read_text()


def test_a_change_that_git_took_out_is_pending_until_it_is_approved_again(tool, workspace):
    proposal_id = tool.as_person("remember", rule=RULE, apply=True)["proposal"]["id"]
    (workspace / "skills/learned-workflows/SKILL.md").unlink()
    assert tool("apply", id=proposal_id)["status"] == "pending"
