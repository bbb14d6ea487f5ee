"""English sentences that have a cue and still are no rule."""

from skill_workshop_mcp.capture.corrections.language import MEMORY_FILE, Force, Veto
from skill_workshop_mcp.capture.corrections.languages.english.words import (
    CONDITION,
    DO_NOT,
    GERUND,
    HERE,
    WHENEVER,
    YOU,
)
from skill_workshop_mcp.capture.corrections.phrase import Phrase, one_of, word

_UNIT_OF_WORK = one_of(
    r"one|file|task|pr|run|session|ticket|change|conversation|chat|function|component|page|case|commit|branch|fix",
    r"script|test|release|feature|demo|bug|issue|refactor|migration|round|batch|thread|sprint|step|prototype|upgrade",
)
_THIS_ONE = r"(?:this|these) (?!(?:repo|repository|project|codebase|team|client|kind|sort|type)\b)\w+"
_END_USER = r"(?:users?|customers?|visitors?|players?|clients?|admins?|people|someone|they|shoppers?|members?)"
_PRODUCT = one_of(
    r"app|page|button|modal|dialog|form|(?:chat)?bot|site|screen|dropdown|menu|sidebar|banner|widget|dashboard|ui",
    r"game|popup",
    r"system|server|service|api|endpoint|function|method|script|job|worker|cli|tool|parser|handler|assistant|model",
)
_CREDENTIAL = r"(?:password|passphrase|passcode|pin|token|api key|secret|credentials?)"

PRODUCT_BEHAVIOUR = Phrase(
    rf"\b(?:when(?:ever)?|if|time|after|once) (?:an? |the )?(?:new )?{_END_USER} (?!asks? you)\w",
    rf"^(?!.*{MEMORY_FILE}).*\b(?:the|this|our) (?:\w+ )?{_PRODUCT} (?:should|must|needs to|has to|will)\b",
    rf"^(?:(?:when|if|always|next time)\b(?!.*\b{YOU}\b| asked[^,]*, (?!it\b)).* )?it (?:should|must)\b",
    rf"\bi want (?:it|the (?:\w+ )?{_PRODUCT}) to\b",
    rf"^(?!.*\b(?:{YOU}r?|me|before {GERUND}|look|investigate)\b)"
    rf"(?:the )?next time (?:an?|the) (?:\w+ )?(?:{_PRODUCT}|token|session|request|payment) ",
    r"(?:forward|now on),? (?:(?:new|all|free) )?(?:users|customers|visitors|players|members|accounts|orders)\b",
    rf"\b(?:when(?:ever)?|time) {YOU} (?:click|tap|hover|scroll|drag|swipe|press|navigate|zoom|log ?in)\b",
    rf"\b(?:when(?:ever)?|time) the (?:\w+ )?{_PRODUCT} (?:starts|loads|opens|closes|runs|boots|is \w+ed)\b",
    rf"\b(?:make|have|let) (?:it|the (?:\w+ )?{_PRODUCT}) (?!sure)(?:always|never|\w+ (?:the|an?)\b)",
    r"(?<!you )\bmake (?:the|an?) (?:\w+ ){1,2}(?:remember|always|never)\b",
    rf"^(?!.*\b(?:me|{YOU}r?|diff|plan|commands?|output|early|before|errors?|code|paths?)\b)"
    r".*(?:always|never|from now on|going forward|,) (?:show|display|render|return|redirect|hide|charge)\b",
)

VETOES = (
    Veto(
        "question",
        Phrase(
            rf"^(?!.*\b(?:(?:can|could|would|will) (?:{YOU}|we)|please|pls|ok|okay|yeah|got it|how many times)\b).*\?",
            r"\b(?:how|what|why|where) (?:can|could|would|do|does|should|is|are)\b.*\?",
            r"^(?:(?:so|and|but) )?when (?:\w+ing \w+, )?(?:do|does|should|would|is|are)\b",
            needs="? when",
        ),
        "Always use a transaction here?",
    ),
    Veto(
        "for a while",
        Phrase(
            word(
                r"for now|right now|today(?! on)(?<!starting today)(?<!as of today)(?<!from today)",
                r"tonight|tomorrow|temporarily",
                r"this (?:time|once|week(?:end)?|afternoon|morning|evening)|meantime|^until",
                r"for the (?:moment|time being|rest of(?! th\w+ project)|next \w+ \w+s|next hour)",
                rf"(?:for|in|on|of|during|throughout|within) this (?:\w+ )?{_UNIT_OF_WORK}",
                rf"(?:only|just) (?:for|in|on) {_THIS_ONE}|(?:for|in|on) {_THIS_ONE}(?: \w+)? only(?=[,:.]|$)",
                r"(?:until|till) (?:i|we|then|further|the (?:demo|end)|\w+day)",
                rf"while (?:i|we)(?:'?m|'?re| am| are| \w+ this)|before {YOU} (?:stop|go|leave)(?! \w)",
                r"the remaining|while th\w+ (?:\w+ ){1,2}(?:is \w+ing|runs|lasts)",
            )
        ),
        "For this task, always use the staging database.",
    ),
    Veto(
        "at leisure",
        Phrase(
            rf"\bwhen(?:ever)? {YOU}(?:'?re| are)? "
            r"(?:ready|free|done,|finish(?:ed)?(?:,| this)|can,|want|like|(?:get|have) (?:a|the) (?:chance|sec|mi|mo))",
            needs="when",
        ),
        "Whenever you get a chance, update the readme.",
    ),
    Veto(
        "reminiscence",
        Phrase(
            word(
                r"(?:i|we|they)(?:'d| would| used to) (?:always|never)"
                r"|(?:at|in) my (?:last|old|previous)|back (?:then|when)"
            )
        ),
        "At my last job, always use feature branches was the motto.",
    ),
    Veto(
        "put off",
        Phrase(
            r"\b(?:the rest|(?:leave|save|keep) (?:\w+ ){1,4}(?<!in mind )for|until|till|luck|see you|remind me) "
            r"(?:next time|the future)",
            r"\b(?:continue|finish|resume|tackle|revisit|discuss|pick \w+ up|pick up|talk)\b[\w ]{0,30} next time",
            r"\blet'?s (?:do|add|try|fix|look at|handle) (?:the|that|this|it|those)\b[\w ]{0,20} next time",
            r"^\W*next time,? (?:let'?s|we)\b(?: \w+)? (?:continue|finish|tackle|look|work|talk|start|pick)",
            needs="next future",
        ),
        "Leave the docs for next time.",
    ),
    Veto(
        "plan or purpose",
        Phrase(
            r"\w \b(?:so(?= next| in)|so (?:that|it|we|i|you|they|the)|because|since|in case|may|might|will"
            r"|to (?:avoid|prevent|be|make|allow)|easier|we can)\b"
            r"[^,]{0,80}\b(?:next time|in (?:the )?future|for (?:the )?future|going forward|moving forward)",
            r"\b(?:todo|room|option|ability|able|possible|way|plan|easy|flexible|extensible|maybe) (?:to|for|use) "
            r".{0,80}\bfuture",
            r"\b(?:this|that|it) (?:\w+n'?t |from |never |not )?happen\w* (?:again )?"
            r"(?:in (?:the )?future|next time|going forward)",
            r"\bfor (?:all |any )?future (?:use|reference\W*$|compat|expansion|extension|growth|features|improvements)",
            r"\b(?:future|forward),? (?:we|let'?s)\b(?: \w+){0,2} "
            r"(?:add|support|implement|move|build|consider|migrate)",
            needs="next future forward",
        ),
        "Cache the result so it loads faster next time.",
    ),
    Veto(
        "a wish",
        Phrase(r"^hopefully\b|\b(?:see if|whether|hope(?: that)?) next time\b", needs="hopefully next"),
        "Hopefully next time the nightly build breaks less.",
    ),
    Veto(
        "how to address someone",
        Phrase(word(r"call me|address me|refer to me|my name|pretend|role-?play|act as|(?:talk|speak) like")),
        "From now on call me captain.",
    ),
    Veto(
        "saying",
        Phrase(
            rf"\b(?:{YOU}|we) can always\b(?!.* without asking)|\bnote for later\b",
            r"\bnever (?:say never|give up|gets? old|change\W*$)",
            r"\bbe (?:more )?(?:careful|better)\W*(?:next time)?\W*$",
        ),
        "Never say never.",
    ),
    Veto("what the product does", PRODUCT_BEHAVIOUR, "When a user signs out, always clear the cart."),
    Veto(
        "what goes wrong",
        Phrase(
            rf"^{WHENEVER} {YOU} [^,]{{1,80}},? (?:i (?:get|have|see|lose)|{YOU} (?:break|forget|mess|keep)|"
            r"(?:it|something|everything) (?:just )?(?:breaks|hangs|crashes|fails|gets))\b[^,]*$",
            needs="ever time",
        ),
        "Every time you run the unit test it hangs.",
    ),
    Veto(
        "a credential's value",
        Phrase(
            rf"\b{_CREDENTIAL}(?: is|:| =) (?!\w+ed\b|not|still|valid|set|missing|in\b)",
            r"\b(?:log|sign) ?(?:in|on)\b.{0,30}\b(?:with|as|using) \S+(?: ?[/:] ?| and )\S*\d",
            r"\b(?:log|sign) ?(?:in|on) (?:with|as|using) \S+@",
            rf"\b(?:use|with|enter) (?:the |my |this )?{_CREDENTIAL} (?:[\"'`]|\S*\d)",
            needs="pass pin token key secret credential log sign",
        ),
        "From now on log in with the password tulip42.",
    ),
    Veto(
        "news that calls for a change",
        Phrase(
            rf"^(?:from now on|going forward|moving forward),? (?!{CONDITION}\b)(?:\w+ ){{1,4}}"
            r"(?:gets?|are|is|costs?|returns?|expires?|ships?|will)\b.*, (?:so )?"
            rf"(?:please |(?:can|could) {YOU} )?(?:update|change|adjust|implement) th",
            r"\b(?:gets?|are|is) .{1,60} (?:from now on|going forward), (?:so )?(?:add|update|change|implement) th",
            r"(?:now on|forward),? (?:prices|fees|stand-?ups?|meetings)\b",
            needs="now forward",
        ),
        "Going forward trials get 7 days, so update the signup code.",
    ),
    Veto(
        "a program's advice",
        Phrase(r"\b(?:re-?)?run this command\b|\bthis (?:warning|message|hint)\b|\bhesitate to\b", needs="this hesit"),
        "If you ever change modules, remember to rerun this command.",
    ),
    Veto(
        "a thing to build",
        Phrase(
            rf"^(?:(?:please|now|also|(?:can|could) {YOU}) )*(?:write|create|make|build|set up|add|implement|give me) "
            r"(?:an? |the )?(?:[\w-]+ ){0,4}"
            r"(?:hook|action|workflow|script|command|job|function|program|view|tool|bot|code|check|pipeline)s? "
            r"(?:\w+ ){0,3}(?:that|which|to)\b",
            r"^make it (?!a\b)|\b(?:on|for) (?:every|each) \w+ in ci\b",
            needs="that which to make ci",
        ),
        "Write a hook that runs the linter whenever you save a file.",
        up_to=Force.HABIT,
    ),
    Veto(
        "a decision about the design",
        Phrase(
            rf"^(?!.*\b(?:{YOU}r?|me|(?:before|after|when) {GERUND}|{HERE}|tests?|commits?|prs?|branch\w*)\b).*"
            + one_of(
                r"\b(?:always|never) (?:sort|send|store (?:the|it|them)|emit|allow|accept|reject|retry|let the"
                r"|populate|fall ?back|redirect|prompt|open \w+ in a)\b",
                r"\b(?:always|never|prefer) (?:use |write |log |set |pass |fetch |load )?the \w.*"
                r"\b(?:from the|in the|to [~/]|over the|when it(?:'?s| is))",
                word(r"payload|handler|callback|new tab|sidebar|modal|popup|dropdown|tooltip|fall back to"),
            ),
            needs="always never prefer",
        ),
        "Always read the session id from the payload.",
        up_to=Force.HABIT,
    ),
    Veto(
        "look but do not touch",
        Phrase(
            rf"\b{DO_NOT} (?:(?:make|do) any (?:\w+ )?(?:changes|edits)|(?:change|edit|write) any (?:code|files)"
            r"|(?:change|edit|do|implement|fix|touch) anything|start|proceed|continue|move on)\b",
            needs="unless without",
        ),
        "Don't make any changes unless I ask.",
        up_to=Force.HABIT,
    ),
    Veto(
        "the pace of one task",
        Phrase(
            r"\b(?:before|after) (?:each|every) (?:step|phase|stage|batch|one|of|test(?=,| case)|request|iteration)\b",
            r"\bone by one\b|\bafter each (?:task|fix|item|question|answer|move|line|\w+ line)\b",
            needs="each every one",
        ),
        "Commit after each phase.",
        up_to=Force.HABIT,
    ),
    Veto(
        "winding up a task",
        Phrase(
            r"\b(?:sure|remember|forget) to (?:also )?"
            + one_of(
                r"(?:add|fix|remove|commit|push)(?: (?:the|your) \S+(?: files?)?| tests)?",
                r"update the (?:docs|readme|plan)",
                r"(?:(?!before|after|when).){1,60} and (?:commit|push)",
            )
            + r"\W*$",
            needs="sure remember forget",
        ),
        "Make sure to update the docs.",
        up_to=Force.REMINDER,
    ),
)
