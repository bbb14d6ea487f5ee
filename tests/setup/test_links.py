import os
import shutil

import pytest

from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.setup import links
from skill_workshop_mcp.setup.diagnosis import inspect
from skill_workshop_mcp.setup.links import refresh_links
from tests.setup.wired import commit, git, set_up, snapshot, take_out, write


@pytest.fixture
def folder(workspace):
    return workspace / ".claude" / "skills"


def test_a_skill_learned_later_is_visible_and_outlives_remove(folder, add_skill):
    set_up("claude")
    file = add_skill("deploy")
    assert (folder / "deploy/SKILL.md").samefile(file)
    take_out("claude")
    assert (file.exists(), os.path.lexists(folder)) == (True, False)


def test_learned_skills_come_and_go_beside_the_users_own(folder, settings, add_skill):
    write(folder / "mine/SKILL.md", "Mine.")
    set_up("claude")
    file = add_skill("team/deploy")
    add_skill("mine")
    refresh_links(settings)
    assert (folder / "deploy/SKILL.md").samefile(file)
    assert (folder / "mine/SKILL.md").read_text() == "Mine."
    [(cause, _)] = inspect(settings)[0].problems
    assert cause.endswith(": mine.")

    shutil.rmtree(file.parent)
    refresh_links(settings)
    assert os.listdir(folder) == ["mine"]


def test_remove_takes_out_later_links_but_not_the_users(folder, settings, add_skill):
    add_skill("by-hand")
    folder.mkdir(parents=True)
    (folder / "by-hand").symlink_to(os.path.join("..", "..", "skills", "by-hand"))
    before = snapshot(folder)
    set_up("claude")
    add_skill("deploy")
    refresh_links(settings)
    assert set_up("claude").changes == []
    take_out("claude")
    refresh_links(settings)
    assert snapshot(folder) == before


def test_another_name_that_the_user_gives_a_skill_after_setup_is_kept(folder, settings, add_skill):
    add_skill("deploy")
    folder.mkdir(parents=True)
    set_up("claude")
    (folder / "ship").symlink_to(os.path.join("..", "..", "skills", "deploy"))
    refresh_links(settings)
    assert sorted(os.listdir(folder)) == ["deploy", "ship"]
    assert set_up("claude").changes == []
    take_out("claude")
    assert os.listdir(folder) == ["ship"]


def test_skills_in_groups_are_linked_flat(folder, add_skill, tmp_path):
    file = add_skill("team/deploy")
    before = snapshot(tmp_path)
    set_up("claude")
    assert (folder / "deploy/SKILL.md").samefile(file)
    take_out("claude")
    assert snapshot(tmp_path) == before


def test_a_group_added_behind_a_single_link_is_reported_and_can_be_mended(settings, add_skill):
    set_up("claude")
    add_skill("team/deploy")
    [(cause, _)] = inspect(settings)[0].problems
    assert "group folders" in cause
    set_up("claude")
    assert inspect(settings)[0].problems == []


@pytest.mark.parametrize("has_own_skills", [False, True])
def test_links_follow_a_new_skills_folder(folder, workspace, add_skill, has_own_skills):
    if has_own_skills:
        write(folder / "mine/SKILL.md", "Mine.")
    add_skill("old")
    set_up("claude")
    write(workspace / "docs/skills/new/SKILL.md", "New.")
    set_up("claude", skillsDir="docs/skills")
    assert set(os.listdir(folder)) - {"mine"} == {"new"}
    assert inspect(load_settings())[0].problems == []


def test_skills_kept_in_the_hosts_folder_need_no_link(folder):
    set_up("claude")
    set_up("claude", skillsDir=".claude/skills")
    assert not folder.is_symlink()
    assert inspect(load_settings())[0].problems == []


def test_without_links_setup_names_the_way_round(folder, monkeypatch):
    def refuse(path, target):
        raise PermissionError

    monkeypatch.setattr(links, "make_link", refuse)
    assert any("--skills-dir .claude/skills" in note for note in set_up("claude").notes)
    assert not os.path.lexists(folder)


def test_gemini_gets_skills_in_groups_linked_flat(workspace, add_skill):
    file = add_skill("team/deploy")
    set_up("gemini")
    assert (workspace / ".agents/skills/deploy/SKILL.md").samefile(file)


@pytest.mark.parametrize("archive", ["_archive", "team/_Archived"])
@pytest.mark.parametrize("is_archived_later", [False, True])
def test_an_archived_skill_is_not_linked(workspace, settings, add_skill, archive, is_archived_later):
    add_skill("deploy")
    if is_archived_later:
        set_up("codex")
    add_skill(f"{archive}/old")
    assert [cause for wiring in inspect(settings) for cause, _ in wiring.problems] == [
        "Through .agents/skills, Codex also sees the archived skills."
    ] * is_archived_later
    set_up("codex")
    assert os.listdir(workspace / ".agents/skills") == ["deploy"]
    take_out("codex")
    assert not (workspace / ".agents").exists()


def test_links_stay_out_of_git_but_a_skill_written_beside_them_does_not(repository, folder, settings, add_skill):
    write(folder / "mine/SKILL.md", "Mine.")
    commit()
    set_up("claude")
    add_skill("de[p]loy")
    refresh_links(settings)
    write(folder / "new/SKILL.md", "New.")
    assert git("status", "--porcelain", "-uall").splitlines() == [
        "?? .claude/skills/new/SKILL.md",
        "?? skills/de[p]loy/SKILL.md",
    ]


def test_a_real_folder_in_the_place_of_the_link_is_seen_by_git(repository, folder):
    set_up("claude")
    folder.unlink()
    write(folder / "new/SKILL.md", "New.")
    assert git("status", "--porcelain", "-uall") == "?? .claude/skills/new/SKILL.md\n"


def test_two_hosts_whose_folders_are_one_share_the_links(workspace, folder, settings, add_skill):
    write(workspace / ".agents/skills/mine/SKILL.md", "Mine.")
    folder.parent.mkdir()
    folder.symlink_to(os.path.join("..", ".agents", "skills"))
    add_skill("deploy")
    before = snapshot(workspace)
    set_up("claude")
    set_up("codex")
    take_out("claude")
    assert sorted(os.listdir(folder)) == ["deploy", "mine"]
    take_out("codex")
    assert snapshot(workspace) == before
