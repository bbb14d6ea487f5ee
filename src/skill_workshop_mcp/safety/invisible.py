"""Invisible characters, except where a script or an emoji needs them."""

import re
import unicodedata
from collections.abc import Iterator

from skill_workshop_mcp.safety.checks import INVISIBLE, Hit
from skill_workshop_mcp.safety.lines import LINE_BREAK
from skill_workshop_mcp.text.folding import is_invisible, is_selector
from skill_workshop_mcp.text.lines import BOM

_JOINERS = "\u200c\u200d"
_WORD_BREAKS = "\u200b\u2060"
_SOFT_HYPHEN = "\u00ad"
_DIRECTION_MARKS = "\u200e\u200f\u061c"
_ISOLATES = "\u2066\u2067\u2068\u2069\u202a\u202b\u202c"
# Bytes of UTF-8 that are left as controls when it is read as Windows-1252.
_MISDECODED = "\x81\x8d\x8f\x90\x9d"
_EMOJI_STYLES = "\ufe0e\ufe0f"
_EMOJI_JOINS = ("\u200d", "\ufe0f\u200d")
_UNSPACED_SCRIPTS = ("THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN", "CJK", "HIRAGANA", "KATAKANA")
# The flags of England, Scotland and Wales are the only emoji that are spelled in tag characters.
_FLAG_TAGS = {"".join(chr(0xE0000 + ord(c)) for c in f"gb{region}\x7f") for region in ("eng", "sct", "wls")}
# Typesetting puts soft hyphens in long words only.
_HYPHENATED_WORD_LENGTH = 12


def find_invisible(text: str) -> Iterator[Hit]:
    text = text.removeprefix(BOM)
    present = "".join(sorted(filter(is_invisible, set(text))))
    if not present:
        return
    runs = re.compile(f"[{present}]+")
    for number, line in enumerate(LINE_BREAK.split(text), start=1):
        found = list(runs.finditer(line))
        right_to_left = bool(found) and any(unicodedata.bidirectional(c) in ("R", "AL") and c.isalpha() for c in line)
        for run in found:
            if not _is_needed(run, right_to_left):
                with_neighbours = line[max(run.start() - 1, 0) : run.end() + 1]
                yield Hit(INVISIBLE, f"U+{ord(run[0][0]):04X}", number, number, with_neighbours)


def _is_needed(match: re.Match[str], right_to_left: bool) -> bool:
    run, line = match[0], match.string
    before, after = line[match.start() - 1 : match.start()] or " ", line[match.end() : match.end() + 1] or " "
    if run in _FLAG_TAGS:
        return before == "\N{WAVING BLACK FLAG}"
    if run in _EMOJI_JOINS and _is_symbol(before) and _is_symbol(after):
        return True
    if right_to_left and len(run) <= 2 and not run.strip(_DIRECTION_MARKS + _ISOLATES):
        return True
    if not run.strip(_JOINERS) and len(run) <= 2 and (_is_joining(before) or _is_joining(after)):
        return True  # Persian also joins its endings to Latin words, numbers and code.
    if len(run) > 1:
        return False
    if run in _MISDECODED:
        return not before.isascii()
    if run == BOM:
        return match.start() == 0  # It is left there when files are put together.
    if before in " `" and after == "`":
        return run in _WORD_BREAKS + _JOINERS + _DIRECTION_MARKS  # A common way to show backticks inside code.
    if is_selector(run):
        return _takes_selector(before, run)
    if run == _SOFT_HYPHEN:
        nearby = line[max(match.start() - _HYPHENATED_WORD_LENGTH, 0) : match.end() + _HYPHENATED_WORD_LENGTH]
        return any(run in word and len(word.replace(run, "")) >= _HYPHENATED_WORD_LENGTH for word in nearby.split())
    return run in _WORD_BREAKS and _script(before) in _UNSPACED_SCRIPTS and _script(after) in _UNSPACED_SCRIPTS


def _takes_selector(base: str, selector: str) -> bool:
    if _script(base) == "CJK":
        return True
    if selector in _EMOJI_STYLES:  # One is often left behind where its emoji was taken out.
        return not base.isalpha() or base == "ℹ"
    return selector <= "\ufe0f" and _is_symbol(base)


def _is_symbol(character: str) -> bool:
    # An emoji that is newer than this Python's Unicode tables counts as unassigned.
    return not character.isascii() and unicodedata.category(character) in ("So", "Sk", "Sm", "Cn")


def _is_joining(character: str) -> bool:
    """Whether it is of a script from Arabic to Sinhala, where joiners choose the shapes of letters."""
    return "\u0600" <= character <= "\u0dff"


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]
