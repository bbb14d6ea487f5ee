"""Spanish."""

from skill_workshop_mcp.capture.corrections.language import BREAK, JARGON, MEMORY_FILE, Cue, Force, Language, Veto
from skill_workshop_mcp.capture.corrections.phrase import Phrase, one_of, word

_PLEASE = r"(?:por ?favor|porfa)"
_EACH_TIME = r"(?:cada vez que|siempre que)"
_CONDITION = rf"(?:{_EACH_TIME}|cuando|antes de|despues de|tras|si|al)"
_STEM = one_of(
    r"us|utili[zc]|ejecut|corr|revis|verifi(?:c|qu)|comprueb|comprob|actuali[zc]|anad|agreg|agregu|escrib|cre|guard",
    r"pregunt|avis|inclu|incluy|document|prueb|prob|borr|elimin|sub|abr|le|consult|confirm|evit|prefier|respond|dej",
    r"contest|explic|expliqu|muestr|mostr|envi|mand|pas|lan[zc]|instal|formate|coment|to(?:c|qu)|modifi(?:c|qu)|cambi",
    r"edit|mir|bus(?:c|qu)|valid|gener|regener|compil|nombr|separ|arregl|corrig|esper|pid|optimi[zc]|comprim|anot|sig",
    r"registr|trabaj|limpi|reinici|desplieg|desplegu|mezcl|invent|adjunt|etiquet|firm|commite|pushe|merge|asegur|met",
    r"reprodu(?:c|zc)|redact|encapsul|empie[zc]|envuelv|orden|renombr|resuelv|vuelv",
    r"fij|acostumbr|cheque|agrup|declar|defin|divid|indic|marc|prioriz|report|respet|resum|trat|aplic|copi|habl",
)
_PRONOUN = r"(?:me|te|se|l[aeo]s?)"
_VERB = (
    rf"(?:{_STEM}(?:[ae]s?|[aei][rd]|i)|haz|hag(?:as?)|hacer?|pon(?:gas?|er)?|manten(?:gas?|er)?|di|vuelvas)"
    rf"{_PRONOUN}{{0,2}}"
)
# With a verb that is not listed, its object shows that it is one. The exceptions say what happens.
_GUESSED_VERB = one_of(
    r"(?!(?:fall|sal|aparec|tard|romp|devuelv|dic|tien|lleg|ocurr|sobr|entr|desd|durant|cuest|hac)[ae]\b"
    r"|\w+ia\b|\w+aba\b)"
    r"\w{3,}[ae](?= (?:siempre )?(?:el|l[ao]s?|una?|cada|tod[ao]s?) )",
    r"(?:(?<=nunca )|(?<=no )|(?<=jamas ))(?!sabes|tienes|puedes|haces|eres|estas)\w{3,}[ae]s",
)

_CUES = (
    Cue(
        "guarda como regla",
        Force.RULE,
        Phrase(
            r"\b(?:guarda|anota|apunta|anade|agrega|crea|recuerda)(?:lo| esto)? (?:como|una|esta) "
            r"(?:regla|norma|flujo de trabajo|procedimiento)(?:\s?[:,]| de que\b|\W*$)",
            rf"\b(?:anota|apunta|anade|agrega|pon|guarda)(?:lo| esto)? (?:en|al?) (?:el )?{MEMORY_FILE}(?: que\b)?",
            rf"\bactualiza (?:el )?{MEMORY_FILE} (?:para que|con que|diciendo que)\b",
            r"\b(?:(?:nueva )?regla(?: nueva)?|recuerda(?: esto)?)\s?:|\b(?:como|por) (?:regla|norma)(?: general)?\b",
        ),
        "Guarda esto como regla: ejecuta el linter antes de cada commit.",
        becomes="",
    ),
    Cue(
        "la próxima vez que",
        Force.LASTING,
        Phrase(r"\b(?:para )?(?:la )?proxima vez que\b"),
        "La próxima vez que añadas una dependencia, revisa su licencia.",
        becomes="cuando",
    ),
    Cue(
        "a partir de ahora",
        Force.LASTING,
        Phrase(
            word(
                r"(?:a partir de|desde) (?:ahora|hoy|ya)(?: en adelante)?|(?:de (?:ahora|aqui|hoy) )?en adelante",
                r"(?:para |a )?la proxima(?: vez|\b(?! semana| version| reunion))|(?:en|para) el futuro|en lo sucesivo",
            )
        ),
        "A partir de ahora, actualiza el changelog en cada PR.",
        becomes="",
        floats=True,
    ),
    Cue(
        "no vuelvas a",
        Force.LASTING,
        Phrase(word("(?:no|nunca) vuelvas a|nunca mas")),
        "No vuelvas a hacer push a main.",
    ),
    Cue("acostúmbrate", Force.LASTING, Phrase(word("acostumbrate a")), "Acostúmbrate a revisar el diff.", becomes=""),
    Cue(
        "cada vez que",
        Force.HABIT,
        Phrase(rf"\b{_EACH_TIME} (?:te |se |l[ao]s? )?\w+(?:s|mos)\b|\bcuando (?:te pida|se te pida)\b"),
        "Cada vez que cambies un modelo, crea la migración.",
        floats=True,
    ),
    Cue(
        "siempre",
        Force.HABIT,
        Phrase(word(rf"(?:siempre|nunca|jamas)(?! que)|(?:{_VERB}|^\w{{3,}}[ae]) (?:siempre|nunca)|prefiere")),
        "Usa siempre pnpm.",
    ),
    Cue(
        "recuerda",
        Force.REMINDER,
        Phrase(r"\b(?:recuerda|acuerdate de|no (?:te )?olvides(?: de)?|asegurate de)\b(?! que)"),
        "Recuerda ejecutar los tests antes de cada push.",
        becomes="",
    ),
    Cue(
        "modo de trabajar",
        Force.HINT,
        Phrase(word(r"no|usa|utiliza|en (?:vez|lugar) de|primero|antes de|despues de|siempre")),
        "Usa pnpm en vez de npm.",
        floats=True,
    ),
)

_PRODUCT_BEHAVIOUR = Phrase(
    rf"\b{_CONDITION} (?:el|un|los) (?:usuario|cliente)|\bhaz que\b|\b(?:muestra siempre|siempre muestra)\b"
)

_VETOES = (
    Veto("question", Phrase(rf"^(?!.*\b(?:{_PLEASE}|puedes|podrias|vale|ok)\b).*\?"), "¿Siempre usa la caché?"),
    Veto(
        "for a while",
        Phrase(word(r"por ahora|de momento|esta vez|(?:por|solo) hoy|(?:en|para) est[ae] (?:tarea|archivo|sesion|pr)")),
        "Para esta tarea, usa siempre la base de staging.",
    ),
    Veto(
        "put off",
        Phrase(r"\b(?:dej|seguim|continu|termin)\w+ .{0,40}la proxima|\bpara que .{0,60}(?:proxima vez|futuro)"),
        "Deja el resto para la próxima vez.",
    ),
    Veto("how to address someone", Phrase(word("llamame|actua como")), "A partir de ahora, siempre llámame capitán."),
    Veto("what the product does", _PRODUCT_BEHAVIOUR, "Cuando el usuario salga, borra siempre el carrito."),
)

SPANISH = Language(
    name="Spanish",
    signs=Phrase(
        word(
            r"siempre|nunca|jamas|ahora|adelante|proxima|futuro|vez|recuerda|acuerdate",
            r"olvides|asegurate|vuelvas|regla|acostumbrate",
            r"norma|cuando|antes|despues|primero|usa|utiliza|prefiere|que|el|la|los|las|una|esto|por|para|al",
        )
    ),
    cues=_CUES,
    vetoes=_VETOES,
    clause_break=Phrase(
        BREAK, r" (?=(?:y|pero) (?:siempre|nunca|a partir|de ahora|la proxima|recuerda|asegurate|no olv))"
    ),
    lead_in=Phrase(rf"(?:{_CONDITION}|para|en|no|nunca) "),
    aside=Phrase(rf"{BREAK}(?:y |pero )?(?:ahora|por ahora|gracias|yo)\b"),
    opening=Phrase(
        rf"(?:(?:y|pero|ah|oye|che|vale|ok|bueno|tambien|ademas|por cierto|gracias|puedes|podrias|{_PLEASE}"
        r"|debes|tienes que|hay que)\b[\s,]*)+"
    ),
    padding=Phrase(rf"\b{_PLEASE}\b,?", r",? (?:gracias|¿?vale|¿?ok)$"),
    order=Phrase(
        # A verb after a pronoun or a bare subject still belongs to the condition: "cuando el build pase".
        rf"(?:(?!(?:cuando|si) (?:el|l[ao]s?|una?) \w+ \w+$)(?:{_CONDITION}|para|en) .{{1,160}}?"
        r"(?<!\b(?:se|te|me|l[aeo]|el))(?<!\bque)[ :](?:\d\. )?)?"
        rf"(?:(?:(?:quiero|necesito) que|siempre|nunca|jamas|mas|no|primero|solo|debes|{_PRONOUN}(?= \w+s\b)) )*"
        rf"(?:{_VERB}|{_GUESSED_VERB}|nada de|prohibido)\b"
    ),
    norm=Phrase(word(r"deben?|debes|tienen? que|hay que|van en|llevan?")),
    loose_order=Phrase(
        r"(?!.*\b(?:yo|voy|vamos|estoy|tengo|hago|te|mi|que|es|cuestan?"
        r"|\w+(?:ara|era|ira|are|ere|ire|remos)n?(?<!para))\b)\w+ \w"
    ),
    pointer=Phrase(r"(?:(?:no|nunca|siempre|vuelvas a|haz(?:lo)?|hagas|hacer(?:lo)?|eso|esto|asi|mas) ?)*"),
    vague=Phrase(r"(?:hazlo|intentalo) (?:al reves|al contrario|de otra (?:manera|forma)|diferente|mejor|bien)"),
    conduct=Phrase(
        JARGON,
        r"\b(?:prueba|codigo|rama|migraci|desplieg|document|dependenc|log|pregunt|ejecut|revis|captura|cada vez)",
    ),
    work=Phrase(
        r"\b(?:consulta|funcion|esquema|tipo|archivo|fichero|tabla|version|comentario|script|endpoint|bug|error"
        r"|variable|nombre|respuesta|mensaje|libreria|paquete|imagen|comando|componente|cambio|traducci)"
    ),
    recurring=Phrase(word(_EACH_TIME, r"siempre|nunca|(?:de|en|tras|con) (?:cada|cualquier)")),
    particular=Phrase(word(r"(?:est|es)(?:[aeo]|[ao]s)(?! repo| proyecto)|aqui|tambien|ahora|acabas")),
    request=Phrase(word(r"deberia|quiero|necesito|puedes|implementa")),
    product=_PRODUCT_BEHAVIOUR,
    hearsay=Phrase(r"\b(?:dicen?|dijo|escribio|pone|comento)(?: que)?\W*$"),
    text_task=Phrase(
        r"(?:traduce|traduceme|resume (?:est|el|la)\w*|corrige la (?:gramatica|ortografia))\b",
        r"(?:pon|pasa|di|como se dice) esto (?:en|al) (?:ingles|frances|aleman|espanol|portugues)\b",
    ),
    steps_heading="Sigue estos pasos:",
)
