"""One repository has one memory, whichever checkout the agent works in."""

import re

import pytest

from skill_workshop_mcp.cli.session import open_session
from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.skills.target import Target
from tests.hook.agent import Agent
from tests.repositories import add_worktree, git, make_repository, needs_git
from tests.samples import CORRECTION, RULE

pytestmark = needs_git

RULES = "learned-workflows/SKILL.md"


@pytest.fixture
def main(workspace, add_rules):
    add_rules("Use npm.")
    return make_repository(workspace)


@pytest.fixture
def worktree(main, tmp_path):
    return add_worktree(main, tmp_path / "feature")


def teach(agent, correction):
    agent.say(re.search(r"approve \w+", agent.say(correction).notice)[0])


def test_a_correction_in_a_worktree_outlasts_it(main, worktree):
    teach(Agent(worktree), CORRECTION)
    assert RULE in Agent(worktree, session="s2").start().context
    git(main, "worktree", "remove", worktree)
    assert RULE in Agent(main, session="s3").start().context


def test_a_worktree_has_its_own_rules_too_but_none_that_was_replaced(main, worktree):
    with (worktree / "skills" / RULES).open("a") as file:
        file.write("- Keep the flag off.\n")
    teach(Agent(main), "From now on, use pnpm, not npm.")
    context = Agent(worktree, session="s2").start().context
    assert ("Keep the flag off." in context, "Use pnpm" in context, rule_id("Use npm.") in context) == (
        True,
        True,
        False,
    )
    assert "flag" not in Agent(main, session="s3").start().context


def test_a_submodule_of_a_worktree_is_under_its_guards(main, worktree):
    teach(Agent(main), "From now on, never run `git push --force`.")
    (worktree / "lib").mkdir()
    (worktree / "lib/.git").write_text(f"gitdir: {main.as_posix()}/.git/worktrees/feature/modules/lib\n")
    agent = Agent(worktree, session="s2")
    agent.start()
    assert agent.shell("git push --force", cwd=str(worktree / "lib")).denial


def test_a_worktree_inside_the_main_checkout_is_under_its_own_guards(main):
    inner = add_worktree(main, main / "inner")
    with (inner / "skills" / RULES).open("a") as file:
        file.write("- Never force push.\n  - forbid: `git push --force`\n")
    agent = Agent(main)
    agent.start()
    assert agent.shell("git push --force", cwd=str(inner)).denial


def test_a_rule_joins_the_main_checkouts_file_in_whichever_folder_that_is(main, worktree):
    (main / ".claude").mkdir()
    (main / "skills").rename(main / ".claude/skills")
    teach(Agent(worktree), CORRECTION)
    assert RULE in (main / ".claude/skills" / RULES).read_text()
    assert not (main / "skills").exists()


def test_a_worktrees_rule_still_holds_if_forgetting_it_failed(worktree, monkeypatch):
    def refuse(*_):
        raise PermissionError(0, "the file is read-only")

    with (worktree / "skills" / RULES).open("a") as file:
        file.write("- Be brief.\n")
    monkeypatch.setattr(Target, "stage", refuse)
    with open_session(load_settings(cwd=worktree)) as session, pytest.raises(WorkshopError, match="read-only"):
        session.perform("forget", id=rule_id("Be brief."), apply=True)
    assert "Be brief." in Agent(worktree).start().context


def test_a_replace_in_a_worktree_changes_its_own_rule_and_refuses_a_copy_of_the_main_checkouts(worktree):
    with (worktree / "skills" / RULES).open("a") as file:
        file.write("- Be brief.\n")
    with open_session(load_settings(cwd=worktree)) as session:
        change = {"skillName": "learned-workflows", "apply": True}
        assert session.perform("suggest", oldText="brief", newText="plain", **change)["status"] == "applied"
        with pytest.raises(WorkshopError, match="would stay in force"):
            session.perform("suggest", oldText="npm", newText="pnpm", **change)
