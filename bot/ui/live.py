"""Sending a plan's messages, and keeping posted cards in step with the store."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import discord

from bot.store.engine import Unavailable
from bot.store.records import Ref
from bot.store.unit import Actor
from bot.ui import payload
from bot.ui.hidden import face
from bot.ui.markup import aside
from bot.ui.plan import Message, Plan
from bot.ui.responder import SEND_ERRORS, Responder, failure

if TYPE_CHECKING:
    from bot.app import Tablerunner

log = logging.getLogger(__name__)

_SHUT_OUT = (
    "The bot may not edit its cards in this channel, so it posts them afresh. "
    "To stop that, give it View Channel and Send Messages here."
)


@dataclass
class _Flight:
    """The sends of one card that are under way. If they overlap, one more edit settles it."""

    senders: int = 0
    overtaken: bool = False


class LiveCards:
    def __init__(self, bot: "Tablerunner") -> None:
        self._bot = bot
        self._flights: dict[tuple[int, Ref], _Flight] = {}
        # The channels in which the bot may not edit, and whether it has said so.
        self._shut_out: dict[int, bool] = {}

    async def deliver(self, plan: Plan, actor: Actor, responder: Responder) -> None:
        messages = filter(None, (plan.update, *plan.posts, *plan.edits))
        held = {message.ref for message in messages if message.ref} | set(plan.unplaced)
        self._take_off(actor.guild, held)
        try:
            await self._send(plan, actor, responder)
        finally:
            overtaken = self._land(actor.guild, held)
            for post in plan.posts:
                if post.card.file:
                    post.card.file.close()
        for ref in dict.fromkeys(plan.stale + overtaken):
            await self._refresh(ref, actor, responder)
        if self._shut_out.get(actor.channel) is False:
            self._shut_out[actor.channel] = True
            await responder.send(aside(_SHUT_OUT), essential=False)

    async def _send(self, plan: Plan, actor: Actor, responder: Responder) -> None:
        placed = dict.fromkeys(plan.unplaced, 0)
        pressed = responder.interaction.message
        if plan.form:
            await responder.ask(plan.form)
        if plan.update and pressed:
            update = plan.update
            shown: int | None = pressed.id
            if not await responder.update(update.card):
                here = replace(update, channel=actor.channel, id=pressed.id)
                if pressed.flags.ephemeral or not await self._edit(here, actor):
                    card = replace(update.card, private=pressed.flags.ephemeral)
                    shown = await responder.send(card, essential=plan.committed)
            if update.ref and shown and (shown != update.id or plan.unplaced):
                placed[update.ref] = shown
        for post in plan.posts:
            essential = plan.committed and not (post.card.private and len(plan.posts) > 1)
            sent = await responder.send(post.card, essential=essential)
            if post.ref and sent:
                placed[post.ref] = sent
            if post.card.file and not sent:
                said = f"{post.card.file.name} could not be delivered. Run the command again."
                await responder.send(aside(said, tone="bad"), essential=False)
        for edit in plan.edits:
            edited = await self._edit(edit, actor)
            if edit.ref and (shown := edit.id if edited else await responder.send(edit.card)):
                placed[edit.ref] = shown
        for ref, message in placed.items():
            await self._place(actor, ref, message)

    async def _refresh(self, ref: Ref, actor: Actor, responder: Responder) -> None:
        """Redraw a card from the store. Changes that come in meanwhile share one further edit."""
        if flight := self._flights.get((actor.guild, ref)):
            flight.overtaken = True
            return
        again = True
        while again:
            self._take_off(actor.guild, [ref])
            try:
                await self._redraw(ref, actor, responder)
            except Unavailable:
                log.warning("A card in server %d could not be redrawn", actor.guild)
            finally:
                again = bool(self._land(actor.guild, [ref]))

    async def _redraw(self, ref: Ref, actor: Actor, responder: Responder) -> None:
        view = self._bot.registry.views.get(ref[0])
        if view is None or not view.live:
            return
        async with self._bot.store.locked(actor.guild) as server:
            table = self._bot.table(server, actor)
            row = await table.row(ref)
            record = row.read(view.kind)
            if record is None or not (row.message or view.keep(record)):
                return
            await table.prepare()
            card = await face(table, record)
        message = Message(card, ref, record.channel, row.message)
        if card.private or (row.message and await self._edit(message, actor)):
            return
        # They were notified by the message that this one replaces.
        message = replace(message, card=replace(card, ping=()))
        if record.channel == actor.channel:
            posted = await responder.send(message.card)
        else:
            posted = await self._post(message, actor) if view.keep(record) else None
        if posted:
            await self._place(actor, ref, posted)

    async def _edit(self, message: Message, actor: Actor) -> bool:
        try:
            channel = await self._channel(message.channel, actor)
            if channel:
                arguments = payload.message(message.card, editing=True)
                await channel.get_partial_message(message.id).edit(**arguments)
        except SEND_ERRORS as error:
            log.info("A card could not be edited: %s", failure(error))
            if isinstance(error, discord.Forbidden):
                self._shut_out.setdefault(message.channel, False)
            return False
        return channel is not None

    async def _post(self, message: Message, actor: Actor) -> int | None:
        try:
            if channel := await self._channel(message.channel, actor):
                return (await channel.send(**payload.message(message.card, editing=False))).id
        except SEND_ERRORS as error:
            log.info("A card could not be posted again: %s", failure(error))
        return None

    async def _channel(self, channel: int, actor: Actor) -> discord.PartialMessageable | None:
        """The channel, if it is this server's. An import can hold any ids at all."""
        if channel != actor.channel:
            found = self._bot.get_channel(channel) or await self._bot.fetch_channel(channel)
            if isinstance(found, discord.abc.PrivateChannel) or found.guild.id != actor.guild:
                return None
        return self._bot.get_partial_messageable(channel, guild_id=actor.guild)

    async def _place(self, actor: Actor, ref: Ref, message: int) -> None:
        try:
            await self._bot.store.place(actor.guild, ref, message)
        except Unavailable:
            log.warning("A card's place in server %d was not saved", actor.guild)

    def _take_off(self, guild: int, refs: Iterable[Ref]) -> None:
        for ref in refs:
            flight = self._flights.setdefault((guild, ref), _Flight())
            flight.overtaken |= flight.senders > 0
            flight.senders += 1

    def _land(self, guild: int, refs: Iterable[Ref]) -> list[Ref]:
        """Return the cards that may now be showing an older state."""
        overtaken = []
        for ref in refs:
            flight = self._flights[guild, ref]
            flight.senders -= 1
            if not flight.senders and self._flights.pop((guild, ref)).overtaken:
                overtaken.append(ref)
        return overtaken
