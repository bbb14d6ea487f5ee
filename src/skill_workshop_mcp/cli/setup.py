"""`skill-workshop setup`."""

import os

import click

from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.cli.terminal import console, say, text
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.setup import installer

_LINE_STYLES = {"+": "green", "-": "red"}


@command("setup", lists_settings=True)
@click.argument("host", type=click.Choice(list(HOSTS), case_sensitive=False))
@click.option("--dry-run", is_flag=True, help="Show the changes, and make none.")
@click.option("--remove", is_flag=True, help="Take the changes out.")
def setup(invocation: Invocation, host: str, dry_run: bool, remove: bool) -> None:
    """Connect a host to this workspace: server, hook and skills. Settings flags are saved."""
    plan = installer.plan(host, invocation.flags, remove=remove)
    if not dry_run:
        plan.carry_out()
    invocation.report(plan.to_json() | {"dryRun": dry_run}, lambda: _show(plan, dry_run), failed=bool(plan.manual))


def _show(plan: installer.Plan, dry_run: bool) -> None:
    if dry_run and plan.changes:
        say(("Nothing was changed. Without --dry-run, the result would be:", "yellow"))
    for change in plan.changes:
        path = str(change.path).removeprefix(f"{plan.settings.workspace}{os.sep}")
        say((path, "cyan"), f": {change.summary}")
        for line in change.diff.splitlines() if dry_run else ():
            if line not in (f"--- {change.path}", f"+++ {change.path}"):
                say((line, _LINE_STYLES.get(line[:1], "dim")), indent=2)
    if not plan.changes and not plan.manual:
        say("Nothing to remove." if plan.removing else "Already set up.")
    for manual in plan.manual:
        say((f"Left {manual.path} alone: {manual.reason}.", "yellow"))
        say("Take this out of it by hand:" if plan.removing else "Add this to it by hand:")
        console.print(text(manual.snippet), soft_wrap=True)
    say()
    for note in plan.notes:
        say(note)
