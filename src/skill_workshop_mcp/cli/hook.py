"""`skill-workshop hook`."""

import logging
import sys

import click

from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.hook.failures import FailureLog
from skill_workshop_mcp.hook.handler import run_hook

logger = logging.getLogger(__name__)


class _Harmless(click.Command):
    """Hosts take exit code 2 as an order to block the turn, so even wrong usage only goes to the log."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as exc:
            with FailureLog({}):
                logger.warning("the hook was called wrongly: %s", exc.format_message())
            raise click.exceptions.Exit from None


@command("hook", reports=False, cls=_Harmless)
def hook(invocation: Invocation) -> None:
    """Handle a host's event on stdin. `setup` installs this."""
    if answer := run_hook(sys.stdin.buffer.read(), invocation.flags):
        click.echo(answer)
