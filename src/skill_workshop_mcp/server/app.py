"""Puts the MCP server together, and runs it over stdio."""

import logging
import os
import signal
import sys
import threading
from typing import Any

import anyio
from anyio.abc import TaskGroup
from mcp import stdio_server, types
from mcp.server import CallNext, HandlerResult, NotificationOptions, Server, ServerRequestContext, apply_extensions

from skill_workshop_mcp import __version__
from skill_workshop_mcp.actions import Actions
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.server import last_run
from skill_workshop_mcp.server.extension import skills_extension
from skill_workshop_mcp.server.hosts import host_named
from skill_workshop_mcp.server.instructions import instructions
from skill_workshop_mcp.server.library import Library
from skill_workshop_mcp.server.notifier import Notifier
from skill_workshop_mcp.server.prompts import Prompts
from skill_workshop_mcp.server.resources import Resources
from skill_workshop_mcp.server.threads import in_thread
from skill_workshop_mcp.server.tool import Tool
from skill_workshop_mcp.text.json_data import at, present, text_at

logger = logging.getLogger(__name__)

_GRACE_SECONDS = 1.5
_SIGNAL_GRACE_SECONDS = 0.3  # Stdin is still open then, and its reader cannot be cancelled.


def serve(settings: Settings) -> None:
    """Serve one client until it closes stdin."""
    with Workshop(settings, actor="the agent") as workshop:
        anyio.run(_serve, Actions(workshop))


async def _serve(actions: Actions) -> None:
    notifier = Notifier()
    library = Library(actions.workshop, notifier)
    library.start()
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(notifier.run)
        tasks.start_soon(in_thread, _prepare, actions)
        server = _build(actions, library, notifier, tasks)
        options = server.create_initialization_options(NotificationOptions(resources_changed=True))
        async with stdio_server() as (incoming, outgoing):
            tasks.start_soon(_stop_on_signal, tasks.cancel_scope)
            await server.run(incoming, outgoing, options)
            _exit_within(_GRACE_SECONDS)
        tasks.cancel_scope.cancel()
    library.stop()


def _build(actions: Actions, library: Library, notifier: Notifier, tasks: TaskGroup) -> Server[Any]:
    tool, resources, prompts = Tool(actions, tasks), Resources(library, actions), Prompts(actions)
    server: Server[Any] = Server(
        APP_NAME,
        version=__version__,
        title="Skill Workshop",
        on_list_tools=tool.list_all,
        on_call_tool=tool.call,
        on_list_resources=resources.list_all,
        on_list_resource_templates=resources.list_templates,
        on_read_resource=resources.read,
        on_completion=resources.complete,
        on_subscribe_resource=notifier.subscribe,
        on_unsubscribe_resource=notifier.unsubscribe,
        on_subscriptions_listen=notifier.listen,
        on_list_prompts=prompts.list_all,
        on_get_prompt=prompts.get,
    )
    server.add_notification_handler("notifications/initialized", types.NotificationParams, notifier.on_initialized)

    async def note_activity(ctx: ServerRequestContext[Any], call_next: CallNext) -> HandlerResult:
        library.note_activity()
        return await call_next(ctx)

    async def add_instructions(ctx: ServerRequestContext[Any], call_next: CallNext) -> HandlerResult:
        result = await call_next(ctx)
        if ctx.method in ("initialize", "server/discover") and isinstance(result, dict):
            client = at(ctx.params, "clientInfo") or at(ctx.params, "_meta", types.CLIENT_INFO_META_KEY)
            text = await in_thread(instructions, actions.workshop.settings, host_named(text_at(client, "name")))
            return result | present({"instructions": text})
        return result

    # In place of the SDK's tracing, which this server has no use for.
    server.middleware = [note_activity, add_instructions]
    apply_extensions(server, [skills_extension(library, resources)])
    return server


def _prepare(actions: Actions) -> None:
    try:
        actions.prepare()
        last_run.record(actions.workshop)
    except Exception as exc:  # Whatever it is, skills can still be served, and each call reports its own failure.
        logger.warning("%s", exc, exc_info=not isinstance(exc, WorkshopError))


async def _stop_on_signal(serving: anyio.CancelScope) -> None:
    """Cancel the calls under way, so that a review command does not outlive the server."""
    if sys.platform != "win32":
        with anyio.open_signal_receiver(signal.SIGTERM, signal.SIGINT, signal.SIGHUP) as signals:
            await anext(signals)
        _exit_within(_SIGNAL_GRACE_SECONDS)
        serving.cancel()


def _exit_within(seconds: float) -> None:
    """Let a write that is under way finish, but not a long load or a wait for a lock. The journal makes that safe."""
    timer = threading.Timer(seconds, os._exit, [0])
    timer.daemon = True
    timer.start()
