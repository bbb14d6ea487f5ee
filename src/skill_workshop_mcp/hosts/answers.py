"""Words the hook's answer as each host expects it. A light module."""

import json
import re

from skill_workshop_mcp.hosts.events import COPILOT_PROMPT, Event, Moment
from skill_workshop_mcp.text.display import code_span, rows
from skill_workshop_mcp.text.json_data import Json, text_at

MAX_CONTEXT = 10_000
"""Characters. Above this, Claude Code and Codex pass on only a part."""

_MAX_NOTICES = 7_000  # Characters. Hosts cut a message at 10,000, and a dozen short lines may follow.
_TOAST_COLUMNS, _TOAST_ROWS = 52, 20  # What opencode shows in a terminal of 80 by 24. A toast cannot be scrolled.

_OPENING, _CLOSING = "<skill-workshop>\n", "</skill-workshop>"
_GEMINI_SIGNS = "In the lines above, read &lt; and &gt; as the less-than and greater-than signs.\n"


class Answer:
    """What the hook has to say so far. It is whole at every step, since the deadline may come at any."""

    def __init__(self, event: Event) -> None:
        self._event = event
        self.context = ""
        """For the agent."""
        self.lasting = ""
        """The part of it that holds beyond this turn."""
        self.notices: list[str] = []
        """For the person."""
        self.denial = ""
        """Why the call must not run."""
        self.is_whole_set = False
        """Whether the context takes the place of the last one, so that an empty one has a meaning."""

    @property
    def room(self) -> int:
        return MAX_CONTEXT - len(self.context) - max(len(_OPENING + _CLOSING), len(_GEMINI_SIGNS))

    @property
    def reaches_agent(self) -> bool:
        """Whether context that is given now is sure to arrive."""
        event = self._event
        if event.moment is Moment.BEFORE_TOOL:
            return event.host in ("claude", "codex") or event.delegates
        if event.host == "gemini":
            # It drops what is given at a start when the conversation is resumed, and what is given with a failed edit.
            has_failed = bool(text_at(event.payload, "tool_response", "error", "message"))
            return event.moment is not Moment.START and not has_failed
        return event.moment not in (Moment.COMPACTION, Moment.REPLY, Moment.END)

    @property
    def reaches_person(self) -> bool:
        """Cursor has no way to show a line without stopping something, and Copilot has none at all."""
        event = self._event
        return event.host != "cursor" and not event.may_be_copilot and event.name != "SubagentStart"

    def say(self, line: str) -> bool:
        """Add a line for the agent, if there is room for all of it."""
        if fits := len(line) < self.room:
            self.context += f"{line}\n"
        return fits

    def give(self, line: str) -> bool:
        """Say a line that holds beyond this turn."""
        if fits := self.say(line):
            self.lasting += f"{line}\n"
        return fits

    def would_show(self, line: str) -> bool:
        """Whether the person would see all of a line that follows the notices so far."""
        notice = self._notice([*self.notices, line])
        if self._event.host == "opencode":
            return sum(len(rows(part, _TOAST_COLUMNS)) or 1 for part in notice.split("\n")) <= _TOAST_ROWS
        return self.reaches_person and len(notice) <= _MAX_NOTICES

    def render(self) -> str:
        notice = self._notice(self.notices)
        if self._event.host == "cursor":
            fields = self._for_cursor(notice)
        else:
            fields = self._for_agent() | ({"systemMessage": notice} if notice else {})
        return json.dumps(fields) + "\n" if fields else ""

    def _notice(self, lines: list[str]) -> str:
        if self._event.host == "gemini":
            lines = ["\n".join(map(_verbatim, line.split("\n"))) for line in lines]
        return "\n".join(f"skill-workshop: {line}" for line in lines)

    def _for_agent(self) -> Json:
        event = self._event
        if self.denial and event.host == "gemini":
            return {"decision": "deny", "reason": self.denial}
        if self.denial:
            specific: Json = {"permissionDecision": "deny", "permissionDecisionReason": self.denial}
        elif not (self.context or self.is_whole_set):
            return {}
        elif event.name == COPILOT_PROMPT:
            return {"modifiedTransformedPrompt": f"{text_at(event.payload, 'transformedPrompt')}\n\n{self._block}"}
        elif event.delegates and event.moment is Moment.BEFORE_TOOL and isinstance(event.tool_arguments, dict):
            # This replaces the arguments, so it must give them all.
            task = text_at(event.tool_arguments, "prompt")
            specific = {"tool_input": event.tool_arguments | {"prompt": f"{task}\n\n{self._block}"}}
        elif event.host == "gemini":
            # It escapes both signs, and adds a tag of its own.
            has_signs = "<" in self.context or ">" in self.context
            specific = {"additionalContext": self.context + (_GEMINI_SIGNS if has_signs else "")}
        else:
            specific = {"additionalContext": self._block}
        # Of VS Code's two harnesses, one reads these fields at the top.
        return (specific if event.host == "vscode" else {}) | {
            "hookSpecificOutput": {"hookEventName": event.name, **specific}
        }

    def _for_cursor(self, notice: str) -> Json:
        if self.denial:
            return {"permission": "deny", "agent_message": self.denial, "user_message": notice}
        going_on = {"continue": True} if self._event.moment is Moment.PROMPT else {}
        return going_on | {"additional_context": self._block} if self.context else {}

    @property
    def _block(self) -> str:
        return self.context and _OPENING + self.context + _CLOSING


def _verbatim(line: str) -> str:
    """Gemini CLI draws a notice as Markdown and LaTeX, which eats a glob's stars. It leaves a code span as it is."""
    return code_span(line) if re.search(r"[*_~<\[\\$]", line) else line
