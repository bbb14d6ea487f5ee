"""Sets aside the text that a host puts into a user message."""

import re

_HOST_TAGS = (
    r"system[-_][\w-]+",
    r"ide_\w+",
    r"(?:local-)?command-[\w-]+",
    r"(?:user-)?bash-[\w-]+",
    r"[\w-]+[-_](?:context|instructions|notification|reminder|hook|details|info|snapshot)",
    r"(?:tool|function)[-_](?:use|calls?|results?|output|response)\w*",
    r"(?:teammate|agent)-message",
    r"attached_files|attachments?|additional_data|open_and_recently_viewed_files|project_layout|git_status",
    r"user_(?:shell_command|action|rules)|turn_aborted|collaboration_mode|hook_prompt|persisted-output",
    r"instructions|permissions|context|rules|multi_agent_\w+|skill|skill-workshop|activated_skill|available_skills",
    r"editorContext|reminderInstructions",
)
_OPENING_TAG = re.compile(rf"<({'|'.join(_HOST_TAGS)})(?:\s[^<>\n]*)?>", re.IGNORECASE)
# Some hosts wrap what the person typed.
_WRAPPER = re.compile(
    r"</?(?:user_query|user_message|user-memory-input|userRequest|task|feedback)>|^## My request for Codex:",
    re.MULTILINE,
)

# Each starts a text that runs to the end of the message.
_HOST_TEXTS = (
    r"This session is being continued from a previous conversation",
    r"Another language model started to solve this problem",
    r"(?:Your task is to create|Provide) a detailed (?:summary of the conversation|prompt for continuing)",
    r"You are performing a CONTEXT CHECKPOINT",
    r"Summary of (?:the )?(?:previous |earlier )?conversation",
    r"Base directory for this skill:",
    r"Contents of \S+\.md\b",
    r"\w+ hook (?:feedback|additional context|blocking error)",
    r"This is the Gemini CLI\. We are setting up the context",
    r"--- (?:Content from referenced files|Context from)",
    r"Called the \w+ tool with the following input",
    r"The following tool was executed by the user",
)
# Each starts a single line.
_HOST_LINES = (
    r"# AGENTS\.md instructions",
    r"Caveat: The messages below were generated",
    r"\[Request interrupted by user",
    r"Continue from where you left off\.",
)
_HOST_PROSE = re.compile(rf"^(?:{'|'.join(_HOST_TEXTS)})(?s:.*)|^(?:{'|'.join(_HOST_LINES)}).*", re.MULTILINE)
_EDITOR_PREAMBLE = re.compile(
    r"\A# (?:Context from my IDE setup|Files mentioned by the user):.*?(?=^## My request|\Z)", re.MULTILINE | re.DOTALL
)


def typed_text(message: str) -> str:
    """The message less what the host put there; empty if the host wrote all of it."""
    text = "\n".join(message.removeprefix("\ufeff").splitlines())
    text = _EDITOR_PREAMBLE.sub("", _without_tags(text).strip())
    return _HOST_PROSE.sub("", _WRAPPER.sub("", text)).strip()


def _without_tags(text: str) -> str:
    kept = []
    position = 0
    never_closed = set()
    while tag := _OPENING_TAG.search(text, position):
        closing = f"</{tag[1]}"
        end = None if closing in never_closed else re.compile(rf"{closing}(?: \w+)?>").search(text, tag.end())
        if end:
            kept.append(text[position : tag.start()] + "\n")
            position = end.end()
        elif tag.start() == 0 or text[tag.start() - 1] == "\n":
            # Unclosed at the start of a line, it is a block that was cut short; within a line, a person's mention.
            return "".join(kept) + text[position : tag.start()]
        else:
            never_closed.add(closing)
            kept.append(text[position : tag.end()])
            position = tag.end()
    return "".join(kept) + text[position:]
