"""The ways of giving an instruction in English, and the sentences that only look like one."""

from skill_workshop_mcp.learning.corrections.language import MEMORY_FILE, Cue, Force, Veto
from skill_workshop_mcp.learning.corrections.phrase import Phrase, one_of, word

YOU = r"(?:you|u)"
DO_NOT = r"(?:don'?t|do not)"
WHENEVER = r"(?:when ?ever|(?:every|each|any) ?(?:single )?time)"
GERUND = r"(?!\w*thing|during|string)\w{2,}ing"
# A word that is not inflected like "fails" or "failed", so that it can be an imperative.
BARE_WORD = one_of(
    r"(?:embed|[sf]eed|proceed|exceed|bring|ping|apply|reply|rely|supply|alias)\b",
    r"(?!\w+(?:ed|ing|ly|[^su\W]s)\b)[a-z][a-z-]+\b",
)

_NOT_A_COMMAND = one_of(
    r"mind|again|ever|been|seen|heard|had|got|knew|know|thought|said|saw|was|were|did|done|made|went|came|ran|felt",
    r"is|has|the|a|an|on|in|at|to|of|and|or|so|too|true|false|null|empty|nice|good|great|fun|happy|gonna|one|enough",
    r"\w+[ai]ble|(?:tak|giv|writt|brok|hidd|happ)en|shown|sent|told|meant|found|understood|want|wanna|seem|forget",
)
_COMMAND = rf"(?:(?!{_NOT_A_COMMAND}\b){BARE_WORD}|`|(?:first|only|\w+ly) \w|forget to)"
_NEXT_TIME = r"(?:(?:the |for )?(?:next|nxt) ?ti?me(?: a?round)?)"
_SUBJECT = one_of(
    rf"{YOU}(?! (?:should|must|need to|have to|can|could|will|might)\b)",
    r"(?:i|we)(?!'| (?:will|want|would|should|can|need you|expect)\b)",
    r"it|an?|the|this|that|there|some\w+|tests?|ci",
)
_FROM_NOW_ON = one_of(
    r"(?:from|form|frm) (?:now|here|today|this point) ?(?:on(?:wards?| out| in)?|forwards?)",
    r"(?:starting|as of|effective) (?:from )?(?:now|today|immediately)|from now(?=,)|hence ?forth",
)
_WORK_AHEAD = r"(?:(?:all|any|every) (?:future|subsequent)|future(?= (?:\w+ )?\w+s\b))"
_LATER = r"(?:next time|later|the future|(?:future|later|other|next) \w+|good)"
_THIS = r"(?:this|that|it|these(?: steps)?|the following|the above)"
_RULE = r"(?:rule|habit|convention|guideline|policy|workflow|procedure|skill|checklist|routine|practice|lesson|runbook)"
_KIND = r"(?:(?:new|standing|general|hard|house|ground|team|project|permanent|golden|standard|reusable|firm) )"
_NOTES = one_of(
    rf"(?:the |your |our |my )?(?:global |project |root )?{MEMORY_FILE}(?: file)?",
    r"(?:your|ur) (?:\w+ )?(?:notes|memory|memories|rules|instructions|skills?|playbook)",
    r"(?:the |our )?(?:project|cursor|agent) (?:rules|memory|instructions)|memory(?=:| that\b)",
)
_RECORD = r"(?:add|put|save|write|record|note|store|document|include|mention|capture|commit)"
# What joins a request to record something to the thing itself.
_NAMELY = one_of(
    r"\s?[:,]",
    r" (?:so(?: that)?|that says|(?:to|and) (?:say|state|note|mention|reflect|specify)(?: that)?|saying|that|to)\b:?",
    r"(?= (?:always|never)\b)",
    r"\W*$",
)
_PURPOSE = rf"(?: (?:for {_LATER}|going forward|from now on|in (?:the )?future|so {YOU} (?:remember|{DO_NOT} forget)))?"
_KNOWS_TO = (
    rf"(?: (?:{YOU}|we|claude|agents?|it) (?:knows?|remembers?) to\b| (?:{YOU}|we)(?= always| never| {DO_NOT}))?"
)
_AS_FOLLOWS = _PURPOSE + _NAMELY + _KNOWS_TO

CUES = (
    Cue(
        "add to the notes",
        Force.LASTING,
        Phrase(
            rf"\b{_RECORD} (?:{_THIS} |an? (?:\w+ )?(?:note|rule|line|reminder|instruction) )?(?:down )?"
            rf"(?:to|in|into) {_NOTES}{_AS_FOLLOWS}",
            rf"\b(?:update|edit|amend|change) {_NOTES}(?: with {_THIS})?{_AS_FOLLOWS}",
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
            rf"\b(?:make it a {_RULE} to|get in(?:to)? the habit of)\b",
        ),
        "Save this as a workflow: dump the fixtures, then run make verify.",
        becomes="",
    ),
    Cue(
        "take note",
        Force.LASTING,
        Phrase(
            rf"\b(?:remember|memori[sz]e|note|keep in mind)(?: {_THIS})? for {_LATER}(?:{_NAMELY})?",
            rf"\b(?:(?:remember|memori[sz]e) {_THIS}|write {_THIS} down|keep {_THIS} in mind){_PURPOSE}(?:\s?[:,]|\W*$)",
            rf"\b(?:remember:|(?:make a )?note (?:to|for) yourself{_NAMELY}|for future reference\b)",
        ),
        "Remember this: rebuild the index after a schema change.",
        becomes="",
    ),
    Cue(
        "named as a rule",
        Force.LASTING,
        Phrase(
            rf"\b(?:(?:an?|one|some|a few|two|three) )?{_KIND}(?:rule|instruction|order|convention|policy|policie)s?"
            rf"(?: (?:for|in) [\w ]{{1,25}}| here| going forward| from now on)?\s?:",
            r"^(?:rule|lesson learned|rule of thumb)\s?:|\b(?:the|our|my) (?:rule|convention|policy)(?: here)? is(?: to\b|:)",
            rf"\bas a {_KIND}?(?:rule(?: of thumb)?|habit|matter of course)\b",
            rf"\b(?:that|this|it)(?:'?s| is) (?:an?|the|our) {_KIND}?{_RULE}(?: here)?(?:, \w+ ?\w*)?\W*$",
            r"\b(?:(?:that|this|same) (?:goes|applies) (?:for|to) (?:all|every|any)\b[\w ]{0,30}|no exceptions)\W*$",
        ),
        "New rule: keep refactors in their own commits.",
        becomes="",
    ),
    Cue("from now on", Force.LASTING, Phrase(word(_FROM_NOW_ON)), "From now on, use pnpm.", becomes="", floats=True),
    Cue(
        "going forward",
        Force.LASTING,
        Phrase(r"(?<!before )(?<!keep )(?<!are )(?<!re )\b(?:going|moving) (?:forwards?|fwd)\b(?! with| to\b| on\b)"),
        "Going forward, write the failing test first.",
        becomes="",
        floats=True,
    ),
    Cue(
        "next time you",
        Force.LASTING,
        Phrase(rf"(?<!for )\b(?:the )?next ?time(?: that)?(?= {_SUBJECT}\b)"),
        "Next time you add a dependency, check its licence.",
        becomes="when",
    ),
    Cue(
        "next time",
        Force.LASTING,
        Phrase(word(_NEXT_TIME)),
        "Next time, verify the GIF is animated.",
        becomes="",
        floats=True,
    ),
    Cue(
        "in the future",
        Force.LASTING,
        Phrase(r"\b(?:in|for) (?:the )?future(?: (?:sessions|conversations|chats|work)\b|\b(?! \w+s\b))"),
        "In the future, open pull requests as drafts.",
        becomes="",
        floats=True,
    ),
    Cue(
        "all future work",
        Force.LASTING,
        Phrase(rf"\b(?:for|in|on|with) {_WORK_AHEAD}\b|^{_WORK_AHEAD}\b"),
        "For all future bug fixes, include a regression test.",
        floats=True,
    ),
    Cue(
        "never again",
        Force.LASTING,
        Phrase(
            rf"\b(?:never|{DO_NOT} (?:{YOU} )?ever|never,? ever) (?!mind|seen|want)\w.{{0,120}}\bagain\b",
            rf"\bnever again \w|\b{DO_NOT} (?:do|let) (?:that|this|it)(?: happen)? again\b",
        ),
        "Never force push to main again.",
    ),
    Cue(
        "told you before",
        Force.HABIT,
        Phrase(
            rf"\bhow many times (?:do|must|have) i (?:have to |need to )?(?:tell|told|say|remind)(?: {YOU})?(?: to\b)?",
            rf"\bi(?:'ve| have)? (?:keep (?:telling|asking|reminding) {YOU}|(?:told|asked) {YOU} "
            r"(?:before|repeatedly|twice|(?:\w+ ){1,2}times))(?: to\b| that\b)?",
            rf"\bi(?:'ve| have)? (?:already )?told {YOU}(?: to)?(?= always| never| not to)|\bfor the \w+ time(?=[,:])",
        ),
        "I keep telling you to run the tests before pushing.",
        becomes="",
    ),
    Cue("always", Force.HABIT, Phrase(rf"\b(?:always|alwasy|allways|alway),? (?={_COMMAND})"), "Always use pnpm."),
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
        Phrase(rf"\b{WHENEVER}(?: that)? (?:{YOU}|we|i (?:ask|say|tell|give|send|paste|request)|{GERUND}|possible)\b"),
        "Whenever you add a route, add it to the smoke tests.",
        floats=True,
    ),
    Cue(
        "when asked",
        Force.HABIT,
        Phrase(
            rf"\b(?:when(?:ever)?|if) (?:{YOU}(?:'?re| are| get) )?asked\b",
            rf"\b(?:when|if) i (?:ask(?: {YOU})? (?:for|to|about)|say [\"'“`]|tell {YOU} to)",
        ),
        "When asked for a benchmark, report the median of five runs.",
    ),
    Cue(
        "when doing",
        Force.HABIT,
        Phrase(
            rf"\bwhen (?:{YOU}(?:'?re| are)? \w+|{GERUND})(?: (?:on|with|to|up|in))? "
            r"(?:an?|any|new|(?!this|its|th[eo]se)(?:(?!the|this|th[eo]se)\w+ )?(?!this)\w+[^s\W]s|code)\b"
        ),
        "When writing tests, use fixtures rather than mocks.",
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
            r"\b(?:prefer|favou?r) (?!the |this |that |their ).{1,100}\b(?:when|for|instead|use|over|to|rather|in)\b",
            r"\bprefer (?:to use|using|the .{1,60}\b(?:when|over|instead|for \w+s))\b|\bdefault to \w.{0,80}\b(?:when|unless)",
        ),
        "Prefer pathlib over os.path.",
    ),
    Cue(
        "remember to",
        Force.REMINDER,
        Phrase(
            rf"\b(?:remember|rember|remeber|{DO_NOT} forget) to\b|\bremember(?:,| that\b)(?: {YOU} (?:need|have) to\b)?"
        ),
        "Remember to optimize screenshots before upload.",
        becomes="",
    ),
    Cue(
        "make sure to",
        Force.REMINDER,
        Phrase(rf"\b(?:(?:make|be) sure (?:to|and)|(?:make sure|ensure)(?: that)? {YOU}(?!'| (?:are|have|can)\b))\b"),
        "Make sure to record the QA scenario before closing a bug.",
        becomes="",
    ),
    Cue(
        "we always",
        Force.REMINDER,
        Phrase(rf"\bwe(?= (?:always|never) (?!get|have|see|hit|end|need|talk){BARE_WORD})"),
        "We always squash before merging.",
        becomes="",
    ),
    Cue(
        "stop doing",
        Force.REMINDER,
        Phrase(rf"\b(?:stop|quit) (?!working|running|trying|thinking|looking|doing){GERUND}\b"),
        "Stop putting emojis in commit messages.",
    ),
    Cue(
        "on each occasion",
        Force.REMINDER,
        Phrase(
            r"\b(?:before|after) (?:every|each|any)\b",
            r"\b(?:on|for|with|in) (?:every|each) (?:commit|pr|pull|release)",
        ),
        "Before any deploy, take a database snapshot.",
        floats=True,
    ),
    Cue(
        "you should not",
        Force.HINT,
        Phrase(rf"\b(?:{YOU} (?:should|must)(?: not|n'?t)|(?:can|could) {YOU}(?: please)? not|let'?s not|^not to)\b"),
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
        Phrase(r"(?<!the )\b(?:first|before|beforehand|after|when|whenever)\b"),
        "Run the migrations first.",
        floats=True,
    ),
)

_UNIT_OF_WORK = one_of(
    r"one|file|task|pr|run|session|ticket|change|conversation|chat|function|component|page|case|commit|branch|fix",
    r"script|test|release|feature|demo|bug|issue|refactor|migration|round|batch|thread|sprint|step|prototype",
)
_END_USER = r"(?:users?|customers?|visitors?|players?|clients?|admins?|people|someone|they|shoppers?|members?)"
_PRODUCT = one_of(
    r"app|page|button|modal|dialog|form|bot|site|screen|dropdown|menu|sidebar|banner|widget|dashboard|ui|game|popup",
    r"system|server|service|api|endpoint|function|method|script|job|worker|cli|tool|parser|handler|assistant|model",
)
_CREDENTIAL = r"(?:password|passphrase|passcode|pin|token|api key|secret|credentials?)"

VETOES = (
    Veto(
        "question",
        Phrase(
            rf"^(?!.*\b(?:(?:can|could|would|will) (?:{YOU}|we)|please|pls|ok|okay|yeah|got it|how many times)\b).*\?"
        ),
        "Always use a transaction here?",
    ),
    Veto(
        "for a while",
        Phrase(
            word(
                r"for now|right now|today(?! on)(?<!starting today)(?<!as of today)|tonight|tomorrow|temporarily",
                r"this (?:time|once|week|afternoon|morning)|for the (?:moment|time being|rest of|next \w+ \w+s|next hour)",
                rf"(?:for|in|on|during|throughout|within) this (?:\w+ )?{_UNIT_OF_WORK}",
                r"(?:until|till) (?:i|we|further|the (?:demo|end)|\w+day)|while i(?:'?m| am)",
                r"(?:before|after) (?:each|every) (?:step|phase|stage|batch|one|of)",
            )
        ),
        "For this task, always use the staging database.",
    ),
    Veto(
        "at leisure",
        Phrase(
            rf"\bwhen(?:ever)? {YOU}(?:'?re| are)? (?:ready|free|can,|want|like|(?:get|have) (?:a|the) (?:chance|sec|mi|mo))"
        ),
        "Whenever you get a chance, update the readme.",
    ),
    Veto(
        "put off",
        Phrase(
            r"\b(?:the rest|(?:leave|save|keep) (?:\w+ ){1,4}for|until|till|luck|see you) (?:next time|the future)",
            r"\b(?:continue|finish|resume|tackle|revisit|discuss|pick \w+ up|pick up|talk)\b[\w ]{0,30} next time",
            r"^\W*next time,? (?:let'?s|we)\b(?: \w+)? (?:continue|finish|tackle|look|work|talk|start|pick)",
        ),
        "Leave the docs for next time.",
    ),
    Veto(
        "plan or purpose",
        Phrase(
            r"\w \b(?:so|because|since|in case|may|might|will|to (?:avoid|prevent|be|make|allow)|easier|we can)\b"
            r"[^,]{0,80}\b(?:next time|in (?:the )?future|for (?:the )?future|going forward|moving forward)",
            r"\bfor (?:all |any )?future (?:use|reference\W*$|expansion|extension|growth|features|improvements)",
            r"\b(?:future|forward),? (?:we|let'?s)\b(?: \w+){0,2} (?:add|support|implement|move|build|consider|migrate)",
        ),
        "Cache the result so it loads faster next time.",
    ),
    Veto(
        "how to address someone",
        Phrase(word(r"call me|address me|refer to me|my name|pretend|role-?play|act as|(?:talk|speak) like")),
        "From now on call me captain.",
    ),
    Veto(
        "saying",
        Phrase(
            r"\bnever (?:say never|give up|gets? old|change\W*$)|\bbe (?:more )?(?:careful|better)\W*(?:next time)?\W*$"
        ),
        "Never say never.",
    ),
    Veto(
        "what the product does",
        Phrase(
            rf"\b(?:when(?:ever)?|if|time|after|once) (?:an? |the )?(?:new )?{_END_USER} (?!asks? you)\w",
            rf"\b(?:the|this|our) (?:\w+ )?{_PRODUCT} (?:should|must|needs to|has to|will)\b",
            rf"\b(?:make|have|let) (?:it|the (?:\w+ )?{_PRODUCT}) (?!sure)(?:always|never|\w+ (?:the|an?)\b)",
            rf"^(?!.*\b(?:me|{YOU}r?|diff|plan|commands?|output|early|before|errors?|code|paths?)\b)"
            r".*(?:always|never|from now on,?|going forward,?) (?:show|display|render|return|redirect|hide|charge)\b",
        ),
        "When a user signs out, always clear the cart.",
    ),
    Veto(
        "what goes wrong",
        Phrase(
            rf"^{WHENEVER} {YOU} [^,]{{1,80}},? (?:i (?:get|have|see|lose)|{YOU} (?:break|forget|mess|keep)|"
            r"(?:it|something|everything) (?:just )?(?:breaks|hangs|crashes|fails|gets))\b[^,]*$"
        ),
        "Every time you run the unit test it hangs.",
    ),
    Veto(
        "a credential's value",
        Phrase(
            rf"\b{_CREDENTIAL}(?: is|:| =) (?!\w+ed\b|not|still|valid|set|missing|in\b)",
            rf"\b(?:use|with|enter) (?:the |my |this )?{_CREDENTIAL} (?:[\"'`]|\S*\d)",
        ),
        "From now on log in with the password tulip42.",
    ),
)
