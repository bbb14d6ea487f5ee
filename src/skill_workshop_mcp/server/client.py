"""Starts a server as a host would, for `doctor`, the demo and the scenarios."""

import json
import tempfile
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TextIO, cast

import anyio
from mcp import Client, StdioServerParameters, stdio_client, types

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.server.definition import TOOL_NAME
from skill_workshop_mcp.text.json_data import Json

_PROBE_SECONDS = 20


@asynccontextmanager
async def connect(
    command: Sequence[str], *, cwd: Path, environment: Mapping[str, str], log: TextIO, **options: Any
) -> AsyncIterator[Client]:
    """Start `command` with its stderr in `log`. `options` are those of the SDK's `Client`."""
    parameters = StdioServerParameters(command=command[0], args=list(command[1:]), env=dict(environment), cwd=cwd)
    async with Client(stdio_client(parameters, errlog=log), **options) as client:
        yield client


async def call(client: Client, action: str, **arguments: object) -> Json:
    """Return an action's result, or raise its failure."""
    result = await client.call_tool(TOOL_NAME, {"action": action, **arguments})
    text = "".join(block.text for block in result.content if isinstance(block, types.TextContent))
    if result.is_error:
        raise WorkshopError(text)
    return cast(Json, json.loads(text))


async def probe(command: Sequence[str], cwd: Path, environment: Mapping[str, str]) -> Json:
    """Return the `status` that a server gives, or raise the reason why it gives none."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        try:
            with anyio.fail_after(_PROBE_SECONDS):
                async with connect(command, cwd=cwd, environment=environment, log=cast(TextIO, log)) as client:
                    return await call(client, "status")
        except Exception as exc:  # Whatever a program that is not a working server can cause.
            cause: BaseException = exc
            while isinstance(cause, BaseExceptionGroup):
                cause = cause.exceptions[0]
            log.seek(0)
            last_words = log.read().strip().rpartition("\n")[2].removeprefix("skill-workshop: ")
            reason = str(cause) if isinstance(cause, WorkshopError) else last_words or str(cause) or "no answer in time"
            raise WorkshopError(reason) from None
