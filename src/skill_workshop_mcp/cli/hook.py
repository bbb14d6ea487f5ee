"""`skill-workshop hook`: its help and its flags. `main` runs it without click."""

from collections.abc import Sequence

import click

from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.errors import SettingsError


@command("hook", reports=False)
def hook(_invocation: Invocation) -> None:
    """Handle a host's event on stdin. `setup` installs this."""
    raise SettingsError("hook must be the first argument.")


def flags_of(arguments: Sequence[str]) -> dict[str, object]:
    try:
        values = hook.make_context("hook", list(arguments)).params
    except click.UsageError as exc:
        raise SettingsError(f"The hook was called wrongly: {exc.format_message()}") from None
    return {key: value for key, value in values.items() if value is not None}
