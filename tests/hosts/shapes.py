"""Records and events in the shapes that the hosts write."""

import json


def write_jsonl(path, *records, mode="w"):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open(mode, encoding="utf-8", newline="") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)
    return path


def claude_user(content, cwd="/project", **extra):
    return {"type": "user", "sessionId": "c1", "cwd": str(cwd), "message": {"role": "user", "content": content}} | extra


def claude_call(call_id):
    content = [{"type": "tool_use", "id": call_id, "name": "Bash", "input": {}}]
    return {"type": "assistant", "sessionId": "c1", "message": {"role": "assistant", "content": content}}


def codex_header(cwd="/project", source="cli"):
    return {"type": "session_meta", "payload": {"id": "x1", "cwd": str(cwd), "source": source}}


def codex_item(kind, item_id, text=""):
    item = {"type": kind, "id": item_id, "content": [{"type": "text", "text": text}]}
    return {"type": "event_msg", "payload": {"type": "item_completed", "item": item}}


def gemini_header(project_hash="0" * 64):
    return {"sessionId": "g1", "projectHash": project_hash, "kind": "main"}


def gemini_user(message_id, sent, shown=None):
    display = {"displayContent": [{"text": shown}]} if shown else {}
    return {"id": message_id, "type": "user", "content": [{"text": sent}]} | display


def gemini_call(call_id, status="success"):
    return {"id": f"m-{call_id}", "type": "gemini", "content": "", "toolCalls": [{"id": call_id, "status": status}]}


def turn_events(host, prompt, *, cwd, session="s1", turn=1, reply="Done.", transcript=None):
    """Return a turn's hook events in order: the prompt is first and the end is last."""
    common = {"cwd": str(cwd), "session_id": session, "transcript_path": transcript and str(transcript)}
    if host in ("claude", "codex"):
        common |= {"prompt_id" if host == "claude" else "turn_id": f"t{turn}"}
        end = {"hook_event_name": "Stop", "stop_hook_active": False, "last_assistant_message": reply}
        return [common | {"hook_event_name": "UserPromptSubmit", "prompt": prompt}, common | end]
    if host == "gemini":
        common |= {"prompt": prompt, "timestamp": f"2026-01-01T00:00:{turn:02}Z"}
        end = {"hook_event_name": "AfterAgent", "prompt_response": reply}
        return [common | {"hook_event_name": "BeforeAgent"}, common | end]
    if host == "vscode":
        common = {"cwd": str(cwd), "sessionId": session, "timestamp": f"2026-01-01T00:00:{turn:02}Z"}
        return [common | {"hookEventName": "UserPromptSubmit", "prompt": prompt}, common | {"hookEventName": "Stop"}]
    if host == "cursor":
        common = {"workspace_roots": [str(cwd)], "conversation_id": session, "generation_id": f"t{turn}"}
        return [
            common | {"hook_event_name": "beforeSubmitPrompt", "prompt": prompt},
            common | {"hook_event_name": "afterAgentResponse", "text": reply},
            common | {"hook_event_name": "stop", "status": "completed", "loop_count": 0},
        ]
    output = {"message": {"id": f"t{turn}"}, "parts": [{"type": "text", "text": prompt}]}
    end = {"properties": {"sessionID": session}, "turn_id": f"t{turn}", "reply": reply}
    return [
        {"hook_event_name": "chat.message", "cwd": str(cwd), "input": {"sessionID": session}, "output": output},
        {"hook_event_name": "session.idle", "cwd": str(cwd)} | end,
    ]


def claude_step(call_id, tool="Bash", *, cwd="/project", failed=False, output="", **arguments):
    """Return the records of a call and of its result."""
    call = {"type": "tool_use", "id": call_id, "name": tool, "input": arguments}
    result = {"type": "tool_result", "tool_use_id": call_id, "content": output, "is_error": failed}
    return [
        {"type": "assistant", "sessionId": "c1", "cwd": str(cwd), "message": {"content": [call]}},
        claude_user([result], cwd, toolUseResult=output or {"stdout": ""}),
    ]
