"""Splits a typed message into the person's own sentences, leaving out code, logs and pasted text."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from skill_workshop_mcp.capture.corrections.languages import languages_of
from skill_workshop_mcp.capture.corrections.words import Words
from skill_workshop_mcp.text.patterns import either
from skill_workshop_mcp.text.sentences import split_sentences

# Words that hand over a pasted text stand at the start of their line.
_INTRODUCTION_CHARS = 200
# Editors and mail programs wrap prose at about these widths.
_WRAP_WIDTHS = range(60, 101)
_COLONS = (":", "：")

_MARKER = re.compile(r"\s*(?:[-*•]\s+(?:\[[ xX]\] )?|・|\(?(?P<number>\d{1,2}|[a-z])(?:[.)]\s+|[、．）]\s*))(?=\S)")
_ONE_LINE_BLOCK = r"(?<=:)\s{1,3}```\w*\n([^`\n]{1,200})\n```"
_BLOCK = r'(?sm)(?<![`~])(```|~~~|""")[`~]*+[^`\n]{0,200}+\n.*?(?:\1`*|\Z)|^["“][^"“”\n]*+\n[^"“”]*+["”]$'
_CODE_OR_EMPHASIS = r"(`[^`\n]{1,500}`)|(?<![\w/*])(\*\*?)(\w[^*\n]{0,300})(?<![\s/.])\2(?![\w/])"
# A paste in a script that needs no full stop ends where English begins.
_END_OF_SCRIPT = r"(?=[ A-Z])(?<=[^\0-~]{100}) ?(?=[A-Za-z]+ [a-z])"
_DOCUMENT_START = r"#{1,6} \S|---\s*$|<[a-z_-]+>\s*$|(?:From|Subject): |Dear \w+,?\s*$|(?:Hi|Hello) (?:all|team)\b"
_LOG_LEVEL = r"(?i:error|err|warn(?:ing)?|info|debug|fatal|hint|notice|help|tip|remote|panic|deprecat\w+)"
_MACHINE_LINE = either(
    r"\S*\t|(?=\S*\d)\S++ {2,}\S",  # columns
    r" {4}|\s*(?:[>$#|+@❯✓✔✕✗×●⎿│⚠{}<]|//|/\*|--\s|\*/)",  # indented, quoted, a prompt, a comment, a table
    r"\s*(?:\[[^\]]{1,40}\](?<!\d\])|\[?\d{4}[-/]\d\d[-/]\d\d|(?:\[|\w{3} +\d\d? )?\d\d:\d\d)",  # a tag or a time
    rf"\s*(?:(?:npm|yarn|pnpm) {_LOG_LEVEL}\b|(?:(?=\S*[\d:])\S++ ){{0,2}}{_LOG_LEVEL}(?:\[\w+\])?:)",
    r"\s*(?:ERROR|WARN(?:ING)?|INFO|DEBUG|FATAL|FAIL(?:ED)?|PASS(?:ED)?|Traceback|TODO|FIXME|E  )\b",
    r"\s*(?:(?:\S+ )?[\w.:]+(?:Error|Warning|Exception)(?: [(\[][\w ]+[)\]])?:|at \S+ ?\(|(?:[A-Z]:)?[\w./\\-]+:\d+:)",
    r"\s*(?:Unhandled|Uncaught|Exception in thread|Caused by:|thread '.+' panicked)",
    r"\s*(?:[\w.\[\]]+ [+:]?= |[\w.]+\(.*\)\W?$|(?:def|class|const|function) \w+ ?[(:={]|\"[^\"]+\": )",
    r"\s*(?:User|Assistant|Human|System|AI|[EWN]|[VDIWE]/\w+):|\s*(?:={1,2}>|-->|\^[-~^]|= (?:note|help):)",
    r".*[{}]\s*$(?<![^\s]})",
)


class Sentence(NamedTuple):
    """One sentence that the person wrote, and where it stands."""

    words: Words
    paragraph: int  # each item of a list is one
    is_listed: bool
    heading: int | None  # the position of the sentence that introduces its list
    items: tuple[str, ...]  # the lines of the list that it introduces
    is_doubtful: bool  # it ends a paste, which it may belong to


def own_sentences(text: str) -> list[Sentence]:
    """The sentences of `text` that are the person's own words, in order."""
    text = re.sub(_ONE_LINE_BLOCK, r" `\1`", unicodedata.normalize("NFC", text))
    # A block becomes a quoted line, so that an introduction still has something to introduce.
    text = re.sub(_CODE_OR_EMPHASIS, r"\1\3", re.sub(_BLOCK, "\n\n>\n\n", text))
    own, closing = _around_paste(re.sub(_END_OF_SCRIPT, "\n", text).split("\n"))
    sentences: list[Sentence] = []
    _add(sentences, _blocks(own), is_doubtful=False)
    _add(sentences, _blocks(closing), is_doubtful=True)
    return sentences


def is_numbered(item: str) -> bool:
    marker = _MARKER.match(item)
    return bool(marker and marker["number"])


def _add(sentences: list[Sentence], blocks: list[str], *, is_doubtful: bool, heading: int | None = None) -> None:
    """Add the sentences of each block, and then those of the list beneath it."""
    position = 0
    while position < len(blocks):
        block, items = blocks[position], _list_beneath(blocks, position)
        marker, paragraph = _MARKER.match(block), len(sentences)
        for text in split_sentences(block[marker.end() if marker else 0 :]):
            words = Words.of(re.sub(r"^\(([^()]+)\)\.?$", r"\1", text))
            sentences.append(Sentence(words, paragraph, bool(marker), heading, (), is_doubtful))
        if items:
            sentences[-1] = sentences[-1]._replace(items=tuple(items))
            _add(sentences, items, is_doubtful=is_doubtful, heading=len(sentences) - 1)
        position += 1 + len(items)


def _list_beneath(blocks: list[str], position: int) -> list[str]:
    depth, end = _depth(blocks[position]), position + 1
    while end < len(blocks) and _depth(blocks[end]) > depth:
        end += 1
    return blocks[position + 1 : end]


def _depth(block: str) -> int:
    """0 for prose, 1 for an item of a list, 2 for one that is nested."""
    return 1 + block[0].isspace() if _MARKER.match(block) else 0


def _blocks(lines: list[str]) -> list[str]:
    """The paragraphs and the items of lists, with wrapped lines joined."""
    blocks: list[list[str]] = []
    for prose in _prose(lines):
        for previous, line in zip(["", *prose], prose, strict=False):
            is_past_list = _MARKER.match(previous) and line[0].isupper()
            if not previous or is_past_list or _MARKER.match(line):
                blocks.append([line.rstrip()])
            else:
                blocks[-1] += [" " if _runs_on(previous.strip(), line.strip()) else "\n", line.strip()]
    return ["".join(block) for block in blocks]


def _runs_on(previous: str, line: str) -> bool:
    is_wrapped = len(previous) in _WRAP_WIDTHS and previous[0].isupper() and line[0].islower()
    return is_wrapped or previous.endswith((",", "，", "、", *_COLONS))


def _prose(lines: list[str]) -> Iterator[list[str]]:
    """The runs of prose. Whatever stands between two lines of a program's output is output too."""
    for paragraph in _paragraphs(lines):
        machine = [index for index, line in enumerate(paragraph) if _is_machine_line(line)]
        yield from (paragraph[: machine[0]], paragraph[machine[-1] + 1 :]) if machine else (paragraph,)


def _around_paste(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines before an undelimited paste, and the closing paragraph, which may be the person's again."""
    for index, line in enumerate(lines):
        if re.match(_DOCUMENT_START, line) or (_hands_over(line) and not _is_delimited(lines, index)):
            pasted = _paragraphs(lines[index + 1 :])
            return lines[:index], pasted[-1] if len(pasted) > 1 else []
    return lines, []


def _hands_over(line: str) -> bool:
    start = Words.of(line[:_INTRODUCTION_CHARS].rstrip())
    for language in languages_of(start):
        is_quoting = start.typed.endswith(_COLONS) and start.has(language.hearsay)
        if is_quoting or start.after(rf"(?:{language.filler}[\s,]*)+").opens(language.text_task):
            return not start.part(0, (start.plain + ":").index(":") + 1).has(language.lasting)
    return False


def _is_delimited(lines: list[str], index: int) -> bool:
    """Whether what follows the line shows by its form where it ends."""
    following = (lines[later] for later in range(index + 1, len(lines)))
    first = next(filter(str.strip, following), "")
    return _is_machine_line(first) and not re.match(_DOCUMENT_START, first)


def _paragraphs(lines: list[str]) -> list[list[str]]:
    return [list(group) for filled, group in groupby(lines, key=lambda line: bool(line.strip())) if filled]


def _is_machine_line(line: str) -> bool:
    if _MARKER.match(line) or not re.match(_MACHINE_LINE, line):
        return False
    if not re.fullmatch(r"\s[\w\s,.'’]+", line):
        return True
    # A condition that is indented under its rule is no code.
    words = Words.of(line.strip())
    return not any(words.opens(language.limit) or words.opens(language.scope) for language in languages_of(words))
