"""Rebuilds a server's index of waits, after an upgrade or an import."""

import logging
from contextlib import suppress

from bot.store import wait_index
from bot.store.engine import Unavailable
from bot.store.jobs import runner
from bot.store.unit import Actor, Timing
from bot.table import Table, TableFactory
from bot.turns import waits
from bot.views import View

log = logging.getLogger(__name__)

# The seconds before each further try of a rebuild that failed. The last is repeated.
PAUSES = (0, 60, 10 * 60, 60 * 60)


class Reindexer:
    """Rebuilds each server's index that needs it, until that works. A failure stops no play.

    After a restart a server waits for its next interaction, so idle ones cost nothing.
    """

    def __init__(self, tables: TableFactory) -> None:
        self._tables = tables
        self._unbuilt: set[int] = set()
        # Of those, the ones that have failed: how often, and when they may be tried again.
        self._failed: dict[int, tuple[int, int]] = {}

    async def load(self) -> None:
        self._unbuilt = await wait_index.servers_to_rebuild(self._tables.store)

    async def mark_due(self, guild: int) -> None:
        """Notes that a server's records were written behind its index."""
        with suppress(Unavailable):  # Then only this process knows.
            await wait_index.mark_unbuilt(self._tables.store, guild)
        self._unbuilt.add(guild)
        self._failed.pop(guild, None)

    async def finish_job(self, guild: int, now: int) -> None:
        """Finishes a job that was cut short, and rebuilds the index in case it was an import."""
        if await runner.resume(self._tables.store, guild):
            await self.mark_due(guild)
            await self.rebuild_if_due(guild, now)

    async def retry_failed(self, now: int) -> None:
        """Tries failed rebuilds again, since a server whose timers are missing may stay idle."""
        for guild in list(self._failed):
            await self.rebuild_if_due(guild, now)

    async def rebuild_if_due(self, guild: int, now: int) -> None:
        failures, not_before = self._failed.get(guild, (0, 0))
        if guild not in self._unbuilt or now < not_before:
            return
        self._unbuilt.remove(guild)
        self._failed.pop(guild, None)
        try:
            await self._rebuild(guild, now)
        except Exception as error:
            self._unbuilt.add(guild)
            self._failed[guild] = failures + 1, now + PAUSES[min(failures, len(PAUSES) - 1)]
            log.warning(
                "The waits of server %d could not be listed, and will be tried again",
                guild,
                exc_info=not isinstance(error, Unavailable),
            )

    async def _rebuild(self, guild: int, now: int) -> None:
        """Adds the missing entries, a kind at a time so that play goes on. It is safe to repeat."""
        tables, actor = self._tables, Actor(guild, channel=0, user=waits.DEADLINE_USER, at=now)
        for view in tables.registry.of(View).values():
            if view.waits:
                async with tables.store.locked(guild) as server:
                    table = tables(server, actor)
                    await table.prepare()
                    if entries := await _missing(table, view.key):
                        await wait_index.add(tables.store, guild, entries)
        await wait_index.mark_rebuilt(tables.store, guild)


async def _missing(table: Table, kind: str) -> list[tuple[wait_index.Entry, Timing]]:
    entries = []
    for row, since in await wait_index.unlisted(table, kind):
        there = await table.in_campaign(row.campaign)
        record, owed = await waits.of(there, row.ref)
        if record and owed:
            lately = since >= table.actor.at - waits.RETIMED_AGE
            timing = await waits.new_timing(there, record) if lately else (None, None)
            members = {wait.user for wait in owed}
            entries += [(wait_index.Entry(row, member, since, None), timing) for member in members]
    return entries
