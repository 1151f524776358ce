"""Reads the log lines that steps have marked for /log recap."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select

from bot.store import summaries
from bot.store.journal import STANDING, TOUCHED, Viewer, in_scope, readable
from bot.store.schema import journal, touches
from bot.store.unit import STORY, Unit
from rules.text import Text


@dataclass(frozen=True)
class Line:
    """One thing that happened."""

    at: int
    text: Text
    hidden: bool


async def _here(unit: Unit) -> list[ColumnElement[bool]]:
    """Returns the conditions for a recap: a campaign's readable channels, or else this one."""
    if not unit.scope:
        return [journal.c.channel == unit.actor.channel, *in_scope(unit)]
    return [*in_scope(unit), *await readable(unit)]


async def lines(unit: Unit, viewer: Viewer, after: int, limit: int) -> list[Line]:
    """Returns the latest marked lines after that step that still stand, oldest first."""
    query = (
        select(journal.c.at, journal.c.summary, journal.c.visibility, touches.c.key)
        .select_from(TOUCHED)
        .where(touches.c.guild == unit.actor.guild, touches.c.kind == STORY, touches.c.seq > after)
        .where(STANDING, viewer.clause(), *await _here(unit))
        .order_by(touches.c.seq.desc(), touches.c.key.desc())
    )
    found = []
    for row in reversed(await unit.server.fetch(query.limit(limit))):
        at = int(row["key"]) if row["key"].isdecimal() else 0
        for text in filter(None, summaries.unpack_all(row["summary"])[at : at + 1]):
            found.append(Line(row["at"], text, row["visibility"] != "public"))
    return found


async def step_before(unit: Unit, time: int) -> int:
    """Returns the last step that was taken before a time, or 0."""
    query = select(func.max(journal.c.seq).label("seq")).where(
        journal.c.guild == unit.actor.guild, journal.c.at < time
    )
    return (await unit.server.fetch(query))[0]["seq"] or 0
