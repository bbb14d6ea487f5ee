"""Tells the client which resources changed, in whichever era it speaks."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress

import anyio
from mcp import ServerSession, types
from mcp.server import ServerRequestContext
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ResourcesListChanged, ResourceUpdated

from skill_workshop_mcp.skills.names import from_uri

# The first change is told at once. While more follow, the pause doubles, so that a burst gives a few notifications.
_FIRST_PAUSE = 0.05
_LONGEST_PAUSE = 1.0


class Notifier:
    def __init__(self) -> None:
        self._bus = InMemorySubscriptionBus()
        self._listen = ListenHandler(self._bus)
        self.on_subscribe: Callable[[Collection[str]], Awaitable[None]] = lambda uris: anyio.sleep(0)
        """Awaited before a subscription is confirmed, so that no later change is missed."""
        self._session: ServerSession | None = None
        self._subscribed: dict[str, str] = {}
        """The older protocol's subscriptions: each URI as the client spelled it, by its decoded form."""
        self._loop = asyncio.get_running_loop()
        self._updated: set[str] = set()
        self._list_changed = False
        self._has_news = anyio.Event()

    def announce(self, uris: Iterable[str], *, list_changed: bool) -> None:
        """Queue notifications. Any thread may call this."""
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._queue, set(uris), list_changed)

    async def run(self) -> None:
        while True:
            await self._has_news.wait()
            pause = _FIRST_PAUSE
            while self._has_news.is_set():
                await self._send()
                await anyio.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)

    async def on_initialized(self, context: ServerRequestContext, _params: object) -> None:
        self._session = context.session

    async def listen(
        self, context: ServerRequestContext, params: types.SubscriptionsListenRequestParams
    ) -> types.SubscriptionsListenResult:
        await self.on_subscribe(params.notifications.resource_subscriptions or ())
        return await self._listen(context, params)

    async def subscribe(self, context: ServerRequestContext, params: types.SubscribeRequestParams) -> types.EmptyResult:
        self._session = self._session or context.session
        self._subscribed[from_uri(params.uri)] = params.uri
        await self.on_subscribe([params.uri])
        return types.EmptyResult()

    async def unsubscribe(self, _context: object, params: types.UnsubscribeRequestParams) -> types.EmptyResult:
        self._subscribed.pop(from_uri(params.uri), None)
        return types.EmptyResult()

    def _queue(self, uris: set[str], list_changed: bool) -> None:
        self._updated |= uris
        self._list_changed |= list_changed
        self._has_news.set()

    async def _send(self) -> None:
        updated, list_changed = self._updated, self._list_changed
        self._updated, self._list_changed, self._has_news = set(), False, anyio.Event()
        if self._session is None:
            if list_changed:
                await self._bus.publish(ResourcesListChanged())
            for uri in updated:
                await self._bus.publish(ResourceUpdated(uri=uri))
            return
        with suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
            if list_changed:
                await self._session.send_resource_list_changed()
            for uri in updated:
                if spelling := self._subscribed.get(from_uri(uri)):
                    await self._session.send_resource_updated(spelling)
