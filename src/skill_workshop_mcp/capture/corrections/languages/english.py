"""English."""

from skill_workshop_mcp.capture.corrections.language import BREAK, JARGON, MEMORY_FILE, Language, word
from skill_workshop_mcp.text.patterns import either, one_of

_OTHER_SCRIPTS = r"\u0e00-\u0e7f\u3040-\u9fff"
_YOU = r"(?:you|u)"
_DO_NOT = r"(?:don'?t|do not)"
_WHENEVER = r"(?:whenever|(?:every|each|any) ?(?:single )?time)"
_CONDITION = (
    rf"(?:{_WHENEVER}|(?:the )?next time (?:{_YOU}|i|we|an?|the|it)|when|before|after|if|once|while|as soon as)"
)
_SCOPE = rf"(?:only |just )?(?:{_CONDITION}|for|in|inside|within|on|under|by|during|with|at|across|outside|regarding)"
_PROJECT = r"(?:repo|repository|project|codebase|monorepo|workspace|team)\b"
_HERE = rf"(?:in|for) (?:this|our) {_PROJECT}"
_GERUND = r"(?!\w*thing|during|string)\w{2,}ing"
_FINITE = one_of("is are was were has will would should must can needs gets goes looks seems works fails you u i we")
_FUNCTION_WORD = one_of(
    """i im ive we you u he she it its they this that thats there the an? all not is are was were has have had did does
    can could will would should must may might what why how who which where when if to of in on at by for with from and
    or but as like before after about than then only just even my your our here now because since until unless while
    without into over once whenever both any every each some no so"""
)
_PAST = (
    r"(?:\w{2,}ed(?<!eed)(?<!embed)|was|were|did|had|got|made|ran|saw|took|gave|said|sent|found|forgot|broke|left|went"
    r"|thought)"
)
# A word that is not inflected like "fails" or "failing", so that it can be an imperative.
_BARE = rf"(?:(?!(?:{_FUNCTION_WORD}|{_PAST}|\w{{3,}}ing|\w{{3,}}ly(?<!pply)|\w+[^su\W]s)\b)[a-z][a-z-]+\b)"
_VERB = one_of(
    """add ask assume avoid back be build bump call check cite clean clear close commit confirm create default delete
    deploy do document drop edit ensure explain follow format give go include install keep label leave let link lint
    list log look make mark mention merge name open pass pin post prefer prefix pull push put quote read rebase record
    remove reply report re-?run respond return review run save say send set show skip sort split squash start stay stick
    stop store tag take tell test treat try turn update use validate verify wait warn wrap write"""
)
# What follows "always" or "never" in an order.
_COMMAND = (
    rf"(?:(?!(?:mind|want|again|ever|been|seen|heard|done|up|true|false|nice|good|\w+[ai]ble)\b){_BARE}|`|\w+ly \w)"
)
_MODAL = (
    rf"(?:(?:{_YOU}|we)(?:'re| are)?(?: (?:should|must|need to|have to|will|to))? |i(?:'d| would)? \w+ {_YOU}(?: to)? "
    rf"|let'?s )"
)
# "When writing tests" and "before you add a package" name a kind of occasion; "when running the tests" names one.
_OCCASION = either(
    rf"\b(?:when|before|after) (?:{_YOU}(?:'?re| are)? \w+|{_GERUND})(?: (?:on|with|to|up|in))? "
    r"(?:an?(?! few| bit| while)|any(?! changes| more)|new|(?!this|its)(?:\w+(?<!the) )?\w+[^s\W]s)\b",
    r"\b(?:before|after|prior to) (?:every|each|any)\b(?! (?:step|phase|batch|one|of|task|item))",
    rf"\b(?:every|each|any|all) (?:[\w-]+ ){{1,3}}{_YOU} \w",
)
_EVERY_ONE_MUST = rf"(?:every|each|all|any) [^,]{{0,30}}(?:{JARGON}|{_YOU} )[^,]{{0,30}} (?:should|must|needs?)\b"

_NOTES = either(
    rf"(?:the |your |our |my )?{MEMORY_FILE}",
    r"your (?:notes|memory|rules|instructions|playbook|conventions)|the (?:(?:rules|agents) file|skill|playbook)",
)
_RULE = r"(?:rule|habit|convention|policy|workflow|procedure|skill|instruction|preference)s?"
_THIS = r"(?:this|that|it|the following)"
_NAMELY = rf"(?:\s?[:,]| -| so(?: that)? {_YOU}(?= always| never)| that(?: says)?\b| to(?: say)?\b| saying|\W*$)"
_KEEP = r"(?:add|put|save|write|record|make|note|stick|turn|treat|remember|memori[sz]e|keep)"
_FUTURE = either(
    r"(?<!years )(?<!days )from (?:now|here|today|this point) ?(?:on(?:wards?| out)?|forward)|henceforth",
    r"starting (?:now|today)|(?<!keep )(?<!before )(?:going|moving) forwards?(?! with| to\b| on\b)",
    rf"(?:for |the )?ne?xt time(?: a?round)?(?! (?:{_YOU}|i|we|it|an?|the|there|some\w+)\b(?! should| must| need))",
    r"^(?:in|for)(?: the)? future(?! (?!always)\w+s\b| use)(?: reference)?",
)
_PERSONAL = (
    r"(?<!not )\b(?:in|for|across|on|to) (?:all|every|any|each)(?: one)?(?: of)?(?: my)?(?: other| future)? "
    r"(?:project|repo|repositorie|repository|codebase)s?\b(?! (?:in|of|under|that|with|files?|folders?)\b)"
    r"|\b(?:no matter|regardless of|whatever|whichever) (?:which |what |the )?(?:project|repo)"
)
_END_USER = r"(?:users?|customers?|members?|visitors?|players?|guests?|people|someone|(?<=if )they)"
_PRODUCT = one_of("app page button modal dialog form bot site screen menu widget game system server api cli tool")
_DOCUMENT = one_of(r"readme docs? guide\w* article post e-?mail message comment review feedback prompt text plan spec")

ENGLISH = Language(
    signs=rf"^(?=.*[a-z])(?!(?:[^{_OTHER_SCRIPTS}]*+.){{8}})",
    lasting=either(
        rf"\b({_FUTURE})\b",
        rf"^({_KEEP} (?:{_THIS} |an? (?:note|rule|line) )?(?:to|in|into) {_NOTES}(?: for [\w ]+(?=:))?{_NAMELY})",
        rf"^((?:update|edit) {_NOTES}(?!\W*$| to (?!say|always|never)){_NAMELY}|(?:update|edit) {_NOTES}:)",
        rf"^({_KEEP} (?:{_THIS} )?(?:as |into )?an? (?:\w+ )?{_RULE}(?:\s?:| -|\W*$)|make it a \w+ (?:to|that)"
        rf"|add a rule that(?! (?:block|allow|ban|flag|check)s))",
        rf"^((?:remember|memori[sz]e|note|save|keep) {_THIS}(?: {_RULE}| down| in mind)?(?: for [\w ]{{1,20}})?(?::"
        rf"| -))",
        r"(?:^|(?<=, ))((?:remember|keep|bear) (?:this|that)(?: in mind)?(?: for [\w ]{1,20})?)\W*$",
        r"^((?:here are )?(?:(?:an?|one|some|few|couple of|my|our|new|house|ground|team|general|standing|hard) )*"
        rf"(?:rule|convention|policy)s?(?: of thumb)?(?: for {_YOU}| {_HERE})?:|standing \w+:)",
        r"^((?:our|the|team) (?:rule|convention|policy)(?: here)? is(?: to| that)?"
        r"|as a (?:\w+ )?(?:rule|habit|policy))\b",
        r"^((?:that|this)(?:'?s| is) (?:an?|the|our) (?:\w+ )?(?:rule|convention|policy)(?: here)?)\W*$",
        r"^(?:the )?next time \w|\b(?:all|any|every|each) future \w|^get in(?:to)? the habit of",
        r"^(?=never (?!mind)\w.{1,120} again\W*$)(?!.*\b(?:if|when|once|same)\b).*?((?: ever)? again)",
        rf"^(?:never|{_DO_NOT}) (?!mind)\w.{{1,120}}\bever again\b",
        rf"^(?:(?:use|prefer|{_DO_NOT}) .*)?(?:{_PERSONAL})",
    ),
    habit=either(
        rf"^((?:make|be) sure (?:that )?{_YOU}|remember:?)(?= (?:we )?(?:always|never)\b|(?<=:))",
        rf"^(?:{_SCOPE} .{{1,120}}? )?(?:(?:make|be) sure to |remember to |{_MODAL})?"
        rf"(?:always|never(?:,? ever)?) {_COMMAND}",
        rf"^(?:{_DO_NOT}(?: {_YOU})? ever|under no circumstances|i (?:never|always|{_DO_NOT} ever) want (?!to))",
        rf"^{_DO_NOT} \w.{{0,80}}\b(?:unless|without) (?:i |asking|being |my )",
        r"^(?:we |i (?:generally|usually) )?prefer (?!the (?!.* (?:when|over|instead))|this |that |option )\S.*\b"
        r"(?:when|for|instead|use|over|to|rather)\b",
        rf"\b{_WHENEVER} (?:{_YOU}|i (?:ask|say|tell))\b|^if {_YOU} ever\b|^for (?:every|each|any) .{{1,40}} {_YOU} ",
        rf"\b(?:when|if) (?:{_YOU}(?:'?re| are) )?asked\b|^when i (?:ask|say)\b",
        r"(?:^|(?<=\w ))(?:always|ever|every (?:single )?time|no exceptions)\W*$|^(?:by default|in general)\b",
        rf"^{_EVERY_ONE_MUST}|\b(in(?: the)? future)\W*$",
        rf"^(?:{_HERE} )?we (?:only |{_DO_NOT} )?use\b(?:(?<=repo we use)|.*\b(?:{_HERE}|here)\b)",
    ),
    reminder=either(
        rf"^((?:{_YOU} (?:need|have) to )?(?:remember to|(?:make|be) sure to))\b(?! not\b)",
        rf"\b(?:remember to|sure to|{_DO_NOT} forget to)\b|^stop {_GERUND} (?!th)",
        rf"^(?:(?:use|avoid|ask|run|{_DO_NOT}) .*?)?{_OCCASION}"
        rf"|^{_WHENEVER} (?:an?|the)\b.*(?:{JARGON}|schema|api|call)",
    ),
    filler=(
        word(
            r"ok(?:ay)?|oh|and|but|so|also|just(?= always| never| remember| make sure)|hey|yes|yeah|yep|btw|fyi|well"
            r"|actually|ugh|oops|sorry|thanks|anyway|lol"
            r"|hmm+",
            r"please|pls|plz|kindly|seriously|by the way|great|cool|nice|(?:no|right|note|important|again)(?=[,:!.])",
            rf"(?:can|could|would|will) {_YOU}(?! mind)|i(?:'?d like| would like| want| need) {_YOU} to",
            r"(?:(?:one|an?|another|some|few|small|quick|more|last) )+(?:thing|note|request)s?"
            r"(?=:| for | going | from )",
        )
        + r"(?![-/_]|\.\w)"
    ),
    clause_break=either(
        BREAK,
        rf" (?=(?:and|but) (?:also |please )?(?:always|never|remember|make sure|{_WHENEVER})\b)",
        r" (?=(?:and|but|so|also|anyway) (?:also )?(?:from (?:now|here) on|next time|going forward"
        r"|in (?:the )?future)\b)",
        r" (?=(?:from now on|next time) \w+ \w)",  # run-on typing
    ),
    order=either(
        rf"(?:{_SCOPE} (?:\S+ ){{0,24}}?(?!{_FUNCTION_WORD} )\S+ (?=\S+ \S))?"
        rf"(?:just |first |only |then |\w{{3,}}ly )?{_MODAL}?"
        rf"(?:(?:always|never|{_DO_NOT}|not|under no) (?!{_FINITE}\b|(?:know|think|see|care|worry)\b)\S"
        rf"|{_VERB}\b(?!'| {_FINITE}\b| of\b))",
        rf"(?:{_CONDITION}|for (?:every|each|any)) [^,]+, {_BARE} (?!{_FINITE}\b|\w+ing\b)",
        rf"{_BARE} (?:up |out |down )?(?:(?:the|an?|all|any|every|each|it|its|them|me|your)\b|`)",
        rf"(?:{_MODAL})?(?:remember|(?:make|be) sure) to \w|{_EVERY_ONE_MUST}",
        rf"{_BARE} (?!(?:{_FINITE}|{_PAST})\b)(?:\S+ ){{0,3}}"
        rf"(?:before|after|first|instead|rather|whenever|when|with|via)\b",
        r"no (?!problem|worries|need|idea|rush|one|way|thanks|luck)\w"
        r"|i(?:'d)? (?:\w+ )?(?:prefer|(?:always|never|ever) want) \w",
    ),
    norm=either(
        r"(?!(?:i|it|they|he|she|my|this|that|there|what|why|how)\b).*\b"
        r"(?:must|should|needs?|ha(?:ve|s) to|belongs?)\b",
        rf"(?!(?:i|im|it|its|they|he|she|my|this|that|there|what|why|how|{_SCOPE}(?!.*,))\b"
        rf"|(?:\S+ ){{1,3}}(?:is|{_PAST})\b(?<!ed)"
        r"|.*\b(?:will|would|might|\w+'ll|sounds|maybe)\b)\S+ \S",
    ),
    no_rule=either(
        rf"^(?!.*\b(?:(?:can|could|would|will) (?:{_YOU}|we)|please|pls|ok|okay)\b).*\?|\b(?:how|what|why)\b.*\?",
        # A promise, a hope, or work that is put off.
        r"\b(?:i'?ll|i will|i'?m|i am|hopefully|maybe|see if)\b(?!.*\byou\b).*(?:next time|now on|future)",
        r"(?:next time|now on|forward|future),? (?:i'?ll|i will|i'?m|i am|let'?s|we (?:can|could|might|may|will))\b",
        r"\w (?:so(?: that| next)?|because|in case|to (?:avoid|be|make)|may|might|will|\w+'ll|easy)\b[^,]{0,80}\b"
        r"(?:next time|future)\b",
        r"\b(?:leave|save|continue|finish|rest|discuss|always)\b[\w ]{0,30} next time",
        rf"\bwhen(?:ever)? {_YOU}(?:'?re| are)? (?:ready|free|can,|want|(?:get|have) (?:a|the) (?:chance|sec|mi|mo))",
        word(
            rf"^not (?:from|next|always)|^in {_NOTES}|call me|my name|pretend|act as|never say never|can always"
            r"|(?:pass\w*|token|key|secret) is"
        ),
        r"(?<!\bi )\b(?:said|says|wrote|saying)\b.*\b(?:always|never|next time|now on|sure to|remember to)\b",
        # What the product should do.
        rf"\b(?:when(?:ever)?|if|time|after|once) (?:an? |the )?(?:new )?{_END_USER} \w",
        rf"\b(?:the|this|our) (?:\w+ )?{_PRODUCT} (?:should|must|needs to|has to|will|starts|loads|opens|runs)\b",
        rf"\b(?:when(?:ever)?|time) (?:{_YOU}|we|i) (?:click|tap|hover|scroll|drag|press|log ?in)\b|\bit should\b",
        rf"\b(?:make|have|let) (?:it|the (?:\w+ ){{1,2}}) ?(?:always|never|remember)\b"
        rf"|\b(?:now on|forward),? {_END_USER}",
        rf"^(?!.*\b(?:me|{_YOU}r?|diff|plan|output)\b).*(?:always|never|,) (?:show|display|render|redirect|hide)\b",
        r"(?:now on|forward)\b.*, (?:so )?(?:please )?(?:update|change|adjust|implement) the\b",
    ),
    temporary=word(
        r"for now|right now|just once|at the moment|currently|(?<!starting )(?<!from )today|tonight|tomorrow"
        r"|temporar\w+|meantime",
        r"this (?:time|once|week(?:end)?|month|sprint|afternoon|morning|evening)|for (?:a|the) (?:bit|while|moment)",
        r"for the (?:time being|rest of(?! th\w+ project)|next \w+)|(?:until|till) (?!you|asked|told)\w+",
        r"(?:for|in|on|of|during) this (?:\w+ )?(?:one|task|pr|run|session|ticket|change|conversation|chat|branch)",
        rf"(?:only|just) (?:for|in|on) this(?! {_PROJECT})|(?:for|in|on) this (?!{_PROJECT})\w+ only",
        r"while (?:i|we|th\w+ (?:\w+ ){1,2}(?:is|runs|lasts))|is (?:down|broken|offline)|during th\w+",
    ),
    unsaid=either(
        word(
            rf"(?:this|these|those)(?! {_PROJECT})|(?:in|on|to|of|from|with|for|like) that|that (?:one|way|file)",
            r"(?:like|as) (?:before|above|earlier|usual|last time|discussed|so|(?:i|we|you) (?:did|just))",
            r"(?:i|we|you) (?:just )?(?:said|showed|discussed|mentioned|suggested|proposed|talked|agreed)",
            r"the (?:first|second|third|last) (?:option|approach|way|version)",
            r"the (?:\w+ one|other|same(?<!in the same)(?!.* as\b| day)|above|following\W*$|former|latter|opposite"
            r"|rest(?! of))",
            r"earlier|ago|line \d+|option \w|otherwise\W*$(?<!say otherwise)(?<!told otherwise)"
            r"|(?:do|doing) (?:so|that)",
            r"(?<!in )there(?!'?s| is| are| was| will| \w+n't)|^[^,]*in there",
            r"differently|properly\W*$|be (?:more )?careful\W*$|(?:different|another|better) (?:way|approach)",
        ),
        # A pronoun needs a noun in an earlier clause, and a verb is none.
        rf"^(?!unless|except)(?:(?![,;:(]|\b(?:and|or|but|so|as|that|then|unless|until|how|what|\w+ing"
        rf"|{_CONDITION})\b).)*\b(?:it|them)\b(?![-'])",
        rf"^(?:(?:{_FUNCTION_WORD}|always|never|ever|{_DO_NOT}|\w+ly|next time|forget|sure)(?:'\w+)?,? )*+"
        rf"(?:\S+ (?:(?:{_FUNCTION_WORD}|up|out) )*?)?(?:it(?:'?s)?|them|they|him|her|that\W*$)(?![\w-])",
        rf"^(?:it|they|that|there|then)\b|^{_SCOPE} (?:{_YOU} \w+ )?(?:it|them|that|there)\b"
        rf"|^(?!.*\ws\b.*\bthem\b).*\bthem\b",
        rf"^(?:(?:always|never|ever|{_DO_NOT}) )*\w+(?: that(?: \w+)?| instead| again| first)?$|#\d",
    ),
    taken_back=either(
        word(
            r"never ?mind|nvm|(?:scratch|strike|forget|ignore|disregard|cancel) "
            r"(?:that|what i|all that|the above|my last)",
            r"forget (?:it|about)|(?:remove|delete|drop) that one|(?:apply|true|needed|need to \w+) any ?more",
            r"no,? wait|wait,? no|on second thought|kidding|jk|or (?:rather|actually|(?:maybe )?not)|on reflection"
            r"|i take (?:that|it) back",
            r"changed my mind|no longer|no need to (?:always|keep)"
            r"|(?<!so )(?:you|we) (?:don'?t|do not) (?:have|need) to",
            r"(?:remove|delete|drop|forget|ignore|lift|undo|retire|get rid of|stop \w+ing|unlearn)"
            r" (?:about )?(?:the|th[aeio]\w+|my|your|our) (?:\S+ ){0,6}?(?:rule|instruction|memory|preference)s?",
            r"(?:don'?t|do not) (?:save|remember|record) (?:that|this|it)",
        ),
        r"(?:^|[,;:(—-] ?|\.\. ?)(?:(?:no|hmm+|oh|well|ok|or|but),? )?"
        r"(?:actually(?=,| no| let| don| use| make| just)|wait[,.!]|sorry,|oops|err+,|typo,|i meant?\b(?! it)|make that"
        r"|correction)"
        r"(?!\W*(?:from now on|always|never))|^no[,.!] (?!always|never|from now|next time)|\w(?:,| ?[—-]) ?no,",
        r"^(?:actually|oops)\b|^that'?s wrong(?!.*\b(?:now on|next time|forward|future|always|never)\b)",
        # A limit on several rules at once cannot be kept with each.
        r"^(?:both|neither|none of|all of|these|those)\b.*\b(?:only|appl\w+|unless|except)\b",
    ),
    scope=(
        rf"(?:{_SCOPE}|unless|except|assuming|as long as|this is (?:about|for)"
        rf"|(?:i'?m|we'?re) (?:talking|working|on|in)|{_GERUND}(?=.*\?))\b"
    ),
    limit=word(
        r"unless|except|exceptions?(?= is| are|:| for| being)|excluding|apart from|other than|aside from|as long as",
        r"provided|only|^but(?! (?:also |please )?(?:always|from now|next time|now|first|fix))|though|however",
        r"^(?:\w+ly,? |of course,? )?(?:not|(?:never|just) (?:on|in|for|when|if|with))",
        r"(?:n'?t|not) (?:apply|count|include|needed)|exempt\w*|otherwise",
        r"(?:is|are|'s) (?:still )?(?:fine|ok|okay|allowed|different|off[- ]limits)|can (?:still|skip)"
        r"|skip (?:it|that|this)|^(?:if|for|on|in)\b.*\b(?:don'?t bother|no need)|i (?:don'?t|do not) mean",
    ),
    aside=word(
        r"now|for now|anyway|meanwhile|next up|thanks|thank you|cheers|(?:then )?(?:carry on|go ahead)|tasks?(?=:)|todo"
        r"|wtf|looks",
        rf"(?:can|could) {_YOU}(?! not)|(?:so )?\w+ (?:this|that) one|i(?:'?ve)? (?:keep telling|told) {_YOU}",
        rf"(?:i|we|{_YOU}|it|that|this|they)(?:'ve| just| have)? {_PAST}(?:n'?t)?",
        r"(?:the|my|your) (?!ones? )(?:\S+ ){1,3}(?:was|were|did|failed|broke|crashed)(?:n'?t)?",
        rf"(?:that|this)(?:'?s| is) (?:wrong|not|broken|bad|slow)|{_YOU} (?:keep|always)"
        rf"|i(?! want| need| should| must| expect| prefer| mean| {_DO_NOT}|'d|'?m (?:talking|working|on|in)\b)"
        rf"|here(?:'?s| is)",
    ),
    hedge=rf"n'?t\b|`|\b(?:not|no|never|without|now that|{_CONDITION})\b",
    back_reference=word(
        r"(?:that|this|the) rule|(?:that|this|it|same) (?:\w+ )?(?:goes|applies|holds)"
        r"|(?:do|doing|want) (?:that|this|so)"
    ),
    definite=word("the|your|its|his|her|their"),
    statement=r"(?:the|our) (?:\S+ ){1,3}(?:is|are|has|have|keeps?)(?:n'?t)? ",
    errand=(
        rf"(?!(?:use|keep|skip|leave|avoid|always|never|{_DO_NOT})\b|[^,]*\b(?:not|instead|{_CONDITION})\b)"
        rf"(?:{_BARE} (?:up )?(?:the|this|that|it|(?:\w+ )?#?\d+)|fix|revert|implement|(?:add|create) an?|continue)\b"
    ),
    conduct=word(
        r"pull requests?|tickets?|dependenc\w+|packages?|docs|documentation|comments?|codebase|staging|prod\w*|main",
        r"ask\w*|(?:tell|show|give|warn) me|approval|by hand|sudo|run|verify|check|scripts?|imports?|assets?|code",
        r"config\w*|types?|functions?|files?|nam(?:es|ing)|headings?|style|format\w*|versions?|secrets",
        rf"{_YOU} (?!\w+ed\b)\w+|(?:before|after|without) {_GERUND}|{_HERE}",
    ),
    recurring=either(
        word(_WHENEVER, rf"(?:to|{_YOU}|we) (?:always|never)|{_HERE}|by default|in general"),
        r"\b(?:on|for|with|in|of|to) (?:every|any|each|all new)\b"
        r"|^(?:\w+,? )?(?:btw|by the way|also,? (?:always|never))\b",
        _OCCASION,
    ),
    request=word(
        rf"should|i (?:want|need|would like)|i'?d like|we (?:need|want)|needs? to|(?:can|could) (?:{_YOU}|we)|let'?s",
        r"and (?:commit|push)|\d+|attached|now|i|too|as well|just|my|done|the (?:new|old|two|fix|changes?)"
        r"|update the (?:docs|readme)\W*$",
    ),
    personal=_PERSONAL,
    hearsay=either(
        r"(?<!i )\b(?:says?|said|saying|wrote|writes|reads|states|told (?:me|us)|recommends|suggests|asked|replied"
        r"|commented|prints|according to \w.{0,30})(?: that| to| this)?\W*$",
        rf"\b(?:here'?s|here is|this is|below is|from|following|this|their) (?:\S+ ){{0,3}}"
        rf"(?:{_DOCUMENT}|slack)\b[^.:]{{0,40}}:\W*$",
    ),
    text_task=either(
        r"(?:translate|summari[sz]e|fix the grammar|proofread|rephrase|reword|how (?:do|would) \w+ say)\b"
        r"|in(?:to)? \w+(?:ish|ese|an|ch)\b[\w ]{0,8}:",
        rf"(?:rewrite|shorten|polish|improve|review|explain|turn|convert|make|is|does) "
        rf"(?:this|the following|my {_DOCUMENT})"
        r"\b[^.:?]{0,40}(?::|\?$)",
        r"you(?: are|'re) (?:an?|the) \w|act as\b|your (?:task|job|goal) is\b",
    ),
    sequel=(
        rf"^(?:use|keep|then|leave|skip|exclude|ignore|{_DO_NOT}|never|no)\b|\binstead\b"
        rf"|\b(?:for|on|in|with) (?!th)(?:\w+ )?\w+s\b|\b(?:if|when|any|first|beforehand)\b"
    ),
    sign_off=r"(?:,| (?=please|pls|btw|lol|thanks|thx)) ?(?:please|pls|thanks|thank you|thx|btw|ok|okay|lol)",
)
