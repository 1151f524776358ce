"""Rebuilds a server's index of waits, after an upgrade or an import."""

from bot.store import wait_index
from bot.store.jobs import runner
from bot.store.unit import Actor, Timing
from bot.table import Table, TableFactory
from bot.turns import waits
from bot.views import View


class LazyReindex:
    """Rebuilds each upgraded server's index at its next interaction, so idle ones cost nothing."""

    def __init__(self, tables: TableFactory) -> None:
        self._tables = tables
        self._unbuilt: set[int] = set()

    async def load(self) -> None:
        self._unbuilt = await wait_index.servers_to_rebuild(self._tables.store)

    async def rebuild_if_due(self, actor: Actor) -> None:
        if actor.guild in self._unbuilt:
            self._unbuilt.remove(actor.guild)
            await rebuild(self._tables, actor.guild, actor.at)
            await wait_index.mark_rebuilt(self._tables.store, actor.guild)


async def rebuild(tables: TableFactory, guild: int, now: int) -> None:
    """Adds the missing entries, a kind at a time so that play goes on. It is safe to repeat."""
    actor = Actor(guild, channel=0, user=waits.DEADLINE_USER, at=now)
    for view in tables.registry.of(View).values():
        if view.waits:
            async with tables.store.locked(guild) as server:
                table = tables(server, actor)
                await table.prepare()
                if entries := await _missing(table, view.key):
                    await wait_index.add(tables.store, guild, entries)


async def finish_job(tables: TableFactory, guild: int, now: int) -> None:
    """Finishes a job that was cut short, and rebuilds the index in case it was an import."""
    if await runner.resume(tables.store, guild):
        await rebuild(tables, guild, now)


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
