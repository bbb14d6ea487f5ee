import os

import pytest

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.skills.target import Target, support_path

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and FIFOs")


@pytest.mark.parametrize("raw", ["references/a b/é.md", " ./references\\a b\\é.md "])
def test_a_support_path_is_given_forward_slashes(raw):
    assert support_path(raw) == "references/a b/é.md"


@pytest.mark.parametrize(
    "raw",
    [
        *("", "/assets/a", "../a", "assets/../../a", "assets\\..\\a", "C:\\assets\\a", "SKILL.md", "docs/a", "assets"),
        *("assets/", "assets/.env", "assets/skill.md", "assets/a\0", "assets/a\nb", "assets/a:b", "assets/NUL.txt"),
        *("assets/a./b", "assets/\udcff", "assets/" + "é" * 128),
    ],
    ids=lambda raw: ascii(raw[:20]),
)
def test_a_support_path_that_escapes_or_would_not_travel_is_refused(raw):
    with pytest.raises(WorkshopError, match="relativePath"):
        support_path(raw)


@posix_only
@pytest.mark.parametrize(
    ("link", "destination", "relative_path"),
    [
        ("skills", "../outside", None),
        ("skills/deploy", "../../outside", None),
        ("skills/deploy", "../.git/hooks", None),
        ("skills/deploy", "..", None),
        ("skills/deploy", "deploy", None),
        ("skills/deploy/SKILL.md", "../../AGENTS.md", None),
        ("skills/deploy/assets", "../../src", "assets/a"),
        ("skills/deploy/assets/a", "../SKILL.md", "assets/a"),
    ],
)
def test_a_link_cannot_take_a_write_elsewhere(workspace, link, destination, relative_path):
    (workspace / link).parent.mkdir(parents=True, exist_ok=True)
    (workspace / link).symlink_to(destination)
    with pytest.raises(WorkshopError, match=r"link|not a folder"):
        Target.locate(workspace, "skills", "deploy", relative_path)


def test_a_file_in_a_folders_place_is_named(workspace):
    (workspace / "skills").touch()
    with pytest.raises(WorkshopError, match="skills is not a folder"):
        Target.locate(workspace, "skills", "deploy")


@posix_only
@pytest.mark.parametrize("make", ["mkdir", "mkfifo"])
def test_only_a_regular_file_is_read(workspace, make):
    (workspace / "skills" / "deploy").mkdir(parents=True)
    getattr(os, make)(workspace / "skills" / "deploy" / "SKILL.md")
    with pytest.raises(WorkshopError, match="not a regular file"):
        Target.locate(workspace, "skills", "deploy").read()
