"""Posts, edits and deletes messages as the bot, which needs permissions in the channel."""

import asyncio
import logging
from enum import Enum, auto
from functools import partial

import discord
from cachetools import LRUCache

from bot.gateway import install
from bot.gateway.channel_info import fetch_channel, permissions_to_post
from bot.gateway.delivery.plan import Outgoing
from bot.gateway.delivery.sender import sender_of
from bot.gateway.failures import EDITS_CAPPED, SEND_ERRORS, describe_failure
from bot.store.unit import Actor
from bot.ui.markup import channel_tag
from rules.messages.values import Markdown
from rules.text import Text, say, sentences

log = logging.getLogger(__name__)

# The seconds between tries of an edit that failed for no fault of its own.
PAUSES = (1, 3)
REMEMBERED_CHANNELS = 2000


class Edit(Enum):
    """The outcome of an edit."""

    DONE = auto()
    # The message was deleted, or was never this bot's.
    GONE = auto()
    # The bot lacks a permission.
    BARRED = auto()
    # Discord caps the edits to messages over an hour old.
    TOO_OLD = auto()
    # The message stands, and a later edit may work.
    LATER = auto()


_BY_CODE = {
    10003: Edit.GONE,
    10008: Edit.GONE,
    50005: Edit.GONE,
    50001: Edit.BARRED,
    50013: Edit.BARRED,
    EDITS_CAPPED: Edit.TOO_OLD,
}


class ChannelMessages:
    def __init__(self, client: discord.Client) -> None:
        self._client, self._sender = client, sender_of(client)
        self.pace = self._sender.pace
        # The channels in which the bot may not edit, and whether it has said so.
        self._shut_out: LRUCache[int, bool] = LRUCache(REMEMBERED_CHANNELS)

    async def edit(self, message: Outgoing, actor: Actor) -> Edit:
        """Edits a message to show a new card, and retries through a brief outage."""
        pauses = iter(PAUSES)
        while True:
            try:
                return await self._edit(message, actor)
            except SEND_ERRORS as error:
                log.info("A card could not be edited: %s", describe_failure(error))
                if isinstance(error, discord.HTTPException) and error.status < 500:
                    return self._refused(message, error)
            if (pause := next(pauses, None)) is None:
                return Edit.LATER
            await asyncio.sleep(pause)

    async def _edit(self, message: Outgoing, actor: Actor) -> Edit:
        channel = await self._channel(message.channel, actor)
        if channel is None:
            return Edit.GONE
        edit = channel.get_partial_message(message.id).edit
        await self._sender.edit(edit, message.card, channel.id, message.id)
        return Edit.DONE

    def _refused(self, message: Outgoing, error: discord.HTTPException) -> Edit:
        outcome = _BY_CODE.get(error.code, Edit.LATER)
        if outcome is Edit.BARRED:
            self._shut_out.setdefault(message.channel, False)
        return outcome

    async def post(self, message: Outgoing, actor: Actor) -> int | None:
        """Posts a card. Returns the new message's id, or None if that failed."""
        try:
            return await self.send(message, actor)
        except SEND_ERRORS as error:
            log.info("A card could not be posted: %s", describe_failure(error))
            return None

    async def send(self, message: Outgoing, actor: Actor, nonce: str | None = None) -> int | None:
        """Posts a card, or raises. Discord posts no second message with a `nonce` that it knows."""
        if (channel := await self._channel(message.channel, actor)) is None:
            return None
        send = partial(channel.send, nonce=nonce)
        return (await self._sender.post(send, message.card, channel.id)).id

    async def delete(self, message: Outgoing, actor: Actor) -> bool:
        """Deletes a message. Returns whether it is gone."""
        try:
            if channel := await self._channel(message.channel, actor):
                await channel.get_partial_message(message.id).delete()
        except SEND_ERRORS as error:
            log.info("A card could not be removed: %s", describe_failure(error))
            return isinstance(error, discord.NotFound)
        return True

    def advice(self, actor: Actor, channel: object) -> Text:
        """Says how to let the bot edit here, once after an edit was forbidden."""
        if self._shut_out.get(actor.channel) is not False:
            return ""
        self._shut_out[actor.channel] = True
        why = say("The bot may not edit its cards here, so it posts them afresh.")
        return sentences(why, self._cure(actor, channel))

    def _cure(self, actor: Actor, channel: object) -> Text:
        if self._client.get_guild(actor.guild) is None:
            return say(
                "To stop that, {link}add the bot to this server{end_link}.",
                link=Markdown("["),
                end_link=Markdown(f"]({install.invite_link(self._client)})"),
            )
        needed, parent = permissions_to_post(channel), channel_tag(actor.parent)
        if not actor.parent:
            return say("To stop that, give it {needed} here.", needed=needed)
        if actor.room != actor.channel:
            return say("To stop that, give it {needed} in {parent}.", needed=needed, parent=parent)
        return say(
            "To stop that, give it {needed} in {parent}, and mention it here, which adds it to a "
            "private thread.",
            needed=needed,
            parent=parent,
        )

    async def _channel(self, channel: int, actor: Actor) -> discord.PartialMessageable | None:
        """Returns the channel, if it is in the actor's server."""
        if actor.outside_server:
            return None  # There the bot has only the interaction.
        if channel != actor.channel and not await fetch_channel(self._client, actor.guild, channel):
            return None
        return self._client.get_partial_messageable(channel, guild_id=actor.guild)
