"""Runs the tool's calls: each step of a flow on a worker thread, and each question in the client's own era."""

import json
import logging
import secrets
from collections import OrderedDict
from dataclasses import dataclass, field

import anyio
from anyio.abc import TaskGroup
from mcp import MCPError, types
from mcp.server import ServerRequestContext

from skill_workshop_mcp.actions import Actions, AskModel, AskPerson, Flow, Question, Reply, RunCommand, advance
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.learning.answers import AnswerError
from skill_workshop_mcp.learning.review_command import ask_review_command
from skill_workshop_mcp.proposals.wire import Json
from skill_workshop_mcp.server import asking, definition

logger = logging.getLogger(__name__)

Result = types.CallToolResult | types.InputRequiredResult

WAIT_SECONDS = 50.0  # For model and person together. Hosts give up on a tool call after 60.
_MAX_PARKED = 256
_KEY = "answer"


@dataclass
class _Parked:
    """A call in the newer protocol, whose client will call again with the answer, or twice, or never."""

    flow: Flow[Json]
    question: AskModel | AskPerson
    asked_at: float = field(default_factory=anyio.current_time)
    lock: anyio.Lock = field(default_factory=anyio.Lock)
    has_returned: anyio.Event = field(default_factory=anyio.Event)
    result: Result | None = None


class Tool:
    def __init__(self, actions: Actions, tasks: TaskGroup) -> None:
        self._actions = actions
        self._settings = actions.workshop.settings
        self._model_seconds = self._settings.review_timeout_ms / 1000
        self._tasks = tasks
        self._parked: OrderedDict[str, _Parked] = OrderedDict()

    async def list_all(self, _context: ServerRequestContext, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[definition.tool()] if self._settings.enabled else [])

    async def call(self, context: ServerRequestContext, params: types.CallToolRequestParams) -> Result:
        if params.name != definition.TOOL_NAME:
            raise MCPError(types.INVALID_PARAMS, f"Unknown tool {params.name[:80]!r}. Use {definition.TOOL_NAME}.")
        if not self._settings.enabled:
            return _failure("The tool is turned off. Set enabled to true and restart the server.")
        if params.request_state is not None:
            return await self._resume(context, params.request_state, (params.input_responses or {}).get(_KEY))
        flow = self._actions.perform(params.arguments or {}, asking.caller_of(context.session))
        return await self._run(context, flow, None)

    async def _run(self, context: ServerRequestContext, flow: Flow[Json], reply: Reply | None) -> Result:
        deadline = anyio.current_time() + max(WAIT_SECONDS, self._model_seconds)
        try:
            while not isinstance(step := await _advance(flow, reply), dict):
                if isinstance(step, RunCommand):
                    reply = await ask_review_command(self._settings, step.prompt)
                elif context.session.can_send_request:
                    left = deadline - anyio.current_time()
                    seconds = min(left, self._model_seconds) if isinstance(step, AskModel) else left
                    reply = await asking.ask_and_wait(context.session, step, seconds)
                else:
                    return self._park(_Parked(flow, step))
        except WorkshopError as exc:
            return _failure(str(exc))
        text = json.dumps(step, ensure_ascii=False)
        return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=step)

    def _park(self, parked: _Parked) -> types.InputRequiredResult:
        """Keep the flow here. The client gets only a random token, so it can neither read nor forge the state."""
        token = secrets.token_urlsafe()
        self._parked[token] = parked
        if len(self._parked) > _MAX_PARKED:
            self._parked.popitem(last=False)
        if isinstance(parked.question, AskModel):
            self._tasks.start_soon(self._notice_silence, parked.question.purpose, parked.has_returned)
        return types.InputRequiredResult(
            input_requests={_KEY: asking.request_for(parked.question)}, request_state=token
        )

    async def _resume(self, context: ServerRequestContext, token: str, response: object) -> Result:
        if (parked := self._parked.get(token)) is None:
            return _failure("That question is no longer open, and nothing was written. Make the call again.")
        async with parked.lock:
            if parked.result is None:
                parked.has_returned.set()
                reply = asking.reply_from(parked.question, response)
                # A person's late yes counts. A model's late answer does not.
                if (
                    isinstance(parked.question, AskModel)
                    and anyio.current_time() > parked.asked_at + self._model_seconds
                ):
                    reply = AnswerError(f"the request timed out after {self._model_seconds:g} s")
                parked.result = _failure("The call was interrupted. Check the proposal's status, and call again.")
                parked.result = await self._run(context, parked.flow, reply)
            return parked.result

    async def _notice_silence(self, purpose: str, has_returned: anyio.Event) -> None:
        with anyio.move_on_after(self._model_seconds):
            await has_returned.wait()
            return
        logger.warning("%s skipped: the client did not return within %g s", purpose, self._model_seconds)


async def _advance(flow: Flow[Json], reply: Reply | None) -> Question | Json:
    # If the call is cancelled, the thread still finishes its step: a write is never cut off half-way.
    return await anyio.to_thread.run_sync(advance, flow, reply, abandon_on_cancel=True)


def _failure(message: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=message)], is_error=True)
