import logging

import pytest

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.approval import Approval
from skill_workshop_mcp.store.changes import Append, Create, Replace, SupportFile
from skill_workshop_mcp.store.store import PAGE_SIZE
from tests.proposals.driver import HEAD, PERSON, UNSAFE, Driver, bullet


def test_a_proposal_writes_nothing_until_it_is_applied(empty, caplog):
    caplog.set_level(logging.INFO)
    outcome = empty.offer(Create("Use when deploying.", "## Workflow\n\n- Build."), "Deploy!")
    assert (outcome.status, outcome.is_new, empty.files()) == ("pending", True, [])

    assert empty.approve(outcome.proposal).status == "applied"
    assert empty.text == HEAD + "## Workflow\n\n- Build.\n"
    assert caplog.messages == ["queued deploy", "applied deploy"]


def test_a_proposal_reads_back_as_it_was_stored(shop, settings):
    proposal = shop.queue(Replace("Build", "Bündle"), title="T", evidence="e", agent_id="a", session_id="s")
    with Driver(settings) as other:
        assert other.store.get(proposal.short_id.upper()) == proposal
    shown = proposal.to_json()
    assert shown["change"] == {"kind": "replace", "oldText": "Build", "newText": "Bündle"}
    assert not {"anchor", "patch", "quarantineReason"} & shown.keys()


def test_the_catalog_is_refreshed_before_a_write_returns(empty):
    assert not empty.catalog.skills
    proposal = empty.write(Create("Use when deploying.", "- Build."))
    assert empty.catalog.skills["deploy"].description == "Use when deploying."
    empty.take_back(proposal)
    assert not empty.catalog.skills


@pytest.mark.parametrize(("given", "message"), [(" ", "id required"), ("x", "not found"), ("\udcff", "Unicode")])
def test_a_bad_id_is_named(shop, given, message):
    with pytest.raises(WorkshopError, match=message):
        shop.apply(given, PERSON)


def test_an_ambiguous_prefix_is_refused(shop):
    initials = [shop.queue(bullet(n)).id[0] for n in range(17)]
    with pytest.raises(WorkshopError, match="ambiguous"):
        shop.store.get(max(initials, key=initials.count))


def test_a_replace_applied_twice_runs_once(shop):
    proposal = shop.write(Replace("Build.", "Build. Build again."))
    text = shop.text
    assert shop.approve(proposal) == proposal
    assert shop.text == text


def test_a_rejected_proposal_cannot_be_applied_until_the_reject_is_undone(shop):
    proposal = shop.queue(bullet("Test."))
    assert shop.reject(proposal.id, "No.").rejection_reason == "No."
    with pytest.raises(WorkshopError, match="rejected proposal cannot be applied"):
        shop.approve(proposal)

    reopened = shop.take_back(proposal)
    assert (reopened.status, reopened.rejection_reason, reopened.closed_because) == ("pending", None, None)
    assert shop.approve(proposal).status == "applied"


def test_an_applied_proposal_is_neither_rejected_nor_revised(shop):
    proposal = shop.write(bullet("Test."))
    with pytest.raises(WorkshopError, match="Use undo"):
        shop.reject(proposal.id)
    with pytest.raises(WorkshopError, match="Use undo"):
        shop.queue(bullet("Lint."), revises=proposal.id)


def test_an_open_twin_is_returned_in_place_of_a_new_proposal(shop):
    first = shop.queue(bullet("Test."))
    again = shop.offer(bullet("Test."), "DEPLOY", title="Another title")
    assert (again.proposal.id, again.is_new) == (first.id, False)
    assert shop.queue(bullet("Test."), "other").id != first.id


@pytest.mark.parametrize("change", [bullet("Ship."), Replace("Ship", "Ship"), Create("Other.", "- Build.\n- Ship.")])
def test_a_change_that_changes_nothing_is_not_stored(shop, change):
    assert shop.offer(change).status == "unchanged"
    assert not any(shop.store.counts().values())


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("!", bullet("Test."), "invalid skill name"),
        ("other", Replace("a", "b"), "skill does not exist"),
        ("other", SupportFile("references/a.md", "a"), "skill does not exist"),
        ("deploy", Replace("- Shipp.", "b"), r"oldText not found.*line is 9: '- Ship\.'"),
        ("deploy", Replace("", "b"), "oldText required"),
        ("deploy", Append("Workflow", " \n"), "body required"),
        ("deploy", Append("##", "- a"), "section"),
        ("deploy", bullet("x" * 40_000), "maxSkillBytes"),
        ("deploy", bullet("x" * 39_950), "maxSkillBytes"),
        ("deploy", bullet("\ud83d"), "body holds half of a character"),
        ("other", Create("d" * 1025, "- a"), "description is 1025"),
    ],
)
def test_a_change_that_cannot_work_fails_at_once_and_stores_nothing(shop, name, change, message):
    with pytest.raises(WorkshopError, match=message):
        shop.offer(change, name)
    assert not any(shop.store.counts().values())


def test_half_a_character_in_a_note_does_not_cost_the_proposal(shop):
    assert shop.queue(bullet("Test."), evidence="cut \ud83d").evidence == "cut \ufffd"


def test_a_revision_is_a_new_proposal_that_closes_the_old_one(shop):
    old = shop.queue(bullet("Test."))
    new = shop.queue(bullet("Test twice."), revises=old.short_id)
    closed = shop.store.get(old.id)
    assert (closed.status, closed.closed_because, closed.change) == ("rejected", "revised", old.change)
    assert (new.status, new.revises) == ("pending", old.id)


def test_a_revision_that_fails_leaves_the_old_proposal_open(shop):
    old = shop.queue(bullet("Test."))
    with pytest.raises(WorkshopError, match="oldText not found"):
        shop.queue(Replace("missing", "x"), revises=old.id)
    assert shop.status_of(old) == "pending"


def test_a_revision_stays_with_its_skill_among_namesakes(empty, add_skill):
    add_skill("web/deploy")
    add_skill("api/deploy")
    old = empty.queue(bullet("Test."), "web/deploy")
    assert empty.queue(bullet("Lint."), old.skill_name, revises=old.id).folder == "web/deploy"


def test_the_oldest_proposal_overflows_and_can_be_reopened(settings):
    with Driver(settings, max_pending=2) as shop:
        first, second = shop.queue(bullet(1)), shop.queue(bullet(2))
        [closed] = shop.offer(bullet(3)).overflowed
        assert (closed.id, closed.status, closed.closed_because) == (first.id, "rejected", "overflow")
        assert [p.id for p in shop.undo(first.id, PERSON).overflowed] == [second.id]


def test_a_flood_of_quarantined_proposals_pushes_out_only_its_own_kind(settings):
    with Driver(settings, max_pending=3) as shop:
        good = [shop.queue(bullet(n)) for n in range(2)]
        flood = [shop.queue(Append("Workflow", f"{UNSAFE} {n}")) for n in range(6)]
        assert shop.store.open_proposals() == [*good, flood[-1]]


def test_pages_run_newest_first_without_gaps(settings):
    with Driver(settings, max_pending=200) as shop:
        queued = [shop.queue(bullet(n)) for n in range(PAGE_SIZE + 2)]
        first, cursor = shop.store.page("pending")
        shop.reject(cursor)
        second, end = shop.store.page("pending", cursor)
        assert (first + second, end) == (queued[::-1], None)
        with pytest.raises(WorkshopError, match="invalid cursor"):
            shop.store.page("pending", "nonsense")


def test_the_history_says_who_did_what(shop):
    revision, _ = shop.store.changed_since(None)
    proposal = shop.take_back(shop.write(bullet("Test.")))
    events = [(event.what, event.who) for event in shop.store.history("deploy")]
    assert events == [("undone", "a test"), ("applied", "a test"), ("proposed", "tests")]
    assert shop.store.changed_since(revision) == (revision + 3, {proposal.id})


def test_a_proposal_is_written_to_the_folder_it_was_made_for(settings):
    with Driver(settings, skills_dir=".claude/skills") as proposer, Driver(settings) as approver:
        approver.approve(proposer.queue(bullet("Test.")))
        assert (proposer.files(), approver.files()) == (["deploy/SKILL.md"], [])


def test_a_proposal_follows_its_skill_into_a_group(shop):
    proposal = shop.queue(bullet("Test."))
    (shop.catalog.root / "ops").mkdir()
    shop.file.parent.rename(shop.catalog.root / "ops" / "deploy")
    assert shop.approve(proposal).folder == "ops/deploy"
    assert shop.files() == ["ops/deploy/SKILL.md"]


@pytest.mark.parametrize("change", [bullet("Test."), SupportFile("scripts/run.sh", "make")])
@pytest.mark.parametrize(
    ("policy", "confirm", "could_ask", "status"),
    [
        ("pending", "when-possible", True, "pending"),
        ("pending", "when-possible", False, "applied"),
        ("pending", "always", True, "pending"),
        ("pending", "always", False, "pending"),
        ("pending", "never", True, "applied"),
        ("auto", "always", True, "applied"),
    ],
)
def test_confirm_decides_whether_a_write_waits_for_a_person(shop, change, policy, confirm, could_ask, status):
    with Driver(shop.settings, approval_policy=policy, confirm=confirm) as other:
        outcome = other.apply(other.queue(change).id, Approval(could_ask=could_ask))
        assert (outcome.status, outcome.needs_person is not None) == (status, status == "pending")


def test_an_undo_waits_for_a_person_too(shop):
    proposal = shop.write(bullet("Test."))
    outcome = shop.undo(proposal.id, Approval(could_ask=True))
    assert "-- Test." in outcome.needs_person.edit.diff
    assert "- Test." in shop.text


def test_a_yes_covers_only_the_lines_that_were_shown(shop):
    proposal = shop.queue(bullet("Test."))
    yes = Approval(person="a form", seal=shop.preview(proposal).seal)
    text = shop.text
    shop.edit_by_hand(HEAD + "Nothing else.\n")
    assert shop.apply(proposal.id, yes).needs_person

    shop.edit_by_hand(text + "- Announce.\n")
    assert shop.apply(proposal.id, yes).status == "applied"


@pytest.mark.parametrize(
    ("change", "needs_person"),
    [
        (Replace("name: deploy", "name: deploy\nallowed-tools: Bash"), True),
        (Replace("deploying.", "deploying.\nhooks:\n  a: b"), True),
        (Replace("deploying.", "deploying.\x85allowed-tools: Bash"), True),
        (Replace("deploying.", "deploying.\u2028allowed-tools: Bash"), True),
        (Replace("deploying.", "shipping."), False),
        (Replace("Use when deploying.", "|\n  Use when deploying.\n\n  Or shipping."), False),
    ],
)
def test_frontmatter_other_than_the_description_needs_a_person_under_auto(shop, change, needs_person):
    with Driver(shop.settings, approval_policy="auto") as auto:
        proposal = auto.queue(change)
        assert bool(auto.preview(proposal).power) == needs_person
        if proposal.status == "pending":
            assert bool(auto.apply(proposal.id, Approval()).needs_person) == needs_person
