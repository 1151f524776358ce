"""Deleting a server's data 30 days after the bot is removed from it.

Absence is no evidence of removal: a server can have the commands with no bot among its members.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord.ext import commands, tasks

from bot.gateway.client import Client
from bot.store import drafts
from bot.store.jobs import runner
from bot.store.privacy import delete_server
from bot.store.privacy.presence import Presence
from bot.store.transfer import staging
from bot.store.writer import Conflict
from rules.errors import Refusal
from rules.text import say

log = logging.getLogger(__name__)

GRACE_DAYS = 30
_BATCH = 500


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


@contextmanager
def _retry_later() -> Iterator[None]:
    try:
        yield
    except (Refusal, Conflict):
        log.warning("The database could not be tidied, and will be tried again later")


class Retention(commands.Cog):
    def __init__(self, client: Client) -> None:
        self._client, self._store = client, client.store
        # The servers that have played without the bot as a member since it started.
        self._guests: set[int] = set()

    @property
    def _presence(self) -> Presence:
        return Presence(self._store, self._client.application_id or 0)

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
        self._guests.discard(guild.id)
        with _retry_later():
            if self._client.get_guild(guild.id):
                await self._presence.joined([guild.id])
            else:
                await self._presence.removed(guild.id, _now())

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Handles a join that arrives as this event. Those at start-up are left to the sweep."""
        if self.sweep.is_running():
            await self.on_coming_or_going(guild)

    @commands.Cog.listener()
    async def on_guest(self, guild: int) -> None:
        """Cancels the deletion for a server that still uses the commands without the bot user."""
        if guild not in self._guests:
            with _retry_later():
                await self._presence.forget(guild)
                self._guests.add(guild)

    @tasks.loop(hours=6)
    async def sweep(self) -> None:
        """Deletes what is due, and catches up on removals and returns while the bot was down."""
        with _retry_later():
            await drafts.expire(self._store, _now())
            await self._tidy()
            known = await self._presence.known()
            unnoted = [g.id for g in self._client.guilds if known.get(g.id, 0) is not None]
            for batch in discord.utils.as_chunks(unnoted, _BATCH):
                await self._presence.joined(batch)
            for guild, left in known.items():
                if self._gone(guild) and left is None:
                    await self._presence.removed(guild, _now())
                elif left is not None and _now() - left >= GRACE_DAYS * 24 * 3600:
                    await self._erase(guild)

    async def _tidy(self) -> None:
        """Finishes the jobs that a kill cut short, and drops abandoned imports."""
        for guild in filter(self._mine, await runner.servers_with_jobs(self._store)):
            await self._client.dispatcher.reindex.finish_job(guild, _now())
        for guild in filter(self._mine, await staging.servers_with_imports(self._store)):
            await staging.discard_abandoned(self._store, guild)

    def _mine(self, guild: int) -> bool:
        client = self._client
        shard = (guild >> 22) % (client.shard_count or 1)
        return client.shard_ids is None or shard in client.shard_ids

    def _gone(self, guild: int) -> bool:
        absent = self._client.get_guild(guild) is None and guild not in self._guests
        return absent and self._mine(guild)

    async def _erase(self, guild: int) -> None:
        async with self._store.locked(guild) as server:
            if self._gone(guild):
                with runner.hold_server(server, say("A deletion is under way")):
                    await delete_server.delete_all(self._store, server)
                await self._presence.forget(guild)
                log.info("Deleted the data of server %d, %d days after leaving", guild, GRACE_DAYS)
