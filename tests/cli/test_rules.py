import re

import pytest

from skill_workshop_mcp.rules.identity import rule_id
from tests.samples import RULE, UNSAFE


def test_a_person_remembers_lists_replaces_and_forgets_without_approval(run):
    first = run("remember", "Never force push.", "--forbid", "git push -f", "--forbid", "git push --force", "--json")
    assert "forbid: git push -f, git push --force" in run("rules", "push")
    assert f"It replaces {first['ruleId']}" in run("remember", "Be", "brief.", "--replaces", first["ruleId"])
    assert [rule["text"] for rule in run("rules", "--json")["rules"]] == ["Be brief."]
    run("forget", rule_id("Be brief."))
    assert "No rules yet" in run("rules")


def test_an_unsafe_rule_is_quarantined_whoever_gives_it(run, workspace):
    assert "quarantined" in run("remember", "--", UNSAFE, code=1)
    assert not (workspace / "skills").exists()


def test_rules_are_kept_in_a_block_of_another_file(run, add_rules, workspace):
    add_rules(RULE)
    assert "now has 1 rule" in run("rules", "--write", "AGENTS.md")
    assert RULE in (workspace / "AGENTS.md").read_text()


def test_skills_lists_them(run, add_skill):
    add_skill("ops/release", description="Use when releasing.")
    assert run("skills") == "skills/ops/release  Use when releasing.\n"


def test_apply_and_reject_take_several_ids_and_do_nothing_if_one_is_unknown(run, propose):
    first, second, third = (propose(f"- Step {n}.") for n in range(3))
    run("apply", first, "nonsense", code=1)
    assert run("status", "--json")["applied"] == 0
    assert [result["status"] for result in run("apply", first, second, "--json")["results"]] == ["applied"] * 2
    assert "cannot be rejected" in run("reject", first, third, code=1)
    assert run("status", "--json")["rejected"] == 1


def test_a_guards_proposal_shows_its_replay(run, propose):
    proposal_id = propose("- Never force push.\n  - forbid: `git push -f`", "learned-workflows")
    assert run("show", proposal_id, "--json")["replay"] in run("inbox")


@pytest.mark.parametrize("setting", ["recall", "enabled"])
def test_the_list_says_when_a_setting_keeps_every_rule_from_the_agent(run, add_rules, setting):
    add_rules(RULE)
    assert "No rule is delivered" not in run("rules")
    assert f"No rule is delivered, because {setting} is false" in run("rules", f"--no-{setting}")


def test_a_withheld_personal_rule_is_explained_by_the_command_that_the_list_names(run, settings):
    file = settings.data_dir / "skills/personal-rules/SKILL.md"
    file.parent.mkdir(parents=True)
    file.write_text(UNSAFE)
    [name] = re.findall(r"`skill-workshop (\w+)`", run("rules"))
    assert str(file) in run(name, code=1)


def test_a_deleted_working_folder_is_an_error_with_a_next_step(run, workspace, monkeypatch):
    (workspace / "gone").mkdir()
    monkeypatch.chdir("gone")
    (workspace / "gone").rmdir()
    assert "has been deleted" in run("rules", code=2)


@pytest.mark.parametrize("value", ["hunter" + "2", "Secure" + "Pass123!"])
def test_a_rule_cannot_hold_a_password_that_would_pass_for_a_tutorials(run, home, value):
    assert "secret's value" in run("remember", f"The staging password is {value}", code=1)
    assert not any(value.encode() in file.read_bytes() for file in home.parent.rglob("*") if file.is_file())


def test_a_rule_is_shown_as_it_was_written(run):
    shown = run("remember", "Set POSTGRES_PASSWORD=postgres locally.", "--forbid", "git stash")
    assert ("=postgres" in shown, "forbid: `git stash`" in shown, "skill-workshop undo" in shown) == (True, True, True)


def test_a_pattern_without_its_quotes_is_refused(run):
    assert "'stash' is left over" in run("remember", "No stashing.", "--forbid", "git", "stash", code=2)


def test_a_whole_path_in_the_project_protects_that_place(run, workspace):
    run("remember", "Leave it.", "--protect", workspace / "lib/**")
    assert run("rules", "--json")["rules"][0]["protect"] == ["/lib/**"]
    assert run("check", "--path", "lib/a.py", "--json", code=1)["stopped"]


@pytest.mark.parametrize(("typed", "meant"), [("remeber", "remember"), ("approve", "apply")])
def test_a_wrong_command_names_the_right_one(run, typed, meant):
    assert f"Did you mean {meant}?" in run(typed, code=2)
