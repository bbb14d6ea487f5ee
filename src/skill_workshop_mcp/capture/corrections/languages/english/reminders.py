"""English reminders and plain instructions, which mostly belong to the task at hand."""

from skill_workshop_mcp.capture.corrections.language import JARGON, Cue, Force
from skill_workshop_mcp.capture.corrections.languages.english.words import (
    AROUND_EACH,
    COMMAND,
    DO_NOT,
    GERUND,
    HERE,
    KIND_OF_OCCASION,
    REMEMBER_TO,
    WHENEVER,
    YOU,
)
from skill_workshop_mcp.capture.corrections.phrase import Phrase, one_of, word

_WAY_OF_WORKING = one_of(
    rf"use|prefer|avoid|stick (?:to|with)|{DO_NOT}",
    r"ask|run|verify|bump|re-?(?:run|generate|build|start|base)",
)

CUES = (
    Cue(
        "remember to",
        Force.REMINDER,
        Phrase(
            REMEMBER_TO,
            rf"\bremember(?:,| that\b)(?: {YOU} (?:need|have) to\b)?",
            needs="rem forget sure",
        ),
        "Remember to optimize screenshots before upload.",
        becomes="",
    ),
    Cue(
        "when doing",
        Force.REMINDER,
        Phrase(KIND_OF_OCCASION, r"\b(?:when|if) (?:in doubt|unsure)\b", needs="when before after unsure doubt"),
        "When writing tests, use fixtures rather than mocks.",
    ),
    Cue(
        "we always",
        Force.REMINDER,
        Phrase(
            rf"\bwe(?= (?:always|never) (?!get|have|see|hit|end|need|talk){COMMAND})",
            needs="we",
        ),
        "We always squash before merging.",
        becomes="",
    ),
    Cue(
        "stop doing",
        Force.REMINDER,
        Phrase(
            rf"\b(?:stop|quit) (?!working|running|trying|thinking|looking|doing){GERUND}\b(?! (?:the|this|that) )",
            needs="stop quit",
        ),
        "Stop putting emojis in commit messages.",
    ),
    Cue(
        "on each occasion",
        Force.REMINDER,
        Phrase(
            word(AROUND_EACH),
            r"\b(?:on|with|in) (?:every|each) (?:commit|pr|pull|release)(?! branch)",
            r"\bfor (?:every|any) (?:new|pr\b|release)|^for all new\b|^by default\b",
            needs="every each any all default",
        ),
        "Before any deploy, take a database snapshot.",
        floats=True,
    ),
    Cue(
        "how to work, and when",
        Force.REMINDER,
        Phrase(
            rf"\b{_WAY_OF_WORKING} (?=.{{1,100}}"
            rf"(?:{KIND_OF_OCCASION}|\b{WHENEVER} (?!necessary|needed|possible)|{HERE}))",
            needs="when time before after repo project codebase",
        ),
        "Regenerate the client whenever the schema changes.",
    ),
    Cue(
        "whenever it happens",
        Force.REMINDER,
        Phrase(
            rf"\b{WHENEVER} (?=(?:an?|the|ci|there'?s?|we|some\w+) (?=.*,)"
            rf".{{0,100}}(?:{JARGON}|dependenc|schema|\bme\b))",
            needs="ever time",
        ),
        "Whenever a test is flaky, open an issue for it.",
    ),
    Cue(
        "make sure you",
        Force.HINT,
        Phrase(rf"\b(?:make sure|ensure)(?: that)? {YOU}\b(?!'| (?:are|have|can)\b)", needs="sure"),
        "Make sure you rebuild the image.",
        becomes="",
    ),
    Cue(
        "you should not",
        Force.HINT,
        Phrase(
            rf"\b(?:{YOU} (?:should|must)(?: not|n'?t)|(?:can|could) {YOU}(?: please)? not|let'?s not)\b",
            r"^(?:try )?not(?: to\b|(?= (?:use|add|run|edit|commit|push) ))",
            rf"\bi'?d (?:prefer|rather)(?: if)? {YOU} (?:didn'?t|not)\b",
        ),
        "You shouldn't edit the lockfile by hand.",
        becomes="do not",
    ),
    Cue("do not", Force.HINT, Phrase(word(DO_NOT, "avoid")), "Don't touch the lockfile."),
    Cue("use", Force.HINT, Phrase(word("use|make sure|ensure|only|keep|stick (?:to|with)")), "Use tabs in Makefiles."),
    Cue(
        "this, not that",
        Force.HINT,
        Phrase(rf",? not \w|\b(?:instead|rather than|without {GERUND})\b"),
        "Install with pnpm, not npm.",
        floats=True,
    ),
    Cue(
        "in this order",
        Force.HINT,
        Phrase(r"(?<!the )\b(?:first|before|beforehand|after|when)\b"),
        "Run the migrations first.",
        floats=True,
    ),
)
