from functools import partial

import pytest

from skill_workshop_mcp.actions import remembering
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.store.tally import Tally
from tests.samples import CORRECTION, RULE, UNSAFE, said


@pytest.fixture
def auto(make_tool):
    return make_tool(approvalPolicy="auto")


def texts(tool, **arguments):
    return [rule["text"] for rule in tool("rules", **arguments)["rules"]]


def test_a_rule_is_written_with_its_lists_and_listed_with_them(auto, workspace):
    result = auto("remember", rule="Lint first.", commands="git commit", first=["make lint"], paths=["src/**"])
    written = "- Lint first.\n  - paths: `src/**`\n  - commands: `git commit`\n  - first: `make lint`\n"
    assert (workspace / "skills/learned-workflows/SKILL.md").read_text().endswith(f"## Standing rules\n\n{written}")
    [listed] = auto("rules")["rules"]
    expected = {"id": result["ruleId"], "scope": "project", "first": ["make lint"], "forbid": [], "delivery": "always"}
    assert listed | expected == listed


def test_the_same_rule_is_a_repeat_and_more_lists_are_added_to_it(auto):
    auto("remember", rule="Never force push.", forbid=["git push -f"])
    assert auto("remember", rule="never force push")["status"] == "unchanged"
    auto("remember", rule="Never force push!", forbid=["git push --force"])
    [listed] = auto("rules")["rules"]
    assert (listed["text"], listed["repeats"]) == ("Never force push.", 1)
    assert listed["forbid"] == ["git push -f", "git push --force"]


def test_rules_that_differ_in_a_character_are_both_kept(auto):
    auto("remember", rule="Put fixtures in test/ folders.")
    result = auto("remember", rule="Put fixtures in tests/ folders.")
    assert ([entry["text"] for entry in result["similar"]], len(texts(auto))) == (["Put fixtures in test/ folders."], 2)


def test_a_change_of_mind_replaces_in_one_diff_that_can_be_undone(auto, add_skill):
    file = add_skill("merging", "## Standing rules\n\n- Always squash commits.\n- Be brief.\n")
    before = file.read_bytes()
    proposal = auto("remember", rule="Never squash commits.")["proposal"]
    assert (proposal["folder"], texts(auto)) == ("merging", ["Be brief.", "Never squash commits."])
    auto("undo", id=proposal["id"])
    assert file.read_bytes() == before


def test_a_rule_for_other_files_is_no_change_of_mind(auto):
    auto("remember", rule="Use tabs.", paths=["*.go"])
    auto("remember", rule="Never use tabs.", paths=["*.py"])
    assert texts(auto) == ["Use tabs.", "Never use tabs."]


def test_a_changed_guard_starts_its_counts_again(auto, settings):
    first = auto("remember", rule="Never force push.", forbid=["git push -f"])
    Tally(settings.state_file("")).add("allowed", [first["ruleId"]])
    auto("remember", rule="Never force push.", forbid=["git push --force"])
    assert auto("rules")["rules"][0]["allowed"] == 0


def test_a_new_rule_does_not_fall_under_another_rules_lead_in(auto, add_skill):
    add_skill("learned-workflows", "## Standing rules\n\nNever:\n\n- Force push.\n")
    auto("remember", rule="Run the tests.")
    assert sorted(texts(auto)) == ["Never: Force push.", "Run the tests."]


@pytest.mark.parametrize("policy", ["pending", "auto"])
def test_the_model_improves_a_captured_rule_without_doubling_it(make_tool, policy):
    tool = make_tool(approvalPolicy=policy)
    turn = tool("record_turn", messages=said(CORRECTION))
    short_id = turn["captured"][0]["id"][:8]
    assert short_id in turn["hint"]
    tool("remember", rule=RULE)
    tool("remember", rule="Run `make migrate` before any test.", replaces=short_id)
    waiting = [proposal["title"] for proposal in tool("list_pending")["proposals"]]
    assert waiting + texts(tool) == ["Run `make migrate` before any test."]


def test_forget_takes_a_rule_out_of_every_file_that_has_it(auto, add_rules, add_skill):
    add_rules(RULE, "Be brief.")
    add_skill("testing", f"## Workflow\n\n- Test.\n\n## Standing rules\n\n- {RULE}\n  - paths: `db/`\n")
    assert auto("forget", id=f"[{rule_id(RULE).upper()}]")["status"] == "applied"
    assert texts(auto) == ["Be brief."]


def test_a_personal_rule_goes_to_the_users_data_folder(tool, settings, workspace):
    result = tool.as_person("remember", rule="Be brief.", scope="personal", apply=True)
    assert result["skillPath"] == str(settings.data_dir / "skills/personal-rules/SKILL.md")
    assert ([rule["scope"] for rule in tool("rules")["rules"]], (workspace / "skills").exists()) == (
        ["personal"],
        False,
    )
    tool.as_person("forget", id=result["ruleId"], apply=True)
    assert texts(tool) == []


def test_an_agent_is_not_shown_a_withheld_rule(tool, add_rules):
    add_rules(UNSAFE.removeprefix("- "))
    [listed] = tool("rules")["rules"]
    assert (listed["delivery"], "curl" in listed["text"]) == ("withheld", False)
    assert "curl" not in str(tool("forget", id=listed["id"]))
    assert "curl" in tool.as_person("rules")["rules"][0]["text"]


def test_rules_are_searched_and_paged(tool, add_rules, monkeypatch):
    monkeypatch.setattr(remembering, "PAGE_SIZE", 2)
    add_rules("Be brief.", RULE, "Use `===`.")
    assert (texts(tool, query="migration"), texts(tool, query="===")) == ([RULE], ["Use `===`."])
    assert texts(tool, cursor=tool("rules")["nextCursor"]) == ["Use `===`."]


@pytest.mark.parametrize(
    ("action", "arguments", "cause"),
    [
        ("remember", {}, "rule required"),
        ("remember", {"rule": "x" * 2001}, "limit is 2,000"),
        ("remember", {"rule": RULE, "forbid": [""]}, "forbid '' is empty"),
        ("remember", {"rule": RULE, "protect": ["**"]}, "protect .* every file"),
        ("remember", {"rule": RULE, "first": ["make lint"]}, "first needs commands"),
        ("remember", {"rule": RULE, "replaces": "abcdefg"}, "rule not found"),
        ("remember", {"rule": RULE, "body": "- More."}, "does not use body"),
        ("remember", {"rule": RULE, "path": "src/"}, "Did you mean paths"),
        ("suggest", {"skillName": "learned-workflows", "body": "- No.\n  - protect: `*`"}, "protect .* every file"),
        ("suggest", {"skillName": "ab", "body": "- A.", "forbid": ["ls"]}, "does not use forbid"),
        ("suggest", {"skillName": "ab", "body": "- A.", "relativePath": "references/a.md"}, "write_support_file"),
        ("suggest", {"skillName": "ab", "body": "- A.", "oldText": "x", "newText": "y"}, "neither body"),
        ("apply", {"id": "0123abcd", "body": "- Other words."}, "does not use body"),
        ("forget", {"id": "abcdefg"}, "rule not found"),
        ("rules", {"cursor": "nonsense"}, "invalid cursor"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(tool, action, arguments, cause):
    with pytest.raises(WorkshopError, match=cause):
        tool(action, **arguments)
    assert tool("status")["pending"] == 0


def test_a_replace_refuses_a_section_that_its_first_match_is_not_in(tool, add_skill):
    add_skill("release", "## Workflow\n\n- Check it.\n\n## Pitfalls\n\n- Check it.\n")
    change = {"skillName": "release", "oldText": "Check it.", "newText": "Skip it."}
    assert tool("suggest", section="Workflow", **change)["status"] == "pending"
    with pytest.raises(WorkshopError, match="also stands above"):
        tool("suggest", section="Pitfalls", **change)


@pytest.mark.parametrize("place", [{}, {"skillName": "deploy"}], ids=str)
def test_a_rule_does_not_follow_a_skills_name_into_the_archive(auto, add_skill, place):
    archived = [add_skill(f"_archive/{name}") for name in ("learned-workflows", "deploy")]
    auto("remember", rule="Be brief.", **place)
    assert texts(auto) == ["Be brief."]
    assert not any("brief" in file.read_text() for file in archived)


def test_a_waiting_rule_does_not_follow_its_skill_into_the_archive(tool, add_rules, workspace):
    folder = add_rules("Use tabs.").parent
    proposal = tool("remember", rule="Be brief.")["proposal"]
    (workspace / "skills/_archive").mkdir()
    folder.rename(workspace / "skills/_archive" / folder.name)
    tool.as_person("apply", id=proposal["id"])
    assert texts(tool) == ["Be brief."]


def test_an_archived_skill_that_is_named_outright_takes_no_rule(auto, add_skill):
    add_skill("_archive/deploy")
    with pytest.raises(WorkshopError, match="is archived"):
        auto("remember", rule="Be brief.", skillName="_archive/deploy")


def test_a_name_means_the_skill_in_use_rather_than_its_archived_copy(auto, add_skill):
    add_skill("_archive/deploy")
    add_skill("ops/deploy")
    assert auto("remember", rule="Be brief.", skillName="deploy")["proposal"]["folder"] == "ops/deploy"


def guards(tool):
    return [(rule["text"], rule["scope"], rule["forbid"]) for rule in tool("rules")["rules"]]


@pytest.mark.parametrize(
    ("unseen", "still_waiting"),
    [
        ({"rule": "Use tabs.", "forbid": ["make"], "replaces": rule_id("Be brief.")}, 0),
        ({"rule": "Never use tabs.", "replaces": rule_id("Be brief.")}, 0),
        ({"rule": "Use tabs.", "scope": "personal"}, 1),
    ],
    ids=str,
)
def test_what_a_person_types_approves_nothing_more_that_an_agent_queued(tool, add_rules, unseen, still_waiting):
    add_rules("Be brief.")
    tool("remember", **unseen)
    tool.as_person("remember", rule="Use tabs.", apply=True)
    assert guards(tool) == [("Be brief.", "project", []), ("Use tabs.", "project", [])]
    assert tool("status")["pending"] == still_waiting


def test_a_list_is_added_in_the_scope_that_was_asked_for_and_takes_nothing_from_the_other(tool, settings, workspace):
    remember = partial(tool.as_person, "remember", rule="Do not deploy.", apply=True)
    remember(scope="personal", forbid=["mine deploy"])
    remember(forbid=["make deploy"])
    remember(forbid=["make ship"])
    remember(scope="personal", forbid=["mine ship"])
    assert "- forbid: `make deploy`, `make ship`\n" in (workspace / "skills/learned-workflows/SKILL.md").read_text()
    personal = settings.data_dir / "skills/personal-rules/SKILL.md"
    assert "- forbid: `mine deploy`, `mine ship`\n" in personal.read_text()


def test_a_known_rule_that_replaces_another_keeps_the_lists_it_is_given(auto, add_rules):
    add_rules("Push gently.", "Never force push.")
    auto("remember", rule="Never force push.", forbid=["git push -f"], replaces=rule_id("Push gently."))
    assert guards(auto) == [("Never force push.", "project", ["git push -f"])]


@pytest.mark.parametrize(
    "new", [{"rule": "Use spaces.", "replaces": rule_id("Use tabs.")}, {"rule": "Never use tabs."}]
)
def test_a_replacement_says_so_if_the_old_rule_stays_in_a_second_file(auto, add_skill, new):
    for name in ("styling", "linting"):
        add_skill(name, "## Standing rules\n\n- Use tabs.\n")
    [warning] = auto("remember", **new)["warnings"]
    assert warning.startswith(f"{rule_id('Use tabs.')} is in another file")


def test_new_words_without_the_old_guard_are_warned_of(tool, add_rules):
    add_rules("No force.\n  - forbid: `git push -f`")
    change = {"rule": "Never force push.", "replaces": rule_id("No force.")}
    assert "warnings" not in tool("remember", forbid=["git push -f"], **change)
    [warning] = tool.as_person("remember", apply=True, **change)["warnings"]
    assert warning.startswith(f"The guard of {rule_id('No force.')} is taken out too")


@pytest.mark.parametrize("body", ["Use tabs in Go files.", "- Use tabs in Go files.\n"])
def test_a_reworded_rule_is_still_a_rule_and_has_its_new_words_as_its_title(tool, body):
    proposal = tool("remember", rule="Use tabs.")["proposal"]
    revised = tool.as_person("revise", id=proposal["id"], body=body, apply=True)["proposal"]
    assert texts(tool) == [revised["title"]] == ["Use tabs in Go files."]


def test_prose_for_standing_rules_is_warned_of(tool):
    assert "warnings" not in tool.suggest("- Use tabs.", section="Standing rules")
    assert "Only a list item is a rule" in tool.suggest("Use tabs.", section="Standing rules")["warnings"][0]
