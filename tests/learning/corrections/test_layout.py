import pytest

from tests.learning.corrections.found import rules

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
    "tagged log": f"[setup] {CUED}",
    "warning": f"npm warn config {CUED}",
    "exception": f"FutureWarning: {CUED}",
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
    assert rules(message) == ["When you cut a release:\n1. bump the version\n2. update the changelog\n3. tag it"]


def test_steps_without_a_heading_get_one():
    message = "Save this as a workflow:\n1. build the app\n2. sign the bundle"
    assert rules(message) == ["Follow these steps:\n1. build the app\n2. sign the bundle"]


def test_steps_on_one_line_stay_together():
    message = "Next time you deploy: 1. run the tests 2. tag the commit"
    assert rules(message) == ["When you deploy: 1. run the tests 2. tag the commit."]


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
