import hashlib
import os
import shutil
import tempfile
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import hypothesis
import pytest
from hypothesis import strategies as st

from skill_workshop_mcp.config import Settings, load_settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.skills import tree
from skill_workshop_mcp.skills.catalog import Catalog


@pytest.fixture
def catalog(settings):
    with closing(Catalog(settings)) as catalog:
        yield catalog


def loaded(settings):
    with closing(Catalog(settings)) as catalog:
        return catalog.skills


def test_a_skill_is_described_and_read_byte_for_byte(catalog, add_skill):
    file = add_skill("group/My Skill", description="Use it: now")
    file.write_bytes(content := b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    skill = catalog.require("my skill")
    assert (skill.name, skill.description, skill.uri) == (
        "My Skill",
        "Use it: now",
        "skill://group/My%20Skill/SKILL.md",
    )
    assert (catalog.read(skill), skill.digest) == (content, f"sha256:{hashlib.sha256(content).hexdigest()}")


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\0\xfe", b"---\n[\n---\n", b"---\ndescription: caf\xe9\n---\n", b'---\ndescription: "\\ud800"\n---\n'],
)
def test_one_bad_skill_never_hides_another(catalog, add_skill, content):
    add_skill("bad").write_bytes(content)
    add_skill("good")
    assert sorted(catalog.skills) == ["bad", "good"]
    assert catalog.read(catalog.skills["bad"]) == content


@pytest.mark.parametrize("is_loaded", [False, True])
def test_a_name_is_found_with_or_without_the_first_load(catalog, add_skill, is_loaded):
    for path in ("deploy", "web/deploy", "web/Lint", "api/lint", "ops/qa-run"):
        add_skill(path)
    if is_loaded:
        assert catalog.skills
    found = [catalog.find(name) for name in ("deploy", "web/deploy", "WEB/lint", "QA run", "web", "../skills/deploy")]
    assert found == ["deploy", "web/deploy", "web/Lint", "ops/qa-run", None, None]
    with pytest.raises(WorkshopError, match="api/lint, web/Lint"):
        catalog.find("lint")
    assert catalog.is_loaded == is_loaded


def test_a_refresh_reports_only_what_changed(catalog, add_skill):
    gone, _, _ = map(add_skill, ("gone", "edited", "same"))
    differences = []
    catalog.on_change = differences.append
    assert catalog.skills
    gone.unlink()
    add_skill("edited", description="Other.")
    add_skill("new")
    catalog.refresh()
    catalog.refresh()
    assert [(sorted(old), sorted(new)) for old, new in differences] == [(["edited", "gone"], ["edited", "new"])]
    with pytest.raises(WorkshopError, match="skill does not exist"):
        catalog.require("gone")


def test_a_change_during_the_first_load_is_not_missed(catalog, add_skill, monkeypatch):
    add_skill("first")
    walk = tree.walk

    def walk_then_change(*arguments):
        yield from walk(*arguments)
        monkeypatch.setattr(tree, "walk", walk)
        add_skill("late")
        catalog.refresh(["late"])

    monkeypatch.setattr(tree, "walk", walk_then_change)
    assert sorted(catalog.skills) == ["first", "late"]


def test_the_next_process_reads_only_the_skills_that_changed(settings, add_skill, monkeypatch):
    add_skill("same")
    add_skill("edited")
    loaded(settings)
    add_skill("edited", description="Other.")
    read, read_file = [], tree.read_file
    monkeypatch.setattr(tree, "read_file", lambda folder, name: read.append(folder.name) or read_file(folder, name))
    assert {skill.description for skill in loaded(settings).values()} == {"Use when testing.", "Other."}
    assert read == ["edited"]


def test_a_damaged_or_unwritable_cache_costs_nothing(settings, add_skill):
    file = add_skill("deploy")
    skills = loaded(settings)
    settings.cache_file("catalog-2").write_bytes(b"junk" * 2000)
    assert loaded(settings) == skills
    assert loaded(replace(settings, state_dir=file)) == skills


def test_the_home_folder_is_not_searched_for_skills(home):
    (home / "skills" / "deploy").mkdir(parents=True)
    (home / "skills" / "deploy" / "SKILL.md").touch()
    assert loaded(load_settings(cwd=home)) == {}


def act(root, action, path):
    """Change the tree, and return the path that a watcher would report."""
    if action in ("SKILL.md", "notes.md"):
        (root / path).mkdir(parents=True, exist_ok=True)
        with (root / path / action).open("a") as file:
            file.write("more")
        return f"{path}/{action}"
    if action == "unlink":
        (root / path / "SKILL.md").unlink()
        return f"{path}/SKILL.md"
    if action == "remove":
        shutil.rmtree(root / path)
        return path
    (root / path / "loop").symlink_to(root)
    return f"{path}/loop"


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@hypothesis.settings(max_examples=40)
@hypothesis.given(
    st.lists(
        st.tuples(
            st.sampled_from(["SKILL.md", "notes.md", "unlink", "remove", "loop"]),
            st.sampled_from(["a", "a/b", "a/b/c", "a/assets/d", "ab"]),
        ),
        max_size=10,
    )
)
def test_refreshing_the_changed_paths_agrees_with_a_full_walk(steps):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        with closing(Catalog(Settings(workspace=folder, state_dir=folder, config_file=folder))) as catalog:
            assert not catalog.skills
            for action, path in steps:
                with suppress(FileNotFoundError, FileExistsError):
                    catalog.refresh([act(catalog.root, action, path)])
                assert {path: skill.files for path, skill in catalog.skills.items()} == dict(tree.walk(catalog.root))
