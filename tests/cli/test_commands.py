import json
import subprocess
import sys

import pytest

from skill_workshop_mcp.rules.identity import rule_id
from tests.hosts.shapes import claude_user, write_jsonl
from tests.samples import CORRECTION, RULE, UNSAFE, VERDICT


def test_a_proposals_life_at_the_command_line_needs_no_confirmation(run, propose, workspace):
    first = propose()
    assert run("status", "--json") == {
        "workspaceDir": str(workspace),
        "pending": 1,
        "quarantined": 0,
        "applied": 0,
        "rejected": 0,
    }
    assert first[:8] in run("list")
    assert "+ - Tag from main." in run("show", first[:8])
    second = run("revise", first, "--body", "- Sign the tag.", "--json")["proposal"]["id"]
    assert run("reject", second, "--reason", "Not yet.", "--json")["status"] == "rejected"
    assert run("undo", second).startswith("pending")
    assert str(workspace / "skills/release/SKILL.md") in run("apply", second, "--confirm", "always")
    assert run("search", "sign", "a", "tag", "--json")["skills"][0]["excerpt"] == "Sign the tag."
    assert run("undo", second).startswith("undone")
    events = run("log", "release", "--json")["events"]
    expected = ["undone", "applied", "reopened", "rejected", "proposed", "revised", "proposed"]
    assert [event["event"] for event in events] == expected
    assert (events[1]["by"], events[3]["reason"]) == ("a person, at the command line", "Not yet.")
    assert "Recalled 0 times" in run("log", "release")


def test_a_refusal_exits_1_and_wrong_usage_2(run, propose):
    assert "quarantined proposal cannot be applied" in run("apply", propose(UNSAFE), code=1)
    assert "1 proposal in quarantine" in run("list")
    assert "proposal not found" in run("show", "nope", "--json", code=1)["error"]
    assert "shell-pipe-to-shell" in run("revise", propose(), "--body", UNSAFE + " Again.", code=1)
    assert "1..200" in run("status", "--max-pending", "0", code=2)
    run("apply", code=2)
    run("fly", code=2)


def test_a_proposal_is_written_to_the_folder_that_it_was_made_for(run, propose, workspace):
    run("apply", propose(), "--skills-dir", "elsewhere")
    assert [path.parent.parent.name for path in workspace.rglob("SKILL.md")] == ["skills"]


def test_text_from_proposals_and_skills_is_inert(run, propose, add_skill):
    nasty = "[bold]x[/bold] :smile: \x1b]0;title\x07\x9b2J\u202e\rover"
    add_skill("nasty", f"- Deploy {nasty}\n")
    proposal_id = propose(f"- {nasty}", title=nasty, reason=nasty, evidence=nasty, agent_id=nasty)
    for words in (["show", proposal_id], ["list", "--status", "quarantined"], ["log"], ["inbox"], ["search", "deploy"]):
        output = run(*words)
        assert "[bold]x[/bold] :smile: \\x1b" in output
        assert not set(output) & set("\x1b\x07\x9b\u202e\r")


def test_scan_reports_each_file_with_lines(run, workspace):
    (folder := workspace / ".claude").mkdir()
    (folder / "bad.md").write_bytes(f"\ufeffFine.\r\n\r\n{UNSAFE}\r\n".encode())
    (folder / "warn.sh").write_text("chmod 777 /srv\n")
    (folder / "logo.png").write_bytes(b"\x89PNG\0")
    files = run("scan", ".", "--json", code=1)["files"]
    assert [[(f["severity"], f["line"]) for f in file["findings"]] for file in files] == [
        [("critical", 3)],
        [("warn", 1)],
    ]
    assert "warn.sh:1: warn unsafe-permissions" in run("scan", folder / "warn.sh")
    (folder / "wide.md").write_text(UNSAFE, encoding="utf-16")
    assert "UTF-16" in run("scan", folder / "wide.md", code=1)
    run("scan", "missing", code=2)


def test_audit_exits_1_on_a_finding(run, add_skill):
    add_skill("release")
    assert run("audit", "--json") == {"findings": []}
    add_skill("deploy", "Follow [the steps](references/steps.md).\n", "Use when deploying.")
    assert "references/steps.md" in run("audit", code=1)


def test_an_export_can_be_imported(run, propose, tmp_path):
    propose()
    (file := tmp_path / "export.json").write_text(run("export"))
    assert "Imported 1 proposal," in run("import", file, "--state-dir", tmp_path / "second")
    assert run("import", file, "--json")["alreadyPresent"] == 1
    assert "No such file" in run("import", tmp_path / "missing.json", code=1)


def test_mine_finds_this_workspaces_transcripts_and_counts_what_it_skips(run, workspace, home):
    assert "Found no transcripts" in run("mine")
    write_jsonl(file := home / ".claude/projects/p/s1.jsonl", claude_user(CORRECTION, str(workspace)), {"type": "new"})
    with file.open("a") as transcript:
        transcript.write('{"cut off')
    result = run("mine", "--json")
    assert ([p["title"] for p in result["queued"]], result["damaged"], result["unknown"]) == ([RULE], 1, 1)
    assert "0 queued, 1 known already, 0 remain" in run("mine", file.parent)


def test_setup_shows_makes_and_removes_its_changes(run, workspace):
    assert '"mcpServers"' in run("setup", "claude", "--dry-run")
    assert not (workspace / ".mcp.json").exists()
    assert ".mcp.json" in run("setup", "claude")
    assert "Already set up." in run("setup", "claude")
    run("setup", "claude", "--remove")
    assert [path.name for path in workspace.iterdir()] == [".git"]
    (workspace / ".mcp.json").write_text("{broken")
    assert "Add this to it by hand" in run("setup", "claude", code=1)


def test_review_runs_the_command_on_the_latest_conversation(run, workspace):
    assert "no reviewCommand" in run("review", code=1)
    for event in ({"hook_event_name": "UserPromptSubmit", "prompt": "Hi."}, {"hook_event_name": "Stop"}):
        stdin = json.dumps({"session_id": "s1", **event})
        subprocess.run([sys.executable, "-m", "skill_workshop_mcp", "hook"], input=stdin, text=True, check=True)
    command = json.dumps([sys.executable, "-c", f"print({json.dumps(VERDICT)!r})"])
    assert "cannot start missing" in run("review", "--review-command", "missing", "--json", code=1)["review"]["reason"]
    assert run("review", "--review-command", command, "--json")["review"]["proposal"]["status"] == "pending"
    assert "no text" in run("review", "--review-command", command, "--json", code=1)["review"]["reason"]


def test_the_demo_runs_the_whole_loop_and_leaves_nothing(run, home, workspace, monkeypatch):
    monkeypatch.setenv("SKILL_WORKSHOP_APPROVAL_POLICY", "auto")
    shown = [step["shown"] for step in run("demo", "--json")["steps"]]
    assert [RULE in text for text in shown] == [True, True, True, False, False, True, False]
    assert ("Ship it." in shown[2], "shell-pipe-to-shell" in shown[3], "Stopped" in shown[-1]) == (True, True, True)
    assert [*home.iterdir(), *workspace.iterdir()] == [workspace / ".git"]


@pytest.mark.parametrize("words", [["status"], ["scan", "."], ["hook"]])
def test_a_command_that_does_not_serve_does_not_import_the_sdk(workspace, words):
    command = [sys.executable, "-X", "importtime", "-m", "skill_workshop_mcp", *words]
    imports = subprocess.run(command, input="", capture_output=True, text=True, check=True).stderr
    assert ("| click\n" in imports.replace("  ", ""), " mcp\n" in imports) == (True, False)


def test_show_points_to_a_rule_that_the_new_one_may_contradict(run, propose, add_rules):
    add_rules(RULE, "Tag from main.")
    shown = run("show", propose("- Run the migrations after the tests.", "learned-workflows"))
    assert [line for line in shown.splitlines() if "Similar" in line] == [f"Similar to {rule_id(RULE)}: {RULE}"]


def test_show_draws_a_quarantined_proposal_against_the_file_as_it_is_now(run, propose, add_skill):
    proposal_id = propose(UNSAFE)
    add_skill("release")
    shown = run("show", proposal_id)
    assert ("new file" in shown, "^ critical shell-pipe-to-shell" in shown) == (False, True)
