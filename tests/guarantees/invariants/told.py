"""Whoever is awaited is told once they have left the table: not before, twice, or for nothing.

It reads whom each record waits for from its view, and who was told from the channel. It needs a
clock that the test moves.
"""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import or_, select

from bot.render.pings import PREFERENCES, gms_to_ping
from bot.store import schema
from bot.views import View
from tests.guarantees.invariants import as_gm
from tests.support.table import Card

AWAY = 5 * 60


@dataclass
class Owed:
    """What one record waits for from one member, or from any of the GMs."""

    channel: int
    users: set
    # The record's key, and the id of its card, by which a ping for it is known.
    marks: set
    questions: Counter
    since: int = 0
    told: bool = False
    # Whether a ping has been for this very wait.
    pinged: bool = False


async def open_waits(table, state):
    """By record and member, the waits that may be told of."""
    views, found = table.env.bot.registry.of(View), {}
    for (kind, key), row in state.items():
        if kind not in views or not views[kind].waits or row["visibility"] in ("private", "secret"):
            continue
        async with as_gm(table, row) as there:
            record = await there.get(views[kind].kind, key)
            for wait in await views[kind].owed(there, record):
                if not (wait.user and record.hidden):
                    users = {wait.user} - {0} or set(await gms_to_ping(there, record.channel))
                    marks = {key, str((await there.row(record.ref)).message or key)}
                    blank = Owed(record.channel, users, marks, Counter())
                    found.setdefault((kind, key, wait.user), blank).questions[wait.what] += 1
    return found


def _is_about(card, owed):
    shown = " ".join(
        [str(card.id), card.stored.content, *(c.get("custom_id", "") for c in card.components)]
    )
    return any(mark in shown for mark in owed.marks)


def _is_ping(card):
    others = ("A reminder", "Everyone has answered")
    return not card.stored.embeds and not any(words in card for words in others)


class Witness:
    """Follows a table's waits and pings. Call `look` after each step, and after time passes."""

    def __init__(self, table):
        self.table, self.owed, self.newest, self.head, self.now = table, {}, 0, 0, 0
        # By channel and member: when they last tried anything, had it accepted, and took a step.
        self.tried, self.played, self.stepped, self.bot = {}, {}, {}, table.env.bot

    async def look(self, played=None):
        table, now = self.table, self.table.env.bot.clock.now()
        state, steps = played.after if played else await table.state(), await self._new_steps()
        # Unless this is all that has happened, waits may have come and gone unseen.
        actors = [step["member"] for step in steps]
        alone = not played or (now == self.now and actors in ([], [played.step.member.id]))
        missed, self.now = len(steps) > 1 or not alone, now
        if self.bot is not table.env.bot:  # A restart forgets all but steps.
            self.bot, self.played = table.env.bot, dict(self.stepped)
        imported = bool(played and played.step.name.startswith(("/data", "data.")))
        were, self.owed = self.owed, await open_waits(table, state)
        lasting = self._carry_over(were, now, played, missed=missed, excused=imported)
        for card in self._new_messages():
            self._note(card, now, strict=not missed and (played or not steps))
        unwilling = {int(key) for (kind, key), row in state.items() if _pings_off(kind, row)}
        for owed in self.owed.values():
            owed.told |= bool(owed.users & unwilling) or not owed.users
        if not await self._timers_are_behind(now):
            for owed in lasting:
                last = max(
                    [owed.since, *(self.tried.get((owed.channel, u), 0) for u in owed.users)]
                )
                assert owed.told or now < last + AWAY, f"never told: {owed}"
        stepped = {(step["channel"], step["member"]): step["at"] for step in steps}
        self.tried, self.stepped = self.tried | stepped, self.stepped | stepped
        if played:
            seat = _channel(played), played.step.member.id
            self.tried[seat] = now
            self.played |= {} if played.refused else {seat: now}

    def _carry_over(self, were, now, played, *, missed, excused):
        """Starts the waits that are new, and returns the others."""
        lasting = []
        for name, owed in self.owed.items():
            old = were.get(name)
            if old and not owed.questions - old.questions and not excused:
                owed.since, owed.told = old.since, old.told or old.users != owed.users
                owed.pinged = old.pinged and not missed
                lasting.append(owed)
            else:
                owed.since, owed.told = (
                    now,
                    excused or bool(played and (missed or _saw(played, owed))),
                )
        return lasting

    def _note(self, card, now, *, strict):
        for user in card.stored.ping_user_ids:
            here = (owed for owed in self.owed.values() if owed.channel == card.channel_id)
            theirs = [owed for owed in here if user in owed.users]
            meant = [owed for owed in theirs if _is_ping(card) and _is_about(card, owed)]
            if strict and _is_ping(card):
                assert now >= self.played.get((card.channel_id, user), 0) + AWAY, f"here: {card}"
                assert meant, f"for nothing: {card}"
                assert not all(owed.pinged for owed in meant), f"twice: {card}"
            for owed in theirs:
                owed.told, owed.pinged = True, owed.pinged or (strict and owed in meant)

    async def _new_steps(self):
        journal = schema.journal
        query = select(journal.c.seq, journal.c.channel, journal.c.member, journal.c.at)
        query = query.where(journal.c.guild == self.table.guild.id, journal.c.seq > self.head)
        steps = await self.table.env.bot.store.fetch(query.order_by(journal.c.seq))
        self.head = steps[-1]["seq"] if steps else self.head
        return steps

    def _new_messages(self):
        env = self.table.env
        every = (message for box in env.backend.messages.values() for message in box.values())
        new = sorted((m for m in every if m.id > self.newest), key=lambda message: message.id)
        self.newest = new[-1].id if new else self.newest
        return [card for card in (Card(env, message) for message in new) if not card.private]

    async def _timers_are_behind(self, now):
        """Whether the test has yet to run them, or they are waiting out a refusal."""
        waits = schema.waits
        behind = or_(waits.c.alert_due <= now, waits.c.alert_tries > 0)
        return bool(await self.table.env.bot.store.fetch(select(waits.c.key).where(behind)))


def _pings_off(kind, row):
    return kind == PREFERENCES.name and not PREFERENCES.load(row["body"]).pings


def _channel(played):
    step = played.step
    return step.card.channel_id if step.card else (step.at or played.table.channel).id


def _saw(played, owed):
    """Whether the wait's own member began it, and got its card as their answer."""
    if played.step.member.id not in owed.users or not isinstance(played.answer, Card):
        return False
    posted = played.table.env.backend.messages
    cards = filter(None, (played.answer, *played.answer.also, played.step.card))
    return any(card.id in posted[card.channel_id] and _is_about(card, owed) for card in cards)


def witness(table, kept):
    return kept.setdefault(__name__, Witness(table))


async def check(played):
    if hasattr(played.table.env.bot.clock, "time"):
        await witness(played.table, played.kept).look(played)
