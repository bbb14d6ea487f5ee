import os
from contextlib import closing

import pytest

from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.rules.book import RuleBook
from skill_workshop_mcp.skills.catalog import Catalog

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links")


def write(folder):
    folder.mkdir(parents=True)
    (folder / "SKILL.md").write_text("---\ndescription: Use it.\n---\n\n## Standing rules\n\n- Tag from main.\n")


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(os.path.relpath(target, path.parent))


def places(**flags):
    """Return where the skills are, on which the catalog and the rule book must agree."""
    settings = load_settings(flags)
    with closing(Catalog(settings)) as catalog:
        found = sorted(skill.place for skill in catalog.skills.values())
        assert not catalog.hidden()
    files = [file for file in RuleBook(settings).files if file.scope == "project"]
    assert sorted(f"{file.skills_dir}/{file.skill}" for file in files) == found
    return found


@pytest.mark.parametrize(
    ("skills", "links"),
    [
        ([".agents/skills/c", ".claude/skills/b", "skills/a"], {}),
        (["skills/a"], {".claude/skills": "skills", ".agents/skills": "skills"}),
        ([".agents/skills/a"], {".claude/skills": ".agents/skills"}),
        ([".claude/skills/own", "skills/group/a"], {".claude/skills/a": "skills/group/a"}),
        ([".agents/skills/a"], {".claude/skills/a": ".agents/skills/a", "skills/alias": ".agents/skills/a"}),
    ],
)
def test_each_skill_is_found_once_where_it_really_is(workspace, skills, links):
    for place in skills:
        write(workspace / place)
    for path, target in links.items():
        link(workspace / path, workspace / target)
    assert places() == skills


def test_a_skill_that_is_linked_in_from_outside_is_found_once(workspace, tmp_path):
    write(tmp_path / "shared")
    link(workspace / "skills/group/a", tmp_path / "shared")
    link(workspace / ".claude/skills/a", workspace / "skills/group/a")
    link(workspace / ".agents/skills/group/a", tmp_path / "shared")
    assert places() == ["skills/group/a"]


def test_a_skills_folder_inside_a_hosts_is_walked_once(workspace):
    write(workspace / ".claude/skills/learned/a")
    assert places(skillsDir=".claude/skills/learned") == [".claude/skills/learned/a"]


@pytest.mark.parametrize(
    ("path", "target"),
    [("skills", "skills"), (".claude/skills/all", ".."), ("skills/learned-workflows", "skills/personal-rules")],
)
def test_no_link_leads_a_project_to_the_personal_rules(workspace, settings, path, target):
    write(settings.data_dir / "skills/personal-rules")
    link(workspace / path, settings.data_dir / target)
    assert places() == []


@pytest.mark.parametrize("is_loaded", [False, True])
def test_of_two_skills_with_one_name_the_earlier_folders_is_served(workspace, settings, is_loaded):
    for place in (".agents/skills/a", ".claude/skills/a", ".agents/skills/group/b"):
        write(workspace / place)
    with closing(Catalog(settings)) as catalog:
        assert not is_loaded or catalog.skills
        found = [catalog.skills_dir_of(catalog.find(name) or name) for name in ("a", "b", "new")]
        assert found == [".claude/skills", ".agents/skills", "skills"]
        assert [(place, skill.place) for place, skill in catalog.hidden()] == [(".agents/skills/a", ".claude/skills/a")]
        (workspace / ".claude/skills/a/SKILL.md").unlink()
        catalog.refresh(["a/SKILL.md"])
        assert catalog.skills["a"].place == ".agents/skills/a"
