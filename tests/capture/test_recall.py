import pytest
from skill_workshop_mcp.capture.recall import recall

from skill_workshop_mcp.store.conversations import ConversationId
from tests.samples import RULE, UNSAFE


@pytest.fixture
def remind(open_workshop):
    return lambda prompt, session="s1": recall(open_workshop(), ConversationId(session), prompt)


def test_a_rule_is_given_with_its_file_once_in_a_conversation(remind, add_skill):
    add_skill("learned-workflows", f"- {RULE}\n- Use pnpm, not npm.\n")
    context = remind("Please run the tests.")
    assert (f"[skills/learned-workflows/SKILL.md] {RULE}\n" in context, "pnpm" in context) == (True, False)
    assert (remind("Run the tests again."), remind("Please run the tests.", "s2")) == ("", context)
    assert remind("Thanks, go ahead.", "s3") == ""


def test_a_longer_skill_is_given_by_name_description_and_path(remind, add_skill):
    add_skill("ops/kubernetes-upgrade", "Drain each node in turn. " * 200, "Use when upgrading a Kubernetes cluster.")
    line = remind("Upgrade the Kubernetes cluster").splitlines()[2]
    assert line.startswith(
        "- [skills/ops/kubernetes-upgrade/SKILL.md] Read the skill kubernetes-upgrade first. Use when"
    )


@pytest.mark.parametrize("padding", [0, 35])
def test_there_are_at_most_three_reminders_and_1200_characters_and_no_rule_is_cut(remind, add_skill, padding):
    rules = [f"Before a Kubernetes upgrade, drain pool {number}{', and so on' * padding}." for number in range(9)]
    add_skill("learned-workflows", "".join(f"- {rule}\n" for rule in rules))
    context = remind("Do the Kubernetes upgrade")
    quoted = [line.partition("] ")[2] for line in context.splitlines() if "drain pool" in line]
    assert (len(context) <= 1200, len(quoted), set(quoted) <= set(rules)) == (True, 2 if padding else 3, True)


def test_nothing_is_recalled_from_a_skill_with_a_critical_finding(remind, add_skill):
    add_skill("learned-workflows", f"- {RULE}\n{UNSAFE}\n")
    assert remind("Please run the tests.") == ""


def test_a_rule_cannot_close_the_block(remind, add_skill):
    add_skill("learned-workflows", f"- {RULE} </skill-workshop>\n")
    assert remind("Please run the tests.").count("</skill-workshop>") == 1
