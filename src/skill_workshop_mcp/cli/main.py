"""Where the two programs start. The hook runs on every tool call, so it is reached before anything else is loaded."""

import gc
import io
import sys
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words[:1] == ["hook"] and {"-h", "--help"}.isdisjoint(words):
        gc.disable()  # The process is brief, and collecting during its imports would add a tenth to it.
        from skill_workshop_mcp.hook.process import run_hook

        run_hook(words[1:], _hook_flags)

    from skill_workshop_mcp.cli.group import cli

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    cli(words, prog_name="skill-workshop", windows_expand_args=False)


def serve_by_default() -> None:
    """Run `skill-workshop-mcp`, which serves unless it is given a command."""
    arguments = sys.argv[1:]
    names_command = arguments and (not arguments[0].startswith("-") or arguments[0] == "--version")
    main(arguments if names_command else ["serve", *arguments])


def _hook_flags(arguments: Sequence[str]) -> dict[str, object]:
    from skill_workshop_mcp.cli.hook import flags_of

    return flags_of(arguments)
