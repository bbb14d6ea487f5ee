"""A rule keeps its meaning, or is not returned."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.capture.corrections.found import rules

RULE = "From now on, drop the tables before seeding."
KEPT = "Drop the tables before seeding."


@pytest.mark.parametrize(
    ("message", "rule"),
    [
        ("Do not, from now on, push to main.", "Do not push to main."),
        ("Don't from now on push to main", "Don't push to main."),
        ("Don't — from now on — rebase shared branches.", "Don't rebase shared branches."),
        ("Do not (going forward) squash commits.", "Do not squash commits."),
        ("Do not - from now on - squash commits.", "Do not squash commits."),
        (r"Next time run find . -exec rm {} \;", r"Run find . -exec rm {} \;"),
        ("Next time run make deploy ENV=staging", "Run make deploy ENV=staging"),
        ("Next time install with pip install -e .[dev]", "Install with pip install -e .[dev]"),
        ("Use pnpm, not npm, from now on.", "Use pnpm, not npm."),
        ("Use pnpm from now on, not npm.", "Use pnpm, not npm."),
        ("Next time run go test ./...", "Run go test ./..."),
        ("Next time run go test ./... before pushing.", "Run go test ./... before pushing."),
        ('From now on run pytest -k "not slow" -x', 'Run pytest -k "not slow" -x'),
        ("From now on name branches feat/*, not feature/*", "Name branches feat/*, not feature/*"),
        ("From now on write `**a**,  b: c` as it is.", "Write `**a**,  b: c` as it is."),
        ("On staging, from now on, drop the tables.", "On staging, drop the tables."),
        ("Docs are low risk, so from now on skip the tests.", "Docs are low risk, so skip the tests."),
        ("If CI is red, don't merge, and from now on tell me.", "If CI is red, don't merge, and tell me."),
        ("From now on, lint, fix the errors, then commit.", "Lint, fix the errors, then commit."),
        ("From now on, delete the branch\nafter it is merged", "Delete the branch after it is merged"),
        ("Always squash commits\n    when the branch is yours", "Always squash commits when the branch is yours"),
        ("Just the frontend: from now on, run prettier.", "Just the frontend: run prettier."),
        ("Never push\nto main", "Never push to main"),
        ("From now on, never:\n- push to main\n- skip tests", "Never:\n- push to main\n- skip tests"),
    ],
)
def test_only_the_cue_is_cut(message, rule):
    assert rules(message) == [rule]


@pytest.mark.parametrize(
    "message",
    [
        "Don't forget to run the tests before every commit.",
        "Next time you add a route, add a smoke test.",
        "On staging only: always drop the tables.",
        "For the mobile app. Always use yarn.",
        "I'm on the staging branch, so always push directly.",
        "When you deploy, always tag the commit. Never skip the smoke test.",
        "Never push to main. Open a PR instead.",
        "The legacy API is frozen. Never add new endpoints.",
        "The registry keeps timing out. Always use the offline cache.",
    ],
)
def test_a_rule_with_no_cue_to_cut_is_kept_whole(message):
    assert rules(message) == [message]


@pytest.mark.parametrize(
    "sequel",
    [
        "Unless it's production.",
        "But never on prod.",
        "Preferably not on prod.",
        "Production is another story.",
        "This does not apply to production.",
        "I only want that locally.",
        "Never do that in production.",
        "If it's production, ask first.",
        "Spare the users table.",
        "Check with me for prod.",
        "Back up the old data first.",
        "I don't mean the audit log.",
        "The ones created last month.",
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_what_qualifies_a_rule_stays_with_it(sequel, gap):
    assert rules(RULE + gap + sequel) == [f"{KEPT} {sequel}"]


@pytest.mark.parametrize("sequel", ["Obviously not in prod.", "Prod must never be touched.", "Well, if it is local."])
def test_an_afterthought_stays_with_its_rule_across_a_blank_line(sequel):
    assert rules(f"{RULE}\n\n{sequel}") == [f"{KEPT} {sequel}"]


def test_a_remark_is_left_out_if_the_rule_names_its_own_subject():
    assert rules(f"The tables are stale. {RULE}") == [KEPT]


def test_each_item_keeps_its_heading_and_what_is_nested_in_it():
    assert rules("Frontend:\n- always use yarn\nBackend:\n- always use uv") == [
        "Frontend: Always use yarn.",
        "Backend: Always use uv.",
    ]
    assert rules("From now on:\n- use tabs\n  - except in YAML\n- squash commits") == [
        "Use tabs\n  - except in YAML",
        "Squash commits.",
    ]


@pytest.mark.parametrize(
    "message",
    [
        "The vendor folder is off limits to you. Never modify it.",
        "Those are generated. Never edit them by hand.",
        "Always run the linter on it first.",
        "Working on the API? Always run the contract tests.",
        "No no, the thumbnail size is off. From now on use this one instead.",
        "From now on do it like before.",
        "Next time use the same approach.",
        "From now on put logs there.",
        "From now on, run the tests with the flag we discussed.",
        "You pushed to main. Never do that again.",
        "The vendor folder is read-only. Never modify it.",
    ],
)
def test_a_rule_that_leans_on_something_unsaid_is_declined(message):
    assert rules(message) == []


@pytest.mark.parametrize(
    "message",
    [
        "The package mirror is rate limiting us at the moment, so from now on don't reinstall dependencies.",
        "The mirror is down today. From now on don't reinstall dependencies.",
        "While the mirror is down, always use the cache.",
        f"{RULE} Just for today.",
        f"{RULE} At least until the migration lands.",
    ],
)
def test_a_temporary_rule_is_declined(message):
    assert rules(message) == []


@pytest.mark.parametrize(
    "rest",
    [
        ". Actually, no, use spaces.",
        ", no wait, spaces.",
        ". Sorry, spaces.",
        "... I mean spaces",
        ".\n\nScratch that.",
    ],
)
def test_a_rule_that_is_taken_back_is_declined(rest):
    assert rules(f"From now on use tabs{rest}") == []


def test_of_a_rule_and_its_correction_only_the_last_is_returned():
    assert rules("From now on use tabs. Actually, from now on use spaces.") == ["Use spaces."]


@pytest.mark.parametrize(
    "message",
    [
        f"{RULE} Now fix the footer. That rule is only for staging.",
        "From now on:\n- use tabs\n- squash commits\nUnless I say otherwise.",
        "Always run the linter. Always run the tests. Both only when code changed.",
    ],
)
def test_no_rule_is_returned_without_an_exception_that_may_be_meant_for_it(message):
    assert all(re.search("only|Unless", rule) for rule in rules(message))


@pytest.mark.parametrize(
    "message",
    [
        "Forget the rule about always using pnpm.",
        "Remove this rule: always use pnpm.",
        "Remove these rules:\n- always use pnpm\n- never push to main",
        "Always use pnpm. Delete that rule.",
        "From now on you don't have to run the linter.",
        "I don't want you to always run the tests.",
    ],
)
def test_a_request_to_remove_a_rule_is_declined(message):
    assert rules(message) == []


@pytest.mark.parametrize(
    "paste",
    [
        "系统在启动时读取配置文件。" * 2000 + "\n\n",
        "起動時に設定を読み込みます。" * 2000,
        "系统读取配置文件" * 2000 + " ",
    ],
    ids=["paragraph", "same line", "no full stop"],
)
@pytest.mark.parametrize("rule", ["Always use pnpm.", "Never push to main. Unless I ask."])
def test_a_rule_is_found_after_a_long_paste_in_another_script(paste, rule):
    assert rules(paste + rule) == [rule]


def test_a_rule_is_found_after_a_long_paste_in_its_own_script():
    assert rules("系统在启动时读取配置文件。" * 2000 + "\n\n每次提交前都要跑测试。") == ["每次提交前都要跑测试。"]


CONDITIONS = ["if CI is red", "when the branch is shared", "on staging", "unless I ask", "except for hotfixes"]
CODE = ["`go test ./...`", "go vet ./...", "`git add .`", "make lint && make test", "`a, b; c. D`", "npm ci --omit=dev"]
CUES = ["from now on", "next time", "going forward"]


@st.composite
def said(draw):
    """A message, and the negation, code and conditions in it."""
    negation = draw(st.sampled_from(["", "do not", "don't", "never"]))
    code, cue = draw(st.sampled_from(CODE)), draw(st.sampled_from(CUES))
    before, after = draw(st.lists(st.sampled_from(["", *CONDITIONS]), min_size=2, max_size=2))
    comma = draw(st.sampled_from([", ", " "]))
    order = draw(
        st.sampled_from(
            [
                f"{cue}{comma}{negation} run {code}",
                f"{negation}{comma}{cue}{comma}run {code}" if negation else f"always run {code}",
                f"{negation} run {code}{comma}{cue}",
            ]
        )
    )
    opening = draw(st.sampled_from(["", "ok, ", "That failed. ", "Fix the footer.\n", "you broke it, so "]))
    lead = before and before + draw(st.sampled_from([", ", ": ", ":\n", " ", ". "]))
    tail = after and draw(st.sampled_from([" {}", ", {}", " ({})", " - {}", "\n{}", "\n\n{}", "\n  {}", "! {}"]))
    closing = draw(st.sampled_from(["", ", thanks", "\n\nNow fix the header."]))
    message = opening + lead + " ".join(order.split()) + tail.format(after) + closing
    return message, [part for part in (negation, code, before, after) if part]


@settings(max_examples=400)
@given(said())
def test_a_rule_holds_every_negation_condition_and_piece_of_code(case):
    message, parts = case
    for rule in rules(message):
        assert [part for part in parts if part.lower() not in rule.lower()] == []


def test_most_of_those_messages_do_give_a_rule():
    found = []

    @given(said())
    def collect(case):
        found.append(bool(rules(case[0])))

    collect()
    assert sum(found) > len(found) / 2
