"""How many bytes a server stores: measured once, and then added to by each step."""

from typing import Any

from sqlalchemy import ColumnElement, ScalarSelect, Table, func, select

from bot.store.cache import ServerCache
from bot.store.schema import journal, records, touches
from bot.store.writer import Write

# What a row takes besides its text, with its indexes and its share of a page.
_STEP, _RECORD, _TOUCH = 190, 130, 55


def _total(table: Table, guild: int, overhead: int, *texts: str) -> ScalarSelect[Any]:
    lengths: list[ColumnElement[Any]] = [func.sum(func.length(table.c[name])) for name in texts]
    total = sum((func.coalesce(each, 0) for each in lengths), func.count() * overhead)
    return select(total).where(table.c.guild == guild).scalar_subquery()


async def measure(server: ServerCache, guild: int) -> int:
    """Measures the bytes stored under an id: a server's own, or its staged import's."""
    total = (
        _total(journal, guild, _STEP, "summary", "before")
        + _total(records, guild, _RECORD, "body")
        + _total(touches, guild, _TOUCH)
    )
    return int((await server.fetch(select(total.label("bytes"))))[0]["bytes"])


async def stored_by(server: ServerCache) -> int:
    """Returns a server's size, and measures it if it is unknown. The caller holds its lock."""
    if server.stored is None:
        server.stored = await measure(server, server.guild) if server.head else 0
    return server.stored


def added_by(write: Write) -> int:
    """Estimates the bytes that a step adds. A replaced value only moves, into the journal."""
    return (
        sum(_STEP + len(step["summary"]) for step in write.steps)
        + sum(_RECORD + len(row["body"] or "") for row in write.records)
        + _TOUCH * len(write.touches)
    )
