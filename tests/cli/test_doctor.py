import json
import sys

import pytest

from qa.peer import SERVE, Peer
from tests.samples import UNSAFE, eventually, said


@pytest.fixture
def doctor(run):
    def doctor(*flags, code):
        checks = run("doctor", "--json", *flags, code=code)["checks"]
        return "\n".join(f"{check['status']}: {check['message']} {check.get('fix', '')}" for check in checks)

    return doctor


def test_it_asks_for_setup_then_starts_the_server_as_the_host_would(doctor, run):
    assert "problem: No host is set up here" in doctor(code=1)
    run("setup", "codex")
    report = doctor(code=0)
    assert "ok: The server starts and its tool answers." in report
    assert "no turn has arrived" in report


def test_a_variable_that_codex_would_not_pass_on_is_reported(doctor, run, monkeypatch):
    run("setup", "codex")
    monkeypatch.setenv("SKILL_WORKSHOP_APPROVAL_POLICY", "auto")
    assert 'The server starts with other settings: approvalPolicy "pending"' in doctor(code=1)


def test_a_server_that_does_not_start_is_explained_and_a_strangers_command_is_not_run(doctor, run, workspace):
    def register(*command):
        entry = {"command": command[0], "args": command[1:]}
        (workspace / ".mcp.json").write_text(json.dumps({"mcpServers": {"skill-workshop": entry}}))

    register(sys.executable, "-P", *SERVE[1:], "--max-pending", "0")
    assert "no working tool: maxPending cannot be" in doctor(code=1)
    register(sys.executable, "-c", "open('ran', 'w')")
    assert "will not start" in doctor(code=1)
    assert not (workspace / "ran").exists()


def test_each_symptom_has_its_cause(doctor, add_skill, open_workshop, workspace):
    add_skill("unsafe", UNSAFE)
    add_skill("Odd_Name")
    file = add_skill("release")
    with Peer([*SERVE, "--max-pending", "2", "--review-command", "missing", "--review-interval", "1"]) as server:
        server.call("suggest", skillName="release", body="- First.")
        server.call("suggest", skillName="release", body="- Second.")
        server.call("suggest", skillName="release", oldText="Run the tests.", newText="Test.")
        server.call("suggest", skillName="release", body=UNSAFE)
        server.call("record_turn", messages=said("Hello."))
        eventually(lambda: open_workshop().store.fact("last-server"))
    file.write_text(file.read_text().replace("the tests", "the linter"))
    report = doctor("--review-command", "missing", code=1)
    for words in (
        "A server last ran with other settings than this command and the hook: reviewInterval 1, maxPending 2.",
        "held no lasting instruction",
        "reviewCommand's program missing is not found",
        "was skipped: reviewCommand cannot start",
        "is stale",
        "is quarantined (shell-pipe-to-shell)",
        "closed as overflow",
        "Odd_Name is only a plain resource",
        "Agents are not pointed to unsafe: unsafe/SKILL.md, line 6",
    ):
        assert words in report


def test_bad_settings_and_a_damaged_store_are_problems_not_crashes(doctor, settings):
    assert "problem: No tool works here: confirm cannot be" in doctor("--confirm", "maybe", code=1)
    store = settings.state_file(".db")
    store.write_bytes(b"junk" * 1000)
    assert doctor(code=1).count("is damaged") == 1


def test_rules_that_agents_do_not_get_are_problems(doctor, run, add_rules, add_skill):
    run("setup", "claude", "--user")
    add_rules("Squash before merging.")
    report = doctor(code=0)
    assert "ok: It is set up for all your projects (--user)." in report
    assert "ok: 1 rule to give to agents." in report

    file = add_rules("Squash before merging.", UNSAFE.removeprefix("- "))
    add_skill("large", "## Standing rules\n\n" + "- Be brief.\n" * 30_000)
    report = doctor(code=1)
    assert f"is withheld: line 9 of {file}" in report
    assert f"scan --accept {file}:9" in report
    assert "problem: No rule in " in report


def test_the_server_that_it_tries_gives_no_rule_to_anyone(doctor, run, add_rules):
    add_rules("Use tabs.")
    doctor(code=1)
    assert run("rules", "--json")["rules"][0]["given"] == 0
