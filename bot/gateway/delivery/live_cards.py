"""Sends the messages of a `Plan`, and has the cards that it outdates redrawn."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import discord

from bot.gateway.clock import Alarm
from bot.gateway.delivery import returning
from bot.gateway.delivery.alerts import AlertSender
from bot.gateway.delivery.backlog import Backlog
from bot.gateway.delivery.channel_messages import ChannelMessages, Edit
from bot.gateway.delivery.pending import PendingEdits
from bot.gateway.delivery.pings import Pinger, Seat
from bot.gateway.delivery.plan import Outgoing, Plan, PressedMessage, moved_notice, without_pings
from bot.gateway.delivery.redraw import Redrawer
from bot.gateway.delivery.responder import Responder
from bot.gateway.failures import CAP_WINDOW
from bot.store import alerts
from bot.store.engine import Unavailable
from bot.store.records import Ref
from bot.store.unit import Actor
from bot.table import TableFactory
from bot.ui.card import Card
from bot.ui.custom_ids import Origin
from bot.ui.markup import private_card
from bot.views import View
from rules.errors import Refusal
from rules.text import say

log = logging.getLogger(__name__)

_RESULT_LOST = say("A private result of yours could not be delivered. It is saved: see /log show.")
_FILE_LOST = say(
    "A file that you asked for could not be delivered. Run the command again. If it took over 15 "
    "minutes, which is all that Discord allows, use /data prune first or ask the host for a backup."
)


class LiveCards:
    """Delivers plans, and holds what deliveries share."""

    def __init__(self, client: discord.Client, tables: TableFactory, alarm: Alarm) -> None:
        self._tables, self._channels, self._pending = (
            tables,
            ChannelMessages(client),
            PendingEdits(),
        )
        self.pinger, self._backlog = Pinger(), Backlog()
        self._alerts = AlertSender(tables.store, self._channels, alarm)
        self._under_way = 0

    def drop_if_reused(self, source: PressedMessage) -> PressedMessage:
        """Stops a press from redrawing a message that has since been given to another record."""
        taken = source.ref and self._pending.successor(source.message, source.ref)
        return replace(source, ref=None) if taken else source

    async def deliver(self, plan: Plan, actor: Actor, responder: Responder | None) -> None:
        """Sends a plan. Call it straight after the commit, before another action can move a card.

        With no interaction to answer, public cards are posted to the channel, and no others.
        """
        self.pinger.note(actor, plan)
        self._alerts.wake_for(plan.held)
        if plan.warning and responder:
            self._backlog.warn(actor, plan.warning)
        shared = (self._tables, self._channels, self._pending, self.pinger, self._backlog)
        self._under_way += 1
        try:
            await _Delivery(*shared, self._alerts, actor, responder).run(plan)
        finally:
            self._under_way -= 1
            if not self._under_way:  # No commit is in sight for the messages' ids to share.
                self._tables.store.writer.flush()


@dataclass(slots=True)
class _Delivery:
    """The sending of one plan."""

    tables: TableFactory
    channels: ChannelMessages
    pending: PendingEdits
    pinger: Pinger
    backlog: Backlog
    alerts: AlertSender
    actor: Actor
    responder: Responder | None
    # The members whom a new message has pinged already. An edit pings nobody.
    notified: set[Seat] = field(default_factory=set)
    # The edits that Discord's cap has turned away.
    capped: list[Outgoing] = field(default_factory=list)

    async def run(self, plan: Plan) -> None:
        guild, pending = self.actor.guild, self.pending
        held = {message.ref for message in plan.messages if message.ref} | set(plan.unplaced)
        pending.note_reuse(plan.messages)
        behind = pending.take_postponed(self.actor.channel)
        notices = self.backlog.take(self.actor) if self.responder and not plan.form else []
        pending.begin(guild, held)
        try:
            await self._send(plan)
        finally:
            overtaken = pending.end(guild, held)
            for post in plan.posts:
                if post.card.file:
                    post.card.file.close()
        plan.update, plan.posts, plan.edits = None, [], []  # Or they would wait with the board.
        # A board may wait for its turn, which must hold up no other card.
        stale = [self._refresh(ref) for ref in plan.stale | behind | dict.fromkeys(overtaken)]
        if stale:
            await (stale[0] if len(stale) == 1 else asyncio.gather(*stale))
        if notices and not await self._say(private_card(notices), essential=False):
            self.backlog.add(self.actor, *notices)
        if self.responder and (
            advice := self.channels.advice(self.actor, self.responder.interaction.channel)
        ):
            await self.responder.send(Card(lines=[advice], private=True), essential=False)
        await self._wait_out_the_cap()

    async def _wait_out_the_cap(self) -> None:
        """Retries capped edits for as long as some get through, and postpones the rest."""
        waiting, self.capped, progress = self.capped, [], True
        while waiting and progress:
            await asyncio.sleep(CAP_WINDOW)
            left = len(waiting)
            while waiting and not self.capped:
                message = waiting.pop(0)
                await (self._refresh(message.ref) if message.ref else self._edit(message))
            waiting, self.capped = self.capped + waiting, []
            progress = len(waiting) < left
        for message in waiting:
            if message.ref:
                self.pending.postpone(message.channel, message.ref)

    async def _send(self, plan: Plan) -> None:
        for ref in plan.unplaced:
            self._place(ref, 0)
        if plan.form and self.responder:
            await self.responder.ask(plan.form)
        if plan.update and self.responder:
            await self._update(plan.update, self.responder, plan)
        posted = [(post, await self._post(post, plan)) for post in plan.posts]
        for post, sent in posted:
            await self._settle(post, sent)
        for edit in plan.edits:
            self._place(edit.ref, edit.id)
        if plan.returns_to:
            await self._show_again(plan.returns_to)
        # Before any edit, since Discord's limits can hold those up for seconds.
        await self._ping(plan, [post for post, sent in posted if sent])
        if plan.update and plan.update.vanishes:
            await self.channels.delete(plan.update, self.actor)
        for edit in plan.edits:
            if not await self._edit(edit) and edit.ref:
                await self._post_again(edit)

    async def _update(self, update: Outgoing, responder: Responder, plan: Plan) -> None:
        pressed = responder.interaction.message
        assert pressed
        here = replace(update, channel=self.actor.channel, id=pressed.id)
        own = update.ref if update.id == pressed.id and not update.reused else None
        if (
            own
            and self.pending.is_shared(self.actor.guild, own)
            and responder.must_upload(here.card)
        ):
            await responder.pass_over()
        elif await responder.update(update.card):
            await self._edited(here)
        elif pressed.flags.ephemeral or not await self._edit(here):
            card = replace(update.card, private=pressed.flags.ephemeral)
            await self._post_again(replace(here, card=card), essential=plan.committed)
            return
        if update.id != pressed.id or update.reused:
            self._place(update.ref, pressed.id)

    async def _post(self, post: Outgoing, plan: Plan) -> int | None:
        card = post.card
        essential = plan.committed and not (card.private and len(plan.posts) > 1)
        # A follow-up points back at what was pressed, which may be about to go.
        apart = plan.discreet or bool(plan.update and plan.update.vanishes)
        if post.alerts:
            sent = await self.alerts.send(post, self.actor, self.responder)
        else:
            sent = await self._say(card, essential=essential, apart=apart)
        if card.file and not sent:
            await self._report_lost_file(card)
        self.notified.update((self.actor.channel, user) for user in card.to_ping if sent)
        return sent

    async def _report_lost_file(self, card: Card) -> None:
        """Says that a file was not delivered: in private, else in the channel, else later."""
        if (seat := (self.actor.channel, self.actor.user)) in self.notified:
            return
        self.notified.add(seat)
        private = replace(private_card(_FILE_LOST, tone="bad"), language=card.language)
        public = Outgoing(
            replace(private, private=False, ping=[self.actor.user]), None, self.actor.channel
        )
        if not await self._say(private, essential=False) and not await self.channels.post(
            public, self.actor
        ):
            self.backlog.add(self.actor, _FILE_LOST)

    async def _say(self, card: Card, *, essential: bool = True, apart: bool = False) -> int | None:
        """Posts in the actor's channel, through the interaction if there is one."""
        if self.responder:
            sent = await self.responder.send(card, essential=essential, apart=apart)
            # Even to say in the channel that a private result is lost would tell that there is one.
            if essential and card.private and not sent:
                self.backlog.add(self.actor, _RESULT_LOST)
            return sent
        here = Outgoing(card, None, self.actor.channel)
        return None if card.private else await self.channels.post(here, self.actor)

    async def _post_again(self, message: Outgoing, *, essential: bool = True) -> None:
        await self._settle(
            message, await self._say(without_pings(message).card, essential=essential)
        )

    async def _settle(self, post: Outgoing, sent: int | None) -> None:
        """Stores where a card was posted. If another step has just posted it, the later stays."""
        if not sent:
            return
        rival = await self._message_of(post.ref) if post.ref and post.kept else 0
        if not post.ref or rival in (0, post.id, sent):
            self._place(post.ref, sent)
            return
        loser = moved_notice(
            self.tables.registry.of(View)[post.ref[0]], post.card, post.channel, min(rival, sent)
        )
        self.pending.note_reuse([loser])
        self._place(post.ref, max(rival, sent))
        await self._edit(loser)

    async def _edit(self, message: Outgoing) -> bool:
        """Edits or deletes a message. Returns False if it is gone, or the bot may not edit it."""
        if message.vanishes and await self.channels.delete(message, self.actor):
            return True
        outcome = await self.channels.edit(message, self.actor)
        if outcome is not Edit.DONE and self.pending.successor(message.id, message.ref):
            return True
        if outcome in (Edit.GONE, Edit.BARRED):
            return False
        if outcome is Edit.DONE:
            await self._edited(message)
        elif outcome is Edit.TOO_OLD and message.kept and await self._repost(message):
            await self.channels.delete(message, self.actor)
        elif outcome is Edit.TOO_OLD:
            self.capped.append(message)
        elif message.ref:
            self.pending.postpone(message.channel, message.ref)
        return True

    async def _edited(self, message: Outgoing) -> None:
        now = self.pending.successor(message.id, message.ref)
        if now and not now.vanishes:  # This edit set out earlier, and may have arrived later.
            await self._edit(now)

    async def _refresh(self, ref: Ref) -> None:
        pace = self.channels.pace
        await Redrawer(self.tables, self.pending, pace, self.actor, self._show).refresh(ref)

    async def _show(self, message: Outgoing) -> None:
        """Edits a card's message or, if it has none that can be edited, posts the card again."""
        if not (message.id and await self._edit(message)):
            await self._repost(message)

    async def _repost(self, message: Outgoing) -> bool:
        here = message.channel == self.actor.channel
        sent = (
            await self._post_in_its_channel(without_pings(message))
            if here or message.kept
            else None
        )
        await self._settle(message, sent)
        return sent is not None

    async def _show_again(self, origin: Origin) -> None:
        """Shows what is next for the actor. Only now does the index hold their answer."""
        with suppress(Refusal):  # The answer stands, and the command would say what is wrong.
            card = await self.tables.store.run(
                self.actor, self.tables, partial(returning.draw_origin, origin)
            )
            await self._say(card, essential=False)

    async def _ping(self, plan: Plan, posted: list[Outgoing]) -> None:
        """Pings those whom the step's cards have not told, or holds that if they are here."""
        store, guild = self.tables.store, self.actor.guild
        due = self.pinger.not_yet_told(plan.alerts, self.notified)
        try:
            for post in posted:
                # A card that is posted again stands for the pings that are held from before.
                begun = {alert.member for alert in plan.alerts if alert.ref == post.ref}
                if post.ref and post.id and (earlier := set(post.card.to_ping) - begun):
                    await alerts.cancel_pings(store, guild, post.ref, earlier)
            if not due:
                return
            async with store.locked(guild) as server:
                table = self.tables(server, self.actor)
                await table.prepare()
                pings = await self.pinger.plan_alerts(table, due, self.notified, plan.shown)
        except Unavailable:
            log.warning("A member of server %d could not be told of their move", guild)
            await self.alerts.put_off(alerts.backed_off(due, self.actor.at))
            return
        await self.alerts.put_off(pings.held)
        for post in pings.posts:
            await self.alerts.send(post, self.actor, self.responder)

    async def _post_in_its_channel(self, message: Outgoing) -> int | None:
        if message.channel == self.actor.channel:
            return await self._say(message.card)
        return await self.channels.post(message, self.actor)

    async def _message_of(self, ref: Ref) -> int:
        try:
            with self.tables.store.server(self.actor.guild) as server:
                return (await server.row(ref)).message
        except Unavailable:
            return 0

    def _place(self, ref: Ref | None, message: int) -> None:
        if ref:
            self.tables.store.place(self.actor.guild, ref, message)
