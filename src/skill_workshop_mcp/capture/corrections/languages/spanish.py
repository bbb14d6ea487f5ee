"""Spanish."""

from skill_workshop_mcp.capture.corrections.language import BREAK, MEMORY_FILE, Language, word
from skill_workshop_mcp.text.patterns import either

_EACH_TIME = r"(?:cada vez que|siempre que)"
_SCOPE = rf"(?:solo )?(?:{_EACH_TIME}|la proxima vez que|cuando|antes de|despues de|tras|si|al|para|en)\b"
_STEM = either(
    r"us|utili[zc]|ejecut|corr|revis|verifi(?:c|qu)|comprueb|actuali[zc]|anad|agreg|escrib|cre|guard|pregunt|avis",
    r"incluy|document|prueb|borr|elimin|sub|abr|le|confirm|evit|prefier|respond|dej|explic|muestr|pas|instal|toqu|fij",
)
_VERB = either(
    rf"(?:{_STEM}(?:[ae]s?|[aei]r)|haz|hagas|pon(?:gas)?|manten|vuelvas|olvides)(?:me|te|l[aeo]s?){{0,2}}\b",
    # With a verb that is not listed, its object shows that it is one. The exceptions say what happens.
    r"(?!(?:fall|sal|aparec|tard|romp|devuelv|dic|tien|lleg|sobr|entr|desd|cuest|hac)[ae]\b)"
    r"\w{3,}[ae] (?:siempre )?(?:el|l[ao]s?|una?|cada|tod[ao]s?) ",
    r"(?:(?<=nunca )|(?<=no )|(?<=jamas ))(?!sabes|tienes|puedes|haces|eres|estas)\w{3,}[ae]s\b",
)
_PERSONAL = r"\ben (?:todos mis|cualquier|cada uno de mis) (?:proyecto|repo)\w*"

SPANISH = Language(
    signs=word(
        r"siempre|nunca|jamas|ahora|adelante|proxima|futuro|vez|recuerda|acuerdate|olvides|asegurate|vuelvas|regla",
        r"cuando|antes|despues|usa|utiliza|prefiere|que|el|la|los|las|una|esto|por|para|en|de|salvo|excepto",
    ),
    lasting=either(
        r"\b((?:a partir de|desde) (?:ahora|hoy)(?: en adelante)?|(?:de (?:ahora|aqui|hoy) )?en adelante"
        r"|(?:para |a )?la proxima(?: vez)?+(?! que| semana| version)|(?:en|para) el futuro)\b",
        rf"^((?:guarda|anota|anade)(?:lo| esto)? (?:como regla|(?:en|a) {MEMORY_FILE})(?: que\b)?"
        r"|(?:nueva )?regla:|recuerda(?: esto)?:)",
        rf"\b(?:la proxima vez que|(?:no|nunca) vuelvas a|nunca mas)\b|{_PERSONAL}",
    ),
    habit=word(rf"siempre|nunca|jamas|prefiere|{_EACH_TIME} (?:te |l[ao]s? )?\w+s|cuando te pida"),
    reminder=r"^(recuerda|acuerdate de|asegurate de)\b(?! que)|\b(?:recuerda|no (?:te )?olvides)\b",
    filler=word(r"y|pero|ah|oye|vale|ok|bueno|tambien|ademas|por cierto|gracias|puedes|podrias|por ?favor|porfa"),
    clause_break=either(BREAK, r" (?=(?:y|pero) (?:siempre|nunca|a partir|de ahora|la proxima|recuerda|no olv))"),
    order=(
        # A verb after a pronoun or a bare subject still belongs to the condition: "cuando el build pase".
        rf"(?:(?!.*\b(?:que|cuando|si) (?:(?:el|l[ao]s?|una?) \w+ )?\w+$){_SCOPE} .{{1,160}}?(?<!\b(?:se|te|me|l[aeo]"
        rf"|el))(?<!\bque) )?"
        rf"(?:(?:quiero que|siempre|nunca|jamas|mas|no|primero|solo|debes|l[ao]s?(?= \w+s\b)) )*(?:{_VERB}|nada de)"
    ),
    norm=r"(?!.*\b(?:yo|voy|vamos|estoy|tengo|hago|te|mi|que|es|cuestan?|\w+(?:[aei]r[ae]|remos)n?(?<!para))\b)\w+ \w",
    no_rule=either(
        r"^(?!.*\b(?:por ?favor|puedes|podrias|vale|ok)\b).*\?|\b(?:dej|seguim|continu)\w+ .{0,40}la proxima",
        r"\b(?:cuando|si|que) (?:el|un|los) (?:usuario|cliente)"
        r"|\b(?:haz que|muestra siempre|siempre muestra|llamame)\b",
        r"\bpara que .{0,60}(?:proxima vez|futuro)|\b(?:ahora|adelante) (?:el|l[ao]s?) .*, (?:actualiza|cambia) ",
    ),
    temporary=word(r"por ahora|de momento|ahora mismo|esta (?:vez|tarea|sesion|semana)|(?:por|solo) hoy|hasta que"),
    unsaid=either(
        word(r"(?:est|es)(?:[aeo]|[ao]s)(?! repo| proyecto)|como antes|asi|ahi|alli|al reves|de otra \w+|hazlo"),
        r"^(?:nunca|no|siempre|jamas) l[ao]s? ",
    ),
    taken_back=word(
        r"olvida(?:lo| eso| la regla)|mejor no|no,? espera|quiero decir|ya no|(?:borra|elimina|quita) la regla"
    ),
    scope=_SCOPE,
    limit=word(
        r"salvo|excepto|excepcion|a menos que|a no ser que|menos en|solo|solamente|^pero|^no en|no aplica|si no"
    ),
    aside=r"(?:ahora|por ahora|gracias|yo|arregla|corrige|has \w+do|eso)\b",
    conduct=r"\b(?:prueba|codigo|rama|migraci|desplieg|document|dependenc|log|pregunt|ejecut|revis|captura)",
    recurring=word(_EACH_TIME, r"siempre|nunca|(?:de|en|tras|con) (?:cada|cualquier)"),
    request=word(r"deberia|quiero|necesito|puedes|tambien|termines"),
    personal=_PERSONAL,
    hearsay=r"\b(?:dicen?|dijo|escribio|pone|comento)(?: que)?\W*$",
    text_task=r"(?:traduce(?:me)?|resume (?:est|el|la)\w*|(?:pon|pasa|como se dice) esto (?:en|al))\b",
    sequel=word("en su lugar|no|luego|usa"),
    sign_off=r",? ¿?\b(?:gracias|vale|ok|por ?favor|porfa)",
)
