"""German."""

from skill_workshop_mcp.capture.corrections.language import BREAK, MEMORY_FILE, Language, word
from skill_workshop_mcp.text.patterns import either

_SCOPE = r"(?:nur )?(?:jedes ?mal|wenn|bevor|nachdem|falls|sobald|vor|nach|bei|beim|fue?r|in|im|auf)\b"
_IMPERATIVE = either(
    r"(?:verwend|benutz|nutz|(?:ue?ber)?prue?f|check|test|fue?hr|schreib|mach|leg|erstell|frag|zeig|aktualisier)e?",
    r"(?:fue?g|lass|start|speicher|halt|acht|vermeid|bevorzug|antwort|schau|setz|stell|loe?sch|ae?nder|entfern)e?",
    r"(?:commit+|push|merg|\w+ier|sag|wart|bau|denk)e?|nimm|lies|gib|vergiss",
)
_FINITE = r"(?:ist|sind|war|wird|werden?|wurde|hat|haben?|gibt|kann|soll\w*|muss|bin|ich|wir|man|er|sie|warum|wie)"
_PERSONAL = r"\bin (?:all(?:en)? meinen|jedem(?: meiner)?) (?:projekt|repo)\w*"

GERMAN = Language(
    signs=word(
        r"immer|stets|nie|niemals|jetzt|sofort|nun|(?:zu)?kue?nft\w*|nae?chste\w*|jede\w*|merke?|denke?|vergiss|regel",
        r"bitte|nicht|statt|bevor|wenn|und|der|die|das|den|eine?n?|keine?n?|nur|au(?:ss|ß)er|meinen|auf|ist|sind",
    ),
    lasting=either(
        r"\b(ab (?:jetzt|sofort|heute)|von (?:nun|jetzt) an|(?:zu)?kue?nftig|(?:in|fue?r die) zukunft"
        r"|(?:beim |das |fue?rs )?nae?chste[sn]? ?mal)\b",
        rf"^(merke? dir(?: das)?(?:\s?[:,]|\W*$)|(?:neue )?regel:|(?:schreib|notier)e?(?: das)? in {MEMORY_FILE})",
        rf"\bnie (?:wieder|mehr)\b|{_PERSONAL}",
    ),
    habit=word(r"(?<!noch )(?<!wie )immer(?! noch| wieder)|stets|nie|niemals|grundsae?tzlich|bevorzuge|jedes ?mal"),
    reminder=word(r"denke?(?: bitte)? (?:daran|dran)|vergiss(?: bitte)? nicht|achte darauf|stelle? sicher"),
    filler=word(r"und|aber|ok|okay|also|ach|ja|ue?brigens|au(?:ss|ß)erdem|danke|bitte|kannst du"),
    clause_break=either(BREAK, r" (?=(?:und|aber) (?:ab jetzt|ab sofort|in zukunft|nae?chstes|denk|vergiss))"),
    order=either(
        rf"{_IMPERATIVE}\b(?! (?:ich|wir|ist|war)\b| \w+t immer)|du (?:sollst|musst)\b|keine?n? \w",
        # A bare infinitive at the end of its clause: "vorher die Tests laufen lassen".
        rf"(?!wenn|bevor|falls|(?:das|der|die|es) (?:\w+ )?\w+t immer)(?:(?!{_FINITE}[ ,])[^\s,]+ ){{1,25}}"
        rf"(?!{_FINITE}\b)\w{{2,}}(?:en|ern|eln)(?:[,:;.]|$| und | statt )",
    ),
    norm=r"(?!.*\b(?:ich|mein\w*|bin|ist|wird|kann|vielleicht)\b)\S+ \w",
    no_rule=either(
        r"^ich \w+ (?:immer|nie)\b",
        r"^(?!.*\b(?:bitte|kannst du|ok|okay)\b).*\?|\bden rest\b|\bbis zum nae?chsten"
        r"|\bdamit .{0,60}(?:nae?chste|kunft)",
        r"\b(?:wenn|sobald) (?:der|ein) (?:be)?(?:nutzer|user|kunde)|\b(?:anzeigen|angezeigt|soll|darf|nenne? mich)\b",
    ),
    temporary=word(r"diesmal|vorerst|erstmal|gerade|momentan|(?<!ab )heute|diese[nmrs]? (?:aufgabe|sitzung|woche)"),
    unsaid=either(
        word(r"diese[nmrs]?(?! repo| projekt)|wie (?:vorher|vorhin|oben|zuvor|eben)|anders(?:he)?(?:rum)?|dort|so"),
        r"^(?:\w+ )?(?:es|ihn|sie|das(?= (?:nie|immer|nicht|bitte)\b|$))\b",
    ),
    taken_back=(
        r"\b(?:vergiss (?:das|es|die regel)|doch nicht|ach nein|ich meinte?|(?:loe?sche?|entferne?) die regel)\b"
        r"|^nein\b"
    ),
    scope=_SCOPE,
    limit=word(r"au(?:ss|ß)er|ausnahme|ausgenommen|es sei denn|nur|sofern|solange|^aber|^nicht|gilt nicht|sonst"),
    aside=r"(?:jetzt|danke|ich habe?|das war|du hast|mach|behebe?|reparier)\b",
    conduct=r"code|doku|abhae?ngigkeit|\blogs?\b|\bfrag|prue?f|kommentar|ausfue?hr|\bmain\b|\b(?:wenn|bevor) du\b",
    recurring=word(r"immer|stets|nie|jedes ?mal|(?:vor|nach|bei) jede[mr]"),
    request=word(r"sollte|ich (?:will|moe?chte|brauche)|kannst du|auch|noch|gestern"),
    personal=_PERSONAL,
    hearsay=r"\b(?:sagt|sagte|schreibt|schrieb|steht|meint|meinte)\W*$",
    text_task=r"ue?bersetze?\b|fasse? .{1,60} zusammen",
    sequel=word("stattdessen|nicht|dann"),
    sign_off=r",? \b(?:danke|bitte|ok|okay)",
)
