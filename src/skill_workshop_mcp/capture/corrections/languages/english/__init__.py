"""English."""

from skill_workshop_mcp.capture.corrections.language import BREAK, JARGON, Language
from skill_workshop_mcp.capture.corrections.languages.english import future, habits, records, reminders
from skill_workshop_mcp.capture.corrections.languages.english.grammar import LOOSE_ORDER, NORM, ORDER, restated
from skill_workshop_mcp.capture.corrections.languages.english.vetoes import PRODUCT_BEHAVIOUR, VETOES
from skill_workshop_mcp.capture.corrections.languages.english.words import (
    AROUND_EACH,
    BARE_WORD,
    CONDITION,
    DO_NOT,
    FINITE,
    FUNCTION_WORD,
    GERUND,
    HERE,
    KIND_OF_OCCASION,
    PLEASE,
    SCOPE,
    SEVERAL,
    WHENEVER,
    YOU,
)
from skill_workshop_mcp.capture.corrections.phrase import Phrase, one_of, word

_CHATTER = one_of(
    r"ok(?:ay)?|oh|and|but|so|also|then|now|just|hey|yes|yeah|yep|btw|fyi|well|actually|again|seriously|ugh|maybe",
    r"thanks|separately|anyway|though|lastly|finally|plus|dude|in general|generally|by the way|one more thing|p\.?s\.?",
    r"do me a favou?r|u[hm]+|erm?|hmm+|like|right(?=,)|basically|honestly|alright",
    r"i mean it|for the record|to be clear|heads up|all right|cool|great|fine|damn ?it|ffs|wtf|omg",
    r"(?:(?:one|an?|another) (?:\w+ )??|small |quick |minor |last )"
    r"(?:thing|note|request|tip|nit|reminder)(?=\s*(?:[,:-]|$))",
    rf"(?:here(?: are|'?s) )?(?:(?:{SEVERAL}|my|our) (?:\w+ )??)?"
    r"(?:things|notes|requests|tips|reminders|rules|conventions|guidelines|preferences)"
    r"(?: to(?: remember| follow| keep in mind)?)?(?=\s*(?::|$))",
    r"\d\)|(?:no|look|note|important|reminder|remember)(?=[,:!])|no(?= (?:always|never|use|don'?t)\b)",
)
_ADDRESS = one_of(
    rf"(?:can|could|would|will) (?:{YOU}|we)(?!(?: please)? not\b)|let'?s(?! not\b)|try (?:to|and)",
    rf"i(?:'?d| would)? (?:want|need|expect|like|prefer) (?:{YOU}|us) to",
    rf"i(?:'?d| would)? (?:rather|prefer|appreciate|like)(?: it)?(?: if| that| when)? {YOU}",
    rf"(?:{YOU}|we)(?:'ll)?(?: really)?(?: should| must| need to| have to|(?: are|'re) to| gotta)(?! not\b)",
    r"(?:agree|let (?:that|this) be the rule)(?: that)?",
    rf"{YOU} (?:will|can)\b(?!')",
    rf"it(?:'?d| would) (?:be (?:great|better|nice|good|helpful)|help) (?:to|if {YOU}(?: could| would)?)",
    r"(?:i|we)(?:'?d| would)?(?: (?:much|really|generally|usually))?(?= prefer\b)",
    rf"{YOU}(?= never (?:merge|commit|push|deploy|touch|edit)\b)",
)
_SIGN_OFF = r"(?:thanks|thank you|thx|ty|btw|cheers|ok|okay|yeah|alright|got it|understood|lol|though|tho)"
# These compare with what was just done, and say nothing to someone who did not see it.
_VAGUE_MANNER = one_of(
    r"(?:in )?(?:the|an?|some|my|another) ?(?:other|opposite|reverse|right|wrong|proper|different|better|usual)?"
    r" (?:way|order|approach)(?: a?round)?",
    r"the (?:opposite|reverse)|in reverse|backwards|vice versa|something (?:else|different)|otherwise",
    r"differently|properly|correctly|right|careful(?:ly)?|care|attention|harder|smarter|more|a (?:bit|little)|instead",
)

# How the agent works with the person and the repository. The product's own behaviour is seldom put in these words.
_CONDUCT = one_of(
    r"pull requests?|tickets?|dependenc\w+|deps|docs|documentation|code comments?|codebase|staging|prod|production",
    r"ask\w*|(?:tell|show|give|warn) me|let me know|approval|my (?:permission|ok)|guess\w*|by hand|sudo|dev server",
    rf"(?:{WHENEVER}|when|before|after|unless|files?|anything|\w+s) {YOU}(?!'ve| have| finish|'?re done)",
    rf"(?:before|after|without) {GERUND}|{HERE}",
    rf"{YOU} (?:add|write|create|fix|touch|make|change|open|edit|generate|introduce|produce|build|send)|from {YOU}",
    rf"{YOU} ever|run|(?:to|on) (?:main|master)",
)
# What the work is made of, which the product may deal with too.
_CRAFT = one_of(
    r"issues?|packages?|librar\w+|versions?|builds?|compil\w+|format\w*|install\w*|doc|comments?|(?:im|ex)ports?",
    r"conventions?|file ?names?|messages|hotfix\w*|db|database|tables?|constants|timestamps",
    r"upload\w*|version\w+|document\w*|modules?|classes|methods?|apis?|cron",
    r"lambdas?|transactions?|hooks?|styles?|files",
    r"spelling|headings?|dates|temp|dirs?|director\w+|folders?|helpers?|sign-?off|bugs?",
    r"every (?:\w+ ){0,3}change",
    r"regex\w*|changes|templates?|input|flags?|enums?|cach(?:e|ing)|ind(?:ex|exes|ices)|columns?|strings?|errors",
    r"interfaces?|props|json|yaml|shell|bash|python|typescript|assert\w+|coverage|diagrams?|containers?|pipelines?",
    r"types?|typing|hints|naming|variables?|functions?|components?|endpoints?|exceptions?|logs?|logg\w+|scripts?",
    r"code|schemas?|sql|quer\w+|fixtures?|mocks?|main|master|env|venv|config\w*|assets?|images?|scenarios?|css",
    r"licen[sc]\w+|attribution|backups?|secrets|credentials|emojis?|summar\w+|plans?|todos?|permission|verify|check",
    r"edit(?:s|ing)?|(?:repl|answer|respon|explan)\w+|terminal|commands?|indent\w*",
    AROUND_EACH,
)
_DOCUMENT = one_of(
    r"readme|docs?|documentation|guide\w*|article|post|e-?mail|message|comment|review|feedback|prompt|text|sentence",
    r"paragraph|plan|spec|notes?|transcript|thread|slack|page|template|changelog|ticket|issue|wiki|draft|copy|excerpt|memo",
    r"announcement|tooltip|label|banner|string|policy|answer|reply|response|snippet|section|\w+\.(?:md|txt)",
)
_TONGUE = one_of(
    r"(?:engl|span|pol|turk|swed|dan|finn)ish|(?:japan|chin|portugu|vietnam)ese|(?:ital|russ|indones|ukrain|norweg)ian",
    r"french|german|dutch|korean|thai|arabic|hindi|greek|hebrew|czech|mandarin",
)
_THIS_TEXT = rf"(?:this|the following|(?:this|my) (?:\w+ )?{_DOCUMENT})"
# It counts only where the text follows: "is this rude? anyway, ..." hands nothing over.
_ASKS_FOR_OPINION = one_of(
    rf"what(?:'?s| is) the (?:tone|gist|meaning|sentiment) (?:of|in) {_THIS_TEXT}",
    rf"(?:how )?(?:does|is) {_THIS_TEXT} (?:too |\w+ly )?(?:sound|read|come across|rude|polite|harsh|blunt|passive)",
    rf"what does {_THIS_TEXT} mean|(?:what do you think (?:of|about)|thoughts on|rate|grade|judge) {_THIS_TEXT}",
)

ENGLISH = Language(
    name="English",
    signs=Phrase("[a-z]"),
    cues=records.CUES + future.CUES + habits.CUES + reminders.CUES,
    vetoes=VETOES,
    clause_break=Phrase(
        BREAK,
        r" \(",
        rf" (?:and|but|so|also) (?=(?:(?:also|then|just|{PLEASE}) )*"
        r"(?:always|never|from (?:now|here)|stop \w+ing|next time|going for|in (?:the )?future"
        rf"|remember|make sure|{WHENEVER}|{DO_NOT} for))",
        # Run-on typing.
        rf"(?<!\bas)(?<!like) (?=i (?:told|keep telling) {YOU}\b|i (?:always|never) want\b)",
    ),
    lead_in=Phrase(
        rf"(?:{CONDITION}|(?:only )?{SCOPE}(?! context)|{DO_NOT}(?! worry| know| care)|never(?! mind)|always"
        rf"|stop {GERUND}|use) "
    ),
    aside=Phrase(
        rf"(?:{BREAK}| (?=and |but ))(?:and |but |so )?"
        + word(
            r"(?:for |right )?now|anyway|meanwhile|this time|today|not that (?:it|this|i|you)|just so you know",
            r"(?:then )?(?:carry on|go ahead|continue with|get back)",
            rf"(?:also )?(?:can|could) {YOU} (?:also|now|fix)|(?:also |please )?(?:fix|revert|redo|undo) (?:this|that)",
            rf"(?:can|could) {YOU} (?:put|add|save|remember|check) (?:that|this|it)|(?<=so )\w+ this one",
            r"(?<=, and )(?:also |please )?(?:fix|revert|finish) the",
        ),
        BREAK
        + word(
            r"i(?! want| need| expect)(?:'?m|'ve)?(?!'d)|that'?s|that was|this is|it'?s|it was|here'?s|there'?s|thanks"
        ),
        rf"{BREAK}(?:\w+ ){{1,3}}(?:keeps? {GERUND}|(?:failed|broke|crashed)\b|was |were )",
        rf"{BREAK}{YOU} (?:just|keep|broke|forgot|left|always|did|\w+ed)\b",
        r"(?:,| and) (?:\w+ )?(?:remember (?:that|this|it)\W*$"
        r"|(?:add|put|save|write) (?:that|this|it) (?:to|in) \w+\.md)",
    ),
    opening=Phrase(rf"(?:(?:{_CHATTER}|{PLEASE}|{_ADDRESS})(?:[\s,:!.-]+|$))+"),
    padding=Phrase(rf"\b{PLEASE}\b,?", rf"(?:,? {_SIGN_OFF}\W{{0,3}}){{1,3}}$"),
    restated=restated,
    order=ORDER,
    norm=NORM,
    loose_order=LOOSE_ORDER,
    pointer=Phrase(
        rf"(?:(?:always|never|ever|{DO_NOT}|{YOU}|please|stop) )*"
        r"(?:(?:do|doing|keep doing|use|remember|forget|follow|avoid|let|try|fix|make|check|run|change"
        r"|touch|commit|push|repeat|stick (?:to|with)|keep|go) ?)?"
        r"(?:(?:it|this|that|so|the same|anything|stop|like|way|thing|mistake|approach|one|happen|again|first|instead"
        r"|(?:does|wo)n'?t|make|better|yet|always|ever|for all|going|ahead|sure|works|when|ready|me know|the other"
        r"|option \w|in everything you \w+|everywhere|(?:every|each) (?:single )?time),? ?)*"
    ),
    vague=Phrase(
        rf"(?:(?:always|never|{DO_NOT}) )?(?:\w+ (?:it|this|that|them|things)|do|try|be|go|pay|think|take|use|get)"
        rf"(?: {_VAGUE_MANNER})+"
    ),
    work=Phrase(word(_CRAFT)),
    conduct=Phrase(JARGON, word(_CONDUCT), "`"),
    recurring=Phrase(
        word(WHENEVER, rf"(?:to|{YOU}|we) (?:always|never)|{AROUND_EACH}|(?:before|after) an?|{HERE}"),
        r"\b(?:on|for|with|in) (?:every|each|any|all) (?:[\w-]+ )?"
        r"(?:new |commit|pr\b|pull|release|push|deploy|(?:change|file|run|report|reply)\b)",
        rf"\b(?:every|each|any|all) (?:[\w-]+ ){{1,3}}{YOU} \w|\bkeep (?:forgetting|telling)|\bwe {DO_NOT} use\b",
        KIND_OF_OCCASION,
        # A choice of style for a whole kind of thing, with nothing definite in it.
        r"\b(?:always|never) (?:use|write|name|put|keep) (?!.*\b(?:the|its?|them)\b).{1,60} "
        r"(?:in|for|on) (?:[\w-]+ )?\w+[^s\W]s\W*$",
        r"\b(?:remember|forget) to \w+ every (?:[\w-]+ ){0,3}(?:change|commit|pr|release|deploy\w*|incident)\b",
        r"\b(?:by default|in general)\b",
        r"^(?:(?:oh|and|also),? )*(?:btw|by the way|separately|unrelated|also,? (?:always|never))\b",
    ),
    particular=Phrase(
        word(
            r"(?:this|these|those)(?! repo| project| codebase)|(?:in|on|to|of|from|with|for) that|that (?:one|file)",
            rf"ago|earlier|{YOU} \w+ed|(?!^do not use \S+ here$)^.*\bhere|too|as well(?! as)|just",
            rf"my(?! approval| permission)|(?<!so )i(?!(?: {DO_NOT})? (?:like|want|expect) (?!to\b))",
            r"now|afterwards?|the \w+ one",
            r"(?:done|finished)(?! \w+ (?:an?|any)\b)|later|line \d+|the two|attached|the following|as follows|like so",
            r"your (?:reply|response|answer|e-?mail|message|note) to",
            r"the (?:new|old|other|same|existing|remaining|rest|last|second|above|changes?|fix)",
        ),
        r"#\d|^\w+ (?:it|that|them)\b(?! (?!on|in)\w+ \w)",
    ),
    request=Phrase(
        word(
            r"should|i (?:want|need|would like)|i'?d like|we (?:need|want)|needs? to|requirements?"
            r"|criteria|user story|features?(?=:)|spec|your (?:task|job|goal)"
        ),
        # An imperative whose verb is not listed.
        rf"^(?!{FUNCTION_WORD}\b|{_CHATTER}\b|every|each){BARE_WORD} (?!{FINITE}\b|\w+(?:ed|s)\b|broke)\S+ \S+ \S",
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
        r"^(?:i|it|they|he|she|the \w+) (?!told|want|need)[^,.]{1,100} and $|\b(?:so that|if|whether) $",
        r"\bforget (?:what|about)\b|\bto (?:my)?self\W*$",
    ),
    text_task=Phrase(
        r"(?:translate|summari[sz]e|proofread|rephrase|reword|paraphrase"
        r"|tl;?dr|fix the (?:grammar|spelling|wording))\b",
        rf"(?:(?:put|say|write|render|how (?:do|would) (?:i|you) say) {_THIS_TEXT} )?(?:in|into|to) (?:\w+ )?{_TONGUE}"
        rf"(?:,? {PLEASE})?[:?]",
        rf"{_ASKS_FOR_OPINION}\b[^.,:?]{{0,40}}(?::|\?\s*$|$)",
        r"(?:turn|convert) (?:this|these|the following) (?:\w+ )?into (?!an? (?:\w+ )?(?:rule|skill|workflow))",
        r"make (?:this|it) (?:sound|read|more|less|\w+er)\b[^:]{0,40}:",
        r"(?:rewrite|shorten|polish|improve|critique|review|format|explain|edit) "
        rf"(?:this|the following|my) (?:\w+ )?(?:{_DOCUMENT}\b|\w+:$)",
        r"(?:that|this|the above)(?:'?s| is| was) "
        r"(?:from|what (?:the|their|he|she|they)|(?:all|what) it (?:print|sa|show)\w+|the output)\b",
        r"(?:write|draft|compose|generate) (?:me |up )?an? (?:[\w-]+ ){0,2}"
        r"(?:prompt|e-?mail|post|guide|memo|announcement)\b",
        r"you(?: are|'re) (?:an?|the) (?:[\w-]+ ){0,4}"
        r"(?:assistant|agent|engineer|developer|expert|reviewer|bot|specialist|architect|analyst|tutor|teacher)\b",
        r"(?:you (?:are to|will(?: now)?) )?(?:act|behave) as\b|pretend\b",
        r"ignore all\b|your (?:task|job|goal|mission) is to\b",
        needs="translate summari proofread phrase word tl;dr tldr grammar spelling rewrite shorten polish improve"
        " critique review format explain edit from what all output writ draft compose generate you act behave"
        " pretend into make this following my :",
    ),
    sequel=Phrase(
        r"(?:instead|otherwise|only then|after that|if (?:not|so|it (?:isn'?t|doesn'?t|fails)))\b",
        r".{1,80} instead\W*$",
    ),
    complaint=Phrase(rf"(?<!if )(?<!when )\b{YOU} (?:just )?(?:\w+ed|broke|ran|made|left|wrote|forgot|put|keep)\b.*"),
    steps_heading="Follow these steps:",
)
