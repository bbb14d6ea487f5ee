import json
import subprocess
import sys

import pytest

from qa.peer import SERVE, ProtocolError
from skill_workshop_mcp.actions import ACTIONS
from skill_workshop_mcp.actions.arguments import Arguments
from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.server import definition
from skill_workshop_mcp.server.hosts import ClientHost
from skill_workshop_mcp.server.instructions import instructions
from tests.samples import CORRECTION, RULE, UNSAFE, said


def test_a_correction_becomes_a_served_skill_and_is_logged(era, start, workspace):
    server = start()
    [proposal] = server.call("record_turn", messages=said(CORRECTION))["captured"]
    assert not (workspace / "skills").exists()
    result = server.call_raw(action="apply", id=proposal["id"][:8])
    assert json.loads(result["content"][0]["text"]) == result["structuredContent"]
    assert result["structuredContent"]["skillPath"] == str(workspace / "skills/learned-workflows/SKILL.md")
    assert f"- {RULE}\n" in server.read("skill://learned-workflows/SKILL.md")
    server.call("suggest", skillName="setup", body=UNSAFE)
    assert server.close() == 0
    assert server.log == [
        "skill-workshop: queued learned-workflows",
        "skill-workshop: applied learned-workflows",
        "skill-workshop: quarantined setup",
    ]


def test_bad_input_is_an_error_result_and_the_server_stays_up(era, start, workspace):
    server = start()
    for arguments, words in [
        ({"action": "fly"}, "unknown action"),
        ({"action": "apply"}, "id required"),
        ({"action": "suggest", "skillName": 7, "body": "x"}, "skillName"),
        ({"action": "suggest", "skillName": "big", "body": "x" * 2_000_000}, "1 MB"),
    ]:
        result = server.call_raw(**arguments)
        assert result["isError"]
        assert words in result["content"][0]["text"]
    with pytest.raises(ProtocolError, match="Unknown tool"):
        server.request("tools/call", name="other", arguments={})
    assert server.call_raw()["structuredContent"]["workspaceDir"] == str(workspace)


def test_when_disabled_there_is_no_tool_but_skills_are_served(era, start, add_skill):
    add_skill("release")
    server = start("--no-enabled")
    assert server.request("tools/list")["tools"] == []
    assert "instructions" not in server.greeting
    assert server.call_raw()["isError"]
    assert "Run the tests." in server.read("skill://release/SKILL.md")


def test_started_in_the_home_folder_it_asks_for_a_workspace(start, home):
    server = start(cwd=home)
    with pytest.raises(ProtocolError, match="--workspace"):
        server.call("status")
    assert [uri for r in server.pages("resources/list", "resources") if (uri := r["uri"]).startswith("skill:")] == []


def test_a_bad_setting_stops_the_start(workspace):
    result = subprocess.run([*SERVE, "--max-pending", "0"], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (2, "")
    assert all(words in result.stderr for words in ("maxPending", '"0"', "1..200"))


def test_with_a_damaged_store_skills_are_still_found_and_read(start, settings, add_skill):
    add_skill("release")
    store = settings.state_file(".db")
    store.write_bytes(b"not a database" * 100)
    server = start()
    with pytest.raises(ProtocolError, match="damaged"):
        server.call("status")
    assert server.call("search", query="release")["skills"][0]["name"] == "release"
    assert "Run the tests." in server.call("read", skillName="release")["content"]
    server.close()
    assert store.read_bytes() == b"not a database" * 100


@pytest.mark.parametrize(("policy", "words"), [("pending", "explicit approval"), ("auto", "clearly reusable")])
def test_the_definition_is_small_and_its_opening_stands_alone(workspace, policy, words):
    text = instructions(load_settings({"approvalPolicy": policy}), ClientHost())
    tool = definition.tool().model_dump(by_alias=True, exclude_none=True)
    assert len(json.dumps(tool)) + len(text) < 6000
    assert len(text.partition("\n")[0]) <= 250
    assert words in text


def test_the_definition_names_every_action_and_argument():
    tool = definition.tool()
    assert tool.input_schema["properties"].keys() == {field.alias for field in Arguments.model_fields.values()}
    assert [action for action in ACTIONS if action not in tool.description] == []


def test_without_fts5_search_says_so_and_the_rest_works(start, add_skill):
    add_skill("deploy")
    lacking = "from skill_workshop_mcp import sqlite; sqlite.has_fts5 = lambda: False"
    lacking += (
        "; from skill_workshop_mcp.skills.search import tables; tables.SCHEMA = ['CREATE VIRTUAL TABLE t USING absent']"
    )
    server = start(command=[sys.executable, "-c", f"{lacking}; import skill_workshop_mcp.__main__", "serve"])
    with pytest.raises(ProtocolError, match="built without FTS5"):
        server.call("search", query="deploy")
    assert "Run the tests." in server.read("skill://deploy/SKILL.md")
    assert server.call("suggest", skillName="release", body="- Tag it.", apply=True)["status"] == "applied"
    server.call("record_turn", messages=[{"role": "user", "content": "From now on, sort the imports with isort."}])
    assert server.call("status")["pending"] == 1
