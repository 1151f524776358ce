"""The path of every interaction: actor, unit of work, commit, reply."""

import asyncio
import logging
import secrets
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

import discord
from pydantic_core import to_json

from bot.store import drafts
from bot.store.engine import Unavailable
from bot.store.unit import Actor
from bot.table import Table
from bot.ui.card import Button, Card, FormRefused, Reply, press
from bot.ui.flood import FloodGate
from bot.ui.live import LiveCards
from bot.ui.markup import aside
from bot.ui.plan import Plan, Source, make_plan
from bot.ui.responder import Responder
from rules.errors import Refusal
from rules.text import tidy

if TYPE_CHECKING:
    from bot.app import Tablerunner

log = logging.getLogger(__name__)

Action = Callable[[Table], Awaitable[Reply]]
REMEMBERED_INTERACTIONS = 2000


def actor_of(interaction: discord.Interaction[Any]) -> Actor:
    user = interaction.user
    if interaction.guild_id is None or not isinstance(user, discord.Member):
        raise Refusal("Tablerunner works in servers, not in direct messages.")
    channel = interaction.channel_id or 0
    parent = getattr(interaction.channel, "parent_id", 0) or 0
    private = getattr(interaction.channel, "type", None) is discord.ChannelType.private_thread
    room = channel if private else parent or channel
    return Actor(
        guild=interaction.guild_id,
        channel=channel,
        user=user.id,
        name=tidy(user.display_name),
        parent=parent,
        # `roles` leaves out any that the cache lacks, as it does just after a restart.
        roles=frozenset((interaction.guild_id, *user._roles)),
        manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
        interaction=interaction.id,
        at=int(interaction.created_at.timestamp()),
        file_limit=interaction.filesize_limit,
        room=room,
        rooms=lambda: _open_to(user) | {room},
    )


def _open_to(member: discord.Member) -> set[int]:
    """Only what is known to be open: Discord does not tell a bot of every channel."""
    return {c.id for c in member.guild.channels if c.permissions_for(member).view_channel}


def _name(interaction: discord.Interaction[Any]) -> str:
    """The command or route, without anything that a member typed."""
    data: Any = interaction.data
    if "custom_id" in data:
        return f"press {data['custom_id'].partition(':')[0]}"
    return f"/{interaction.command.qualified_name if interaction.command else data['name']}"


class Dispatcher:
    def __init__(self, bot: "Tablerunner") -> None:
        self._bot = bot
        self._live = LiveCards(bot)
        self._gate = FloodGate()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._running: set[asyncio.Task[Any]] = set()
        self._stopping = False

    async def answer(
        self,
        interaction: discord.Interaction[Any],
        action: Action,
        *,
        private: bool = False,
        source: Source | None = None,
        first: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        """Run an action and answer with its reply.

        `private` is how a late answer is deferred. `first` is work that must not hold the lock.
        """
        if self._repeated(interaction.id):
            return
        started = time.perf_counter()
        responder = Responder(interaction, private)
        task = asyncio.current_task()
        assert task is not None
        self._running.add(task)
        try:
            await self._answer(responder, action, source, first)
        except Exception:
            log.exception("Not even a refusal could be sent")
        finally:
            responder.close()
            self._running.discard(task)
            took = (time.perf_counter() - started) * 1000
            log.info("%s server=%s %.0f ms", _name(interaction), interaction.guild_id, took)

    async def drain(self, patience: float) -> None:
        """Take on nothing new, and let what is under way finish."""
        self._stopping = True
        if self._running:
            await asyncio.wait(self._running, timeout=patience)

    async def _answer(
        self,
        responder: Responder,
        action: Action,
        source: Source | None,
        first: Callable[[], Awaitable[None]] | None,
    ) -> None:
        async def work(table: Table) -> Plan:
            await table.prepare()
            return await make_plan(table, await action(table), source)

        saved = False
        try:
            actor = actor_of(responder.interaction)
            if self._stopping:
                raise Refusal("The bot is restarting, so nothing was done. Try again in a minute.")
            if wait := self._gate.delay(actor.guild, actor.user):
                await asyncio.sleep(wait)
            if first:
                await first()
            plan = await self._bot.store.run(actor, self._bot.table, work)
            saved = plan.committed
            await self._live.deliver(plan, actor, responder)
            return
        except FormRefused as refusal:
            card = await self._offer_again(actor, refusal)
        except Refusal as refusal:
            card = aside(str(refusal), tone="bad")
        except Exception:
            card = unexpected(saved)
        await responder.send(card, essential=False)

    async def _offer_again(self, actor: Actor, refusal: FormRefused) -> Card:
        key = f"form.{actor.interaction}"
        try:
            await drafts.keep(self._bot.store, actor, key, to_json(refusal.form).decode())
        except Unavailable:
            return aside(str(refusal), tone="bad")
        return aside(str(refusal), [[Button("Fix it", press("redo", None, key), "blue")]], "bad")

    def _repeated(self, interaction: int) -> bool:
        """The journal stops a repeat from acting; this also stops it from answering."""
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        if len(self._seen) > REMEMBERED_INTERACTIONS:
            self._seen.popitem(last=False)
        return False


def unexpected(saved: bool) -> Card:
    """Log the exception being handled, and give the player a reference to that line."""
    reference = secrets.token_hex(4)
    log.exception("Unexpected error, reference %s", reference)
    state = "Your action was saved: see /log show." if saved else "Nothing was changed."
    said = f"Something went wrong in the bot. {state} Give its host the reference {reference}."
    return aside(said, tone="bad")
