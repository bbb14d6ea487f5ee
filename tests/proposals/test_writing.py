import os
import stat

import pytest
import skills_ref
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from skill_workshop_mcp.errors import StaleError, WorkshopError
from skill_workshop_mcp.proposals.approval import Approval
from skill_workshop_mcp.store.changes import Append, Create, Replace, SupportFile
from tests.proposals.driver import HEAD, Driver, bullet, fresh_driver

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and file modes")
YAML_TRAPS = st.sampled_from(
    [": ", " #", "---", "\n", '"', "'", "\\", "- ", "&a", "*a", "|", "{", "no", "1", "é", "😀"]
)


@settings(max_examples=50)
@given(st.lists(YAML_TRAPS | st.text(max_size=4), min_size=1, max_size=6).map("".join).filter(str.strip))
def test_a_new_skill_is_valid_whatever_its_description(description):
    with fresh_driver() as shop:
        proposal = shop.queue(Create(description, "- Build."))
        assume(proposal.status == "pending")
        shop.approve(proposal)
        assert yaml.safe_load(shop.text.split("---\n")[1]) == {"name": "deploy", "description": description.strip()}
        assert skills_ref.validate(shop.file.parent) == []


@pytest.mark.parametrize("name", ["deploy", "2026", "no", "workflow", "1e3"])
@pytest.mark.parametrize("change", [bullet("Build."), Create("", "Build.")])
def test_a_skill_made_without_a_description_is_valid(empty, name, change):
    empty.write(change, name)
    assert skills_ref.validate(empty.catalog.root / name) == []


@pytest.mark.parametrize("change", [Create("Other.", "- Test."), Append("Workflow", "- Test.", "Other.")])
def test_an_update_joins_the_workflow_and_keeps_the_description(shop, change):
    before = shop.text
    shop.write(change)
    assert shop.text == before + "- Test.\n"


def test_a_replace_changes_the_first_match_in_the_body_only(shop):
    shop.edit_by_hand(HEAD + "Before deploying, test. After deploying, look.\n")
    shop.write(Replace("deploying", "shipping"))
    assert shop.text == HEAD + "Before shipping, test. After deploying, look.\n"


@pytest.mark.parametrize(
    "change",
    [
        Replace("Use when deploying.", "Use when: deploying"),
        Replace("deploying.\n---\n", "deploying.\n"),
        Replace("name: deploy\n", ""),
        Replace("name: deploy", "name: other"),
        Replace("name: deploy", "name: deploy\nname: deploy"),
        Replace("Use when deploying.", "[a, list]"),
        Replace("---\nname", "Hello\n---\nname"),
    ],
)
def test_a_replace_cannot_break_the_frontmatter(shop, change):
    with pytest.raises(WorkshopError, match="break the skill's frontmatter"):
        shop.queue(change)


def test_broken_frontmatter_can_be_repaired(shop):
    shop.edit_by_hand(HEAD.replace("when", "when:"))
    shop.write(Replace("when:", "when"))
    assert shop.text == HEAD


def test_a_replace_cannot_repeat_a_heading(shop):
    with pytest.raises(WorkshopError, match="repeat the heading"):
        shop.queue(Replace("- Ship.", "- Ship.\n\n## Workflow"))


@pytest.mark.parametrize("text", ["awk '{print $1}'", "$& $$ $`", r"\1 \g<0> C:\new\table", "{0} %s"])
def test_substitution_marks_are_plain_text(shop, text):
    shop.write(Replace("Build.", text))
    shop.write(bullet(text, "Notes"))
    assert shop.text == HEAD + f"## Workflow\n\n- {text}\n- Ship.\n\n## Notes\n\n- {text}\n"


def test_edits_keep_the_bom_and_line_endings(shop):
    shop.edit_by_hand("\ufeff" + shop.text.replace("\n", "\r\n"))
    shop.write(Replace("- Build.\n- Ship.", "- Test.\n- Ship."))
    shop.write(bullet("Announce.\n- Rest."))
    expected = HEAD + "## Workflow\n\n- Test.\n- Ship.\n- Announce.\n- Rest.\n"
    assert shop.text == "\ufeff" + expected.replace("\n", "\r\n")


def test_empty_new_text_deletes(shop):
    shop.write(Replace("- Build.\n", ""))
    assert shop.text == HEAD + "## Workflow\n\n- Ship.\n"


def test_a_file_over_the_limit_may_shrink_but_not_grow(shop):
    shop.edit_by_hand(shop.text + "- Wait.\n" * 200)
    with Driver(shop.settings, max_skill_bytes=1024) as small:
        small.write(Replace("- Build.\n", ""))
        with pytest.raises(WorkshopError, match="maxSkillBytes is 1024"):
            small.queue(bullet("Test."))


def test_a_file_that_is_not_utf8_is_left_alone(shop):
    shop.file.write_bytes(HEAD.encode() + "café".encode("cp1252"))
    with pytest.raises(WorkshopError, match="not UTF-8"):
        shop.queue(bullet("Test."))


def test_a_name_means_the_existing_skill_at_any_depth_and_in_any_case(empty, add_skill):
    file = add_skill("ops/Deploy Tool")
    file.rename(file.with_name("skill.md"))
    empty.write(bullet("Test."), "deploy tool")
    assert empty.files() == ["ops/Deploy Tool/skill.md"]


def test_an_append_is_redone_on_a_hand_edit(shop):
    proposal = shop.queue(bullet("Test."))
    shop.edit_by_hand(shop.text + "- By hand.\n\n## Notes\n")
    assert " - By hand.\n+- Test.\n" in shop.as_of_now(proposal).diff
    shop.approve(proposal)
    assert shop.text.endswith("- Ship.\n- By hand.\n- Test.\n\n## Notes\n")


@pytest.mark.parametrize(
    ("before", "change", "edited"),
    [
        ("- a\n", Replace("- a", "- b"), "- always ask\n"),
        ("- a\n- always ask\n", Replace("- a", "- b"), "- always ask\n"),
        ("- a\n- c\n", Replace("- a\n- c", "- b"), "- a\n- new\n- c\n"),
        ("- a\n- c\n", Replace("- a\n", "- b "), "- a\n- changed\n"),
        ("- a\n", Replace("- a\n", "- b"), "- a\n- added\n"),
    ],
)
def test_a_replace_whose_lines_changed_is_stale_and_stays_pending(shop, before, change, edited):
    shop.edit_by_hand(HEAD + before)
    proposal = shop.queue(change)
    shop.edit_by_hand(HEAD + edited)
    with pytest.raises(StaleError, match="stale"):
        shop.approve(proposal)
    assert (shop.status_of(proposal), shop.text) == ("pending", HEAD + edited)
    assert shop.as_of_now(proposal).diff == proposal.diff


@pytest.mark.parametrize(
    ("before", "edited", "after"),
    [
        ("- a\n", "- always ask\n- a\n", "- always ask\n- b\n"),
        ("- a\n", "\ufeff- a\r\n", "\ufeff- b\r\n"),
        ("\ufeff- a\n", "- a\n", "- b\n"),
        ("- a", "- a\n- c\n", "- b\n- c\n"),
    ],
)
def test_a_replace_follows_its_line_through_other_edits(shop, before, edited, after):
    shop.edit_by_hand(before)
    proposal = shop.queue(Replace("- a", "- b"))
    shop.edit_by_hand(edited)
    shop.approve(proposal)
    assert shop.text == after


def test_a_support_file_needs_a_skill_that_exists_or_is_proposed(empty):
    skill = empty.queue(bullet("Build."))
    empty.write(SupportFile("references\\a b.md", "Notes"))
    assert (empty.file.parent / "references" / "a b.md").read_bytes() == b"Notes"

    orphan = empty.queue(SupportFile("references/c.md", "Notes"))
    empty.reject(skill.id)
    with pytest.raises(WorkshopError, match="skill does not exist"):
        empty.approve(orphan)


def test_a_support_file_never_overwrites_text_that_was_not_shown(shop):
    proposal = shop.queue(SupportFile("assets/a.txt", "Mine"))
    shop.write(SupportFile("assets/a.txt", "Theirs"))
    with pytest.raises(StaleError):
        shop.approve(proposal)


@posix_only
def test_a_script_is_never_made_executable_and_an_executable_one_needs_a_person(shop):
    script = shop.file.parent / "scripts" / "run.sh"
    shop.write(SupportFile("scripts/run.sh", "#!/bin/sh\nmake"))
    assert not script.stat().st_mode & 0o111

    script.chmod(0o750)
    with Driver(shop.settings, approval_policy="auto", confirm="never") as auto:
        proposal = auto.queue(SupportFile("scripts/run.sh", "#!/bin/sh\nmake all"))
        assert auto.apply(proposal.id, Approval()).needs_person.power == "changes an executable file"
        auto.approve(proposal)
    assert stat.S_IMODE(script.stat().st_mode) == 0o750


@posix_only
def test_a_skill_folder_swapped_for_a_link_out_of_the_workspace_is_not_written(shop, tmp_path):
    proposal, before = shop.queue(bullet("Test.")), shop.text
    shop.file.parent.symlink_to(shop.file.parent.rename(tmp_path / "outside"))
    with pytest.raises(WorkshopError, match="outside the workspace"):
        shop.approve(proposal)
    assert shop.text == before


@posix_only
def test_a_link_inside_the_workspace_is_written_through_and_kept(shop, workspace):
    shop.file.parent.symlink_to(shop.file.parent.rename(workspace / "shared"))
    shop.write(bullet("Test."))
    assert shop.file.parent.is_symlink()
    assert (workspace / "shared" / "SKILL.md").read_text().endswith("- Test.\n")
