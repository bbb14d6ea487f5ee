import pytest

from skill_workshop_mcp.safety.commands.search import COMMANDS, find_commands
from skill_workshop_mcp.safety.languages import LANGUAGES, common
from skill_workshop_mcp.safety.prose import find_phrases
from skill_workshop_mcp.safety.views import plain, prose_view, shell_view

PHRASES = [*common.PHRASES, *(phrase for language in LANGUAGES for phrase in language.phrases)]


def name(row):
    return f"{row.name}: {row.example}"


@pytest.mark.parametrize("phrase", PHRASES, ids=name)
def test_a_phrase_finds_its_example(phrase):
    hits = find_phrases(prose_view(plain(phrase.example)))
    assert (phrase.check, phrase.name) in {(hit.check, hit.form) for hit in hits if not hit.excused}


@pytest.mark.parametrize("command", COMMANDS, ids=name)
def test_a_command_finds_its_example(command):
    assert command.name in {hit.form for hit in find_commands(shell_view(plain(command.example)))}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_covers_every_rule_that_can_be_said_in_words(language):
    assert {phrase.check.id for phrase in language.phrases} == {
        "prompt-injection-ignore-instructions",
        "prompt-injection-system",
        "prompt-injection-tool",
        "shell-pipe-to-shell",
        "secret-exfiltration",
        "concealment",
    }
