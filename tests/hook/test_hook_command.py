"""The hook as a host runs it: in a process of its own, where any exit code but 0 disturbs the turn."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from skill_workshop_mcp.hook.failures import recent_failures
from skill_workshop_mcp.proposals.workshop import Workshop
from tests.hosts.shapes import turn_events
from tests.setup.wired import write

CORRECTION = "Next time, run the migrations before the tests."
VERDICT = {
    "action": "create",
    "skillName": "release-notes",
    "title": "Release notes",
    "reason": "It worked.",
    "description": "Use when writing release notes.",
    "body": "- List breaking changes first.",
}
# It answers only once the gate exists, so a hook that waited for it would get no answer.
REVIEWER = """
import pathlib, sys, time
while not pathlib.Path(sys.argv[1]).exists():
    time.sleep(0.02)
print(sys.argv[2] if "Draft the notes." in sys.stdin.read() else "no conversation")
"""


def hook(event, *flags):
    """Return what the hook printed, having checked that it ended quietly."""
    stdin = event if isinstance(event, bytes) else json.dumps(event).encode()
    command = [sys.executable, "-m", "skill_workshop_mcp", "hook", *flags]
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def eventually(look):
    for _ in range(600):
        if found := look():
            return found
        time.sleep(0.1)
    pytest.fail("the review never ended")


@pytest.fixture
def events(workspace):
    return turn_events("claude", CORRECTION, cwd=workspace)


def test_a_correction_is_announced_in_one_line(events):
    prompt, end = map(hook, events)
    assert prompt == ""
    assert json.loads(end)["systemMessage"].startswith("skill-workshop: queued learned-workflows")


@pytest.mark.parametrize("junk", [b"", b"\xff\x00junk"], ids=["nothing", "bytes"])
def test_junk_on_stdin_goes_to_the_log(junk, settings):
    assert hook(junk) == ""
    [line] = recent_failures(settings)
    assert "not JSON" in line


@pytest.mark.parametrize("flags", [["--no-such-flag"], ["--workspace"], ["stray"], ["--max-pending", "many"]], ids=str)
def test_bad_flags_go_to_the_log(flags, events, settings):
    assert hook(events[0], *flags) == ""
    [line] = recent_failures(settings)
    assert flags[0] in line


@pytest.mark.parametrize("text", ["{maxPending: 0}", "{broken"])
def test_bad_settings_go_to_the_log(text, events, settings):
    write(settings.config_file, text)
    assert hook(events[0]) == ""
    [line] = recent_failures(settings)
    assert settings.config_file.name in line


def test_a_workspace_that_is_gone_disturbs_nothing(events, tmp_path):
    assert hook(events[0], "--workspace", str(tmp_path / "gone")) == ""


def test_a_locked_store_is_given_up_on(events, settings):
    hook(events[0])
    with closing(sqlite3.connect(settings.state_file(".db"))) as other:
        other.execute("BEGIN IMMEDIATE")
        assert hook(events[-1]) == ""
    assert len(recent_failures(settings)) == 1


def test_a_due_review_outlives_the_hook_and_queues_its_proposal(workspace, settings, tmp_path):
    gate = tmp_path / "the gate"
    command = json.dumps([sys.executable, "-c", REVIEWER, str(gate), json.dumps(VERDICT)])
    for event in turn_events("claude", "Draft the notes.", cwd=workspace):
        assert hook(event, "--review-interval", "1", "--review-command", command) == ""
    gate.touch()
    with Workshop(settings, actor="test") as workshop:
        [proposal] = eventually(workshop.store.open_proposals)
    assert (proposal.skill_name, proposal.source, proposal.session_id) == ("release-notes", "reviewer", "s1")


def test_a_detached_review_that_fails_says_why_in_the_log(events, settings):
    command = [sys.executable, "-c", "raise SystemExit('not signed in')"]
    write(settings.config_file, json.dumps({"reviewInterval": 1, "reviewCommand": command}))
    for event in events:
        hook(event)
    [line] = eventually(lambda: recent_failures(settings))
    assert line.endswith("reviewer skipped: reviewCommand exited with status 1: not signed in")
