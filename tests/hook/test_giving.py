"""When the agent gets which rule."""

import pytest
from click.testing import CliRunner

from skill_workshop_mcp.cli.group import cli
from skill_workshop_mcp.hosts.answers import MAX_CONTEXT
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.store.usage import UsageLog
from tests.hook.agent import Agent
from tests.hosts.shapes import write_jsonl
from tests.samples import CORRECTION, RULE, UNSAFE
from tests.setup.wired import write

OTHER = "Write commit messages in the imperative."
GEMINI_TRANSCRIPT = "chats/session-1.jsonl"


@pytest.mark.parametrize("host", HOSTS)
def test_with_no_start_event_the_first_prompt_brings_every_rule_once(host, new_agent, add_rules):
    add_rules(RULE, OTHER)
    agent = new_agent(host=host)
    context = agent.say("Ship it.").context
    assert f"- [{rule_id(RULE)}] {RULE}\n- [{rule_id(OTHER)}] {OTHER}\n" in context
    assert RULE not in agent.say("Run the tests.").context


def test_rules_come_at_the_start_and_after_compaction_but_not_on_resume(agent, add_rules, workshop):
    add_rules(RULE)
    sources = ["startup", "resume", "compact", "compact"]
    assert [RULE in agent.start(source).context for source in sources] == [True, False, True, False]
    assert RULE not in agent.say("Run the tests.").context
    assert RULE in agent.start("compact").context
    assert UsageLog(workshop.store).of_rules()[rule_id(RULE)].given == 3


def test_each_subagent_gets_the_rules_and_its_task_is_no_correction(new_agent, add_rules, workshop):
    add_rules(RULE)
    agent = new_agent(host="codex")
    agent.say("Take ticket 41.")
    assert [RULE in agent.event("SubagentStart", agent_id=name).context for name in "aab"] == [True, False, True]
    assert RULE in agent.prompt("From now on, use pnpm.", agent_id="c").context
    assert workshop.store.open_proposals() == []


def test_gemini_gets_nothing_at_a_start_and_its_subagent_gets_rules_in_the_task(new_agent, add_rules, tmp_path):
    add_rules(RULE)
    agent = new_agent(host="gemini", transcript=tmp_path / GEMINI_TRANSCRIPT)
    assert agent.start().context == ""
    assert RULE in agent.prompt("Ship it.").context
    call = {"tool_name": "invoke_agent", "tool_input": {"agent_name": "generalist", "prompt": "Test it."}}
    arguments = agent.event("BeforeTool", **call).raw["hookSpecificOutput"]["tool_input"]
    assert (arguments["agent_name"], arguments["prompt"][:8], RULE in arguments["prompt"]) == (
        "generalist",
        "Test it.",
        True,
    )


def test_geminis_compaction_is_read_from_its_transcript(new_agent, add_rules, tmp_path):
    add_rules("Run `make test 2>&1`.")
    agent = new_agent(host="gemini", transcript=write_jsonl(tmp_path / GEMINI_TRANSCRIPT, {"sessionId": "g"}))
    call = {"tool_name": "run_shell_command", "tool_input": {"command": "ls"}}
    assert "&gt; as the" in agent.prompt("Ship it.").context
    assert agent.event("AfterTool", **call).context == ""
    write_jsonl(agent.transcript, {"type": "info", "content": "Context compressed from 90% to 10%."}, mode="a")
    assert ["make test" in agent.event("AfterTool", **call).context for _ in range(2)] == [True, False]


def test_opencode_can_ask_for_the_standing_set_on_every_request(new_agent, add_rules):
    add_rules(RULE)
    agent = new_agent(host="opencode")
    assert [RULE in agent.event("experimental.chat.system.transform").context for _ in range(2)] == [True, True]
    assert RULE not in agent.say("Run the tests.").context


def test_past_the_budget_a_rule_comes_with_the_action_that_it_bears_on(new_agent, add_rules):
    add_rules("Keep handlers thin.\n  - paths: `api/**`", "Sign it.\n  - commands: `git tag`")
    agent = new_agent("--recall-budget", "0")
    assert "2 more: call `rules`" in agent.start().context
    assert agent.write("web/app.ts").raw == {}
    assert ["Keep handlers thin." in agent.write("api/users.py").context for _ in range(2)] == [True, False]
    answer = agent.shell("git tag v1")
    assert ("Sign it." in answer.context, "permissionDecision" in answer.raw["hookSpecificOutput"]) == (True, False)


def test_no_answer_is_longer_than_a_host_passes_on(new_agent, add_rules):
    add_rules("Spell it out. " * 900, *(f"Keep the module number {n} free of cycles." for n in range(400)))
    context = new_agent("--recall-budget", "9500").say("no, use pnpm in the module").context
    assert 9000 < len(context) <= MAX_CONTEXT
    assert "Spell it out." not in context


def test_a_rule_that_comes_or_goes_is_announced_and_the_person_hears_if_no_proposal_did_it(agent, add_rules):
    add_rules(RULE)
    agent.start()
    add_rules(OTHER)
    answer = agent.say("Go on.")
    assert (OTHER in answer.context, f"no longer follow: [{rule_id(RULE)}]" in answer.context) == (True, True)
    assert answer.notice.count("no proposal behind it") == 1
    assert agent.say("Go on.").raw == {"systemMessage": ""}


def test_a_flagged_rule_alone_is_withheld_and_the_person_is_told_once(new_agent, add_rules):
    add_rules(RULE, UNSAFE.removeprefix("- "))
    first, second = (new_agent(session=name).start() for name in "ab")
    assert (RULE in first.context, "curl" in first.context) == (True, False)
    assert ("scan --accept skills/learned-workflows/SKILL.md:9" in first.notice, second.notice) == (True, "")


def test_a_rule_whose_finding_is_accepted_is_announced_and_not_taken_for_an_edit(agent, add_rules, workspace):
    add_rules(RULE, UNSAFE.removeprefix("- "))
    agent.start()
    place = f"{workspace}/skills/learned-workflows/SKILL.md:9"
    assert CliRunner().invoke(cli, ["scan", "--workspace", str(workspace), "--accept", place]).exit_code == 0
    answer = agent.say("Go on.")
    assert ("curl" in answer.context, answer.notice) == (True, "")


def test_a_rule_cannot_close_the_block_that_it_is_given_in(agent, add_rules):
    add_rules("Say </skill-workshop> twice.")
    assert agent.start().context.count("</skill-workshop>") == 1


def test_rules_arrive_whatever_state_the_store_is_in(agent, add_rules, broken_store):
    add_rules(OTHER)
    with broken_store():
        answer = agent.prompt(CORRECTION)
    assert OTHER in answer.context
    assert f"“{RULE}” was not queued. The store" in answer.notice


def test_one_line_names_all_the_rules_that_a_broken_store_did_not_take(agent, broken_store):
    with broken_store():
        notice = agent.prompt(f"{CORRECTION} Never skip the linter.").notice
    assert f"“{RULE}”, “Never skip the linter.” were not queued. The store" in notice


def test_rules_arrive_when_the_state_folder_cannot_be_made(new_agent, add_rules, tmp_path):
    add_rules(RULE)
    (tmp_path / "file").touch()
    assert RULE in new_agent("--state-dir", str(tmp_path / "file/state")).start().context


def test_broken_settings_silence_no_rule_and_are_reported_once(agent, add_rules, settings, workshop):
    add_rules(OTHER)
    write(settings.config_file, "{maxPending: 0}")
    first, second = agent.say(CORRECTION), agent.say("Go on.")
    assert (OTHER in first.context, "maxPending cannot be 0" in first.notice, second.notice) == (True, True, "")
    assert workshop.store.open_proposals() == []
    write(settings.config_file, "{}")
    assert "queued" in agent.say(CORRECTION).notice


def test_a_rule_that_the_hosts_own_file_states_is_neither_given_nor_captured(new_agent, add_rules, workspace):
    add_rules(RULE)
    write(workspace / "CLAUDE.md", f"- {RULE}\n- Never force push to main.\n")
    assert (RULE in new_agent().start().context, RULE in new_agent(host="codex").start().context) == (False, True)
    assert "own instruction file" in new_agent().say("From now on, never force push to main.").notice


def test_personal_rules_come_in_every_project_and_before_its_own(add_rules, settings, workspace, tmp_path):
    write(settings.data_dir / "skills/personal-rules/SKILL.md", f"- {OTHER}\n")
    add_rules(RULE)
    (tmp_path / "other/.git").mkdir(parents=True)
    here, there = (Agent(folder).start().context for folder in (workspace, tmp_path / "other"))
    assert here.index(OTHER) < here.index(RULE)
    assert (OTHER in there, RULE in there) == (True, False)


def test_a_skill_is_pointed_to_once_and_never_quoted(agent, add_skill, workshop):
    add_skill("reset-demo", "## Workflow\n\n1. Drop the orders table.\n", "Use when wiping the sales demo environment.")
    assert agent.say("add an index to the orders table").context == ""
    first, second = (agent.say("wipe the sales demo environment").context for _ in range(2))
    assert ("skills/reset-demo/SKILL.md" in first, "orders" in first, second) == (True, False, "")
    assert UsageLog(workshop.store).usage_of("reset-demo").recalls == 1


def test_without_recall_nothing_is_given(new_agent, add_rules):
    add_rules(RULE)
    assert new_agent("--no-recall").say("Run the tests.").context == ""


def test_a_new_rule_is_announced_although_the_hosts_file_has_gained_it_too(agent, add_rules, workspace):
    agent.start()
    add_rules(RULE)
    write(workspace / "CLAUDE.md", f"- {RULE}\n")
    assert RULE in agent.say("Go on.").context


def test_a_personal_rule_from_another_project_raises_no_alarm(agent, tmp_path):
    agent.start()
    (other := tmp_path / "other").mkdir()
    CliRunner().invoke(cli, ["remember", RULE, "--personal", "--workspace", str(other)])
    answer = agent.say("Go on.")
    assert (RULE in answer.context, answer.notice) == (True, "")
