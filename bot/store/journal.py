"""Queries on the journal: the log, the latest actions, and what blocks an undo."""

from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Select, String, and_, cast, exists, func, or_, select, update

from bot.store import snapshots, summaries
from bot.store.records import Record, Ref, Row, Visibility
from bot.store.schema import journal, records, touches
from bot.store.unit import DISCLOSURE, MEMBER, Status, Unit
from rules.text import Name, Text, join, say

FAIRNESS_STEPS = 20_000
STANDS = ("stands", "sealed")
# How many of a server's latest steps are searched for a member's visit to a thread.
VISIT_STEPS = 20_000
# The kind of touch by which a correction strikes out a step, whose number is its key. The mark
# counts while the correction stands, so undo and redo need do nothing about it.
STRUCK = "struck"
_PAGE = 50


@dataclass(frozen=True)
class Step:
    seq: int
    action: int
    channel: int
    room: int
    member: int
    member_name: str
    at: int
    status: Status
    visibility: Visibility
    owner: int
    summary: str
    dice: str
    # The message of the card that this step posted.
    message: int | None
    # Whether it showed a secret.
    disclosed: bool = False
    campaign: int = 0
    # Whether a correction has discarded what it did.
    struck: bool = False

    @property
    def shown_status(self) -> Status:
        """Its status in the log, where a step that is struck out reads as undone."""
        return "undone" if self.struck else self.status

    @property
    def by(self) -> Name:
        """The member who took it."""
        return Name(self.member_name, self.member)

    @cached_property
    def lines(self) -> list[Text]:
        """What it logged."""
        return summaries.unpack(self.summary)


@dataclass(frozen=True)
class Action:
    """A command or press, with the presses that followed from it, or only the later of those."""

    steps: tuple[Step, ...]
    # If these are only its later steps, the one that began it.
    begun_by: Step | None = None

    @property
    def first(self) -> Step:
        return self.steps[0]

    @property
    def number(self) -> int:
        return self.first.seq

    @property
    def headline(self) -> Text:
        return join("", self.first.lines[:1])

    @property
    def title(self) -> Text:
        """Its number and headline, and for late steps, those of the action that they carried on."""
        own = say("#{n} {headline}", n=self.number, headline=self.headline)
        if self.begun_by is None:
            return own
        return say("{action} (part of {whole})", action=own, whole=Action((self.begun_by,)).title)

    def only(self, steps: Iterable[Step]) -> "Action":
        """Returns the action cut down to some of its steps, of which there must be one."""
        some = tuple(steps)
        return Action(some, self.begun_by or (None if some[0] is self.first else self.first))

    def standing(self, since: int = 0) -> "Action":
        """Returns the action cut down to its steps from `since` on that have not been undone."""
        return self.only(s for s in self.steps if s.seq >= since and s.status in STANDS)


@dataclass(frozen=True)
class Viewer:
    """Decides who may see a record or a step, in Python (`sees`) and in SQL (`clause`)."""

    user: int
    gm: bool

    def sees(self, visibility: Visibility, owner: int) -> bool:
        return visibility in self._anyones or (owner == self.user and visibility in self._own)

    def clause(self) -> ColumnElement[bool]:
        own = and_(journal.c.owner == self.user, journal.c.visibility.in_(self._own))
        return or_(journal.c.visibility.in_(self._anyones), own)

    @property
    def _anyones(self) -> tuple[Visibility, ...]:
        return ("public", "gm", "blind", "secret") if self.gm else ("public",)

    @property
    def _own(self) -> tuple[Visibility, ...]:
        return ("private", "gm")


_CARD = and_(
    records.c.guild == journal.c.guild,
    records.c.kind == journal.c.card_kind,
    records.c.key == journal.c.card_key,
)
_DISCLOSED = exists().where(
    touches.c.guild == journal.c.guild,
    touches.c.kind == DISCLOSURE[0],
    touches.c.key == DISCLOSURE[1],
    touches.c.seq == journal.c.seq,
)
_MARK, _CORRECTION = touches.alias(), journal.alias()
IS_STRUCK = exists().where(
    _MARK.c.guild == journal.c.guild,
    _MARK.c.kind == STRUCK,
    _MARK.c.key == cast(journal.c.seq, String),
    _CORRECTION.c.guild == _MARK.c.guild,
    _CORRECTION.c.seq == _MARK.c.seq + 0,
    _CORRECTION.c.status.in_(STANDS),
)
_STEPS = select(
    *(column for column in journal.c if column.name in Step.__dataclass_fields__),
    records.c.message,
    _DISCLOSED.label("disclosed"),
    IS_STRUCK.label("struck"),
).select_from(journal.outerjoin(records, _CARD))
STANDING = journal.c.status.in_(STANDS)
# The `+ 0` leaves SQLite one way to join: from the few touches, not from the whole journal.
TOUCHED = touches.join(
    journal, and_(touches.c.guild == journal.c.guild, touches.c.seq + 0 == journal.c.seq)
)


def in_scope(unit: Unit) -> tuple[ColumnElement[bool], ...]:
    """Returns the condition that keeps a query to this campaign's steps."""
    if unit.scope:
        return (journal.c.campaign == unit.scope,)
    return (journal.c.campaign.not_in(unit.scopes),) if unit.scopes else ()


async def visits(unit: Unit) -> dict[int, int]:
    """Returns the actor's last step in each room whose permissions Discord withholds."""
    if not (rooms := set(unit.actor.obfuscated()).difference(unit.actor.rooms())):
        return {}
    query = select(journal.c.room, func.max(journal.c.seq).label("last")).group_by(journal.c.room)
    query = query.where(journal.c.guild == unit.actor.guild, journal.c.member == unit.actor.user)
    ways = (journal.c.channel.in_(rooms), journal.c.seq > unit.seq - VISIT_STEPS)
    found = [row for way in ways for row in await unit.server.fetch(query.where(way))]
    return {row["room"]: row["last"] for row in found if row["room"] in rooms}


async def readable(unit: Unit) -> tuple[ColumnElement[bool], ...]:
    """Returns the condition that keeps a query to the rooms that the actor may read.

    Where that is withheld, they were there up to their last step. Later ones must concern them.
    """
    actor, named = unit.actor, touches.alias()
    if actor.manager:
        return ()
    theirs = exists().where(
        named.c.guild == journal.c.guild,
        named.c.kind == MEMBER,
        named.c.key == str(actor.user),
        named.c.seq == journal.c.seq,
    )
    seen = (
        and_(journal.c.room == room, or_(journal.c.seq <= last, theirs))
        for room, last in (await visits(unit)).items()
    )
    return (or_(journal.c.room.in_(actor.rooms()), *seen),)


def _numbers(unit: Unit, about: Ref | None) -> tuple[Select[int, int], ColumnElement[int]]:
    """Returns a query for this campaign's steps, here or about a record, and its sort column."""
    query, order = _in_any_campaign(unit, about)
    return query.where(*in_scope(unit)), order


def _in_any_campaign(unit: Unit, about: Ref | None) -> tuple[Select[int, int], ColumnElement[int]]:
    query = select(journal.c.action, journal.c.seq)
    if about is None:
        here = (journal.c.guild == unit.actor.guild, journal.c.channel == unit.actor.channel)
        return query.where(*here), journal.c.seq
    return query.select_from(TOUCHED).where(
        touches.c.guild == unit.actor.guild, touches.c.kind == about[0], touches.c.key == about[1]
    ), touches.c.seq


async def actions(unit: Unit, numbers: Iterable[int]) -> list[Action]:
    """Loads the actions with those numbers, of whatever campaign, oldest first."""
    query = _STEPS.where(journal.c.guild == unit.actor.guild, journal.c.action.in_(set(numbers)))
    rows = await unit.server.fetch(query.order_by(journal.c.action, journal.c.seq))
    steps = (Step(**row) for row in rows)
    return [Action(tuple(group)) for _, group in groupby(steps, lambda step: step.action)]


async def step_where(unit: Unit, **columns: int) -> Step | None:
    """Returns the step with that `seq`, or that `interaction`."""
    chosen = (journal.c[name] == value for name, value in columns.items())
    rows = await unit.server.fetch(_STEPS.where(journal.c.guild == unit.actor.guild, *chosen))
    return Step(**rows[0]) if rows else None


async def latest(unit: Unit, viewer: Viewer, limit: int) -> list[Action]:
    """Returns this channel's standing actions that the viewer knows of, the last touched first."""
    query, order = _numbers(unit, None)
    known = or_(viewer.clause(), journal.c.visibility.in_(("gm", "blind")))  # These leave a stub.
    query = query.where(STANDING, known)
    rows = await unit.server.fetch(query.order_by(order.desc()).limit(limit))
    found = await actions(unit, (row["action"] for row in rows))
    return sorted(found, key=lambda action: -action.standing().steps[-1].seq)


async def history(
    unit: Unit, viewer: Viewer, about: Ref | None, edge: int, *, older: bool, limit: int
) -> list[Action]:
    """Returns a page of visible actions next to step `edge`, oldest first. 0 is either end."""
    query, order = _numbers(unit, about)
    query = query.where(viewer.clause(), journal.c.seq == journal.c.action)
    if about:
        query = query.where(*await readable(unit))
    if edge:
        query = query.where(order < edge if older else order > edge)
    rows = await unit.server.fetch(query.order_by(order.desc() if older else order).limit(limit))
    return await actions(unit, (row["action"] for row in rows))


async def writers_since(unit: Unit, ref: Ref, seq: int) -> dict[int, int]:
    """Returns the standing actions that wrote to a record after step `seq`, the latest first.

    Each comes with its first step to do so.
    """
    query, order = _in_any_campaign(unit, ref)
    query = query.where(order > seq, touches.c.wrote, STANDING)
    rows = await unit.server.fetch(query.order_by(order.desc()).limit(200))
    return {row["action"]: row["seq"] for row in rows}


async def earlier_values(unit: Unit, record: Record[Any]) -> AsyncIterator[tuple[int, list[Row]]]:
    """Yields each standing step that has changed a record since it was made, the latest first.

    Each comes with all that it wrote, as that was before.
    """
    query, order = _in_any_campaign(unit, record.ref)
    query = query.add_columns(journal.c.before).order_by(order.desc()).limit(_PAGE)
    query, edge = query.where(order > record.action, touches.c.wrote, STANDING), unit.seq
    while rows := await unit.server.fetch(query.where(order < edge)):
        for row in rows:
            yield (edge := row["seq"]), snapshots.unpack(row["before"])


def strike_out(unit: Unit, seq: int) -> None:
    """Has the log mark an earlier step as undone, for as long as this one stands."""
    unit.touch((STRUCK, str(seq)))


def strikes_out(unit: Unit) -> bool:
    """Whether this step strikes out an earlier one."""
    return any(kind == STRUCK for kind, _ in unit.touched)


async def played_in(unit: Unit, campaigns: Collection[int]) -> bool:
    """Whether any step stands in those campaigns, besides the one that made each."""
    query = select(journal.c.seq).where(
        journal.c.guild == unit.actor.guild,
        journal.c.seq > min(campaigns),
        journal.c.campaign.in_(campaigns),
        STANDING,
    )
    return bool(await unit.server.fetch(query.limit(1)))


async def played_since(unit: Unit, seq: int) -> bool:
    """Whether any later step stands on the server."""
    later = (journal.c.guild == unit.actor.guild, journal.c.seq > seq, STANDING)
    return bool(await unit.server.fetch(select(journal.c.seq).where(*later).limit(1)))


async def rooms_of(unit: Unit, campaign: int) -> list[int]:
    """Returns the rooms in which a campaign has been played."""
    its = (journal.c.guild == unit.actor.guild, journal.c.seq >= campaign)
    query = select(journal.c.room).where(*its, journal.c.campaign == campaign).distinct()
    return [row["room"] for row in await unit.server.fetch(query)]


async def face_counts(unit: Unit, about: Ref | None) -> dict[int, Counter[int]]:
    """Counts how often each face of each die came up in the latest public rolls."""
    query, order = _numbers(unit, about)
    rolls = query.with_only_columns(journal.c.dice).where(
        journal.c.visibility == "public", journal.c.dice != ""
    )
    rows = await unit.server.fetch(rolls.order_by(order.desc()).limit(FAIRNESS_STEPS))
    counts: dict[int, Counter[int]] = {}
    for roll, times in Counter(" ".join(row["dice"] for row in rows).split()).items():
        sides, face = map(int, roll.split(":"))
        counts.setdefault(sides, Counter())[face] += times
    return counts


def make_public(unit: Unit, action: int) -> None:
    """Makes every step of an action public in the log, as part of this step."""
    chosen = (journal.c.guild == unit.actor.guild, journal.c.action == action)
    unit.revealed = action
    unit.statements.append(update(journal).where(*chosen).values(visibility="public"))
