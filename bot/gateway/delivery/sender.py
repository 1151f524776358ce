"""Sends every card, with its dice emoji, and then starts the upload of its pictures."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

import discord
from cachetools import LRUCache

from bot.gateway.delivery import payload
from bot.gateway.delivery.attachments import Attachments
from bot.gateway.delivery.emoji import DiceEmoji
from bot.ui.card import Card
from rules.messages.language import Language

log = logging.getLogger(__name__)

T = TypeVar("T")
# One of discord.py's calls that send or edit a message.
Request = Callable[..., Awaitable[T]]

REMEMBERED_CHANNELS = 2000


def sender_of(client: Any) -> "Sender":
    """Returns the client's sender. `Client` cannot be imported here without a circle."""
    sender: Sender = client.sender
    return sender


class Sender:
    def __init__(self, client: discord.Client, language: Language) -> None:
        self.emoji, self.attachments = DiceEmoji(client), Attachments(language)
        self.language = language
        # Whether the bot may attach files in a channel, as its last interaction there said.
        self._may_attach: LRUCache[int, bool] = LRUCache(REMEMBERED_CHANNELS)

    async def post(self, send: Request[T], card: Card) -> T:
        """Posts a card. Call `attach_pictures` afterwards."""
        return await self._send(send, card, editing=False)

    async def edit(self, edit: Request[T], card: Card, message: int) -> T:
        """Edits a message to show a card. Call `attach_pictures` afterwards."""
        return await self.attachments.edit(message, card, partial(self._send, edit, card, True))

    def attach_pictures(
        self, edit: Request[Any], card: Card, message: int, channel: int, may: bool | None = None
    ) -> None:
        """Adds a sent card's pictures through `edit`. `may` is whether the bot may attach files."""
        if not payload.pictures(card):
            return
        if may is not None:
            self._may_attach[channel] = may

        async def redraw(shown: Card, files: list[discord.File]) -> Any:
            return await self._send(edit, shown, editing=True, attached=files)

        self.attachments.upload_later(
            message, card, redraw, allowed=self._may_attach.get(channel, True)
        )

    async def _send(
        self, request: Request[T], card: Card, editing: bool, attached: payload.Files = ()
    ) -> T:
        emoji = self.emoji if card.faces and self.emoji.ids else None
        arguments = partial(
            payload.message, card, self.language, editing=editing, attached=attached
        )
        try:
            return await request(**arguments(emoji=emoji))
        except discord.HTTPException as error:
            # A button with an emoji that has been deleted makes Discord refuse the whole card.
            if emoji is None or error.status != 400 or "emoji" not in error.text.lower():
                raise
        log.warning("Discord refused a dice emoji, so cards will do without them for a while")
        self.emoji.ids = {}
        for file in attached:
            if isinstance(file, discord.File):
                file.reset()
        return await request(**arguments())
