"""Decides when a board may be edited. Whatever changes while it waits shares one edit."""

import asyncio
import time
from contextlib import suppress
from datetime import timedelta

import aiohttp
import discord
from cachetools import LRUCache

from bot.gateway.failures import CAP_EDITS, CAP_WINDOW

REMEMBERED_CHANNELS = 2000
# Answers have a deadline, and boards have none. So once interactions overlap, a board waits for a
# lull of `LULL` seconds with fewer than `CROWD` unanswered, but never for longer than `PATIENCE`.
LULL, CROWD, PATIENCE = 0.02, 12, 2.0
_OLD = timedelta(minutes=59)
# An edit takes longer to arrive at one time than at another.
_MARGIN = 0.1


class EditPace:
    def __init__(self) -> None:
        # By channel, when it was last edited, and the gap that spreads out the edits that are left.
        self._last: LRUCache[int, tuple[float, float]] = LRUCache(REMEMBERED_CHANNELS)
        self._unanswered: set[int] = set()
        self._calm, self._busy_at = asyncio.Event(), 0.0
        self._calm.set()

    def note_arrival(self, interaction: int, *, overlaps: bool) -> None:
        """Notes an interaction. It `overlaps` if the work of another is still going on."""
        self._unanswered.add(interaction)
        self._busy_at = time.monotonic()
        if overlaps and self._calm.is_set():
            self._calm.clear()
            self._look_for_lull()

    def note_answer(self, interaction: int) -> None:
        """Notes that an interaction has been acknowledged, or never will be."""
        if interaction in self._unanswered:
            self._unanswered.remove(interaction)
            self._busy_at = time.monotonic()

    def _look_for_lull(self) -> None:
        if len(self._unanswered) >= CROWD or time.monotonic() < self._busy_at + LULL:
            asyncio.get_running_loop().call_later(LULL, self._look_for_lull)
        else:
            self._calm.set()

    async def wait(self, channel: int, message: int) -> None:
        """Returns once the bot has time for an edit, and the message's channel has one to spare."""
        if not self._calm.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    await self._calm.wait()
        if delay := self._delay(channel, message):
            await asyncio.sleep(delay)

    async def note_limit(
        self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        """Reads a channel's limit on edits, which Discord gives only in its answer to one."""
        headers = request.response.headers
        if request.method == "PATCH" and (left := headers.get("X-RateLimit-Remaining")):
            match request.url.parts[-4:]:
                case "channels", channel, "messages", _:
                    gap = float(headers.get("X-RateLimit-Reset-After", 0)) / (int(left) + 1)
                    self._last[int(channel)] = time.monotonic(), gap

    def _delay(self, channel: int, message: int) -> float:
        if channel not in self._last:
            return 0
        at, gap = self._last[channel]
        if discord.utils.utcnow() - discord.utils.snowflake_time(message) > _OLD:
            gap = max(gap, CAP_WINDOW / CAP_EDITS)  # No header tells of that cap.
        return max(0, at + gap + _MARGIN - time.monotonic())
