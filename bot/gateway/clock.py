"""The clock, which is passed in like the dice, so that a test can play days in a moment."""

import asyncio
import math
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


class Alarm:
    """One task's sleep, which others can shorten without waking it early."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._at = clock, math.inf
        self._sleeping: asyncio.Timeout | None = None

    def now(self) -> int:
        """Whole seconds since 1970."""
        return int(self._clock.now())

    def set(self, at: float) -> None:
        """Makes the present sleep, or else the next, end by that time."""
        if at < self._at:
            self._at = at
            if self._sleeping and not self._sleeping.expired():
                self._sleeping.reschedule(0)

    async def sleep(self, seconds: float) -> None:
        """Returns once that long has passed, or at the earliest time that is set."""
        self.set(self._clock.now() + seconds)
        while self._at < math.inf:
            try:
                async with asyncio.timeout(None) as self._sleeping:
                    await self._clock.sleep(max(0, self._at - self._clock.now()))
                    self._at = math.inf
            except TimeoutError:
                continue  # It has been set for sooner.
            finally:
                self._sleeping = None
