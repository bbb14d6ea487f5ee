"""Whether a skill may be brought up without a person asking for it."""

import re

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.skills import names
from skill_workshop_mcp.skills.catalog import Catalog, Skill
from skill_workshop_mcp.skills.frontmatter import Frontmatter
from skill_workshop_mcp.text.lines import decode, with_line_feeds

_CODEX_POLICY = "agents/openai.yaml"

# Read as text, so that a mistake elsewhere in the YAML does not undo the mark.
_DISABLED = r"""(?im)(?:^|[{,])\s*["']?disable-model-invocation["']?\s*:\s*["']?(?:true|yes|on)\b"""
_NOT_IMPLICIT = r"""(?im)^[^#\n]*\ballow_implicit_invocation["']?\s*:\s*["']?(?:false|no|off)\b"""


def is_automatic(catalog: Catalog, skill: Skill) -> bool:
    """False for a skill that is archived, or marked manual-only in the way of Claude Code or of Codex."""
    if names.is_archived(skill.path):
        return False
    try:
        policy = "".join(decode(catalog.read(skill, file)) for file in skill.files if file.lower() == _CODEX_POLICY)
    except WorkshopError:
        return False
    frontmatter = Frontmatter.parse(with_line_feeds(catalog.text(skill))).source
    return not (re.search(_DISABLED, frontmatter) or re.search(_NOT_IMPLICIT, with_line_feeds(policy)))
