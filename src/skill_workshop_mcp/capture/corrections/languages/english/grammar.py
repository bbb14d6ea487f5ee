"""The shapes of an English order, and of a statement that sets a standard."""

from skill_workshop_mcp.capture.corrections.languages.english.words import (
    ALWAYS,
    BARE_WORD,
    CONDITION,
    DO_NOT,
    FINITE,
    FUNCTION_WORD,
    HERE,
    PLEASE,
    SCOPE,
    YOU,
)
from skill_workshop_mcp.capture.corrections.phrase import Phrase, one_of, word

_VERBS = """
    add adhere aim amend annotate announce answer append apply archive ask assert assign assume attach audit avoid back
    base batch be begin benchmark bisect block branch build bump cache call capture catch cc change check choose cite
    clarify clean clear close comment commit compare compile compress confirm consult continue convert copy cover create
    crop curl declare deduplicate default define delegate delete deploy describe diff disable do document double-check
    draft drop dry-run edit enable end ensure escalate escape execute explain export extract fail favor favour fetch
    find finish fix flag focus follow format generate get give go grep group handle hash ignore import include indent
    inspect install investigate keep kill label lead leave let limit link lint list load lock log look make mark mask
    match measure mention merge mock modify move name note notify open optimise optimize pass paste pause pick pin ping
    pipe place plan post prefer prefix preserve preview print prioritize profile propose provide prune pull push put
    quit quote raise re-read re-run read rebase rebuild record redact reference refrain refresh regenerate rely remove
    rename replace reply report reproduce reread rerun reset resize resolve respond restart retest retry return reuse
    review rotate run sanitize save scan scope screenshot search send separate set setup share show sign skim skip sort
    speak specify spell split squash stage start stash state stay stick stop store strip suggest summarise summarize
    surface switch sync tag take talk target tell test think touch track treat trim try turn type typecheck update
    upload use validate verify wait warn watch work wrap write
"""
_VERB = one_of(*_VERBS.split())
_AGAIN = Phrase(
    rf"(?:never|{DO_NOT}) .*?(?<!that)(?<!this)(?<! it)(?<!happen)((?: ever)? again)\b(?! and\b)", needs="again"
)
_INFLECTED = Phrase(r"(always|never|not) (?:be )?(\w+?)(ing|ed|es|s)\b", needs="always never not")
_OBJECT = r"(?:(?:the|an?|all|any|every|each|it|its|them|me|your|everything)\b|`)"
_MANNER = r"(?:before|after|first|instead|rather|whenever|when you|with|against|through|via)"
_ADVERB = one_of(
    rf"also|just|first|only|then|actually|{PLEASE}|\w{{3,}}ly",
    rf"i want {YOU} to|(?:{YOU}|we) (?:should|must|need to|have to)",
)
_PLAIN_ORDER = one_of(
    rf"(?:{ALWAYS}|never(?: ever| again)?|{DO_NOT}(?: {YOU})?(?: ever)?),? (?!{FINITE}\b|know|think|see|care|worry)\S",
    rf"(?:assume|ensure|check|verify|confirm)\b|{_VERB}\b(?!'| {FINITE}\b| not\b| of\b)",
)
# With a verb that is not listed, only what follows it shows that it is one.
_GUESSED_ORDER = one_of(
    rf"(?!{FUNCTION_WORD}\b){BARE_WORD} "
    + one_of(
        rf"(?:up |out |down )?{_OBJECT}",
        rf"(?!{FINITE}\b|\w+ed (?:the|an?|with|up)\b)(?:\S+ ){{0,3}}{_MANNER}\b",
        rf"(?!{FINITE}\b|{FUNCTION_WORD}\b){BARE_WORD} (?:\w+s )?(?:in|on|for|to|from|into|under)\b",
    ),
    rf"(?!{FUNCTION_WORD}\b){BARE_WORD} \w+s (?:in|on|for) (?:every|each|any|all) .{{1,40}} {YOU}\b",
    rf"\w{{3,}}(?:i[sz]e|ify) (?!{FINITE}\b)\w",
    r"no (?!problem|errors?|worries|need|idea|rush|one|way|thanks|luck|desire|i\b)\w",
    r"under no circ|\w+ first, (?:then|always)",
    r"i(?:'?d| would)? (?:prefer|rather) \w|`_+` (?:before|after|first)",
)
_ARTICLE = r"(?:the|an?|my|our|your)"
_OCCASION = rf"(?:(?:only )?(?:{CONDITION}|{SCOPE}) .{{1,200}}?(?:[,:;]| -)\s(?:\d[.)] |- )?)"
# A noun after an article is no verb, so in "when the nightly build breaks" the condition has yet to end.
_SUBJECT = one_of(
    rf"(?!{_ARTICLE} )",
    rf"{_ARTICLE} (?:\S+ ){{0,3}}?(?=\w+s |\S+ (?:\w+(?:s|ed|n'?t)|broke) )\S+ ",
)
# Without a comma, the main clause starts at a verb that no subject, article or auxiliary has claimed.
_UNPUNCTUATED_OCCASION = (
    rf"(?:(?:(?:before |after |{CONDITION} {_SUBJECT})(?:\S+ ){{0,24}}?|{SCOPE} (?:\S+ ){{0,6}}?)"
    rf"(?:(?!(?:{FUNCTION_WORD}(?:'\w+)?|often|usually|still|(?<=the )(?:first|second|last|next|same|new)) )\S+"
    r"|(?<!when )(?:it|that|this)) (?=\S+ \S))"
)

ORDER = Phrase(
    rf"(?:{_OCCASION}|{_UNPUNCTUATED_OCCASION})?(?:{_ADVERB} )*{_PLAIN_ORDER}",
    rf"{_OCCASION}?(?:{_ADVERB} )*{_GUESSED_ORDER}",
    # A verb of two words: "if it hangs, power cycle the hub".
    rf"{_OCCASION}(?:(?!{FUNCTION_WORD}\b){BARE_WORD} ){{2}}the ",
)

_COMMENT = r"(?:good|nice|great|useful|better|no|sounds|works|looks|seems|(?:every)?things?)"
# Whatever is neither about a person, nor a forecast, nor a fact about one thing.
LOOSE_ORDER = Phrase(
    rf"(?!(?:{FUNCTION_WORD}|{_COMMENT}|\w+ed)\b|(?:\S+ ){{1,3}}(?:is|are \w+ by|\w+ed)\b"
    r"|(?:(?! so | because ).)*\b(?:was|were|will|would|might|can|i|im|me|us|it'?s|\w+'ll|lol)\b)\S+ \S",
    r"it'?s [^\s,]+,? not \S+$",
    rf"i(?:'?d| would) appreciate an? .*\b{YOU}\b",
)

NORM = Phrase(
    r"^(?!(?:i|it|they|he|she|my|this|things|there|what|why|how|should|do|does|is|are|can|will)\b).{0,100}?"
    + word(
        r"must|should(?:n'?t)?|needs?|ha(?:ve|s) to|requires?|belongs?",
        r"(?:go(?:es)?|lives?) (?:in|into|under|through|to|on|next to|behind)",
        r"(?:is|are) (?:the only way|off[- ]limits|forbidden|banned|not allowed|mandatory|required)",
    ),
    r"^(?:all|every|each|any|new|only) .{1,80}\b"
    r"(?:gets?|uses?|lives?|are|is|ships?|starts?|includes?|ends?|has|have)\b",
    # A bare plural speaks of a whole kind: "error messages start in lower case".
    rf"^(?:(?!{FUNCTION_WORD}\b)[\w-]+ ){{0,2}}(?!{FUNCTION_WORD}\b)\w+s(?: (?:that|{YOU}) .{{1,60}})? "
    r"(?:always |only |never )?"
    r"(?:are(?! \w+ by (?!hand))|default|get|use|follow|start|end|stay|come|run|include|carry|have|happen)\b",
    r"^(?:our|the) (?:\w+ )?(?:convention|standard|style|policy) is\b|\w (?:means|involves|consists of)$",
    rf"^(?:{HERE},? |here )?(?:we(?:'?re| are)?|{YOU}) (?:always |never |only |{DO_NOT} )?"
    rf"(?!be|get|do|go|think|find|finish|try|talk|start|look){_VERB}(?:ing)?\b|^we(?:'?re| are) using\b",
    rf"^(?!i\b)[^,]{{1,60}} (?:on|in|for|with) (?:every|each|any|all) (?:\w+ ){{1,2}}{YOU} \w+$",
    r"^(?:any\w+ .{1,60} (?:gets|is)|the \w+ gets)\b|^the (?:right|correct|proper) way to\b|^one \w+ per\b",
    rf"^i(?:'?d| would| always| never| {DO_NOT})? (?:want|expect|like) (?!to\b)|^when i say .{{1,40}} i mean\b",
)


def restated(rule: str) -> str:
    """`rule` as an order that needs no history: "not using X" and "don't use X again" both forbid X."""
    again = _AGAIN.opens(rule)
    return rule[: again.start(1)] + rule[again.end(1) :] if again else _uninflected(rule)


def _uninflected(rule: str) -> str:
    match = _INFLECTED.opens(rule)
    if match is None:
        return rule
    adverb, stem = match[1], match[2]
    # "Using" has lost a letter, and "running" has gained one.
    verb = next((form for form in (f"{stem}e", stem, stem[:-1]) if form in _VERBS.split()), None)
    return f"{'do not' if adverb == 'not' else adverb} {verb}{rule[match.end() :]}" if verb else rule
