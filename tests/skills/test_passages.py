import pytest

from skill_workshop_mcp.skills.passages import passages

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
- not a passage
```

    - nor is this

<!-- - Skip the tests. -->
"""


@pytest.mark.parametrize("saved", [SKILL, SKILL.replace("\n", "\r\n"), f"\ufeff{SKILL}"], ids=["lf", "crlf", "bom"])
def test_paragraphs_and_items_are_passages_and_code_and_comments_are_not(saved):
    expected = ["Ship on a weekday, with someone on call.", "Tag the commit.", "Sign the tag.", "Upload the wheel."]
    assert passages(saved) == expected
