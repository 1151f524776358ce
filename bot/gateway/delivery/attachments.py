"""Uploads a card's pictures after it has been sent, so that no answer waits for them."""

import asyncio
import io
import logging
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TypeVar

import discord
from cachetools import LRUCache

from bot.gateway.delivery import payload
from bot.gateway.delivery.payload import Attached, Files
from bot.gateway.failures import CAP_WINDOW, EDITS_CAPPED, SEND_ERRORS, describe_failure
from bot.ui.canvas import PAINTER
from bot.ui.card import Card
from bot.ui.pictures import Picture
from rules.messages.language import Language

log = logging.getLogger(__name__)
T = TypeVar("T")

REMEMBERED_MESSAGES = 4000
CACHED_PICTURES = 128
CAPPED_TRIES = 3

# Edits one message to a card whose pictures are those files, and returns the message.
Redraw = Callable[[Card, list[discord.File]], Awaitable[discord.Message]]
_ADDRESS = re.compile(r"attachments/\d+/(\d+)/([^/?]+)")


@lru_cache(maxsize=CACHED_PICTURES)
def _painted(picture: Picture) -> bytes:
    return picture.paint(*picture.of)


def _hashes(card: Card) -> dict[str, int]:
    return {name: hash(picture) for name, picture in payload.pictures(card).items()}


def _attached(message: discord.Message) -> list[Attached]:
    """Returns a message's files. Discord lists those of an embed only by their URLs."""
    shown = (image.url for embed in message.embeds for image in (embed.image, embed.thumbnail))
    addresses = (*(each.url for each in message.attachments), *filter(None, shown))
    found = filter(None, map(_ADDRESS.search, addresses))
    return list({Attached(int(each[1]), each[2]) for each in found})


@dataclass
class _MessageFiles:
    """The files attached to one message. Overlapping requests may land in either order."""

    files: Sequence[Attached] = ()
    # A mark for each picture, by its file's name. None if an overlap has left that in doubt.
    marks: Mapping[str, int] | None = field(default_factory=dict)
    # Each goes up as such a request sets out, and again as it ends.
    edits: int = 0
    uploads: int = 0


class Attachments:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._by_message: LRUCache[int, _MessageFiles] = LRUCache(REMEMBERED_MESSAGES)
        # For a message that is being given its pictures, the last card that was sent to it.
        self._newest: dict[int, Card] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def edit(self, message: int, card: Card, send: Callable[[Files], Awaitable[T]]) -> T:
        """Sends an edit that keeps the message's files, if the new card has the same slots.

        A picture that has changed stays until the next is ready, so that no button jumps.
        """
        if message in self._newest:
            self._newest[message] = card
        attached = self._by_message.get(message) or _MessageFiles()
        if message and (card.picture or card.thumbnail):
            self._by_message[message] = attached
        fits = {file.filename for file in attached.files} == payload.pictures(card).keys()
        kept, uploads = attached.files if fits else (), attached.uploads
        attached.edits += 1
        try:
            result = await send(kept)
        except discord.HTTPException as error:
            if not kept or "attachment" not in error.text.lower():
                raise
            result = await send(kept := ())  # An upload has replaced them on the way.
        finally:
            attached.edits += 1
        if attached.uploads != uploads:
            attached.marks = None
        elif not kept:
            attached.files, attached.marks = (), {}
        return result

    def upload_later(self, message: int, card: Card, redraw: Redraw, *, allowed: bool) -> None:
        """Brings a sent card's pictures up to date, in the background."""
        if message in self._newest or not self._due(message, card, allowed):
            return
        self._newest[message] = card
        task = asyncio.create_task(self._upload_until_current(message, redraw, allowed))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def drain(self, patience: float) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=patience)

    def _due(self, message: int, card: Card, allowed: bool) -> bool:
        return (self._by_message.get(message) or _MessageFiles()).marks != (
            _hashes(card) if allowed else {}
        )

    async def _upload_until_current(self, message: int, redraw: Redraw, allowed: bool) -> None:
        """Uploads until the newest card is the last one sent, since an older edit can land late."""
        tries = CAPPED_TRIES
        try:
            while self._due(message, card := self._newest[message], allowed):
                failed = await self._send(message, card, redraw, allowed)
                if getattr(failed, "code", 0) == EDITS_CAPPED and (tries := tries - 1) > 0:
                    await asyncio.sleep(CAP_WINDOW)
                elif failed and not allowed:
                    return
                elif failed:  # The card stands without them, and must not keep an older one.
                    allowed = False
        finally:
            del self._newest[message]

    async def _send(
        self, message: int, card: Card, redraw: Redraw, allowed: bool
    ) -> BaseException | None:
        """Uploads a card's pictures, unless a newer card has come. Returns the error, if any."""
        shown = card if allowed else replace(card, picture=None, thumbnail=None)
        try:
            files = await self._files(message, card) if allowed else []
            if self._newest[message] is card:
                await self._upload(
                    self._by_message.setdefault(message, _MessageFiles()), shown, files, redraw
                )
        except SEND_ERRORS as error:
            log.info("A card's picture could not be sent: %s", describe_failure(error))
            return error
        except Exception as error:
            log.exception("A picture could not be painted")
            return error
        return None

    async def _upload(
        self, attached: _MessageFiles, card: Card, files: list[discord.File], redraw: Redraw
    ) -> None:
        edits, attached.marks = attached.edits, None
        attached.uploads += 1
        try:
            attached.files = _attached(await redraw(card, files))
        finally:
            attached.uploads += 1
        attached.marks = _hashes(card) if attached.edits == edits else None

    async def _files(self, message: int, card: Card) -> list[discord.File]:
        def paint() -> list[discord.File]:
            # By its turn on the painter's thread, nobody may want it.
            wanted = payload.pictures(card) if self._newest.get(message) is card else {}
            return [
                discord.File(
                    io.BytesIO(_painted(picture)),
                    name,
                    description=payload.alt_text(picture, self._language),
                )
                for name, picture in wanted.items()
            ]

        return await asyncio.get_running_loop().run_in_executor(PAINTER, paint)
