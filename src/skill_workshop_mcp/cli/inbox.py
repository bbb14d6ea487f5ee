"""`skill-workshop inbox`: the open proposals one by one, each decided with a key."""

import sys
from collections import Counter, deque
from collections.abc import Collection
from dataclasses import dataclass, fields

import click
from rich.rule import Rule

from skill_workshop_mcp.actions.reading import inspected
from skill_workshop_mcp.cli.cards import rivals, show_proposal, sole_rule
from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.cli.session import Session, open_session
from skill_workshop_mcp.cli.terminal import Piece, console, say, show, text
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.rule_drafts import RuleDrafts
from skill_workshop_mcp.store.changes import Forget, Replace
from skill_workshop_mcp.store.proposal import Notes, Proposal
from skill_workshop_mcp.text.display import one_line
from skill_workshop_mcp.text.lines import BOM

_CHOICES = {
    "a": "apply",
    "e": "edit",
    "m": "move",
    "o": "overwrite the similar rule",
    "k": "keep both",
    "r": "reject",
    "s": "skip",
    "u": "undo last",
    "q": "quit",
}


@command("inbox")
def inbox(invocation: Invocation) -> None:
    """Go through the open proposals, one key each."""
    with open_session(invocation.settings) as session:
        waiting = session.workshop.store.open_proposals()
        if waiting and not invocation.wants_json and sys.stdin.isatty() and sys.stdout.isatty():
            _Inbox(session, waiting).run()
        else:
            result = {"proposals": [inspected(session.workshop, proposal) for proposal in waiting]}
            invocation.report(result, lambda: _show_all(session, waiting))


@dataclass(frozen=True)
class _Decision:
    proposal_id: str
    word: str


class _Inbox:
    def __init__(self, session: Session, waiting: list[Proposal]) -> None:
        self._session = session
        self._store = session.workshop.store
        self._queue = deque(proposal.id for proposal in waiting)
        self._decisions: list[_Decision] = []

    def run(self) -> None:
        while self._queue:
            # Another process may have decided on it since.
            if not (proposal := self._store.get(self._queue[0])).is_open:
                self._queue.popleft()
                continue
            done = len(self._decisions)
            edit = _show_numbered(self._session, proposal, done + 1, done + len(self._queue))
            if not self._decide(proposal, edit):
                break
        self._summarise()

    def _decide(self, proposal: Proposal, edit: Edit | None) -> bool:
        """Take keys until one has an effect. Return False to quit."""
        change, rule = proposal.change, sole_rule(proposal)
        barred = {
            "a": edit is None,
            "e": isinstance(change, Forget),
            "m": isinstance(change, Replace) or change.removes,
            "o": not rivals(self._session.workshop, proposal),
            "k": rule is None or not set(change.removes) - {rule.id},
            "u": not self._decisions,
        }
        choices = {key: word for key, word in _CHOICES.items() if not barred.get(key)}
        while (key := _read_key(choices)) != "q":
            try:
                if self._act(key, proposal, edit):
                    return True
            except WorkshopError as exc:
                say((str(exc), "red"))
        return False

    def _act(self, key: str, proposal: Proposal, edit: Edit | None) -> bool:
        match key:
            case "a" if edit:
                result = self._session.perform("apply", id=proposal.id, seal=edit.seal)
                if result["status"] == "applied":
                    self._record("applied", (f"Applied to {edit.label}", "green"))
                else:
                    say(("Nothing was written, because the file has changed. Here it is again.", "yellow"))
            case "r":
                self._session.perform("reject", id=proposal.id)
                self._record("rejected", f"Rejected. `skill-workshop undo {proposal.short_id}` brings it back.")
            case "s":
                self._record("skipped", ("Skipped.", "dim"))
            case "u":
                self._take_back(self._decisions[-1])
                self._queue.appendleft(self._decisions.pop().proposal_id)
                say("Taken back.")
            case "e":
                return self._revise(proposal, _edited(proposal))
            case "m":
                return self._revise(proposal, _destination(self._session.workshop.catalog.skills))
            case "o" | "k":
                self._replace(proposal, rivals(self._session.workshop, proposal)[0].id if key == "o" else None)
        return True

    def _replace(self, proposal: Proposal, rule_id: str | None) -> None:
        """Put in its place a proposal of the same rule that takes out this one, or none."""
        drafts, rule = RuleDrafts(self._session.workshop), sole_rule(proposal)
        assert rule, "the keys are barred for any other proposal"
        notes = Notes(**{field.name: getattr(proposal, field.name) for field in fields(Notes)})
        replaces = [rule_id, *proposal.change.removes] if rule_id else []
        skill_name = None if proposal.scope else proposal.folder
        outcome = drafts.propose(
            drafts.drafts(rule, notes, replaces=replaces, skill_name=skill_name), revises=proposal.id
        )
        if outcome.changes_nothing:
            raise WorkshopError(f"{proposal.skill_name} has that rule already. Reject this proposal to keep both.")
        self._queue[0] = outcome.proposal.id
        say("Revised, and scanned again.")

    def _revise(self, proposal: Proposal, changed: dict[str, str]) -> bool:
        if not changed:
            say(("Nothing changed.", "dim"))
            return False
        result = self._session.perform("revise", seal=None, id=proposal.id, apply=False, **changed)
        for note in result.get("warnings", ()):
            say((note, "yellow"))
        if result["status"] == "unchanged":
            say(result["message"])
            return False
        self._queue[0] = result["proposal"]["id"]
        say("Revised, and scanned again.")
        return True

    def _take_back(self, decision: _Decision) -> None:
        # One undo takes an applied change out and leaves it rejected, and one more reopens it.
        for status in ("applied", "rejected"):
            if decision.word != "skipped" and self._store.get(decision.proposal_id).status == status:
                self._session.perform("undo", id=decision.proposal_id)

    def _record(self, word: str, message: Piece) -> None:
        self._decisions.append(_Decision(self._queue.popleft(), word))
        say(message)

    def _summarise(self) -> None:
        tally = Counter(decision.word for decision in self._decisions)
        left = len(self._store.open_proposals())
        show(Rule(style="dim"))
        done = ", ".join(f"{tally[word]} {word}" for word in ("applied", "rejected", "skipped") if tally[word])
        say((f"{done or 'Nothing decided'}. ", "bold"), f"{left} still open." if left else "The inbox is empty.")


def _show_all(session: Session, waiting: list[Proposal]) -> None:
    for number, proposal in enumerate(waiting, 1):
        _show_numbered(session, proposal, number, len(waiting))
    if waiting:
        say("No terminal to ask in. Decide with `skill-workshop apply ID` or `reject ID`.")
    else:
        say("The inbox is empty.")


def _show_numbered(session: Session, proposal: Proposal, number: int, total: int) -> Edit | None:
    show(Rule(text((f"{number} of {total}", "bold")), style="dim", align="left"))
    return show_proposal(session.workshop, proposal)


def _read_key(choices: dict[str, str]) -> str:
    say(*(piece for key, word in choices.items() for piece in ((f"[{key}]", "bold cyan"), f"{word[1:]}  ")))
    try:
        while (key := click.getchar().lower()) not in choices:
            console.bell()
    except (KeyboardInterrupt, EOFError):
        return "q"
    return key


def _destination(paths: Collection[str]) -> dict[str, str]:
    """Ask for a skill, and return the field for `revise` unless the person backs out."""
    if paths:
        say(("Skills: " + one_line(", ".join(sorted(paths)), 3 * console.width), "dim"))
    try:
        name = click.prompt("Move to which skill, old or new (Enter to cancel)", default="", show_default=False).strip()
    except click.Abort:
        return {}
    return {"skillName": name} if name and name.isprintable() else {}


def _edited(proposal: Proposal) -> dict[str, str]:
    """Open the text in the person's editor, and return the field for `revise` if they changed it."""
    before = proposal.change.body
    ending = "" if before.endswith("\n") else "\n"
    try:
        after = click.edit(before + ending, extension=".md", require_save=False) or ""
    except (click.ClickException, UnicodeDecodeError) as exc:
        raise WorkshopError(f"{exc}. Check $VISUAL or $EDITOR, and save as UTF-8.") from None
    after = after.removeprefix(BOM).removesuffix(ending)
    if after == before:
        return {}
    if isinstance(proposal.change, Replace):
        return {"newText": after}
    return {"body": after} if after.strip() else {}
