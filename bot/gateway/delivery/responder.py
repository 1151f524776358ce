"""Answers one interaction: once, in time, with the right visibility, and despite failures."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

import discord

from bot.gateway.channel_info import is_outside_server, may_post
from bot.gateway.delivery import payload
from bot.gateway.delivery.sender import Request, sender_of
from bot.gateway.failures import BROKEN_CONNECTION, SEND_ERRORS, describe_failure
from bot.store import metrics
from bot.ui.card import Card, Form
from bot.ui.markup import private_card
from rules.messages.language import Language
from rules.text import Text, say

log = logging.getLogger(__name__)

T = TypeVar("T")

# Discord allows three seconds, and the request needs some of them to get there.
DEADLINE = 3
DEFER_AFTER = 1.5
_ALREADY_ANSWERED = 40060
_EXPIRED = 10062


class Responder:
    def __init__(
        self, interaction: discord.Interaction[Any], private: bool, language: Language
    ) -> None:
        self.interaction = interaction
        # For its forms, and for cards that were drawn at no table, such as a refusal.
        self.language = language
        self._sender = sender_of(interaction.client)
        self._channel = interaction.channel_id or 0
        self._sender.allow_files(
            self._channel, interaction.guild_id is None or interaction.app_permissions.attach_files
        )
        self._private = private
        self._answered = False
        self._began = time.perf_counter()
        # A deferred command shows "thinking…" until its first message fills that in.
        self._thinking = False
        # A menu holds its pick, and will not send it again, until its message is updated.
        self._picked = bool(interaction.data and "values" in interaction.data)
        self._deferring: asyncio.Task[None] | None = None
        self._late_notice: Text = ""
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._running_late)

    @property
    def may_post_text(self) -> bool:
        """Whether the bot may post text in this channel without the interaction."""
        return may_post(self.interaction.channel, self.interaction.app_permissions, cards=False)

    async def send(self, card: Card, *, essential: bool = True, apart: bool = False) -> int | None:
        """Posts a card, and returns its message's id, or None if that failed.

        If the interaction fails, an `essential` public card is posted to the channel. With `apart`,
        a public card goes there first, so that it shows no trace of the command.
        """
        await self._clear_menu()
        at, card = self.interaction, card.spoken_in(self.language)
        apart = apart and not card.private and may_post(at.channel, at.app_permissions)
        if apart and (sent := await self._post(card)):
            return sent
        try:
            return await self._send(card)
        except SEND_ERRORS as error:
            log.warning("A reply failed: %s", describe_failure(error))
        return await self._post(card) if essential and not card.private else None

    async def update(self, card: Card) -> bool:
        """Redraws the message that was pressed, in one edit. Returns whether that worked."""
        card = card.spoken_in(self.language)
        if upload := self.must_upload(card):
            self.acknowledge()
        return await self._update(
            lambda edit: self._sender.edit(edit, card, *self._pressed, upload=upload)
        )

    async def pass_over(self) -> None:
        """Answers a press with nothing, since its card is about to be redrawn in any case."""
        self.acknowledge()
        await self._claim()

    def must_upload(self, card: Card) -> bool:
        """Whether the pressed message needs an upload to show that card."""
        return self._sender.must_upload(card, *self._pressed)

    def acknowledge(self) -> None:
        """Defers the answer now, for one that an upload could otherwise make late."""
        if not self._answered and self._deferring is None:
            self._timer.cancel()
            self._deferring = asyncio.create_task(self._defer())

    @property
    def _pressed(self) -> tuple[int, int]:
        message = self.interaction.message
        return self._channel, message.id if message else 0

    async def ask(self, form: Form) -> None:
        if not await self._claim():
            late = say("The bot was too busy to open that form in time. Try once more.")
            await self.send(private_card(late), essential=False)
            return
        try:
            modal = payload.modal(form, self.language)
            await self._first(lambda: self.interaction.response.send_modal(modal))
        except SEND_ERRORS as error:
            log.warning("A form could not be opened: %s", describe_failure(error))
        await self._clear_menu()

    def show_if_late(self, said: Text) -> None:
        """Sets a private notice to show while a deferred answer is awaited."""
        self._late_notice = said
        if self._deferring is not None:
            self._deferring = asyncio.create_task(self._explain(after=self._deferring))

    def close(self) -> None:
        self._sender.pace.note_answer(self.interaction.id)
        self._timer.cancel()

    async def _clear_menu(self) -> None:
        """Resets a picked menu, with an empty update that cannot overwrite another edit."""
        if self._picked:
            await self._update(lambda edit: edit())

    async def _update(self, change: Callable[[Request[Any]], Awaitable[Any]]) -> bool:
        interaction, self._picked = self.interaction, False
        try:
            if (
                not await self._claim()
                or await self._first(lambda: change(interaction.response.edit_message)) is None
            ):
                await change(interaction.edit_original_response)
        except SEND_ERRORS as error:
            log.warning("A card could not be updated: %s", describe_failure(error))
            return False
        return True

    async def _send(self, card: Card) -> int | None:
        interaction, original = self.interaction, self.interaction.edit_original_response
        self._late_notice = ""
        if card.file:
            self.acknowledge()
        if await self._claim():
            sent = await self._first(lambda: self._respond(card))
            sent = sent or (await interaction.original_response()).id
            self._sender.add_pictures(original, card, self._channel, sent)
            return sent
        thinking, self._thinking = self._thinking, False
        # Filling in the placeholder is an edit, which notifies nobody.
        if thinking and card.private == self._private and not card.to_ping:
            return int((await self._sender.edit(original, card, self._channel, 0)).id)
        if thinking:
            # A follow-up would fill in the placeholder, and take on its visibility.
            await interaction.edit_original_response(content="…")
        follow_up = partial(interaction.followup.send, ephemeral=card.private, wait=True)
        sent = (await self._sender.post(follow_up, card, self._channel)).id
        if thinking:
            try:
                await interaction.delete_original_response()
            except SEND_ERRORS as error:
                log.warning("A placeholder could not be removed: %s", describe_failure(error))
        return sent

    async def _respond(self, card: Card) -> int:
        respond = partial(self.interaction.response.send_message, ephemeral=card.private)
        return (await self._sender.post_text(respond, card)).message_id or 0

    async def _claim(self) -> bool:
        """Returns whether the first response is still to be made, which the caller must then do."""
        self._timer.cancel()
        if self._deferring is not None:
            await self._deferring
        unanswered, self._answered = not self._answered, True
        return unanswered

    async def _first(self, respond: Callable[[], Awaitable[T]]) -> T | None:
        """Makes the first response, retrying once. Returns None if it had already arrived."""
        expired = False
        try:
            try:
                return await respond()
            except BROKEN_CONNECTION:
                return await respond()
        except discord.HTTPException as error:
            if error.code == _ALREADY_ANSWERED:
                return None
            expired = error.code == _EXPIRED
            metrics.counts["error.discord"] += 1
            raise
        finally:
            self._note_time(expired)

    def _note_time(self, expired: bool) -> None:
        self._sender.pace.note_answer(self.interaction.id)
        took = time.perf_counter() - self._began
        if expired or took > DEADLINE:
            metrics.counts["answer.late"] += 1
        for observe in metrics.on_acknowledged:
            observe(took)

    def _running_late(self) -> None:
        metrics.counts["answer.deferred"] += 1
        self.acknowledge()

    async def _defer(self) -> None:
        thinking = self.interaction.message is None
        try:
            await self._first(
                lambda: self.interaction.response.defer(ephemeral=self._private, thinking=thinking)
            )
        except SEND_ERRORS as error:
            log.warning("An answer could not be deferred: %s", describe_failure(error))
        else:
            self._answered, self._thinking = True, thinking
            await self._explain()

    async def _explain(self, after: Awaitable[None] | None = None) -> None:
        if after:
            await after
        said, self._late_notice, pressed = self._late_notice, "", self.interaction.message
        if said and (pressed.flags.ephemeral if pressed else self._private):
            card = private_card(said).spoken_in(self.language)
            try:
                await self._sender.edit(
                    self.interaction.edit_original_response, card, self._channel, 0
                )
            except SEND_ERRORS as error:
                log.warning("A notice could not be shown: %s", describe_failure(error))

    async def _post(self, card: Card) -> int | None:
        interaction = self.interaction
        if is_outside_server(interaction):
            return None
        channel: discord.PartialMessageable = interaction.client.get_partial_messageable(
            interaction.channel_id, guild_id=interaction.guild_id
        )
        try:
            return (await self._sender.post(channel.send, card, channel.id)).id
        except SEND_ERRORS as error:
            log.warning("A card could not be posted in its channel: %s", describe_failure(error))
            return None
