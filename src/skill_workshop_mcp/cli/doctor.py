"""`skill-workshop doctor`."""

from dataclasses import asdict

from skill_workshop_mcp.cli.checks import Check, run_checks
from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.cli.terminal import Piece, columns, say
from skill_workshop_mcp.text.display import counted
from skill_workshop_mcp.text.json_data import present

_STYLES = {"ok": "green", "note": "yellow", "problem": "bold red"}


@command("doctor")
def doctor(invocation: Invocation) -> None:
    """Check settings, store, skills and wiring, and say what to fix."""
    checks = list(run_checks(invocation.flags))
    problems = sum(check.status == "problem" for check in checks)
    result = {"ok": not problems, "checks": [present(asdict(check)) for check in checks]}
    invocation.report(result, lambda: _show(checks, problems), failed=bool(problems))


def _show(checks: list[Check], problems: int) -> None:
    rows: list[tuple[Piece, ...]] = []
    for check in checks:
        rows.append(((check.status, _STYLES[check.status]), check.area, check.message))
        if check.fix:
            rows.append(("", ("fix", "dim"), (check.fix, "cyan")))
    columns(rows)
    say()
    say((f"{counted(problems, 'problem')}." if problems else "No problems.", "bold"))
