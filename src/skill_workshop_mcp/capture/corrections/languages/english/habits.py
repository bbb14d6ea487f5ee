"""English ways of stating a habit, which specifications use of the product too."""

from skill_workshop_mcp.capture.corrections.language import Cue, Force
from skill_workshop_mcp.capture.corrections.languages.english.words import (
    ALWAYS,
    COMMAND,
    DO_NOT,
    GERUND,
    HERE,
    REMEMBER_TO,
    WHENEVER,
    YOU,
)
from skill_workshop_mcp.capture.corrections.phrase import Phrase

_WORK_PRODUCT = (
    r"(?:commits?(?: messages?)?|prs?(?: titles| descriptions)?|pull requests?|migrations|branch(?:es| names))"
)
_LEAVE = r"(?:(?:being )?(?:\w+ly )?(?:asked|told)|asking|(?:my|explicit) (?:\w+ )?(?:permission|approval|ok|consent))"

CUES = (
    Cue(
        "with emphasis",
        Force.HABIT,
        Phrase(
            r"\bremember:|\bthis keeps happening\s?[:,]|^always:"
            r"|^(?:an? |one )?(?:rule(?: of thumb)?|lesson(?: learned)?)(?: for [\w ]{1,20})?\s?:"
            r"|\bno exceptions\W*$",
            needs="remember happening always: rule lesson exceptions",
        ),
        "Remember: run the schema check before regenerating types.",
        becomes="",
    ),
    Cue(
        "that you always",
        Force.HABIT,
        Phrase(
            r"\b(?:(?:make sure|ensure|mind|remember|reminder|it(?:'?s| is) (?:\w+ )?(?:important|essential|critical)"
            rf"|agree|so we'?re clear,)(?: that)? (?:{YOU}|we|to))"
            r"(?= (?:always|never)\b)",
            rf"\bit(?:'?d| would) (?:be \w+|help) if {YOU}(?= (?:always|never)\b)",
            needs="always never",
        ),
        "Make sure you always read a file before editing it.",
        becomes="",
    ),
    Cue(
        "remember to, each time",
        Force.HABIT,
        Phrase(rf"{REMEMBER_TO}(?=.{{1,120}}\b{WHENEVER}\b)", needs="ever time"),
        "Remember to update the glossary whenever a term is renamed.",
        becomes="",
    ),
    Cue(
        "not without leave",
        Force.HABIT,
        Phrase(
            rf"\b{DO_NOT} \w.{{0,80}}\b(?:unless|without) (?:i (?:\w+ly )?(?:ask|tell|say|approve|request)|{_LEAVE})",
            rf"\b{DO_NOT} (?:add|put|include|use|mention) .{{1,60}} (?:in|to) (?:{_WORK_PRODUCT})(?<=s)\b",
            r"\bonly (?:commit|push|merge|deploy)\b.{0,40} (?:when|if|after) i (?:\w+ly )?(?:ask|tell|say|approve)",
            rf"\b{DO_NOT} \w.{{0,40}} on my behalf\b",
            needs="unless without commit pr request only behalf",
        ),
        "Don't commit unless I ask you to.",
    ),
    Cue(
        "not allowed",
        Force.HABIT,
        Phrase(
            rf"\b{YOU}(?:'?re| are) (?:not allowed|never(?: allowed)?|forbidden) to\b", needs="allowed never forbid"
        ),
        "You're not allowed to weaken a test to make it pass.",
        becomes="never",
    ),
    Cue(
        "in general",
        Force.HABIT,
        Phrase(
            r"\b(?:in general|generally(?: speaking)?|as a (?:general )?principle|in all cases)\b"
            r"(?=,| (?:i|do\w*|use|keep|avoid)\b)",
            r"\b(?:an?|one) general (?:note|point|thing|request)\s?[:,]",
            needs="general principle cases",
        ),
        "In general, don't add fallbacks.",
        becomes="",
    ),
    Cue(
        "I never want you to",
        Force.HABIT,
        Phrase(
            rf"\bi (?:never|{DO_NOT} ever) want {YOU} to\b|\bi {DO_NOT} want {YOU} (?:to ever|ever to)\b",
            rf"\bwe (?:never|{DO_NOT} ever) want to(?= .{{1,80}}{HERE})",
            needs="want",
        ),
        "I never want you to run git reset --hard.",
        becomes="never",
    ),
    Cue(
        "I never want to see",
        Force.HABIT,
        Phrase(
            rf"\bi (?:never|{DO_NOT}(?: ever)?) want to see(?! th)(?: another| any more| any)?"
            rf"(?= .{{1,80}}\b(?:from {YOU}|ever|again)\b)",
            needs="want",
        ),
        "I don't want to see another wildcard import from you.",
        becomes="no",
    ),
    Cue(
        "I always want",
        Force.HABIT,
        Phrase(rf"\bi (?:always|never) (?:want|expect) (?!to\b|it\b|th|{YOU}\b)", needs="always never"),
        "I always want tests alongside new code.",
    ),
    Cue(
        "you keep forgetting",
        Force.HABIT,
        Phrase(rf"\b{YOU} (?:keep|kept) forgetting(?= \w+ \w)|\b{YOU} always forget(?= to \w)", needs="forget"),
        "You keep forgetting to update the changelog.",
        becomes="do not forget",
    ),
    Cue(
        "should always",
        Force.HABIT,
        Phrase(
            rf"\b(?:(?:all|our|every|any|new) )*{_WORK_PRODUCT} "
            r"(?:should|must|needs? to|ha(?:ve|s) to) (?:always|never)\b",
            rf"^(?:every|each|any|all) (?:new )?(?:{_WORK_PRODUCT}|(?<=new )\w+(?=.*\btests?\b)|\w+(?= {YOU} ))"
            rf"(?: {YOU} \w+(?: for me)?)? (?:should|must|needs|has to)\b",
            needs="should must need have has",
        ),
        "Commit messages should always be in the imperative mood.",
    ),
    Cue(
        "told you before",
        Force.HABIT,
        Phrase(
            r"\bhow many times (?:do|must|have) i (?:have to |need to )?(?:tell|told|say|remind|repeat)"
            rf"(?: {YOU}| it| this| myself)?(?: to\b)?",
            rf"\bi(?:'ve| have)? (?:keep (?:telling|asking|reminding) {YOU}|(?:told|asked) {YOU} "
            r"(?:before|repeatedly|twice|(?:\w+ ){1,2}times))(?: to\b| that\b)?",
            rf"\b(?:i (?:shouldn'?t|{DO_NOT} want to|keep(?= having))|i(?:'?m| am) (?:tired|sick) of|{DO_NOT} make me) "
            r"(?:(?:have|having|need) to )?(?:keep )?"
            rf"(?:ask|remind|tell|repeat|say)\w*(?: {YOU}| this| it| myself)?"
            r"(?: (?:each|every) time| again)?(?: to\b|[:,]| but\b|\W*$)",
            rf"\bi(?:'ve| have)? (?:already )?told {YOU}(?: to)?(?= always| never| not to)",
            r"\b(?:for|this is) the (?!first|next)\w+ time(?=[,:])",
            needs="tell told ask remind time repeat say",
        ),
        "I keep telling you to run the tests before pushing.",
        becomes="",
    ),
    Cue("always", Force.HABIT, Phrase(rf"\b{ALWAYS},? (?={COMMAND})", needs="alw allw alaw"), "Always use pnpm."),
    Cue(
        "would you mind always",
        Force.HABIT,
        Phrase(rf"\b(?:would|do) {YOU} mind(?= (?:always|never) {GERUND})", needs="mind"),
        "Would you mind always using long option names?",
        becomes="",
    ),
    Cue(
        "never",
        Force.HABIT,
        Phrase(
            rf"\bnever(?:,? ever)? (?={COMMAND})",
            rf"\b(?:{DO_NOT} (?:{YOU} )?ever|under no circumstances?)\b",
            needs="ever circumstance",
        ),
        "Never commit generated files.",
    ),
    Cue(
        "in this repository we",
        Force.HABIT,
        Phrase(
            rf"(?<!if )\bwe(?= (?:only |{DO_NOT} )?(?:use|commit|write|put|mock) .{{1,60}}\b(?:{HERE}|here, not))",
            rf"(?:(?<=repo )|(?<=project )|(?<=codebase ))we(?= (?:only |{DO_NOT} )?(?:use|commit|write|put|mock)\b)",
            needs="repo project codebase here",
        ),
        "We use httpx in this repo, not requests.",
        becomes="",
    ),
    Cue(
        "we do not use",
        Force.HABIT,
        Phrase(rf"\bwe {DO_NOT} use(?= \S+ here\b)", needs="here"),
        "We don't use lodash here.",
        becomes="do not use",
    ),
    Cue(
        "prefer",
        Force.HABIT,
        Phrase(
            rf"\bi prefer (?!the ).{{1,100}} when {YOU}\b",
            r"\b(?:we )?(?:prefer|favou?r) (?!the |this |that |their |option ).{1,100}?\b"
            r"(?:when|for|instead|use|over|to|rather|in)\b",
            r"\bprefer (?:to use|using|the .{1,60}?\b(?:when|over|instead|for \w+s))\b",
            r"^prefer (?:[a-z-]+,? ){1,3}\w+s\W*$",
            r"\bdefault to \w.{0,80}\b(?:when|unless)",
            needs="prefer favo default",
        ),
        "Prefer pathlib over os.path.",
    ),
    Cue(
        "whenever you",
        Force.HABIT,
        Phrase(
            rf"\b{WHENEVER}(?: that)? (?:{YOU}|i (?:ask|say|tell|give|send|paste|request)|{GERUND})\b",
            rf"\b{WHENEVER} we(?= .*\b{YOU}\b)",
            rf"\b(?:if|should) {YOU} ever\b(?! need it| want)|^{WHENEVER} possible\b",
            rf"^for (?:every|each|any) (?:[\w-]+ ){{1,3}}{YOU} (?:add|write|create|fix|touch|make|change|open)\b",
            needs="ever time each any",
        ),
        "Whenever you add a route, add it to the smoke tests.",
        floats=True,
    ),
    Cue(
        "when asked",
        Force.HABIT,
        Phrase(
            rf"\b(?:when(?:ever)?|if) (?:{YOU}(?:'?re| are| get) )?asked\b",
            rf"\b(?:when|if) i (?:ask(?: {YOU})? (?:for|to|about)|say (?:[\"'“`]|.{{1,40}} i mean)|tell {YOU} to)",
            needs="ask say tell",
        ),
        "When asked for a benchmark, report the median of five runs.",
    ),
    Cue(
        "without fail",
        Force.HABIT,
        Phrase(
            r"\b(?:always|(?:every|each) (?:single )?time|at all times|without (?:fail|exception)|ever)\W*$",
            needs="always time without ever",
        ),
        "Run the formatter before you commit, every time.",
        floats=True,
    ),
    Cue(
        "I would rather you",
        Force.HABIT,
        Phrase(
            rf"\bi(?:'?d| would)? (?:prefer|rather|like)(?: it)?(?: if| that| when)? {YOU}(?: to)?"
            rf"(?= (?!didn|not)\w.{{1,80}}\b(?:(?:for|in|on) (?:any|every|all)|{WHENEVER}|wherever|when {GERUND}))",
            needs="prefer rather like",
        ),
        "I'd rather you use fixtures in all tests.",
        becomes="",
    ),
)
