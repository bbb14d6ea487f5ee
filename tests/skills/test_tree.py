import os
import sys

import pytest

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.skills import tree

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and FIFOs")


def listing(workspace):
    return {path: sorted(files) for path, files in tree.walk(workspace / "skills")}


def test_a_missing_folder_has_no_skills(workspace):
    assert listing(workspace) == {}


def test_skills_are_found_in_groups_and_in_skills_but_not_among_support_files(workspace, add_skill):
    for path in ("a", "a/inner", "a/templates/blank", "group/deep/ทักษะ b", ".hidden", "a/.git", ""):
        add_skill(path)
    assert listing(workspace) == {
        "a": ["SKILL.md", "inner/SKILL.md", "templates/blank/SKILL.md"],
        "a/inner": ["SKILL.md"],
        "group/deep/ทักษะ b": ["SKILL.md"],
    }


@posix_only
def test_a_linked_skill_is_served_and_loops_end(workspace, add_skill, tmp_path):
    root = workspace / "skills"
    (root / "linked").symlink_to(add_skill("linked").parent.rename(tmp_path / "outside"))
    for name, destination in {"up": "..", "here": ".", "itself": "itself", "broken": "gone", "linked/in": "."}.items():
        (root / name).symlink_to(destination)
    assert listing(workspace) == {"linked": ["SKILL.md"]}


@posix_only
def test_only_regular_visible_files_inside_the_skill_are_served(workspace, add_skill):
    folder = add_skill("a").parent
    for secret in (workspace / "private", folder / ".env"):
        secret.write_text("private")
    for name, destination in {"out": "../../private", "env": ".env", "alias": "SKILL.md"}.items():
        (folder / name).symlink_to(destination)
    os.mkfifo(folder / "pipe")

    assert listing(workspace) == {"a": ["SKILL.md", "alias"]}
    for name in ("out", "env", ".env", "pipe", "../../private", "missing", "a\0b"):
        with pytest.raises(WorkshopError, match=r"not served|Cannot read"):
            tree.read_file(folder, name)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_entries_hide_nothing_else(workspace, add_skill):
    (add_skill("a").parent / os.fsdecode(b"caf\xe9.md")).touch()
    add_skill(os.fsdecode(b"\xff/b"))
    add_skill("group/c")
    os.mkfifo(workspace / "skills" / "group" / "SKILL.md")
    add_skill("d/" * 200)
    assert listing(workspace) == {"a": ["SKILL.md"], "group/c": ["SKILL.md"]}


def test_a_huge_file_is_listed_but_not_read(workspace, add_skill):
    folder = add_skill("a").parent
    with (folder / "big.bin").open("wb") as file:
        file.truncate(tree.MAX_READ_BYTES + 1)
    assert "big.bin" in listing(workspace)["a"]
    with pytest.raises(WorkshopError, match="over 16 MiB"):
        tree.read_file(folder, "big.bin")
