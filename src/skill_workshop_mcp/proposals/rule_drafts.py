"""Turns a rule into a draft: finds its file, what it replaces, and whether it is known already."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.proposals.decisions import rules_of, standing_rules_of
from skill_workshop_mcp.proposals.intake import check_lists
from skill_workshop_mcp.proposals.places import place_for
from skill_workshop_mcp.proposals.workshop import Outcome, Workshop
from skill_workshop_mcp.rules import form
from skill_workshop_mcp.rules.book import RuleBook, RuleFile
from skill_workshop_mcp.rules.conflicts import contradicts
from skill_workshop_mcp.rules.form import PERSONAL, STANDING_RULES
from skill_workshop_mcp.rules.routing import covering_skill
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.safety.masking import may_hold_secret
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.skills import tree
from skill_workshop_mcp.skills.topics import STOCK_DESCRIPTIONS, topic_of
from skill_workshop_mcp.store.changes import Append, Forget
from skill_workshop_mcp.store.proposal import Draft, Notes, Proposal
from skill_workshop_mcp.text.display import one_line

MAX_RULE_CHARACTERS = 2_000  # A quarter of the default recallBudget. Anything longer is a procedure.

_MAX_TITLE = 72
_CATCH_UP_SECONDS = 1.5  # For indexing new skills, while the person waits. The next rule goes on from there.


class RuleDrafts:
    """It reads the rules and the queue once, so make a new one for each turn."""

    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._settings = workshop.settings

    @cached_property
    def book(self) -> RuleBook:
        return RuleBook(self._settings, seconds=_CATCH_UP_SECONDS)

    @cached_property
    def waiting(self) -> list[tuple[Rule, Proposal]]:
        """The rules of the open proposals that would make them rules."""
        return [(rule, p) for p in self._workshop.store.open_proposals() for rule in standing_rules_of(p)]

    def on_disk(self, rule: Rule) -> Rule | None:
        """Return the same rule as it is written, if it holds wherever this one would."""
        return self.book.rules.get(rule.id) if rule.scope == "project" else self.book.as_written(rule.id, "personal")

    def in_queue(self, rule: Rule) -> tuple[Rule, Proposal] | None:
        twins = ((twin, p) for twin, p in self.waiting if twin.id == rule.id and rule.scope in (twin.scope, "project"))
        return next(twins, None)

    def contradicted(self, rule: Rule) -> list[str]:
        """Return the ids of the rules that this one is a change of mind about."""
        return [old.id for old in self.book.rules.values() if _overturns(rule, old)]

    def superseded(self, rule: Rule) -> Proposal | None:
        """Return a waiting proposal of one rule, which this one is a change of mind about."""
        clashing = (p for old, p in self.waiting if _overturns(rule, old))
        return next((proposal for proposal in clashing if len(rules_of(proposal)) == 1), None)

    def drafts(
        self, rule: Rule, notes: Notes, *, replaces: Sequence[str] = (), skill_name: str | None = None
    ) -> Iterator[Draft]:
        """Yield a draft for each place that could take the rule, the best first.

        Args:
            replaces: Rules to take out. One diff is of one file, so that is the first one's, and the rule goes there.
        """
        notes = replace(notes, title=notes.title or title_of(rule.text))
        change = Append(STANDING_RULES, form.written(rule))
        if replaces:
            file = self._file_of(replaces[0], rule)
            here = {item.rule.id for item in file.items}
            yield _in_file(file, replace(change, replaces=" ".join(old for old in replaces if old in here)), notes)
        elif rule.scope == "personal":
            draft = _in_skill(PERSONAL, change, notes)
            yield replace(draft, workspace_dir=str(self._settings.data_dir), skills_dir="skills", scope="personal")
        elif skill_name:
            yield _in_skill(skill_name, change, notes)
        else:
            yield from self._routed(rule, change, notes)

    def propose(self, drafts: Iterator[Draft], *, revises: str | None = None, to_apply: bool = False) -> Outcome:
        """Queue the first draft that works: a skill may be full, not UTF-8, or a link that leaves the workspace."""
        failures: list[WorkshopError] = []
        for draft in drafts:
            try:
                outcome = self._workshop.propose(draft, revises=revises, to_apply=to_apply)
            except StoreError:
                raise
            except WorkshopError as exc:
                failures.append(exc)
            else:
                vars(self).pop("waiting", None)
                return outcome
        raise failures[-1]

    def forgetting(self, rule_id: str, notes: Notes) -> list[Draft]:
        """Return a draft for each file that has the rule. The project's come first, and hide a personal twin."""
        rule = self.book.require(rule_id)
        files = {file.path: file for file, _ in self.book.places(rule.id) if file.scope == rule.scope}
        words = "(withheld)" if rule.id in self.book.withheld else rule.text
        notes = replace(notes, title=notes.title or title_of(f"Forget: {words}"))
        return [_in_file(file, Forget(rule.id, words), notes) for file in files.values()]

    def _file_of(self, rule_id: str, new: Rule) -> RuleFile:
        old = self.book.require(rule_id)
        if file := next((file for file, _ in self.book.places(old.id) if file.scope == new.scope), None):
            return file
        raise WorkshopError(
            f"{old.id} is a {old.scope} rule, so a {new.scope} one cannot replace it. Use forget, then remember."
        )

    def _routed(self, rule: Rule, change: Append, notes: Notes) -> Iterator[Draft]:
        """The skill that covers the rule's subject, if the main checkout has it; then its topic's."""
        self._workshop.catch_up(_CATCH_UP_SECONDS)
        if skill := covering_skill(self._workshop.index, rule.text):
            routed = _in_skill(skill.path, change, notes)
            if tree.skill_file_in(place_for(routed, self._settings, self._workshop.catalog).path):
                yield routed
        yield _in_skill(topic_of(rule.text).skill_name, change, notes)


def new_rule(text: str, lists: Mapping[str, Sequence[str]], *, is_personal: bool = False) -> Rule:
    """Return the rule that these words and lists will be once they are written."""
    text = text.strip().removeprefix("- ").strip()
    if len(text) > MAX_RULE_CHARACTERS:
        raise WorkshopError(
            f"rule is {len(text):,} characters, and the limit is {MAX_RULE_CHARACTERS:,}. "
            "Shorten it, or suggest it as a skill."
        )
    cleaned = {name: [" ".join(value.split()) for value in values] for name, values in lists.items()}
    check_lists(asked := Rule("", text).with_lists(cleaned))
    if may_hold_secret(asked.spelled_out):
        raise WorkshopError(
            "rule seems to hold a secret's value. Say where that is kept instead, such as $DB_PASSWORD."
        )
    rules = form.read_items(form.written(asked))
    if len(rules) != 1 or any(set(values) - set(getattr(rules[0], name)) for name, values in asked.lists.items()):
        raise WorkshopError("rule would not read as one rule in Markdown. Give one instruction, in plain words.")
    return rules[0]._replace(skill="", scope="personal" if is_personal else "project")


def title_of(rule: str) -> str:
    return one_line(mask(rule).strip().removeprefix("- "), _MAX_TITLE)


def _overturns(new: Rule, old: Rule) -> bool:
    """A project's rule only wins over a personal one, and a rule for some files leaves the others' alone."""
    covers = not new.paths or set(new.paths) == set(old.paths)
    return new.scope == old.scope and covers and contradicts(new.text, old.text)


def _in_skill(name: str, change: Append, notes: Notes) -> Draft:
    return Draft(skill_name=name, change=replace(change, description=STOCK_DESCRIPTIONS.get(name)), **vars(notes))


def _in_file(file: RuleFile, change: Append | Forget, notes: Notes) -> Draft:
    return Draft(
        skill_name=file.skill,
        change=change,
        workspace_dir=str(file.checkout),
        skills_dir=file.skills_dir,
        scope="personal" if file.scope == "personal" else None,
        **vars(notes),
    )
