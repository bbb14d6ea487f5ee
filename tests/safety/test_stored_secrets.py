"""Secrets sent through the real product, and then looked for in every byte that it keeps."""

import json
import subprocess
import sys

import pytest

from qa.peer import SERVE, Peer
from skill_workshop_mcp.safety.secrets import REDACTED
from tests.safety import shapes

VALUES = (shapes.PASSWORD, shapes.PUNCTUATED, shapes.SPACED, shapes.WORDS, shapes.KEY, shapes.STRONG)
TEXTS = [shapes.filled(shape, value) for shape, value in shapes.CREDENTIALS]
NEARBY = [shapes.filled(shape, value) for shape, value in shapes.NEARBY]
CORRECTION = "From now on, always run the zebra migrations before the tests."


def batches(size):
    texts = TEXTS + NEARBY
    return ["\n\n".join(texts[start : start + size]) for start in range(0, len(texts), size)]


@pytest.fixture
def state(tmp_path, monkeypatch):
    monkeypatch.setenv("SKILL_WORKSHOP_STATE_DIR", str(tmp_path / "state"))
    return tmp_path / "state"


@pytest.fixture
def server(workspace, state):
    """It stays up while the files are read, so that any journal or write-ahead log is among them."""
    with Peer(SERVE) as peer:
        yield peer


def leaks(state):
    """The values of which either end is kept, having checked that the text around them is."""
    files = {path: path.read_bytes() for path in state.rglob("*") if path.is_file()}
    assert any(REDACTED.encode() in content for content in files.values())
    ends = [end for value in VALUES for end in (value[:5], value[-5:])]
    return {(name, end) for name, content in files.items() for end in ends if end.encode() in content}


def test_the_hook_keeps_no_secret_of_a_prompt_or_an_answer(workspace, state):
    def send(**event):
        command = [sys.executable, "-m", "skill_workshop_mcp", "hook"]
        subprocess.run(command, input=json.dumps(event), text=True, capture_output=True, check=True)

    for number, text in enumerate(batches(120)):  # Few, since each event starts a process.
        session = {"session_id": f"s{number}", "cwd": str(workspace)}
        send(hook_event_name="UserPromptSubmit", prompt=f"{CORRECTION}\n\n{text}", **session)
        send(hook_event_name="Stop", last_assistant_message=text, **session)
    assert leaks(state) == set()


def test_record_turn_keeps_no_secret(server, state):
    for number, text in enumerate(batches(20)):
        messages = [{"role": "user", "content": f"{CORRECTION}\n\n{text}"}, {"role": "assistant", "content": text}]
        server.call("record_turn", messages=messages, sessionId=f"s{number}")
    assert leaks(state) == set()


def test_a_proposals_title_and_reason_keep_no_secret(server, state):
    for number, text in enumerate(batches(20)):
        server.call("suggest", skillName="release", body=f"- Feed zebra {number}.", title=text, reason=text)
    assert leaks(state) == set()


def test_a_body_with_one_secret_is_quarantined_and_keeps_none(server, state):
    for number, text in enumerate(TEXTS[::3]):
        result = server.call("suggest", skillName=f"zebra-{number}", description="Use when testing.", body=text)
        assert result["status"] == "quarantined", text
    assert leaks(state) == set()
