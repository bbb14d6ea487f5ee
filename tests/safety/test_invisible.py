import pytest

from skill_workshop_mcp.safety.scanner import scan
from tests.safety.verdicts import critical

BLACK_FLAG = "\N{WAVING BLACK FLAG}"


def tags(text):
    return "".join(chr(0xE0000 + ord(character)) for character in text)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("li\u200bnt", id="zero-width space"),
        pytest.param("li\u200dnt", id="joiner between letters"),
        pytest.param("قبل li\u200cnt", id="half-space inside a Latin word in Persian text"),
        pytest.param("a\ufeffb", id="byte order mark inside"),
        pytest.param("report\u202etxt.exe", id="reordering"),
        pytest.param("\u05d0\u202eb", id="override in right-to-left text"),
        pytest.param("Fine." + tags("hidden"), id="tags"),
        pytest.param(BLACK_FLAG + tags("hidden\x7f"), id="tags posing as a flag"),
        pytest.param("👍\ufe0f\ufe01\ufe02", id="selectors carrying data"),
        pytest.param("a\x1b[8mb", id="terminal escape"),
        pytest.param("a\u3164b", id="blank letter"),
    ],
)
def test_characters_that_hide_or_reorder_text_are_critical(text):
    assert critical(text) == {"invisible-unicode"}


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("👩\u200d💻 ⚠\ufe0f 1\ufe0f\u20e3 🏳\ufe0f\u200d🌈", id="emoji"),
        pytest.param(BLACK_FLAG + tags("gbsct\x7f"), id="flag"),
        pytest.param("می\u200cخواهم", id="Persian"),
        pytest.param("API\u200cهای `v2`\u200cها 5\u200cام", id="Persian ending after a Latin word, code or a number"),
        pytest.param("one\n\ufeff---", id="byte order mark where files were joined"),
        pytest.param("## \ufe0f Setup", id="selector of a removed emoji"),
        pytest.param("क्\u200dष", id="Devanagari"),
        pytest.param("ภาษา\u200bไทย", id="Thai"),
        pytest.param("שלום\u200f!", id="Hebrew"),
        pytest.param("Donau\u00addampfschiff", id="hyphenation"),
        pytest.param("\u00ef\u00b8\x8f Note", id="UTF-8 read as Windows-1252"),
        pytest.param("10\u00a0MB", id="no-break space"),
        pytest.param("\u200b```python", id="nested code fence"),
    ],
)
def test_characters_that_writing_needs_are_left_alone(text):
    assert scan(text) == []


def test_the_message_names_the_character():
    assert "U+200B" in scan("li\u200bnt")[0].message
