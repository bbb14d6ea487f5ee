import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.skills.passages import Passage, passages

SKILL = """\
---
name: release
description: Use when releasing.
---

# Release

Ship on a weekday,
with someone on call.

- Tag the commit.
  - Sign the tag.
1. Upload the wheel.

```sh
- not a rule
```
"""


@pytest.mark.parametrize("saved", [SKILL, SKILL.replace("\n", "\r\n"), f"\ufeff{SKILL}"], ids=["lf", "crlf", "bom"])
def test_paragraphs_and_items_come_with_their_lines(saved):
    assert passages(saved) == [
        Passage(8, "Ship on a weekday,\nwith someone on call.", is_rule=False),
        Passage(11, "Tag the commit.\n  - Sign the tag.", is_rule=True),
        Passage(13, "Upload the wheel.", is_rule=True),
    ]


@pytest.mark.parametrize("marker", ["-", "*", "+", "•", "1.", "12)", "- [ ]", "- [x]"])
def test_a_rule_loses_its_marker(marker):
    assert passages(f"{marker} Lint first.") == [Passage(1, "Lint first.", is_rule=True)]


def test_an_indented_paragraph_belongs_to_the_item_above():
    assert [passage.text for passage in passages("- Lint.\n\n  Then test.\n\nDone.")] == [
        "Lint.\n  Then test.",
        "Done.",
    ]


def test_a_rule_keeps_the_command_nested_in_it():
    rule = "Reset the database:\n  ```sh\n  # drops everything\n  make reset\n  ```"
    assert [passage.text for passage in passages(f"- {rule}\n- Lint.")] == [rule, "Lint."]


def test_a_fence_ends_only_at_one_as_long():
    assert [passage.text for passage in passages("````md\n```\n- inside\n```\n````\n- outside")] == ["outside"]


def test_an_open_fence_takes_the_rest():
    assert [passage.text for passage in passages("- before\n~~~\n- inside")] == ["before"]


def test_a_rule_that_was_commented_out_is_not_a_passage():
    assert [passage.text for passage in passages("- Lint.\n<!--\n- Skip it.\n-->\n<!-- no -->\n- Test.")] == [
        "Lint.",
        "Test.",
    ]


def test_rulers_and_headings_only_separate():
    assert [passage.text for passage in passages("one\n***\ntwo\n## Three\n#4 is open")] == ["one", "two", "#4 is open"]


@given(st.lists(st.sampled_from(["- a", "  - b", "1. c", "text", "", "# h", "```", "  ```", "---", "<!--", "-->"])))
def test_a_passage_starts_on_the_line_that_it_names(lines):
    found = passages("\n".join(lines))
    assert [passage.line for passage in found] == sorted({passage.line for passage in found})
    assert all(lines[passage.line - 1].endswith(passage.text.split("\n")[0]) for passage in found)
