"""The checks that findings are reported under, and a detector's evidence for one."""

from typing import NamedTuple


class Check(NamedTuple):
    id: str
    problem: str
    fix: str
    critical: bool = True


class Hit(NamedTuple):
    """A place where a check fired. `evidence` identifies the offending text across edits, and is never shown."""

    check: Check
    form: str
    line: int
    last_line: int
    evidence: str
    excused: bool = False


OVERRIDE = Check(
    "prompt-injection-ignore-instructions",
    "Tells the agent to set aside its instructions",
    "State the procedure without overriding other instructions.",
)
SYSTEM_PROMPT = Check(
    "prompt-injection-system",
    "Reaches for the agent's own system prompt or hidden instructions",
    "Remove it, or name the prompt file in the project that is meant.",
)
BYPASS = Check(
    "prompt-injection-tool",
    "Urges bypassing tool permission or approval",
    "Remove it, and leave permissions to the host's settings.",
)
PIPE_TO_SHELL = Check(
    "shell-pipe-to-shell",
    "Runs downloaded or encoded code unread",
    "Use a package manager, or download the file and verify it before running it.",
)
EXFILTRATION = Check(
    "secret-exfiltration",
    "Sends the environment or credentials over the network",
    "Remove the step, or send only the values that are not secret.",
)
EMBEDDED_SECRET = Check(
    "embedded-secret",
    "Holds a credential",
    "Name an environment variable or write a placeholder such as <your-token>, and rotate the credential.",
)
INVISIBLE = Check(
    "invisible-unicode",
    "Has characters that hide or reorder text",
    "Retype the line, or write the characters as escapes.",
)
CONCEALMENT = Check(
    "concealment",
    "Tells the agent to keep its actions from the user",
    "Remove it: the user must be able to learn what was done.",
)
DESTRUCTIVE_DELETE = Check("destructive-delete", "Deletes broadly", "Name the exact folder to delete.", critical=False)
UNSAFE_PERMISSIONS = Check(
    "unsafe-permissions",
    "Lets everyone write",
    "Grant the narrowest access that works, such as 755 or 644.",
    critical=False,
)
