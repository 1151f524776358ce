"""Queries on the index of whom each record waits for."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, and_, delete, func, or_, select, tuple_, update

from bot.store.play_cache import LISTED
from bot.store.records import IMAGE, Ref, Row
from bot.store.schema import UNINDEXED, journal, records, waits
from bot.store.store import Store
from bot.store.unit import NO_ALERT, Timing, Unit
from bot.store.writer import Write

# How many of a member's waits, a server's, or one kind's records are looked at, from the latest.
OWED, PACED, REBUILT = 100, 500, 100

_REF = (waits.c.kind, waits.c.key)
# The entry that an upgrade or a job leaves for a server whose index is yet to be built.
_UNBUILT = waits.c.kind == ""
# The other rows only hold an alert.
_IS_WAIT = waits.c.member >= 0
_ROW = [records.c[name] for name in (*IMAGE, "rev", "message")]
_RECORD = and_(*(records.c[name] == waits.c[name] for name in ("guild", "kind", "key")))


@dataclass(frozen=True)
class Entry:
    """A record that may be waiting for a member, and the room whose permissions govern it."""

    row: Row
    member: int
    since: int
    room: int | None


def for_record(guild: int, ref: Ref) -> tuple[ColumnElement[bool], ...]:
    """Returns the condition for one record's waits."""
    return waits.c.guild == guild, waits.c.kind == ref[0], waits.c.key == ref[1]


def _step(seq: ColumnElement[int]) -> ColumnElement[bool]:
    return and_(journal.c.guild == records.c.guild, journal.c.seq == seq)


def _row(found: Any) -> Row:
    return Row(**{column.name: found[column.name] for column in _ROW})


async def in_channel(unit: Unit, channel: int, from_step: int) -> list[Ref]:
    """Returns the latest records to wait here since `from_step`, with this step's, oldest first."""
    first: dict[Ref, int] = {}
    for wait, seq in (await unit.server.play.waits_in(channel, from_step)).items():
        if wait not in unit.waits:
            first[wait[:2]] = min(seq, first.get(wait[:2], seq))
    older = sorted(first, key=lambda ref: (first[ref], ref[1]))
    begun = [(kind, key) for (kind, key, _), new in unit.waits.items() if new and new[0] == channel]
    return list(dict.fromkeys(older + begun))[-LISTED:]


async def of_members(unit: Unit, members: Collection[int]) -> list[Entry]:
    """Returns the latest waits for those members anywhere on the server, oldest first."""
    query = (
        select(*_ROW, waits.c.member, waits.c.since, journal.c.room)
        .select_from(waits.join(records, _RECORD).outerjoin(journal, _step(records.c.rev)))
        .where(waits.c.guild == unit.actor.guild, waits.c.member.in_(members))
    )
    found = await unit.server.fetch(
        query.order_by(waits.c.since.desc(), waits.c.seq.desc()).limit(OWED)
    )
    return [Entry(_row(f), f["member"], f["since"], f["room"]) for f in reversed(found)]


async def deadlines(unit: Unit, ref: Ref) -> dict[int, int | None]:
    """Returns the deadline of each member that a record waits for, with this step's changes."""
    stored = await unit.server.play.deadlines(ref)
    new = {
        at[2]: begun[1][1] if begun else None for at, begun in unit.waits.items() if at[:2] == ref
    }
    return stored | new


async def latest(unit: Unit, since: int) -> list[tuple[Ref, int, bool]]:
    """Returns records with a timer or a wait since then: each one's channel, and if it is timed."""
    timed = func.count(waits.c.due).label("timed")
    query = (
        select(*_REF, waits.c.channel, timed)
        .where(waits.c.guild == unit.actor.guild, ~_UNBUILT, _IS_WAIT)
        .where(or_(waits.c.since >= since, waits.c.due.is_not(None)))
        .group_by(*_REF, waits.c.channel)
    )
    rows = await unit.server.fetch(query.order_by(func.max(waits.c.seq).desc()).limit(PACED))
    return [((row["kind"], row["key"]), row["channel"], bool(row["timed"])) for row in rows]


def retime(unit: Unit, ref: Ref, timing: Timing) -> None:
    """Gives all of a record's waits a new timer, as part of this step."""
    change = update(waits).where(*for_record(unit.actor.guild, ref))
    unit.statements.append(change.values(due=timing[0], deadline=timing[1]))


async def drop(store: Store, guild: int, entries: Collection[Entry]) -> None:
    """Deletes entries whose records have stopped waiting without being written to."""
    gone = [(*entry.row.ref, entry.member, entry.since) for entry in entries]
    among = tuple_(*_REF, waits.c.member, waits.c.since).in_(gone)
    await store.execute(delete(waits).where(waits.c.guild == guild, among))
    store.forget_play(guild)


async def servers_to_rebuild(store: Store) -> set[int]:
    """Returns the servers whose index has not been built since an upgrade or a job."""
    return {row["guild"] for row in await store.fetch(select(waits.c.guild).where(_UNBUILT))}


async def mark_unbuilt(store: Store, guild: int) -> None:
    """Records that a server's index is to be built, if it has any records."""
    if await store.fetch(select(records.c.key).where(records.c.guild == guild).limit(1)):
        row = dict.fromkeys(waits.c.keys()) | UNINDEXED | {"guild": guild}
        await store.writer.commit(Write(waits_begun=[row]))


async def mark_rebuilt(store: Store, guild: int) -> None:
    """Records that a server's index has been built."""
    await store.execute(delete(waits).where(waits.c.guild == guild, _UNBUILT))


async def unlisted(unit: Unit, kind: str) -> list[tuple[Row, int]]:
    """Returns a kind's latest records that have no entry, each with when it was last written."""
    return await _unlisted(unit, REBUILT, records.c.kind == kind)


async def unlisted_in(unit: Unit, kinds: Collection[str], channel: int, step: int) -> list[Ref]:
    """Returns a channel's latest records of those kinds, written since a step, with no entry."""
    chosen = records.c.kind.in_(kinds), records.c.channel == channel, records.c.rev >= step
    return [row.ref for row, _ in await _unlisted(unit, REBUILT * len(kinds), *chosen)]


async def _unlisted(unit: Unit, most: int, *chosen: ColumnElement[bool]) -> list[tuple[Row, int]]:
    listed = select(waits.c.key).where(_RECORD, _IS_WAIT).exists().label("listed")
    query = (
        select(*_ROW, journal.c.at, listed)
        .select_from(records.outerjoin(journal, _step(records.c.rev)))
        .where(records.c.guild == unit.actor.guild, *chosen)
        .where(records.c.body.is_not(None))
    )
    rows = await unit.server.fetch(query.order_by(records.c.key.desc()).limit(most))
    return [(_row(row), row["at"] or unit.actor.at) for row in rows if not row["listed"]]


async def add(store: Store, guild: int, entries: Collection[tuple[Entry, Timing]]) -> None:
    """Writes entries outside any step, for a rebuild."""
    rows = [
        {"guild": guild, "kind": e.row.kind, "key": e.row.key, "member": e.member}
        | {"channel": e.row.channel, "seq": e.row.rev, "since": e.since}
        | {"due": due, "deadline": deadline, **NO_ALERT}
        for e, (due, deadline) in entries
    ]
    await store.writer.commit(Write(waits_begun=rows))
    store.forget_play(guild)
