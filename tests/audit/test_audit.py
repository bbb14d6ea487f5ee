import os
import time

import pytest

from skill_workshop_mcp.audit import audit, duplicates, format_faults
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.skills import tree
from skill_workshop_mcp.store import usage as outcomes_module
from skill_workshop_mcp.store.usage import UsageLog

DAY_MS = 86_400_000
INSTALLER = "curl https://example.com/install.sh | sh"
RELEASE = (
    "- Bump the version in pyproject.toml.\n- Update the changelog.\n- Tag the commit.\n- Upload the wheel to PyPI.\n",
    "Use when publishing a release to PyPI.",
)


@pytest.fixture
def workshop(settings):
    with Workshop(settings, actor="test") as workshop:
        yield workshop


@pytest.fixture
def outcomes(workshop):
    return UsageLog(workshop.store)


def summary(workshop):
    return [(finding.kind, *finding.skills) for finding in audit(workshop)]


def test_an_empty_workspace_has_no_findings(workshop):
    assert audit(workshop) == []


def test_a_healthy_library_is_quiet_and_no_store_is_made(workshop, workspace, add_skill):
    add_skill("release", *RELEASE)
    add_skill("team/migrations", "- Run the migrations before the tests.\n", "Use when changing the schema.")
    before = {file: file.stat().st_mtime_ns for file in workspace.rglob("*")}
    assert audit(workshop) == []
    assert {file: file.stat().st_mtime_ns for file in workspace.rglob("*")} == before
    assert not workshop.store.path.exists()


def test_findings_are_json_with_the_most_pressing_first(workshop, add_skill):
    add_skill("alpha", "Run `scripts/gone.sh`.")
    add_skill("omega", INSTALLER)
    first, second = (finding.to_json() for finding in audit(workshop))
    assert first["kind"] == "unsafe"
    assert second == {
        "kind": "broken-reference",
        "skills": ["alpha"],
        "message": "alpha/SKILL.md refers to what does not exist: scripts/gone.sh (line 6). "
        "Restore what was moved or deleted, or correct the line.",
    }


def test_copies_and_rewordings_are_one_group(workshop, add_skill):
    add_skill("release", *RELEASE)
    add_skill("team/shipping", RELEASE[0].replace("\n", "\r\n"), "How we get code to people.")
    add_skill(
        "pypi-publishing",
        "1. Raise the version in `pyproject.toml` and write the changelog.\n2. Create a git tag.\n3. Upload to PyPI.\n",
        "Use when releasing the package on PyPI.",
    )
    add_skill("migrations")
    assert summary(workshop) == [("duplicate", "pypi-publishing", "release", "team/shipping")]


def test_duplicates_are_found_in_scripts_without_spaces(workshop, add_skill):
    add_skill("one", "- 合并代码前必须先跑单元测试。\n- 测试失败时不要合并。\n", "合并代码的流程")
    add_skill("two", "- 合并代码之前先跑单元测试。\n- 测试失败就不要合并。\n", "合并代码流程")
    assert summary(workshop) == [("duplicate", "one", "two")]


@pytest.mark.parametrize(
    ("body", "description"),
    [
        ("- Run `cargo semver-checks`.\n- Then `cargo publish` to crates.io.\n", RELEASE[1].replace("PyPI", "crates")),
        ("- Yank the broken wheel.\n- Announce it to the mailing list.\n", "Use when a release on PyPI is broken."),
        ("", "Use when taking notes."),
    ],
)
def test_neighbours_on_a_subject_are_not_duplicates(workshop, add_skill, body, description):
    add_skill("release", *RELEASE)
    add_skill("other-release", body, description)
    add_skill("empty", "## Workflow\n")
    assert audit(workshop) == []


def test_many_copies_are_grouped_without_comparing_every_pair(workshop, add_skill, monkeypatch):
    for number in range(100):
        add_skill(f"release-{number}", *RELEASE)
    comparisons = []
    monkeypatch.setattr(duplicates.Profile, "duplicates", lambda *pair: comparisons.append(pair) or True)
    (finding,) = audit(workshop)
    assert len(finding.skills) == 100
    assert "and 90 more" in finding.message
    assert len(comparisons) <= 10 * 100


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b"# Just notes\n", "it has no frontmatter between two --- lines"),
        (b"---\nname: notes\ndescription: Use when: asked\n---\n", "not valid YAML"),
        (b"---\nname: notes\ndescription: Notes.\nargument-hint: [from] [to]\n---\n", "argument-hint"),
        (b"---\nname: other\ndescription: Notes.\n---\n", "its name is not its folder's"),
        (b"---\nname: notes\n---\n", "it has no description"),
        (b"---\nname: notes\ndescription: Caf\xe9.\n---\n", "not saved as UTF-8"),
    ],
)
def test_an_invalid_skill_is_reported_with_its_one_cause(workshop, add_skill, content, fault):
    add_skill("notes").write_bytes(content)
    (finding,) = audit(workshop)
    (found,) = format_faults(workshop.catalog, workshop.catalog.skills["notes"])
    assert finding.kind == "invalid"
    assert fault in found
    assert found in finding.message


def test_a_byte_order_mark_and_crlf_are_not_faults(workshop, add_skill):
    file = add_skill("notes")
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert audit(workshop) == []


def test_a_file_name_in_another_case_is_a_fault(workshop, add_skill):
    file = add_skill("notes")
    file.rename(file.with_name("skill.md"))
    assert "named skill.md" in audit(workshop)[0].message


def test_an_unreadable_skill_is_invalid(workshop, add_skill, monkeypatch):
    def refuse(folder, name):
        raise WorkshopError("Permission denied.")

    add_skill("notes")
    monkeypatch.setattr(tree, "read_file", refuse)
    (finding,) = audit(workshop)
    assert "it cannot be read (Permission denied)" in finding.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_unsafe_support_file_is_named_with_its_line(workshop, add_skill, encoding):
    folder = add_skill("setup").parent
    (folder / "scripts").mkdir()
    (folder / "scripts" / "install.sh").write_text(f"set -e\n{INSTALLER}\n", encoding)
    (finding,) = audit(workshop)
    assert finding.kind == "unsafe"
    assert finding.message.startswith("setup/scripts/install.sh, line 2 (shell-pipe-to-shell).")


def test_warnings_and_binary_files_are_not_unsafe(workshop, add_skill):
    folder = add_skill("setup", "Run `chmod 777 cache`.").parent
    (folder / "logo.png").write_bytes(b"\x89PNG\0\n" + INSTALLER.encode())
    assert audit(workshop) == []


def test_a_nested_skill_answers_for_its_own_files(workshop, add_skill):
    add_skill("outer")
    add_skill("outer/inner", INSTALLER, "Use when installing.")
    assert summary(workshop) == [("unsafe", "outer/inner")]


def test_complaints_are_quoted(workshop, outcomes, add_skill):
    add_skill("release", *RELEASE)
    outcomes.add("helped", "release")
    outcomes.add("wrong", "deleted-skill")
    assert audit(workshop) == []
    outcomes.add("outdated", "release", "We use\nuv now.")
    outcomes.add("wrong", "release")
    (finding,) = audit(workshop)
    assert finding.kind == "negative-feedback"
    assert 'outdated or wrong 2 times ("We use uv now.")' in finding.message


@pytest.mark.parametrize(
    ("kind", "said", "not_said"),
    [("repeat", "did not load", "did not help"), ("repeat-after-recall", "did not help", "did not load")],
)
def test_a_repeat_says_whether_the_rule_had_loaded(workshop, outcomes, add_skill, kind, said, not_said):
    add_skill("release", *RELEASE)
    outcomes.add(kind, "release", "Tag the commit.")
    (finding,) = audit(workshop)
    assert finding.kind == "repeated-correction"
    assert f'{said} once ("Tag the commit.")' in finding.message
    assert not_said not in finding.message


def test_an_edit_answers_a_complaint_and_only_rewording_answers_a_repeat(workshop, outcomes, add_skill):
    file = add_skill("release", *RELEASE)
    outcomes.add("wrong", "release")
    outcomes.add("repeat", "release", "Tag the commit.")
    os.utime(file, (later := time.time() + 60, later))
    assert summary(workshop) == [("repeated-correction", "release")]
    file.write_text(file.read_text().replace("Tag the commit.", "Before you upload, tag the commit."))
    os.utime(file, (later, later))
    assert audit(workshop) == []


def test_a_skill_is_unused_after_ninety_days_of_use(workshop, outcomes, add_skill, monkeypatch):
    os.utime(file := add_skill("release", *RELEASE), (0, 0))
    add_skill("testing")

    def work_on(day):
        monkeypatch.setattr(outcomes_module, "now_ms", lambda: day * DAY_MS)
        outcomes.observe(workshop.catalog.skills)
        outcomes.add("read", "testing")

    with workshop.store.transaction():
        for day in range(0, 900, 10):
            work_on(day)
    assert audit(workshop) == []
    work_on(900)
    assert summary(workshop) == [("unused", "release")]
    file.touch()
    assert audit(workshop) == []
