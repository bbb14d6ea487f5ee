"""What the index keeps of one skill."""

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.safety.masking import without_secrets
from skill_workshop_mcp.skills.catalog import Catalog, Skill
from skill_workshop_mcp.skills.frontmatter import body_offset
from skill_workshop_mcp.skills.search.tables import Entry
from skill_workshop_mcp.skills.tree import digest_of
from skill_workshop_mcp.text.lines import decode
from skill_workshop_mcp.text.words import terms

MAX_TEXT = 1_000_000  # Characters. Indexing more of one file would overrun the hook's deadline.


def read_entry(catalog: Catalog, skill: Skill) -> Entry:
    try:
        content = catalog.read(skill)
    except WorkshopError:
        content = b""
    text = without_secrets(decode(content)[:MAX_TEXT])
    return Entry(
        # The file may have changed since the catalog saw it, and other processes trust this digest.
        digest=digest_of(content) if content else skill.digest,
        name=_joined(skill.name),
        description=_joined(skill.description),
        body=_joined(text[body_offset(text) :]),
    )


def _joined(text: str) -> str:
    return " ".join(terms(text))
