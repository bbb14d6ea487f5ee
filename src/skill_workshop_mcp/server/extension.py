"""The Skills extension. It serves the skills that conform to it, and the others stay plain resources."""

from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, takewhile

from mcp import MCPError, types
from mcp.extensions.skills import types as wire
from mcp.extensions.skills.catalog import SkillCatalog
from mcp.extensions.skills.server import Skills

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.server import files, paging
from skill_workshop_mcp.server.library import Library
from skill_workshop_mcp.server.resources import Resources
from skill_workshop_mcp.server.threads import in_thread
from skill_workshop_mcp.skills import names
from skill_workshop_mcp.skills.catalog import Catalog, Skill
from skill_workshop_mcp.skills.tree import digest_of


def skills_extension(library: Library, resources: Resources) -> Skills:
    catalog = library.catalog

    async def list_skills(_context: object, params: wire.ListSkillsRequestParams) -> wire.ListSkillsResult:
        skills = await library.skills()
        paths, cursor = paging.page(sorted(skills), params)
        entries = await in_thread(_conforming, catalog, [skills[path] for path in paths])
        return wire.ListSkillsResult(skills=entries, next_cursor=cursor)

    async def get_skill(_context: object, params: wire.GetSkillRequestParams) -> wire.GetSkillResult:
        skill = (await library.skills()).get(names.from_uri(params.uri).rpartition("/")[0])
        if skill is None or skill.uri != params.uri:
            raise MCPError(types.INVALID_PARAMS, f"Unknown skill: {params.uri}. Take a URI from skills/list.")
        try:
            return wire.GetSkillResult(skill=await in_thread(entry_of, catalog, skill))
        except WorkshopError as exc:
            raise MCPError(types.INVALID_PARAMS, f"{params.uri} is only a plain resource: {exc}") from None

    async def read_directory(
        _context: object, params: wire.ReadResourceDirectoryRequestParams
    ) -> wire.ReadResourceDirectoryResult:
        skills, paths = await resources.listing()
        prefix = names.from_uri(params.uri) + "/"
        inside = takewhile(lambda path: path.startswith(prefix), islice(paths, bisect_left(paths, prefix), None))
        is_folder = {
            name: bool(slash) for name, slash, _ in (path.removeprefix(prefix).partition("/") for path in inside)
        }
        if not is_folder or names.to_uri(prefix[:-1]) != params.uri:
            raise MCPError(types.INVALID_PARAMS, f"Unknown directory: {params.uri}. Name a folder of a skill.")
        chosen, cursor = paging.page(sorted(is_folder), params)
        children = [
            types.Resource(uri=names.to_uri(prefix + name), name=name, mime_type="inode/directory")
            if is_folder[name]
            else files.describe(skills, prefix + name, name)
            for name in chosen
        ]
        return wire.ReadResourceDirectoryResult(resources=children, next_cursor=cursor)

    return Skills(list_skills=list_skills, get_skill=get_skill, read_directory=read_directory)


def entry_of(catalog: Catalog, skill: Skill) -> wire.Skill:
    """Return a skill's entry as the SDK's own validator makes it, or raise the reason why it has none."""
    if skill.main != names.SKILL_FILE:
        raise WorkshopError(f"its file is named {skill.main}, not {names.SKILL_FILE}")
    try:
        entry = SkillCatalog({f"{skill.path}/{skill.main}": catalog.read(skill)}).skills[skill.uri]
        manifest = [_manifest_entry(catalog, skill, file) for file in sorted(skill.files)]
        return wire.Skill(uri=entry.uri, frontmatter=entry.frontmatter, resources=manifest)
    except (ValueError, RecursionError) as exc:
        raise WorkshopError(str(exc).removeprefix(f"{skill.path}/{skill.main}: ")) from None


def _manifest_entry(catalog: Catalog, skill: Skill, file: str) -> wire.SkillResource:
    content = catalog.read(skill, file)
    return wire.SkillResource(uri=names.to_uri(f"{skill.path}/{file}"), digest=digest_of(content), size=len(content))


def _conforming(catalog: Catalog, skills: Iterable[Skill]) -> list[wire.Skill]:
    entries = []
    for skill in skills:
        with suppress(WorkshopError):
            entries.append(entry_of(catalog, skill))
    return entries
