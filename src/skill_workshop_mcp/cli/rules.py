"""The commands on rules: `remember`, `rules` and `forget`."""

from pathlib import Path

import click

from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.cli.proposals import decide
from skill_workshop_mcp.cli.session import open_session
from skill_workshop_mcp.cli.terminal import say
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.rules.block import write_block
from skill_workshop_mcp.rules.rule import LISTS
from skill_workshop_mcp.text.display import counted
from skill_workshop_mcp.text.json_data import Json

_REASON = "Given at the command line."
_COUNTS = {"given": "given", "held": "stopped a call", "allowed": "allowed", "repeats": "repeated"}


@command("remember")
@click.argument("text", nargs=-1, required=True)
@click.option("--path", "paths", multiple=True, metavar="GLOB", help="Files that it bears on.")
@click.option("--command", "commands", multiple=True, metavar="PATTERN", help="A command that it bears on.")
@click.option("--forbid", multiple=True, metavar="PATTERN", help="Stop this command.")
@click.option(
    "--protect",
    multiple=True,
    metavar="GLOB",
    help="Stop file tools from changing these files; from the project's top.",
)
@click.option("--first", multiple=True, metavar="PATTERN", help="Stop each --command until this has run.")
@click.option("--replaces", metavar="ID", help="Take this rule out.")
@click.option("--personal", is_flag=True, help="Give it in all of your projects.")
@click.option("--skill-name", "--skill", help="Put it in this skill.")
def remember(
    invocation: Invocation,
    text: tuple[str, ...],
    replaces: str | None,
    personal: bool,
    skill_name: str | None,
    **lists: tuple[str, ...],
) -> None:
    """Write a rule. Each of the five list options can be repeated."""
    if len(text) > 1 and any(" " in piece for piece in text):
        raise click.UsageError(f"{text[-1]!r} is left over. Put the rule in quotes, and each pattern too.")
    if personal and not invocation.settings.has_workspace:
        raise WorkshopError("Run this in any of your projects, whose log will record it. It will hold in all of them.")
    place = {"replaces": replaces, "scope": "personal" if personal else None, "skillName": skill_name}
    values = {name: list(lists[name]) for name in LISTS}
    decide(invocation, "remember", rule=" ".join(text), reason=_REASON, apply=True, **place, **values)


@command("forget")
@click.argument("rule_id", metavar="ID")
def forget(invocation: Invocation, rule_id: str) -> None:
    """Take a rule out."""
    decide(invocation, "forget", id=rule_id, reason=_REASON, apply=True)


@command("rules")
@click.argument("query", nargs=-1)
@click.option(
    "--write", "file", type=click.Path(path_type=Path), help="Keep the project's rules in a marked block of this file."
)
def rules(invocation: Invocation, query: tuple[str, ...], file: Path | None) -> None:
    """List the rules, with how each has fared."""
    if file and query:
        raise click.UsageError("--write takes every rule of the project, so give no QUERY.")
    if file:
        written = write_block(invocation.settings, file)
        invocation.report(written, lambda: _show_written(written))
        return
    with open_session(invocation.settings) as session:
        result = session.perform("rules", query=" ".join(query))
    invocation.report(result, lambda: _show(result, is_search=bool(query)))


def _show_written(written: Json) -> None:
    state = "now has" if written["changed"] else "already has"
    say(f"{written['file']} {state} {counted(written['rules'], 'rule')}.")
    if written["withheld"]:
        say(("Withheld rules are left out: see `skill-workshop audit`.", "yellow"))


def _show(result: Json, *, is_search: bool) -> None:
    file = None
    for rule in result["rules"]:
        if rule["file"] != file:
            file = rule["file"]
            say((file or "(a skill with an unsafe name)", "bold"), "  personal" if rule["scope"] == "personal" else "")
        first, *rest = rule["text"].split("\n")
        say((rule["id"], "cyan"), f"  {first}", indent=2)
        for line in (*rest, *(f"{name}: {', '.join(rule[name])}" for name in LISTS if rule[name])):
            say(line, indent=11)
        if note := _standing(rule):
            say((note, "bold red" if rule["delivery"] == "withheld" else "dim"), indent=11)
    if not result["rules"]:
        say(
            "No rule matches."
            if is_search
            else 'No rules yet. Correct your agent, or run `skill-workshop remember "…"`.'
        )
    for warning in result.get("warnings", ()):
        say((warning, "yellow"))


def _standing(rule: Json) -> str:
    if rule["delivery"] == "withheld":
        return f"withheld, at line {rule['line']}: see `skill-workshop audit`"
    counts = [f"{word} {counted(rule[key], 'time')}" for key, word in _COUNTS.items() if rule[key]]
    return ", ".join([*(["on demand"] if rule["delivery"] == "on-demand" else []), *counts])
