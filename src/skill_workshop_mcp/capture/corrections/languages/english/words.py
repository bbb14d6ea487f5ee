"""Classes of English words."""

from skill_workshop_mcp.capture.corrections.phrase import one_of

YOU = r"(?:you|u)"
DO_NOT = r"(?:don'?t|do not)"
WHENEVER = r"(?:when ?ever|(?:every|each|any) ?(?:single )?time)"
ALWAYS = r"(?:all?ways?|alwyas|alwasy|alawys|alwys)"  # however it is mistyped
PLEASE = r"(?:please|pls|plz|kindly)"
REMEMBER_TO = rf"\b(?:(?:rem[embr]{{3,6}}|{DO_NOT} forget) to|(?:make|be) sure (?:to|and))\b"
CONDITION = rf"(?:{WHENEVER}|should {YOU}|when|before|after|if|once|while|unless|until|as soon as)"
SCOPE = r"(?:for|in|on|by|during|with|at|to|instead of|rather than)"
FINITE = (
    rf"(?:is|are|was|were|has|will|would|should|must|can|needs|gets|goes|looks|seems|works|fails|failed|{YOU}|i|we)"
)
FUNCTION_WORD = one_of(
    r"i|im|ive|we|you|u|he|she|it|they|this|that|there|the|an?|all|not|is|are|was|were",
    r"has|have|had|did|can|could|will|would",
    r"should|must|may|might|what|why|how|who|which|where|when|if|to|of|in|on|at|by|for|with|from|and|or|but|as|like",
    r"before|after|about|than|then|only|just|even|got|made|ran|saw|took|gave|said|sent|found|forgot|broke|my|your|our",
    r"here|now|because|since|until|unless|while|without|into|over|once|whenever|both|half|such|sorry|love|hate|hope",
)
SEVERAL = r"(?:a few|a couple(?: of)?|some|several|two|three|four)"
GERUND = r"(?!\w*thing|during|string)\w{2,}ing"
# "When writing tests" and "before you add a package" name a kind of occasion; "when running the tests" names one.
KIND_OF_OCCASION = one_of(
    rf"\b(?:when|before|after) (?:{YOU}(?:'?re| are)? \w+|{GERUND})(?: (?:on|with|to|up|in))? "
    r"(?:an?(?! few| bit| while)|any(?! changes| code| edits| more)|new)\b",
    rf"\bwhen (?:{YOU}(?:'?re| are)? \w+|{GERUND})(?: (?!th[ei])\w+){{0,2}} (?:(?!this|its)\w+[^s\W]s|code)\b",
)
AROUND_EACH = r"(?:before|after|ahead of) (?:every|each|any)"
HERE = r"(?:in|for) (?:this|our) (?:repo\w*|project|codebase)"
# A word that is not inflected like "fails" or "failed", so that it can be an imperative.
BARE_WORD = one_of(
    r"(?:embed|[sf]eed|proceed|exceed|bring|ping|apply|reply|rely|supply|alias)\b",
    r"(?!\w+(?:ed|ing|ly|[^su\W]s)\b)[a-z][a-z-]+\b",
)
_NOT_A_COMMAND = one_of(
    r"mind|again|ever|up|been|seen|heard|had|got|knew|know|thought|said|saw|was|were|did|done|made|went|came|ran|felt",
    r"is|has|the|a|an|on|in|at|to|of|and|or|so|too|true|false|null|empty|nice|good|great|fun|happy|gonna|one|enough",
    r"\w+[ai]ble|(?:tak|giv|writt|brok|hidd|happ)en|shown|sent|told|meant|found|understood|want|wanna|seem|forget",
)
# What follows "always" or "never" in an order.
COMMAND = rf"(?:(?!{_NOT_A_COMMAND}\b){BARE_WORD}|`|(?:first|only|\w+ly) \w|forget to)"
