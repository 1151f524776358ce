"""One server's committed records, read through a bounded cache."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Executable, RowMapping, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.engine import DATABASE_ERRORS, Unavailable
from bot.store.records import IMAGE, Ref, Row
from bot.store.schema import journal, records

CACHED_RECORDS = 20

_ROWS = select(*(records.c[name] for name in (*IMAGE, "rev", "message"))).where(
    records.c.guild == bindparam("guild")
)
_ONE = _ROWS.where(records.c.kind == bindparam("kind"), records.c.key == bindparam("key"))
_NAMED = _ROWS.where(records.c.name_key.is_not(None))
_HEAD = select(func.max(journal.c.seq).label("head")).where(journal.c.guild == bindparam("guild"))


async def fetch(engine: AsyncEngine, query: Executable, **values: Any) -> Sequence[RowMapping]:
    try:
        async with engine.connect() as connection:
            return (await connection.execute(query, values)).mappings().all()
    except DATABASE_ERRORS as error:
        raise Unavailable(error) from error


class Server:
    """The cache is as of step `head`. If another process has moved on, the next write collides."""

    def __init__(self, guild: int, readers: AsyncEngine) -> None:
        self.guild = guild
        self.lock = asyncio.Lock()
        self.users = 0
        self.head: int | None = None
        self._readers = readers
        self._recent: OrderedDict[Ref, Row] = OrderedDict()
        self._named: dict[Ref, Row] | None = None
        # Autocomplete reads without the lock; what it read across a commit must not be kept.
        self._epoch = 0

    async def fetch(self, query: Executable, **values: Any) -> Sequence[RowMapping]:
        return await fetch(self._readers, query, **values)

    async def stored_head(self) -> int:
        return (await self.fetch(_HEAD, guild=self.guild))[0]["head"] or 0

    async def row(self, ref: Ref) -> Row:
        """The row, with no body if there is no such record."""
        if row := self._cached(ref):
            return row
        epoch = self._epoch
        found = await self.fetch(_ONE, guild=self.guild, kind=ref[0], key=ref[1])
        row = Row(**found[0]) if found else Row(*ref)
        if epoch == self._epoch:
            self._remember(row)
        return row

    async def named(self) -> dict[Ref, Row]:
        if self._named is not None:
            return self._named
        epoch = self._epoch
        rows = (Row(**found) for found in await self.fetch(_NAMED, guild=self.guild))
        named = {row.ref: row for row in rows}
        if epoch == self._epoch:
            self._named = named
        return named

    def committed(self, head: int, rows: Iterable[Row]) -> None:
        self.head = head
        self._epoch += 1
        for row in rows:
            if old := self._cached(row.ref):
                row.message = old.message
            if self._named is not None:
                self._named.pop(row.ref, None)
            self._recent.pop(row.ref, None)
            self._remember(row)

    def placed(self, ref: Ref, message: int) -> None:
        self._epoch += 1
        if row := self._cached(ref):
            row.message = message

    def reset(self) -> None:
        self.head = self._named = None
        self._recent.clear()
        self._epoch += 1

    def _cached(self, ref: Ref) -> Row | None:
        if self._named and ref in self._named:
            return self._named[ref]
        if ref in self._recent:
            self._recent.move_to_end(ref)
        return self._recent.get(ref)

    def _remember(self, row: Row) -> None:
        if row.name and self._named is not None:
            self._named[row.ref] = row
            return
        self._recent[row.ref] = row
        if len(self._recent) > CACHED_RECORDS:
            self._recent.popitem(last=False)
