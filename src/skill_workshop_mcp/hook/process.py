"""The hook as a process: it answers within a deadline, and exits 0 whatever happens. A light module."""

import _thread  # `threading` would add a twentieth to every tool call.
import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from skill_workshop_mcp.hook.handler import Handler
from skill_workshop_mcp.hook.snapshot import ReadFlags, Snapshots
from skill_workshop_mcp.hosts.answers import Answer
from skill_workshop_mcp.hosts.events import read_event
from skill_workshop_mcp.review.recursion import is_inside_review

DEADLINE_SECONDS = 5.0  # Half of what `setup` tells a host to wait.

_TOO_SLOW = (
    f"the hook stopped after {DEADLINE_SECONDS:g} s, so a rule may not have been given or checked, or a correction "
    "not queued. Run `skill-workshop doctor`."
)


def run_hook(arguments: Sequence[str], read_flags: ReadFlags) -> NoReturn:
    """Answer the event on stdin, and exit. A failure is logged, and never disturbs the turn."""
    if not is_inside_review():
        _Process(Snapshots(arguments, read_flags)).run()
    os._exit(0)  # Every file is closed, and taking the interpreter apart would add a tenth to every tool call.


class _Process:
    def __init__(self, snapshots: Snapshots) -> None:
        self._snapshots = snapshots
        self._answer: Answer | None = None
        self._turn_to_print = _thread.allocate_lock()

    def run(self) -> None:
        _thread.start_new_thread(self._watch, ())
        try:
            if event := read_event(sys.stdin.buffer.read()):
                self._answer = Answer(event)
                Handler(event, self._snapshots, self._answer).handle()
        except Exception as exc:  # Whatever it is, the host's turn goes on.
            with suppress(Exception):
                self._snapshots.log(exc)
        self._turn_to_print.acquire()
        self._print()

    def _watch(self) -> None:
        time.sleep(DEADLINE_SECONDS)
        if self._turn_to_print.acquire(blocking=False):
            try:
                if self._answer and self._answer.reaches_person and self._snapshots.is_news(_TOO_SLOW):
                    self._answer.notices.append(_TOO_SLOW)
                self._print()
            finally:
                os._exit(0)  # The journal makes it safe to stop a write at any point.

    def _print(self) -> None:
        with suppress(OSError), open(sys.stdout.fileno(), "wb", closefd=False) as stdout:
            stdout.write(self._answer.render().encode() if self._answer else b"")
