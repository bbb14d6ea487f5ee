import pytest

from tests.capture.corrections.found import rules

CUED = "From now on, always run the linter."
RULE = "Check the port before starting the server."
PASTES = {
    "fence": f"```\n{CUED}\n```",
    "tilde fence": f"~~~text\n{CUED}\n~~~",
    "docstring": f'"""\n{CUED}\n"""',
    "indented code": f"    {CUED}",
    "comment": f"// {CUED}",
    "block quote": f"> {CUED}",
    "timed log": f"2026-03-04T10:00:11Z {CUED}",
    "syslog": f"Mar  4 10:00:11 web cron[12]: {CUED}",
    "tagged log": f"[setup] {CUED}",
    "warning": f"npm warn config {CUED}",
    "exception": f"FutureWarning: {CUED}",
    "unhandled exception": f"Unhandled exception. System.IO.IOException: Closed. {CUED}",
    "uncaught error": f"Uncaught (in promise) TypeError: {CUED}",
    "cause": f"Caused by: java.lang.IllegalStateException: {CUED}",
    "linter finding": f"Dockerfile:7 DL3020 error: {CUED}",
    "compiler note": f"  --> src/main.rs:22:5\n   = note: {CUED}",
    "prose within output": f"$ brew install pg\n{CUED}\nError: permission denied",
    "transcript": f"User: {CUED}",
    "quotation": f'The docs say "{CUED}"',
    "inline code": f"It prints `{CUED}` twice.",
}


@pytest.mark.parametrize("paste", PASTES.values(), ids=PASTES)
def test_pasted_text_holds_no_rule(paste):
    assert rules(f"what is this?\n\n{paste}") == []


@pytest.mark.parametrize("paste", PASTES.values(), ids=PASTES)
def test_a_rule_before_or_after_a_paste_is_found_alone(paste):
    said = "Next time check the port before starting the server."
    assert rules(f"{said}\n\n{paste}") == rules(f"it failed\n\n{paste}\n\n{said}") == [RULE]


@pytest.mark.parametrize(
    "message",
    [
        f"```\n{CUED}",
        f"Translate this to French: {CUED}",
        f"how do you say this in German: {CUED}",
        f"in French please: {CUED}",
        "pon esto en inglés: A partir de ahora, usa siempre pnpm.",
        f"does this sound rude?\n\n{CUED}",
        f"is my email too harsh: {CUED}",
        f"Summarise this post:\n\n{CUED}",
        f"Here is their contributing guide:\n\n{CUED}",
        f"Implement this plan:\n\n# Plan\n\n{CUED}\n\n## Steps\n\nAlways run the tests.",
        "My manager said from now on always squash commits.",
    ],
)
def test_text_that_is_handed_over_holds_no_rule(message):
    assert rules(message) == []


def test_numbered_steps_stay_with_their_heading():
    message = "from now on when you cut a release:\n1. bump the version\n2) update the changelog\n3. tag it\n\nthanks"
    assert rules(message) == ["When you cut a release:\n1. bump the version\n2) update the changelog\n3. tag it"]


@pytest.mark.parametrize(
    "steps",
    [
        "1. run the tests 2. tag the commit",
        "1) run the tests, 2) tag the commit",
        "(1) run the tests; and then (2) tag the commit",
        "1. run the tests. 2. tag the commit",
    ],
)
def test_steps_on_one_line_stay_together(steps):
    assert rules(f"Next time you deploy: {steps}.") == [f"Next time you deploy: {steps}."]


def test_numbered_habits_are_a_rule_each():
    message = "\n".join(["From now on:", "1) use tabs", "2) never push to main", "3) lint before every commit"])
    assert rules(message) == ["Use tabs.", "Never push to main.", "Lint before every commit."]


@pytest.mark.parametrize(
    ("message", "rule"),
    [
        ("From now on set workers to 1. Retries are at 2. Thanks", "Set workers to 1."),
        ("From now on, lint (step 1) and test (step 2) first", "Lint (step 1) and test (step 2) first."),
        ('From now on, write lists as " 1) a 2) b"', 'Write lists as " 1) a 2) b".'),
    ],
)
def test_numbers_in_prose_make_no_list(message, rule):
    assert rules(message) == [rule]


@pytest.mark.parametrize(
    "heading",
    [
        "A few rules going forward:",
        "Going forward, a few rules:",
        "Here are my conventions from now on:",
        "A couple of ground rules:",
        "Some rules for this repo:",
    ],
)
def test_a_heading_that_announces_rules_is_a_bare_cue(heading):
    message = f"{heading}\n- use tabs in Makefiles\n- no default exports\n- tests live next to the source"
    assert rules(message) == ["Use tabs in Makefiles.", "No default exports.", "Tests live next to the source."]


def test_bullets_under_a_bare_cue_are_a_rule_each():
    message = "From now on:\n- run the linter before committing\n- keep PRs small"
    assert rules(message) == ["Run the linter before committing.", "Keep PRs small."]


def test_a_sentence_may_end_in_a_digit():
    assert rules("Next time, retry 3 times, not 5. Now fix the footer.") == ["Retry 3 times, not 5."]


def test_a_wrapped_sentence_is_read_whole():
    message = "From now on, run the whole integration suite against a scratch database\nbefore you open a pull request."
    assert rules(message) == [
        "Run the whole integration suite against a scratch database before you open a pull request."
    ]


def test_emphasis_is_left_out():
    assert rules("**Always** use *pnpm*.") == ["Always use pnpm."]
