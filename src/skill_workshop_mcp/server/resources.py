"""Lists and reads resources: every file of every skill, the snapshot, the rules, the proposals and the audit."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from urllib.parse import unquote

from mcp import MCPError, types
from mcp.server import ServerRequestContext

from skill_workshop_mcp.actions import Actions
from skill_workshop_mcp.actions.reading import summary, with_diff
from skill_workshop_mcp.clock import now_ms
from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.server import files, paging, prompts, uris
from skill_workshop_mcp.server.library import Library
from skill_workshop_mcp.server.threads import in_thread
from skill_workshop_mcp.skills import names
from skill_workshop_mcp.skills.catalog import Skill
from skill_workshop_mcp.text.json_data import Json

_JSON = "application/json"
_MARKDOWN = "text/markdown"
_MAX_COMPLETIONS = 100  # The protocol's limit.
_LEGACY_NOT_FOUND = -32002

_REPORTS = (
    types.Resource(uri=uris.SNAPSHOT, name="snapshot", description="Every skill, with its digest.", mime_type=_JSON),
    types.Resource(uri=uris.RULES, name="rules", description="The standing rules, with ids.", mime_type=_MARKDOWN),
    types.Resource(uri=uris.PROPOSALS, name="proposals", description="Open and recent proposals.", mime_type=_JSON),
    types.Resource(uri=uris.AUDIT, name="audit", description="The skills that need repair, and how.", mime_type=_JSON),
)
_TEMPLATES = (
    types.ResourceTemplate(uri_template="skill://{name}/SKILL.md", name="skill", mime_type=_MARKDOWN),
    types.ResourceTemplate(uri_template="skill://{name}/{+path}", name="skill-file"),
    types.ResourceTemplate(uri_template=uris.of_proposal("{id}"), name="proposal", mime_type=_JSON),
)


class Resources:
    def __init__(self, library: Library, actions: Actions) -> None:
        self._library = library
        self._actions = actions
        self._workshop = actions.workshop
        self._seen: Mapping[str, Skill] | None = None
        self._paths: list[str] = []
        self._revision = 0

    async def listing(self) -> tuple[Mapping[str, Skill], list[str]]:
        """Return the skills, and the sorted paths of their files."""
        skills = await self._library.skills()
        if skills is not self._seen:
            self._seen = skills
            self._paths = sorted({f"{path}/{file}" for path, skill in skills.items() for file in skill.files})
            # A time, so that it also rises from one run of the server to the next.
            self._revision = max(now_ms(), self._revision + 1)
        return skills, self._paths

    async def list_all(
        self, _context: object, params: types.PaginatedRequestParams | None
    ) -> types.ListResourcesResult:
        skills, paths = await self.listing()
        chosen, cursor = paging.page(paths, params)
        resources = [files.describe(skills, path, path) for path in chosen]
        reports = () if params and params.cursor else _REPORTS
        return types.ListResourcesResult(resources=[*resources, *reports], next_cursor=cursor)

    async def list_templates(
        self, _context: object, params: types.PaginatedRequestParams | None
    ) -> types.ListResourceTemplatesResult:
        paging.refuse_cursor(params)
        return types.ListResourceTemplatesResult(resource_templates=list(_TEMPLATES))

    async def read(
        self, context: ServerRequestContext, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        uri = params.uri
        try:
            if uri.startswith(names.SCHEME):
                return types.ReadResourceResult(contents=[await self._read_file(uri)])
            if uri == uris.RULES:
                mime_type, text = _MARKDOWN, await in_thread(self._library.rules.text)
            else:
                mime_type, text = _JSON, json.dumps(await self._report(uri), ensure_ascii=False)
        except StoreError as exc:
            raise MCPError(types.INTERNAL_ERROR, str(exc)) from None
        except WorkshopError as exc:
            code = _LEGACY_NOT_FOUND if context.session.can_send_request else types.INVALID_PARAMS
            raise MCPError(code, str(exc), data={"uri": uri}) from None
        return types.ReadResourceResult(contents=[types.TextResourceContents(uri=uri, mime_type=mime_type, text=text)])

    async def complete(self, _context: object, params: types.CompleteRequestParams) -> types.CompleteResult:
        typed = params.argument.value.casefold()
        matches = [value for value in await self._candidates(params) if typed in value.casefold()]
        matches.sort(key=lambda value: (not value.casefold().startswith(typed), value))
        values = matches[:_MAX_COMPLETIONS]
        completion = types.Completion(values=values, total=len(matches), has_more=len(matches) > len(values))
        return types.CompleteResult(completion=completion)

    async def _read_file(self, uri: str) -> types.TextResourceContents | types.BlobResourceContents:
        catalog, path = self._library.catalog, names.from_uri(uri)
        if not (found := files.owner(await self._library.skills(), path)):
            # The client may be a moment ahead of the watcher.
            await in_thread(catalog.refresh)
            if not (found := files.owner(catalog.skills, path)):
                raise _unknown(uri)
        skill, file = found
        content = catalog.read(skill, file)
        if file == skill.main:
            self._library.note_read(skill)
        return files.contents(uri, path, content)

    async def _report(self, uri: str) -> Json:
        if uri == uris.SNAPSHOT:
            skills, _ = await self.listing()
            entries = [
                summary(skill) | {"path": path, "digest": skill.digest} for path, skill in sorted(skills.items())
            ]
            return {"revision": self._revision, "skills": entries}
        return await in_thread(self._store_report, uri)

    def _store_report(self, uri: str) -> Json:
        self._actions.prepare()
        workshop, store = self._workshop, self._workshop.store
        if uri == uris.AUDIT:
            from skill_workshop_mcp.audit import audit  # Few sessions need it, and all would wait for it.

            return {"findings": [finding.to_json() for finding in audit(workshop)]}
        if uri == uris.PROPOSALS:
            shown = [*reversed(store.open_proposals()), *store.page("applied")[0], *store.page("rejected")[0]]
            return {"counts": store.counts(), "proposals": [with_diff(workshop, proposal) for proposal in shown]}
        if uri.startswith(prefix := uris.of_proposal("")):
            return with_diff(workshop, store.get(unquote(uri.removeprefix(prefix))))
        raise _unknown(uri)

    async def _candidates(self, params: types.CompleteRequestParams) -> Iterable[str]:
        if isinstance(params.ref, types.PromptReference) and params.argument.name not in prompts.arguments_of(
            params.ref.name
        ):
            return ()
        match params.argument.name:
            case "name":
                return await self._library.skills()
            case "path":
                chosen = (params.context.arguments if params.context else None) or {}
                skill = (await self._library.skills()).get(chosen.get("name", ""))
                return skill.files if skill else ()
            case "id" if self._workshop.settings.has_workspace:
                with suppress(StoreError):
                    return [p.id for p in await in_thread(self._workshop.store.open_proposals)]
        return ()


def _unknown(uri: str) -> WorkshopError:
    return WorkshopError(f"Resource not found: {uri[:200]}. Take a URI from resources/list.")
