"""`skill-workshop check` and `replay`."""

import logging
import os
import shlex
from pathlib import Path

import click

from skill_workshop_mcp.audit.replay import Replay
from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.cli.session import open_session
from skill_workshop_mcp.cli.terminal import say
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.loading import working_folder
from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.hosts.transcripts import transcripts_under
from skill_workshop_mcp.proposals.decisions import rules_of
from skill_workshop_mcp.rules.action import Action, FileChange
from skill_workshop_mcp.rules.book import RuleBook
from skill_workshop_mcp.rules.faults import faults_in
from skill_workshop_mcp.rules.guards.compiler import compile_guards
from skill_workshop_mcp.rules.guards.judge import Guards, Stop
from skill_workshop_mcp.rules.identity import typed_id
from skill_workshop_mcp.rules.matching import Matcher
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.rules.selection import compile_matcher
from skill_workshop_mcp.text.display import counted
from skill_workshop_mcp.text.json_data import Json

logger = logging.getLogger(__name__)

_BUILT_IN = "Built in: only a person decides on rules and settings."
_WITHHELD = "(withheld: see `skill-workshop audit`)"


class _TakesACommand(click.Command):
    ignore_unknown_options = True  # They are the command's, as in `check git push --force`.


@command("check", cls=_TakesACommand)
@click.argument("words", metavar="[COMMAND]", nargs=-1)
@click.option("--path", help="Check a file tool's write of this file instead.")
def check(invocation: Invocation, words: tuple[str, ...], path: str | None) -> None:
    """Say which rules bear on a command or a file, and which would stop it.

    Put COMMAND in quotes; it is not run. Exits 1 if it would be stopped.
    """
    line = words[0] if len(words) == 1 else shlex.join(words)
    if bool(line.strip()) == bool(path) or (len(words) > 1 and " " in words[0]):
        raise click.UsageError("Give either one command, all of it in quotes, or --path.")
    if os.path.isfile(line) and not os.access(line, os.X_OK):
        raise click.UsageError(f"{line} is a file. To check a change to it, give it as --path.")
    settings = invocation.settings
    settings.require_workspace()
    if not settings.enabled:
        logger.warning("enabled is false, so the hook stops nothing. This is what it would do.")
    here = working_folder()
    folder = here if here.is_relative_to(settings.workspace) else settings.workspace
    action = Action(line, [FileChange(path)] if path else (), os.fspath(folder))
    rules = _rules(settings)
    compiled = compile_guards(rules.values(), settings)
    stops = {stop.rule_id: stop for stop in Guards(compiled).stops(action, ran=())}
    matcher = Matcher(compile_matcher(list(rules.values()), compiled["roots"]))
    bearing = matcher.for_action(action, given=(), looks_ahead=False)
    rows = [_row(key, rules.get(key), stops.get(key)) for key in dict.fromkeys([*stops, *bearing])]
    invocation.report({"stopped": bool(stops), "rules": rows}, lambda: _show_check(rows), failed=bool(stops))


@command("replay")
@click.argument("key", metavar="[ID]", required=False)
@click.option(
    "--from",
    "paths",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A transcript, or a folder of them. Default: this project's.",
)
def replay_command(invocation: Invocation, key: str | None, paths: tuple[Path, ...]) -> None:
    """Show what guards would have stopped in past conversations.

    ID is a rule's or a proposal's. With none, replay every guard.
    """
    settings = invocation.settings
    replay = Replay(settings, _rules_to_replay(settings, key))
    if paths:
        replay.read(transcripts_under(paths))
    else:
        replay.read_history()
    invocation.report(replay.to_json(), lambda: _show_replay(replay))


def _rules(settings: Settings) -> dict[str, Rule]:
    """Return the rules as the hook has them: a withheld one guards, unheard. Warn of each guard that does nothing."""
    book = RuleBook(settings)
    for problem in (*book.problems, *(fault.message for fault in faults_in(book))):
        logger.warning("%s", problem)
    withheld = {key: book.rules[key]._replace(text=_WITHHELD) for key in book.withheld if book.rules[key].has_guard}
    return {rule.id: rule for rule in book.deliverable} | withheld


def _rules_to_replay(settings: Settings, key: str | None) -> list[Rule]:
    rules = _rules(settings)
    if key is None:
        return [rule for rule in rules.values() if rule.has_guard]
    if rule := rules.get(typed_id(key)):
        return [rule]
    with open_session(settings) as session:
        try:
            proposal = session.workshop.store.get(key)
        except StoreError:
            raise
        except WorkshopError as exc:
            raise WorkshopError(f"No rule has the id {key[:80]!r}; {exc}") from None
    return [rule for rule in rules_of(proposal) if rule.has_guard]


def _row(key: str, rule: Rule | None, stop: Stop | None) -> Json:
    row: Json = {"id": key, "text": rule.text if rule else _BUILT_IN, "stops": stop is not None}
    if rule:
        row["file"] = rule.file
    if stop:
        row |= {"kind": stop.kind, "cause": stop.cause}
    return row


def _show_check(rows: list[Json]) -> None:
    for row in rows:
        verdict = ("stops it", "bold red") if row["stops"] else ("bears on it", "yellow")
        say((row["id"], "cyan"), " ", verdict, ": ", row["text"])
        if row["stops"]:
            say((" ".join(filter(None, (row["cause"], row.get("file") and f"({row['file']})"))), "dim"), indent=2)
    if not any(row["stops"] for row in rows):
        say("No guard would stop it." if rows else "No rule bears on it.")


def _show_replay(replay: Replay) -> None:
    if not any(rule.has_guard for rule in replay.rules):
        say("There is no guard to replay. Add one with `skill-workshop remember TEXT --forbid COMMAND`.")
        return
    if not replay.seen:
        say("There is no history of Claude Code, Codex or Gemini CLI to replay. If it lies elsewhere, pass --from.")
        return
    rules = {rule.id: rule for rule in replay.rules}
    for row in replay.to_json()["rules"]:
        say((row["id"], "cyan"), " ", (counted(row["stopped"], "stop"), "bold"), ": ", rules[row["id"]].text)
        for example in row["examples"]:
            say((example, "dim"), indent=2)
    say((f"In all, {'it' if len(rules) == 1 else 'they'} {replay.line()}.", "bold"))
    if replay.tally.damaged:
        say(f"Skipped {counted(replay.tally.damaged, 'damaged line')}.")
