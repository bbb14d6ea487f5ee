"""The `skill-workshop` command. A subcommand's module is imported only when it runs."""

import importlib
import io
import sys
from collections.abc import Sequence

import click

from skill_workshop_mcp import __version__

_MODULES = {
    "serve": "serve",
    "demo": "demo",
    "setup": "setup",
    "doctor": "doctor",
    "inbox": "inbox",
    **dict.fromkeys(("status", "list", "show", "apply", "reject", "revise", "undo"), "proposals"),
    **dict.fromkeys(("search", "log", "audit"), "skills"),
    **dict.fromkeys(("check", "replay"), "guards"),
    "scan": "scan",
    "mine": "mine",
    **dict.fromkeys(("import", "export"), "exchange"),
    "review": "proposals",
    "hook": "hook",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        members = vars(importlib.import_module(f"{__package__}.{_MODULES[cmd_name]}")).values()
        return next(member for member in members if isinstance(member, click.Command) and member.name == cmd_name)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="skill-workshop")
def cli() -> None:
    """Procedural memory for coding agents: corrections become scanned, approved SKILL.md files.

    Start with `skill-workshop demo`, then `skill-workshop setup HOST` in your project.
    """


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    cli(arguments, prog_name="skill-workshop", windows_expand_args=False)


def serve_by_default() -> None:
    """Run `skill-workshop-mcp`, which serves unless it is given a command."""
    arguments = sys.argv[1:]
    names_command = arguments and (not arguments[0].startswith("-") or arguments[0] == "--version")
    main(arguments if names_command else ["serve", *arguments])
