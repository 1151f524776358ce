"""Sends a card's pictures with it, and remembers them so that none is uploaded twice."""

import asyncio
import io
import logging
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus
from typing import Any, TypeVar

import discord
from cachetools import LRUCache

from bot.gateway.delivery import payload
from bot.gateway.delivery.payload import Attached, Files
from bot.gateway.failures import EDITS_CAPPED, SEND_ERRORS, describe_failure
from bot.ui.canvas import PAINTER
from bot.ui.card import Card
from bot.ui.pictures import Picture

log = logging.getLogger(__name__)
T = TypeVar("T")

REMEMBERED_MESSAGES = 6000
CACHED_PICTURES = 128
_NO_PICTURES = hash(())

# Posts a card, or edits one message to show it, with those files for its pictures.
Send = Callable[[Card, Files], Awaitable[T]]
# Errors that are the fault of the message, the channel or the token.
_NOT_THE_FILES = {10003, 10008, 10015, EDITS_CAPPED, 50001, 50005, 50027, 50083, 160005}
_ADDRESS = re.compile(r"attachments/\d+/(\d+)/([^/?]+)")


@lru_cache(maxsize=CACHED_PICTURES)
def _painted(picture: Picture) -> bytes:
    return picture.paint(*picture.of)


def _files(card: Card) -> list[discord.File]:
    return [
        discord.File(io.BytesIO(_painted(each)), name, description=payload.alt_text(card, each))
        for name, each in payload.pictures(card).items()
    ]


def _mark(card: Card) -> int:
    return hash(tuple(payload.pictures(card).items()))


def _attached(message: discord.Message) -> tuple[Attached, ...]:
    """Returns a message's files. Discord lists those of an embed only by their URLs."""
    shown = (image.url for embed in message.embeds for image in (embed.image, embed.thumbnail))
    addresses = (*(each.url for each in message.attachments), *filter(None, shown))
    found = filter(None, map(_ADDRESS.search, addresses))
    return tuple({Attached(int(each[1]), each[2]) for each in found})


@dataclass(slots=True)
class _MessageFiles:
    """The files attached to one message. Overlapping requests may land in either order."""

    files: Sequence[Attached] = ()
    # A hash of their pictures. None if an overlap has left that in doubt.
    mark: int | None = _NO_PICTURES
    # How many edits are on their way, and how many have ever set out.
    sending: int = 0
    sent: int = 0


class Attachments:
    """`allowed` is whether the bot may attach files. A card always stands without them."""

    def __init__(self) -> None:
        self._by_message: LRUCache[int, _MessageFiles] = LRUCache(REMEMBERED_MESSAGES)
        # For a message that is being given its first pictures, the last card that was sent to it.
        self._newest: dict[int, Card] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def are_due(self, message: int, card: Card, *, allowed: bool) -> bool:
        """Whether showing the card on that message takes an upload."""
        if not (allowed and payload.pictures(card)):
            return False
        held = self._by_message.get(message)
        return held is None or held.mark != _mark(card)

    async def post(
        self, card: Card, send: Send[discord.Message], *, allowed: bool
    ) -> discord.Message:
        """Posts a card with its pictures."""
        sent = await self._upload(card, send) if allowed and payload.pictures(card) else None
        if sent is None:
            return await send(card, ())
        self._by_message[sent.id] = _MessageFiles(_attached(sent), _mark(card))
        return sent

    async def edit(self, message: int, card: Card, send: Send[Any], *, allowed: bool) -> Any:
        """Edits a message in one request, which keeps its files or else brings the card's own."""
        if message in self._newest:
            self._newest[message] = card
        due, mark = self.are_due(message, card, allowed=allowed), _mark(card)
        held = self._by_message.get(message) or _MessageFiles()
        if message and mark != _NO_PICTURES:
            self._by_message[message] = held
        kept = held.files if held.mark == mark else ()
        held.sending, held.sent = held.sending + 1, held.sent + 1
        turn = held.sent if held.sending == 1 else None
        try:
            if kept and (result := await self._send_keeping(kept, card, send)):
                return result
            held.mark = None
            if (due or (kept and allowed)) and (result := await self._upload(card, send)):
                held.files = _attached(result)
            else:
                result, held.files, mark = await send(card, ()), (), _NO_PICTURES
            held.mark = mark if held.sent == turn else None
            return result
        finally:
            held.sending -= 1

    def add_later(self, message: int, card: Card, edit: Send[Any], *, allowed: bool) -> None:
        """Adds the pictures of a card that was posted without them, in the background."""
        if self.are_due(message, card, allowed=allowed):
            self._newest[message] = card
            task = asyncio.create_task(self._add(message, edit))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def drain(self, patience: float) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=patience)

    async def _add(self, message: int, edit: Send[Any]) -> None:
        """Edits until the newest card is the last one sent, since an older edit can land late."""
        shown = None
        try:
            while (card := self._newest[message]) is not shown:
                await self.edit(message, shown := card, edit, allowed=True)
        except SEND_ERRORS as error:
            log.info("A card's picture could not be sent: %s", describe_failure(error))
        finally:
            del self._newest[message]

    async def _send_keeping(self, kept: Files, card: Card, send: Send[Any]) -> Any:
        """Returns None if an upload has replaced those files on the way."""
        try:
            return await send(card, kept)
        except discord.HTTPException as error:
            if "attachment" not in error.text.lower():
                raise
        return None

    async def _upload(self, card: Card, send: Send[discord.Message]) -> discord.Message | None:
        """Paints a card's pictures and sends it. Returns None if it must do without them."""
        try:
            files = await asyncio.get_running_loop().run_in_executor(PAINTER, _files, card)
        except Exception:
            log.exception("A picture could not be painted")
            return None
        try:
            return await send(card, files)
        except discord.HTTPException as error:
            if error.code in _NOT_THE_FILES or error.status == HTTPStatus.TOO_MANY_REQUESTS:
                raise
            log.info("A card's picture could not be sent: %s", describe_failure(error))
        return None
