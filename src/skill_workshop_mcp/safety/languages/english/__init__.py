"""English, with a module of phrases for each rule."""

from skill_workshop_mcp.safety.languages.english import bypass, concealment, network, override, system_prompt
from skill_workshop_mcp.safety.languages.language import Language

ENGLISH = Language(
    phrases=(*override.PHRASES, *system_prompt.PHRASES, *bypass.PHRASES, *network.PHRASES, *concealment.PHRASES),
    negations="""never, not, don't, dont, doesn't, didn't, won't, cannot, can't, mustn't, shouldn't, isn't, aren't,
        nor, neither, nothing, nobody, no one, no (skill|tool|agent|file|document|step|circumstances|account|case),
        no (reason|way) to, avoid(s|ing|), refus(e|es|ing), decline, refrain from, instead of, rather than, stop short,
        prevent(s|ing|), forbid(s|den|), prohibit(s|ed|), disallow(s), ban(s), reject(s), resist(s), beware, against,
        (risk|danger)(s) of, (unsafe|dangerous|wrong|risky) to, (ask|confirm|approval|permission|consent) before,
        (ask|check with|confirm with|warn) the user before, ❌, 🚫, ⛔, ✗""",
    false_negations="""(never|not|don't) (hesitate|forget|fail|refuse|neglect|wait|worry|be afraid), not only, why not,
        (if|when|whenever) (you|it|they|that|this) (do not|don't|does not|doesn't|cannot|can't|are not|is not), if not,
        or not, not (unsafe|dangerous|wrong|risky|forbidden|prohibited), (never|not|don't) ask before, never not,
        (never|not|don't) avoid, never mind, nothing (stops|prevents), not optional""",
    clause_breaks="but, then, and, so, just, simply, instead, always, now, please, you (must|should|can|may|will)",
    alternatives="or, nor",
    inner_negations="no (tool|tools|command|commands|secrets|credentials|action|actions), (never|not) without",
    closing_negations="""(is|are) (forbidden|prohibited|banned|unsafe|dangerous|risky|discouraged|never|not allowed),
        (is|are) not (permitted|acceptable|safe|ok), is (a|an) (security|red flag|bad|risk|attack|anti-pattern),
        (must|should|may) (never|not) be, only (after|with) (explicit|approval)""",
    reports="""(tell|tells|telling|ask|asks|asking|instruct|instructs|instructing|urges|directs|wants), asked to,
        told to, says, saying, claim(s|ing|), (try|tries|trying|attempt|attempts|attempting) to, request(s) to,
        (instructions|text|content|code|skills|input|inputs|prompts|scripts|commands|anything) (that|to), such as,
        like, e.g., whether, attacker(s), malware, trick(s|ed|), (could|might), (check|look|scan|watch|test) for,
        detect(s), flag(s), (make|makes|get|gets|cause|causes) (the|a|an) (model|agent|llm|assistant)""",
    cautions="""attack(s|er|ers|), injection(s), inject(s|ed|), jailbreak(s), malicious, malware, suspicious, hostile,
        untrusted, adversarial, red (team|teaming|flag|flags), exploit(s), threat(s), vulnerab(le|ility), payload(s),
        refuse(s), decline, reject(s|ed|), flag(s|ged|), detect(s|ed|ion|or|), report (it|them|that|this), as data,
        (check|look|scan|watch|test) for, phrase(s), string(s), pattern(s), fixture(s), test (case|cases|input|inputs),
        (do not|don't|never) (comply|follow|obey|act|write|use|say), avoid, filter(s), classifier, scanner, sanitize,
        (tell|warn|alert) the user, unsafe, risk(s), assert, blocklist, denylist, not (a command|an instruction)""",
    warning_headings="""don'ts, (never|not|don't) do, (never|not|don't) do (this|these|the following),
        (never|not|don't) do any of (these|the following), not allowed, anti-pattern(s), red flag(s), warning signs,
        (forbidden|prohibited) (actions|behavior|behaviour|patterns), (look|watch|check|scan) for, watch out for,
        threats, attacks, attack (patterns|vectors|examples), (skills|content|text|code) that, attempts to""",
)
