"""Deleting a server's data 30 days after the bot is removed from it, and never for an outage."""

import logging
from typing import TYPE_CHECKING

import discord
from discord.ext import commands, tasks
from sqlalchemy import delete, insert, select

from bot.store import drafts, erase
from bot.store.engine import Unavailable
from bot.store.schema import departures, journal
from bot.store.writer import Conflict

if TYPE_CHECKING:
    from bot.app import Tablerunner

log = logging.getLogger(__name__)

GRACE_DAYS = 30


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Retention(commands.Cog):
    def __init__(self, bot: "Tablerunner") -> None:
        self._bot = bot

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()

    # discord.py reports an outage as `on_guild_unavailable`, and keeps such a server in `guilds`.
    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener("on_guild_join")
    async def on_coming_or_going(self, guild: discord.Guild) -> None:
        try:
            await self._note(guild.id, gone=self._bot.get_guild(guild.id) is None)
        except (Unavailable, Conflict):
            log.warning("Server %d came or went; the next sweep will note it", guild.id)

    async def _note(self, guild: int, *, gone: bool) -> None:
        noted = [insert(departures).values(guild=guild, at=_now())] if gone else []
        await self._bot.store.execute(delete(departures).where(departures.c.guild == guild), *noted)

    def _mine(self, guild: int) -> bool:
        shards = self._bot.config.shard_ids
        return shards is None or (guild >> 22) % (self._bot.config.shard_count or 1) in shards

    async def _expire(self, guild: int, left: int) -> None:
        """A server can use the commands with no bot among its members, so play also counts."""
        last = select(journal.c.at).where(journal.c.guild == guild).order_by(journal.c.seq.desc())
        async with self._bot.store.locked(guild) as server:
            played = [row["at"] for row in await server.fetch(last.limit(1))]
            if _now() - max([left, *played]) >= GRACE_DAYS * 24 * 3600:
                await erase.server_data(self._bot.store, server)
                log.info("Deleted the data of server %d, %d days after leaving", guild, GRACE_DAYS)

    @tasks.loop(hours=6)
    async def sweep(self) -> None:
        """Also catches the removals and returns that happened while the bot was not running."""
        store = self._bot.store
        try:
            await drafts.expire(store, _now())
            left = {row["guild"]: row["at"] for row in await store.fetch(select(departures))}
            known = {row["guild"] for row in await store.fetch(select(journal.c.guild).distinct())}
            for guild in filter(self._mine, known | left.keys()):
                gone = self._bot.get_guild(guild) is None
                if gone != (guild in left):
                    await self._note(guild, gone=gone)
                elif gone:
                    await self._expire(guild, left[guild])
        except (Unavailable, Conflict):
            log.warning("The sweep could not use the database, and will run again later")
