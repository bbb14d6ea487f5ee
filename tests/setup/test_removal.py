import json
import os
import shutil

import pytest

from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.setup.diagnosis import inspect
from skill_workshop_mcp.setup.installer import plan
from skill_workshop_mcp.setup.receipt import receipt_file
from tests.setup.wired import contents, files_of, set_up, take_out, write


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("is_in_use", [False, True])
@pytest.mark.parametrize("sets_up_again", [False, True])
@pytest.mark.parametrize(("moves", "loses_receipt"), [(True, False), (False, True), (True, True)])
def test_remove_leaves_nothing_of_an_earlier_setup(
    workspace, settings, add_skill, move, host, is_in_use, sets_up_again, moves, loses_receipt
):
    if is_in_use:
        add_skill("deploy")
        write(workspace / HOSTS[host].skills_folders[0] / "mine/SKILL.md", "Mine.")
        file = files_of(host, workspace)[0]
        write(file, 'model = "m"\r\n' if file.suffix == ".toml" else '{\r\n  "$schema": "s"\r\n}\r\n')
    before = contents(workspace)
    set_up(host)
    if loses_receipt:
        shutil.rmtree(receipt_file(settings).parent)
    folder = move() if moves else workspace
    if sets_up_again:
        set_up(host)
        assert inspect(load_settings())[0].problems == []
    take_out(host)
    assert contents(folder) == before


def test_a_link_to_a_chosen_skills_folder_is_removed_after_a_move(move):
    set_up("claude", skillsDir="docs/skills")
    moved = move()
    take_out("claude")
    assert not (moved / ".claude").exists()


def test_without_a_receipt_a_shared_link_goes_with_the_last_host(workspace, settings):
    set_up("codex")
    set_up("cursor")
    receipt_file(settings).unlink()
    take_out("codex")
    assert inspect(settings)[0].problems == []
    take_out("cursor")
    assert os.listdir(workspace) == [".git"]


@pytest.mark.parametrize("moves", [False, True])
def test_a_link_from_before_the_first_setup_is_kept_and_named(workspace, add_skill, move, moves):
    add_skill("deploy")
    (workspace / ".claude").mkdir()
    (workspace / ".claude/skills").symlink_to(os.path.join("..", "skills"))
    before = contents(workspace)
    set_up("claude")
    folder = move() if moves else workspace
    assert any(note.startswith(".claude/skills is kept") for note in plan("claude", {}, remove=True).notes)
    take_out("claude")
    take_out("claude")
    assert contents(folder) == before


def test_remove_looks_in_each_file_that_a_host_reads(workspace):
    commented = write(workspace / "opencode.jsonc", "{} // mine\n")
    set_up("opencode")
    write(workspace / "opencode.json", "{}")
    take_out("opencode")
    assert commented.read_text() == "{} // mine\n"


def test_opencode_finds_no_need_to_rewrite_its_file_and_a_reformatted_one_still_goes(workspace):
    set_up("opencode")
    document = json.loads((workspace / "opencode.json").read_text())
    assert "$schema" in document
    write(workspace / "opencode.json", json.dumps(document))
    take_out("opencode")
    assert not (workspace / "opencode.json").exists()
