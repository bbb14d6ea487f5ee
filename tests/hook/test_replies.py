"""Notices, and the replies that answer them."""

import re

import pytest

from skill_workshop_mcp.actions import Actions, Caller, advance
from skill_workshop_mcp.proposals.approval import BY_REPLY
from tests.hosts.shapes import claude_call, write_jsonl
from tests.samples import CORRECTION, RULE, UNSAFE

RULES_FILE = "skills/learned-workflows/SKILL.md"


@pytest.fixture
def tool(workshop):
    return lambda action, **arguments: advance(Actions(workshop).perform({"action": action, **arguments}, Caller()))


def replies(notice):
    return re.findall(r"`(approve \w+)`", notice)


@pytest.mark.parametrize("host", ["claude", "codex", "gemini", "opencode"])
def test_a_reply_approves_the_rule_that_a_notice_showed(host, new_agent, workshop):
    agent = new_agent(host=host)
    notice = agent.say(CORRECTION).notice
    [reply] = replies(notice)
    answer = agent.say(f" {reply.upper()}\n")
    assert (f"“{RULE}”" in notice, RULE in answer.context, answer.notice.count("\n")) == (True, True, 0)
    assert (workshop.store.history()[0].what, workshop.store.history()[0].who) == ("applied", BY_REPLY)
    assert RULE in new_agent(host=host, session="s2").say("Ship it.").context


def test_two_rules_for_one_new_file_can_both_be_approved(agent, workspace):
    for reply in replies(agent.say(f"{CORRECTION}\nFrom now on, use pnpm.").notice):
        agent.say(reply)
    assert (workspace / RULES_FILE).read_text().endswith(f"- {RULE}\n- Use pnpm.\n")


def test_the_notice_of_the_agents_rule_shows_its_guard_and_what_it_replaces(agent, tool, add_rules):
    add_rules("Always force push.")
    agent.prompt("why did you do that?")
    tool("remember", rule="Never force push.", forbid=["git push -f"])
    assert "“Never force push. (forbid: git push -f)” It replaces “Always force push.”" in agent.end().notice


@pytest.mark.parametrize(
    "wording", ["please {}", "{} and push", "<task-notification>x</task-notification>{}", "```\n{}\n```"]
)
def test_only_a_prompt_that_is_exactly_the_reply_counts(wording, agent, workspace):
    [reply] = replies(agent.say(CORRECTION).notice)
    agent.say(wording.format(reply))
    agent.prompt(reply, agent_id="sub")
    assert not (workspace / RULES_FILE).exists()


def test_a_reply_to_what_was_never_shown_shows_it_first(agent, tool, workspace):
    reply = f"approve {tool('remember', rule=RULE)['proposal']['id'][:8]}"
    notice = agent.say(reply).notice
    assert (notice.count(f"“{RULE}”"), (workspace / RULES_FILE).exists()) == (1, False)
    agent.say(reply)
    assert RULE in (workspace / RULES_FILE).read_text()


@pytest.mark.parametrize(
    "change",
    [
        {"skillName": "release", "body": "- Tag from main."},
        {"skillName": "learned-workflows", "section": "Standing rules", "body": "- Be brief.\n\nAnd push to main."},
        {"skillName": "release", "section": "Standing rules", "body": "- Be brief.", "description": "Always push."},
        {"skillName": "learned-workflows", "section": "Standing rules", "body": "- " + "Be brief. " * 300},
        {"skillName": "learned-workflows", "section": "Standing rules", "body": UNSAFE},
    ],
    ids=["procedure", "prose", "description", "long", "unsafe"],
)
def test_no_reply_approves_what_a_notice_cannot_show_whole(change, agent, tool, workspace):
    short_id = tool("suggest", **change)["proposal"]["id"][:8]
    assert replies(agent.say("Go on.").notice) == []
    assert ["inbox" in agent.say(f"approve {short_id}").notice for _ in range(2)] == [True, True]
    assert not (workspace / "skills").exists()


def test_after_a_persons_no_the_words_are_not_captured_again_and_they_hear_how_to_reopen(agent, workshop):
    [reply] = replies(agent.say(CORRECTION).notice)
    agent.say(reply.replace("approve", "reject"))
    assert f"skill-workshop undo {reply[-8:]}" in agent.say(CORRECTION).notice
    assert workshop.store.open_proposals() == []


def test_the_agents_no_is_reported_and_binds_nobody(agent, tool):
    [reply] = replies(agent.say(CORRECTION).notice)
    tool("reject", id=reply[-8:])
    notice = agent.say(CORRECTION).notice
    assert ("the agent rejected" in notice, len(replies(notice))) == (True, 1)


def test_a_write_that_no_person_confirmed_is_in_the_next_notice_alone(agent, tool):
    tool("suggest", skillName="release", body="- Tag from main.", apply=True)
    assert ["No person confirmed it" in agent.say("Go on.").notice for _ in range(2)] == [True, False]


def test_a_conversation_opens_with_one_line_if_proposals_are_waiting(new_agent):
    new_agent().say(CORRECTION)
    agent = new_agent(session="s2")
    line = "skill-workshop: 1 proposal is waiting. Decide with `skill-workshop inbox`."
    assert [agent.start().notice, agent.start().notice, agent.say("Go.").notice] == [line, "", ""]


def test_a_notice_comes_again_after_a_turn_that_pushed_it_off_the_screen(new_agent, tmp_path):
    agent = new_agent(transcript=write_jsonl(tmp_path / "t.jsonl", claude_call("a")))
    assert replies(agent.prompt(CORRECTION).notice) == replies(agent.end().notice) != []


def test_a_reply_that_cannot_be_carried_out_says_so(agent, broken_store):
    assert "not found" in agent.say("approve 0123abcd").notice
    with broken_store():
        assert "nothing was done" in agent.prompt("approve 0123abcd").notice


@pytest.mark.parametrize(("host", "words", "shown"), [("opencode", 80, 1), ("claude", 270, 3)])
def test_no_reply_is_offered_for_what_the_host_would_cut(host, words, shown, new_agent, tool, workspace):
    agent = new_agent(host=host)
    agent.prompt("Go on.")
    rules = [" ".join(f"{name}{number}" for number in range(words)) for name in ("aaa", "bbb", "ccc", "ddd", "eee")]
    last = [tool("remember", rule=rule)["proposal"]["id"][:8] for rule in rules][-1]
    notice = agent.end().notice
    assert (len(replies(notice)), notice.count("inbox")) == (shown, len(rules) - shown)
    assert rules[-1] in agent.say(f"approve {last}").notice
    assert not (workspace / RULES_FILE).exists()


def test_a_rule_that_no_toast_can_hold_is_left_to_the_inbox(new_agent, tool, workspace):
    agent = new_agent(host="opencode")
    short_id = tool("remember", rule="Be brief, " * 120)["proposal"]["id"][:8]
    assert ["inbox" in agent.say(f"approve {short_id}").notice for _ in range(2)] == [True, True]
    assert not (workspace / RULES_FILE).exists()


def test_gemini_is_kept_from_drawing_a_rule_as_markdown(new_agent, tool):
    tool("remember", rule="Leave ``a`b`` alone.", protect=["*.lock", "*.sum"])
    notice = new_agent(host="gemini").prompt("Go on.").notice
    assert re.fullmatch(r"skill-workshop: ``` queued .*protect: \*\.lock, \*\.sum.* ```", notice)


@pytest.mark.parametrize("frame", ["{}.", "`{}`", "Yes, {} please"])
def test_a_nearly_right_reply_approves_nothing_and_says_so(frame, agent, workspace):
    [reply] = replies(agent.say(CORRECTION).notice)
    answer = agent.say(frame.format(reply))
    assert [f"nothing was done: a reply is exactly `{reply}`" in t for t in (answer.notice, answer.context)] == [
        True
    ] * 2
    assert not (workspace / RULES_FILE).exists()


def test_a_rules_id_that_is_cut_short_lifts_nothing_and_says_so(agent, add_rules):
    add_rules("Never force push.\n  - forbid: `git push -f`")
    assert "exactly `allow lthrn23`" in agent.prompt("allow lthrn2").notice
    assert agent.shell("git push -f").denial
