"""Finds the hosts' transcripts and streams what is in them."""

import hashlib
import json
import os
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from skill_workshop_mcp.config.loading import find_workspace
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.hosts.transcript_formats import READERS, Reading, Record
from skill_workshop_mcp.text.typed import typed_text

MAX_LINE_BYTES = 16 * 1024 * 1024  # Room for a prompt with pasted images. A longer line counts as damaged.
MAX_TURN_BYTES = 4 * 1024 * 1024  # The most that the hook reads, however much a transcript has grown.
_HEAD_RECORDS = 200  # A transcript names its folder within its first few records.
_REMEMBERED_IDS = 10_000  # More prompts than a conversation has, and a bound on memory.


@dataclass(frozen=True)
class Prompt:
    conversation: str
    text: str
    host: str


@dataclass
class Tally:
    """What reading has met so far."""

    damaged: int = 0
    unknown: int = 0
    bytes_read: int = 0


def find_transcripts(workspace: Path) -> list[Path]:
    """Return the transcripts of conversations held in `workspace` or its subfolders."""
    workspace = workspace.resolve()
    claude = _folder("CLAUDE_CONFIG_DIR", Path.home() / ".claude")
    codex = _folder("CODEX_HOME", Path.home() / ".codex")
    gemini = _folder("GEMINI_CLI_HOME", Path.home()) / ".gemini"
    # Claude Code's folder names cannot tell `app/web` from `app-web`, so each file is asked.
    files = [*claude.glob("projects/*/*.jsonl"), *codex.glob("*sessions/**/rollout-*.jsonl")]
    found = [file for file in files if _belongs(_started_in(file), workspace)]
    found += [file for file in gemini.glob("tmp/*/chats/session-*.jsonl") if _gemini_belongs(file, workspace)]
    return sorted(found)


def read_prompts(path: Path, tally: Tally) -> Iterator[Prompt]:
    """Yield what the person typed, each prompt once."""
    try:
        with path.open("rb") as file:
            yield from _last_versions(_prompts(_readings(file, tally), path.stem))
    except OSError as exc:
        raise WorkshopError(f"Cannot read the transcript {path}: {exc.strerror}. Check the path.") from None


def count_tool_calls(path: Path, offset: int | None) -> tuple[int, int]:
    """Return the number of tool calls after `offset`, and the offset to pass next time.

    With no offset, or one from before the file was rewritten, only the calls since the last prompt count.
    """
    with path.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        known = offset if offset is not None and offset <= size else None
        start = file.seek(max(known or 0, size - MAX_TURN_BYTES))
        calls: set[str | int] = set()
        for _, reading in _readings(file, Tally()):
            if known is None and typed_text(reading.prompt):
                calls.clear()
            for call in reading.tool_calls:
                calls.add(call or len(calls))
            start = file.tell()
    # The offset stops after the last whole record, because the host may be half-way through the next.
    return len(calls), start


def _prompts(readings: Iterable[tuple[str, Reading]], conversation: str) -> Iterator[tuple[str, Prompt]]:
    is_subagent = False
    for host, reading in readings:
        conversation = reading.conversation or conversation
        is_subagent |= reading.is_subagent
        if reading.prompt and not is_subagent and (text := typed_text(reading.prompt)):
            yield reading.prompt_id, Prompt(conversation, text, host)


def _last_versions(prompts: Iterable[tuple[str, Prompt]]) -> Iterator[Prompt]:
    """Hold each prompt until the next arrives, since a record with the same id replaces it."""
    seen: OrderedDict[str, None] = OrderedDict()
    held_id, held = "", None
    for prompt_id, prompt in prompts:
        if prompt_id and prompt_id in seen:
            held = prompt if prompt_id == held_id else held
            continue
        if held:
            yield held
        held_id, held = prompt_id, prompt
        seen[prompt_id] = None
        if len(seen) > _REMEMBERED_IDS:
            seen.popitem(last=False)
    if held:
        yield held


def _readings(file: BinaryIO, tally: Tally) -> Iterator[tuple[str, Reading]]:
    """Yield each known record with its host. The first record that a host knows settles the file's format."""
    readers = READERS
    for record in _records(file, tally):
        for host, read in readers.items():
            if reading := read(record):
                readers = {host: read}
                yield host, reading
                break
        else:
            tally.unknown += 1


def _records(file: BinaryIO, tally: Tally) -> Iterator[Record]:
    for line in _lines(file, tally):
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            tally.damaged += 1
            continue
        if isinstance(record, dict):
            yield record
        else:
            tally.unknown += 1


def _lines(file: BinaryIO, tally: Tally) -> Iterator[bytes]:
    """Yield the lines that are not blank, cutting off one that is too long."""
    starts_line = True
    while piece := file.readline(MAX_LINE_BYTES):
        tally.bytes_read += len(piece)
        if starts_line and not piece.removeprefix(b"\xef\xbb\xbf").isspace():
            yield piece
        starts_line = piece.endswith(b"\n")


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default)


def _started_in(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:
        head = islice(_readings(file, Tally()), _HEAD_RECORDS)
        return next((reading.folder for _, reading in head if reading.folder), "")
    return ""


def _gemini_belongs(path: Path, workspace: Path) -> bool:
    """Gemini CLI names the project's folder in a file beside the chats, and in a transcript only by a hash."""
    with suppress(OSError):
        return _belongs(os.fsdecode((path.parent.parent / ".project_root").read_bytes().strip()), workspace)
    with suppress(OSError), path.open("rb") as file:
        header = next(_records(file, Tally()), {})
        return header.get("projectHash") == hashlib.sha256(os.fsencode(workspace)).hexdigest()
    return False


def _belongs(folder: str, workspace: Path) -> bool:
    if not os.path.isabs(folder) or "\0" in folder:
        return False
    path = Path(folder).resolve()
    if not path.is_relative_to(workspace):
        return False
    # A repository inside the workspace is another project.
    root = find_workspace(path)
    return workspace.is_relative_to(root) or not (root / ".git").exists()
