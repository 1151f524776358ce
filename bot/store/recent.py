"""Queries on a channel's latest steps, such as who has acted. Undo needs to reset nothing."""

from collections.abc import Collection

from sqlalchemy import Subquery, and_, func, select

from bot.store.journal import STANDS, TOUCHED, in_scope
from bot.store.records import Ref
from bot.store.schema import journal, touches
from bot.store.unit import Unit

STEPS = 50
# How many of a server's latest steps are searched for a member's name.
NAMED = 1000


async def touched_since(unit: Unit, kind: str, keys: Collection[str], step: int) -> set[str]:
    """Returns the keys that a standing public step, this one included, touched after `step`."""
    if unit.restamped or unit.revealed:
        found = await _touched_once_rewritten(unit, kind, keys, step)
    else:
        last = await unit.server.play.last_touches([(kind, key) for key in keys])
        found = {key for key in keys if last[kind, key] > step}
    if unit.touched and unit.visibility == "public" and unit.seq > step:
        found.update(key for key in keys if (kind, key) in unit.touched)
    return found


async def _touched_once_rewritten(
    unit: Unit, kind: str, keys: Collection[str], step: int
) -> set[str]:
    """Asks the journal, as it will be once this step has undone, redone or revealed others."""
    query = (
        select(touches.c.key, journal.c.seq, journal.c.status)
        .select_from(TOUCHED)
        .where(touches.c.guild == unit.actor.guild, touches.c.kind == kind)
        .where(touches.c.key.in_(keys), touches.c.seq > step)
        .where((journal.c.visibility == "public") | (journal.c.action == unit.revealed))
    )
    rows = await unit.server.fetch(query) if keys else ()
    return {row["key"] for row in rows if unit.restamped.get(row["seq"], row["status"]) in STANDS}


async def last_touched(unit: Unit, refs: Collection[Ref]) -> Ref | None:
    """Returns whichever of the records this channel's latest steps touched last."""
    here = (journal.c.guild == unit.actor.guild, journal.c.channel == unit.actor.channel)
    latest = select(journal.c.seq).where(*here).order_by(journal.c.seq.desc()).limit(STEPS)
    earliest = select(func.min(latest.subquery().c.seq)).scalar_subquery()
    query = (
        select(touches.c.kind, touches.c.key)
        .select_from(TOUCHED)
        .where(touches.c.guild == unit.actor.guild, touches.c.seq >= earliest, here[1])
        .where(touches.c.kind.in_({kind for kind, _ in refs}))
        .where(touches.c.key.in_({key for _, key in refs}))
    )
    rows = await unit.server.fetch(query.order_by(touches.c.seq.desc()).limit(1)) if refs else ()
    return (rows[0]["kind"], rows[0]["key"]) if rows else None


async def last_to_touch(unit: Unit, ref: Ref) -> int:
    """Returns the member who took this campaign's latest step about something, or 0."""
    query = (
        select(journal.c.member)
        .select_from(TOUCHED)
        .where(touches.c.guild == unit.actor.guild, *in_scope(unit))
        .where(touches.c.kind == ref[0], touches.c.key == ref[1])
    )
    rows = await unit.server.fetch(query.order_by(touches.c.seq.desc()).limit(1))
    return int(rows[0]["member"]) if rows else 0


async def last_rooms(unit: Unit, kind: str, keys: Collection[str]) -> dict[str, set[int]]:
    """Returns, for each of those records, the channel and room of the latest step about it."""
    here = (touches.c.guild == unit.actor.guild, touches.c.kind == kind, touches.c.key.in_(keys))
    last = select(touches.c.key, func.max(touches.c.seq).label("seq")).where(*here)
    lasts = last.group_by(touches.c.key).subquery()
    step = and_(journal.c.guild == unit.actor.guild, journal.c.seq == lasts.c.seq + 0)
    query = select(lasts.c.key, journal.c.channel, journal.c.room).join(journal, step)
    rows = await unit.server.fetch(query) if keys else ()
    return {row["key"]: {row["channel"], row["room"]} for row in rows}


def _latest_in(unit: Unit, channel: int, steps: int) -> Subquery:
    query = select(journal.c.member, journal.c.at, journal.c.room).where(
        journal.c.guild == unit.actor.guild, journal.c.channel == channel
    )
    return query.order_by(journal.c.seq.desc()).limit(steps).subquery()


async def last_steps(unit: Unit, channel: int) -> dict[int, int]:
    """Returns when each member last took one of a channel's latest steps."""
    steps = _latest_in(unit, channel, 4 * STEPS)
    query = select(steps.c.member, func.max(steps.c.at).label("at")).group_by(steps.c.member)
    return {row["member"]: row["at"] for row in await unit.server.fetch(query)}


async def last_played(unit: Unit, channel: int) -> int:
    """Returns when a member, and not a deadline, last took a step in a channel lately, or 0."""
    steps = await last_steps(unit, channel)
    return max((at for member, at in steps.items() if member), default=0)


async def room_of(unit: Unit, channel: int) -> int:
    """Returns the channel whose permissions govern one: for a public thread, its parent."""
    if channel == unit.actor.channel:
        return unit.actor.room
    rows = await unit.server.fetch(select(_latest_in(unit, channel, 1).c.room))
    return int(rows[0]["room"]) if rows else channel


async def member_names(unit: Unit, steps: Collection[int]) -> dict[int, str]:
    """Returns the last logged name of each member who took those steps or has acted lately.

    Discord tells a bot with no members intent nothing of a member until they act.
    """
    columns = select(journal.c.seq, journal.c.member, journal.c.member_name)
    ours = columns.where(journal.c.guild == unit.actor.guild)
    queries = (ours.where(journal.c.seq.in_(steps)), ours.where(journal.c.seq > unit.seq - NAMED))
    rows = [row for query in queries for row in await unit.server.fetch(query)]
    names = {row["member"]: row["member_name"] for row in sorted(rows, key=lambda row: row["seq"])}
    return names | {unit.actor.user: unit.actor.name}
