"""What every command shares: the settings flags, `--json`, logging, and errors as exit codes."""

import functools
import json
import logging
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

from skill_workshop_mcp.config import Settings, load_settings
from skill_workshop_mcp.config.options import OPTIONS, PROFILE, Option, Switch
from skill_workshop_mcp.errors import SettingsError, WorkshopError
from skill_workshop_mcp.text.display import inert

REFUSED = 1
MISUSED = 2

_PATHS = (
    ("--workspace", "workspace", "The project. Default: the nearest folder with .git."),
    ("--state-dir", "stateDir", "Where the store is kept."),
    ("--config", "config", "The settings file."),
)


@dataclass(frozen=True)
class Invocation:
    flags: dict[str, object]
    wants_json: bool

    @functools.cached_property
    def settings(self) -> Settings:
        return load_settings(self.flags)

    def report(self, result: dict[str, Any], show: Callable[[], object], *, failed: bool = False) -> None:
        """Print `result` as JSON, or call `show` for a person. Exit 1 if it is a refusal or a finding."""
        if self.wants_json:
            click.echo(json.dumps(result, indent=2))
        else:
            show()
        if failed:
            sys.exit(REFUSED)


def command(
    name: str, *, reports: bool = True, lists_settings: bool = False, cls: type[click.Command] = click.Command
) -> Callable[[Callable[..., None]], click.Command]:
    """Make a command whose function gets an `Invocation`, then its own parameters."""

    def decorate(function: Callable[..., None]) -> click.Command:
        shared = [click.Option([flag, key], metavar="PATH", help=meaning) for flag, key, meaning in _PATHS]
        shared += [_flag(option, hidden=not lists_settings) for option in (PROFILE, *OPTIONS)]

        @functools.wraps(function)
        def run(wants_json: bool = False, **values: object) -> None:
            invocation = Invocation({str(flag.name): values.pop(str(flag.name)) for flag in shared}, wants_json)
            _log_to_stderr()
            try:
                function(invocation, **values)
            except WorkshopError as exc:
                if wants_json:
                    click.echo(json.dumps({"error": str(exc)}))
                click.echo(f"skill-workshop: {inert(str(exc))}", err=True)
                sys.exit(MISUSED if isinstance(exc, SettingsError) else REFUSED)

        epilog = None if lists_settings else "It also takes the settings flags that `serve --help` lists."
        made = click.command(name, cls=cls, epilog=epilog)(run)
        if reports:
            made.params.append(click.Option(["--json", "wants_json"], is_flag=True, help="Print JSON."))
        made.params += shared
        return made

    return decorate


def _flag(option: Option, *, hidden: bool) -> click.Option:
    if isinstance(option.kind, Switch):
        spelling = f"{option.flag}/--no-{option.flag.removeprefix('--')}"
        return click.Option([spelling, option.key], default=None, help=option.meaning, hidden=hidden)
    meaning = f"{option.meaning} Use {option.kind.allowed}."
    return click.Option([option.flag, option.key], metavar="VALUE", help=meaning, hidden=hidden)


class _OneLine(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return "skill-workshop: " + " ".join(inert(record.message).split())


def _log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine())
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
