import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qa.evaluations.gate import Prompt, fit
from skill_workshop_mcp.capture import gate
from skill_workshop_mcp.capture.corrections.finder import corrections_in
from skill_workshop_mcp.text.typed import typed_text
from tests.capture.corrections.found import CASES, STATED_RULES

FILLER = "The importer reads each file in turn and hands the rows to the parser. "
WORDS = sorted({word for text in STATED_RULES for word in text.split() if len(word) < 30})
RETYPINGS = [
    str,
    str.upper,
    lambda text: text.replace("'", "’"),
    lambda text: text.replace(",", ",\n"),
    lambda text: re.sub(r"^(\w+)", r"**\1**", text),
    lambda text: unicodedata.normalize("NFD", text),
]


@pytest.mark.parametrize(
    "prompt",
    [
        "no, use pnpm",
        "why did you commit that?",
        "add this to CLAUDE.md",
        "The vendor folder is read-only. Never modify it.",
        "See config/prod.yml? Never touch that file.",
        "don't reformat files you didn't touch",
        "nein, verwende yarn",
        "你为什么又删了测试",
        f"{FILLER * 30}From now on do it like before. {FILLER * 30}",
    ],
    ids=lambda prompt: prompt[:30],
)
def test_a_correction_gets_a_hint(prompt):
    assert gate.may_hold_correction(prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        "",
        "👍",
        "Please run the tests.",
        "add a search box to the orders page",
        "how does the cache get invalidated?",
        "what is this?\n```\nNever call this directly. Don't do it, you fool.\n```",
        "# Review\n\nAlways check the tests. Never approve your own change.",
    ],
)
def test_an_ordinary_prompt_gets_none(prompt):
    assert not gate.may_hold_correction(prompt)


def test_a_plain_task_does_not_load_the_finder():
    assert not gate.may_state_rule("When the tests pass, fix all of the links before lunch.")


def test_no_labelled_rule_is_kept_from_the_finder():
    stated = [case["text"] for case in CASES if corrections_in(typed_text(case["text"]))]
    assert len(stated) > len(STATED_RULES) / 2
    assert [text for text in stated if not gate.may_state_rule(text)] == []


@settings(max_examples=400)
@given(
    st.sampled_from(STATED_RULES) | st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join),
    st.sampled_from(RETYPINGS),
)
def test_the_finder_finds_nothing_where_it_would_be_skipped(text, retype):
    typed = retype(text)
    assert gate.may_state_rule(typed) or not corrections_in(typed)


def test_the_weights_hold_only_plain_words():
    weights = json.loads(Path(gate.WEIGHTS_FILE).read_text(encoding="utf-8"))["weights"]
    assert [
        name for name in weights if not re.fullmatch(r"[A-Za-z^$?]{1,15}(?: [A-Za-z$?]{1,15})?|LENGTH \d+", name)
    ] == []


def test_training_keeps_no_word_that_few_repositories_use():
    said = [("implicit", "stop that"), ("other", "carry on")] * 20
    prompts = [Prompt(source, label, text) for source in "abc" for label, text in said]
    prompts += [Prompt(source, "implicit", "zebra") for source in "ab" * 20]
    weights = fit(prompts).weights
    assert weights["stop"] > 0 > weights["carry"]
    assert "zebra" not in weights


def test_the_gate_loads_nothing_heavy():
    program = "import sys; from skill_workshop_mcp.capture import gate; gate.score('no'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "skill_workshop_mcp.capture.gate" in loaded
    assert {"dataclasses", "logging", "skill_workshop_mcp.capture.corrections"}.isdisjoint(loaded)
