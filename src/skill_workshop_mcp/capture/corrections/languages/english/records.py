"""English requests to keep a rule, and ways of calling something one."""

from skill_workshop_mcp.capture.corrections.language import MEMORY_FILE, Cue, Force
from skill_workshop_mcp.capture.corrections.languages.english.words import DO_NOT, HERE, SEVERAL, YOU
from skill_workshop_mcp.capture.corrections.phrase import Phrase, one_of

_LATER = r"(?:(?:future|later|other|next) (?!to\b|that\b|so\b)\w+|later|the future|good)"
_THIS = r"(?:(?:this|that)(?: one| rule| routine| workflow| procedure)?|it|these(?: steps)?|the following|the above)"
_RULE_WORDS = (
    "rule habit convention guideline policy workflow procedure skill checklist routine practice lesson preference"
)
_RULE = one_of(*_RULE_WORDS.split())
_KIND = r"(?:(?:new|standing|general|hard|house|ground|team|project|permanent|golden|standard|reusable|firm|cursor) )"
# What a rule does in a firewall or a linter.
_FILTERS = r"(?:block|allow|denie|ban|flag|check|matche|redirect|rewrite|drop|forbid|prevent|enforce|catche|detect)s\b"
_NOTES = one_of(
    rf"(?:the |your |our |my )?(?:global |project |root |readme and )?{MEMORY_FILE}(?: file)?",
    r"(?:your|ur) (?:[\w-]+ )?"
    r"(?:notes|memory|memories|rules|instructions|skills?|playbook|guidelines|conventions|standards|preferences)",
    r"(?:the|our) (?:playbook|runbook|rules|conventions|guidelines|notes)(?=:)",
    r"(?:the |our |your )?(?:(?:project|cursor|agent) (?:rules|memory|instructions)|(?:rules|agents|memory) file)",
    r"\.(?:cursor|claude)/rules\S*|memory(?=:| that\b)|the skill(?= so\b| to always| to never)",
)
_PERMANENT = r"(?:permanent|standard(?: practice| procedure)?)"
_A_NOTE = r"(?:(?:an? |the )?(?:\w+ )?(?:note|rule|line|reminder|instruction|bullet|section)s?|something|guidance)"
_RECORD = (
    r"(?:add|put|save|write|record|make|leave|note|store|document|include|mention|capture|commit|log|codify|remember)"
)
# What joins a request to record something to the thing itself.
_NAMELY = one_of(
    r"\s?[:,]",
    r" (?:so(?: that)?|that says|(?:to|and) (?:say|state|note|mention|require|reflect|specify|make clear)(?: that)?"
    r"|saying|that)\b:?",
    r" (?:to )?(?:(?:tell|remind|instruct)(?:ing)? (?:the |future )?\w+|make sure)(?: to\b| that\b)?",
    r" to(?= (?:use|prefer|run|avoid|stop|only)\b)",
    r"(?: to| about)?(?= (?:always|never|not)\b)|(?= [\"“-])",
    r"\W*$",
)
_PURPOSE = (
    rf"(?: (?:please|pls|for {_LATER}|going forward|from now on|in (?:the )?future"
    rf"|so (?:that )?(?:{YOU}|we) (?:remember|{DO_NOT} forget|can re-?use)(?: it| this)?))?"
)
_AGENT = rf"(?:{YOU}|we|it|claude|codex|(?:the |future )?agents?)"
_KNOWS_TO = rf"(?: {_AGENT}(?: (?:knows?|remembers?) to\b|(?= always| never| {DO_NOT})))?"
_AS_FOLLOWS = _PURPOSE + _NAMELY + _KNOWS_TO

CUES = (
    Cue(
        "add to the notes",
        Force.RULE,
        Phrase(
            rf"\b{_RECORD} (?:{_THIS} |{_A_NOTE} )?(?:down )?(?:to|in|into) {_NOTES}{_AS_FOLLOWS}",
            # The rule may stand in the middle: "add a note to run the tests to AGENTS.md".
            rf"\b{_RECORD}(?: {_A_NOTE}{_NAMELY}| (?=[\"“'`]))(?=.+ (?:to|in) {_NOTES}\W*$)",
            rf"(?<=.{{20}}) (?:to|in) {_NOTES}\W*$",
            rf"\bin {_NOTES},? (?:{_RECORD}|say)(?: {_A_NOTE})?{_AS_FOLLOWS}",
            rf"^(?:(?:this is |here'?s )?(?:one|something|a note) )?for {_NOTES}\s?[:,]",
            rf"(?:i want )?{_NOTES} (?:should|to) (?:say|mention|tell {YOU})(?: that\b| to\b)?",
            rf"\b(?:update|edit|amend|change|modify) {_NOTES}"
            rf"(?: (?:with|to add|to include) (?:{_THIS}|{_A_NOTE})|(?!,|\W*$)){_AS_FOLLOWS}",
            needs="md agents rules notes memor instructions skill book convention guideline standards preferences",
        ),
        "Update AGENTS.md so that you always run the linter before a commit.",
        becomes="",
    ),
    Cue(
        "save as a rule",
        Force.RULE,
        Phrase(
            rf"\b(?:{_RECORD}|make|turn|keep|treat|remember|consider) "
            rf"(?:{_THIS} (?:down )?(?:as |into )?|as )(?:an?|the|our|your) "
            rf"(?:\w+ )?{_RULE}(?: for [\w ]{{1,30}}(?=:))?{_AS_FOLLOWS}",
            rf"\b(?:add|make|create|set|save|have|here'?s) (?:yourself )?an? {_KIND}?{_RULE}(?: for yourself)?"
            rf"{_PURPOSE}(?:\s?:| -| to(?= always| never)"
            rf"|(?<!workflow)(?<!skill)(?<!routine)(?<!procedure) that\b(?! {_FILTERS}))",
            rf"\b(?:create|make|write) an? (?:new )?{_RULE} (?:for|from|out of) {_THIS}{_PURPOSE}(?:\s?:|\W*$)",
            r"\b(?:i (?:want|'d like) to )?(?:establish|introduce|adopt) an? (?:\w+ )?(?:rule|convention|policy)\s?:",
            r"\bmake it a (?:habit|rule|point) to\b",
            needs=f"{_RULE_WORDS} point",
        ),
        "Save this as a workflow: dump the fixtures, then run make verify.",
        becomes="",
    ),
    Cue(
        "make it permanent",
        Force.RULE,
        Phrase(
            rf"\b(?:(?:make|treat|consider|keep) {_THIS}|i(?:'?d like| want) {_THIS} to be) (?:as )?"
            rf"(?:{_PERMANENT}|(?:your|the) default){_AS_FOLLOWS}",
            rf"\b(?:that|this|it)(?:'?s| is) {_PERMANENT}\W*$",
            r"^(?:permanently|as standard(?: practice)?)\b|, permanently\b",
            needs="permanent standard default",
        ),
        "Treat this as permanent: commit the lockfile with package.json.",
        becomes="",
    ),
    Cue(
        "how it is done here",
        Force.RULE,
        Phrase(
            r"\b(?:the way|(?:here|this|that)(?:'?s| is) how) we (?:do \w+|work)"
            r"(?: around)?(?: here)?(?: is(?: to)?\b|:|\W*$)",
            r"\bkeep doing (?:it|things) (?:this way|like this)(?::|\W*$)",
            r"\b(?:standard|normal|usual) (?:practice|procedure)(?: here)?(?: is to\b|:)",
            needs="way how doing practice procedure",
        ),
        "The way we do it here is to rebase, never merge.",
        becomes="",
    ),
    Cue(
        "your default",
        Force.LASTING,
        Phrase(r"\byour default (?:\w+ )?(?:should be|is|must be)(?: to)?\b", needs="default"),
        "Your default should be the smallest diff that works.",
        becomes="default to",
    ),
    Cue(
        "the habit of",
        Force.LASTING,
        Phrase(r"\b(?:get in(?:to)? the|make a) habit of\b", needs="habit"),
        "Get in the habit of running EXPLAIN on any query you add.",
        becomes="always",
    ),
    Cue(
        "take note",
        Force.LASTING,
        Phrase(
            rf"\b(?:remember|memori[sz]e|note|(?:keep|bear) in mind)(?: {_THIS})? for {_LATER}(?:{_NAMELY})?",
            rf"\b(?:save|store|keep) {_THIS} for {_LATER}\s?:",
            rf"\b(?:(?:remember|memori[sz]e|learn) {_THIS}|(?:write|jot|note) {_THIS} down"
            rf"|(?:keep|bear) {_THIS} in mind){_PURPOSE}(?:\s?[:,]| -|\W*$)",
            rf"\b(?:(?:make a )?note (?:to|for) (?:yourself|future {YOU}){_NAMELY}|for future reference\b)",
            rf"\b(?:(?:can|could) {YOU}|please) remember that(?= (?:i (?:want|like|prefer)|we)\b)",
            needs="remember memori learn note down mind reference save store keep",
        ),
        "Remember this: rebuild the index after a schema change.",
        becomes="",
    ),
    Cue(
        "named as a rule",
        Force.RULE,
        Phrase(
            rf"\b(?:(?:{SEVERAL}|an?|one) )?{_KIND}(?:rule|instruction|order|convention|policy|policie)s?"
            rf"(?: (?:for|in) [\w ]{{1,25}}| here| going forward| from now on)?(?:\s?[:,]| -)",
            rf"^(?:{SEVERAL} )?(?:rules|conventions) {HERE}:",
            r"\b(?:the|our|my) (?:rule|convention|policy)(?: here)? is"
            r"(?: to\b| that\b|:|(?= (?:one|no|always|never|\S+ (?:for|over|in|not)) ))|^(?:policy|convention):",
            rf"\bas a {_KIND}?(?:rule(?: of thumb)?|habit|matter of (?:course|policy|principle|routine))\b",
            rf"\b(?:that|this|it)(?:'?s| is) (?:an?|the|our) (?:{_KIND}?{_RULE}|standing \w+)"
            r"(?: here)?(?:, \w+ ?\w*)?\W*$",
            r"\b(?:that|this|same) (?:goes|applies) (?:for|to) (?:all|every|any)\b[\w ]{0,30}\W*$",
            needs=f"{_RULE_WORDS} instruction order polic matter standing goes applies",
        ),
        "New rule: keep refactors in their own commits.",
        becomes="",
    ),
)
