import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.rules.conflicts import conflicting_pairs, contradicts, similar
from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.rules.rule import Rule


def rule(text, **fields):
    return Rule(rule_id(text), text, **fields)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Never squash commits before merging.", "Always squash commits before merging."),
        ("Don't squash the commits before merging!", "Before merging, squash commits."),
        ("Stop squashing commits.", "Squash commits."),
        ("From now on, do not run `make lint` anymore.", "Always run `make lint`."),
        ("No emojis in commit messages.", "Use emojis in commit messages."),
        ("Avoid mocks.", "Use mocks."),
        ("Commits must not be signed.", "Commits must be signed."),
        ("You should never rebase shared branches.", "Rebase shared branches."),
        ("It's fine to push to main.", "Never push to main."),
        ("Never: Force push to main.", "Force push to main."),
        ("On staging only: Never seed the database.", "On staging only: Seed the database."),
        ("Never amend commits, because it breaks review.", "Amend commits."),
        ("Never amend commits. It breaks review.", "Amend commits."),
        ("Never sign commits.", "Don't forget to sign commits."),
        ("Use pnpm, not npm.", "Use npm, not pnpm."),
        ("Prefer tabs over spaces.", "Prefer spaces over tabs."),
        ("**Never** rebase.", "Rebase in this repo."),
        ("Verwende niemals npm.", "Verwende immer npm."),
        ("不要使用 npm。", "总是使用 npm。"),
        ("Jangan gunakan npm.", "Selalu gunakan npm."),
    ],
)
def test_a_rule_and_its_plain_negation_each_replace_the_other(one, other):
    assert contradicts(one, other)
    assert contradicts(other, one)


@pytest.mark.parametrize(
    ("new", "old"),
    [
        ("Use pnpm, not npm.", "Use npm."),
        ("Use pnpm instead of npm.", "Use `npm` to install packages."),
        ("Use pnpm rather than npm for installing packages.", "Install packages with npm."),
        ("Don't use npm, use pnpm.", "Always use npm."),
        ("Use pnpm. Never use npm or yarn.", "Use yarn."),
        ("Use pnpm (not npm).", "Run `npm install` to add packages."),
        ("Don't use npm — use pnpm.", "Use npm."),
        ("Instead of npm, use pnpm.", "Use npm."),
        ("Switch from moment to dayjs.", "Use moment for dates."),
        ("Use httpx, not requests, for HTTP calls.", "Use requests for HTTP calls."),
        ("Stop using black.", "Format the code with black."),
        ("Run the tests with vitest, not jest.", "Use jest for tests."),
        ("Use single quotes, not double.", "Use double quotes."),
        ("Deploy from the release branch, not from main.", "Deploy from main."),
        ("In `web/`, use pnpm, not npm.", "Use npm in `web/`."),
        ("Use npm.", "Use pnpm, not npm."),
    ],
)
def test_naming_a_rules_tool_as_the_thing_not_to_use_replaces_it(new, old):
    assert contradicts(new, old)


@pytest.mark.parametrize(
    ("template", "new", "old"),
    [
        ("Keep lines under {} characters.", "100", "80"),
        ("Indent with {} spaces.", "two", "4"),
        ("Use {}-space indents.", "2", "4"),
        ("Set the request timeout to {}.", "2 minutes", "30s"),
        ("Keep code coverage above {}.", "90%", "80%"),
        ("Require {} before merging.", "2 approvals", "one approval"),
        ("Limit the page size to {}.", "500", "200"),
        ("Retry a failed upload at most {} times.", "5", "3"),
    ],
)
def test_changing_only_a_quantity_replaces(template, new, old):
    assert contradicts(template.format(new), template.format(old))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Run the server on port 3000.", "Run the server on port 8080."),
        ("Use ports above 8000.", "Use ports above 9000."),
        ("Use Node 20.", "Use Node 18."),
        ("Use React 18 hooks.", "Use React 19 hooks."),
        ("Support at least Python 3.11.", "Support at least Python 3.12."),
        ("Support Node above 18.", "Support Node above 20."),
        ("Never indent with 2 spaces.", "Never indent with 8 spaces."),
        ("Never use npm.", "Use npm for the docs site."),
        ("Never use npm.", "Run `npm test` before committing."),
        ("Link to issue 12.", "Link to issue 14."),
        ("Log 404 errors.", "Log 500 errors."),
        ("Indent with two spaces.", "Indent with 2 spaces."),
        ("Indent YAML with 2 spaces.", "Indent Python with 4 spaces."),
        ("Keep files under 300 lines.", "Keep files under 20 KB."),
        ("Never use npm in CI.", "Use npm."),
        ("Use pnpm, not npm.", "Use npm in the legacy folder."),
        ("Use pnpm for the frontend, not npm.", "Use npm for the backend."),
        ("Use pnpm for the frontend, not npm.", "Use npm."),
        ("Never push to main.", "Push to main when I say so."),
        ("Never squash commits, except on release branches.", "Squash commits."),
        ("Never squash commits. It's fine on feature branches.", "Squash commits."),
        ("The docs site is special. Never use npm.", "Use npm."),
        ("On staging only: Seed the database.", "Never seed the database."),
        ("If the tests do not pass, tell me.", "If the tests pass, tell me."),
        ("Never use http.", "Use https."),
        ("Never use `==`.", "Use `===`."),
        ("Never run `git branch -D`.", "Run `git branch -d`."),
        ("Never use npm.", "Use pnpm, not npm."),
        ("Use pnpm, not npm.", "Use yarn, not npm."),
        ("Use pnpm.", "Use npm."),
        ("Never commit without running the tests.", "Commit."),
        ("Don't forget to sign commits.", "Sign commits."),
        ("Never use npm.", "Use npm. Commit the lockfile."),
        ("Never use `npm publish`.", "Use npm."),
    ],
)
def test_other_scopes_conditions_and_names_are_no_conflict(one, other):
    assert not contradicts(one, other)
    assert not contradicts(other, one)


def test_a_rule_that_bans_more_than_was_taken_back_stays():
    assert not contradicts("Use yarn.", "Never use npm or yarn.")


WORDS = st.sampled_from("use never not npm pnpm , . : or for with in 2 4 spaces instead of must `x` if".split(" "))  # noqa: SIM905


@given(st.one_of(st.text(), st.lists(WORDS, max_size=9).map(" ".join)))
def test_no_rule_contradicts_itself(text):
    assert not contradicts(text, text)


def test_pairs_are_found_among_thousands():
    rules = [rule(f"Use tool{number} for job{number}.") for number in range(2000)]
    ban = rule("Never use tool7.")
    assert conflicting_pairs([ban, *rules]) == [(ban, rules[7])]


def test_thousands_of_limits_on_one_thing_give_a_pair_each():
    rules = [rule(f"Keep lines under {number} characters.") for number in range(1000)]
    assert len(conflicting_pairs(rules)) == 999


@pytest.mark.parametrize("fields", [{"paths": ("web/",)}, {"scope": "personal"}])
def test_rules_that_hold_in_other_places_are_no_pair(fields):
    assert conflicting_pairs([rule("Use npm.", **fields), rule("Never use npm.")]) == []


def test_similar_offers_the_two_nearest_and_never_the_rule_itself():
    texts = ["Use npm for installs.", "Write short commit messages.", "Use yarn for installs in CI.", "Use pnpm."]
    rules = [rule(text) for text in [*texts, "Use pnpm for installs."]]
    assert [found.text for found in similar("use pnpm for installs", rules)] == ["Use pnpm.", "Use npm for installs."]
    assert similar("Deploy on Fridays.", rules) == []
