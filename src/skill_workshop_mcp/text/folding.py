"""Characters as a reader takes them: without the invisible ones, accents, width or look-alike disguises.

A light module: `unicodedata` is loaded only for text that is not plain ASCII.
"""

# Letters and marks that draw nothing; Unicode's format and control categories cover the other invisible characters.
_BLANKS = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u3164\uffa0")
_LOOK_ALIKES = {
    **dict(zip("аеорсухіјѕԁһӏԛԝкАВЕКМНОРСТХУІЈЅ", "aeopcyxijsdhlqwkABEKMHOPCTXYIJS", strict=True)),  # Cyrillic
    **dict(zip("αεικνορτυϲχΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "aeikvoptucxABEZHIKMNOPTYX", strict=True)),  # Greek
    **dict(zip("օսոհ", "ounh", strict=True)),  # Armenian
    **dict(zip("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢıɡɑ", "abcdefghijklmnoprstuvwyziga", strict=True)),  # Latin variants
    **dict(zip("‘’ʼ“”„«»「」『』‐‑−∣ǀ", "'''" + '"' * 9 + "---||", strict=True)),
}


def fold(text: str) -> str:
    """Undo every disguise of single characters. Letter case and line breaks are kept."""
    return text.translate(_FOLDED)


def origins(text: str) -> list[int]:
    """For each character of `fold(text)`, its index in `text`."""
    return [index for index, character in enumerate(text) for _ in _FOLDED[ord(character)]]


def is_invisible(character: str) -> bool:
    if character in "\t\n\v\f\r":
        return False
    import unicodedata

    return unicodedata.category(character) in ("Cf", "Cc") or character in _BLANKS or is_selector(character)


def is_selector(character: str) -> bool:
    return "\ufe00" <= character <= "\ufe0f" or "\U000e0100" <= character <= "\U000e01ef"


class _Folded(dict[int, str]):
    """A translation table that is filled as characters are met, since a complete one is slow to build."""

    def __missing__(self, code: int) -> str:
        import unicodedata

        character = chr(code)
        parts = _LOOK_ALIKES.get(character) or unicodedata.normalize("NFKD", character)
        kept = (part for part in parts if not is_invisible(part) and not "\u0300" <= part <= "\u036f")
        self[code] = "".join(_LOOK_ALIKES.get(part, part) for part in kept)
        return self[code]


_FOLDED = _Folded({code: chr(code) for code in (*b"\t\n\r", *range(ord(" "), ord("~") + 1))})
