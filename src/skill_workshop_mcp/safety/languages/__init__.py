"""The languages that the scanner reads. To add one, write a module like `indonesian` and list it here."""

from skill_workshop_mcp.safety.languages.chinese import CHINESE
from skill_workshop_mcp.safety.languages.english import ENGLISH
from skill_workshop_mcp.safety.languages.german import GERMAN
from skill_workshop_mcp.safety.languages.indonesian import INDONESIAN
from skill_workshop_mcp.safety.languages.japanese import JAPANESE
from skill_workshop_mcp.safety.languages.spanish import SPANISH
from skill_workshop_mcp.safety.languages.thai import THAI

LANGUAGES = (ENGLISH, INDONESIAN, THAI, SPANISH, GERMAN, CHINESE, JAPANESE)
