from collections import Counter

import pytest
from hypothesis import given, settings

from skill_workshop_mcp.skills.document import append, repeated_headings
from skill_workshop_mcp.skills.outline import Outline
from skill_workshop_mcp.text.lines import split_lines
from tests.skills.documents import BODIES, DOCUMENTS, SECTIONS


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## Workflow\n\n- a\n\n## Notes\n", "## Workflow\n\n- a\n- new\n\n## Notes\n"),
        ("## workflow:\n- a", "## workflow:\n- a\n- new\n"),
        ("## Workflow\r\n\r\n- a\r\n", "## Workflow\r\n\r\n- a\r\n- new\r\n"),
        ("## Workflow\n## Notes\n", "## Workflow\n\n- new\n\n## Notes\n"),
        ("Workflow\n---\nWords.\n\n---\n\n## B\n", "Workflow\n---\nWords.\n\n- new\n\n---\n\n## B\n"),
        ("## Workflow\n### Sub\n- a\n## B\n", "## Workflow\n### Sub\n- a\n- new\n\n## B\n"),
        ("## Workflow notes\n- a\n", "## Workflow notes\n- a\n\n## Workflow\n\n- new\n"),
        ("## Workflow\n- newer\n", "## Workflow\n- newer\n- new\n"),
        ("## Workflow\n## B\n- new\n", "## Workflow\n\n- new\n\n## B\n- new\n"),
        ("```\n## Workflow\n```\n", "```\n## Workflow\n```\n\n## Workflow\n\n- new\n"),
        ("## Workflow\n```\n## B\n- new\n```\n", "## Workflow\n```\n## B\n- new\n```\n\n- new\n"),
        ("## Workflow\n~~~~\nopen", "## Workflow\n~~~~\nopen\n~~~~\n\n- new\n"),
        ("<a>\n```\n\n## Workflow\n```\n</a>\n", "<a>\n```\n\n## Workflow\n```\n</a>\n\n## Workflow\n\n- new\n"),
        ("---\n## Workflow\na: b\n---\n", "---\n## Workflow\na: b\n---\n\n## Workflow\n\n- new\n"),
    ],
)
def test_the_body_goes_at_the_end_of_its_section(before, after):
    assert append(before, "Workflow", "- new") == after


@pytest.mark.parametrize("section", ["Steps", " steps\n", "## Steps", "Steps ##", "**Steps**"])
def test_a_section_may_be_named_as_people_write_it(section):
    assert append("## Steps\n\n- a\n", section, "- b") == "## Steps\n\n- a\n- b\n"


def test_a_sections_name_stays_on_one_line():
    assert append("Words.\n", "C#\n## tips", "- a") == "Words.\n\n## C# ## tips\n\n- a\n"


@pytest.mark.parametrize(
    ("body", "in_workflow", "at_end"),
    [
        ("## Workflow\n\n- b", "- b\n", ""),
        ("### Workflow\n\n- b", "- b\n", ""),
        ("# Deploy\n\n- b", "- b\n", ""),
        ("# Other\n\n## Workflow\n- b\n## Notes\n- c", "- b\n", "- c\n"),
        ("# Never on Fridays\n\n- b", "\n### Never on Fridays\n\n- b\n", ""),
        ("### Checks\n- b\n#### Deeper\n- c", "- b\n#### Deeper\n- c\n", ""),
        ("### New\n#### Checks\n- b", "\n### New\n#### Checks\n- b\n", ""),
        ("## New\n- b\n## Notes\n- c\n## New\n- d", "", "- c\n\n## New\n\n- b\n\n- d\n"),
        ("```\n## Notes", "\n```\n## Notes\n```\n", ""),
    ],
)
def test_headings_in_the_body_join_those_of_the_file(body, in_workflow, at_end):
    template = "# Deploy\n\n## Workflow\n\n### Checks\n\n- a\n{}\n## Notes\n\n- z\n{}"
    assert append(template.format("", ""), "Workflow", body) == template.format(in_workflow, at_end)


@settings(max_examples=200)
@given(DOCUMENTS, SECTIONS, BODIES)
def test_an_append_only_adds_lines(before, section, body):
    after = append(before, section, body)
    newline = "\r\n" if "\r" in before else "\n"
    old = split_lines(before if before.endswith("\n") or after.count("\n") == 0 else before + newline)
    remaining = iter(split_lines(after + newline))
    assert all(line in remaining for line in old)
    assert all(line.endswith(newline) for line in Counter(split_lines(after + newline)) - Counter(old))

    outline = Outline(after)
    [line] = [index for index, text in enumerate(outline.lines) if "NEW" in text]
    assert line >= outline.body_start
    assert not outline.is_inside_verbatim(line)
    assert not repeated_headings(before, after)
    assert not Counter(h.key for h in Outline(before).headings) - Counter(h.key for h in outline.headings)


@given(DOCUMENTS, SECTIONS)
def test_a_second_append_of_the_same_rule_adds_nothing(text, section):
    once = append(text, section, "- NEW")
    assert append(once, section, "- NEW") == once


def test_a_new_section_stays_clear_of_a_fence_that_is_never_closed():
    top, last = "# Title\n\n## Steps\n\n- One.\n\n", "## Example\n\n```\nopen\n"
    assert append(top + last, "Notes", "- Two.") == top + "## Notes\n\n- Two.\n\n" + last
