"""Dice faces as the application's own emoji: uploaded once, and found again by name."""

import asyncio
import logging
from collections.abc import Iterable
from functools import cache

import discord
from discord.ext import commands, tasks

from bot.gateway.failures import SEND_ERRORS, describe_failure
from bot.ui import dice_faces
from bot.ui.canvas import PAINTER
from bot.ui.pictures import Face

log = logging.getLogger(__name__)

APPLICATION_LIMIT = 2000
# An emoji is never replaced, so faces that are painted differently need a new prefix.
_PREFIX = "tr"

picture_of = cache(dice_faces.paint)


def name_of(face: Face) -> str:
    return f"{_PREFIX}_d{face.sides}_{face.number}_{face.mark}"


class DiceEmoji:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.ids: dict[Face, int] = {}

    def row(self, shown: Iterable[Face]) -> str:
        """Returns Markdown for all of the faces, or nothing if any has no emoji."""
        try:
            return " ".join([f"<:{name_of(face)}:{self.ids[face]}>" for face in shown])
        except KeyError:
            return ""

    async def upload_missing(self, *, upload: bool) -> None:
        """Finds the faces that Discord has and, with `upload`, uploads the rest."""
        listed = {emoji.name: emoji.id for emoji in await self._client.fetch_application_emojis()}
        self.ids = {
            face: listed[name_of(face)] for face in dice_faces.FACES if name_of(face) in listed
        }
        missing = [face for face in dice_faces.FACES if upload and face not in self.ids]
        room = max(0, APPLICATION_LIMIT - len(listed))
        if len(missing) > room:
            log.warning("The application has no room for %d dice emoji", len(missing) - room)
        for face in missing[:room]:
            image = await asyncio.get_running_loop().run_in_executor(PAINTER, picture_of, face)
            made = await self._client.create_application_emoji(name=name_of(face), image=image)
            self.ids[face] = made.id


class EmojiUploader(commands.Cog):
    """Checks the emoji in the background. Of several processes only one `uploads`."""

    def __init__(self, emoji: DiceEmoji, *, uploads: bool) -> None:
        self._emoji, self._uploads = emoji, uploads

    async def cog_unload(self) -> None:
        self.refresh.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.refresh.is_running():
            self.refresh.start()

    @tasks.loop(minutes=30)
    async def refresh(self) -> None:
        """Runs repeatedly, to recover from a refusal and from emoji that the host has deleted."""
        try:
            await self._emoji.upload_missing(upload=self._uploads)
        except SEND_ERRORS as error:
            log.warning("The dice emoji could not all be set up: %s", describe_failure(error))
