"""`skill-workshop import` and `export`."""

import json
from pathlib import Path

import click

from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.cli.session import open_session
from skill_workshop_mcp.cli.terminal import say
from skill_workshop_mcp.proposals import exchange
from skill_workshop_mcp.text.display import counted


@command("import")
@click.argument("file", type=click.Path(path_type=Path))
def import_command(invocation: Invocation, file: Path) -> None:
    """Take in the proposals of an OpenClaw store, or of an export."""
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


@command("export")
def export(invocation: Invocation) -> None:
    """Print every proposal as JSON, in the form of OpenClaw's store."""
    with open_session(invocation.settings) as session:
        click.echo(json.dumps(exchange.export(session.workshop), indent=2))
