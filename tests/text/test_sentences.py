import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.text.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Run go test ./... before pushing.", "Then tag it."],
        ["Run git add . first!", "Why?"],
        ["Use a tool, e.g. ruff.", "Keep `a. B` whole."],
        ['It says "Stop. Look."', "Is that right?"],
        ["Do this: 1. lint 2. test", "\nSet it to 1.", "Retries stay at 2.", "Thanks"],
        ["先跑测试。", "再提交。"],
    ],
)
def test_a_sentence_ends_only_where_a_reader_would_stop(sentences):
    assert split_sentences(" ".join(sentences)) == [sentence.strip() for sentence in sentences]


@given(st.text(alphabet='aB1 .!?`"\n。:'))
def test_only_white_space_is_lost(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())
