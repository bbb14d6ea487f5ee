"""What a person is told of proposals, and what their reply does. A reply approves only what a notice showed whole."""

from collections.abc import Sequence

from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.hosts.answers import Answer
from skill_workshop_mcp.proposals.approval import BY_REPLY, UNCONFIRMED, Approval
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.upgrade import THE_UPGRADE
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.rules import form
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.skills.topics import STOCK_DESCRIPTIONS
from skill_workshop_mcp.store.changes import WORKFLOW, Append, Forget
from skill_workshop_mcp.store.proposal import Proposal
from skill_workshop_mcp.store.store import Event
from skill_workshop_mcp.text.digests import digest
from skill_workshop_mcp.text.display import counted, inert, one_line

_SHOWN = "shown"  # The key of the store's note of what each notice showed.
_MAX_WHOLE = 2_500  # Characters of one notice. More is read better as a diff.
_MAX_NEWS = 12  # Changes in one message. Each takes a preview, and more would not be read.
_MAX_TITLE = 72
_INBOX = "Decide with `skill-workshop inbox`."
_UNSEEN = "nothing was written, since you have not seen it as it is now. It is "


class Notices:
    def __init__(self, workshop: Workshop, answer: Answer) -> None:
        self._workshop = workshop
        self._store = workshop.store
        self._answer = answer

    def tell_news(self) -> list[str]:
        """Tell what has happened without a person since one was last told. Return the open proposals' ids."""
        latest = {event.proposal_id: event for event in self._store.take_untold()}
        offered = []
        for number, event in enumerate(latest.values()):
            if number == _MAX_NEWS:
                self._tell(f"{counted(len(latest) - number, 'more change')}: see `skill-workshop log`. {_INBOX}")
                break
            proposal = self._store.get(event.proposal_id)
            if proposal.is_open:
                self.offer(proposal, f"{proposal.reason} " * (event.who == THE_UPGRADE))
                offered.append(proposal.id)
            elif line := _deed(event, proposal):
                self._tell(line)
        return offered

    def offer(self, proposal: Proposal, lead: str = "") -> None:
        """Tell of an open proposal, unless this answer does already."""
        if not any(f"`approve {proposal.short_id}`" in line for line in self._answer.notices):
            self._tell(self._offer(proposal, lead))

    def approve(self, proposal: Proposal) -> str:
        if not proposal.is_open:
            return _closed(proposal)
        whole = self._whole(proposal) if proposal.status == "pending" else None
        if whole is None:
            self._workshop.preview(proposal)  # If it cannot be written any more, this says why.
            return f"nothing was written: a notice cannot show all of {proposal.short_id}. {_INBOX}"
        text, edit = whole
        if (self._store.fact(_SHOWN) or {}).get(proposal.id) != digest(text):
            return self._offer(proposal, _UNSEEN)
        outcome = self._workshop.apply(proposal.id, Approval(person=BY_REPLY, seal=edit.seal))
        if outcome.status != "applied":
            return f"nothing was written: {proposal.short_id} is {outcome.status}. {_INBOX}"
        return f"applied to {inert(edit.label)}. Take it back with `skill-workshop undo {proposal.short_id}`."

    def reject(self, proposal: Proposal) -> str:
        if proposal.status == "applied" or proposal.closed_because == "revised":
            return _closed(proposal)
        self._workshop.reject(proposal.id)
        return f"rejected {_quoted(proposal)} `skill-workshop undo {proposal.short_id}` brings it back."

    def _offer(self, proposal: Proposal, lead: str) -> str:
        """Show it whole, with the reply that approves it, if it is only rules and the host will cut none of it."""
        name = one_line(proposal.skill_name, _MAX_TITLE)
        if proposal.status == "quarantined":
            return f"{lead}quarantined {name}: {_quoted(proposal)} It holds {proposal.criticals[0].rule_id}. {_INBOX}"
        if whole := self._whole(proposal):
            text, short_id = whole[0], proposal.short_id
            line = f"{lead}queued {name}: {text} Reply `approve {short_id}` or `reject {short_id}`."
            if self._answer.would_show(line):
                self._note_shown(proposal, text)
                return line
        return f"{lead}queued {name}: {_quoted(proposal)} {_INBOX}"

    def _note_shown(self, proposal: Proposal, text: str) -> None:
        with self._store.transaction():
            still_open = {other.id for other in self._store.open_proposals()}
            shown = {key: value for key, value in (self._store.fact(_SHOWN) or {}).items() if key in still_open}
            self._store.set_fact(_SHOWN, shown | {proposal.id: digest(text)})

    def _tell(self, line: str) -> None:
        if line not in self._answer.notices:
            self._answer.notices.append(line)

    def _whole(self, proposal: Proposal) -> tuple[str, Edit] | None:
        """Return words that show all that a proposal would do now, or None if there are none."""
        try:
            edit = self._workshop.preview(proposal)
        except StoreError:
            raise
        except WorkshopError:
            return None
        if not _is_only_rules(proposal, edit) or any(finding.critical for finding in edit.findings):
            return None
        parts = [_spelled_out(edit.rules.added)]
        if edit.rules.removed:
            parts.append(f"{'It replaces' if edit.rules.added else 'Forget'} {_spelled_out(edit.rules.removed)}")
        parts += [f"It {edit.power}."] if edit.power else []
        parts += [f"Warning: {finding.message}" for finding in edit.findings]
        text = inert(" ".join(filter(None, parts))).replace("\n", "\n  ")
        return (text, edit) if len(text) <= _MAX_WHOLE else None


def _is_only_rules(proposal: Proposal, edit: Edit) -> bool:
    """Whether all else that it writes is ours: a heading, or the frontmatter of a collection."""
    change = proposal.change
    if edit.rules.is_empty or (edit.old_lines != edit.masked_old_lines and edit.rules.removed):
        return False
    if not isinstance(change, Append):
        return isinstance(change, Forget)
    is_new_file = not (edit.before or "").strip()
    is_stock = change.description == STOCK_DESCRIPTIONS.get(proposal.skill_name) or not is_new_file
    has_plain_heading = change.section == WORKFLOW or form.is_standing_heading(change.section)
    is_all_items = change.body.strip() == "\n".join(map(form.written, form.read_items(change.body)))
    return is_stock and has_plain_heading and is_all_items


def _spelled_out(rules: Sequence[Rule]) -> str:
    return " ".join(f"“{rule.spelled_out}”" for rule in rules)


def _quoted(proposal: Proposal) -> str:
    return f"“{one_line(proposal.title, _MAX_TITLE)}”"


def _closed(proposal: Proposal) -> str:
    if proposal.closed_because == "revised":
        return f"nothing was done: {proposal.short_id} has been reworded, as a new proposal. {_INBOX}"
    way = "takes it back" if proposal.status == "applied" else "reopens it"
    return f"{proposal.short_id} is already {proposal.status}. `skill-workshop undo {proposal.short_id}` {way}."


def _deed(event: Event, proposal: Proposal) -> str | None:
    """Word what was done to a proposal that is closed now, unless a person has decided on it since."""
    subject = f"{one_line(proposal.skill_name, _MAX_TITLE)}: {_quoted(proposal)}"
    undo = f"`skill-workshop undo {proposal.short_id}`"
    unconfirmed = " No person confirmed it." if event.who == UNCONFIRMED else ""
    match event.what, proposal.closed_because:
        case "applied", None:
            return f"applied {subject}{unconfirmed} Take it back with {undo}."
        case "undone", "undone":
            return f"the agent undid {subject}{unconfirmed} {undo} reopens it."
        case "overflowed", "overflow":
            return f"the queue is full, so this was closed to make room: {subject} {undo} reopens it."
        case "rejected", "rejected" if proposal.source == "agent_end":
            return f"the agent rejected your correction for {subject} {undo} reopens it."
    return None
