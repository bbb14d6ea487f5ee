"""Turns the words that gave an instruction into a clean imperative."""

import re

from skill_workshop_mcp.capture.corrections.language import Language

_LEADING_MARKS = " ,;:!-–—，、；：¡¿"
_TRAILING_MARKS = " ,;:!?-–—…，、；：。！？"
# These stay uncompiled, since most messages hold no rule to clean.
_STRANDED_COMMA = r" ?,(?: ?,)+| ,"
# A dot that stands alone is an argument, as in "git add ."
_FINAL_DOTS = r"(?<![\s.])\.+$"
_EMOTICON = r"(?: [:;]-?[()DP]|[ \U0001f300-\U0001faff\u2600-\u27bf\ufe0f]){1,12}$"
_WHOLLY_QUOTED = r"[\"“「']([^\"“”「」]+)[\"”」']"
# Upper-casing the first letter of `npm`, src/app.py or camelCase would change what it names.
_ORDINARY_WORD = r"[^\W\d_A-Z][^\sA-Z./_]*(?:\s|$)|[a-z]+[A-Z]{2}"


def bare_rule(words: str, language: Language) -> str:
    """`words` less their cues, politeness and closing punctuation."""
    rule = re.sub(_FINAL_DOTS, "", " ".join(words.split()))
    for cue in language.cues:
        if cue.becomes is not None:
            rule = _tidy(cue.phrase.replace(rule, cue.becomes))
    rule = _trim(language.padding.replace(_trim(rule), ""))
    rule = language.restated(without_opening(_tidy(rule), language))
    quoted = re.fullmatch(_WHOLLY_QUOTED, rule)
    return _trim(quoted[1]) if quoted else rule


def without_opening(text: str, language: Language) -> str:
    text = text.lstrip(_LEADING_MARKS)
    opening = language.opening.opens(text)
    return text[opening.end() :].lstrip(_LEADING_MARKS) if opening else text


def finished(rule: str, language: Language, steps: tuple[str, ...] = ()) -> str:
    """A bare rule as a sentence, or as the heading of its steps."""
    if re.match(_ORDINARY_WORD, rule):
        rule = rule[0].upper() + rule[1:]
    if steps:
        return "\n".join([f"{rule}:" if rule else language.steps_heading, *steps])
    return rule if rule.endswith(" .") else rule + language.full_stop


def _tidy(text: str) -> str:
    return re.sub(_STRANDED_COMMA, ",", " ".join(text.split()))


def _trim(text: str) -> str:
    return re.sub(_FINAL_DOTS, "", re.sub(_EMOTICON, "", text).rstrip(_TRAILING_MARKS)).rstrip(_TRAILING_MARKS)
