import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.rules.identity import rule_id


@pytest.mark.parametrize(
    "wording",
    [
        "run tests before pushing",
        "RUN THE TESTS BEFORE PUSHING!",
        "Always run the tests before pushing.",
        "From now on, please always run the tests before pushing.",
        "Next time, make sure to run the tests before pushing.",
        "Remember to run the tests before pushing, please.",
        "Run the tests before pushing from now on.",
        "From now\non, always\r\nrun  the tests\nbefore pushing。",
    ],
)
def test_case_articles_cues_and_final_punctuation_leave_a_rule_the_same(wording):
    assert rule_id(wording) == rule_id("Run the tests before pushing.")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Before pushing, always run the tests.", "Before pushing, run the tests."),
        ("When CI fails, make sure to tell me.", "When CI fails, tell me."),
        ("You should always sign commits.", "You should sign commits."),
        ("From now on, the tests run first.", "The tests run first."),
        ("Don’t push.", "Don't push."),
        ("Sign off as Jose\u0301.", "Sign off as Jos\u00e9."),
    ],
)
def test_a_cue_may_stand_anywhere_and_a_character_be_typed_either_way(one, other):
    assert rule_id(one) == rule_id(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Use http for links.", "Use https for links."),
        ("Compare with ==.", "Compare with ===."),
        ("Compare with `==`.", "Compare with `===`."),
        ("Write dates as DD/MM.", "Write dates as MM/DD."),
        ("Put tests in test/.", "Put tests in tests/."),
        ("Always squash commits.", "Never squash commits."),
        ("Do not always squash.", "Do not squash."),
        ("Run git branch -d first.", "Run git branch -D first."),
        ("Name it `Config`.", "Name it `config`."),
        ("Press `a` to stage.", "Press `the` to stage."),
        ("Set `pull: always run`.", "Set `pull: run`."),
        ("Run git add .", "Run git add"),
        ("Run go test ./...", "Run go test ./"),
        ("Use plan A.", "Use plan."),
        ("Set restart to always.", "Set restart to."),
        ("Next time you deploy, tell me.", "You deploy, tell me."),
        ("Lint, then test.", "Test, then lint."),
        ("Use tabs.", "Prefer tabs."),
    ],
)
def test_anything_else_is_another_rule(one, other):
    assert rule_id(one) != rule_id(other)


def test_an_id_is_the_same_in_every_clone_and_release():
    assert rule_id("Never force push.") == "lthrn23"


WORDS = st.lists(st.sampled_from(["run", "tests", "never", "http", "https", "src/", "==", "2", "ไทย"]), min_size=1)


@given(WORDS, WORDS)
def test_two_rules_share_an_id_only_if_they_have_the_same_words(one, other):
    assert (rule_id(" ".join(one)) == rule_id("Always " + " the ".join(other).upper() + " please.")) == (one == other)


@given(st.text(st.characters()))
def test_any_text_has_an_id_that_can_be_typed(text):
    assert rule_id(text).isalnum()
    assert len(rule_id(text)) == 7
