"""Fires reminders, deadlines and held alerts, and sleeps until the next one is due."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import attrgetter

import discord
from discord.ext import commands

from bot.gateway.channel_info import fetch_channel, lineage, may_post, room_of
from bot.gateway.client import Client
from bot.gateway.failures import SEND_ERRORS, describe_failure
from bot.store import alerts, timers, uptime
from bot.store.alerts import Alert
from bot.store.busy import Busy
from bot.store.engine import Unavailable
from bot.store.records import Ref
from bot.store.timers import Timer
from bot.store.unit import Actor
from bot.table import Table
from bot.turns import deadlines, waits
from bot.ui.card import Reply
from rules.errors import Refusal
from rules.text import N_

log = logging.getLogger(__name__)

# No timer is set for less than an hour ahead, and an alert sets the alarm.
LONGEST_SLEEP = 30 * 60
# The seconds between two firings, or redraws, which keeps them inside Discord's rate limits.
GAP = 0.25
# The same after alerts that were only held or dropped, as those of a live table are.
QUIET_GAP = 0.05
RETRY = 60
# After an outage of this many seconds, so many of the cards that show a deadline are redrawn.
NOTICEABLE, REDRAWN = 5 * 60, 5000


class Timers(commands.Cog):
    def __init__(self, client: Client) -> None:
        self._client, self._store, self._clock = client, client.store, client.clock
        self._running: asyncio.Task[None] | None = None
        # By shard, when it was last on record as serving. One that is absent has lost time.
        self._counted: dict[int, int] = {}
        self._disconnected: set[int] = set()
        self._counting = asyncio.Lock()
        self._outdated: dict[tuple[int, Ref], Timer] = {}

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._running = self._running or asyncio.create_task(self._run())

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._disconnected.add(shard)
        await self._stop_counting([shard])

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._disconnected.discard(shard)
        if self._running:
            with suppress(Unavailable):  # The next tick does the same.
                await self._count_time(int(self._clock.now()))

    async def cog_unload(self) -> None:
        if self._running:
            self._running.cancel()
        await self._stop_counting(list(self._counted))

    async def _run(self) -> None:
        while True:
            pause: float = RETRY
            try:
                pause = await self.tick()
            except Unavailable:
                self._counted.clear()  # Nobody can play without it.
                log.warning("The database could not serve the timers, and will be tried again")
            except Exception:
                log.exception("A timer failed")
            await self._client.dispatcher.alarm.sleep(pause)

    async def tick(self) -> float:
        """Fires the next timer if it is due. Returns how long to sleep."""
        client, now = self._client, self._clock.now()
        await self._count_time(int(now))
        await client.dispatcher.reindex.retry_failed(int(now))
        own = self._store, self._shards, list(self._counted)
        pending = filter(None, [await timers.earliest(*own), await alerts.earliest(*own)])
        first = min(pending, key=attrgetter("due"), default=None)
        if isinstance(first, Timer) and first.due <= now:
            await client.dispatcher.run_tracked(partial(self.fire, first, int(now)))
        elif first and first.due <= now:
            if not await client.dispatcher.run_tracked(partial(self._alert, first, int(now))):
                return QUIET_GAP
        elif self._outdated:
            timer = self._outdated.pop(next(iter(self._outdated)))
            await client.dispatcher.run_tracked(lambda: self._redraw(timer, int(now)))
        else:
            longest = RETRY if self._disconnected else LONGEST_SLEEP
            return min(longest, first.due - now) if first else longest
        return GAP

    @property
    def _shards(self) -> int:
        return self._client.shard_count or 1

    async def _count_time(self, now: int) -> None:
        """Records that the connected shards are up, and postpones timers by any downtime."""
        async with self._counting:
            own = set(self._client.shard_ids or range(self._shards))
            for shard in own - self._disconnected - self._counted.keys():
                if (
                    await uptime.postpone_timers(self._store, self._shards, shard, now)
                    >= NOTICEABLE
                ):
                    moved = await timers.soonest_deadlines(
                        self._store, self._shards, shard, REDRAWN
                    )
                    self._outdated |= {(timer.guild, timer.ref): timer for timer in moved}
                self._counted[shard] = now
            if behind := [shard for shard, at in self._counted.items() if now - at >= RETRY]:
                await uptime.record_uptime(self._store, self._shards, behind, now)
                self._counted |= dict.fromkeys(behind, now)

    async def _stop_counting(self, shards: Sequence[int]) -> None:
        """Records when shards went down. One that missed a tick counts as down since its last."""
        async with self._counting:
            now = int(self._clock.now())
            awake = now - LONGEST_SLEEP - 2 * RETRY
            if up := [shard for shard in shards if self._counted.pop(shard, 0) >= awake]:
                with suppress(Unavailable):
                    await uptime.record_uptime(self._store, self._shards, up, now)

    async def _redraw(self, timer: Timer, now: int) -> None:
        with suppress(*SEND_ERRORS, Refusal):
            if actor := await self._actor(timer, now):
                await self._client.dispatcher.redraw(actor, timer.ref)

    async def fire(self, first: Timer, now: int) -> None:
        """Acts on a record's due timers, unless another process claims them first."""
        store = self._store
        try:
            actor = await self._actor(first, now)
        except SEND_ERRORS as error:
            log.warning("A timer's channel could not be looked up: %s", describe_failure(error))
            await timers.put_off(store, [first], now + timers.LEASE)
            return
        if actor is None:
            await timers.finish(store, [first])
            return
        claimed = await timers.claim(store, first.guild, first.ref, now)
        expired = [timer for timer in claimed if timer.expired(now)]
        try:
            if expired:
                await self._expire(actor, expired)
        except Unavailable:
            raise  # The lease runs out, and it is tried again.
        except Busy:
            return  # Likewise, and other servers' timers need not wait.
        except Refusal:
            log.warning("A timer in server %d was refused, and is dropped", first.guild)
        except Exception:
            log.exception("A timer in server %d failed, and is dropped", first.guild)
        await timers.finish(store, expired)
        if len(claimed) > len(expired):
            await self._alert(first, now)

    async def _expire(self, actor: Actor, expired: Sequence[Timer]) -> None:
        async def expire(table: Table) -> Reply:
            # Read under the lock: a member may have answered since, and be asked something new.
            standing = await timers.of(self._store, actor.guild, expired[0].ref)
            members = {timer.member for timer in expired if timer in standing}
            return await deadlines.expire(table, expired[0].ref, members)

        await self._client.dispatcher.run_without_interaction(actor, expire)

    async def _alert(self, first: Timer | Alert, now: int) -> bool:
        """Acts on a channel's due alerts. Returns False if that needed nothing of Discord."""
        due = await alerts.due_in(self._store, first.guild, first.channel, now)
        later: list[Alert] = []
        try:
            if due and (actor := await self._actor(first, now, cards=False)):
                return await self._client.dispatcher.send_alerts(actor, due)
        except Unavailable:
            raise
        except Busy:
            later = [replace(alert, due=now + RETRY) for alert in due]
        except SEND_ERRORS as error:
            log.warning("An alert's channel could not be looked up: %s", describe_failure(error))
            later = alerts.backed_off(due, now)
        except Exception:
            log.exception("An alert in server %d failed, and is dropped", first.guild)
        await alerts.claim(self._store, due, later)
        return True

    async def _actor(self, timer: Timer | Alert, now: int, *, cards: bool = True) -> Actor | None:
        """Returns a GM actor for the timer's channel, or None if the bot cannot post there."""
        try:
            channel = await fetch_channel(self._client, timer.guild, timer.channel)
        except (discord.NotFound, discord.Forbidden):
            return None
        if channel is None:
            return None
        guild = channel.guild
        actor = Actor(timer.guild, channel.id, waits.DEADLINE_USER, N_("Deadline"))
        _, actor.parent, actor.category = lineage(guild, channel)
        known = guild.me and actor.category is not None
        if getattr(channel, "locked", False) or (
            known and not may_post(channel, channel.permissions_for(guild.me), cards=cards)
        ):
            return None
        actor.room = room_of(channel, channel.id, actor.parent)
        actor.manager, actor.at = True, now
        return actor
