from contextlib import closing

import pytest

from skill_workshop_mcp.rules.routing import covering_skill
from skill_workshop_mcp.skills.catalog import Catalog
from skill_workshop_mcp.skills.search.index import SearchIndex

CHANGELOG = "Write the changelog before every release."
RELEASING = "Use when publishing a release."


@pytest.fixture
def route(settings):
    def route(rule):
        with closing(Catalog(settings)) as catalog, closing(SearchIndex(catalog, settings)) as index:
            index.sync()
            skill = covering_skill(index, rule)
            return skill and skill.path

    return route


@pytest.mark.parametrize(
    ("rule", "path"),
    [
        (CHANGELOG, "release-workflow"),
        ("Lint the Helm chart before pushing it.", "helm-charts"),
        ("Access the cache through its wrapper.", None),
        ("Run the migrations before the tests.", None),
        ("", None),
    ],
)
def test_a_rule_is_routed_only_to_a_skill_that_clearly_covers_it(add_skill, route, rule, path):
    add_skill("helm-charts", description="Use when packaging a service as a Helm chart for Kubernetes.")
    add_skill("release-workflow", description=RELEASING)
    add_skill("access", description="Manage who may message the Discord bot: " + "pairing, allowlists, policies, " * 5)
    assert route(rule) == path


def test_a_rule_that_two_skills_cover_alike_goes_to_neither(add_skill, route):
    add_skill("web/release", description=RELEASING)
    add_skill("ios/release", description=RELEASING)
    assert route(CHANGELOG) is None


def test_an_archived_or_manual_skill_takes_no_rule_and_is_no_rival(add_skill, route):
    add_skill("_archive/release", description=RELEASING)
    add_skill("ios/release", description=f"{RELEASING}\ndisable-model-invocation: true")
    assert route(CHANGELOG) is None
    add_skill("web/release", description=RELEASING)
    assert route(CHANGELOG) == "web/release"
