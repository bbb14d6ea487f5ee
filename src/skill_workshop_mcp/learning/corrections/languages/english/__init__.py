"""English."""

from skill_workshop_mcp.learning.corrections.language import BREAK, JARGON, Language
from skill_workshop_mcp.learning.corrections.languages.english import future, habits, records, reminders
from skill_workshop_mcp.learning.corrections.languages.english.vetoes import PRODUCT_BEHAVIOUR, VETOES
from skill_workshop_mcp.learning.corrections.languages.english.words import (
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

_PLEASE = r"(?:please|pls|plz|kindly)"
_CHATTER = one_of(
    r"ok(?:ay)?|oh|and|but|so|also|then|now|just|hey|yes|yeah|yep|btw|fyi|well|actually|again|seriously|ugh|maybe",
    r"thanks|separately|anyway|though|lastly|finally|plus|dude|in general|generally|by the way|one more thing|p\.?s\.?",
    r"do me a favou?r|u[hm]+|erm?|hmm+|like|right(?=,)|basically|honestly|alright",
    r"all right|cool|great|fine|damn ?it|ffs|wtf|omg",
    r"\d\)|(?:no|look|note|important|reminder|remember)(?=[,:!])|no(?= (?:always|never|use|don'?t)\b)",
)
_ADDRESS = one_of(
    rf"(?:can|could|would|will) (?:{YOU}|we)(?!(?: please)? not\b)|let'?s(?! not\b)|try (?:to|and)",
    rf"i(?:'?d| would)? (?:want|need|expect|like|prefer) (?:{YOU}|us) to",
    rf"i(?:'?d| would)? (?:rather|prefer|appreciate|like)(?: it)?(?: if| that| when)? {YOU}",
    rf"(?:{YOU}|we)(?:'ll)? (?:really )?(?:should|must|need to|have to|are to|gotta)(?! not\b)",
    rf"{YOU} (?:will|can)\b(?!')",
    rf"{YOU}(?= never (?:merge|commit|push|deploy|touch|edit)\b)",
)
_SIGN_OFF = r"(?:thanks|thank you|thx|ty|btw|cheers|ok|okay|yeah|alright|got it|understood|lol|though|tho)"

_VERB = one_of(
    r"add|answer|append|apply|ask|assume|attach|avoid|back|base|be|benchmark|branch|build|bump|call|capture|check",
    r"cite|clean|clear|close|comment|commit|compare|compress|confirm|convert|copy|create|crop|default|delete|deploy",
    r"describe|disable|do|document|double[- ]?check|drop|edit|enable|ensure|escape|explain|export|favou?r|fetch",
    r"find|fix|flag|follow|format|generate|get|give|go|grep|group|handle|ignore|import|include|indent|inspect|install",
    r"keep|label|leave|let|limit|link|lint|list|load|lock|log|look|make|mark|measure|mention|merge|mock|move|name",
    r"note|open|optimi[sz]e|pass|paste|pause|pick|pin|ping|pipe|place|plan|post|prefer|prefix|print|propose|provide",
    r"pull|push|put|quote|raise|re-?(?:run|build|generate|start|name|size|base|cord|use|test|read)|read|remove|replace",
    r"reply|report|reproduce|respond|return|review|run|save|scan|search|send|set|show|sign|skip|sort|speak|split",
    r"squash|start|stash|stay|stick|stop|store|strip|summari[sz]e|switch|sync|tag|take|talk|tell|test|think|treat",
    r"try|turn|update|upload|use|validate|verify|wait|warn|work|wrap|write|quit|reference|redact|set ?up|stage|type",
    r"begin|refrain|batch|cache|catch|deduplicate|kill|mask|notify|print|profile",
    r"prune|reset|retry|rotate|sanitize|screenshot|trim",
)
_FUNCTION_WORD = one_of(
    r"i|im|ive|we|you|u|he|she|it|they|this|that|there|the|an?|all|not|is|are",
    r"was|were|has|have|had|did|can|could|will|would",
    r"should|must|may|might|what|why|how|who|which|where|when|if|to|of|in|on|at|by|for|with|from|and|or|but|as|like",
    r"before|after|about|than|then|only|just|even|got|made|ran|saw|took|gave|said|sent|found|forgot|broke|my|your|our",
    r"here|now|because|since|until|unless|while|without|into|over|once|whenever|both|half|such|sorry|love|hate|hope",
)
_OBJECT = r"(?:(?:the|an?|all|any|every|each|it|them|me|your|everything)\b|`)"
_MANNER = r"(?:before|after|first|instead|rather|whenever|when you|with|against|through|via)"
_FINITE = (
    rf"(?:is|are|was|were|has|will|would|should|must|can|needs|gets|goes|looks|seems|works|fails|failed|{YOU}|i|we)"
)
_ADVERB = (
    rf"(?:also|just|first|only|then|actually|{_PLEASE}|\w{{3,}}ly|i want {YOU} to"
    rf"|{YOU} (?:should|must|need to|have to))"
)
_IMPERATIVE = one_of(
    rf"(?:{ALWAYS}|never(?: ever| again)?|{DO_NOT}(?: {YOU})?(?: ever)?),? (?!{_FINITE}\b|know|think|see|care|worry)\S",
    rf"{_VERB}\b(?!'| {_FINITE}\b| not\b)",
    rf"(?!{_FUNCTION_WORD}\b){BARE_WORD} (?:(?:up |out |down )?{_OBJECT}|(?!{_FINITE}\b)(?:\S+ ){{0,3}}{_MANNER}\b)",
    rf"(?!{_FUNCTION_WORD}\b){BARE_WORD} (?!{_FINITE}\b|{_FUNCTION_WORD}\b)"
    rf"{BARE_WORD} (?:in|on|for|to|from|into|under)\b",
    r"no (?!problem|worries|need|idea|rush|one|way|thanks|luck)\w|under no circ|\w+ first, then \w",
    r"i(?:'?d| would)? (?:prefer|rather) \w|`_+` (?:before|after|first)",
)
_CONDITION = rf"(?:{WHENEVER}|should {YOU}|when|before|after|if|once|while|unless|until|as soon as)"
_SCOPE = r"(?:for|in|on|by|during|with|at|to|instead of|rather than)"
_STEP = r"(?:\d[.)] |- )?"
# Without a comma, the main clause starts at a verb that no subject, article or auxiliary has claimed.
_UNPUNCTUATED = rf"(?:\S+ ){{0,24}}?(?:(?!{_FUNCTION_WORD} )\S+|it|that|this) "
_OCCASION = rf"(?:(?:{_CONDITION}|{_SCOPE}) (?:.{{1,200}}?(?:[,:;]| -)\s{_STEP}|{_UNPUNCTUATED}))"

_CRAFT = one_of(
    r"pull requests?|issues?|tickets?|dependenc\w+|packages?|librar\w+",
    r"versions?|builds?|compil\w+|format\w*|install\w*",
    r"docs?|documentation|comments?|(?:im|ex)ports?|types?|typing|hints|naming",
    r"variables?|functions?|exceptions?|logs?|logg\w+",
    r"scripts?|code|codebase|schemas?|sql|quer\w+|fixtures?|mocks?|staging",
    r"prod|production|main|master|env|venv|config\w*",
    r"assets?|images?|scenarios?|licen[sc]\w+|attribution|backups?|secrets|credentials|emojis?|summar\w+|plans?|todos?",
    r"ask\w*|(?:tell|show|give) me|my (?:approval|permission|ok)|approval",
    r"permission|verify|check|run|edit(?:s|ing)?|guess\w*",
    rf"(?:{_CONDITION}|files?|anything|\w+s) {YOU}(?!'ve| have| finish|'?re done)|(?:repl|answer|respon|explan)\w+",
    r"sudo|terminal|dev server|commands?|css|indent\w*",
    rf"(?:before|after) (?:{GERUND}|any|every|each)|{HERE}",
)
_DOCUMENT = one_of(
    r"readme|docs?|documentation|guide\w*|article|post|e-?mail|message|comment|review|feedback|prompt|text|sentence",
    r"paragraph|plan|spec|notes?|transcript|thread|page|template|changelog|ticket|issue|wiki|draft|copy|excerpt|memo",
    r"announcement|tooltip|label|banner|string|policy|answer|reply|response|snippet|section|\w+\.(?:md|txt)",
)

ENGLISH = Language(
    name="English",
    signs=Phrase("[a-z]"),
    cues=records.CUES + future.CUES + habits.CUES + reminders.CUES,
    vetoes=VETOES,
    clause_break=Phrase(
        BREAK,
        r" \(",
        rf" (?:and|but|so|also) (?=(?:(?:also|then|just|{_PLEASE}) )*"
        r"(?:always|never|from now|next time|going for|in (?:the )?future"
        rf"|remember|make sure|{WHENEVER}|{DO_NOT} for))",
    ),
    lead_in=Phrase(
        rf"(?:{_CONDITION}|{_SCOPE}|{DO_NOT}(?! worry| know| care)|never(?! mind)|always|stop {GERUND}|use) "
    ),
    aside=Phrase(
        rf"(?:{BREAK}| (?=and |but ))(?:and |but |so )?"
        + word(
            r"(?:for |right )?now|anyway|meanwhile|this time|today",
            r"(?:then )?(?:carry on|go ahead|continue with|get back)",
            rf"(?:also )?(?:can|could) {YOU} (?:also|now|fix)|(?:also |please )?(?:fix|revert|redo|undo) (?:this|that)",
            r"(?<=, and )(?:also |please )?(?:fix|revert|finish) the",
        ),
        BREAK
        + word(
            r"i(?! want| need| expect)(?:'?m|'ve)?(?!'d)|that'?s|that was|this is|it'?s|it was|here'?s|there'?s|thanks"
        ),
        rf"{BREAK}(?:\w+ ){{1,3}}(?:keeps? {GERUND}|(?:failed|broke|crashed)\b|was |were )",
        rf"{BREAK}{YOU} (?:just|keep|broke|forgot|always|did|\w+ed)\b",
        r"(?:,| and) (?:\w+ )?(?:remember (?:that|this|it)\W*$"
        r"|(?:add|put|save|write) (?:that|this|it) (?:to|in) \w+\.md)",
    ),
    opening=Phrase(rf"(?:(?:{_CHATTER}|{_PLEASE}|{_ADDRESS})(?:[\s,:!.-]+|$))+"),
    padding=Phrase(rf"\b{_PLEASE}\b,?", rf"(?:,? {_SIGN_OFF}\W*)+$"),
    order=Phrase(rf"{_OCCASION}?(?:{_ADVERB} )*{_IMPERATIVE}"),
    norm=Phrase(
        r"^(?!(?:i|it|they|he|she|my|what|why|how|should|do|does|is|are|can|will)\b).{0,100}?"
        + word(
            r"must|should(?:n'?t)?|needs?|ha(?:ve|s) to|requires?"
            r"|(?:go(?:es)?|lives?) (?:in|into|under|through|to|on)|belongs?"
        ),
        r"^(?:all|every|each|any|new|only) .{1,80}\b"
        r"(?:gets?|uses?|lives?|are|is|ships?|starts?|includes?|ends?|has|have)\b",
        rf"^(?:we|{YOU}) (?:always |never |only |{DO_NOT} )?"
        r"(?:use|write|run|commit|squash|keep|deploy|work|merge|push)\b",
        rf"^(?!i\b)[^,]{{1,60}} (?:on|in|for|with) (?:every|each|any|all) (?:\w+ ){{1,2}}{YOU} \w+$",
        r"^any\w+ .{1,60} (?:gets|is)\b",
        r"^the (?:right|correct|proper) way to\b|^one \w+ per\b",
        r"^i(?:'?d| would)? (?:want|expect|like) (?!to\b)",
    ),
    pointer=Phrase(
        rf"(?:(?:always|never|ever|{DO_NOT}|{YOU}|please|stop) )*"
        r"(?:(?:do|doing|keep doing|use|remember|forget|follow|avoid|let|try|fix|make|check|run|change"
        r"|touch|commit|push|repeat|stick (?:to|with)|keep|go) ?)?"
        r"(?:(?:it|this|that|so|the same|anything|stop|like|way|thing|mistake|approach|one|happen|again|first|instead"
        r"|better|yet|always|ever|for all|going|ahead|sure|works|when|ready|me know|the other"
        r"|option \w|(?:every|each) (?:single )?time),? ?)*"
    ),
    work=Phrase(JARGON, word(_CRAFT), "`"),
    recurring=Phrase(
        word(WHENEVER, rf"(?:to|{YOU}|we) (?:always|never)|(?:before|after) (?:every|each|any)|{HERE}"),
        r"\b(?:on|for|with|in) (?:every|each|any|all) (?:new |commit|pr\b|pull|release|push|deploy)",
        KIND_OF_OCCASION,
        r"\bby default\b",
    ),
    particular=Phrase(
        word(
            r"(?:this|these|those)(?! repo| project| codebase)|(?:in|on|to|of|from|with|for) that|that (?:one|file)",
            r"here|too|as well|just|my(?! approval| permission)|i|now|afterwards?",
            r"(?:done|finished)(?! \w+ (?:an?|any)\b)|later|line \d+|two|both",
            r"the (?:new|old|other|same|existing|remaining|rest|last|second|above|changes?|fix)",
        ),
        r"#\d|^\w+ (?:it|that|them)\b(?! \w+ \w)",
    ),
    request=Phrase(
        word(
            r"should|i (?:want|need|would like)|i'?d like|we (?:need|want)|needs? to|requirements?"
            r"|criteria|user story|features?(?=:)|spec|your (?:task|job|goal)"
        ),
        # An imperative whose verb is not listed.
        rf"^(?!{_FUNCTION_WORD}\b|{_CHATTER}\b|every|each){BARE_WORD} (?!{_FINITE}\b|\w+(?:ed|s)\b|broke)\S+ \S+ \S",
    ),
    product=PRODUCT_BEHAVIOUR,
    hearsay=Phrase(
        r"(?<!i )\b(?:says?|said|saying|wrote|writes|reads?|states?|told (?:me|us)"
        r"|tells (?:me|us)|recommends?|suggests?"
        r"|asked|replied|commented|prints|warns|quote|according to \w.{0,30})(?: that| to| this)?\W*$",
        r"(?<!i )(?<!you )\b(?:claims?|says|insists?|thinks|argues?|believes)\b[^,:;]{0,100} and $",
        r"\b(?:here'?s|here (?:is|are)|this is|below is|from|following|this"
        r"|their|pasted?|(?:add|change|set|update) the)"
        rf" (?:[\w'-]+ ){{0,3}}{_DOCUMENT}\b[^.:]{{0,40}}:\W*$",
        rf"\b{_DOCUMENT} (?:should|must|will) (?:be|say|read):\W*$",
        rf"^(?:the )?(?:\w+ )?{_DOCUMENT} (?:from|by) [^.:]{{1,40}}:\W*$",
        r"^(?:i|it|they|he|she|the \w+) (?!told|want|need)[^,.]{1,100} and $|\bso that $",
        r"\bforget (?:what|about)\b|\bto (?:my)?self\W*$",
    ),
    text_task=Phrase(
        r"(?:translate|summari[sz]e|proofread|rephrase|reword|paraphrase"
        r"|tl;?dr|fix the (?:grammar|spelling|wording))\b",
        r"(?:rewrite|shorten|polish|improve|critique|review|format|explain|edit) "
        rf"(?:this|the following|my) (?:\w+ )?{_DOCUMENT}\b",
        r"(?:that|this|the above)(?:'?s| is| was) "
        r"(?:from|what (?:the|their|he|she|they)|(?:all|what) it (?:print|sa|show)\w+|the output)\b",
        r"(?:write|draft|compose|generate) (?:me |up )?an? (?:[\w-]+ ){0,2}"
        r"(?:prompt|e-?mail|post|guide|memo|announcement)\b",
        r"you are (?:an?|the) (?:[\w-]+ ){0,4}(?:assistant|agent|engineer|developer|expert|reviewer|bot|specialist)\b",
    ),
    sequel=Phrase(
        r"(?:instead|otherwise|only then|after that|if (?:not|so|it (?:isn'?t|doesn'?t|fails)))\b",
        r".{1,80} instead\W*$",
    ),
    complaint=Phrase(rf"(?<!if )(?<!when )\b{YOU} (?:just )?(?:\w+ed|broke|ran|made|left|wrote|forgot|put|keep)\b.*"),
    steps_heading="Follow these steps:",
)
