"""Reads from this machine's counts which skills and rules mislead, fail to stick, or are never used."""

from collections.abc import Iterator

from skill_workshop_mcp.audit.finding import AuditFinding, listed, named, quoted, skills_of
from skill_workshop_mcp.rules.book import RuleBook
from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.skills.catalog import Catalog, Skill
from skill_workshop_mcp.store.store import Store
from skill_workshop_mcp.store.usage import Note, RuleUsage, UsageLog
from skill_workshop_mcp.text.display import counted

_UNUSED_DAYS = 90
_FEW_ALLOWED = 2  # Any guard meets an exception or two.


def rules_in_use(store: Store, book: RuleBook) -> list[tuple[Rule, RuleUsage]]:
    """Return the rules that have been given, tried or repeated, with their counts."""
    counts = UsageLog(store).of_rules()
    return [(rule, counts[rule.id]) for rule in book.deliverable if rule.id in counts]


def findings_from_use(store: Store, catalog: Catalog, book: RuleBook) -> Iterator[AuditFinding]:
    """An edit, by anyone, answers the complaints before it. A repeat stands until its rule is reworded."""
    in_use = rules_in_use(store, book)
    for rule, counts in in_use:
        yield from _rule_findings(rule, counts)
    if not store.path.exists():  # Asking would create it.
        return
    log = UsageLog(store)
    given = {file.skill for rule, counts in in_use if counts.given or counts.held for file, _ in book.places(rule.id)}
    repeated = {rule.id for rule, counts in in_use if counts.repeats}
    for path, skill in catalog.skills.items():
        usage, changed_at = log.usage_of(path), _changed_at(catalog, skill)
        if complaints := [note for note in usage.complaints if note.at >= changed_at]:
            yield AuditFinding("negative-feedback", (path,), _complaints(path, complaints))
        repeats = [note for note in usage.repeated if rule_id(note.text) not in repeated]
        if repeats := _still_stated(repeats, catalog, skill):
            yield AuditFinding("repeated-correction", (path,), _repeats(path, repeats))
        if path not in given and (days := log.idle_days(path, changed_at)) >= _UNUSED_DAYS:
            message = (
                f"{path} was not recalled or read in {days} days of use. "
                "Delete it, or put in its description the words that people use for the task."
            )
            yield AuditFinding("unused", (path,), message)


def _rule_findings(rule: Rule, counts: RuleUsage) -> Iterator[AuditFinding]:
    if counts.repeats_after_given:
        advice = "Reword it" if rule.has_guard else "Give it a guard (forbid, protect or first), or reword it"
        message = (
            f"{named(rule)} had to be repeated {counted(counts.repeats_after_given, 'time')} although the agent had "
            f"been given it. {advice}, with `skill-workshop remember --replaces {rule.id}`."
        )
        yield AuditFinding("repeated-correction", skills_of(rule), message)
    if rule.has_guard and counts.allowed > _FEW_ALLOWED and 2 * counts.allowed > counts.held:
        message = (
            f"The guard of {named(rule)} stopped {counted(counts.held, 'call')}, and was allowed "
            f"{counted(counts.allowed, 'time')}. Narrow it with `skill-workshop remember --replaces {rule.id}`."
        )
        yield AuditFinding("broad-guard", skills_of(rule), message)


def _changed_at(catalog: Catalog, skill: Skill) -> int:
    try:
        return (catalog.folder_of(skill.path) / skill.main).stat().st_mtime_ns // 1_000_000
    except OSError:
        return 0


def _still_stated(repeats: list[Note], catalog: Catalog, skill: Skill) -> list[Note]:
    stated = " ".join(catalog.text(skill).split()) if repeats else ""
    return [note for note in repeats if " ".join(note.text.split()) in stated]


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
    quotes = list(dict.fromkeys(quoted(note.text) for note in latest if note.text))
    return f"{times} ({listed(quotes)})" if quotes else times
