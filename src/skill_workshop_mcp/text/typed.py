"""Sets aside the text that a host puts into a user message."""

import re
from itertools import takewhile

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
# The patterns here stay uncompiled until a text could match: the hook reads every prompt, and few hold host text.
_OPENING_TAG = rf"(?i)<({'|'.join(_HOST_TAGS)})(?:\s[^<>\n]*)?>"
# Some hosts wrap what the person typed.
_WRAPPER = r"</?(?:user_query|user_message|user-memory-input|userRequest|task|feedback)>"
# What follows the name of a command is the text that it stands for.
_EXPANDED_COMMAND = "<command-message>"
_EDITOR_PREAMBLES = ("# Context from my IDE setup:", "# Files mentioned by the user:")
_REQUEST_HEADING = "## My request for Codex:"

# Each starts a text that runs to the end of the message.
_HOST_TEXTS = (
    "This session is being continued from a previous conversation",
    "Another language model started to solve this problem",
    "Your task is to create a detailed summary of the conversation",
    "Provide a detailed summary of the conversation",
    "Provide a detailed prompt for continuing",
    "You are performing a CONTEXT CHECKPOINT",
    "Summary of conversation",
    "Summary of the conversation",
    "Summary of previous conversation",
    "Summary of the previous conversation",
    "Summary of the earlier conversation",
    "Base directory for this skill:",
    "[SYSTEM NOTIFICATION",
    "Operation stopped by hook:",
    "Implement the following plan:",
    "You are an expert code reviewer. Follow these steps:",
    "This is the Gemini CLI. We are setting up the context",
    "--- Content from referenced files",
    "--- Context from",
    "The following tool was executed by the user",
)
# So do these, each under a fragment that it holds.
_HOST_TEMPLATES = {
    "Contents of ": r"Contents of \S+\.md\b",
    " hook ": r"[\w:]+ hook (?:feedback|additional context|blocking error|success)",
    "Called the ": r"Called the \w+ tool with the following input",
}
# Each starts a single line.
_HOST_LINES = (
    "# AGENTS.md instructions",
    "Caveat: The messages below were generated",
    "[Request interrupted by user",
    "Continue from where you left off.",
    "Read the output file to retrieve the result:",
    "Full transcript available at:",
    "[Image: ",
)


def typed_text(message: str) -> str:
    """The message less what the host put there; empty if the host wrote all of it."""
    text = "\n".join(message.removeprefix("\ufeff").splitlines())
    if text.lstrip().startswith(_EXPANDED_COMMAND):
        return ""
    if "<" in text:
        text = re.sub(_WRAPPER, "", _without_tags(text))
    text = text.strip()
    if text.startswith(_EDITOR_PREAMBLES) or (text.startswith("#") and _REQUEST_HEADING in text):
        text = text.partition(_REQUEST_HEADING)[2]
    lines = takewhile(lambda line: not _starts_host_text(line), text.split("\n"))
    return "\n".join(line for line in lines if not line.startswith(_HOST_LINES)).strip()


def _starts_host_text(line: str) -> bool:
    templates = (template for fragment, template in _HOST_TEMPLATES.items() if fragment in line)
    return line.startswith(_HOST_TEXTS) or any(re.match(template, line) for template in templates)


def _without_tags(text: str) -> str:
    kept = []
    position = 0
    never_closed = set()
    while tag := re.compile(_OPENING_TAG).search(text, position):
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
