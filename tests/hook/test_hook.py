import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.hook import failures
from skill_workshop_mcp.hook import handler as hook
from skill_workshop_mcp.hook.failures import recent_failures
from skill_workshop_mcp.hook.handler import run_hook
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.proposals.approval import Approval
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.store.changes import Create
from skill_workshop_mcp.store.conversations import ConversationId, Conversations
from skill_workshop_mcp.store.proposal import Draft
from tests.hosts.shapes import claude_call, turn_events, write_jsonl
from tests.setup.wired import set_up, snapshot, write

CORRECTION = "Next time, run the migrations before the tests."
RULE = "Run the migrations before the tests."


def send(event, **flags):
    return run_hook(json.dumps(event).encode(), flags)


@pytest.fixture
def play(workspace):
    """Send one turn's events, and return what the hook printed for each."""

    def play(prompt, host="claude", flags=None, **details):
        return [send(event, **flags or {}) for event in turn_events(host, prompt, cwd=workspace, **details)]

    return play


@pytest.fixture
def workshop(settings):
    with Workshop(settings, actor="test") as opened:
        yield opened


def remembered(workshop, host="claude"):
    with Conversations(workshop.store).edit(ConversationId("s1", host)) as conversation:
        return conversation


@pytest.mark.parametrize("host", HOSTS)
def test_a_correction_is_queued_then_recalled_once_approved(host, play, workshop, settings):
    *_, ending = play(CORRECTION, host)
    [proposal] = workshop.store.open_proposals()
    assert (proposal.session_id, proposal.agent_id) == ("s1", host)
    if host != "cursor":
        assert json.loads(ending) == {
            "systemMessage": f"skill-workshop: queued learned-workflows: “{RULE}” Decide with `skill-workshop inbox`."
        }
    assert play("Run the tests.", host, session="s2")[0] == ""

    workshop.apply(proposal.id, Approval(person="a person"))
    answer = json.loads(play("Run the tests.", host, session="s3")[0])
    assert RULE in (
        answer["additional_context"] if host == "cursor" else answer["hookSpecificOutput"]["additionalContext"]
    )
    assert play("Run the tests.", host, session="s4", flags={"recall": False})[0] == ""
    assert recent_failures(settings) == []


@pytest.mark.parametrize("host", HOSTS)
def test_a_second_delivery_counts_once_but_the_same_words_count_again(host, workspace, play, workshop):
    events = turn_events(host, "Go on.", cwd=workspace)
    each_twice = [event for event in events for _ in range(2)]
    for event in each_twice + events:
        send(event)
    assert remembered(workshop, host).turns == 1
    play("Go on.", host, turn=2)
    assert remembered(workshop, host).turns == 2


def test_a_late_second_delivery_does_not_end_the_next_turn(workspace, play, workshop):
    play("Go on.")
    send(turn_events("claude", CORRECTION, cwd=workspace, turn=2)[0])
    assert send(turn_events("claude", "Go on.", cwd=workspace)[-1]) == ""
    assert workshop.store.open_proposals() == []


def test_another_hooks_continuation_is_not_the_person(workspace, play, workshop):
    play("Go on.", "gemini")
    send(turn_events("gemini", CORRECTION, cwd=workspace, turn=2)[0])
    send(turn_events("gemini", "Go on.", cwd=workspace, turn=2)[-1])
    assert (remembered(workshop, "gemini").turns, workshop.store.open_proposals()) == (1, [])


def test_an_interrupted_or_failed_turn_teaches_nothing(workspace, play, workshop):
    send(turn_events("claude", CORRECTION, cwd=workspace)[0])
    play("Go on.", turn=2)
    prompt, *_, end = turn_events("cursor", CORRECTION, cwd=workspace)
    send(prompt)
    send(end | {"status": "aborted"})
    assert workshop.store.open_proposals() == []


def test_words_added_during_a_turn_join_its_prompt(workspace, play, workshop):
    send(turn_events("codex", CORRECTION, cwd=workspace)[0])
    play("And fix the login page.", "codex")
    assert len(workshop.store.open_proposals()) == 1


def test_the_hooks_own_text_is_never_captured(play, workshop):
    play(f"<hook_context><skill-workshop>\n{CORRECTION}\n</skill-workshop></hook_context>\n\nGo on.", "gemini")
    assert workshop.store.open_proposals() == []


def test_a_waiting_prompt_is_kept_masked(workspace, home):
    token = "gh" + "p_" + "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8cF0hJ2kL4"
    send(turn_events("claude", f"Push with {token} please. \ud800", cwd=workspace)[0])
    kept = repr(snapshot(home))
    assert ("Push with" in kept, token in kept) == (True, False)


def test_the_workspace_comes_from_the_event_unless_named(workspace, tmp_path, monkeypatch):
    (workspace / "web").mkdir()
    (other := tmp_path / "other").mkdir()
    monkeypatch.chdir(other)
    for event in turn_events("claude", CORRECTION, cwd=workspace / "web"):
        send(event, approvalPolicy="auto")
    assert (workspace / "skills/learned-workflows").is_dir()
    for event in turn_events("claude", CORRECTION, cwd=workspace):
        ending = send(event, approvalPolicy="auto", workspace=other)
    assert "applied learned-workflows" in ending
    assert (other / "skills/learned-workflows").is_dir()


def test_nothing_happens_when_off_without_a_workspace_or_inside_a_review(play, home, tmp_path, monkeypatch):
    before = snapshot(tmp_path)
    assert play(CORRECTION, flags={"enabled": False}) == ["", ""]
    assert [send(event) for event in turn_events("claude", CORRECTION, cwd=home)] == ["", ""]
    assert send({"hook_event_name": "SessionStart"}) == ""
    monkeypatch.setenv("SKILL_WORKSHOP_REVIEWING", "1")
    assert play(CORRECTION) == ["", ""]
    assert snapshot(tmp_path) == before


def test_without_capture_no_prompt_is_kept(play, home):
    assert play(CORRECTION, flags={"autoCapture": False}) == ["", ""]
    assert "migrations" not in repr(snapshot(home))


def test_tool_calls_come_from_the_transcripts_new_part(play, workshop, tmp_path, settings):
    transcript = tmp_path / "transcript.jsonl"
    play("Go on.", transcript=transcript)
    for turn in (2, 3):
        write_jsonl(transcript, claude_call(f"a{turn}"), claude_call(f"b{turn}"), mode="a")
        play("Go on.", turn=turn, transcript=transcript)
    assert (remembered(workshop).tool_calls, recent_failures(settings)) == (4, [])


def test_a_due_review_is_pointed_to_at_most_once_an_interval(play, tmp_path):
    transcript = write_jsonl(tmp_path / "transcript.jsonl", claude_call("a"))
    flags = {"reviewInterval": 3, "reviewMinToolCalls": 1}
    answers = [play("Go on.", turn=turn, transcript=transcript, flags=flags)[0] for turn in range(1, 7)]
    assert [bool(answer) for answer in answers] == [False, True, False, False, True, False]
    [line] = json.loads(answers[1])["hookSpecificOutput"]["additionalContext"].splitlines()
    assert line.startswith("<skill-workshop>")
    assert '"action": "review", "sessionId": "s1"' in line


def test_a_due_review_starts_detached_with_the_same_settings(play, workspace, monkeypatch):
    started = []
    monkeypatch.setattr(subprocess, "Popen", lambda command, **options: started.append((command, options)))
    flags = {"reviewInterval": "2", "reviewCommand": "model 'two words'"}
    assert [play("Go on.", turn=turn, flags=flags) for turn in (1, 2)] == [["", ""]] * 2
    [(command, options)] = started
    assert command[:5] == [sys.executable, "-P", "-m", "skill_workshop_mcp", "review"]
    assert command[-4:] == ["--session-id", "s1", "--agent-id", "claude"]
    assert (options["start_new_session"], options["stdout"]) == (True, subprocess.DEVNULL)
    expected = load_settings(flags)
    monkeypatch.setattr(os, "environ", options["env"])
    assert load_settings() == expected


@pytest.mark.parametrize(("policy", "verb"), [("pending", "queued"), ("auto", "applied")])
def test_what_a_background_review_proposed_is_announced_once(policy, verb, play, workshop, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: None)
    flags = {"approvalPolicy": policy, "reviewCommand": "model"}
    play("Go on.", flags=flags | {"reviewInterval": 1})
    assert play("Go on.", turn=2, flags=flags)[-1] == ""

    change = Create(description="Use when writing release notes.", body="- List breaking changes first.")
    draft = Draft(skill_name="release-notes", change=change, source="reviewer", session_id="s1")
    proposal = workshop.propose(draft).proposal
    if policy == "auto":
        workshop.apply(proposal.id, Approval())
    assert (
        f"{verb} release-notes: “{proposal.title}”"
        in json.loads(play("Go on.", turn=3, flags=flags)[-1])["systemMessage"]
    )
    assert play("Go on.", turn=4, flags=flags)[-1] == ""


def test_a_prompt_links_skills_that_arrived_from_elsewhere(workspace, play, add_skill):
    write(workspace / ".claude/skills/mine/SKILL.md", "Mine.")
    set_up("claude")
    file = add_skill("pulled")
    play("Go on.")
    assert (workspace / ".claude/skills/pulled/SKILL.md").samefile(file)


@pytest.mark.parametrize("junk", [b"", b"\xff\x00junk", b"[]", b'{"a": 1}', b"[" * 100_000], ids=range(5))
def test_junk_is_logged_in_one_line(junk, settings):
    assert run_hook(junk, {}) == ""
    assert len(recent_failures(settings)) == 1


def test_bad_settings_are_logged(play, settings):
    write(settings.config_file, "{maxPending: 0}")
    assert play(CORRECTION) == ["", ""]
    assert "maxPending cannot be 0" in recent_failures(settings)[-1]


def test_a_locked_store_is_logged(play, settings, monkeypatch):
    play("Go on.")
    monkeypatch.setattr(hook, "PATIENCE", 0.01)
    with closing(sqlite3.connect(settings.state_file(".db"))) as other:
        other.execute("BEGIN IMMEDIATE")
        assert play(CORRECTION, turn=2) == ["", ""]
    assert len(recent_failures(settings)) == 2


def test_the_log_stays_bounded(settings, monkeypatch):
    monkeypatch.setattr(failures, "MAX_LOG_BYTES", 1000)
    for _ in range(30):
        run_hook(b"junk", {})
    assert settings.state_file(".log").stat().st_size <= 1000
    assert all(line[:4].isdigit() for line in recent_failures(settings))


def test_the_hook_loads_nothing_heavy():
    program = "import sys, skill_workshop_mcp.hook.handler; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"mcp", "pydantic", "rich", "tomlkit", "skill_workshop_mcp.setup.installer"}.intersection(loaded)
