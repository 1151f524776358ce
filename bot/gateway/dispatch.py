"""Runs every command and press: finds the actor, runs the action, commits it, and replies."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import partial
from typing import Any, TypeVar

import discord
from cachetools import FIFOCache

from bot import limits, narration
from bot.gateway import forms
from bot.gateway.actors import actor_of
from bot.gateway.clock import Alarm, Clock
from bot.gateway.delivery import returning
from bot.gateway.delivery.live_cards import LiveCards
from bot.gateway.delivery.plan import Outgoing, Plan, PressedMessage, make_plan, plan_stale_press
from bot.gateway.delivery.responder import Responder
from bot.gateway.delivery.sender import sender_of
from bot.gateway.greeting import LanguageOffers
from bot.gateway.rate_limit import RateLimiter
from bot.scenes import prompts
from bot.store import alerts, metrics
from bot.store.alerts import Alert
from bot.store.busy import Unfinished
from bot.store.records import Ref
from bot.store.unit import Actor
from bot.table import Table, TableFactory
from bot.turns import waits
from bot.turns.reindex import Reindexer
from bot.ui.card import Card, FormRefused, Reply
from bot.ui.markup import private_card
from rules.errors import Refusal, Settled
from rules.text import say, sentences
from rules.text.spelling import typed_in

log = logging.getLogger(__name__)

T = TypeVar("T")
Handler = Callable[[Table], Awaitable[Reply]]
REMEMBERED_INTERACTIONS = 2000


class Dispatcher:
    def __init__(self, client: discord.Client, tables: TableFactory, clock: Clock) -> None:
        self._tables, self._clock = tables, clock
        # What the timers sleep on.
        self.alarm = Alarm(clock)
        self._live = LiveCards(client, tables, self.alarm)
        self._limiter, self._pace = RateLimiter(), sender_of(client).pace
        self._offers = LanguageOffers()
        self.reindex = Reindexer(tables)
        # The journal stops a repeated interaction from acting; this also stops it from answering.
        self._seen: FIFOCache[int, None] = FIFOCache(REMEMBERED_INTERACTIONS)
        self._running: set[asyncio.Task[Any]] = set()
        self._stopping = False

    async def answer(
        self,
        interaction: discord.Interaction[Any],
        action: Handler,
        *,
        private: bool = False,
        source: PressedMessage | None = None,
        first: Callable[[], Awaitable[None]] | None = None,
        name: str = "",
    ) -> None:
        """Runs an action, and answers the interaction with its reply.

        `private` defers a late answer in private. `first` is work to do before taking the lock.
        `name` labels a press in the host's log, so it must hold nothing that a member typed.
        """
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        started = time.perf_counter()
        responder = Responder(interaction, private, self._tables.language)
        task = asyncio.current_task()
        assert task is not None
        self._pace.note_arrival(interaction.id, overlaps=bool(self._running))
        self._running.add(task)
        try:
            await self._answer(responder, action, source, first)
        except Exception:
            log.exception("Not even a refusal could be sent")
        finally:
            responder.close()
            self._running.discard(task)
            took = (time.perf_counter() - started) * 1000
            name = name or f"/{interaction.command.qualified_name if interaction.command else ''}"
            log.info("%s server=%s %.0f ms", name, interaction.guild_id, took)

    async def run_without_interaction(self, actor: Actor, action: Handler) -> None:
        """Runs an action of the bot's own, such as a deadline, and posts its public cards."""
        await self._live.deliver(await self._run(actor, action, None), actor, None)

    async def send_alerts(self, actor: Actor, due: Sequence[Alert]) -> bool:
        """Claims a channel's alerts, to send, hold or drop. Returns whether any is to be sent."""

        async def planned(table: Table) -> Plan:
            await table.prepare()
            return await self._live.pinger.plan_alerts(table, due)

        plan = await self._tables.store.run(actor, self._tables, planned)
        any_to_send = bool(plan.posts)
        if await alerts.claim(self._tables.store, due, plan.held):
            await self._live.deliver(plan, actor, None)
        return any_to_send

    async def redraw(self, actor: Actor, ref: Ref) -> None:
        """Redraws the cards that show a record's waits."""

        async def outdated(table: Table) -> Plan:
            await table.prepare()
            record, _ = await waits.of(table, ref)
            return Plan(stale=dict.fromkeys(waits.cards_showing(table, record) if record else ()))

        plan = await self._tables.store.run(actor, self._tables, outdated)
        await self._live.deliver(plan, actor, None)

    async def run_tracked(self, work: Callable[[], Coroutine[Any, Any, T]]) -> T | None:
        """Runs background work that a shutdown waits for, as it does for an interaction."""
        if self._stopping:
            return None
        task = asyncio.create_task(work())
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return await task

    @property
    def under_way(self) -> int:
        """How many interactions are being answered, or are waiting to be."""
        return len(self._running)

    async def drain(self, patience: float) -> None:
        """Refuses new work, and waits for what is under way."""
        self._stopping = True
        if self._running:
            await asyncio.wait(self._running, timeout=patience)

    async def _answer(
        self,
        responder: Responder,
        action: Handler,
        source: PressedMessage | None,
        first: Callable[[], Awaitable[None]] | None,
    ) -> None:
        """Runs the action and delivers its cards, or answers with the refusal or the error."""
        saved = False
        try:
            actor = actor_of(responder.interaction)
            actor.at = int(self._clock.now())
            with self._tables.store.server(actor.guild) as server:
                # First of all, so that any refusal is in the table's language.
                table = self._tables(server, actor)
                try:
                    await table.prepare()
                finally:
                    responder.language = table.language
            if self._stopping:
                raise Refusal("The bot is restarting, so nothing was done. Try again in a minute.")
            if wait := self._limiter.delay(actor.guild, actor.user):
                await asyncio.sleep(wait)
            await self.reindex.rebuild_if_due(actor.guild, actor.at)
            if first:
                await first()
            plan = await self._run(actor, action, source, responder)
            saved = plan.committed
            if plan.later:
                plan.posts.append(Outgoing(await plan.later.make()))
            if plan.rewrote:
                await self.reindex.mark_due(actor.guild)
            await self._live.deliver(plan, actor, responder)
            if plan.rewrote:
                await self.reindex.rebuild_if_due(actor.guild, actor.at)
            return
        except Unfinished as refusal:
            await responder.send(private_card(refusal.text, tone="bad"), essential=False)
            await self.reindex.finish_job(actor.guild, actor.at)
            return
        except FormRefused as refusal:
            card = await forms.offer_again(self._tables.store, actor, refusal)
        except Refusal as refusal:
            log.debug("Refused", exc_info=True)
            card = private_card(refusal.text, tone="bad")
        except Exception:
            card = _report_crash(saved)
        await responder.send(card, essential=False)

    async def _run(
        self,
        actor: Actor,
        action: Handler,
        source: PressedMessage | None,
        responder: Responder | None = None,
    ) -> Plan:
        """Runs the action under the server's lock, draws its cards, and commits it."""
        act = partial(self._act, action, source, responder)
        return await self._tables.store.run(actor, self._tables, act)

    async def _act(
        self,
        action: Handler,
        source: PressedMessage | None,
        responder: Responder | None,
        table: Table,
    ) -> Plan:
        """Calls the cog's action, checks the limits, and renders the reply, before the commit."""
        if responder:
            table.show_if_late = responder.show_if_late
        await table.prepare()
        limits.hold_dice_if_full(table)
        pressed = self._live.drop_if_reused(source) if source else None
        try:
            with typed_in(table.language):
                reply = await prompts.stamp_reply(table, action(table))
            if table.acted:
                await narration.narrate_changes(table)
                await limits.require_within_limits(table)
            plan = await make_plan(table, reply, pressed)
        except Settled as why:
            if pressed is None or table.acted:
                raise
            if pressed.origin and pressed.prompt:
                stale = Outgoing(private_card(why.text, tone="bad"))
                return Plan(update=stale, returns_to=pressed.origin)
            if pressed.ref is None or pressed.prompt:
                raise
            plan = await plan_stale_press(table, why.text, pressed)
        if responder and not (plan.form or plan.later) and (offer := self._offers.take(table)):
            plan.posts.append(Outgoing(offer))
        self._live.pinger.add_alerts(table, plan)
        if pressed and pressed.origin:
            await returning.carry_on(table, plan, pressed.origin)
        return plan


def _report_crash(saved: bool) -> Card:
    """Logs the exception being handled. Returns a card with a reference to that log line."""
    metrics.counts["error.unexpected"] += 1
    reference = secrets.token_hex(4)
    log.exception("Unexpected error, reference %s", reference)
    state = say("Your action was saved: see /log show.") if saved else say("Nothing was changed.")
    said = sentences(
        say("Something went wrong in the bot."),
        state,
        say("Give its host the reference {reference}.", reference=reference),
    )
    return private_card(said, tone="bad")
