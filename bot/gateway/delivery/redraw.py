"""Redraws a posted card from the store, until it shows its record's last state."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.gateway.delivery.edit_pace import EditPace
from bot.gateway.delivery.pending import PendingEdits
from bot.gateway.delivery.plan import Outgoing
from bot.render.cards import render_card
from bot.store.engine import Unavailable
from bot.store.records import Ref
from bot.store.unit import Actor
from bot.table import TableFactory
from bot.views import View

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Redrawer:
    tables: TableFactory
    pending: PendingEdits
    pace: EditPace
    actor: Actor
    # Gets a card that has been drawn onto Discord.
    show: Callable[[Outgoing], Awaitable[None]]

    async def refresh(self, ref: Ref) -> None:
        """Redraws a card from the store. Changes that come in meanwhile share one further edit."""
        view = self.tables.registry.of(View).get(ref[0])
        try:
            while view and view.live and await self._wait_for_turn(view, ref):
                if not await self._redraw(view, ref):
                    break
        except Unavailable:
            log.warning("A card in server %d could not be redrawn", self.actor.guild)

    async def _wait_for_turn(self, view: View[object], ref: Ref) -> bool:
        """Holds back a board or a tracker. Returns False if another delivery will redraw it."""
        guild, pending = self.actor.guild, self.pending
        if (guild, ref) in pending.waiting or pending.defer_to_sender(guild, ref):
            return False
        pending.waiting.add((guild, ref))
        try:
            with self.tables.store.server(guild) as server:
                row = await server.row(ref)
            if row.message and (record := row.read(view.kind)) and view.keep(record):
                await self.pace.wait(row.channel, row.message)
        finally:
            pending.waiting.remove((guild, ref))
        return not pending.defer_to_sender(guild, ref)

    async def _redraw(self, view: View[object], ref: Ref) -> bool:
        """Draws a card and edits its message. Returns whether it has changed again meanwhile."""
        guild, pending = self.actor.guild, self.pending
        pending.begin(guild, [ref])
        try:
            message = await self._draw(view, ref)
            if message and pending.take_turn(guild, ref):
                await self.show(message)
        finally:
            overtaken = pending.end(guild, [ref])
        return bool(overtaken)

    async def _draw(self, view: View[object], ref: Ref) -> Outgoing | None:
        async with self.tables.store.locked(self.actor.guild) as server:
            table = self.tables(server, self.actor)
            row = await table.row(ref)
            record = row.read(view.kind)
            if record is None or not (row.message or view.keep(record)):
                return None
            await table.prepare()
            await table.enter_campaign(row.campaign)
            card = await render_card(table, record)
        message = Outgoing(card, ref, record.channel, row.message, kept=view.keep(record))
        return None if card.private else message
