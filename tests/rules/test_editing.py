from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.rules import editing, form
from skill_workshop_mcp.rules.identity import rule_id

PIECES = [
    *("## Standing rules\n", "## Workflow\n", "### Never\n", "## Never\n", "On staging only:\n", "Some prose.\n", "\n"),
    *("- One.\n", "- Two.\n  - paths: `a/`\n", "* Three.\n\n  More.\n", "1. Four.\n", "```\n- Code.\n```\n", "---\n"),
]
files = st.builds(
    lambda pieces, newline, bom: (bom + "---\nname: a\n---\n\n" + "".join(pieces)).replace("\n", newline),
    st.lists(st.sampled_from(PIECES), max_size=12),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["", "\ufeff"]),
)
skills = st.sampled_from(["learned-workflows", "release"])


def spelled(text, skill):
    return sorted(item.rule.spelled_out for item in form.rules_in(text, skill))


@given(files, skills)
def test_a_rule_goes_in_and_comes_out_with_its_meaning_and_every_other_rules(text, skill):
    grown = editing.with_rules(text, skill, "- New.\n  - forbid: `ls`")
    assert spelled(grown, skill) == sorted([*spelled(text, skill), "New. (forbid: ls)"])
    lines = iter(grown.splitlines(keepends=True))
    assert all(line in lines for line in text.splitlines(keepends=True))
    assert spelled(editing.without_items(grown, skill, [rule_id("New.")]), skill) == spelled(text, skill)


def test_taking_out_a_loose_item_leaves_one_blank_line():
    text = "- One.\n\n- Two.\n\n- Three.\n"
    assert editing.without_items(text, "learned-workflows", [rule_id("Two.")]) == "- One.\n\n- Three.\n"
