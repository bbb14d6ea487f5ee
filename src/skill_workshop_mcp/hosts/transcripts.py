"""Finds the hosts' transcripts and streams what is in them."""

import hashlib
import json
import math
import os
import time
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from skill_workshop_mcp.config.loading import find_workspace, user_folder
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.hosts.timeline import Step, steps_in, with_queued_prompts
from skill_workshop_mcp.hosts.transcript_formats import READERS, Reading, Record
from skill_workshop_mcp.text.json_data import text_at
from skill_workshop_mcp.text.typed import typed_text

MAX_LINE_BYTES = 16 * 1024 * 1024  # Room for a prompt with pasted images. A longer line counts as damaged.
MAX_TURN_BYTES = 4 * 1024 * 1024  # The most that the hook reads, however much a transcript has grown.
_HEAD_RECORDS = 200  # A transcript names its folder within its first few records.
_REMEMBERED_IDS = 10_000  # More prompts than a conversation has, and a bound on memory.


class Before(NamedTuple):
    """What a prompt answers, unmasked: the last of each that came before it."""

    person: str = ""
    agent: str = ""
    action: str = ""
    """A command, or the files of an edit, if the agent wrote nothing after it."""


@dataclass(frozen=True)
class Prompt:
    conversation: str
    text: str
    host: str
    id: str = field(default="", compare=False)
    """The host's, if it gives one. It stays the same in the copy that a resumed or forked conversation starts with."""
    before: Before = field(default=Before(), compare=False)
    is_refusal: bool = field(default=False, compare=False)


@dataclass
class ReadingTally:
    """What reading has met so far."""

    damaged: int = 0
    unknown: int = 0
    bytes_read: int = 0
    deadline: float = math.inf
    """When to stop, by `time.monotonic`."""
    was_cut: bool = False

    def is_late(self) -> bool:
        self.was_cut |= time.monotonic() > self.deadline
        return self.was_cut


class Latest(NamedTuple):
    tool_calls: int = 0
    commands: Sequence[tuple[str, bool]] = ()
    """Each one unmasked, with whether it failed."""
    asides: Sequence[str] = ()
    """What the person said in mid-turn, or on refusing a call."""
    offset: int = 0
    """Where to read on from."""


def find_transcripts(*checkouts: Path) -> list[Path]:
    """Return the transcripts of conversations held in any of `checkouts` or their subfolders."""
    return sorted(latest_transcripts(checkouts, ReadingTally()))


def latest_transcripts(checkouts: Sequence[Path], tally: ReadingTally) -> Iterator[Path]:
    """Yield the same, the latest first."""
    checkouts = [checkout.resolve() for checkout in checkouts]
    claude = user_folder("CLAUDE_CONFIG_DIR", ".claude")
    codex = user_folder("CODEX_HOME", ".codex")
    gemini = set((user_folder("GEMINI_CLI_HOME") / ".gemini").glob("tmp/*/chats/session-*.jsonl"))
    files = [*claude.glob("projects/*/*.jsonl"), *codex.glob("*sessions/**/rollout-*.jsonl"), *gemini]
    for file in sorted(files, key=_changed_at, reverse=True):
        if tally.is_late():
            return
        # Claude Code's folder names cannot tell `app/web` from `app-web`, so each file is asked.
        folder = _gemini_folder(file, checkouts) if file in gemini else _started_in(file)
        if any(_belongs(folder, checkout) for checkout in checkouts):
            yield file


def with_subagents(transcripts: Iterable[Path]) -> Iterator[Path]:
    """Claude Code keeps the transcripts of a conversation's subagents in a folder beside its own."""
    for file in transcripts:
        yield file
        yield from sorted(file.with_suffix("").glob("subagents/*.jsonl"))


def transcripts_under(paths: Iterable[Path]) -> list[Path]:
    """Return the files that a person named, and the transcripts in the folders that they named."""
    found = (
        file for path in paths for file in (sorted(path.rglob("*.[jJ][sS][oO][nN][lL]")) if path.is_dir() else [path])
    )
    return list(dict.fromkeys(file.resolve() for file in found if file.is_file()))


def read_prompts(path: Path, tally: ReadingTally) -> Iterator[Prompt]:
    """Yield what the person typed, each prompt once."""
    with _opened(path) as file:
        yield from _last_versions(_prompts(with_queued_prompts(_readings(file, tally)), path.stem))


def read_steps(path: Path, tally: ReadingTally) -> Iterator[Step]:
    """Yield the commands and edits in order, each once."""
    with _opened(path) as file:
        yield from steps_in(reading for _, reading in _readings(file, tally))


def read_latest(path: Path, offset: int | None) -> Latest:
    """With no offset, or one from before the file was rewritten, only what follows the last prompt counts."""
    readings, offset = _since(path, offset)
    ids = [call.id for reading in readings for call in reading.tool_calls]
    with_queued = (reading for _, reading in with_queued_prompts(("", reading) for reading in readings))
    openers = {reading.prompt for reading in readings if not reading.is_mid_turn}
    return Latest(
        tool_calls=len({call_id or number for number, call_id in enumerate(ids)}),
        commands=[(step.action.command, step.failed) for step in steps_in(readings) if step.action.command],
        asides=[r.prompt for r in with_queued if r.prompt and not r.is_subagent and r.prompt not in openers],
        offset=offset,
    )


def _since(path: Path, offset: int | None) -> tuple[list[Reading], int]:
    with path.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        known = offset if offset is not None and offset <= size else None
        start = file.seek(max(known or 0, size - MAX_TURN_BYTES))
        readings: list[Reading] = []
        for _, reading in _readings(file, ReadingTally()):
            if known is None and reading.starts_turn:
                readings.clear()
            readings.append(reading)
            start = file.tell()
    # The offset stops after the last whole record, because the host may be half-way through the next.
    return readings, start


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as exc:
        raise WorkshopError(f"Cannot read the transcript {path}: {exc.strerror}. Check the path.") from None


def _prompts(readings: Iterable[tuple[str, Reading]], conversation: str) -> Iterator[Prompt]:
    is_subagent, before = False, Before()
    for host, reading in readings:
        conversation = reading.conversation or conversation
        is_subagent |= reading.is_subagent
        if reading.prompt and not is_subagent and (text := typed_text(reading.prompt)):
            # A message that only the queue's records hold comes out late, so what it answered is not known.
            answered = Before() if reading.is_mid_turn and not reading.prompt_id else before
            yield Prompt(conversation, text, host, reading.prompt_id, answered, is_refusal=bool(reading.results))
            before = before._replace(person=text)
        if reading.reply:
            before = Before(before.person, reading.reply)
        for action in filter(None, (call.action for call in reading.tool_calls)):
            before = before._replace(action=action.command or " ".join(f"edit {c.path}" for c in action.changes))


def _last_versions(prompts: Iterable[Prompt]) -> Iterator[Prompt]:
    """Hold each prompt until the next arrives, since a record with the same id replaces it."""
    seen: OrderedDict[str, None] = OrderedDict()
    held: Prompt | None = None
    for prompt in prompts:
        if held and prompt.id and prompt.id in seen:
            held = replace(held, text=prompt.text) if prompt.id == held.id else held
            continue
        if held:
            yield held
        held = prompt
        seen[prompt.id] = None
        if len(seen) > _REMEMBERED_IDS:
            seen.popitem(last=False)
    if held:
        yield held


def _readings(file: BinaryIO, tally: ReadingTally) -> Iterator[tuple[str, Reading]]:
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


def _records(file: BinaryIO, tally: ReadingTally) -> Iterator[Record]:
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


def _lines(file: BinaryIO, tally: ReadingTally) -> Iterator[bytes]:
    """Yield the lines that are not blank, cutting off one that is too long."""
    starts_line = True
    while (piece := file.readline(MAX_LINE_BYTES)) and not tally.is_late():
        tally.bytes_read += len(piece)
        if starts_line and not piece.removeprefix(b"\xef\xbb\xbf").isspace():
            yield piece
        starts_line = piece.endswith(b"\n")


def _started_in(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:
        head = islice(_readings(file, ReadingTally()), _HEAD_RECORDS)
        return next((reading.folder for _, reading in head if reading.folder), "")
    return ""


def _changed_at(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0


def _gemini_folder(path: Path, checkouts: Sequence[Path]) -> str:
    """Gemini CLI names the project's folder in a file beside the chats, and in a transcript only by a hash."""
    with suppress(OSError):
        return os.fsdecode((path.parent.parent / ".project_root").read_bytes().strip())
    with suppress(OSError), path.open("rb") as file:
        by_hash = {hashlib.sha256(os.fsencode(checkout)).hexdigest(): str(checkout) for checkout in checkouts}
        return by_hash.get(text_at(next(_records(file, ReadingTally()), {}), "projectHash"), "")
    return ""


def _belongs(folder: str, workspace: Path) -> bool:
    if not os.path.isabs(folder) or "\0" in folder:
        return False
    path = Path(folder).resolve()
    if not path.is_relative_to(workspace):
        return False
    # A repository inside the workspace is another project.
    root = find_workspace(path)
    return workspace.is_relative_to(root) or not (root / ".git").exists()
