"""Runs `reviewCommand`: the prompt on stdin, the answer on stdout, and no shell."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO

import anyio
from anyio.abc import Process

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.review.answers import MAX_ANSWER_CHARACTERS, AnswerError
from skill_workshop_mcp.review.recursion import REVIEWING
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.text.display import one_line

_POLL_SECONDS = 0.02
_MAX_OUTPUT_BYTES = 4 * MAX_ANSWER_CHARACTERS
_MAX_COMPLAINT = 200


async def ask_review_command(settings: Settings, prompt: str) -> str | AnswerError:
    """Return the command's answer, or why there is none. Neither it nor its children outlive the call."""
    try:
        return await _run(settings, prompt)
    except AnswerError as exc:
        return exc
    except OSError as exc:
        return AnswerError(f"reviewCommand cannot start {settings.review_command[0]}: {exc.strerror}")


def program_of(settings: Settings) -> str | None:
    """A bare name is looked up on PATH, and a relative path in the workspace."""
    name = settings.review_command[0]
    program = str(settings.workspace / Path(name).expanduser()) if os.path.dirname(name) else name
    found = shutil.which(program)
    # Windows looks in the working folder first, where a cloned repository could have put a program of that name.
    return found if found and os.path.isabs(found) else None


async def _run(settings: Settings, prompt: str) -> str:
    if (program := program_of(settings)) is None:
        raise FileNotFoundError(errno.ENOENT, "no such program")
    with (
        # In an empty folder, a host's one-shot command finds none of the project's hooks, servers or instructions.
        tempfile.TemporaryDirectory(prefix="skill-workshop-", ignore_cleanup_errors=True) as folder,
        # Files, where pipes would wait for a child that keeps them open or for a command that does not read.
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        stdin.write(prompt.encode(errors="replace"))
        stdin.seek(0)
        process = await anyio.open_process(
            [program, *settings.review_command[1:]],
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=folder,
            env=os.environ | {REVIEWING: "1", "PWD": folder},
            start_new_session=True,
        )
        await _finish(process, settings.review_timeout_ms / 1000, stdout.fileno(), stderr.fileno())
        answer, complaint = _text_of(stdout), _text_of(stderr)
    if process.returncode:
        last_line = one_line(mask(complaint or answer).rpartition("\n")[2], _MAX_COMPLAINT)
        raise AnswerError(f"reviewCommand exited with status {process.returncode}: {last_line or 'no output'}")
    return answer


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(_MAX_OUTPUT_BYTES).decode(errors="replace").strip()


async def _finish(process: Process, seconds: float, *outputs: int) -> None:
    try:
        with anyio.fail_after(seconds):
            while True:
                has_ended = process.returncode is not None
                if any(os.fstat(output).st_size > _MAX_OUTPUT_BYTES for output in outputs):
                    raise AnswerError(f"reviewCommand wrote more than {_MAX_OUTPUT_BYTES:,} bytes")
                if has_ended:
                    return
                await anyio.sleep(_POLL_SECONDS)
    except TimeoutError:
        raise AnswerError(f"reviewCommand timed out after {seconds:g} s") from None
    finally:
        _kill_with_children(process.pid)
        with anyio.CancelScope(shield=True):
            await process.aclose()


def _kill_with_children(pid: int) -> None:
    if sys.platform == "win32":
        taskkill = Path(os.environ["SYSTEMROOT"], "System32", "taskkill.exe")
        subprocess.run([taskkill, "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
