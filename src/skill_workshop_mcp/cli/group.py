"""The commands of `skill-workshop`. A subcommand's module is imported only when it runs."""

import difflib
import importlib

import click

from skill_workshop_mcp import __version__

_MODULES = {
    "serve": "serve",
    "demo": "demo",
    "setup": "setup",
    "doctor": "doctor",
    "inbox": "inbox",
    **dict.fromkeys(("status", "list", "show", "apply", "reject", "revise", "undo"), "proposals"),
    **dict.fromkeys(("remember", "rules", "forget"), "rules"),
    **dict.fromkeys(("skills", "search", "log", "audit"), "skills"),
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

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0]
        if name not in _MODULES and not ctx.resilient_parsing:
            close = ["apply"] if name == "approve" else difflib.get_close_matches(name, _MODULES, n=1)
            if close:
                ctx.fail(f"No such command {name!r}. Did you mean {close[0]}?")
        return super().resolve_command(ctx, args)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="skill-workshop")
def cli() -> None:
    """Procedural memory for coding agents: corrections become scanned, approved SKILL.md files.

    Start with `skill-workshop demo`, then `skill-workshop setup HOST` in your project.
    """
