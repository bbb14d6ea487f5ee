"""What each client is told as it connects, and asked in a form."""

import pytest

from tests.samples import RULE, YES, scripted
from tests.setup.wired import set_up

MANY = [f"Keep the module number {n} free of import cycles." for n in range(100)]


def test_a_client_with_no_hook_gets_the_rules_and_one_with_a_hook_does_not(era, start, add_rules):
    add_rules(RULE)
    set_up("claude")
    greetings = [start(name=name).greeting["instructions"] for name in ("peer", "claude-code")]
    assert [RULE in text for text in greetings] == [True, False]


@pytest.mark.parametrize(("name", "room"), [("claude-code", 4096), ("codex-mcp-client", 250)])
def test_they_are_cut_to_what_the_client_passes_on(name, room, start, add_rules):
    add_rules(*MANY)
    text = start(name=name).greeting["instructions"]
    given = [rule for rule in MANY if rule in text]
    assert text.startswith(f"{len(MANY) - len(given)} more: call `rules`")
    assert [rule for rule in MANY if rule in text[:room]] == given != []


def test_claude_code_is_not_asked_about_lines_that_it_would_hide(era, start, add_rules):
    add_rules("Be brief.")
    server = start(name="claude-code", person=scripted(YES))
    assert server.call("suggest", skillName="release", body="- Tag.\n" * 20, apply=True)["status"] == "pending"
    assert server.call("remember", rule=RULE, apply=True)["status"] == "applied"
    assert [form["params"]["message"].split("\n")[1:] for form in server.asked] == [[f"+- {RULE}"]]
