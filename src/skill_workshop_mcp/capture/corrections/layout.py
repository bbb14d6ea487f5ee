"""Splits a typed message into the person's own sentences, leaving out code, logs and pasted text."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile
from string import ascii_lowercase

from skill_workshop_mcp.capture.corrections.language import Force
from skill_workshop_mcp.capture.corrections.languages import languages_of
from skill_workshop_mcp.capture.corrections.phrase import Phrase, one_of
from skill_workshop_mcp.capture.corrections.wording import without_opening

# Nobody types more than this without a full stop; it also bounds the work done on one sentence.
MAX_SENTENCE_CHARS = 1500
# Words that hand over a pasted text stand at the start of their line.
_INTRODUCTION_CHARS = 200
# Editors and mail programs wrap prose at about these widths.
_WRAP_WIDTHS = range(60, 101)

_LIST_MARKER = re.compile(
    r"\s*(?:[-*•]\s+(?:\[[ xX]\] )?|・|\(?(?P<number>\d{1,2}|[a-zA-Z](?=\))|[a-z](?=\.))(?:[.)]\s+|[、．）]\s*))(?=\S)"
)
_ONE_LINE_BLOCK = re.compile(r"(?<=:)\s{1,3}```\w*\n([^`\n]{1,200})\n```")
_BLOCK = re.compile(
    r'(?<![`~])(```|~~~|""")[`~]*+[^`\n]{0,200}+\n.*?(?:\1`*|\Z)|^["“][^"“”\n]*+\n[^"“”]*+["”]$',
    re.DOTALL | re.MULTILINE,
)
_EMPHASIS = re.compile(r"(?<![\w/*])(\*\*?)(\w[^*\n]{0,300})\1(?![\w/])")
_DOCUMENT_START = re.compile(
    r"#{1,6} \S|---\s*$|<[a-z_-]+>\s*$|(?:From|Subject): |Dear \w+|(?:Hi|Hello) (?:all|team)\b"
)
_LOG_LEVEL = r"(?:error|err|warn(?:ing)?|info|debug|fatal|hint|notice|help|tip|remote|panic|deprecat\w+)"
_MACHINE_LINE = re.compile(
    one_of(
        r"\S*\t|(?=\S*\d)\S++ {2,}\S",  # columns
        r" {4}|\s*(?:[>$#|+@❯✓✔✕✗×●⎿│⚠{}<]|//|/\*|--\s|\*/)",  # indented, quoted, a prompt, a comment, a table
        r"\s*(?:\[[^\]]{1,40}\](?<!\d\])|\[?\d{4}[-/]\d\d[-/]\d\d|\[?\d\d:\d\d)",  # a tag or a time
        rf"\s*(?:(?:npm|yarn|pnpm) (?i:{_LOG_LEVEL})\b|(?:(?=\S*[\d:])\S++ ){{0,2}}(?i:{_LOG_LEVEL})(?:\[\w+\])?:)",
        r"\s*(?:ERROR|WARN(?:ING)?|INFO|DEBUG|FATAL|FAIL(?:ED)?|PASS(?:ED)?|Traceback|TODO|FIXME|E  )\b",
        r"\s*(?:[\w.:]+(?:Error|Warning|Exception)(?: [(\[][\w ]+[)\]])?:|at \S+ ?\(|(?:[A-Z]:)?[\w./\\-]+:\d+:)",
        r"\s*(?:(?:Unhandled|Uncaught|Fatal|PHP)(?: \S+){0,3}? \S*(?i:error|exception|rejection|warning)[.:]"
        r"|Exception in thread|Caused by:|thread '.+' panicked)",
        r"\s*(?:[\w.\[\]]+ [+:]?= |[\w.]+\(.*\)\W?$|(?:def|class|const|function) \w+ ?[(:={]|\"[^\"]+\": )",
        r"\s*(?:User|Assistant|Human|System|AI|[EWN]|[VDIWE]/\w+):|\s*(?:={1,2}>|-->|\^[-~^]|= (?:note|help):)",
        r".*[{}]\s*$(?<![^\s]})",
    )
)
_INLINE_NUMBER = Phrase(r"(?<![^\s:，；：])\(?(?P<number>\d)(?:[.)] |[、）] ?)(?=\S)", needs="2")
# In these a number is no list marker: "(see step 1) ..." and "set it to 1. Then ...".
_NUMBER_IN_PROSE = re.compile(r"\([^()]* 1\) .$|\w 1\. [A-Z]$")
_ITEM_JOINT = re.compile(r"(?:[,;，；]|(?<=\S)\.)?(?<! \.)(?: and)?(?: then)? ?$")
_SENTENCE_END = Phrase(
    r"(?<!\b[^\W\d]\.[^\W\d])(?<!\bvs)(?<!\betc)(?<![.\s])\.\s+",
    r"[!?]\s+|[。！？]++\s*",
    r"(?<=[.!?][\"”])\s+",
)


@dataclass(frozen=True)
class Sentence:
    """One sentence that the person wrote, and where it stands."""

    text: str
    listed: bool = False  # in an item of a list
    doubtful: bool = False  # at the end of a paste, which it may belong to
    items: tuple[str, ...] = ()  # the list that it introduces, each item with its "1. " or "- "


def own_sentences(text: str) -> list[Sentence]:
    """The sentences of `text` that are the person's own words, in order."""
    text = _ONE_LINE_BLOCK.sub(r" `\1`", unicodedata.normalize("NFC", text))
    # A block becomes a quoted line, so that an introduction still has something to introduce.
    lines = _EMPHASIS.sub(r"\2", _BLOCK.sub("\n\n>\n\n", text)).split("\n")
    own, closing = _around_paste(lines)
    return [*_sentences(_prose(own), doubtful=False), *_sentences(_prose(closing), doubtful=True)]


def without_marker(item: str) -> str:
    marker = _LIST_MARKER.match(item)
    return item[marker.end() :] if marker else item


def _around_paste(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines before an undelimited paste, and the closing paragraph, which may be the person's again."""
    for index, line in enumerate(lines):
        if _is_text_task(line) and not _is_delimited(lines, index):
            is_last = index == len(lines) - 1
            return ([] if is_last and ":" not in line else lines[:index]), []
        if _DOCUMENT_START.match(line) or (_introduces_paste(line) and not _is_delimited(lines, index)):
            pasted = _paragraphs(lines[index + 1 :])
            return lines[: index + 1], pasted[-1] if len(pasted) > 1 else []
    return lines, []


def _is_text_task(line: str) -> bool:
    start = line[:_INTRODUCTION_CHARS]
    languages = (language for language in languages_of(start) if language.text_task.could_match(start))
    asks = any(language.text_task.opens(without_opening(start, language)) for language in languages)
    return asks and not _has_lasting_cue(re.split("[:：]", start)[0])


def _introduces_paste(line: str) -> bool:
    if len(line) > _INTRODUCTION_CHARS or not line.rstrip().endswith((":", "：")):
        return False
    return any(language.hearsay.search(line) for language in languages_of(line)) and not _has_lasting_cue(line)


def _has_lasting_cue(text: str) -> bool:
    cues = (cue for language in languages_of(text) for cue in language.cues)
    return any(cue.force >= Force.LASTING and cue.phrase.search(text) for cue in cues)


def _is_delimited(lines: list[str], index: int) -> bool:
    """Whether what follows the line shows by its form where it ends."""
    following = (lines[later] for later in range(index + 1, len(lines)))
    first = next(filter(str.strip, following), "")
    return _is_machine_line(first) and not _DOCUMENT_START.match(first)


def _paragraphs(lines: list[str]) -> list[list[str]]:
    return [list(group) for filled, group in groupby(lines, key=lambda line: bool(line.strip())) if filled]


def _is_machine_line(line: str) -> bool:
    return bool(_MACHINE_LINE.match(line)) and not _LIST_MARKER.match(line)


def _prose(lines: list[str]) -> Iterator[str]:
    """The lines of prose, unwrapped. Whatever stands between two lines of a program's output is output too."""
    for paragraph in _paragraphs(lines):
        machine = [index for index, line in enumerate(paragraph) if _is_machine_line(line)]
        if machine:
            yield from _unwrapped(paragraph[: machine[0]])
            yield from _unwrapped(paragraph[machine[-1] + 1 :])
        else:
            yield from _unwrapped(paragraph)


def _unwrapped(lines: list[str]) -> list[str]:
    joined: list[list[str]] = []
    for line in (" ".join(line.split()) for line in lines):
        if joined and _runs_on(joined[-1][-1], line):
            joined[-1].append(line)
        else:
            joined.append([line])
    return ["\n".join(parts) for parts in joined]


def _runs_on(previous: str, line: str) -> bool:
    wrapped = len(previous) in _WRAP_WIDTHS and previous[0].isupper() and line[0].islower()
    return (wrapped or previous.endswith((",", "，", "、"))) and not _LIST_MARKER.match(line)


def _sentences(prose: Iterator[str], *, doubtful: bool) -> Iterator[Sentence]:
    lines = [part for line in prose for part in _unfolded(line)]
    for index, line in enumerate(lines):
        listed = bool(_LIST_MARKER.match(line))
        following = (lines[later] for later in range(index + 1, len(lines)))
        items = () if listed else tuple(map(_item, takewhile(_LIST_MARKER.match, following)))
        texts = [text for text in _split(without_marker(line)) if len(text) <= MAX_SENTENCE_CHARS]
        for position, text in enumerate(texts, start=1):
            yield Sentence(text, listed, doubtful, items if position == len(texts) else ())


def _unfolded(line: str) -> list[str]:
    """A line, or the lines that its numbered list would have had: "Always: 1) lint, 2) test. Thanks." has four."""
    markers: list[re.Match[str]] = []
    for marker in _INLINE_NUMBER.matches(line):
        if int(marker["number"]) == len(markers) + 1:
            markers.append(marker)
    if not markers[1:] or _NUMBER_IN_PROSE.search(line[: markers[0].end() + 1][-_INTRODUCTION_CHARS:]):
        return [line]
    items = [line[marker.end() : following.start()] for marker, following in pairwise(markers)]
    last, *rest = _split(line[markers[-1].end() :])
    numbered = (f"{number}. {_ITEM_JOINT.sub('', item)}" for number, item in enumerate([*items, last], start=1))
    return list(filter(None, [line[: markers[0].start()].strip(), *numbered, " ".join(rest)]))


def _item(line: str) -> str:
    marker = _LIST_MARKER.match(line)
    number = marker and marker["number"]
    if number and number.isalpha():
        number = str(ascii_lowercase.index(number.lower()) + 1)
    prefix = f"{number}." if number else "-"
    return f"{prefix} {' '.join(without_marker(line).split())}"


def _split(line: str) -> list[str]:
    ends = [match.end() for match in _SENTENCE_END.matches(line)]
    pieces = (line[start:end].strip() for start, end in zip([0, *ends], [*ends, len(line)], strict=True))
    return [piece for piece in pieces if piece]
