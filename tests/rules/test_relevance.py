from contextlib import closing

import pytest

from skill_workshop_mcp.rules.relevance import covering_skill, reminders
from skill_workshop_mcp.skills.catalog import Catalog
from skill_workshop_mcp.skills.search import SearchIndex

MIGRATIONS = "Run the migrations before the tests."
PROSE = "This explains the background at some length, and is to be read from the top.\n\n" * 30
LOG = "".join(f"2026-01-0{day} 12:00:0{day} [db] tests=0 migrations=/tmp/{day}\n" for day in range(1, 10)) * 20


@pytest.fixture
def with_index(settings):
    """Call a function with an index of the skills that are on disk now."""

    def call(function, text):
        with closing(Catalog(settings)) as catalog, closing(SearchIndex(catalog, settings)) as index:
            index.sync()
            return function(index, text)

    return call


@pytest.fixture
def recall(with_index):
    """Return the rules that a prompt recalls, and the paths of the skills that it recalls whole."""
    return lambda prompt: [reminder.rule or reminder.skill.path for reminder in with_index(reminders, prompt)]


@pytest.fixture
def learn(add_skill):
    def learn(*rules):
        body = "## Workflow\n\n" + "".join(f"- {rule}\n" for rule in rules)
        add_skill("learned-workflows", body, "Use when starting a task in this project.")

    return learn


@pytest.fixture
def library(add_skill):
    add_skill("helm-charts", PROSE, "Use when packaging a service as a Helm chart for Kubernetes.")
    add_skill("release-workflow", "- Bump the version.\n- Sign the tag.\n", "Use when publishing a release.")
    add_skill("access", PROSE, "Manage who may message the Discord bot: " + "pairing, allowlists and policies, " * 5)


@pytest.mark.parametrize(
    "prompt",
    [
        "run the tests",
        "Please run the tests.",
        "RUN THE TESTS!",
        "can you test this?",
        "I renamed the helper and tidied its imports. Now run the tests.",
        f"{LOG}\nrun the tests",
    ],
    ids=lambda prompt: prompt[-20:],
)
def test_the_only_rule_is_recalled_for_its_task(learn, recall, prompt):
    learn(MIGRATIONS)
    assert recall(prompt) == [MIGRATIONS]


@pytest.mark.parametrize(
    "prompt",
    [
        "thanks",
        "go ahead",
        "ok, run it",
        "",
        "make the logo a bit bigger",
        "what is the capital of Peru?",
        "start the next task in this project",
        "ขอบคุณครับ",
        "好的，继续",
        "format this:\n```\nrun the tests\n```",
        f"{LOG}\nmake the logo bigger",
    ],
    ids=lambda prompt: prompt[-20:],
)
def test_nothing_is_recalled_for_chat_or_an_unrelated_task(learn, library, recall, prompt):
    learn(MIGRATIONS, "Thank the contributor in the changelog.")
    assert recall(prompt) == []


def test_an_empty_workspace_recalls_nothing(recall):
    assert recall("run the tests") == []


def test_only_the_matching_rule_of_a_collection_is_given(learn, recall):
    learn("Use pnpm, not npm.", MIGRATIONS, "Compress videos before uploading them.")
    assert recall("upload the demo video") == ["Compress videos before uploading them."]


@pytest.mark.parametrize(
    ("rule", "prompt"),
    [
        ("Add a screenshot to every pull request.", "open a PR"),
        ("สำรองฐานข้อมูลก่อนแก้ไขตารางทุกครั้ง", "ช่วยแก้ไขตารางลูกค้าหน่อย"),
        ("合并代码前必须先跑单元测试。", "帮我合并代码"),
        ("Jalankan tes sebelum melakukan commit.", "tolong commit perubahan ini"),
    ],
)
def test_a_rule_is_recalled_in_other_words_and_scripts(learn, recall, rule, prompt):
    learn(rule, MIGRATIONS)
    assert recall(prompt)[0] == rule


@pytest.mark.parametrize("trigger", ["When deploying", "Before you deploy to example.com", "Sebelum deploy"])
def test_a_rule_of_many_steps_is_recalled_by_its_trigger_and_not_by_a_stray_word(learn, recall, trigger):
    rule = f"{trigger}, announce it in the ops channel, watch the Grafana dashboard and note the hash in the ticket."
    learn(rule)
    assert recall("the coupon hotfix is ready, deploy it") == [rule]
    assert recall("rename the hash") == []


@pytest.mark.parametrize(
    ("rule", "prompt"),
    [
        ("Use ruff instead of black.", "run black"),
        ("Use ruff instead of black.", "Format it with black"),
        ("Use the logger, not print.", "print the total"),
        ("Use dayjs, never moment.", "parse it with moment"),
        ("Prefer just over make.", "run make"),
    ],
)
def test_an_everyday_word_is_telling_when_the_rule_names_it_as_a_choice(learn, recall, rule, prompt):
    learn(rule)
    assert recall(prompt) == [rule]


@pytest.mark.parametrize("prompt", ["wait a moment", "make it so", "write a poem"])
def test_a_word_of_conversation_or_a_forbidden_verb_is_no_choice(learn, recall, prompt):
    learn("Use dayjs, never moment.", "Prefer just over make.", "Never write to the replica.")
    assert recall(prompt) == []


@pytest.mark.parametrize("prompt", ["Commit this.", "commit the changes", "Commit and push", "ok commit and push it"])
def test_one_word_is_enough_when_it_names_the_work(add_skill, recall, prompt):
    rule = "Write commit messages in the imperative mood."
    add_skill("git-commits", f"- {rule}\n", "Use when committing.")
    assert recall(prompt) == [rule]


@pytest.mark.parametrize(
    ("rule", "prompt"),
    [
        ("Use uv rather than poetry.", "install the dependencies"),
        ("Keep money in integer cents.", "calculate the refund"),
        ("Make every migration reversible.", "add a nickname column"),
    ],
)
def test_a_rule_is_recalled_for_work_that_implies_its_subject(learn, recall, rule, prompt):
    learn(rule)
    assert recall(prompt) == [rule]


def test_one_word_with_several_senses_is_not_enough(learn, recall):
    learn("Every new endpoint needs rate limiting.")
    assert recall("what's the exchange rate?") == []


@pytest.mark.parametrize("trigger", ["When a screenshot test fails", "When fixing screenshot tests"])
def test_a_narrow_trigger_is_not_met_by_its_broadest_word(learn, recall, trigger):
    rule = f"{trigger}, do not update the snapshot."
    learn(rule)
    assert recall("Please run the tests.") == recall("write a unit test for cart") == []
    assert recall("the screenshot test is failing") == recall("update the snapshot") == [rule]


def test_the_word_that_narrows_an_occasion_meets_it(learn, recall):
    learn("Set random seeds in training scripts.")
    assert (recall("train the classifier"), recall("run the script")) == (["Set random seeds in training scripts."], [])


def test_the_bare_items_of_a_list_are_not_quoted_as_rules(add_skill, recall):
    add_skill("proposals", "Sections:\n\n- motivation\n- rollback plan\n- unit tests\n- Tests\n", "Use for an RFC.")
    assert recall("run the tests") == []


def test_a_long_skill_is_named_and_not_quoted(library, recall):
    assert recall("write a helm chart for the api") == ["helm-charts"]


def test_a_few_rules_are_given_whole_for_their_skills_subject(library, recall):
    assert recall("publish the release") == ["Bump the version.", "Sign the tag."]


def test_the_best_skill_keeps_a_place_among_many_rules(learn, library, recall):
    learn(*(f"{verb} the Helm chart." for verb in ("Lint", "Version", "Render", "Sign")))
    assert "helm-charts" in recall("write a helm chart")[:3]


@pytest.mark.parametrize(
    ("rule", "path"),
    [
        ("Write the changelog before every release.", "release-workflow"),
        ("Lint the Helm chart before pushing it.", "helm-charts"),
        ("Access the cache through its wrapper.", None),
        (MIGRATIONS, None),
        ("", None),
    ],
)
def test_a_rule_is_routed_only_to_a_skill_that_clearly_covers_it(learn, library, with_index, rule, path):
    learn("Use pnpm, not npm.")
    skill = with_index(covering_skill, rule)
    assert (skill and skill.path) == path


def test_a_rule_that_two_skills_cover_alike_goes_to_neither(add_skill, with_index):
    add_skill("web/release", description="Use when publishing a release.")
    add_skill("ios/release", description="Use when publishing a release.")
    assert with_index(covering_skill, "Write the changelog before every release.") is None
