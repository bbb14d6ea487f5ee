"""The languages in which instructions are recognised. To add one, list its module here and its cues in the gate."""

from skill_workshop_mcp.capture.corrections.language import Language
from skill_workshop_mcp.capture.corrections.languages.chinese import CHINESE
from skill_workshop_mcp.capture.corrections.languages.english import ENGLISH
from skill_workshop_mcp.capture.corrections.languages.german import GERMAN
from skill_workshop_mcp.capture.corrections.languages.indonesian import INDONESIAN
from skill_workshop_mcp.capture.corrections.languages.japanese import JAPANESE
from skill_workshop_mcp.capture.corrections.languages.spanish import SPANISH
from skill_workshop_mcp.capture.corrections.languages.thai import THAI
from skill_workshop_mcp.capture.corrections.words import Words

_OWN_SCRIPT = (THAI, JAPANESE, CHINESE)
# English comes last, since all the others borrow from it.
_LATIN_SCRIPT = (INDONESIAN, SPANISH, GERMAN, ENGLISH)


def languages_of(words: Words) -> list[Language]:
    """The languages that `words` may be in."""
    candidates = _LATIN_SCRIPT if words.plain.isascii() else _OWN_SCRIPT + _LATIN_SCRIPT
    return [language for language in candidates if words.has(language.signs)]
