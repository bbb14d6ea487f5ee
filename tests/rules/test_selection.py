import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.rules.bearing import phrase_of
from skill_workshop_mcp.rules.occasions import OCCASIONS, entries
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.rules.selection import standing_set
from skill_workshop_mcp.rules.wording import line_of

LATER = Rule("later", "Docs use British spelling.")


def cost(*rules):
    return sum(len(line_of(rule)) for rule in rules)


def test_every_rule_is_given_in_order_if_they_fit():
    rules = [LATER, Rule("b", "Never use sed."), Rule("c", "Be brief.")]
    assert standing_set(rules, cost(*rules), ()) == rules
    assert len(standing_set(rules, cost(*rules) - 1, ())) == 2
    assert standing_set(rules, 0, ()) == []


@pytest.mark.parametrize(
    ("urgent", "other"),
    [
        (Rule("a", "Never use sed to change files."), LATER),
        (Rule("a", "Keep your answers short."), LATER),
        (Rule("a", "Never force push."), Rule("b", "Never deploy on Fridays.")),
        (Rule("a", "Go gently.", commands=["frob"]), Rule("b", "Go gently.", paths=["*.frob"])),
        (Rule("a", "Never run git stash, it hides my work."), Rule("b", "Never run git stash.", forbid=["git stash"])),
    ],
)
def test_room_goes_to_the_rule_that_is_needed_more_or_could_not_come_later(urgent, other):
    budget = max(cost(urgent), cost(other))
    assert standing_set([urgent, other], budget, ()) == standing_set([other, urgent], budget, ()) == [urgent]


def test_a_repeated_rule_is_chosen_first():
    assert standing_set([Rule("a", "Never use sed."), LATER], cost(LATER), {LATER.id}) == [LATER]


@given(st.lists(st.text(max_size=80), max_size=12), st.integers(0, 400))
def test_the_set_fits_and_leaves_out_nothing_that_would(texts, budget):
    rules = [Rule(str(number), text) for number, text in enumerate(texts)]
    chosen = standing_set(rules, budget, ())
    assert cost(*chosen) <= budget
    assert all(cost(*chosen, rule) > budget for rule in rules if rule not in chosen)


def test_no_phrase_of_an_occasion_is_lost_or_widened_by_dropping_a_stop_word():
    listed = [entry for each in OCCASIONS.values() for entry in entries(f"{each.words},{each.named},{each.code}")]
    assert [entry for entry in listed if not 0 < len(phrase_of(entry).split()) == len(entry.split()) <= 2] == []


def test_an_occasion_follows_only_others_that_exist():
    assert {name for occasion in OCCASIONS.values() for name in occasion.after} <= OCCASIONS.keys()
