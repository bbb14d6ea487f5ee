"""English ways of saying that an instruction holds for later work."""

from skill_workshop_mcp.capture.corrections.language import Cue, Force
from skill_workshop_mcp.capture.corrections.languages.english.words import DO_NOT, YOU
from skill_workshop_mcp.capture.corrections.phrase import Phrase, one_of, word

_NEXT_TIME = r"(?:(?:the |for )?(?:next|nxt|nex) (?:ti?me|tiem)(?: a?round)?)"
_SUBJECT = one_of(
    rf"{YOU}(?! (?:should|must|need to|have to|can|could|will|might)\b)",
    r"(?:i|we)(?!'| (?:will|want|would|should|can|need you|expect)\b)",
    r"(?:it|this|that)(?!'d|'ll| would| will| might| should)|an?|the|there|some\w+|tests|ci",
)
_FROM_NOW_ON = one_of(
    r"(?:from|form|frm) (?:now|here|today|this point) ?(?:on(?:wards?| out| in)?|forwards?)",
    r"(?:starting|as of|effective) (?:from )?(?:now|today|immediately)|from (?:now|today)(?=,)|hence ?forth|hereafter",
    r"for the rest of (?:this|the) project",
)
_UNITS_OF_WORK = one_of(
    r"sessions|tasks|conversations|chats|work|prs|pull requests|commits|changes|edits|fixes|reviews|runs|branches",
    r"releases|deploy\w*s|migrations|tests|scripts|plans|answers|responses|replies|messages|summaries|tickets|issues",
    r"reports|drafts|documents|analyses|exports",
)
_IN_THE_FUTURE = r"\b(?:in(?: the)?|for the) future\b(?! \w+s\b(?<!always))"
_WORK_AHEAD = one_of(
    r"(?:this (?:one )?and )?(?:(?:all|any|every|each) future|all (?:subsequent|later|upcoming))",
    rf"(?:future|later|subsequent)(?= (?:\w+ )?{_UNITS_OF_WORK}\b)",
    rf"(?:everything|anything) {YOU} (?:do|write|make|produce)",
    r"all (?:of )?your work|(?:every|all|each) (?:sessions?|conversations?|chats?)(?=[,:]|\W*$)",
    r"(?:every|all) tasks?(?=[,:])",
)

CUES = (
    Cue(
        "would you mind, next time",
        Force.LASTING,
        Phrase(rf"\b(?:would|do) {YOU} mind,? (?:{_NEXT_TIME}|{_FROM_NOW_ON}|going forward),?", needs="mind"),
        "Would you mind, next time, keeping the comments?",
        becomes="always ",
    ),
    Cue(
        "from now on",
        Force.LASTING,
        Phrase(r"(?<!years )(?<!days )" + word(_FROM_NOW_ON), needs="now here today point immediately hence project"),
        "From now on, use pnpm.",
        becomes="",
        floats=True,
    ),
    Cue(
        "going forward",
        Force.LASTING,
        Phrase(
            r"(?<!before )(?<!keep )(?<!are )(?<!re )\b(?:going|moving) (?:forwards?|fwd)\b(?! with| to\b| on\b)",
            needs="forward fwd",
        ),
        "Going forward, write the failing test first.",
        becomes="",
        floats=True,
    ),
    Cue(
        "next time you",
        Force.LASTING,
        Phrase(rf"(?<!for )\b(?:the )?next time(?: that)?(?= {_SUBJECT}\b)", needs="next"),
        "Next time you add a dependency, check its licence.",
        becomes="when",
    ),
    Cue(
        "next time",
        Force.LASTING,
        Phrase(word(_NEXT_TIME), needs="nex nxt"),
        "Next time, verify the GIF is animated.",
        becomes="",
        floats=True,
    ),
    Cue(
        "in the future",
        Force.LASTING,
        Phrase(
            rf"(?:^|(?<=[,;:(-] )|(?<=and )|(?<=but )|(?<=so )|(?<=please )|(?<=fyi )|(?<=you ))"
            rf"{_IN_THE_FUTURE}",
            rf"{_IN_THE_FUTURE}(?=[,:]| (?:please|always|never|{DO_NOT}|just|make sure|{YOU}|when|if)\b)",
            needs="future",
        ),
        "In the future, open pull requests as drafts.",
        becomes="",
        floats=True,
    ),
    # At the end of a sentence it more often belongs to a plan for the product.
    Cue(
        "and in the future",
        Force.HABIT,
        Phrase(rf"(?:\b(?:now )?(?:or|and) )?{_IN_THE_FUTURE}(?=,|\W*(?:please|pls)?\W*$)", needs="future"),
        "Ask before deleting a branch in the future.",
        becomes="",
        floats=True,
    ),
    Cue(
        "if it happens again",
        Force.LASTING,
        Phrase(
            rf"\b(?:if|when) (?:(?:this|that) (?:ever )?(?:happens|comes up)|{YOU} (?:ever )?(?:see|hit|run into) th\w+"
            r"(?: \w+)?) again\b",
            needs="again",
        ),
        "If this comes up again, clear the gradle cache first.",
    ),
    Cue(
        "unless told otherwise",
        Force.LASTING,
        Phrase(
            rf"\bunless (?:i (?:\w+ly )?(?:say|tell {YOU})|(?:{YOU}(?:'?re| are) )?told) otherwise\b", needs="otherwise"
        ),
        "Unless I say otherwise, keep refactors on their own branch.",
        floats=True,
    ),
    Cue(
        "all future work",
        Force.LASTING,
        Phrase(
            rf"\b(?:for|in|on|with|of|to) {_WORK_AHEAD}\b|^{_WORK_AHEAD}\b(?! plans)",
            needs="future subsequent later upcoming all every each anything",
        ),
        "For all future bug fixes, include a regression test.",
        floats=True,
    ),
    Cue(
        "not now, not ever",
        Force.LASTING,
        Phrase(r"\b(?:not now,? (?:and )?not|(?:not )?now or|^not) ever\W*$", needs="ever"),
        "Don't skip the hooks, not now, not ever.",
        becomes="",
        floats=True,
    ),
    Cue(
        "never again",
        Force.LASTING,
        Phrase(
            rf"(?<!will )(?<!ll )(?<!would )\b(?:never|{DO_NOT} (?:{YOU} )?ever) "
            r"(?!mind|seen|want|\w+ing\b(?<!bring))\w.{0,120}\bagain\b",
            rf"\bnever again \w|\b{DO_NOT} \w.{{0,80}} ever again\b",
            rf"\b{DO_NOT} (?:do|let) (?:that|this|it)(?: happen)? again\b",
            needs="again",
        ),
        "Never force push to main again.",
    ),
)
