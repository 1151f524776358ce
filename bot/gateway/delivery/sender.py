"""Sends every card, with its dice emoji and its pictures."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

import discord
from cachetools import LRUCache

from bot.gateway.delivery import payload
from bot.gateway.delivery.attachments import Attachments
from bot.gateway.delivery.edit_pace import EditPace
from bot.gateway.delivery.emoji import DiceEmoji
from bot.ui.card import Card

log = logging.getLogger(__name__)

T = TypeVar("T")
# One of discord.py's calls that send or edit a message.
Request = Callable[..., Awaitable[T]]

REMEMBERED_CHANNELS = 2000


def sender_of(client: Any) -> "Sender":
    """Returns the client's sender. `Client` cannot be imported here without a circle."""
    sender: Sender = client.sender
    return sender


async def _call(request: Request[T], arguments: payload.Json) -> T:
    try:
        return await request(**arguments)
    finally:
        # A view and its items refer to each other, which would leave them to the garbage collector.
        arguments["view"].clear_items()


class Sender:
    def __init__(self, client: discord.Client) -> None:
        self.emoji, self.attachments = DiceEmoji(client), Attachments()
        self.pace = EditPace()
        # The channels in which the bot may not attach files, as its last interaction there said.
        self._no_files: LRUCache[int, None] = LRUCache(REMEMBERED_CHANNELS)

    def allow_files(self, channel: int, allowed: bool) -> None:
        """Notes whether the bot may attach files in a channel."""
        if not allowed:
            self._no_files[channel] = None
        elif channel in self._no_files:
            del self._no_files[channel]

    def must_upload(self, card: Card, channel: int, message: int) -> bool:
        """Whether editing a message to show a card takes an upload."""
        return self.attachments.are_due(message, card, allowed=channel not in self._no_files)

    async def post(self, send: Request[Any], card: Card, channel: int) -> discord.Message:
        """Posts a card."""
        allowed = channel not in self._no_files
        return await self.attachments.post(card, partial(self._send, send, False), allowed=allowed)

    async def post_text(self, send: Request[T], card: Card) -> T:
        """Posts a card without its pictures, for an answer that they must not hold up."""
        return await self._send(send, False, card, ())

    def add_pictures(self, edit: Request[Any], card: Card, channel: int, message: int) -> None:
        """Adds the pictures that `post_text` left out, in the background."""
        allowed = channel not in self._no_files
        self.attachments.add_later(message, card, partial(self._send, edit, True), allowed=allowed)

    async def edit(
        self, edit: Request[Any], card: Card, channel: int, message: int, *, upload: bool = True
    ) -> Any:
        """Edits a message to show a card. If the message's id is not known, give 0."""
        send, allowed = partial(self._send, edit, True), upload and channel not in self._no_files
        return await self.attachments.edit(message, card, send, allowed=allowed)

    async def _send(
        self, request: Request[T], editing: bool, card: Card, attached: payload.Files
    ) -> T:
        emoji = self.emoji if card.faces and self.emoji.ids else None
        arguments = partial(payload.message, card, editing=editing, attached=attached)
        try:
            return await _call(request, arguments(emoji=emoji))
        except discord.HTTPException as error:
            # A button with an emoji that has been deleted makes Discord refuse the whole card.
            if emoji is None or error.status != 400 or "emoji" not in error.text.lower():
                raise
        log.warning("Discord refused a dice emoji, so cards will do without them for a while")
        self.emoji.ids = {}
        for file in attached:
            if isinstance(file, discord.File):
                file.reset()
        return await _call(request, arguments())
