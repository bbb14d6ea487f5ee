"""Runs the tool's calls: each step of a flow on a worker thread, and each question in the client's own era."""

import json
import logging
import secrets
from dataclasses import dataclass, field

import anyio
from anyio.abc import TaskGroup
from mcp import MCPError, types
from mcp.server import ServerRequestContext

from skill_workshop_mcp.actions import Actions, AskModel, AskPerson, Flow, Reply, RunCommand, advance
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.review.answers import AnswerError
from skill_workshop_mcp.review.command import ask_review_command
from skill_workshop_mcp.server import asking, definition, paging
from skill_workshop_mcp.server.threads import in_thread
from skill_workshop_mcp.text.digests import digest
from skill_workshop_mcp.text.json_data import Json

logger = logging.getLogger(__name__)

Result = types.CallToolResult | types.InputRequiredResult

WAIT_SECONDS = 50.0  # For model and person together. Hosts give up on a tool call after 60.
_MAX_PARKED = 64  # Each holds its call's arguments.
_MAX_REPEATS = 2  # Of a question that a retry leaves unanswered. A client that cannot answer must not loop for ever.
_KEY = "answer"


@dataclass
class _Parked:
    """A call in the newer protocol, whose client will call again with the answer, or twice, or never."""

    flow: Flow[Json]
    arguments: str
    """The digest of the call's arguments, which a retry must repeat."""
    question: AskModel | AskPerson
    asked_at: float = field(default_factory=anyio.current_time)
    lock: anyio.Lock = field(default_factory=anyio.Lock)
    has_returned: anyio.Event = field(default_factory=anyio.Event)
    repeats: int = 0
    result: Result | None = None

    @property
    def awaits_person(self) -> bool:
        return self.result is None and isinstance(self.question, AskPerson)


class Tool:
    def __init__(self, actions: Actions, tasks: TaskGroup) -> None:
        self._actions = actions
        self._settings = actions.workshop.settings
        self._model_seconds = self._settings.review_timeout_ms / 1000
        self._tasks = tasks
        self._parked: dict[str, _Parked] = {}

    async def list_all(
        self, _context: ServerRequestContext, params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        paging.refuse_cursor(params)
        return types.ListToolsResult(tools=[definition.tool()] if self._settings.enabled else [])

    async def call(self, context: ServerRequestContext, params: types.CallToolRequestParams) -> Result:
        if params.name != definition.TOOL_NAME:
            raise MCPError(types.INVALID_PARAMS, f"Unknown tool {params.name[:80]!r}. Use {definition.TOOL_NAME}.")
        if not self._settings.enabled:
            return _failure("The tool is turned off. Set enabled to true and restart the server.")
        if params.request_state is not None:
            return await self._resume(context, params)
        flow = self._actions.perform(params.arguments or {}, asking.caller_of(context.session))
        return await self._run(context, params, flow, None)

    async def _run(
        self, context: ServerRequestContext, params: types.CallToolRequestParams, flow: Flow[Json], reply: Reply | None
    ) -> Result:
        deadline = anyio.current_time() + max(WAIT_SECONDS, self._model_seconds)
        try:
            while not isinstance(step := await in_thread(advance, flow, reply), dict):
                if isinstance(step, RunCommand):
                    reply = await ask_review_command(self._settings, step.prompt)
                elif context.session.can_send_request:
                    left = deadline - anyio.current_time()
                    seconds = min(left, self._model_seconds) if isinstance(step, AskModel) else left
                    reply = await asking.ask_and_wait(context.session, step, seconds)
                else:
                    return self._park(_Parked(flow, digest(params.arguments), step))
        except WorkshopError as exc:
            return _failure(str(exc))
        text = json.dumps(step, ensure_ascii=False)
        return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=step)

    def _park(self, parked: _Parked) -> types.InputRequiredResult:
        """Keep the flow here. The client gets only a random token, so it can neither read nor forge the state."""
        token = secrets.token_urlsafe()
        if len(self._parked) >= _MAX_PARKED:
            # The oldest goes, but a form that a person may still have open goes last.
            del self._parked[min(self._parked, key=lambda token: self._parked[token].awaits_person)]
        self._parked[token] = parked
        if isinstance(parked.question, AskModel):
            self._tasks.start_soon(self._notice_silence, parked.question.purpose, parked.has_returned)
        return _input_required(parked, token)

    async def _resume(self, context: ServerRequestContext, params: types.CallToolRequestParams) -> Result:
        token = params.request_state or ""
        parked = self._parked.get(token)
        if parked is None or parked.arguments != digest(params.arguments):
            return _failure("No such question is open for this call, and nothing was written. Make the call again.")
        async with parked.lock:
            if parked.result is None:
                response = (params.input_responses or {}).get(_KEY)
                if response is None and parked.repeats < _MAX_REPEATS:
                    parked.repeats += 1
                    return _input_required(parked, token)
                parked.has_returned.set()
                reply = asking.reply_from(parked.question, response)
                # A person's late yes counts. A model's late answer does not.
                if (
                    isinstance(parked.question, AskModel)
                    and anyio.current_time() > parked.asked_at + self._model_seconds
                ):
                    reply = AnswerError(f"the request timed out after {self._model_seconds:g} s")
                parked.result = _failure("The call was interrupted. Check the proposal's status, and call again.")
                parked.result = await self._run(context, params, parked.flow, reply)
            return parked.result

    async def _notice_silence(self, purpose: str, has_returned: anyio.Event) -> None:
        with anyio.move_on_after(self._model_seconds):
            await has_returned.wait()
            return
        logger.warning("%s skipped: the client did not return within %g s", purpose, self._model_seconds)


def _input_required(parked: _Parked, token: str) -> types.InputRequiredResult:
    return types.InputRequiredResult(input_requests={_KEY: asking.request_for(parked.question)}, request_state=token)


def _failure(message: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=message)], is_error=True)
