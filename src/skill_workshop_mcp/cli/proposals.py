"""The commands that mirror the tool's actions on proposals."""

from typing import TextIO

import click

from skill_workshop_mcp.cli.cards import finding_pieces, show_proposal
from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.cli.session import Session, open_session
from skill_workshop_mcp.cli.terminal import STATUS_STYLES, columns, say
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.hook.failures import FailureLog
from skill_workshop_mcp.store.proposal import STATUSES, Proposal, Status
from skill_workshop_mcp.text.display import counted, one_line
from skill_workshop_mcp.text.json_data import Json, camel_case

_ID = click.argument("proposal_id", metavar="ID")
_IDS = click.argument("proposal_ids", metavar="ID...", nargs=-1, required=True)
_MAX_TITLE = 100
_NEXT_STEPS = {
    "applied": "`skill-workshop undo {}` takes it back.",
    "pending": "It is waiting: `skill-workshop apply {}` writes it.",
}


@command("status")
def status(invocation: Invocation) -> None:
    """Count the proposals."""
    with open_session(invocation.settings) as session:
        result = session.perform("status")
    rows = [("workspace", result["workspaceDir"]), *((name, str(result[name])) for name in STATUSES)]
    invocation.report(result, lambda: columns(rows))


@command("list")
@click.option("--status", type=click.Choice(STATUSES), default="pending", show_default=True)
@click.option("--cursor", help="The nextCursor of the last JSON page.")
def list_proposals(invocation: Invocation, status: Status, cursor: str | None) -> None:
    """List proposals, newest first."""
    with open_session(invocation.settings) as session:
        invocation.report(session.perform("list_pending", status=status, cursor=cursor), lambda: _list(session, status))


@command("show")
@_ID
def show(invocation: Invocation, proposal_id: str) -> None:
    """Show a proposal, its findings and its diff."""
    with open_session(invocation.settings) as session:
        # Each way replays the proposal's guard over the history, so only one is taken.
        if invocation.wants_json:
            invocation.report(session.perform("inspect", id=proposal_id), lambda: None)
        else:
            show_proposal(session.workshop, session.workshop.store.get(proposal_id))


@command("apply")
@_IDS
def apply(invocation: Invocation, proposal_ids: tuple[str, ...]) -> None:
    """Write pending proposals."""
    _decide_each(invocation, "apply", proposal_ids)


@command("reject")
@_IDS
@click.option("--reason", help="Why, for the log.")
def reject(invocation: Invocation, proposal_ids: tuple[str, ...], reason: str | None) -> None:
    """Turn proposals down. `undo` brings one back."""
    _decide_each(invocation, "reject", proposal_ids, reason=reason)


@command("revise")
@_ID
@click.option("--body", help="The new text.")
@click.option(
    "--body-file", type=click.File(encoding="utf-8-sig"), help="Read the new text from a file, or - for stdin."
)
@click.option("--skill-name", "--skill", help="Move it to this skill.")
@click.option("--section", help="Append it under this heading.")
@click.option("--old-text", help="The text to replace.")
@click.option("--new-text", help="What replaces it.")
@click.option("--description", help="When to use the skill, if it is new.")
@click.option("--title", help="A line for lists.")
@click.option("--reason", help="Why, for the log.")
@click.option("--apply/--no-apply", default=None, help="Go on to apply it, or only queue it.")
def revise(invocation: Invocation, proposal_id: str, body_file: TextIO | None, **fields: object) -> None:
    """Replace an open proposal with a changed one."""
    try:
        fields["body"] = body_file.read() if body_file else fields["body"]
    except UnicodeDecodeError:
        raise WorkshopError("The body file is not UTF-8 text. Save it as UTF-8.") from None
    decide(invocation, "revise", id=proposal_id, **{camel_case(name): value for name, value in fields.items()})


@command("undo")
@_ID
def undo(invocation: Invocation, proposal_id: str) -> None:
    """Take an applied change out, or reopen a rejected one."""
    decide(invocation, "undo", id=proposal_id)


@command("review")
@click.option("--session-id", help="Review this conversation instead.")
@click.option("--agent-id", help="The host that it was held in.")
def review(invocation: Invocation, session_id: str | None, agent_id: str | None) -> None:
    """Have reviewCommand review the latest conversation now."""
    if not invocation.settings.review_command:
        raise WorkshopError("There is no reviewCommand. Set one, or ask your agent to call the review action.")
    # The hook starts this in the background, where only the log is ever read.
    with FailureLog(invocation.flags, swallow=False), open_session(invocation.settings, "the reviewer") as session:
        result = session.perform("review", sessionId=session_id, agentId=agent_id)
    verdict = result["review"]
    invocation.report(result, lambda: show_result(verdict), failed=verdict["status"] == "skipped")


def show_result(result: Json) -> None:
    """Say what became of a proposal, and what to do next."""
    if record := result if "change" in result else result.get("proposal"):
        proposal = Proposal.from_record(record)
        word = "undone" if proposal.closed_because == "undone" else proposal.status
        place = result.get("filePath") or result.get("skillPath") or proposal.folder
        say((word, STATUS_STYLES[proposal.status]), f" {proposal.short_id}  {place}")
        if "ruleId" in result:
            # As it is written, with its guard. A title is cut short, and masked more eagerly.
            say((f"{result['ruleId']}  ", "cyan"), proposal.change.body.removeprefix("- ").strip(), indent=2)
        else:
            say(_summary(proposal), indent=2)
        replaced = [rule_id for rule_id in proposal.change.removes if rule_id != result.get("ruleId")]
        if replaced and proposal.change.body:
            say(f"It replaces {', '.join(replaced)}.", indent=2)
        for finding in proposal.findings if proposal.status != "rejected" else ():
            say(f"line {finding.line}: ", *finding_pieces(finding), indent=2)
        if step := _NEXT_STEPS.get(proposal.status):
            say((step.format(proposal.short_id), "dim"), indent=2)
    else:
        say(result["status"])
    for rule in (entry for entry in result.get("similar", ()) if "text" in entry):
        say(f"Similar, and kept: {rule['id']}  {one_line(rule['text'], _MAX_TITLE)}", indent=2)
        say((f"If that no longer holds: `skill-workshop forget {rule['id']}`.", "dim"), indent=2)
    for note in filter(None, (result.get("message"), *result.get("warnings", ()))):
        say(note)


def _summary(proposal: Proposal) -> str:
    """Return its title or, if that is only the stock one, its text."""
    words = proposal.change.body if proposal.has_stock_title else proposal.title
    because = f"({proposal.closed_because}) " if proposal.closed_because in ("revised", "overflow") else ""
    return because + one_line(words, _MAX_TITLE)


def decide(invocation: Invocation, action: str, **arguments: object) -> None:
    with open_session(invocation.settings) as session:
        result = session.perform(action, seal=None, **arguments)
    was_refused = action != "undo" and result["status"] == "quarantined"
    invocation.report(result, lambda: show_result(result), failed=was_refused)


def _decide_each(invocation: Invocation, action: str, proposal_ids: tuple[str, ...], **arguments: object) -> None:
    """Every id is looked up before anything is done. After that, one that fails does not stop the others."""
    if len(proposal_ids) == 1:
        decide(invocation, action, id=proposal_ids[0], **arguments)
        return
    results: list[Json] = []
    with open_session(invocation.settings) as session:
        for proposal in [session.workshop.store.get(proposal_id) for proposal_id in proposal_ids]:
            try:
                results.append(session.perform(action, seal=None, id=proposal.id, **arguments))
            except WorkshopError as exc:
                results.append({"status": "error", "id": proposal.id, "message": f"{proposal.short_id}: {exc}"})
    has_failed = any(result["status"] in ("error", "quarantined") for result in results)
    invocation.report({"results": results}, lambda: list(map(show_result, results)), failed=has_failed)


def _list(session: Session, status: Status) -> None:
    store = session.workshop.store
    columns(((p.short_id, "dim"), (p.folder, "cyan"), _summary(p)) for p in store.every(status))
    counts = store.counts()
    if not counts[status]:
        say(f"No proposals are {status}.")
    if status == "pending" and counts["quarantined"]:
        say(f"{counted(counts['quarantined'], 'proposal')} in quarantine: `skill-workshop list --status quarantined`.")
