"""The actions on rules: `remember`, `forget` and `rules`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from skill_workshop_mcp.actions.arguments import Arguments, required
from skill_workshop_mcp.actions.flow import Call, Flow
from skill_workshop_mcp.actions.submitting import carry_on, result_of, submit, wants_to_apply
from skill_workshop_mcp.capture.intake import Capture
from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.proposals.decisions import rules_of
from skill_workshop_mcp.proposals.places import Place
from skill_workshop_mcp.proposals.rule_drafts import RuleDrafts, new_rule
from skill_workshop_mcp.proposals.workshop import Outcome
from skill_workshop_mcp.rules.book import RuleBook
from skill_workshop_mcp.rules.conflicts import similar
from skill_workshop_mcp.rules.faults import faults_in
from skill_workshop_mcp.rules.identity import typed_id
from skill_workshop_mcp.rules.rule import GLOB_LISTS, LISTS, Rule
from skill_workshop_mcp.rules.selection import standing_set
from skill_workshop_mcp.safety.masking import without_secrets
from skill_workshop_mcp.store.conversations import MAIN_AGENT, Conversations
from skill_workshop_mcp.store.proposal import SHORT_ID_LENGTH, Notes, Proposal
from skill_workshop_mcp.store.usage import RuleUsage, UsageLog
from skill_workshop_mcp.text.json_data import Json, present
from skill_workshop_mcp.text.words import terms

PAGE_SIZE = 100


def remember(call: Call) -> Flow[Json]:
    arguments, capture = call.arguments, Capture(call.workshop, call.caller.host)
    drafts = capture.drafts
    old, revised = _replaced(call, drafts)
    scope = arguments.scope or (old.scope if old else revised.scope if revised else None)
    rule = new_rule(required("rule", arguments.rule), _lists(call), is_personal=scope == "personal")
    if scope == "personal" and arguments.skill_name:
        raise WorkshopError("A personal rule belongs to no skill of this project. Leave out skillName or scope.")

    replaced = [old] if old else []
    same = drafts.on_disk(rule)
    if same and not (old and old.id == rule.id):
        # Saying a rule again can add to its lists, and never takes from them.
        if _with_both_lists(same, rule).lists == same.lists:
            return (yield from _forget(call, drafts, old.id)) if old else _repeat(call, capture, same)
        if own := drafts.book.as_written(rule.id, rule.scope):
            rule, replaced = _with_both_lists(own, rule), [*replaced, own]
    if not (same or call.caller.is_person) and (answer := _unwanted(capture, rule)):
        return answer

    to_apply = wants_to_apply(call, arguments.apply)
    if (waiting := drafts.in_queue(rule)) and len(rules_of(waiting[1])) == 1:
        twin, proposal = waiting
        if call.caller.is_person:
            # What they type is their approval, so it takes on nothing of a proposal that they may not have seen.
            revised = revised or (proposal if twin.scope == rule.scope else None)
        else:
            revised = revised or proposal
            rule = rule if arguments.replaces else _with_both_lists(twin, rule)
            if revised == proposal and rule.lists == twin.lists and not (replaced or arguments.skill_name):
                return (yield from carry_on(call, Outcome(revised), to_apply=to_apply))
    outcome = _propose(call, drafts, rule, replaced, revised or drafts.superseded(rule), to_apply=to_apply)
    others = (other for other in drafts.book.deliverable if other.id not in outcome.proposal.change.removes)
    alike = [{"id": other.id, "text": other.text} for other in similar(rule.text, others)]
    return (yield from carry_on(call, outcome, to_apply=to_apply)) | present(
        {"ruleId": rule.id, "similar": alike or None}
    )


def forget(call: Call) -> Flow[Json]:
    return _forget(call, RuleDrafts(call.workshop), required("id", call.arguments.id))


def rules(call: Call) -> Json:
    settings, book = call.workshop.settings, RuleBook(call.workshop.settings)
    call.warnings.extend(book.problems)
    if call.caller.is_person:
        call.warnings.extend(fault.message for fault in faults_in(book))
    if not (settings.enabled and settings.recall):
        call.warnings.append(f"No rule is delivered, because {'recall' if settings.enabled else 'enabled'} is false.")
    standing = {rule.id for rule in standing_set(book.deliverable, settings.recall_budget, book.marks.repeated())}
    usage = UsageLog(call.workshop.store).of_rules()
    found = _matching(list(book.rules.values()), call.arguments.query or "")
    start = _position(found, call.arguments.cursor)
    page = found[start:] if call.caller.is_person else found[start : start + PAGE_SIZE]
    entries = [
        _entry(_shown(rule, book, is_person=call.caller.is_person), usage.get(rule.id, RuleUsage()))
        | {"delivery": "withheld" if rule.id in book.withheld else "always" if rule.id in standing else "on-demand"}
        for rule in page
    ]
    return present({"rules": entries, "nextCursor": page[-1].id if start + len(page) < len(found) else None})


def _lists(call: Call) -> dict[str, list[str]]:
    """A glob starts at the project's folder, so a whole path to a place in it would match nothing."""
    lists = call.arguments.lists
    roots = sorted((f"{folder.as_posix()}/" for folder in call.workshop.settings.checkouts), key=len, reverse=True)
    whole_path = re.compile(f"^(!?)(?:{'|'.join(map(re.escape, roots))})")
    return lists | {name: [whole_path.sub(r"\1/", glob) for glob in lists[name]] for name in GLOB_LISTS}


def _replaced(call: Call, drafts: RuleDrafts) -> tuple[Rule | None, Proposal | None]:
    """Return what `replaces` names: a rule on disk, or a waiting proposal of one rule."""
    if call.arguments.replaces is None:
        return None, None
    name = typed_id(call.arguments.replaces)
    if name in drafts.book.rules:
        return drafts.book.rules[name], None
    for rule, proposal in drafts.waiting:
        if name in (rule.id, proposal.short_id, proposal.id) and len(rules_of(proposal)) == 1:
            return None, proposal
    with suppress(WorkshopError, ValueError):
        # Under `auto`, the proposal that a hint names has been applied by now.
        [written] = rules_of(call.workshop.store.get(name)) if len(name) >= SHORT_ID_LENGTH else []
        name = written.id
    return drafts.book.require(name), None


def _propose(
    call: Call, drafts: RuleDrafts, rule: Rule, replaced: Sequence[Rule], revised: Proposal | None, *, to_apply: bool
) -> Outcome:
    taken_out = [old.id for old in replaced]
    if revised and not replaced and (call.arguments.replaces or not call.caller.is_person):
        taken_out = [rule_id for rule_id in revised.change.removes if rule_id in drafts.book.rules]
    clashing = [] if any(old.id == rule.id for old in replaced) else drafts.contradicted(rule)
    replaces = list(dict.fromkeys([*taken_out, *clashing]))
    notes = _notes(call.arguments, evidence=revised.evidence if revised else None)
    candidates = drafts.drafts(rule, notes, replaces=replaces, skill_name=call.arguments.skill_name)
    outcome = drafts.propose(candidates, revises=revised.id if revised else None, to_apply=to_apply)
    call.warnings.extend(_cautions(drafts.book, rule, replaces, outcome.proposal))
    if replaces and call.arguments.skill_name not in (None, outcome.proposal.folder, outcome.proposal.skill_name):
        call.warnings.append(f"It goes to {outcome.proposal.folder}, where the rule that it replaces is.")
    return outcome


def _cautions(book: RuleBook, rule: Rule, replaces: Sequence[str], proposal: Proposal) -> Iterator[str]:
    """Say what a replacement leaves behind, since one diff is of one file, and what goes with the old words."""
    for rule_id in (rule_id for rule_id in replaces if rule_id != rule.id):
        folders = {file.path.parent for file, _ in book.places(rule_id) if file.scope == rule.scope}
        if folders != {Place.of(proposal).path}:
            yield f"{rule_id} is in another file, where it stays in force. Forget that too."
        elif book.rules[rule_id].has_guard and not rule.has_guard:
            yield f"The guard of {rule_id} is taken out too. To keep it, give its forbid, protect or first again."


def _forget(call: Call, drafts: RuleDrafts, rule_id: str) -> Flow[Json]:
    """A rule that is written in several files takes a proposal for each."""
    results = []
    for draft in drafts.forgetting(rule_id, _notes(call.arguments)):
        result = yield from submit(call, draft, apply=call.arguments.apply)
        results.append(result)
    for other in (result["proposal"] for result in results[1:] if "proposal" in result):
        call.warnings.append(
            f"It is in {other['folder']} too: proposal {other['id'][:SHORT_ID_LENGTH]}, {other['status']}."
        )
    return results[0]


def _repeat(call: Call, capture: Capture, rule: Rule) -> Json:
    if not call.caller.is_person:
        with suppress(StoreError):
            capture.note_repeat(rule, was_given=rule.id in _given_lately(call))
    message = f"That is already rule {rule.id}, in {rule.file or 'a skill'}. Nothing was stored."
    return {"status": "unchanged", "ruleId": rule.id, "message": message}


def _given_lately(call: Call) -> Sequence[str]:
    conversations = Conversations(call.workshop.settings.state_file(""))
    if (key := conversations.latest(call.arguments.session_id, call.caller.host or None)) is None:
        return ()
    with conversations.edit(key) as conversation:
        return conversation.given.get(MAIN_AGENT, ())


def _unwanted(capture: Capture, rule: Rule) -> Json | None:
    if declined := capture.declined(rule):
        reopen = f"skill-workshop undo {declined.short_id}"
        return result_of(declined, f"A person turned this rule down. If they want it now, they can run `{reopen}`.")
    if capture.is_stated_by_host(rule) and not rule.has_guard:
        return {"status": "unchanged", "message": "Your own instruction file says that already. Nothing was stored."}
    return None


def _notes(arguments: Arguments, evidence: str | None = None) -> Notes:
    return Notes(
        title=(arguments.title or "").strip(),
        reason=(arguments.reason or "").strip(),
        evidence=arguments.evidence or evidence,
        agent_id=arguments.agent_id,
        session_id=arguments.session_id,
    )


def _with_both_lists(kept: Rule, other: Rule) -> Rule:
    return kept.with_lists({name: [*dict.fromkeys((*getattr(kept, name), *getattr(other, name)))] for name in LISTS})


def _matching(every: list[Rule], query: str) -> list[Rule]:
    """Return the rules that hold the query or some of its words, the best first."""
    if not (phrase := query.strip().casefold()):
        return every
    wanted = set(terms(query))

    def fit(rule: Rule) -> tuple[bool, int]:
        text = f"{rule.id} {rule.spelled_out}"
        return phrase in text.casefold(), len(wanted.intersection(terms(text)))

    return sorted((rule for rule in every if any(fit(rule))), key=fit, reverse=True)


def _position(found: list[Rule], cursor: str | None) -> int:
    ids = [None, *(rule.id for rule in found)]
    if cursor not in ids:
        raise WorkshopError(f"invalid cursor {cursor!r:.80}. Pass the last page's nextCursor, or none.")
    return ids.index(cursor)


def _shown(rule: Rule, book: RuleBook, *, is_person: bool) -> Rule:
    """A withheld rule's words could be the attack itself, so an agent is only told why it is withheld."""
    if not (finding := book.withheld.get(rule.id)):
        return rule
    if is_person:
        masked = {name: [without_secrets(value) for value in values] for name, values in rule.lists.items()}
        return rule._replace(text=without_secrets(rule.text)).with_lists(masked)
    return rule._replace(text=f"(withheld: {finding.rule_id})").with_lists({})


def _entry(rule: Rule, usage: RuleUsage) -> Json:
    return {
        "id": rule.id,
        "text": rule.text,
        "skillName": rule.skill,
        "scope": rule.scope,
        **{name: list(getattr(rule, name)) for name in LISTS},
        "file": rule.file,
        "line": rule.line,
        "given": usage.given,
        "held": usage.held,
        "allowed": usage.allowed,
        "repeats": usage.repeats,
    }
