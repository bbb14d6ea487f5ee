import pytest

from skill_workshop_mcp.hosts.transcripts import (
    ReadingTally,
    find_transcripts,
    read_latest,
    read_prompts,
    read_steps,
)
from tests.hosts.shapes import claude_step, claude_user, codex_header, gemini_header, write_jsonl

REFUSAL = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nUse pnpm."


def codex(item_id, kind, **item):
    return {"type": "event_msg", "payload": {"type": "item_completed", "item": {"type": kind, "id": item_id, **item}}}


def gemini(call_id, name, output="", **arguments):
    result = [{"functionResponse": {"response": {"output": output}}}]
    call = {"id": call_id, "name": name, "args": arguments}
    versions = (call | {"status": "scheduled"}, call | {"status": "success", "result": result})
    return [{"id": f"m{call_id}", "type": "gemini", "toolCalls": [version]} for version in versions]


def queue(operation, content=None, **extra):
    return {"type": "queue-operation", "operation": operation, "sessionId": "c1", "content": content} | extra


def attached(text, mode="prompt"):
    return {"type": "attachment", "attachment": {"type": "queued_command", "commandMode": mode, "prompt": text}}


first, second = claude_step("1", command="make", failed=True), claude_step("2", "Write", file_path="a", content="x")
HOSTS = {
    "claude": [first[0], second[0], second[1], first[1], first[0], claude_step("3", command="ls")[0]],
    "codex": [
        codex_header(),
        codex("1", "CommandExecution", command=["/bin/bash", "-lc", "make"], exit_code=1),
        codex("2", "FileChange", changes={"a": {"type": "update", "unified_diff": "@@ -1 +1 @@\n-a\n+b\n"}}),
        codex("3", "McpToolCall"),
        codex("4", "CommandExecution", command=["ls"], exit_code=0),
    ],
    "gemini": [
        gemini_header(),
        *gemini("1", "run_shell_command", "Output: no\nExit Code: 2\nProcess Group PGID: 7", command="make"),
        *gemini("2", "write_file", file_path="a", content="x"),
        *gemini("3", "run_shell_command", "Output: a", command="ls"),
    ],
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "session.jsonl"


@pytest.mark.parametrize("host", HOSTS)
def test_commands_and_edits_come_in_order_and_once(file, host):
    steps = read_steps(write_jsonl(file, *HOSTS[host]), ReadingTally())
    found = [(step.action.command or step.action.changes[0].path, step.failed) for step in steps]
    assert found == [("make", True), ("a", False), ("ls", False)]


def test_commands_are_those_of_the_last_turn_and_then_the_new_ones(file):
    write_jsonl(file, *claude_step("0", command="old"), claude_user("Go."), *first, attached("Quickly."), *second)
    latest = read_latest(file, None)
    assert (latest.commands, latest.asides) == ([("make", True)], ["Quickly."])
    write_jsonl(file, *claude_step("3", command="ls"), mode="a")
    assert read_latest(file, latest.offset).commands == [("ls", False)]


@pytest.mark.parametrize(
    ("records", "prompts"),
    [
        (claude_step("1", failed=True, output=REFUSAL), ["Use pnpm."]),
        (claude_step("1", output=REFUSAL), []),
        (claude_step("1", failed=True, output=f"Exit code 1\n{REFUSAL}"), []),
        ([record | {"isSidechain": True} for record in claude_step("1", failed=True, output=REFUSAL)], []),
        ([queue("enqueue", "A"), queue("remove", "A", reason="absorbed_mid_turn")], ["A"]),
        ([queue("enqueue", "A"), queue("remove"), claude_user("B")], ["A", "B"]),
        ([queue("enqueue", "A"), queue("remove", "A"), attached("A")], ["A"]),
        ([queue("enqueue", "A"), attached("A"), queue("remove", "A")], ["A"]),
        (
            [queue("enqueue", "A"), queue("dequeue"), claude_user("A"), queue("enqueue", "B"), queue("remove")],
            ["A", "B"],
        ),
        ([queue("enqueue", "A"), queue("popAll", "A"), queue("enqueue", "B"), queue("remove")], ["B"]),
        ([queue("enqueue", "A"), queue("remove", "A", reason="cancelled")], []),
        ([queue("enqueue", "<new-kind>A</new-kind>"), queue("enqueue", "B"), queue("remove"), queue("remove")], ["B"]),
        ([queue("enqueue", "A"), queue("remove"), attached("A", "task-notification")], []),
        ([queue("enqueue", "A", isSidechain=True), queue("remove")], []),
    ],
)
def test_what_a_person_says_in_mid_turn_is_a_prompt_once(file, records, prompts):
    found = list(read_prompts(write_jsonl(file, *records), ReadingTally()))
    assert [prompt.text for prompt in found] == prompts


def test_the_transcripts_of_every_checkout_are_found(home, workspace, tmp_path):
    folders = [workspace, tmp_path / "hotfix", tmp_path / "unrelated"]
    files = [write_jsonl(home / f".claude/projects/p/{n}.jsonl", claude_user("Go.", f)) for n, f in enumerate(folders)]
    assert find_transcripts(*folders[:2]) == files[:2]
