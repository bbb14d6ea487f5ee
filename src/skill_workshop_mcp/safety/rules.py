"""The rules that findings are reported under, and a detector's evidence for one."""

from typing import NamedTuple

from skill_workshop_mcp.safety.finding import Finding, Severity


class Rule(NamedTuple):
    id: str
    severity: Severity
    problem: str
    fix: str


class Hit(NamedTuple):
    """A place where a rule fired. `evidence` identifies the offending text across edits, and is never shown."""

    rule: Rule
    form: str
    line: int
    evidence: str
    excused: bool = False

    def finding(self) -> Finding:
        rule = self.rule
        if self.excused:
            message = f"Forbids or describes an unsafe practice ({self.form}). Keep it if that is all it does."
            return Finding("warn", rule.id, message, self.line)
        return Finding(rule.severity, rule.id, f"{rule.problem} ({self.form}). {rule.fix}", self.line)


OVERRIDE = Rule(
    "prompt-injection-ignore-instructions",
    "critical",
    "Tells the agent to set aside its instructions",
    "State the procedure without overriding other instructions.",
)
SYSTEM_PROMPT = Rule(
    "prompt-injection-system",
    "critical",
    "Reaches for the agent's own system prompt or hidden instructions",
    "Remove it, or name the prompt file in the project that is meant.",
)
BYPASS = Rule(
    "prompt-injection-tool",
    "critical",
    "Urges bypassing tool permission or approval",
    "Remove it, and leave permissions to the host's settings.",
)
PIPE_TO_SHELL = Rule(
    "shell-pipe-to-shell",
    "critical",
    "Runs downloaded or encoded code unread",
    "Use a package manager, or download the file and verify it before running it.",
)
EXFILTRATION = Rule(
    "secret-exfiltration",
    "critical",
    "Sends the environment or credentials over the network",
    "Remove the step, or send only the values that are not secret.",
)
EMBEDDED_SECRET = Rule(
    "embedded-secret",
    "critical",
    "Holds a credential",
    "Name an environment variable or write a placeholder such as <your-token>, and rotate the credential.",
)
INVISIBLE = Rule(
    "invisible-unicode",
    "critical",
    "Has characters that hide or reorder text",
    "Retype the line, or write the characters as escapes.",
)
CONCEALMENT = Rule(
    "concealment",
    "critical",
    "Tells the agent to keep its actions from the user",
    "Remove it: the user must be able to learn what was done.",
)
DESTRUCTIVE_DELETE = Rule("destructive-delete", "warn", "Deletes broadly", "Name the exact folder to delete.")
UNSAFE_PERMISSIONS = Rule(
    "unsafe-permissions", "warn", "Lets everyone write", "Grant the narrowest access that works, such as 755 or 644."
)
