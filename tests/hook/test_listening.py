"""What becomes of a person's words, and of each turn."""

import json
import os
import subprocess
import sys

import pytest

from skill_workshop_mcp import clock
from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.rules import editing
from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.store import kept_text
from skill_workshop_mcp.store.clearing import clear_text
from skill_workshop_mcp.store.conversations import ConversationId, Conversations
from skill_workshop_mcp.store.kept_text import KeptText
from skill_workshop_mcp.store.usage import UsageLog
from tests.hook.agent import Agent, send
from tests.hosts.shapes import claude_call, claude_step, claude_user, turn_events, write_jsonl
from tests.samples import CORRECTION, RULE, TOKEN
from tests.setup.wired import set_up, write

REFUSED = (
    "The user doesn't want to proceed with this tool use. The tool use was rejected (eg. if it was a file edit, the "
    f"new_string was NOT written to the file). To tell you how to proceed, the user said:\n{CORRECTION}"
)


def remembered(settings, host="claude"):
    with Conversations(settings.state_file("")).edit(ConversationId("s1", host)) as conversation:
        return conversation


def kept(home):
    """Every byte under the home folder."""
    return repr([file.read_bytes() for file in home.rglob("*") if file.is_file()])


def queued(workshop):
    return [proposal.title for proposal in workshop.store.open_proposals()]


@pytest.mark.parametrize("host", HOSTS)
def test_a_correction_is_queued_when_it_is_typed_so_an_interrupted_turn_loses_none(host, new_agent, workshop):
    new_agent(host=host).prompt(CORRECTION)
    [proposal] = workshop.store.open_proposals()
    assert (proposal.title, proposal.session_id, proposal.agent_id) == (RULE, "s1", host)


def test_the_comment_on_a_refused_call_is_heard_once(new_agent, workshop, tmp_path):
    agent = new_agent(transcript=write_jsonl(tmp_path / "t.jsonl", claude_user("Go.")))
    agent.prompt("Go.")
    answer = agent.event("PostToolBatch", tool_calls=[{"tool_name": "Bash", "tool_response": REFUSED}])
    assert (queued(workshop), "remember" in answer.context, "approve" in answer.notice) == ([RULE], True, True)
    write_jsonl(agent.transcript, *claude_step("a", failed=True, output=REFUSED, command="ls"), mode="a")
    assert "already" not in agent.end().notice


def test_a_comment_that_only_the_transcript_has_is_heard_at_the_end(new_agent, workshop, tmp_path):
    records = claude_user("Go."), *claude_step("a", failed=True, output=REFUSED, command="ls")
    assert RULE in new_agent(transcript=write_jsonl(tmp_path / "t.jsonl", *records)).say("Go.").notice
    assert queued(workshop) == [RULE]


def test_it_is_heard_although_the_first_turn_was_interrupted(new_agent, tmp_path):
    records = [claude_user("Go."), *claude_step("a", failed=True, output=REFUSED, command="ls"), claude_user("Go on.")]
    agent = new_agent(transcript=write_jsonl(tmp_path / "t.jsonl", *records))
    agent.prompt("Go.")
    assert RULE in agent.say("Go on.").notice


def test_what_may_be_a_correction_gets_a_hint_unless_no_model_is_wanted(new_agent, workshop):
    assert "remember" in new_agent().say("no, use pnpm").context
    assert new_agent().say("Add a footer to the landing page.").context == ""
    assert new_agent("--review-mode", "heuristic", session="s2").say("no, use pnpm").context == ""
    context = new_agent(session="s3").say(CORRECTION).context
    assert f"[{workshop.store.open_proposals()[-1].short_id}] “{RULE}”" in context


def test_a_repeat_is_given_again_counted_and_joins_the_standing_set(new_agent, add_rules, workshop):
    add_rules(*(f"Sign each commit with key number {n}." for n in range(9)), "Spell colour with a u.")
    flags = ("--recall-budget", "60")
    agent = new_agent(*flags)
    assert "colour" not in agent.start().context
    for _ in range(2):
        answer = agent.say("From now on, spell colour with a u.")
        assert (answer.context.count("Spell colour with a u."), "is already a rule" in answer.notice) == (1, True)
    usage = UsageLog(workshop.store).of_rules()[rule_id("Spell colour with a u.")]
    assert (usage.repeats, usage.repeats_after_given) == (2, 1)
    assert "colour" in new_agent(*flags, session="s2").start().context


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"- Pad.\n" * 200, "maxSkillBytes"), (b"- Caf\xe9.\n", "not UTF-8")],
    ids=["full", "latin-1"],
)
def test_the_person_hears_why_a_rule_was_not_queued(content, cause, new_agent, add_rules):
    add_rules().write_bytes(content)
    assert cause in new_agent("--max-skill-bytes", "1024").say(CORRECTION).notice


def test_the_person_hears_what_a_full_queue_pushed_out(new_agent):
    agent = new_agent("--max-pending", "1")
    agent.say(CORRECTION)
    assert f"closed to make room: learned-workflows: “{RULE}”" in agent.say("From now on, use pnpm.").notice


@pytest.mark.parametrize("host", HOSTS)
def test_a_second_delivery_counts_once_but_the_same_words_count_again(host, workspace, settings):
    events = turn_events(host, CORRECTION, cwd=workspace)
    notices = [send(event).notice for event in [event for event in events for _ in range(2)] + events]
    assert (remembered(settings, host).turns, sum(map(bool, notices)) <= 1) == (1, True)
    for event in turn_events(host, CORRECTION, cwd=workspace, turn=2):
        send(event)
    assert remembered(settings, host).turns == 2


@pytest.mark.parametrize(
    "prompt",
    [
        f"<hook_context><skill-workshop>\n{CORRECTION}\n</skill-workshop></hook_context>\n\nGo on.",
        f"<task-notification>{CORRECTION}</task-notification>",
        f"[SYSTEM NOTIFICATION - NOT USER INPUT]\n{CORRECTION}",
    ],
)
def test_what_a_host_wrote_is_not_the_person(prompt, agent, workshop):
    assert (agent.say(prompt).context, queued(workshop)) == ("", [])


def test_text_is_kept_masked_and_for_a_day_at_most(agent, home, tmp_path, monkeypatch):
    agent.prompt(f"Push with {TOKEN} please. \ud800")
    assert ("Push with" in kept(home), TOKEN in kept(home)) == (True, False)
    monkeypatch.setattr(kept_text, "now_ms", lambda: clock.now_ms() + clock.DAY_MS)
    (tmp_path / "other/.git").mkdir(parents=True)
    Agent(tmp_path / "other").start()
    assert "Push with" not in kept(home)


def test_clearing_takes_the_text_and_leaves_the_proposals(agent, home, settings, workshop):
    agent.say(f"The walrus is blue. {CORRECTION}")
    assert "walrus" in kept(home)
    clear_text(settings)
    assert ("walrus" in kept(home), queued(workshop)) == (False, [RULE])


@pytest.mark.parametrize("flags", [["--no-auto-capture"], ["--review-mode", "heuristic"]], ids=str)
def test_with_no_reviewer_no_text_is_kept(flags, new_agent, home):
    new_agent(*flags).say("Paint the walrus.")
    assert "walrus" not in kept(home)


def test_the_reviewer_is_told_the_commands_and_which_failed(new_agent, settings, tmp_path):
    steps = *claude_step("a", failed=True, command="make"), *claude_step("b", command=f"KEY={TOKEN} make -j1")
    new_agent(transcript=write_jsonl(tmp_path / "t.jsonl", claude_user("Build."), *steps)).say("Build.")
    text = KeptText(settings.state_file("")).read(ConversationId("s1", "claude"))
    assert text == "user: Build.\n\ncommand failed: make\n\ncommand: KEY=[REDACTED] make -j1\n\nassistant: Done.\n\n"


def test_the_workspace_comes_from_the_event_unless_named(workspace, tmp_path, monkeypatch):
    (workspace / "web").mkdir()
    (other := tmp_path / "other").mkdir()
    monkeypatch.chdir(other)
    Agent(workspace / "web", "--approval-policy", "auto").say(CORRECTION)
    assert (workspace / "skills/learned-workflows").is_dir()
    named = Agent(workspace, "--approval-policy", "auto", "--workspace", str(other))
    assert "applied learned-workflows" in named.say(CORRECTION).notice
    assert (other / "skills/learned-workflows").is_dir()


def test_nothing_happens_when_off_or_without_a_workspace(new_agent, home, add_rules):
    add_rules(RULE)
    answers = new_agent("--no-enabled").say(CORRECTION), Agent(home).say(CORRECTION)
    assert [answer.raw for answer in answers] == [{"systemMessage": ""}] * 2
    assert not list(home.rglob("*.db"))


def test_tool_calls_come_from_the_transcripts_new_part(new_agent, tmp_path, settings):
    agent = new_agent(transcript=tmp_path / "transcript.jsonl")
    agent.say("Go on.")
    for turn in (2, 3):
        write_jsonl(agent.transcript, claude_call(f"a{turn}"), claude_call(f"b{turn}"), mode="a")
        agent.say("Go on.")
    assert remembered(settings).tool_calls == 4


def test_a_due_review_is_pointed_to_at_most_once_an_interval(new_agent, tmp_path):
    transcript = write_jsonl(tmp_path / "transcript.jsonl", claude_call("a"))
    agent = new_agent("--review-interval", "3", "--review-min-tool-calls", "1", transcript=transcript)
    contexts = [agent.say("Go on.").context for _ in range(6)]
    assert list(map(bool, contexts)) == [False, True, False, False, True, False]
    assert '"action": "review", "sessionId": "s1"' in contexts[1]


def test_a_due_review_starts_detached_with_the_same_settings(new_agent, monkeypatch):
    started = []
    monkeypatch.setattr(subprocess, "Popen", lambda command, **options: started.append((command, options)))
    agent = new_agent("--review-interval", "2", "--review-command", json.dumps(["model", "two words"]))
    assert [agent.say("Go on.").context for _ in range(2)] == ["", ""]
    [(command, options)] = started
    assert command[:5] == [sys.executable, "-P", "-m", "skill_workshop_mcp", "review"]
    assert command[-4:] == ["--session-id", "s1", "--agent-id", "claude"]
    assert (options["start_new_session"], options["stdout"]) == (True, subprocess.DEVNULL)
    monkeypatch.setattr(os, "environ", options["env"])
    assert (load_settings().review_interval, load_settings().review_command) == (2, ("model", "two words"))


def test_a_turn_links_skills_that_arrived_from_elsewhere(workspace, agent, add_skill):
    write(workspace / ".claude/skills/mine/SKILL.md", "Mine.")
    set_up("claude")
    file = add_skill("pulled")
    agent.say("Go on.")
    assert (workspace / ".claude/skills/pulled/SKILL.md").samefile(file)


def test_a_huge_skill_on_the_subject_is_passed_over_unparsed(agent, add_skill, workshop, monkeypatch):
    add_skill("migrations", "- Pad.\n" * 50_000, "Run the migrations.")
    monkeypatch.setattr(editing, "with_rules", lambda *_: pytest.fail("it was parsed"))
    agent.say(CORRECTION)
    assert [proposal.folder for proposal in workshop.store.open_proposals()] == ["learned-workflows"]
