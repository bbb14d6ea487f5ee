"""Reads from the store which skills mislead, fail to stick, or are never used."""

from collections.abc import Iterable, Iterator

from skill_workshop_mcp.display import one_line
from skill_workshop_mcp.learning.audit.finding import AuditFinding, listed
from skill_workshop_mcp.learning.outcomes import Note, Outcomes, Usage
from skill_workshop_mcp.proposals.store import Store

_UNUSED_DAYS = 90
_MAX_QUOTE = 120  # Characters.


def findings_from_use(store: Store, paths: Iterable[str]) -> Iterator[AuditFinding]:
    if not store.path.exists():  # Asking would create it.
        return
    outcomes = Outcomes(store)
    usages = outcomes.usage()
    for path in paths:
        usage = usages.get(path, Usage())
        if usage.complaints:
            yield AuditFinding("negative-feedback", (path,), _complaints(path, usage.complaints))
        if usage.repeated:
            yield AuditFinding("repeated-correction", (path,), _repeats(path, usage.repeated))
        if (days := outcomes.idle_days(path)) >= _UNUSED_DAYS:
            message = (
                f"{path} was not recalled or read in {days} days of use. "
                "Delete it, or put in its description the words that people use for the task."
            )
            yield AuditFinding("unused", (path,), message)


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
