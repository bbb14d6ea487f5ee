"""Cursor and VS Code's two harnesses, with the payloads that their documentation gives."""

import json
from itertools import count

import pytest

from skill_workshop_mcp.hook import prompts
from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.store.usage import UsageLog
from tests.hook.agent import send
from tests.samples import CORRECTION, RULE

PATCH = "*** Begin Patch\n*** Add File: vendor/a.go\n+x\n*** End Patch"


class Copilot:
    def __init__(self, folder):
        self._folder, self._clock = str(folder), count()

    def event(self, name, **fields):
        common = {"session_id": "s1", "cwd": self._folder, "timestamp": f"2026-01-01T00:00:{next(self._clock):02}Z"}
        return send(common | {"hook_event_name": name} | fields)

    def unnamed(self, **fields):
        return send({"sessionId": "s1", "cwd": self._folder, "timestamp": next(self._clock)} | fields).raw

    def say(self, prompt):
        """Play a turn, and return what the model is sent."""
        self.event("UserPromptSubmit", prompt=prompt)
        answer = self.unnamed(prompt=prompt, transformedPrompt=f"Now. {prompt}")
        self.event("Stop", stop_reason="end_turn", transcript_path="events.jsonl")
        return answer.get("modifiedTransformedPrompt", f"Now. {prompt}")


@pytest.fixture
def copilot(workspace):
    return Copilot(workspace)


def test_copilot_gets_a_rule_by_the_event_whose_answer_it_keeps(copilot, add_rules, workshop):
    add_rules(RULE)
    sent = copilot.say("Ship it.")
    assert (sent.startswith("Now. Ship it.\n"), sent.count(RULE)) == (True, 1)
    assert copilot.say("Ship it.") == "Now. Ship it."
    assert UsageLog(workshop.store).of_rules()[rule_id(RULE)].given == 1


def test_copilots_second_prompt_event_is_enough_alone(copilot, add_rules):
    add_rules(RULE)
    assert RULE in copilot.unnamed(prompt="Ship it.", transformedPrompt="Ship it.")["modifiedTransformedPrompt"]


def test_copilot_gets_one_hint_for_a_correction(copilot, workshop):
    assert copilot.say(CORRECTION).count("Already queued") == len(workshop.store.open_proposals()) == 1


@pytest.mark.parametrize("host", ["copilot", "cursor"])
def test_a_host_that_shows_no_notice_takes_no_reply_and_leaves_the_news_for_another(host, copilot, new_agent, workshop):
    agent = copilot if host == "copilot" else new_agent(host=host)
    agent.say(CORRECTION)
    [proposal] = workshop.store.open_proposals()
    for _ in range(2):
        agent.say(f"approve {proposal.short_id}")
    assert workshop.store.get(proposal.id).status == "pending"
    assert RULE in new_agent(session="s2").start().notice


def test_each_of_copilots_subagents_gets_the_rules(copilot, add_rules):
    add_rules(RULE)
    assert RULE in copilot.event("SessionStart", source="new").raw["additionalContext"]
    for _ in range(2):
        assert RULE in copilot.unnamed(agentName="explore")["additionalContext"]


@pytest.mark.parametrize(
    ("tool", "arguments", "is_stopped"),
    [
        ("Write", {"path": "vendor/a.go", "file_text": "x"}, True),
        ("Edit", json.dumps({"path": "vendor/a.go", "old_str": "x", "new_str": "y"}), True),
        ("Edit", PATCH, True),
        ("Edit", {"input": PATCH}, True),
        ("Edit", {"command": "view", "path": "vendor/a.go"}, False),
    ],
)
def test_a_guard_knows_copilots_file_tools(tool, arguments, is_stopped, copilot, add_rules):
    add_rules("Leave the vendored code alone.\n  - protect: `vendor/`")
    answer = copilot.event("PreToolUse", tool_name=tool, tool_input=arguments)
    assert answer.raw.get("permissionDecision") == ("deny" if is_stopped else None)


def test_local_without_a_transcript_gets_its_rules_and_shows_the_notice_at_the_end(copilot, add_rules):
    add_rules("Use pnpm.")
    assert "Use pnpm." in copilot.event("UserPromptSubmit", prompt=CORRECTION).context
    assert "Reply `approve" in copilot.event("Stop", stop_hook_active=False).notice


@pytest.mark.parametrize(("seconds", "queued"), [(10, 0), (0, 1)], ids=["at once", "later"])
def test_in_local_the_prompt_that_follows_a_subagents_start_is_its_task(
    seconds, queued, new_agent, workshop, monkeypatch
):
    monkeypatch.setattr(prompts, "_TASK_SECONDS", seconds)
    agent = new_agent(host="vscode")
    agent.prompt("Take ticket 41.")
    agent.event("SubagentStart", agent_id="a")
    agent.prompt("From now on, use pnpm.")
    assert len(workshop.store.open_proposals()) == queued
    agent.prompt(CORRECTION)
    assert len(workshop.store.open_proposals()) == queued + 1


def test_cursor_gets_the_rules_again_after_compaction(new_agent, add_rules):
    add_rules(RULE)
    agent = new_agent(host="cursor")
    call = {"tool_name": "Shell", "tool_input": {"command": "ls"}}
    assert RULE in agent.event("sessionStart").context
    assert agent.event("postToolUse", **call).raw == agent.event("preCompact").raw == {}
    assert RULE in agent.event("postToolUse", **call).context
