import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qa.evaluations.capture import CASE_FILES, run_cases, score
from skill_workshop_mcp.capture.corrections.finder import (
    MAX_EVIDENCE_CHARS,
    Correction,
    find_corrections,
    has_cue,
)
from tests.capture.corrections.found import STATED_RULES, rules

EXAMPLES = [text for text in STATED_RULES if len(text) < 100 and "<" not in text][::8]
PIECES = [*EXAMPLES, *" \n,.:?\"'`(*", "\n\n", "```\n", "\n1. ", "\n- ", "<skill>", "next time", "always ", "İ", "\0"]
MESSAGES = st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=10).map("".join)
FILLER = "The importer reads each file in turn and hands the rows to the parser. "


@pytest.mark.parametrize(
    ("message", "rule"),
    [
        ("ok but next time, please verify the GIF is animated, thanks", "Verify the GIF is animated."),
        ("use pnpm for installs from now on pls :)", "Use pnpm for installs."),
        ("can you from now on run the linter before each commit?", "Run the linter before each commit."),
        ("Remember to optimize screenshots before upload.", "Optimize screenshots before upload."),
        ("Small thing for next time: link the ticket in the PR.", "Link the ticket in the PR."),
        ("make it a rule that lambdas get a dead letter queue", "Lambdas get a dead letter queue."),
        ("never force push to main ever again", "Never force push to main."),
        ("yes do that, and remember we always use the logger", "We always use the logger."),
        ("Would you kindly, from now on, cite the RFC?", "Cite the RFC."),
        ("from now on figures are vector PDFs", "Figures are vector PDFs."),
        ("never use sed for edits again, you broke the file", "Never use sed for edits."),
        ("Always store timestamps in UTC.", "Always store timestamps in UTC."),
        ("add this to your conventions: squash before merging", "Squash before merging."),
        ("remember to close cursors in every query you write", "Close cursors in every query you write."),
        ("only for this repo, always use pnpm", "Only for this repo, always use pnpm."),
        ("is this rude? anyway from now on keep comments short", "Keep comments short."),
        ("Fix the logo. Always use sentence case for headings. Push.", "Always use sentence case for headings."),
        ("From now on, never run git add .", "Never run git add ."),
    ],
)
def test_a_rule_is_a_clean_imperative(message, rule):
    assert rules(message) == [rule]


@pytest.mark.parametrize(
    "message",
    [
        "fix the footer and from now on run the linter first",
        "From now on run the linter first, now fix the footer",
        "that was slow next time run the linter first",
        "Fix the footer (next time run the linter first) and push.",
        "Run the linter first. Add that to CLAUDE.md.",
    ],
)
def test_the_task_around_a_rule_is_left_out(message):
    assert rules(message) == ["Run the linter first."]


def test_the_evidence_is_the_words_that_gave_the_rule():
    found = find_corrections("Fix the footer. Next time, please ask me first.")
    assert found == [Correction(rule="Ask me first.", evidence="Next time, please ask me first.")]


def test_long_evidence_is_cut():
    [found] = find_corrections("From now on, run " + "the linter and " * 20 + "the tests.")
    assert len(found.evidence) <= MAX_EVIDENCE_CHARS
    assert found.evidence.endswith("…")


@pytest.mark.parametrize(
    ("message", "rule"),
    [
        ("Next time, verify the GIF is animated.", "Verify the GIF is animated."),
        ("From now on, use pnpm.", "Use pnpm."),
        ("Remember to record attribution.", "Record attribution."),
        ("Make sure to check the license.", "Check the license."),
        ("Always save a backup.", "Always save a backup."),
        ("Prefer the staging database when testing.", "Prefer the staging database when testing."),
        ("When asked for a GIF, verify that it is animated.", "When asked for a GIF, verify that it is animated."),
    ],
)
def test_each_of_openclaws_cues_gives_a_rule(message, rule):
    assert rules(message) == [rule]


def test_every_rule_of_a_message_is_returned():
    said = [f"Always run check{number} before pushing." for number in range(40)]
    assert rules(" ".join(said)) == said


def test_rules_come_in_order_and_once():
    message = "Always use pnpm. Never push to main. Always use pnpm."
    assert rules(message) == ["Always use pnpm.", "Never push to main."]


@pytest.mark.parametrize(
    ("message", "rule"),
    [
        ("I prefer small commits. Keep that in mind for the future.", "I prefer small commits."),
        ("I'd prefer small commits. Bear that in mind going forward.", "I'd prefer small commits."),
        ("I really prefer rebasing over merging, remember that", "I really prefer rebasing over merging."),
    ],
)
def test_a_preference_that_is_to_be_remembered_is_a_rule(message, rule):
    assert rules(message) == [rule]


@pytest.mark.parametrize(
    "message",
    [
        "Next time do it the other way round.",
        "Rename the helper. Next time do it the other way around.",
        "do it differently from now on",
        "Going forward, do the opposite.",
        "Next time be more careful.",
        "next time try a different approach",
        "From now on, always do it properly.",
        "Nächstes Mal mach es andersrum.",
        "La próxima vez hazlo al revés.",
        "Lain kali lakukan sebaliknya.",
        "下次反过来做。",
        "次回は逆にしてください。",
    ],
)
def test_an_instruction_without_content_is_no_rule(message):
    assert find_corrections(message) == []


@pytest.mark.parametrize(
    "message",
    [
        "next time it'll work",
        "next time it works on the first try",
        "maybe next time the tests pass",
        "see if next time the nightly build breaks less",
        "la próxima vez que falle",
        "a ver la próxima vez que el build pase",
        "from now on, a release means:",
        "from now on use this format:\n```\nname\ndate\n```",
    ],
)
def test_a_fragment_is_no_rule(message):
    assert rules(message) == []


@pytest.mark.parametrize(
    "message",
    [
        "",
        "Rename fetchUser. Make sure to update the two call sites.",
        "make sure to run the tests and commit",
        "Remember to delete the user you created a minute ago.",
        "Tasks:\n* extract the picker\n* make sure to export it from index.ts",
        "work through the list, commit after each task",
        "Add a --force flag. Always log what was deleted.",
        "whenever you click outside, close the popup",
        "create a github action that runs tests on every PR",
        "create a workflow that builds the image on tag",
        "add logging so next time we can see what happened",
        "make it easy to add more languages in the future",
        "keep the interface flexible for future providers",
        "write the introduction for this project",
        "update CLAUDE.md to reflect the new folder structure",
        "how can we run the build every time a file is saved?",
        "You are a senior reviewer. Always cite line numbers.",
        "Your task is to port the module. Always run cargo test.",
        "it always fails on CI but never locally",
        "Alyssa woke up before the others.",
        "next time I'll send the whole log",
        "you can always revert if it breaks",
        "going forward sounds good",
        "I prefer the blue one. Keep that in mind.",
        "apply the same fix to all new files",
        "next time it runs it should pick up where it left off",
        "add a rule that blocks port 22",
        "add the architecture overview to CLAUDE.md",
        "from now on rent is 900",
        "any idea if from now on apple requires a manifest",
        "turn this into a poster: Wear goggles. Never leave the laser unattended.",
        "remember this: my birthday is in June",
        "only for this chart, prefer bars over lines",
        "for this report only, prefer tables over prose",
        "Remember to mention the bug in your email to Ana.",
    ],
)
def test_steps_features_questions_and_facts_are_no_rules(message):
    assert rules(message) == []


def test_in_a_long_task_only_an_outright_cue_counts():
    task = FILLER * 60
    assert rules(f"{task}Always run the tests. {task}") == []
    assert rules(f"{task}From now on, run the tests.") == ["Run the tests."]


def test_an_instruction_that_does_not_say_it_lasts_is_no_correction():
    assert rules("Use pnpm, not npm. Always squash commits.") == ["Always squash commits."]


def test_an_instruction_about_this_conversation_is_not_kept():
    assert rules("From now on, use the other file instead.") == []


def test_a_cue_counts_without_a_rule_but_not_in_a_paste():
    assert has_cue("next time I'll send the whole log")
    assert not has_cue("```\nnext time, send the whole log\n```")


def test_the_labelled_cases_are_judged_well():
    result = score(run_cases(CASE_FILES))
    assert result.precision >= 0.95
    assert result.recall >= 0.88
    assert result.kept >= 0.99
    assert result.leaked <= 0.05


@given(MESSAGES)
def test_any_message_gives_tidy_corrections(message):
    for found in find_corrections(message):
        assert found.rule == found.rule.strip() != ""
        assert 0 < len(found.evidence) <= MAX_EVIDENCE_CHARS


@given(MESSAGES)
def test_a_correction_needs_a_cue(message):
    assert has_cue(message) or not find_corrections(message)


@given(st.lists(st.sampled_from([*EXAMPLES, "", "```", "1. run it"]), max_size=6).map("\n".join))
def test_a_message_reads_the_same_however_it_was_saved(message):
    saved = "\ufeff\r\n" + unicodedata.normalize("NFD", message).replace("\n", "\r\n") + "\r\n"
    assert find_corrections(saved) == find_corrections(message)


@given(st.sampled_from(EXAMPLES), st.sampled_from([str.upper, str.lower, lambda text: text.replace("'", "’")]))
def test_case_and_apostrophes_do_not_decide(example, retype):
    assert len(rules(retype(example))) == len(rules(example))


@pytest.mark.parametrize("unit", ['"', "`", "a1", ":", ".", "ok, ", "<skill> ", "next time always "])
def test_a_rule_is_found_beside_a_very_long_line(unit):
    assert rules("From now on, run the tests.\n\n" + unit * (65_000 // len(unit))) == ["Run the tests."]
