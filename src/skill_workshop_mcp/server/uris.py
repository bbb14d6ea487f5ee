"""The URIs of the resources that are not skill files."""

SNAPSHOT = "skill-workshop://snapshot"
PROPOSALS = "skill-workshop://proposals"
RULES = "skill-workshop://rules"
AUDIT = "skill-workshop://audit"


def of_proposal(proposal_id: str) -> str:
    return f"{PROPOSALS}/{proposal_id}"
