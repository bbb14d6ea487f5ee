import json
import sys

import pytest

from tests.hosts.shapes import claude_user, write_jsonl
from tests.samples import CORRECTION, RULE

WORDED = "Use pnpm to install packages."


@pytest.fixture(autouse=True)
def transcript(home, workspace):
    said = (CORRECTION, "why did you use npm? I told you pnpm")
    write_jsonl(home / ".claude/projects/p/s1.jsonl", *(claude_user(words, workspace) for words in said))


@pytest.fixture
def model(monkeypatch):
    answer = json.dumps({"rules": [{"message": 1, "rule": WORDED}]})
    monkeypatch.setenv("SKILL_WORKSHOP_REVIEW_COMMAND", json.dumps([sys.executable, "-c", f"print({answer!r})"]))


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def titles(proposals):
    return [proposal["title"] for proposal in proposals]


def test_a_dry_run_shows_what_a_real_one_queues_and_writes_nothing(run, model, tmp_path):
    before = files_in(tmp_path)
    assert "2 would be queued" in run("mine", "--dry-run")
    dry = run("mine", "--dry-run", "--json")
    assert (dry["queued"], titles(dry["wouldQueue"]), files_in(tmp_path)) == ([], [RULE, WORDED], before)
    assert titles(run("mine", "--json")["queued"]) == [RULE, WORDED]


def test_a_dry_run_knows_what_the_store_holds(run, tmp_path):
    run("reject", run("mine", "--json")["queued"][0]["id"])
    before = files_in(tmp_path)
    dry = run("mine", "--dry-run", "--json")
    assert (dry["wouldQueue"], dry["known"], files_in(tmp_path)) == ([], 1, before)


def test_without_a_model_it_says_what_one_could_word(run):
    assert "1 message may hold a rule that a model could word. Set reviewCommand" in run("mine")


@pytest.mark.parametrize("mode", ["heuristic", "off"])
def test_the_command_is_not_run_in_a_mode_without_a_model(run, model, mode):
    result = run("mine", "--review-mode", mode, "--json")
    assert (titles(result["queued"]), result["worded"], result["candidates"]) == ([RULE], 0, 1)


def test_a_command_that_fails_is_reported_and_the_clear_rules_stay(run):
    result = run("mine", "--review-command", json.dumps([sys.executable, "-c", "exit(3)"]), "--json")
    assert (titles(result["queued"]), result["candidates"]) == ([RULE], 1)
    assert "status 3" in result["modelError"]
