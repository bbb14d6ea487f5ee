"""The slow path: reads the settings, reads and scans the rules, and compiles them into a snapshot."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from skill_workshop_mcp.config import Settings, load_settings
from skill_workshop_mcp.config.loading import default_config_file, paths_only
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.hook.failures import log_failure
from skill_workshop_mcp.hook.snapshot import Entry, Snapshot
from skill_workshop_mcp.rules.book import RuleBook
from skill_workshop_mcp.rules.guards.compiler import compile_guards
from skill_workshop_mcp.rules.instructions import stated_rules
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.rules.selection import compile_matcher, standing_set
from skill_workshop_mcp.rules.shelf import shelf_file
from skill_workshop_mcp.rules.wording import line_of
from skill_workshop_mcp.skills.stamps import stamp_of
from skill_workshop_mcp.text.digests import checksum
from skill_workshop_mcp.text.display import one_line

_SEARCH_SECONDS = 2.0  # Of the hook's deadline, for finding the skills.
_MAX_LINE = 8_000  # Characters. A longer rule would not fit in one answer, and half a rule could mean its opposite.
_MAX_PROBLEM = 500
_MAX_PROBLEMS = 5


def compile_snapshot(read_flags: Callable[[], dict[str, object]], folder: str, host: str) -> Snapshot:
    flags: dict[str, object] = {}
    try:
        flags = read_flags()
        settings = load_settings(flags, cwd=Path(folder))
    except WorkshopError as exc:
        log_failure(exc, read_flags, folder)
        # Rules and guards must not fall silent. Nothing is captured, since the settings may have forbidden that.
        file = Path(str(flags.get("config") or os.environ.get("SKILL_WORKSHOP_CONFIG") or default_config_file()))
        settings = replace(paths_only(flags, cwd=Path(folder)), auto_capture=False, config_file=file.expanduser())
        snapshot = _compiled(settings, flags, folder, host)
        problem = f"{one_line(str(exc), _MAX_PROBLEM)} Until then rules are given as by default, and none is captured."
        return snapshot._replace(problems=[problem, *snapshot.problems], has_skills=False)
    return _compiled(settings, flags, folder, host)


def _compiled(settings: Settings, flags: dict[str, object], folder: str, host: str) -> Snapshot:
    # This file's own stamp changes with each install.
    stamps = _stamps((__file__, *settings.sources, *settings.anchors))
    is_on = settings.enabled and settings.has_workspace
    book = RuleBook(settings, seconds=_SEARCH_SECONDS if is_on else 0)
    stated = stated_rules(settings, host)
    stamps |= _stamps(stated.files) | {str(file.path): book.stamps[str(file.path)] for file in book.files} | book.stamps
    rules = [_quotable(rule) for rule in book.deliverable if rule.id not in stated.ids]
    standing = standing_set(rules, settings.recall_budget, book.marks.repeated())
    return Snapshot(
        stamps=list(stamps.items()),
        is_partial=is_on and book.is_partial,
        flags=flags,
        folder=folder,
        stem=str(settings.state_file("")) if is_on else "",
        problems=[one_line(problem, _MAX_PROBLEM) for problem in _problems(book)],
        recall=settings.recall,
        captures=settings.auto_capture,
        uses_heuristics=settings.uses_heuristics,
        uses_model=settings.uses_model,
        review_interval=settings.review_interval,
        has_skills=book.skill_count > 0,
        shelf_file=shelf_file(settings),
        has_both_scopes=len({rule.scope for rule in rules}) > 1,
        rules={rule.id: list(_entry(rule, book)) for rule in book.rules.values()},
        deliverable=[rule.id for rule in rules],
        standing=[rule.id for rule in standing],
        matcher=compile_matcher(rules, [str(checkout) for checkout in (settings.workspace, *settings.checkouts)]),
        guards=compile_guards(book.rules.values(), settings),
    )


def _stamps(paths: Iterable[str | Path]) -> dict[str, int]:
    return {str(path): stamp_of(path) for path in paths}


def _entry(rule: Rule, book: RuleBook) -> Entry:
    line = "" if rule.id in book.withheld else line_of(_quotable(rule))
    return Entry(line, checksum(rule.spelled_out), rule.skill, rule.file)


def _quotable(rule: Rule) -> Rule:
    if len(rule.spelled_out) <= _MAX_LINE:
        return rule
    return rule._replace(text=f"A rule too long to quote: read it in {rule.file}, line {rule.line}.").with_lists({})


def _problems(book: RuleBook) -> list[str]:
    withheld = [
        f"Rule {rule_id} is not given to the agent, because the scanner finds {finding.rule_id} in it. Reword it or, "
        f"if it is safe, run `skill-workshop scan --accept {book.rules[rule_id].file or 'PATH'}:{finding.line}`."
        for rule_id, finding in book.withheld.items()
    ]
    problems = [*book.problems, *withheld]
    more = len(problems) - _MAX_PROBLEMS
    return problems[:_MAX_PROBLEMS] + [f"{more} more like that: run `skill-workshop doctor`."] * (more > 0)
