"""Reads from the store which skills mislead, fail to stick, or are never used."""

from collections.abc import Iterator

from skill_workshop_mcp.audit.finding import AuditFinding, listed
from skill_workshop_mcp.skills.catalog import Catalog, Skill
from skill_workshop_mcp.skills.passages import passages
from skill_workshop_mcp.store.store import Store
from skill_workshop_mcp.store.usage import Note, UsageLog, as_note
from skill_workshop_mcp.text.display import one_line

_UNUSED_DAYS = 90
_MAX_QUOTE = 120  # Characters.


def findings_from_use(store: Store, catalog: Catalog) -> Iterator[AuditFinding]:
    """An edit, by anyone, answers the complaints before it. A repeat stands until its rule is reworded."""
    if not store.path.exists():  # Asking would create it.
        return
    outcomes = UsageLog(store)
    for path, skill in catalog.skills.items():
        usage, changed_at = outcomes.usage_of(path), _changed_at(catalog, skill)
        if complaints := [note for note in usage.complaints if note.at >= changed_at]:
            yield AuditFinding("negative-feedback", (path,), _complaints(path, complaints))
        if repeats := _still_stated(usage.repeated, catalog, skill):
            yield AuditFinding("repeated-correction", (path,), _repeats(path, repeats))
        if (days := outcomes.idle_days(path, changed_at)) >= _UNUSED_DAYS:
            message = (
                f"{path} was not recalled or read in {days} days of use. "
                "Delete it, or put in its description the words that people use for the task."
            )
            yield AuditFinding("unused", (path,), message)


def _changed_at(catalog: Catalog, skill: Skill) -> int:
    try:
        return (catalog.folder_of(skill.path) / skill.main).stat().st_mtime_ns // 1_000_000
    except OSError:
        return 0


def _still_stated(repeats: list[Note], catalog: Catalog, skill: Skill) -> list[Note]:
    stated = set(map(as_note, passages(catalog.text(skill)))) if repeats else set()
    return [note for note in repeats if note.text in stated]


def _complaints(path: str, notes: list[Note]) -> str:
    verdicts = " or ".join(sorted({note.kind for note in notes}))
    return f"{path} was called {verdicts} {_tally(notes)}. Apply a proposal that corrects it, or delete it."


def _repeats(path: str, notes: list[Note]) -> str:
    sentences = [f"People still give corrections that {path} already states."]
    if ignored := [note for note in notes if note.kind == "repeat-after-recall"]:
        sentences.append(f"It was recalled but did not help {_tally(ignored)}: reword it.")
    if unseen := [note for note in notes if note.kind == "repeat"]:
        sentences.append(
            f"It did not load {_tally(unseen)}: say in the rule or the description when it applies, "
            "and check the hook with `skill-workshop doctor`."
        )
    return " ".join(sentences)


def _tally(notes: list[Note]) -> str:
    """Return how often, and the words that were used, the latest first."""
    times = "once" if len(notes) == 1 else f"{len(notes)} times"
    latest = sorted(notes, key=lambda note: note.at, reverse=True)
    quotes = list(dict.fromkeys(f'"{one_line(note.text, _MAX_QUOTE)}"' for note in latest if note.text))
    return f"{times} ({listed(quotes)})" if quotes else times
