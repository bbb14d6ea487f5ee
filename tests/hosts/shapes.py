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
