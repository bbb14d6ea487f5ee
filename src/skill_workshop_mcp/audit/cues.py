"""Reads, from the words around a path, whether the file has to exist."""

import re

from skill_workshop_mcp.skills.outline import LIST_ITEM

_VERB_REACH = 12  # Words. A verb further back is about something else.

_MAKING = r"""
    creat\w+ | writ(?:e|es|ing|ten) | sav(?:e|es|ed|ing) | generat(?:e|es|ed|ing) | produc(?:e|es|ed|ing) | outputs?
    | stor(?:e|es|ed) | export(?:s|ed)? | emits? | scaffold\w* | put | place[ds]? | add(?!\b.*\bto\b) | make(?!\ sure)
    | new
    | record(?:s|ed)? | log(?:s|ged)?\ (?:it\ )?(?:to|in) | download(?:s|ed)? | append\w* | dump\w* | into
    | (?:cop(?:y|ies)|mov(?:e|es)|renam(?:e|es))\b.*\b(?:to|as)
    | (?:mem)?buat | simpan | crear? | guardar? | generar? | erstell\w+ | speicher\w+ | erzeug\w+
"""
_RUNNING = r"runs?|running|re-?run|execut(?:e|es|ing)|invoke|call|launch|jalankan|ejecutar?|führe|รัน|运行|执行"
_RUN = re.compile(rf"(?<![a-z])(?:{_RUNNING})(?: the)?(?: script)?[:*` ]*$", re.IGNORECASE)
_CONSULTING = r"""
    see | read | open | follow | consult | refer | load | check | review | edit | update | copy | look | use[ds]?
    | using | with | via | by | from | per | lihat | baca | consulta | lee | siehe | lies
"""
_VERB = re.compile(
    rf"(?<![\w/.-])(?:(?P<making>{_MAKING})|(?P<using>{_RUNNING}|{_CONSULTING}))(?![\w/-])",
    re.IGNORECASE | re.VERBOSE,
)
_MAKING_WITHOUT_SPACES = re.compile("สร้าง|บันทึก|创建|新建|生成|保存|写入|输出|作成|出力")
_MADE = re.compile(
    r"[`*]* (?:\w+ ){0,3}(?:is|are|be|gets?) (?:\w+ )?(?:created|generated|written|produced)\b", re.IGNORECASE
)
_PERHAPS_ABSENT = re.compile(
    r"\b(?:if|when|unless|whether)\b[^,]*\b(?:exists?|present|available|missing|absent|(?:project|repo\w*) has)\b"
    r"|\b(?:(?<!not )optional(?:ly)?|no longer|(?:was|were|been) (?:removed|deleted)|gitignored?|formerly|look for)\b",
    re.IGNORECASE,
)
_REFUSED = re.compile(
    r"\b(?:(?:never|not|don['’]t|avoid|instead of)(?: (?:run|use|call|running|using))?|remove|delete|replaces)"
    r"(?: the)?(?: old)? [`*]*$",
    re.IGNORECASE,
)
_SCRIPT = re.compile(r"\.(?:sh|bash|zsh|ps1|bat|cmd|py|rb|pl|[cm]?js|ts)$")
_EXAMPLE = re.compile(
    r"\b(?:e\.g|for (?:example|instance)|examples?\W{0,3}:|such as|like\b|typically|usually|commonly|suppose|imagine)"
    r"|\b(?:contoh|misalnya|por ejemplo|zum beispiel|z\. ?b\.)|เช่น|例如|比如|例えば",
    re.IGNORECASE,
)
_SUPPOSED = re.compile(r"\b(?:would|might|etc)\b", re.IGNORECASE)
_EXAMPLE_HEADING = re.compile(r"[\W\d]*(?:(?:an?|usage|worked|complete|full) )?(?:example|sample)", re.IGNORECASE)

_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!z\. B)[.!?;]\s|[。！？]| \| ")
_INTERPRETER = re.compile(
    r"""(?:\b(?:(?:ba|z)?sh|python[\d.]*|node|tsx|ts-node|ruby|perl|php|pwsh|source|bun|(?:uv|deno|go) run))"""
    r"""(?: +-[\w-]+)* +["']?$"""
)
_COMMAND_START = re.compile(r"""(?:^|&&|;|\$ )\s*(?:sudo +|\w+=\S* +)*["']?$""")
_WRITER = re.compile(
    r"""(?:\s>>?|\s(?:-o|--out[\w-]*)|\b(?:tee|touch|mkdir|rm)(?: +-\w+)*|\b(?:cp|mv)(?: +\S+)+?)[ =]*(?<!\w)["']?$"""
)
_READER = re.compile(r"""(?:\b(?:cat|pytest)|\s(?:-[fr]|--(?:config|file)|<))[ =]+["']?$""")
_CD = re.compile(r"""\b(?:cd|pushd) +["']?$""")


def lead_after(line: str, lead: str) -> str:
    """Return the words that run on into the next line: a wrapped sentence, or one that introduces a list."""
    if not line:
        return lead if lead.rstrip("*").endswith(":") else ""
    if LIST_ITEM.match(line) and lead.rstrip("*").endswith(":") and not line.endswith(":"):
        return lead
    return "" if line.startswith(("#", "|")) else _sentence_before(f"{line[-200:]} ").rstrip()


def is_entered(before: str) -> bool:
    return bool(_CD.search(before))


def is_written(before: str) -> bool:
    """Whether the path is what a shell command writes or removes."""
    return bool(_WRITER.search(before))


def is_read(before: str) -> bool:
    """Whether the path is what a shell command reads."""
    return bool(_READER.search(before))


def is_command(before: str, path: str) -> bool:
    """Whether a shell would run the path."""
    is_program = "/" in path and (is_script(path) or path.startswith(("./", "bin/", "scripts/")))
    return bool(_INTERPRETER.search(before) or (is_program and _COMMAND_START.search(before)))


def is_script(path: str) -> bool:
    return bool(_SCRIPT.search(path))


def is_made(lead: str, before: str, after: str) -> bool:
    before, after = _sentence_before(_joined(lead, before)), _sentence_after(after)
    return bool(_last_verb(before) == "making" or _MADE.match(after) or _MAKING_WITHOUT_SPACES.search(before + after))


def is_perhaps_absent(lead: str, before: str, after: str) -> bool:
    return bool(_PERHAPS_ABSENT.search(_sentence_before(_joined(lead, before)) + _sentence_after(after)))


def is_example(heading: str, lead: str, before: str, after: str) -> bool:
    before = _sentence_before(_joined(lead, before))
    return bool(
        _EXAMPLE_HEADING.match(heading)
        or _EXAMPLE.search(before)
        or _REFUSED.search(before)
        or _SUPPOSED.search(before + _sentence_after(after))
    )


def is_run(before: str, path: str, after: str) -> bool:
    """Whether prose says to run the path, or shows it as a command."""
    is_shown = before.endswith("`") and is_script(path) and (after[:1] == " " or (path[:2], path[-3:]) == ("./", ".sh"))
    return bool(is_shown or _INTERPRETER.search(before) or _RUN.search(before))


def is_consulted(before: str) -> bool:
    return _last_verb(_sentence_before(before)) is not None


def _joined(lead: str, before: str) -> str:
    """An item continues only the line that introduces its list."""
    return f"{lead} {before}" if lead.rstrip("*").endswith(":") or not LIST_ITEM.match(before) else before


def _last_verb(before: str) -> str | None:
    """In "To create a release, run X", it is the last verb that says what happens to X."""
    verbs = [verb.lastgroup for verb in _VERB.finditer(" ".join(before.split()[-_VERB_REACH:]))]
    return verbs[-1] if verbs else None


def _sentence_before(before: str) -> str:
    return _SENTENCE_END.split(before)[-1]


def _sentence_after(after: str) -> str:
    return _SENTENCE_END.split(after)[0]
