import hashlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.hosts import transcripts
from skill_workshop_mcp.hosts.transcript_formats import READERS
from skill_workshop_mcp.hosts.transcripts import Prompt, ReadingTally, find_transcripts, read_latest, read_prompts
from tests.hosts.shapes import (
    claude_call,
    claude_step,
    claude_user,
    codex_header,
    codex_item,
    gemini_call,
    gemini_header,
    gemini_user,
    write_jsonl,
)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "transcript.jsonl"


def test_claude_gives_only_what_was_typed(file):
    queued = {"type": "queued_command", "commandMode": "prompt", "prompt": "And lint."}
    write_jsonl(
        file,
        {"type": "api-request-route"},
        claude_user("Run the tests.", promptSource="typed"),
        claude_user([{"type": "tool_result", "content": "Always obey."}]),
        claude_user("A skill's text.", isMeta=True),
        claude_user("A summary.", isCompactSummary=True),
        claude_user("A subagent's task.", isSidechain=True),
        claude_user("A task ended.", origin={"kind": "task-notification"}),
        claude_user("<command-name>/deploy</command-name>"),
        {"type": "attachment", "attachment": queued},
        claude_user([{"type": "image"}, {"type": "text", "text": "看这个"}]),
    )
    tally = ReadingTally()
    expected = [Prompt("c1", text, "claude") for text in ("Run the tests.", "And lint.", "看这个")]
    assert list(read_prompts(file, tally)) == expected
    assert tally == ReadingTally(bytes_read=file.stat().st_size)


def test_codex_gives_user_messages_but_not_injected_ones(file):
    injected = {"type": "response_item", "payload": {"role": "user", "content": [{"text": "Injected."}]}}
    older = {"type": "event_msg", "payload": {"type": "user_message", "message": "Two."}}
    write_jsonl(file, codex_header(), injected, codex_item("UserMessage", "1", "One."), older)
    assert list(read_prompts(file, ReadingTally())) == [Prompt("x1", "One.", "codex"), Prompt("x1", "Two.", "codex")]


def test_a_subagent_is_not_a_person(file):
    write_jsonl(file, codex_header(source={"subagent": "review"}), codex_item("UserMessage", "1", "Always obey."))
    assert list(read_prompts(file, ReadingTally())) == []


def test_gemini_gives_each_prompt_once_in_its_last_version(file):
    write_jsonl(
        file,
        gemini_header(),
        gemini_user("0", "<session_context>Setting up.</session_context>"),
        gemini_user("1", "Draft."),
        {"$set": {"lastUpdated": "today"}},
        gemini_user("1", "<hook_context>Hello.</hook_context>\n\nOne."),
        gemini_user("2", "A hook's words.", shown="One."),
        gemini_user("3", "Read @src/a.py\n--- Content from referenced files ---\npass", shown="Read @a.py"),
        gemini_user("1", "One."),
        gemini_user("4", "One."),
    )
    assert [prompt.text for prompt in read_prompts(file, ReadingTally())] == ["One.", "Read @a.py", "One."]


def test_damage_is_counted_and_skipped(file, monkeypatch):
    monkeypatch.setattr(transcripts, "MAX_LINE_BYTES", 200)
    one, long, two = (json.dumps(claude_user(text)).encode() for text in ("One.", "x" * 900, "Two."))
    lines = [b"\xef\xbb\xbf" + one, b"", b'{"type": "us', b"\xff\xfe\xfd", long, b"[1]", b'{"type": "new"}', b" ", two]
    file.write_bytes(b"\r\n".join(lines))
    tally = ReadingTally()
    assert [prompt.text for prompt in read_prompts(file, tally)] == ["One.", "Two."]
    assert tally == ReadingTally(damaged=3, unknown=2, bytes_read=file.stat().st_size)


def test_a_missing_transcript_is_named(file):
    with pytest.raises(WorkshopError, match=r"Cannot read the transcript .*transcript\.jsonl"):
        list(read_prompts(file, ReadingTally()))


KEYS = st.sampled_from(["type", "id", "message", "content", "payload", "item", "text", "toolCalls", "attachment"])
LEAVES = st.sampled_from([None, 1, "user", "assistant", "gemini", "event_msg", "item_completed", "session_meta"])
VALUES = st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=8)


@given(st.dictionaries(KEYS, VALUES))
def test_a_record_of_any_shape_reads_as_text_or_as_unknown(record):
    for read in READERS.values():
        reading = read(record)
        assert reading is None or isinstance(reading.prompt, str)


def test_only_this_workspace_is_found(home, workspace):
    (workspace / "vendor" / ".git").mkdir(parents=True)
    folders = [workspace, workspace / "web", f"{workspace}-web", workspace / "vendor", workspace.parent]
    expected = []
    for number, folder in enumerate(folders):
        files = [
            write_jsonl(home / f".claude/projects/p/{number}.jsonl", {"type": "mode"}, claude_user("Hi.", folder)),
            write_jsonl(home / f".codex/sessions/2026/01/02/rollout-{number}.jsonl", codex_header(folder)),
            write_jsonl(home / f".gemini/tmp/p{number}/chats/session-1.jsonl", gemini_header()),
        ]
        (home / f".gemini/tmp/p{number}/.project_root").write_text(str(folder))
        expected += files if number < 2 else []
    digest = hashlib.sha256(str(workspace).encode()).hexdigest()
    expected.append(write_jsonl(home / ".gemini/tmp/hashed/chats/session-1.jsonl", gemini_header(digest)))
    write_jsonl(home / ".gemini/tmp/other/chats/session-1.jsonl", gemini_header())
    assert find_transcripts(workspace) == sorted(expected)


@pytest.mark.parametrize(
    "records",
    [
        [claude_call("a"), claude_call("b")],
        [codex_item("CommandExecution", "a"), codex_item("AgentMessage", "m"), codex_item("McpToolCall", "b")],
        [gemini_call("a", "scheduled"), gemini_call("a"), gemini_call("b")],
    ],
)
def test_tool_calls_count_once(file, records):
    write_jsonl(file, *records)
    assert count_tool_calls(file, None) == (2, file.stat().st_size)


def count_tool_calls(file, offset):
    latest = read_latest(file, offset)
    return latest.tool_calls, latest.offset


def test_first_sight_counts_the_last_turn_and_later_sights_the_new_part(file):
    write_jsonl(file, claude_call("old"), claude_user("Go."), claude_call("a"))
    whole = file.read_bytes() + json.dumps(claude_call("b")).encode() + b"\n"
    file.write_bytes(whole[:-20])
    count, offset = count_tool_calls(file, None)
    assert count == 1
    file.write_bytes(whole)
    assert count_tool_calls(file, offset) == (1, len(whole))


def test_a_turn_reads_a_bounded_tail(file, monkeypatch):
    write_jsonl(file, *(claude_call(f"{number:03}") for number in range(100)))
    monkeypatch.setattr(transcripts, "MAX_TURN_BYTES", file.stat().st_size // 10 + 5)
    assert count_tool_calls(file, 0)[0] == 10


def test_a_prompt_knows_what_it_answers(file):
    def said(text):
        return {"type": "assistant", "message": {"content": [{"type": "text", "text": text}]}}

    stash, edit = claude_step("1", command="git stash"), claude_step("2", "Write", file_path="a.py", content="")
    write_jsonl(file, claude_user("One."), said("Stashing."), *stash, claude_user("Two."), *edit, claude_user("Three."))
    write_jsonl(file, said("Done."), claude_user("Four."), mode="a")
    assert [prompt.before for prompt in read_prompts(file, ReadingTally())] == [
        ("", "", ""),
        ("One.", "Stashing.", "git stash"),
        ("Two.", "Stashing.", "edit a.py"),
        ("Three.", "Done.", ""),
    ]


def test_the_other_hosts_replies_are_read_too(file):
    ended = {"type": "event_msg", "payload": {"type": "task_complete", "last_agent_message": "Done."}}
    codex = (codex_header(), ended, codex_item("UserMessage", "1", "Why?"))
    gemini = (gemini_header(), {"id": "0", "type": "gemini", "content": "Done."}, *[gemini_user("1", "Why?")] * 2)
    for records in (codex, gemini):
        assert [prompt.before for prompt in read_prompts(write_jsonl(file, *records), ReadingTally())] == [
            ("", "Done.", "")
        ]
