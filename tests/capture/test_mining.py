from contextlib import closing

import pytest

from skill_workshop_mcp.capture.corrections.finder import Correction
from skill_workshop_mcp.capture.mining import History, Mining
from skill_workshop_mcp.hosts.transcripts import Prompt
from skill_workshop_mcp.proposals.approval import AT_COMMAND_LINE, Approval
from skill_workshop_mcp.proposals.rule_drafts import RuleDrafts
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.store.proposal import Notes
from tests.samples import CORRECTION, RULE, TOKEN

BAN = "Never force push to main."
HISTORY = {
    "a": ["From now on, use pnpm.", CORRECTION, "Fix the header.", CORRECTION],
    "b": ["Always run migrations before tests.", BAN],
    "c": [CORRECTION, BAN],
}


@pytest.fixture
def mine():
    """Queue the clear rules of some conversations, the oldest first."""
    histories = []

    def mine(workshop, **conversations):
        histories.append(history := History())
        history.read(Prompt(name, text, "claude") for name, texts in conversations.items() for text in texts)
        mining = Mining(workshop, history)
        mining.queue_clear_rules()
        return mining

    yield mine
    for history in histories:
        history.close()


def titles(mining):
    return [proposal.title for proposal in mining.queued]


def candidates(mining):
    return [saying.text for saying in mining.candidates()]


def test_repeats_are_grouped_ranked_and_only_queued(mine, open_workshop, workspace):
    mined = mine(open_workshop(approvalPolicy="auto"), **HISTORY)
    assert [(proposal.status, proposal.reason) for proposal in mined.queued] == [
        ("pending", "Correction said 4 times in 3 conversations."),
        ("pending", "Correction said 2 times in 2 conversations."),
        ("pending", "Correction said 1 time in 1 conversation."),
    ]
    assert (mined.queued[0].title, (workspace / "skills").exists()) == (RULE, False)


def test_only_what_fits_is_queued_and_a_second_run_adds_nothing_twice(mine, open_workshop):
    workshop = open_workshop(maxPending=2)
    [waiting] = mine(workshop, z=["From now on, sign every commit."]).queued
    first = mine(workshop, **HISTORY)
    assert (titles(first), first.remaining) == ([RULE], 2)
    assert workshop.store.get(waiting.id).status == "pending"
    with Workshop(workshop.settings, actor=AT_COMMAND_LINE) as person:
        person.reject(first.queued[0].id)
    second = mine(workshop, **HISTORY)
    assert (titles(second), second.known, second.remaining) == ([BAN], 1, 1)


def test_a_chore_is_no_rule_however_often_it_is_asked_for(mine, open_workshop):
    chores = ["commit and push", "Fix the header and make sure to run the linter."]
    assert mine(open_workshop(), **dict.fromkeys("abcde", chores)).queued == []


def test_rules_that_are_alike_come_first_and_none_is_dropped(mine, open_workshop):
    alike = ["Never push to main.", "Never force push to main."]
    mined = mine(open_workshop(), a=alike[:1], b=alike[1:], c=[CORRECTION])
    assert (sorted(titles(mined)[:2]), titles(mined)[2:]) == (sorted(alike), [RULE])


def test_a_rule_that_was_taken_back_later_is_not_queued(mine, open_workshop):
    old, new = ["Always squash commits."], ["Never squash commits."]
    mined = mine(open_workshop(), a=old, b=old, c=new)
    assert (titles(mined), mined.known, candidates(mined)) == (new, 1, [])


def test_old_words_close_no_waiting_proposal(mine, open_workshop):
    workshop = open_workshop()
    [waiting] = mine(workshop, new=["Never squash commits."]).queued
    mine(workshop, old=["Always squash commits."])
    assert workshop.store.get(waiting.id).status == "pending"


def test_old_words_do_not_bring_back_a_forgotten_rule(mine, add_rules, settings):
    add_rules(BAN)
    with Workshop(settings, actor=AT_COMMAND_LINE) as person:
        [draft] = RuleDrafts(person).forgetting(rule_id(BAN), Notes())
        person.apply(person.propose(draft).proposal.id, Approval(person=AT_COMMAND_LINE))
        mined = mine(person, a=[BAN])
        assert (mined.queued, mined.known) == ([], 1)


def test_a_rule_in_the_hosts_own_file_is_left_alone(mine, open_workshop, workspace):
    (workspace / "CLAUDE.md").write_text(f"- {BAN}\n")
    mined = mine(open_workshop(), a=[BAN])
    assert (mined.queued, mined.known, candidates(mined)) == ([], 1, [])


def test_a_rule_that_cannot_be_queued_is_counted(mine, open_workshop, add_rules):
    add_rules(*(f"Keep part {number} of the ledger in order." for number in range(60)))
    mined = mine(open_workshop(maxSkillBytes=1024), a=["From now on, wrap prose at 80 columns."], b=[BAN])
    assert mined.failed == 2
    mined.queue(Correction("word " * 1000, ""), next(mined.candidates()), "reviewer")
    assert (mined.failed, mined.queued) == (3, [])


def test_a_correction_of_several_conversations_comes_first_but_a_pasted_template_does_not(mine, open_workshop):
    template = "Never mind the style, and do not ask me. " + "Look at the pull request and its checks. " * 6
    echoes = ["no, use pnpm", "no, use pnpm instead"]
    once = "why did you commit that? I told you not to"
    found = candidates(mine(open_workshop(), a=[once, template, echoes[0]], b=[template, echoes[1]], c=[template]))
    assert (sorted(found[:2]), found[2]) == (echoes, once)


def test_a_message_goes_to_a_model_only_for_what_its_clear_rules_leave(mine, open_workshop):
    mixed = f"{BAN}\n\nAnd why did you commit that? I told you not to."
    assert candidates(mine(open_workshop(), a=[CORRECTION, mixed, "Add a footer."])) == [mixed]


def test_a_long_message_is_masked_before_it_is_cut():
    text = "Why did you commit that again? " * 12 + f"It has {TOKEN} \ud800 " + "line\n" * 50_000
    with closing(History()) as history:
        history.read([Prompt("a\ud800", text, "claude")])
        [saying] = history.ranked(rules=False)
    assert (TOKEN[:8] in saying.text, "[REDACTED]" in saying.text, len(saying.text) < 1000) == (False, True, True)


def test_the_copy_in_a_resumed_conversation_is_not_said_again():
    said = [("a", "1", BAN), ("fork", "1", BAN), ("fork", "2", BAN), ("other", "1", CORRECTION)]
    with closing(History()) as history:
        history.read(Prompt(name, text, "claude", prompt_id) for name, prompt_id, text in said)
        assert (history.prompts, [saying.times for saying in history.ranked(rules=True)]) == (3, [2, 1])


def test_the_comment_on_a_refusal_goes_to_a_model_whatever_its_words():
    with closing(History()) as history:
        history.read([Prompt("a", "Add a footer.", "claude"), Prompt("a", "Add a header.", "claude", is_refusal=True)])
        assert [saying.text for saying in history.ranked(rules=False)] == ["Add a header."]
