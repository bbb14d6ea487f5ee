"""`skill-workshop setup`."""

import click

from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.cli.terminal import console, say, text
from skill_workshop_mcp.hosts.host import Mode
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.setup import installer
from skill_workshop_mcp.setup.plan import Plan

_LINE_STYLES = {"+": "green", "-": "red"}


@command("setup", lists_settings=True)
@click.argument("host", type=click.Choice(list(HOSTS), case_sensitive=False))
@click.option("--user", is_flag=True, help="Wire the host once for all your projects, and touch none.")
@click.option("--shared", is_flag=True, help="Write wiring for your team to commit.")
@click.option("--dry-run", is_flag=True, help="Show the changes, and make none.")
@click.option("--remove", is_flag=True, help="Take the changes out. Give --user or --shared again to take out those.")
def setup(invocation: Invocation, host: str, user: bool, shared: bool, dry_run: bool, remove: bool) -> None:
    """Connect a host to this project: server, hook and skills. Settings flags are saved."""
    if user and shared:
        raise click.UsageError("Give --user or --shared, not both. To have both, run setup twice.")
    mode = Mode.USER if user else Mode.SHARED if shared else Mode.LOCAL
    plan = installer.plan(host, invocation.flags, mode=mode, remove=remove)
    if not dry_run:
        plan.carry_out()
    invocation.report(plan.to_json() | {"dryRun": dry_run}, lambda: _show(plan, dry_run), failed=bool(plan.manual))


def _show(plan: Plan, dry_run: bool) -> None:
    if dry_run and plan.changes:
        say(("Nothing was changed. Without --dry-run, the result would be:", "yellow"))
    for change in plan.changes:
        say((plan.shown(change.path), "cyan"), f": {change.summary}")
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
