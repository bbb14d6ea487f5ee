"""Finds the paths that a skill names, and what it does with each."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from urllib.parse import unquote

from skill_workshop_mcp.audit import cues
from skill_workshop_mcp.skills.outline import Outline

_REACH = 160  # Characters around a path in which a cue counts. It also keeps time linear on a very long line.

_CODE_SPAN = re.compile(r"`[^`]*`")
_LINK = re.compile(
    r"(?:(?<!\w)\[[^\[\]]*\]\(|^ {0,3}\[[^\[\]^]+\]: *(?=\S+\s*$))"
    r"""(?:<(?P<spaced>[^<>]+)>|(?P<plain>[^\s()<>]+))(?=\)|\s+["']|\s*$)"""
)
# The ways in which a skill names its own folder.
_SKILL_FOLDER = re.compile(
    r"""(?:\$?\{|\$|<)(?:baseDir|[\w-]{0,20}skill(?:[_-](?:dir|root|path))?)[}>]?"?/""", re.IGNORECASE
)
_WORD = re.compile(r"""[^\s`"'“”‘’«»|;,=()\u3000-\u303f\uff01-\uff1f]+""")
_PATH = re.compile(r"(?!www\.|[\w.-]+\.(?:com|org|net|io|dev)(?:/|$))(?:\.{1,2}/)*\.?\w[\w.-]*(?:/\.?\w[\w.-]*)*/?")
_LOCATION = re.compile(r"(?:#.*|::.*|(?::\d+(?:-\d+)?)+)$")
_SHELL_FENCE = re.compile(r"[`~]{3,} *(?:bash|sh|shell|zsh|fish|console|powershell|pwsh|cmd|text)?\s*$", re.IGNORECASE)


class Role(Enum):
    LINKED = auto()
    RUN = auto()
    CONSULTED = auto()
    """The reader is sent to it."""
    NAMED = auto()
    ENTERED = auto()
    """It is the folder of a `cd`."""
    OPTIONAL = auto()
    """It is made by a step, or said to be perhaps absent."""
    EXAMPLE = auto()


@dataclass(frozen=True, slots=True)
class Mention:
    spelling: str
    line: int
    role: Role

    @property
    def path(self) -> str:
        return posixpath.normpath(self.spelling)


def mentions(text: str) -> Iterator[Mention]:
    """Yield the relative paths in the body of a `SKILL.md`. Of fenced text, only shell commands are read."""
    outline = Outline(text)
    blocks = {number: block for block in outline.verbatim for number in block}
    headings = {heading.lines.start: heading.title for heading in outline.headings}
    heading = lead = ""
    for number in range(outline.body_start, len(outline.lines)):
        line = _SKILL_FOLDER.sub("./", outline.lines[number].rstrip())
        if number not in blocks:
            heading = headings.get(number, heading)
            found = [*_links(line), *_in_prose(line, lead, heading)]
            lead = cues.lead_after(line, lead)
        elif _SHELL_FENCE.search(outline.lines[blocks[number].start][:_REACH]):
            found = list(_in_command(line, lead, heading))
        else:
            continue
        yield from (Mention(path, number + 1, role) for path, role in found)


def _links(line: str) -> Iterator[tuple[str, Role]]:
    for link in _LINK.finditer(_CODE_SPAN.sub("", line)):
        path = unquote(re.split("[#?]", link["spaced"] or link["plain"])[0])
        if _PATH.fullmatch(path.replace(" ", "_")):
            yield path, Role.LINKED


def _in_prose(line: str, lead: str, heading: str) -> Iterator[tuple[str, Role]]:
    for path, before, after in _paths(_LINK.sub("", line)):
        if cues.is_entered(before):
            yield path, Role.ENTERED
        elif cues.is_written(before) or cues.is_perhaps_absent(lead, before, after):
            yield path, Role.OPTIONAL
        elif cues.is_example(heading, lead, before, after):
            yield path, Role.EXAMPLE
        elif cues.is_run(before, path, after):
            yield path, Role.RUN
        elif cues.is_made(lead, before, after):
            yield path, Role.OPTIONAL
        else:
            yield path, Role.CONSULTED if cues.is_consulted(before) else Role.NAMED


def _in_command(line: str, lead: str, heading: str) -> Iterator[tuple[str, Role]]:
    for path, before, _ in _paths(line.partition("#")[0]):
        if cues.is_entered(before):
            yield path, Role.ENTERED
        elif cues.is_written(before):
            yield path, Role.OPTIONAL
        elif cues.is_example(heading, lead, "", ""):
            yield path, Role.EXAMPLE
        elif cues.is_command(before, path):
            yield path, Role.RUN
        elif cues.is_read(before):
            yield path, Role.CONSULTED


def _paths(line: str) -> Iterator[tuple[str, str, str]]:
    """Yield each word that may be a relative path, with the text before and after it."""
    for word in _WORD.finditer(line):
        before = line[max(word.start() - _REACH, 0) : word.start()]
        if not ("/" in word[0] or "." in word[0][:-1] or "\\" in word[0] or cues.is_entered(before[-8:])):
            continue
        bare = word[0].removeprefix("**").rstrip(".:!?").removesuffix("**").replace("\\", "/")
        if _PATH.fullmatch(path := _LOCATION.sub("", bare[:_REACH])):
            yield path, before, line[word.start() + len(path) : word.end() + _REACH]
