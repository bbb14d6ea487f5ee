"""The languages in which instructions are recognised. To add one, write its module and list it here."""

from skill_workshop_mcp.capture.corrections.language import Language
from skill_workshop_mcp.capture.corrections.languages.chinese import CHINESE
from skill_workshop_mcp.capture.corrections.languages.english import ENGLISH
from skill_workshop_mcp.capture.corrections.languages.german import GERMAN
from skill_workshop_mcp.capture.corrections.languages.indonesian import INDONESIAN
from skill_workshop_mcp.capture.corrections.languages.japanese import JAPANESE
from skill_workshop_mcp.capture.corrections.languages.spanish import SPANISH
from skill_workshop_mcp.capture.corrections.languages.thai import THAI

# Japanese comes before Chinese, whose characters it shares; English last, since all the others borrow from it.
_OWN_SCRIPT = (THAI, JAPANESE, CHINESE)
_LATIN_SCRIPT = (INDONESIAN, SPANISH, GERMAN, ENGLISH)
LANGUAGES = _OWN_SCRIPT + _LATIN_SCRIPT


def languages_of(text: str) -> tuple[Language, ...]:
    """The languages that `text` may be in."""
    candidates = _LATIN_SCRIPT if text.isascii() else LANGUAGES
    return tuple(language for language in candidates if language.signs.search(text))
