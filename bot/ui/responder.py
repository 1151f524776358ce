"""Answering one interaction: once, in time, with the right visibility, and despite failures."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, TypeVar

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui import payload
from bot.ui.card import Card, Form
from bot.ui.markup import aside

log = logging.getLogger(__name__)

T = TypeVar("T")

# Discord allows three seconds, and the request needs some of them to get there.
DEFER_AFTER = 1.5
BROKEN_CONNECTION = (aiohttp.ClientError, OSError)
SEND_ERRORS = (discord.HTTPException, *BROKEN_CONNECTION)
_ALREADY_ANSWERED = 40060
_MESSAGE, _UPDATE, _EPHEMERAL = 4, 7, 64


def failure(error: BaseException) -> str:
    """A failed request in words. The error's own text can hold a URL with a token in it."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


class Responder:
    def __init__(self, interaction: discord.Interaction[Any], private: bool) -> None:
        self.interaction = interaction
        self._private = private
        self._answered = False
        # A deferred command shows "thinking…" until its first message fills that in.
        self._thinking = False
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer_soon)

    async def send(self, card: Card, *, essential: bool = True) -> int | None:
        """Post a card, and return its message id. An essential one falls back on the channel."""
        try:
            return await self._send(card)
        except SEND_ERRORS as error:
            log.warning("A reply failed: %s", failure(error))
        if not essential:
            return None
        if card.private:
            said = "A private result could not be delivered. It is saved: see /log show."
            card = replace(aside(said), ping=[self.interaction.user.id])
        try:
            return (await self._channel().send(**payload.message(card, editing=False))).id
        except SEND_ERRORS as error:
            log.error("A card could not be posted at all: %s", failure(error))
            return None

    async def update(self, card: Card) -> bool:
        """Redraw the message that was pressed. Returns whether that worked."""
        interaction = self.interaction
        try:
            if (
                not await self._claim()
                or await self._first(lambda: self._respond(card, True)) is None
            ):
                await interaction.edit_original_response(**payload.message(card, editing=True))
        except SEND_ERRORS as error:
            log.warning("A card could not be updated: %s", failure(error))
            return False
        return True

    async def ask(self, form: Form) -> None:
        if not await self._claim():
            late = aside("The bot was too busy to open that form in time. Try once more.")
            await self.send(late, essential=False)
            return
        try:
            await self._first(lambda: self.interaction.response.send_modal(payload.modal(form)))
        except SEND_ERRORS as error:
            log.warning("A form could not be opened: %s", failure(error))

    def close(self) -> None:
        self._timer.cancel()

    async def _send(self, card: Card) -> int | None:
        interaction = self.interaction
        if card.file and not self._answered and self._deferring is None:
            self._defer_soon()  # An upload can take longer than the deadline.
        if await self._claim():
            sent = await self._first(lambda: self._respond(card, False))
            return sent or (await interaction.original_response()).id
        thinking, self._thinking = self._thinking, False
        if thinking and card.private == self._private:
            edit = payload.message(card, editing=True)
            return (await interaction.edit_original_response(**edit)).id
        if thinking:
            # A follow-up would fill in the placeholder, and take on its visibility.
            await interaction.edit_original_response(content="…")
        message = await interaction.followup.send(
            **payload.message(card, editing=False), ephemeral=card.private, wait=True
        )
        if thinking:
            try:
                await interaction.delete_original_response()
            except SEND_ERRORS as error:
                log.warning("A placeholder could not be removed: %s", failure(error))
        return int(message.id)

    async def _respond(self, card: Card, editing: bool) -> int:
        """The first response. Returns the new message's id, or 0 for an edit."""
        interaction = self.interaction
        if card.picture or card.file:
            arguments = payload.message(card, editing=editing)
            if editing:
                await interaction.response.edit_message(**arguments)
                return 0
            sent = await interaction.response.send_message(**arguments, ephemeral=card.private)
            return sent.message_id or 0
        # One layer below `interaction.response`, which would build objects from the card and then
        # parse the whole message back. That is a tenth of the cost of an interaction.
        data = payload.body(card, editing=editing)
        if card.private and not editing:
            data["flags"] = _EPHEMERAL
        route = Route(
            "POST",
            "/interactions/{webhook_id}/{webhook_token}/callback",
            webhook_id=interaction.id,
            webhook_token=interaction.token,
        )
        receipt = await async_context.get().request(
            route,
            interaction._session,
            payload={"type": _UPDATE if editing else _MESSAGE, "data": data},
            params=None if editing else {"with_response": "1"},
        )
        return 0 if editing else int(receipt["interaction"].get("response_message_id") or 0)

    async def _claim(self) -> bool:
        """Whether the first response is still to be made, which the caller must then do."""
        self._timer.cancel()
        if self._deferring is not None:
            await self._deferring
        unanswered, self._answered = not self._answered, True
        return unanswered

    async def _first(self, respond: Callable[[], Awaitable[T]]) -> T | None:
        """Make the first response. None means that it arrived, but its receipt was lost."""
        try:
            try:
                return await respond()
            except BROKEN_CONNECTION:
                return await respond()
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:
                raise
            return None

    def _defer_soon(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        thinking = self.interaction.message is None
        try:
            await self._first(
                lambda: self.interaction.response.defer(ephemeral=self._private, thinking=thinking)
            )
        except SEND_ERRORS as error:
            log.warning("An answer could not be deferred: %s", failure(error))
        else:
            self._answered, self._thinking = True, thinking

    def _channel(self) -> discord.PartialMessageable:
        interaction = self.interaction
        channel: discord.PartialMessageable = interaction.client.get_partial_messageable(
            interaction.channel_id, guild_id=interaction.guild_id
        )
        return channel
