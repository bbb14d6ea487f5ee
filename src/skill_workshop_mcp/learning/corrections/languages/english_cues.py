"""The ways of giving an instruction in English."""

from skill_workshop_mcp.learning.corrections.language import MEMORY_FILE, Cue, Force
from skill_workshop_mcp.learning.corrections.languages.english_words import (
    ALWAYS,
    BARE_WORD,
    DO_NOT,
    GERUND,
    HERE,
    KIND_OF_OCCASION,
    WHENEVER,
    YOU,
)
from skill_workshop_mcp.learning.corrections.phrase import Phrase, one_of, word

_NOT_A_COMMAND = one_of(
    r"mind|again|ever|up|been|seen|heard|had|got|knew|know|thought|said|saw|was|were|did|done|made|went|came|ran|felt",
    r"is|has|the|a|an|on|in|at|to|of|and|or|so|too|true|false|null|empty|nice|good|great|fun|happy|gonna|one|enough",
    r"\w+[ai]ble|(?:tak|giv|writt|brok|hidd|happ)en|shown|sent|told|meant|found|understood|want|wanna|seem|forget",
)
_COMMAND = rf"(?:(?!{_NOT_A_COMMAND}\b){BARE_WORD}|`|(?:first|only|\w+ly) \w|forget to)"
_NEXT_TIME = r"(?:(?:the |for )?(?:next|nxt|nex) (?:ti?me|tiem)(?: a?round)?)"
_SUBJECT = one_of(
    rf"{YOU}(?! (?:should|must|need to|have to|can|could|will|might)\b)",
    r"(?:i|we)(?!'| (?:will|want|would|should|can|need you|expect)\b)",
    r"it|an?|the|this|that|there|some\w+|tests|ci",
)
_FROM_NOW_ON = one_of(
    r"(?:from|form|frm) (?:now|here|today|this point) ?(?:on(?:wards?| out| in)?|forwards?)",
    r"(?:starting|as of|effective) (?:from )?(?:now|today|immediately)|from now(?=,)|hence ?forth",
)
_WORK_AHEAD = one_of(
    r"(?:this (?:one )?and )?(?:all|any|every|each) (?:future|subsequent|later|upcoming)",
    r"future(?= (?:\w+ )?\w+s\b)|(?:later|subsequent) (?:sessions|tasks|conversations|chats|work|prs|commits)",
    r"all (?:of )?your work|(?:every|all|each) (?:sessions?|conversations?|tasks?(?! in))",
)
_WORK_PRODUCT = (
    r"(?:commits?(?: messages?)?|prs?(?: titles| descriptions)?|pull requests?|migrations|branch(?:es| names))"
)
_LEAVE = r"(?:(?:being )?(?:\w+ly )?(?:asked|told)|asking|(?:my|explicit) (?:\w+ )?(?:permission|approval|ok|consent))"
_LATER = r"(?:next time|later|the future|(?:future|later|other|next) \w+|good)"
_THIS = r"(?:(?:this|that)(?: one| rule| routine| workflow| procedure)?|it|these(?: steps)?|the following|the above)"
_RULE_WORDS = "rule habit convention guideline policy workflow procedure skill checklist routine practice lesson"
_RULE = one_of(*_RULE_WORDS.split())
_KIND = r"(?:(?:new|standing|general|hard|house|ground|team|project|permanent|golden|standard|reusable|firm) )"
_NOTES = one_of(
    rf"(?:the |your |our |my )?(?:global |project |root )?{MEMORY_FILE}(?: file)?",
    r"(?:your|ur) (?:[\w-]+ )?(?:notes|memory|memories|rules|instructions|skills?|playbook)",
    r"(?:the |our )?(?:project|cursor|agent) (?:rules|memory|instructions)|memory(?=:| that\b)",
)
_PERMANENT = r"(?:permanent|standard(?: practice| procedure)?)"
_A_NOTE = r"(?:an?|the) (?:\w+ )?(?:note|rule|line|reminder|instruction)"
_RECORD = r"(?:add|put|save|write|record|make|leave|note|store|document|include|mention|capture|commit)"
# What joins a request to record something to the thing itself.
_NAMELY = one_of(
    r"\s?[:,]",
    r" (?:so(?: that)?|that says|(?:to|and) (?:say|state|note|mention|reflect|specify|make clear)(?: that)?|saying|that)\b:?",
    r" to (?:(?:tell|remind|instruct) \w+|make sure)(?: to\b| that\b)?| to(?= (?:use|prefer|run|avoid|stop|only)\b)",
    r"(?: to)?(?= (?:always|never|not)\b)|(?= [\"“-])",
    r"\W*$",
)
_PURPOSE = rf"(?: (?:please|pls|for {_LATER}|going forward|from now on|in (?:the )?future|so {YOU} (?:remember|{DO_NOT} forget)))?"
_KNOWS_TO = (
    rf"(?: (?:{YOU}|we|claude|agents?|it) (?:knows?|remembers?) to\b| (?:{YOU}|we)(?= always| never| {DO_NOT}))?"
)
_AS_FOLLOWS = _PURPOSE + _NAMELY + _KNOWS_TO

CUES = (
    Cue(
        "add to the notes",
        Force.LASTING,
        Phrase(
            rf"\b{_RECORD} (?:{_THIS} |{_A_NOTE} |something )?(?:down )?"
            rf"(?:to|in|into) {_NOTES}{_AS_FOLLOWS}",
            rf"^(?:(?:this is |here'?s )?(?:one|something|a note) )?for {_NOTES}\s?[:,]",
            rf"{_NOTES} should (?:say|mention|tell {YOU})(?: that\b| to\b)?",
            rf"\b(?:update|edit|amend|change) {_NOTES}(?: (?:with|to add|to include) (?:{_THIS}|{_A_NOTE})|(?!,|\W*$))"
            + _AS_FOLLOWS,
            needs="md rules notes memor instructions skill playbook",
        ),
        "Update AGENTS.md so that you always run the linter before a commit.",
        becomes="",
    ),
    Cue(
        "save as a rule",
        Force.LASTING,
        Phrase(
            rf"\b(?:{_RECORD}|make|turn|keep|treat|remember|consider) {_THIS} (?:as |into )?(?:an?|the|our|your) "
            rf"(?:\w+ )?{_RULE}{_AS_FOLLOWS}",
            rf"\b(?:add|make|create|set|save|here'?s) (?:yourself )?an? {_KIND}?{_RULE}(?: for yourself)?"
            rf"{_PURPOSE}(?:\s?:| that\b| to(?= always| never))",
            r"\bmake it a (?:habit|rule|point) to\b",
            needs=f"{_RULE_WORDS} point",
        ),
        "Save this as a workflow: dump the fixtures, then run make verify.",
        becomes="",
    ),
    Cue(
        "make it permanent",
        Force.LASTING,
        Phrase(
            rf"\b(?:make|treat|consider|keep) {_THIS} (?:as )?(?:{_PERMANENT}|(?:your|the) default){_AS_FOLLOWS}",
            rf"\b(?:that|this|it)(?:'?s| is) {_PERMANENT}\W*$|^(?:permanently|as standard(?: practice)?)\b|, permanently\b",
            needs="permanent standard default",
        ),
        "Treat this as permanent: commit the lockfile with package.json.",
        becomes="",
    ),
    Cue(
        "how it is done here",
        Force.LASTING,
        Phrase(
            r"\b(?:the way|(?:here|this|that)(?:'?s| is) how) we (?:do \w+|work)(?: around)?(?: here)?(?: is(?: to)?\b|:|\W*$)",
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
        Phrase(r"\b(?:get in(?:to)? the|make a) habit of\b"),
        "Get in the habit of running EXPLAIN on any query you add.",
    ),
    Cue(
        "take note",
        Force.LASTING,
        Phrase(
            rf"\b(?:remember|memori[sz]e|note|keep in mind)(?: {_THIS})? for {_LATER}(?:{_NAMELY})?",
            rf"\b(?:(?:remember|memori[sz]e) {_THIS}|write {_THIS} down|keep {_THIS} in mind){_PURPOSE}(?:\s?[:,]|\W*$)",
            rf"\b(?:(?:make a )?note (?:to|for) yourself{_NAMELY}|for future reference\b)",
            needs="remember memori note down mind reference",
        ),
        "Remember this: rebuild the index after a schema change.",
        becomes="",
    ),
    Cue(
        "named as a rule",
        Force.LASTING,
        Phrase(
            rf"\b(?:(?:an?|one|some|a few|two|three) )?{_KIND}(?:rule|instruction|order|convention|policy|policie)s?"
            rf"(?: (?:for|in) [\w ]{{1,25}}| here| going forward| from now on)?(?:\s?[:,]| -)",
            r"\b(?:the|our|my) (?:rule|convention|policy)(?: here)? is(?: to\b|:)",
            rf"\bas a {_KIND}?(?:rule(?: of thumb)?|habit|matter of course)\b",
            rf"\b(?:that|this|it)(?:'?s| is) (?:an?|the|our) (?:{_KIND}?{_RULE}|standing \w+)(?: here)?(?:, \w+ ?\w*)?\W*$",
            r"\b(?:that|this|same) (?:goes|applies) (?:for|to) (?:all|every|any)\b[\w ]{0,30}\W*$",
            needs=f"{_RULE_WORDS} instruction order polic course standing goes applies",
        ),
        "New rule: keep refactors in their own commits.",
        becomes="",
    ),
    Cue(
        "from now on",
        Force.LASTING,
        Phrase(word(_FROM_NOW_ON), needs="now here today point immediately hence"),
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
            r"\b(?:(?:now )?(?:or|and) (?=in the future\W*$))?(?:in(?: the)?|for the) future\b(?! \w+s\b)",
            needs="future",
        ),
        "In the future, open pull requests as drafts.",
        becomes="",
        floats=True,
    ),
    Cue(
        "a note for all future work",
        Force.LASTING,
        Phrase(
            rf"\b(?:one|a|another) (?:\w+ )?(?:thing|note|request|rule|tip)(?= for {_WORK_AHEAD}\b)",
            needs="future subsequent",
        ),
        "One thing for all future PRs: include a rollback plan.",
        becomes="",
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
            rf"\b(?:for|in|on|with) {_WORK_AHEAD}\b|^(?:all |any |every )?future\b",
            needs="future subsequent later upcoming all every each",
        ),
        "For all future bug fixes, include a regression test.",
        floats=True,
    ),
    Cue(
        "never again",
        Force.LASTING,
        Phrase(
            rf"(?<!will )(?<!ll )(?<!would )\b(?:never|{DO_NOT} (?:{YOU} )?ever) (?!mind|seen|want)\w.{{0,120}}\bagain\b",
            rf"\bnever again \w|\b{DO_NOT} (?:do|let) (?:that|this|it)(?: happen)? again\b",
            needs="again",
        ),
        "Never force push to main again.",
    ),
    Cue(
        "with emphasis",
        Force.HABIT,
        Phrase(
            r"\bremember:|^(?:an? )?(?:rule(?: of thumb)?|lesson(?: learned)?)(?: for [\w ]{1,20})?\s?:|\bno exceptions\W*$"
        ),
        "Remember: run the schema check before regenerating types.",
        becomes="",
    ),
    Cue(
        "that you always",
        Force.HABIT,
        Phrase(
            rf"\b(?:(?:make sure|ensure|it(?:'?s| is) (?:\w+ )?(?:important|essential|critical)|agree|so we'?re clear,)(?: that)? (?:{YOU}|we|to))"
            r"(?= (?:always|never)\b)",
            needs="always never",
        ),
        "Make sure you always read a file before editing it.",
        becomes="",
    ),
    Cue(
        "not without leave",
        Force.HABIT,
        Phrase(
            rf"\b{DO_NOT} \w.{{0,80}}\b(?:unless|without) (?:i (?:\w+ly )?(?:ask|tell|say|approve|request)|{_LEAVE})",
            rf"\b{DO_NOT} (?:add|put|include|use|mention) .{{1,60}} (?:in|to) (?:{_WORK_PRODUCT})(?<=s)\b",
            needs="unless without commit pr request",
        ),
        "Don't commit unless I ask you to.",
    ),
    Cue(
        "not allowed",
        Force.HABIT,
        Phrase(rf"\b{YOU}(?:'?re| are) (?:not allowed|never allowed|forbidden) to\b", needs="allowed forbidden"),
        "You're not allowed to weaken a test to make it pass.",
        becomes="never",
    ),
    Cue(
        "in general",
        Force.HABIT,
        Phrase(
            r"\b(?:in general|generally(?: speaking)?|as a (?:general )?principle)\b(?=,| (?:i|do\w*|use|keep|avoid)\b)",
            r"\b(?:an?|one) general (?:note|point|thing|request)\s?[:,]",
            needs="general principle",
        ),
        "In general, don't add fallbacks.",
        becomes="",
    ),
    Cue(
        "I never want you to",
        Force.HABIT,
        Phrase(
            rf"\bi (?:never|{DO_NOT} ever) want {YOU} to\b|\bi {DO_NOT} want {YOU} (?:to ever|ever to)\b", needs="want"
        ),
        "I never want you to run git reset --hard.",
        becomes="never",
    ),
    Cue(
        "I never want to see",
        Force.HABIT,
        Phrase(
            rf"\bi (?:never|{DO_NOT}(?: ever)?) want to see (?:another|any more)(?= .{{1,80}}\b(?:from {YOU}|ever|again)\b)",
            needs="want",
        ),
        "I don't want to see another wildcard import from you.",
        becomes="no",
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
            rf"\b(?:(?:all|our|every|any|new) )*{_WORK_PRODUCT} (?:should|must|needs? to|ha(?:ve|s) to) (?:always|never)\b",
            rf"^(?:every|each|any) (?:new )?(?:{_WORK_PRODUCT}|\w+(?= {YOU} ))(?: {YOU} \w+)? (?:should|must|needs|has to)\b",
            needs="should must need have has",
        ),
        "Commit messages should always be in the imperative mood.",
    ),
    Cue(
        "told you before",
        Force.HABIT,
        Phrase(
            rf"\bhow many times (?:do|must|have) i (?:have to |need to )?(?:tell|told|say|remind|repeat)(?: {YOU}| it| this| myself)?(?: to\b)?",
            rf"\bi(?:'ve| have)? (?:keep (?:telling|asking|reminding) {YOU}|(?:told|asked) {YOU} "
            r"(?:before|repeatedly|twice|(?:\w+ ){1,2}times))(?: to\b| that\b)?",
            rf"\bi (?:shouldn'?t|{DO_NOT} want to|am tired of) (?:have to |need to )?(?:keep )?"
            rf"(?:ask|remind|tell|repeat|say)\w*(?: {YOU}| this| it| myself)?(?: (?:each|every) time| again)?(?: to\b|[:,]|\W*$)",
            rf"\bi(?:'ve| have)? (?:already )?told {YOU}(?: to)?(?= always| never| not to)|\bfor the \w+ time(?=[,:])",
            needs="tell told ask remind time repeat say",
        ),
        "I keep telling you to run the tests before pushing.",
        becomes="",
    ),
    Cue("always", Force.HABIT, Phrase(rf"\b{ALWAYS},? (?={_COMMAND})", needs="alw allw aly alaw"), "Always use pnpm."),
    Cue(
        "would you mind always",
        Force.HABIT,
        Phrase(rf"\b(?:would|do) {YOU} mind(?= (?:always|never) {GERUND})", needs="mind"),
        "Would you mind always using long option names?",
        becomes="stick to",
    ),
    Cue(
        "never",
        Force.HABIT,
        Phrase(
            rf"\bnever(?:,? ever)? (?={_COMMAND})",
            rf"\b(?:{DO_NOT} (?:{YOU} )?ever|under no circumstances?)\b",
        ),
        "Never commit generated files.",
    ),
    Cue(
        "whenever you",
        Force.HABIT,
        Phrase(
            rf"\b{WHENEVER}(?: that)? (?:{YOU}|i (?:ask|say|tell|give|send|paste|request)|{GERUND})\b",
            rf"\b(?:if|should) {YOU} ever\b(?! need it| want)",
            needs="ever time",
        ),
        "Whenever you add a route, add it to the smoke tests.",
        floats=True,
    ),
    Cue(
        "when asked",
        Force.HABIT,
        Phrase(
            rf"\b(?:when(?:ever)?|if) (?:{YOU}(?:'?re| are| get) )?asked\b",
            rf"\b(?:when|if) i (?:ask(?: {YOU})? (?:for|to|about)|say [\"'“`]|tell {YOU} to)",
            needs="ask say tell",
        ),
        "When asked for a benchmark, report the median of five runs.",
    ),
    Cue(
        "without fail",
        Force.HABIT,
        Phrase(r"\b(?:always|(?:every|each) (?:single )?time|at all times|without (?:fail|exception)|ever)\W*$"),
        "Run the formatter before you commit, every time.",
        floats=True,
    ),
    Cue(
        "prefer",
        Force.HABIT,
        Phrase(
            r"\b(?:prefer|favou?r) (?!the |this |that |their |option ).{1,100}\b(?:when|for|instead|use|over|to|rather|in)\b",
            r"\bprefer (?:to use|using|the .{1,60}\b(?:when|over|instead|for \w+s))\b|\bdefault to \w.{0,80}\b(?:when|unless)",
            needs="prefer favo default",
        ),
        "Prefer pathlib over os.path.",
    ),
    Cue(
        "remember to",
        Force.REMINDER,
        Phrase(
            rf"\b(?:rem[embr]{{3,6}}|{DO_NOT} forget) to\b|\bremember(?:,| that\b)(?: {YOU} (?:need|have) to\b)?",
            needs="rem forget",
        ),
        "Remember to optimize screenshots before upload.",
        becomes="",
    ),
    Cue(
        "make sure to",
        Force.REMINDER,
        Phrase(r"\b(?:make|be) sure (?:to|and)\b", needs="sure"),
        "Make sure to record the QA scenario before closing a bug.",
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
            rf"\bwe(?= (?:always|never) (?!get|have|see|hit|end|need|talk){_COMMAND})",
            rf"\bwe(?= (?:only |{DO_NOT} )?(?:use|commit|write|put|mock) .{{1,60}}\b(?:{HERE}|here, not))",
            needs="we",
        ),
        "We always squash before merging.",
        becomes="",
    ),
    Cue(
        "stop doing",
        Force.REMINDER,
        Phrase(
            rf"\b(?:stop|quit) (?!working|running|trying|thinking|looking|doing){GERUND}\b(?! (?:the|this|that|my) )",
            needs="stop quit",
        ),
        "Stop putting emojis in commit messages.",
    ),
    Cue(
        "on each occasion",
        Force.REMINDER,
        Phrase(
            r"\b(?:before|after) (?:every|each|any)\b",
            r"\b(?:on|with|in) (?:every|each) (?:commit|pr|pull|release)|\bfor (?:every|any) (?:new|pr\b|release)|^by default\b",
            needs="every each any default",
        ),
        "Before any deploy, take a database snapshot.",
        floats=True,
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
            rf"^(?:try )?not to\b|\bi'?d (?:prefer|rather)(?: if)? {YOU} (?:didn'?t|not)\b",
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
        Phrase(rf"(?<!the )\b(?:first|before|beforehand|after|when|{WHENEVER})\b"),
        "Run the migrations first.",
        floats=True,
    ),
)
