"""Skips pings for members who are active, and has `render.pings` make the rest."""

from collections.abc import Collection

from cachetools import LRUCache

from bot.gateway.delivery.plan import Outgoing, Plan
from bot.render import pings
from bot.store.unit import Actor
from bot.table import TableFactory
from bot.turns.waits import WaitChange

REMEMBERED = 5000


class Pinger:
    """Remembers who was active lately, so that a live table costs no query and no ping."""

    def __init__(self, tables: TableFactory) -> None:
        self._tables = tables
        # By channel and member, their last interaction, even one that left no step.
        self._seen: LRUCache[tuple[int, int], int] = LRUCache(REMEMBERED)
        self._gms: LRUCache[int, int] = LRUCache(REMEMBERED)

    def note(self, actor: Actor, plan: Plan) -> None:
        self._seen[actor.channel, actor.user] = actor.at
        if plan.runs_the_table:
            self._gms[actor.channel] = actor.user

    async def ping_for(
        self, actor: Actor, change: WaitChange, notified: Collection[int]
    ) -> Outgoing | None:
        """Returns the ping for a change in waits, without those who are `notified` or active."""
        channel, record = change.record.channel, change.record
        awaited = [record.owner] if change.answered else change.begun
        members = {member or self._gms.get(channel, 0) for member in awaited}
        present = {
            m for m in members if self._seen.get((channel, m), 0) > actor.at - pings.PRESENT_SECONDS
        }
        spared = {*notified, *present, actor.user} - {0}
        if members <= spared or actor.outside_server:
            return None
        async with self._tables.store.locked(actor.guild) as server:
            table = self._tables(server, actor)
            await table.prepare()
            await table.enter_campaign((await table.row(record.ref)).campaign)
            card = await pings.ping_card(table, change, spared)
        return Outgoing(card, None, channel) if card else None
