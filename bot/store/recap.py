"""Reads what steps have left for /log recap: facts, and marked lines of the log."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select

from bot.store import summaries
from bot.store.journal import STANDING, TOUCHED, Viewer, in_scope, readable
from bot.store.schema import journal, touches
from bot.store.summaries import Fact
from bot.store.unit import FACTS, STORY, Unit

# One recap reads so many steps at most, and begins so many before its start, since a fight that
# was under way then is told whole.
STEP_LIMIT, LOOK_BACK = 1000, 5000


@dataclass(frozen=True)
class Event:
    """A fact, with when and where it happened."""

    fact: Fact
    seq: int
    at: int
    channel: int
    hidden: bool


async def _here(unit: Unit) -> list[ColumnElement[bool]]:
    """Returns the conditions for a recap: a campaign's readable channels, or else this one."""
    if not unit.scope:
        return [journal.c.channel == unit.actor.channel, *in_scope(unit)]
    return [*in_scope(unit), *await readable(unit)]


async def events(unit: Unit, viewer: Viewer, after: int) -> tuple[list[Event], bool]:
    """Returns what stands, oldest first, from somewhat before that step, and if that is all."""
    step = (journal.c[name] for name in ("seq", "at", "channel", "visibility", "summary"))
    query = (
        select(touches.c.key, *step)
        .select_from(TOUCHED)
        .where(touches.c.guild == unit.actor.guild, touches.c.kind == STORY)
        .where(touches.c.seq > after - LOOK_BACK, STANDING, viewer.clause(), *await _here(unit))
        .order_by(touches.c.seq.desc(), touches.c.key.desc())
    )
    rows = await unit.server.fetch(query.limit(STEP_LIMIT))
    found = [
        Event(fact, row["seq"], row["at"], row["channel"], row["visibility"] != "public")
        for row in reversed(rows)
        for fact in _read_facts(row["key"], row["summary"])
    ]
    return found, len(rows) < STEP_LIMIT or rows[-1]["seq"] <= after


def _read_facts(key: str, summary: str) -> list[Fact]:
    if key == FACTS[1]:
        return summaries.unpack_story(summary)
    at = int(key) if key.isdecimal() else 0
    return [Fact(text=line) for line in summaries.unpack(summary)[at : at + 1]]


async def step_before(unit: Unit, time: int) -> int:
    """Returns the last step that was taken before a time, or 0."""
    query = select(func.max(journal.c.seq).label("seq")).where(
        journal.c.guild == unit.actor.guild, journal.c.at < time
    )
    return (await unit.server.fetch(query))[0]["seq"] or 0
