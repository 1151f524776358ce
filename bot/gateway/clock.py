"""The clock, which is passed in like the dice, so that a test can play days in a moment."""

import asyncio
from typing import Protocol

import discord


class Clock(Protocol):
    """The source of time for the log and for timers."""

    def now(self) -> float:
        """Seconds since 1970."""

    async def sleep(self, seconds: float) -> None:
        """Return once that long has passed."""


class SystemClock:
    """The host's own time."""

    def now(self) -> float:
        """Seconds since 1970."""
        return discord.utils.utcnow().timestamp()

    async def sleep(self, seconds: float) -> None:
        """Return once that long has passed."""
        await asyncio.sleep(seconds)
