"""Runs the synchronous core without holding up the event loop."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

import anyio

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


async def in_thread(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """A cancelled request returns at once, and its thread still finishes: a write is never cut off half-way."""
    return await anyio.to_thread.run_sync(function, *arguments, abandon_on_cancel=True)
