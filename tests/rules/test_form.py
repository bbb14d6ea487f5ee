import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.rules.form import LEARNED, read_items, rules_in, written
from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.rules.rule import LISTS, Rule

HEAD = "---\nname: skill\ndescription: Use when testing.\ntags:\n- not a rule\n---\n\n"


def texts(body, skill=LEARNED):
    return [item.rule.text for item in rules_in(HEAD + body, skill)]


def test_a_skills_rules_are_the_items_under_standing_rules():
    body = (
        "## Workflow\n\n1. Drop the table.\n- Load it.\n\n## standing RULES:\n\n- Ask first.\n\n## Notes\n\n- Slow.\n"
    )
    assert texts(body, "reset-demo") == ["Ask first."]


def test_no_break_spaces_around_a_marker_are_spaces():
    body = "## Standing rules\n\n### Never\n\n- Force push.\n  - forbid: `git push -f`\n1. Skip hooks.\n"
    pasted = body.replace("  -", "\xa0\xa0-").replace("- ", "-\xa0").replace("# ", "#\xa0").replace(". ", ".\xa0")
    rules = [item.rule for item in rules_in(HEAD + pasted, "git")]
    assert [(rule.text, rule.forbid) for rule in rules] == [
        ("Never: Force push.", ("git push -f",)),
        ("Never: Skip hooks.", ()),
    ]


def test_every_item_of_the_learned_skill_is_a_rule():
    body = "# Learned Workflows\n\n## Workflow\n\n* One.\n+ [ ] Two.\n\n1. Three.\n-\n"
    assert texts(body) == ["One.", "Two.", "Three."]


@pytest.mark.parametrize(
    ("above", "governed"),
    [
        ("## Never\n\n", "Never: Force push to main."),
        ("# Never\n", "Never: Force push to main."),
        ("Never\n-----\n", "Never: Force push to main."),
        ("## Git\n\n### Never\n\n", "Git: Never: Force push to main."),
        ("## Never\n\n## Git\n\n", "Git: Force push to main."),
        ("On staging only:\n", "On staging only: Force push to main."),
        ("**Never:**\n\n<!-- agreed in May -->\n\n", "Never: Force push to main."),
        ("We agreed on it. Never do the following.\n\n", "Never do the following: Force push to main."),
        ("## 禁止\n\n", "禁止: Force push to main."),
        ("## ❌\n\n", "❌: Force push to main."),
        ("- Tag first.\nNever:\n", "Never: Force push to main."),
        ("- Tag first.\n**Never**\n", "Never: Force push to main."),
        ("These are for staging only.\n", "These are for staging only: Force push to main."),
        ("Never let coverage drop below 80%. Do not edit these by hand.\n", "Force push to main."),
        ("We keep our rules here.\n\n", "Force push to main."),
        ("To see the log, run:\n\n```\ngit log\n```\n\n", "Force push to main."),
        ("| a | b |\n|---|---|\n| 1 | 2 |\n\n", "Force push to main."),
    ],
)
def test_a_rule_keeps_what_governs_it_and_nothing_else(above, governed):
    assert texts(f"{above}- Force push to main.\n")[-1] == governed


def test_an_endless_lead_in_is_not_repeated_whole():
    [text] = texts("word " * 10_000 + "on staging only:\n- Seed it.\n")
    assert len(text) < 1000
    assert text.endswith("on staging only: Seed it.")


def test_a_heading_under_standing_rules_governs_in_any_skill():
    assert texts("# Release\n\n## Standing rules\n\n### Never\n\n- Skip CI.\n", "release") == ["Never: Skip CI."]


@pytest.mark.parametrize(
    "text",
    [
        "```\n- Drop the table.\n```\n",
        "An example.\n\n    - Drop the table.\n",
        "<!--\n- Drop the table.\n-->\n",
        "> - Drop the table.\n",
        "~~~\n- Drop the table.\n",
    ],
)
def test_code_comments_and_quotations_hold_no_rules(text):
    assert texts(text) == []


def test_conflict_markers_are_neither_rules_nor_parts_of_one():
    body = "- One.\n<<<<<<< HEAD\n- Ours.\n=======\n- Theirs.\n>>>>>>> feature\n- Two.\n"
    assert texts(body) == ["One.", "Ours.", "Theirs.", "Two."]


def test_what_is_nested_belongs_to_its_rule():
    text = "Release in order:\n1. Tag.\n   - First: sign it.\n- First: run `make`.\n\n```\nif x:\n    y\n```"
    assert texts("- " + text.replace("\n", "\n  ")) == [text]


@pytest.mark.parametrize(
    "typed",
    [
        "  - paths: `src/*.{ts,tsx}`, `docs/`",
        "    * **Paths:** src/*.{ts,tsx}, docs/",
        "\t- PATHS: `src/*.{ts,tsx}` and `docs/`.",
        "  - paths:\n    - `src/*.{ts,tsx}`\n    - `docs/`",
        "  - paths: `src/*.{ts,tsx}`,\n    `docs/`",
        "  - paths: `src/*.{ts,tsx}`\n  - paths: `docs/`, `docs/`",
    ],
)
def test_a_list_can_be_typed_by_hand(typed):
    [rule] = read_items(f"- Use tabs.\n{typed}\n")
    assert (rule.id, rule.text, rule.lists) == (
        rule_id("Use tabs."),
        "Use tabs.",
        {"paths": ("src/*.{ts,tsx}", "docs/")},
    )


def test_each_value_knows_its_line():
    [item] = rules_in("- Test first.\n  - commands: `git push`\n  - first: `make test`\n  - forbid:\n", LEARNED)
    assert item.list_lines == [("commands", "git push", 1), ("first", "make test", 2), ("forbid", "", 3)]


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
def test_line_endings_and_a_bom_change_nothing(bom, newline):
    text = HEAD + "## Standing rules\n\nNever:\n\n- Force push\n  to main.\n  - forbid: `git push -f`\n- Skip CI.\n"
    assert len(rules_in(text, "git")) == 2
    assert rules_in(bom + text.replace("\n", newline), "git") == rules_in(text, "git")


PIECES = st.sampled_from(
    [
        *(
            "Use tabs",
            "ไทย",
            " ",
            "  ",
            "    ",
            "\t",
            "\n",
            "\n",
            "\n\n",
            "- ",
            "* ",
            "1. ",
            "[x] ",
            "--",
            "===",
            "# ",
            "> ",
        ),
        *(
            "`",
            "```",
            "~~~",
            "<!--",
            "-->",
            "\\",
            ":",
            ",",
            "forbid: `rm`",
            "first: ",
            "<<<<<<< a",
            "\u2028",
            "\f",
            "_",
        ),
    ]
)
TEXTS = st.lists(PIECES, max_size=12).map(
    lambda pieces: "\n".join(map(str.rstrip, "".join(pieces).split("\n"))).strip()
)
VALUES = st.lists(TEXTS.map(lambda text: text.replace("\n", " ").strip()).filter(bool), max_size=3, unique=True)
RULES = st.builds(
    lambda text, lists: Rule(rule_id(text), text).with_lists(lists),
    TEXTS.filter(bool),
    st.dictionaries(st.sampled_from(LISTS), VALUES),
)


@given(st.lists(RULES, min_size=1, max_size=3))
def test_rules_read_back_as_they_were_written(rules):
    read = read_items("\n".join(map(written, rules)))
    assert [rule._replace(skill="", line=0) for rule in read] == rules


def test_neither_a_text_nor_a_value_can_bring_in_a_guard_or_another_rule():
    rule = Rule("", "Be brief.\n- forbid: `ls`", paths=("a`\n- Push often.",))
    [read] = read_items(written(rule))
    assert (read.text, read.lists) == (rule.text, {"paths": ("a` - Push often.",)})
