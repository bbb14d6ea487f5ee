"""German."""

from skill_workshop_mcp.capture.corrections.language import BREAK, JARGON, MEMORY_FILE, Cue, Force, Language, Veto
from skill_workshop_mcp.capture.corrections.phrase import Phrase, one_of, word

_EACH_TIME = r"(?:(?:jedes ?mal|immer),? (?:wenn|bevor|nachdem)|wann immer)"
_CONDITION = rf"(?:{_EACH_TIME}|wenn|bevor|nachdem|falls|sobald)"
_SCOPE = r"(?:vor|nach|bei|beim|fue?r|in|im)"
_IMPERATIVE = one_of(
    r"(?:verwend|benutz|nutz|(?:ue?ber)?prue?f|check|test|fue?hr|schreib|mach|leg|erstell|frag|zeig|aktualisier)e?",
    r"(?:fue?g|lass|start|speicher|dokumentier|halt|acht|vermeid|bevorzug|antwort|erklae?r|schau|pack|setz|stell)e?",
    r"(?:loe?sch|ae?nder|entfern|commit+|push|merg|formatier|installier|kontrollier|sag|wart|arbeit|sicher|bau)e?",
    r"(?:beheb|reparier|fass|benenn|kommentier|optimier|komprimier|pfleg|trag|oe?ffn|zieh|hol|such|erwae?hn)e?",
    r"nimm|lies|gib|sieh|sprich",
)
_FINITE = one_of(
    r"ist|sind|war|waren|wird|werden|werde|wurde|hat|haben|habe|hab|gibt|kann|koe?nnen|soll|sollen|sollte|muss",
    r"mue?ssen|darf|due?rfen|bin|kommt|geht|ich|wir|man|er|sie|warum|wieso|wie",
)
# An order may be a bare infinitive at the end of its clause: "vorher die Tests laufen lassen".
_INFINITIVE = (
    rf"(?!(?:das|der|die|es) (?:\w+ )?\w+t immer)(?:(?!{_FINITE}[ ,])[^\s,]+ ){{1,25}}"
    rf"(?!{_FINITE}\b|(?<=beim )|ge\w+en\b(?<!geben)(?<!gehen))\w{{2,}}(?:en|ern|eln)(?:[,:;]|$| und | statt )"
)

_CUES = (
    Cue(
        "merk dir",
        Force.LASTING,
        Phrase(
            r"\bmerke? dir(?: bitte)?(?: das| folgendes)?(?: fue?r (?:die zukunft|spae?ter))?"
            r"(?:, dass wir\b|\s?[:,]|\W*$)",
            r"\b(?:speicher|notier)e?(?: dir)? (?:das|dies) als (?:regel|workflow|ablauf)\b",
            rf"\b(?:schreib|notier|ergae?nz)e?(?: das)? in (?:die |der )?{MEMORY_FILE}",
            r"\b(?:neue |feste )?regel\s?:",
        ),
        "Merk dir: vor jedem Commit den Linter laufen lassen.",
        becomes="",
    ),
    Cue(
        "ab jetzt",
        Force.LASTING,
        Phrase(
            word(
                r"(?:ab (?:jetzt|sofort|heute)|von (?:nun|jetzt) an)(?: gilt)?",
                r"(?:zu)?kue?nftig|(?:in|fue?r die) zukunft",
                r"(?:beim |das |fue?rs |fue?r das )?nae?chste[sn]? ?mal",
            )
        ),
        "Ab jetzt bitte vor jedem Commit den Linter laufen lassen.",
        becomes="",
        floats=True,
    ),
    Cue("nie wieder", Force.LASTING, Phrase(word("nie (?:wieder|mehr)")), "Pushe nie wieder auf main.", floats=True),
    Cue(
        "jedes Mal wenn",
        Force.HABIT,
        Phrase(rf"\b{_EACH_TIME} du\b|\bwenn ich (?:dich )?(?:um|nach) "),
        "Jedes Mal, wenn du ein Modell änderst, erstelle die Migration.",
    ),
    Cue(
        "immer",
        Force.HABIT,
        Phrase(word(r"(?<!noch )(?<!wie )immer(?! noch| wieder|,? wenn)|stets|nie|niemals|grundsae?tzlich|bevorzuge?")),
        "Verwende immer pnpm.",
        floats=True,
    ),
    Cue(
        "denk daran",
        Force.REMINDER,
        Phrase(
            r"\b(?:denke?(?: bitte| immer)? (?:daran|dran)|vergiss(?: bitte)? (?:nicht|nie)"
            r"|achte(?: bitte)? darauf|stelle? sicher)\b"
        ),
        "Denk daran, vor jedem Release das Changelog zu aktualisieren.",
    ),
    Cue(
        "Arbeitsweise",
        Force.HINT,
        Phrase(word(r"nicht|keine?n?|statt|anstatt|zuerst|erst|vorher|bevor|vor|nach|verwende|benutze?|nutze?")),
        "Nimm pnpm statt npm.",
        floats=True,
    ),
)

_PRODUCT_BEHAVIOUR = Phrase(r"\b(?:wenn|sobald) (?:der|ein) (?:be)?(?:nutzer|user|kunde)|\b(?:anzeigen|angezeigt)\b")

_VETOES = (
    Veto("question", Phrase(r"^(?!.*\b(?:bitte|kannst du|ok|okay|ja)\b).*\?"), "Immer eine Transaktion verwenden?"),
    Veto(
        "for a while",
        Phrase(word(r"diesmal|vorerst|(?<!ab )heute|(?:fue?r|in) diese[nmrs]? (?:aufgabe|datei|sitzung|task|pr)")),
        "Für diese Aufgabe immer die Testdatenbank verwenden.",
    ),
    Veto(
        "put off",
        Phrase(
            r"\bden rest\b|\bbis zum nae?chsten|\bweiter(?:machen)?\W*$|\bdamit .{0,60}(?:nae?chste|zukunft|kue?nftig)"
        ),
        "Mach den Rest nächstes Mal.",
    ),
    Veto("how to address someone", Phrase(r"\bnenne? mich\b|\bmich \w+ nennen\b"), "Ab jetzt mich Kapitän nennen."),
    Veto("what the product does", _PRODUCT_BEHAVIOUR, "Wenn der Nutzer sich abmeldet, immer den Warenkorb leeren."),
)

GERMAN = Language(
    name="German",
    signs=Phrase(
        word(
            r"immer|stets|nie|niemals|jetzt|sofort|nun|(?:zu)?kue?nft\w*",
            r"nae?chste\w*|jede\w*|merke?|denke?|vergiss|regel",
            r"bitte|nicht|statt|erst|zuerst|bevor|wenn|und|der|die|das|den|eine?n?|keine?n?|grundsae?tzlich|bevorzuge",
        )
    ),
    cues=_CUES,
    vetoes=_VETOES,
    clause_break=Phrase(BREAK, r" (?=(?:und|aber) (?:ab jetzt|ab sofort|in zukunft|nae?chstes|denk|vergiss|achte))"),
    lead_in=Phrase(rf"(?:{_CONDITION}|{_SCOPE}|jedes ?mal|denke? d\w+|vergiss nicht)\b"),
    aside=Phrase(rf"{BREAK}(?:und |aber )?(?:jetzt|danke|ich|das war)\b"),
    opening=Phrase(r"(?:(?:und|aber|ok|okay|also|ach|ja|ue?brigens|au(?:ss|ß)erdem|danke|bitte|kannst du)\b[\s,]*)+"),
    padding=Phrase(r"\bbitte\b,?", r",? (?:danke|ok|okay|ja)$"),
    order=Phrase(
        rf"(?:(?:{_CONDITION}|{_SCOPE}) [^,:]{{1,160}}[,:]\s(?:\d\. |dann )?)?"
        rf"(?:(?:{_IMPERATIVE}|denke?|vergiss)\b(?! (?:ich|wir|ist|war)\b| \w+t immer)|(?:du )?(?:sollst|musst)\b"
        rf"|{_IMPERATIVE}st du\b|{_INFINITIVE}|keine?n? \w)"
    ),
    norm=Phrase(r"^(?!ich\b).*\b(?:muss|mue?ssen|sollen|due?rfen|gehoe?r(?:t|en)|brauch(?:t|en))\b"),
    loose_order=Phrase(r"(?!.*\b(?:ich|mein\w*|bin|ist|wird|kann|vielleicht)\b)\w+ \w"),
    pointer=Phrase(r"(?:(?:mache?|tu|machen|das|es|so|immer|nie|wieder|mehr) ?)*"),
    vague=Phrase(
        r"(?:mache?|versuche?) (?:es|das) (?:bitte |genau )?(?:anders(?:(?:he)?rum)?|umgekehrt|besser|richtig)"
    ),
    conduct=Phrase(
        JARGON, r"code|doku|abhae?ngigkeit|\blogs?\b|\bfrag|prue?f|kommentar|ausfue?hr|\bmain\b|\b(?:wenn|bevor) du\b"
    ),
    work=Phrase(r"datenbank|datei|funktion|version|skript|abfrage|tabelle|antwort|meldung|paket|bibliothek|ae?nderung"),
    recurring=Phrase(word(r"immer|stets|nie|jedes ?mal|(?:vor|nach|bei) jede[mr]")),
    particular=Phrase(word(r"diese[nmrs]?(?! repo| projekt)|hier|auch|noch|jetzt|gerade|eben")),
    request=Phrase(word(r"soll|sollte|ich (?:will|moe?chte|brauche)|kannst du|implementiere?")),
    product=_PRODUCT_BEHAVIOUR,
    hearsay=Phrase(r"\b(?:sagt|sagte|schreibt|schrieb|steht|meint|meinte|hei(?:ss|ß)t es)\W*$"),
    text_task=Phrase(r"ue?bersetze?\b|fasse? .{1,60} zusammen|korrigiere? (?:die grammatik|diesen (?:satz|text))"),
    steps_heading="Befolge diese Schritte:",
)
