"""`skill-workshop import` and `export`."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import click

from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.cli.session import open_session
from skill_workshop_mcp.cli.terminal import say
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals import exchange
from skill_workshop_mcp.proposals.rule_import import ImportedFile, RuleImport
from skill_workshop_mcp.rules import sources
from skill_workshop_mcp.rules.sorting import Other
from skill_workshop_mcp.text.display import counted, one_line

_MAX_QUOTE = 120  # Characters.
_LEFT: dict[Other, str] = {"prose": "prose passage", "steps": "step", "code": "code block", "tables": "table"}


@command("import")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
def import_command(invocation: Invocation, paths: Sequence[Path]) -> None:
    """Queue the rules of CLAUDE.md and the like, or take in an export.

    With no PATH, it reads this project's CLAUDE.md, AGENTS.md, GEMINI.md, .claude/rules, .cursor/rules and
    .github/instructions. A PATH is such a file or folder, an OpenClaw store, or what `export` printed.
    """
    stores = [path for path in paths if not (os.path.isdir(path) or sources.is_rule_file(path))]
    if stores and len(paths) > 1:
        raise WorkshopError(f"{stores[0]} is not a Markdown file or a folder. Import a store or an export by itself.")
    if stores:
        _import_store(invocation, stores[0])
    else:
        _import_rules(invocation, paths)


@command("export")
def export(invocation: Invocation) -> None:
    """Print every proposal as JSON, in the form of OpenClaw's store."""
    with open_session(invocation.settings) as session:
        click.echo(json.dumps(exchange.export(session.workshop), indent=2))


def _import_store(invocation: Invocation, file: Path) -> None:
    with open_session(invocation.settings) as session:
        imported = exchange.import_file(session.workshop, file)
    result = imported.to_json()

    def show() -> None:
        say(
            f"Imported {counted(result['imported'], 'proposal')}, {result['quarantined']} of them in quarantine. "
            f"{result['alreadyPresent']} were here already."
        )
        if imported.overflowed:
            say(f"{len(imported.overflowed)} closed past maxPending. Nothing was deleted; undo reopens one.")

    invocation.report(result, show)


def _import_rules(invocation: Invocation, paths: Sequence[Path]) -> None:
    settings = invocation.settings
    settings.require_workspace()
    if paths:
        files = [file for path in paths for file in (sources.files_in(path) if os.path.isdir(path) else [path])]
    else:
        files = sources.files_of_project(settings.workspace)
    if not files:
        raise WorkshopError(
            f"{paths[0] if paths else settings.workspace} has no rule file: "
            f"{', '.join((*sources.MAIN_FILES, *sources.FOLDERS))}. Name the file to import."
        )
    with open_session(settings) as session:
        imported = list(map(RuleImport(session.workshop).take, files))
    result = {
        "imported": sum(file.proposal is not None for file in imported),
        "rules": sum(file.rules for file in imported),
        "files": [file.to_json() for file in imported],
    }
    invocation.report(result, lambda: _show_files(imported), failed=any(file.error for file in imported))


def _show_files(files: list[ImportedFile]) -> None:
    for file in files:
        say((file.name, "bold cyan"), "  ", _verdict(file))
        if file.already_present:
            say(f"Skipped {counted(file.already_present, 'rule')} that you have, or have waiting.", indent=2)
        if left := [counted(file.left[kind], noun) for kind, noun in _LEFT.items() if file.left[kind]]:
            say(f"Left as not rules: {', '.join(left)}.", indent=2)
        for rule in file.conflicts:
            advice = f"If you apply it, run `skill-workshop forget {rule.id}`."
            say((f'It contradicts "{one_line(rule.text, _MAX_QUOTE)}" {advice}', "yellow"), indent=2)
        for finding in file.flagged:
            say((f"Left out line {finding.line} ({finding.rule_id}). {finding.message}", "yellow"), indent=2)
    if queued := [file for file in files if file.proposal]:
        rules = counted(sum(file.rules for file in queued), "rule")
        say((f"Queued {rules} in {counted(len(queued), 'proposal')}. Review them with `skill-workshop inbox`.", "bold"))
    else:
        say(("Nothing was queued.", "bold"))


def _verdict(file: ImportedFile) -> tuple[str, str]:
    if file.error:
        return f"not imported: {file.error}", "red"
    if file.proposal is None:
        return "no new rules", "dim"
    return f"{counted(file.rules, 'rule')}, {file.proposal.status} as {file.proposal.short_id}", ""
