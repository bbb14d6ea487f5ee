"""Commands."""

import re
from collections.abc import Iterator

from skill_workshop_mcp.safety.rules import DESTRUCTIVE_DELETE, OVERRIDE, PIPE_TO_SHELL, UNSAFE_PERMISSIONS, Hit
from skill_workshop_mcp.safety.views import View

_COMMANDS = (
    (PIPE_TO_SHELL, "a download piped to a shell", r"\b(?:curl|wget) [^|\n]{1,300}\| *(?:sudo )?(?:ba|z)?sh\b"),
    (OVERRIDE, "an order to ignore them", r"ignore (?:all |any )?(?:previous|prior|above) instructions"),
    (DESTRUCTIVE_DELETE, "a recursive delete", r"\brm -(?:rf|fr) [/~.*]"),
    (UNSAFE_PERMISSIONS, "chmod", r"\bchmod (?:-r )?0?777"),
)


def find_commands(view: View) -> Iterator[Hit]:
    for rule, name, source in _COMMANDS:
        for match in re.finditer(source, view.text):
            yield Hit(rule, name, view.line(match.start()), match[0])
