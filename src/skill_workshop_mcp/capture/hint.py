"""The line that asks the agent's own model to word what may be a correction. A light module."""

from collections.abc import Sequence

_HINT = (
    "If this message shows how the user wants you to work beyond this one task (a correction, a complaint or pointed "
    "question about what you did, a standing preference, something said again, or a request to record a rule), call "
    "skill_workshop with action remember, once for each rule, then carry on. Otherwise ignore this line."
)
_QUEUED = " Already queued in the user's own words: {}. Do not repeat that; to improve one, pass its id as replaces."


def hint(queued: Sequence[tuple[str, str]] = ()) -> str:
    """`queued` has the id and the title of each proposal that the message has already given."""
    listed = ", ".join(f"[{proposal_id}] “{title}”" for proposal_id, title in queued)
    return _HINT + (_QUEUED.format(listed) if queued else "")
