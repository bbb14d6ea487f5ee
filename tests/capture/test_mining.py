from skill_workshop_mcp.capture.mining import mine
from skill_workshop_mcp.proposals.approval import AT_COMMAND_LINE
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.store.conversations import ConversationId
from tests.samples import CORRECTION, RULE


def prompts(**conversations):
    return [(ConversationId(name, "claude"), text) for name, texts in conversations.items() for text in texts]


HISTORY = prompts(
    a=["From now on, use pnpm.", CORRECTION, "Fix the header.", CORRECTION],
    b=["Always run migrations before tests.", "Never force push to main."],
    c=[CORRECTION, "Never force push to main."],
)


def test_repeats_are_grouped_ranked_and_only_queued(open_workshop, workspace):
    mined = mine(open_workshop(approvalPolicy="auto"), HISTORY)
    assert [(proposal.status, proposal.reason) for proposal in mined.queued] == [
        ("pending", "Correction said 4 times in 3 conversations."),
        ("pending", "Correction said 2 times in 2 conversations."),
        ("pending", "Correction said 1 time in 1 conversation."),
    ]
    assert (mined.queued[0].title, (workspace / "skills").exists()) == (RULE, False)


def test_only_what_fits_is_queued_and_a_second_run_adds_nothing_twice(open_workshop):
    workshop = open_workshop(maxPending=2)
    [waiting] = mine(workshop, prompts(z=["From now on, sign every commit."])).queued
    first = mine(workshop, HISTORY)
    assert ([p.title for p in first.queued], first.remaining) == ([RULE], 2)
    assert workshop.store.get(waiting.id).status == "pending"
    with Workshop(workshop.settings, actor=AT_COMMAND_LINE) as person:
        person.reject(first.queued[0].id)
    second = mine(workshop, HISTORY)
    assert ([p.title for p in second.queued], second.known, second.remaining) == (["Never force push to main."], 1, 1)


def test_an_instruction_that_recurs_in_three_conversations_is_a_rule(open_workshop):
    habit, task = ["Fix the header and make sure to run the linter."], ["Fix the failing test."]
    assert mine(open_workshop(), prompts(a=habit * 5, b=habit)).queued == []
    mined = mine(open_workshop(), prompts(a=habit + task, b=habit + task, c=habit + task))
    assert [proposal.title for proposal in mined.queued] == ["Run the linter."]
