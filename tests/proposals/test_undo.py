import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from skill_workshop_mcp.errors import StaleError, WorkshopError
from skill_workshop_mcp.store.changes import Append, Create, Replace, SupportFile
from tests.proposals.driver import HEAD, bullet, fresh_driver
from tests.skills.documents import BODIES, DOCUMENTS, SECTIONS

SHAPES = ["- Rule {}.", "Paragraph {}.", "```sh\nmake {}\n```", "- First {0}.\n- Second {0}.", "1. Step {}."]


def test_undo_removes_a_skill_that_it_created(empty):
    undone = empty.take_back(empty.write(Create("Use it.", "- Build.")))
    assert (undone.status, undone.closed_because) == ("rejected", "undone")
    assert not empty.file.parent.exists()


def test_undo_restores_or_removes_a_support_file(shop):
    first, second = (shop.write(SupportFile("assets/deep/a.txt", text)) for text in ("One", "Two"))
    shop.take_back(second)
    assert (shop.file.parent / "assets/deep/a.txt").read_text() == "One"
    shop.take_back(first)
    assert list(shop.file.parent.iterdir()) == [shop.file]


def test_an_undone_change_can_be_reopened_and_applied_again(shop):
    proposal = shop.write(Replace("Build", "Test"))
    text = shop.text
    shop.approve(shop.take_back(shop.take_back(proposal)))
    assert shop.text == text


def test_an_open_proposal_has_nothing_to_undo(shop):
    with pytest.raises(WorkshopError, match="nothing to undo"):
        shop.take_back(shop.queue(bullet("Test.")))


def test_undoing_the_first_change_leaves_a_valid_skill_for_the_later_ones(empty):
    first, second = empty.write(Append("Workflow", "- Build.", "Use when deploying.")), empty.write(bullet("Ship."))
    empty.take_back(first)
    assert empty.text == HEAD + "# Deploy\n\n## Workflow\n\n- Ship.\n"
    empty.take_back(second)
    assert empty.files() == []


def test_a_created_skill_goes_even_after_git_changed_its_line_endings(empty):
    proposal = empty.write(bullet("Build."))
    empty.edit_by_hand(empty.text.replace("\n", "\r\n"))
    empty.take_back(proposal)
    assert empty.files() == []


def test_a_skill_that_a_person_added_to_is_never_removed(empty):
    proposal = empty.write(bullet("Build."))
    empty.edit_by_hand(empty.text.replace("name: deploy\n", "name: deploy\nlicense: MIT\n"))
    empty.take_back(proposal)
    assert "license: MIT" in empty.text


def test_edits_on_adjacent_lines_do_not_stop_an_undo(shop):
    proposal = shop.write(Replace("- Ship.", "- Ship it."))
    shop.edit_by_hand(shop.text.replace("Build", "Bundle") + "- By hand.\n")
    shop.take_back(proposal)
    assert shop.text == HEAD + "## Workflow\n\n- Bundle.\n- Ship.\n- By hand.\n"


def test_a_deleted_line_returns_to_its_place(shop):
    proposal = shop.write(Replace("- Build.\n", ""))
    shop.write(bullet("Test."))
    shop.take_back(proposal)
    assert shop.text == HEAD + "## Workflow\n\n- Build.\n- Ship.\n- Test.\n"


def test_an_undo_on_the_first_line_keeps_the_bom(shop):
    shop.edit_by_hand("\ufeff- a\r\n")
    proposal = shop.write(Replace("- a", "- b"))
    shop.edit_by_hand(shop.text + "- c\r\n")
    shop.take_back(proposal)
    assert shop.text == "\ufeff- a\r\n- c\r\n"


def test_an_undo_keeps_a_missing_final_newline_and_takes_out_a_heading_above_older_text(shop):
    shop.edit_by_hand(text := HEAD + "Words.\n\n## Workflow\n- Ship.")
    first, second = shop.write(bullet("Test.")), shop.write(Replace("Words.", "## About\n\nWords."))
    shop.take_back(first)
    shop.take_back(second)
    assert shop.text == text


def test_undo_names_the_later_proposal_that_touched_its_lines(shop):
    first, later = shop.write(bullet("Test.")), shop.write(Replace("Test.", "Test twice."))
    text = shop.text
    with pytest.raises(WorkshopError, match=rf"line 10 \('- Test.'\), in proposal {later.id}"):
        shop.take_back(first)
    assert (shop.text, shop.status_of(first)) == (text, "applied")


def test_undo_refuses_to_strand_a_line_that_was_put_in_its_fence(shop):
    proposal = shop.write(Append("Workflow", "```\nmake\n```"))
    shop.edit_by_hand(shop.text.replace("make\n", "make\nmake install\n"))
    with pytest.raises(WorkshopError, match="a later edit touched"):
        shop.take_back(proposal)


@settings(max_examples=60)
@given(DOCUMENTS, st.data())
def test_apply_then_undo_gives_the_same_bytes(text, data):
    start = data.draw(st.integers(0, len(text)))
    replaces = st.builds(Replace, st.integers(1, 30).map(lambda n: text[start : start + n]), BODIES | st.just(""))
    change = data.draw(st.builds(Append, SECTIONS, BODIES) | replaces)
    with fresh_driver() as shop:
        shop.edit_by_hand(text)
        try:
            status, proposal = (outcome := shop.offer(change)).status, outcome.proposal
        except WorkshopError:
            status = "refused"
        assume(status == "pending")
        shop.approve(proposal)
        assert shop.text != text
        shop.take_back(proposal)
        assert shop.text == text


@settings(max_examples=30)
@given(
    st.lists(st.tuples(st.sampled_from(["Workflow", "Notes", "New"]), st.sampled_from(SHAPES)), min_size=2, max_size=5),
    st.data(),
)
def test_undoing_appends_in_any_order_keeps_the_others_and_ends_where_it_began(additions, data):
    start = HEAD + "## Workflow\n\n- Build.\n\n## Notes\n\n```sh\nls\n```\n"
    with fresh_driver() as shop:
        shop.edit_by_hand(start)
        standing = [shop.write(Append(section, shape.format(n))) for n, (section, shape) in enumerate(additions)]
        for proposal in data.draw(st.permutations(standing)):
            shop.take_back(proposal)
            standing = [other for other in standing if other is not proposal]
            assert proposal.change.body not in shop.text
            assert all(f"\n{other.change.body}\n" in shop.text for other in standing)
        assert shop.text == start


@settings(max_examples=20)
@given(
    st.dictionaries(st.integers(0, 5), st.sampled_from(["- New {}.\n", "- New {0}.\n- More {0}.\n"]), min_size=2),
    st.data(),
)
def test_undoing_one_of_several_replaces_keeps_the_others(changes, data):
    lines = [f"- Old {n}.\n" for n in range(6)]
    undone = data.draw(st.sampled_from(sorted(changes)))
    with fresh_driver() as shop:
        shop.edit_by_hand(HEAD + "".join(lines))
        applied = {n: shop.write(Replace(lines[n], new.format(n))) for n, new in changes.items()}
        shop.take_back(applied.pop(undone))
        assert shop.text == HEAD + "".join(applied[n].change.body if n in applied else lines[n] for n in range(6))


@settings(max_examples=50)
@given(st.integers(0, 4), st.dictionaries(st.integers(0, 4), st.sampled_from(["", "- {} ask\n", "- new\n- {}\n"])))
def test_a_replace_is_stale_exactly_when_a_hand_edit_touched_its_line(target, edits):
    lines = [f"- {n}\n" for n in range(5)]
    edited = HEAD + "".join(edits.get(n, line).format(n) for n, line in enumerate(lines))
    with fresh_driver() as shop:
        shop.edit_by_hand(HEAD + "".join(lines))
        proposal = shop.queue(Replace(f"- {target}", "- replaced"))
        shop.edit_by_hand(edited)
        if lines[target] in edited:
            shop.approve(proposal)
        else:
            with pytest.raises(StaleError):
                shop.approve(proposal)
        assert shop.text == edited.replace(lines[target], "- replaced\n")
