"""The end of each conversation, masked, for the reviewer. A light module.

It is the only conversation text that is stored. It goes at its review, or a day after its first words were said.
"""

import os
from collections.abc import Sequence
from contextlib import suppress

from skill_workshop_mcp.clock import DAY_MS, now_ms
from skill_workshop_mcp.store import json_files
from skill_workshop_mcp.store.conversations import ConversationId, Message
from skill_workshop_mcp.text.digests import checksum

KEPT_CHARACTERS = 12_000


class KeptText:
    """Files named `WORKSPACE.CONVERSATION.TIME`. All workspaces share the folder, so that any can expire them all.

    Args:
        stem: The path of the workspace's state files, without a suffix.
    """

    def __init__(self, stem: str | os.PathLike[str]) -> None:
        parent, self._workspace = os.path.split(stem)
        self._folder = os.path.join(parent, "text")

    def add(self, key: ConversationId, messages: Sequence[Message], said_at: int | None = None) -> None:
        if not (text := as_text(messages)):
            return
        with suppress(OSError), json_files.locked(f"{self._folder}-lock"):
            self.expire()
            fresh = os.path.join(self._folder, f"{self._prefix(key)}{said_at or now_ms()}")
            path = next(iter(self._paths(self._prefix(key))), fresh)
            json_files.write_privately(path, (json_files.read_text(path) + text)[-KEPT_CHARACTERS:])

    def read(self, key: ConversationId) -> str:
        self.expire()
        return "".join(map(json_files.read_text, self._paths(self._prefix(key))))

    def drop(self, key: ConversationId, reviewed: str) -> None:
        """Keep only what was said after `reviewed` was read."""
        with suppress(OSError), json_files.locked(f"{self._folder}-lock"):
            for path in self._paths(self._prefix(key)):
                if later := _after(reviewed, json_files.read_text(path)):
                    json_files.write_privately(path, later)
                else:
                    json_files.remove(path)

    def expire(self) -> None:
        oldest = now_ms() - DAY_MS
        for name in json_files.names_in(self._folder):
            _, _, started, *_ = *name.split("."), "", ""
            if started.isdecimal() and int(started) <= oldest:
                json_files.remove(os.path.join(self._folder, name))

    def clear(self, *, everywhere: bool = False) -> None:
        for path in self._paths("" if everywhere else f"{self._workspace}."):
            json_files.remove(path)

    def _prefix(self, key: ConversationId) -> str:
        return f"{self._workspace}.{checksum(*key)}."

    def _paths(self, prefix: str) -> list[str]:
        names = sorted(json_files.names_in(self._folder))
        return [os.path.join(self._folder, name) for name in names if name.startswith(prefix)]


def as_text(messages: Sequence[Message]) -> str:
    """Return the end of some messages as the reviewer sees it."""
    # Here, because a conversation's start only expires text.
    from skill_workshop_mcp.safety.secrets import MASK_MARGIN, mask

    text = ""
    for role, content, _ in reversed(messages):
        if words := content.strip()[-KEPT_CHARACTERS - MASK_MARGIN :]:
            text = f"{role + ': ' if role else ''}{mask(words)}\n\n{text}"
        if len(text) >= KEPT_CHARACTERS:
            break
    return text[-KEPT_CHARACTERS:]


def _after(earlier: str, text: str) -> str:
    """Return what has been added to `earlier`, whose start that may have pushed out."""
    ends = (earlier[start:] for start in range(len(earlier) + 1))
    return text.removeprefix(next(filter(text.startswith, ends)))
