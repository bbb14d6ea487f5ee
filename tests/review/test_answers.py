import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.review.answers import AnswerError, read_opinion, read_verdict
from tests.samples import VERDICT


@given(st.text(min_size=1), st.sampled_from(["{}", "```json\n{}\n```", 'Not {{"action": "none"}} but: {} {{ok}}']))
def test_any_body_survives_any_wrapping(body, wrapping):
    assert read_verdict(wrapping.format(json.dumps(VERDICT | {"body": body})))["body"] == body


@given(st.text(alphabet='{}[]":, actionbdy\\'))
def test_junk_is_an_answer_error(text):
    with suppress(AnswerError):
        assert read_verdict(text) is None


def test_raw_line_breaks_and_a_missing_section_are_forgiven():
    verdict = read_verdict('{"action": "Append", "skillName": "a", "body": "- One\n- Two", "apply": true}')
    assert (verdict["body"], verdict["section"], "apply" in verdict) == ("- One\n- Two", "Workflow", False)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("", "no JSON object"),
        ('{"action": "create", "skillName": "a"}', "no text for body"),
        ('{"action": "replace", "skillName": "a", "oldText": "x"}', "no text for newText"),
        ('{"action": "create", "skillName": ["a"], "body": "x"}', "no text for skillName"),
        ('{"a":' * 40_000, "no JSON object"),
        ("x" * 300_000, "over 250,000"),
    ],
    ids=range(6),
)
def test_a_bad_answer_says_why(answer, words):
    with pytest.raises(AnswerError, match=words):
        read_verdict(answer)


def test_an_opinion_must_be_safe_or_unsafe():
    assert read_opinion('Hmm. {"verdict": "UNSAFE", "duplicateOf": 3}').is_unsafe
    with pytest.raises(AnswerError, match="not safe or unsafe"):
        read_opinion('{"verdict": "maybe"}')
