"""The hook as a host runs it: in a process of its own, where any exit code but 0 disturbs the turn."""

import json
import sys
import time

import pytest

from skill_workshop_mcp.hook import failures
from skill_workshop_mcp.hook.failures import recent_failures
from skill_workshop_mcp.proposals.workshop import Workshop
from tests.hook.agent import run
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
# The deadline comes just when the handler has given its rules and got stuck.
STUCK = """
import threading, time, types
from skill_workshop_mcp.cli.main import main
from skill_workshop_mcp.hook import handler, process
is_stuck = threading.Event()
process.time = types.SimpleNamespace(sleep=lambda _: is_stuck.wait())
handler.Handler.bring_news = lambda *_, **__: (is_stuck.set(), time.sleep(60))
main()
"""
LISTING = """
import os, sys
before = set(sys.modules)
from skill_workshop_mcp.cli.main import main
os._exit = sys.exit
try:
    main()
finally:
    with open("loaded", "w") as file:
        print(*{name.split(".")[0] for name in set(sys.modules) - before if not name.startswith("_")}, file=file)
"""
LIGHT = {
    *("skill_workshop_mcp", "json", "re", "enum", "typing", "collections", "contextlib", "functools", "itertools"),
    *("gc", "zlib", "fcntl", "msvcrt", "copyreg", "keyword", "operator", "reprlib", "types", "warnings"),
}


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
    prompt, end = map(run, events)
    assert (prompt.notice.startswith("skill-workshop: queued learned-workflows"), end.raw) == (True, {})


@pytest.mark.parametrize("junk", [b"", b"\xff\x00junk", b"[]", b'{"a": 1}', b"[" * 100_000], ids=range(5))
def test_junk_on_stdin_is_logged_in_one_line(junk, settings):
    assert run(junk).raw == {}
    assert len(recent_failures(settings)) == 1


def test_an_event_may_start_with_two_boms(events, add_rules):
    add_rules("Be brief.")
    assert "Be brief." in run(b"\xef\xbb\xbf" * 2 + json.dumps(events[0]).encode()).context


@pytest.mark.parametrize("flags", [["--no-such-flag"], ["--workspace"], ["stray"], ["--max-pending", "many"]], ids=str)
def test_bad_flags_are_told_and_logged(flags, events, settings):
    assert flags[0] in run(events[0], *flags).notice
    assert flags[0] in recent_failures(settings)[0]


def test_a_line_that_names_a_renamed_folder_still_delivers(events, add_rules, tmp_path):
    add_rules("Be brief.")
    assert "Be brief." in run(events[0], "--workspace", str(tmp_path / "gone")).context


def test_inside_a_review_it_does_nothing(events, home, monkeypatch):
    monkeypatch.setenv("SKILL_WORKSHOP_REVIEWING", "1")
    assert (run(events[0]).raw, list(home.iterdir())) == ({}, [])


def test_at_the_deadline_it_gives_what_it_has_and_says_so_once(workspace, add_rules):
    add_rules("Be brief.")
    answers = [run(turn_events("claude", "Go.", cwd=workspace, session=s)[0], python=("-c", STUCK)) for s in "ab"]
    assert [("Be brief." in a.context, "the hook stopped" in a.notice) for a in answers] == [
        (True, True),
        (True, False),
    ]


def test_a_tool_call_loads_only_light_modules(workspace, add_rules, tmp_path):
    add_rules("Never force push.\n  - forbid: `git push --force`", "Be brief.\n  - paths: `docs/`")
    call = {"hook_event_name": "PreToolUse", "cwd": str(workspace), "session_id": "s1"}
    for tool, arguments in (("Bash", {"command": "git status"}), ("Write", {"file_path": "a.py", "content": "x"})):
        for _ in range(2):
            run(call | {"tool_name": tool, "tool_input": arguments}, python=("-c", LISTING))
        assert set((workspace / "loaded").read_text().split()) <= LIGHT


def test_the_log_stays_bounded(settings, monkeypatch):
    monkeypatch.setattr(failures, "MAX_LOG_BYTES", 1000)
    for _ in range(30):
        failures.log_failure(ValueError("junk" * 10), dict, "")
    assert settings.state_file(".log").stat().st_size <= 1000
    assert all(line[:4].isdigit() for line in recent_failures(settings))


def test_a_due_review_outlives_the_hook_and_queues_its_proposal(workspace, settings, tmp_path):
    gate = tmp_path / "the gate"
    command = json.dumps([sys.executable, "-c", REVIEWER, str(gate), json.dumps(VERDICT)])
    for event in turn_events("claude", "Draft the notes.", cwd=workspace):
        assert run(event, "--review-interval", "1", "--review-command", command).raw == {}
    gate.touch()
    with Workshop(settings, actor="test") as workshop:
        [proposal] = eventually(workshop.store.open_proposals)
    assert (proposal.skill_name, proposal.source, proposal.session_id) == ("release-notes", "reviewer", "s1")


def test_a_detached_review_that_fails_says_why_in_the_log(events, settings):
    command = [sys.executable, "-c", "raise SystemExit('not signed in')"]
    write(settings.config_file, json.dumps({"reviewInterval": 1, "reviewCommand": command}))
    for event in events:
        run(event)
    [line] = eventually(lambda: recent_failures(settings))
    assert line.endswith("reviewer skipped: reviewCommand exited with status 1: not signed in")
