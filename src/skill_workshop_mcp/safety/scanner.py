"""Scanning a text, or an edit of one, for what must not become a standing instruction."""

from collections import Counter
from collections.abc import Iterable, Iterator

from skill_workshop_mcp.safety.checks import EMBEDDED_SECRET, Hit
from skill_workshop_mcp.safety.commands.search import find_commands
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.safety.invisible import find_invisible
from skill_workshop_mcp.safety.lines import LINE_BREAK, View
from skill_workshop_mcp.safety.prose import find_phrases
from skill_workshop_mcp.safety.secrets import secrets_in
from skill_workshop_mcp.safety.views import plain, prose_view, shell_view
from skill_workshop_mcp.text.lines import BOM


def scan(text: str) -> list[Finding]:
    """The findings in line order, at most one for each check on a line."""
    return _findings(_hits(text))


def passages(text: str) -> dict[Finding, list[str]]:
    """The findings of `scan`, each with the lines that it is about. It is reported at the first of them."""
    hits, lines = _hits(text), LINE_BREAK.split(text.removeprefix(BOM))
    ends = {(hit.line, hit.check.id): hit.last_line for hit in sorted(hits, key=lambda hit: hit.last_line)}
    return {finding: lines[finding.line - 1 : ends[finding.line, finding.rule_id]] for finding in _findings(hits)}


def introduced(before: str, after: str) -> list[Finding]:
    """The findings of `after` that the edit from `before` brought in."""
    hits = _hits(after)
    if not hits:
        return []
    old = _hits(before)
    # Of several copies of one text, the new one is the one whose surroundings `before` did not have.
    moved = _unmatched(hits, _placed(hits, after), _placed(old, before))
    surplus = Counter(map(_identity, hits)) - Counter(map(_identity, old))
    new = []
    for hit in moved:
        if surplus[_identity(hit)]:
            surplus[_identity(hit)] -= 1
            new.append(hit)
    return _findings(new)


def _hits(text: str) -> list[Hit]:
    plain_text = plain(text)
    return [
        *find_commands(shell_view(plain_text)),
        *find_phrases(prose_view(plain_text)),
        *_find_secrets(text),
        *find_invisible(text),
    ]


def _find_secrets(text: str) -> Iterator[Hit]:
    view = View(line + "\n" for line in LINE_BREAK.split(text))
    for start, end, form, certain in secrets_in(view.text):
        if certain:
            yield Hit(EMBEDDED_SECRET, form, *view.lines(start, end), view.text[start:end])


def _findings(hits: Iterable[Hit]) -> list[Finding]:
    gravest: dict[tuple[int, str], Hit] = {}
    for hit in sorted(hits, key=lambda hit: (hit.line, hit.excused)):
        gravest.setdefault((hit.line, hit.check.id), hit)
    return list(map(_finding, gravest.values()))


def _finding(hit: Hit) -> Finding:
    check = hit.check
    if hit.excused:
        message = f"Forbids or describes an unsafe practice ({hit.form}). Keep it if that is all it does."
        return Finding("warn", check.id, message, hit.line)
    message = f"{check.problem} ({hit.form}). {check.fix}"
    return Finding("critical" if check.critical else "warn", check.id, message, hit.line)


def _identity(hit: Hit) -> tuple[object, ...]:
    return hit.check.id, hit.form, hit.excused, hit.evidence


def _placed(hits: list[Hit], text: str) -> list[tuple[object, ...]]:
    """Each hit's identity together with its line and the two above it."""
    # Hashes, since comparing one long line again for each of its hits would take quadratic time.
    lines = list(map(hash, ["", "", *LINE_BREAK.split(text)]))
    return [(*_identity(hit), *lines[hit.line - 1 : hit.line + 2]) for hit in hits]


def _unmatched(hits: list[Hit], keys: list[tuple[object, ...]], old_keys: list[tuple[object, ...]]) -> list[Hit]:
    left = Counter(old_keys)
    unmatched = []
    for hit, key in zip(hits, keys, strict=True):
        left[key] -= 1
        if left[key] < 0:
            unmatched.append(hit)
    return unmatched
