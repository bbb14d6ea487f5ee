"""What a host takes back when a prompt is interrupted is given again."""

import pytest

from skill_workshop_mcp.capture.hint import hint
from tests.hosts.shapes import write_jsonl
from tests.samples import CORRECTION, RULE

PROMPT = {"type": "user", "message": {"role": "user", "content": 'What is {"type":"assistant"}?'}}
ANSWER = {"type": "assistant", "message": {"role": "assistant", "content": []}}


@pytest.fixture
def claude(new_agent, tmp_path):
    agent = new_agent(transcript=write_jsonl(tmp_path / "claude.jsonl", PROMPT, ANSWER))
    agent.start()
    return agent


def interrupt(agent, text, *records):
    heard = agent.prompt(text)
    write_jsonl(agent.transcript, *records, mode="a")
    return heard


@pytest.mark.parametrize(
    ("record", "times"),
    [
        ({"$rewindTo": "m1"}, 1),
        ({"$patch": {"updates": [], "removeIds": ["m1"]}}, 1),
        ({"$patch": {"updates": [{"content": '"removeIds"'}]}}, 0),
        ({"type": "user", "content": '{"$rewindTo": "m1"}'}, 0),
    ],
)
def test_gemini_gets_the_rules_again_when_it_has_dropped_messages(record, times, new_agent, add_rules, tmp_path):
    add_rules(RULE)
    agent = new_agent(host="gemini", transcript=tmp_path / "chats/session-1.jsonl")
    assert RULE in interrupt(agent, "Go on.", record).context
    assert [agent.say("Ship it.").context.count(RULE) for _ in range(2)] == [times, 0]


def test_claude_gets_a_withdrawn_prompts_rules_until_one_is_answered(claude, add_rules):
    add_rules(RULE)
    first = interrupt(claude, "no, use pnpm", PROMPT).context
    assert (RULE in first, hint() in first) == (True, True)
    second = interrupt(claude, "Ship it.", PROMPT).context
    assert (second.count(RULE), hint() in second) == (1, False)
    assert interrupt(claude, "Ship it.", PROMPT, ANSWER).context == second
    assert claude.prompt("Ship it.").context == ""


def test_a_withdrawn_prompts_rules_come_once_after_compaction(claude, add_rules):
    add_rules(RULE)
    interrupt(claude, "Go on.", PROMPT)
    assert (RULE in claude.start("compact").context, claude.prompt("Ship it.").context) == (True, "")


@pytest.mark.parametrize(("records", "times"), [([PROMPT], 1), ([PROMPT, ANSWER], 0)])
def test_a_withdrawn_notice_is_shown_again(records, times, claude):
    assert "Reply `approve" in interrupt(claude, CORRECTION, *records).notice
    assert claude.prompt("Ship it.").notice.count("Reply `approve") == times
