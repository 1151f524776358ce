"""Reads a server's rows a slice at a time, so that no other server waits for long."""

import asyncio
import sys
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Collection,
    Iterable,
    Iterator,
    Sequence,
)
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, TypeVar

from sqlalchemy import (
    Column,
    ColumnElement,
    Executable,
    RowMapping,
    Select,
    Table,
    and_,
    func,
    select,
    tuple_,
)

from bot.store import snapshots
from bot.store.cache import ServerCache
from bot.store.records import Ref, Row
from bot.store.schema import journal

T = TypeVar("T")
Fetch = Callable[[Executable], Awaitable[Sequence[RowMapping]]]

ROWS = 1000
_PAGE = 5000
# Few enough snapshots to hold at once, though each may have a portrait in it.
_SNAPSHOTS = 100
# One record may hold a picture, so a slice is also bounded by the length of its text.
CHARACTERS = 2**18
_BULKY = ("body", "before")
# Each busy thread lengthens the event loop's wait for the GIL, so all jobs share a few.
_THREADS = ThreadPoolExecutor(3, "job")
# The seconds that such a thread may keep the GIL. An answer waits for it dozens of times.
SWITCH_INTERVAL = 0.0005
_USUAL_INTERVAL = sys.getswitchinterval()
_working: set[object] = set()


async def in_thread(work: Callable[..., T], *arguments: Any) -> T:
    """Runs a job's CPU work in a thread. Meanwhile Python switches threads ten times as often."""
    sys.setswitchinterval(SWITCH_INTERVAL)
    future = asyncio.get_running_loop().run_in_executor(_THREADS, work, *arguments)
    _working.add(future)
    try:
        return await future
    finally:
        _working.remove(future)
        if not _working:
            sys.setswitchinterval(_USUAL_INTERVAL)


def chunks(values: Iterable[T], size: int = 400) -> Iterator[list[T]]:
    """Splits values into lists that each fit one statement."""
    rest = iter(values)
    while some := list(islice(rest, size)):
        yield some


def by_kind(refs: Iterable[Ref]) -> Iterator[tuple[str, list[str]]]:
    """Groups sorted refs by kind, in lists of keys that each fit one statement."""
    for kind, alike in groupby(refs, itemgetter(0)):
        yield from ((kind, keys) for keys in chunks(key for _, key in alike))


def among(table: Table, kind: str, keys: list[str]) -> ColumnElement[bool]:
    return and_(table.c.kind == kind, table.c.key.in_(keys))


def key_of(table: Table) -> list[Column[Any]]:
    return [column for column in table.primary_key if column.name != "guild"]


async def _last_key(
    fetch: Fetch, table: Table, *where: ColumnElement[bool]
) -> ColumnElement[Any] | None:
    key, last, used = key_of(table), None, 0
    lengths = [func.length(table.c[name]).label("size") for name in _BULKY if name in table.c]
    for last in await fetch(select(*key, *lengths).where(*where).order_by(*key).limit(ROWS)):
        used += last.get("size") or 0
        if used > CHARACTERS:
            break
    return None if last is None else tuple_(*(last[column.name] for column in key))


async def first_slice(fetch: Fetch, table: Table, guild: int) -> ColumnElement[bool] | None:
    """Returns the condition for the first slice of a server's rows, or None if it has none."""
    here = table.c.guild == guild
    last = await _last_key(fetch, table, here)
    return None if last is None else and_(here, tuple_(*key_of(table)) <= last)


async def read_pages(
    server: ServerCache, query: Select[*tuple[Any, ...]], *key: Column[Any]
) -> AsyncIterator[Sequence[RowMapping]]:
    """Yields a query's small rows a page at a time. It must select `key`, and be unique by it."""
    page = query = query.order_by(*key).limit(_PAGE)
    while True:
        yield (rows := await server.fetch(page))
        if len(rows) < _PAGE:
            return
        page = query.where(tuple_(*key) > tuple_(*(rows[-1][column.name] for column in key)))


async def read_slices(
    server: ServerCache, table: Table, *only: ColumnElement[bool], guild: int | None = None
) -> AsyncIterator[Sequence[RowMapping]]:
    """Yields a server's rows in slices, in key order. `guild` overrides the id to read under."""
    key = key_of(table)
    here = rest = table.c.guild == (guild or server.guild)
    query = select(*(c for c in table.c if c.name not in ("guild", "name_key"))).order_by(*key)
    while (last := await _last_key(server.fetch, table, rest)) is not None:
        yield await server.fetch(query.where(rest, tuple_(*key) <= last, *only))
        rest = and_(here, tuple_(*key) > last)


async def read_snapshots(
    server: ServerCache, steps: Collection[int]
) -> AsyncIterator[tuple[int, Row]]:
    """Yields each earlier value that those steps keep, with its step."""
    query = select(journal.c.seq, journal.c.before).where(journal.c.guild == server.guild)
    for some in chunks(steps, _SNAPSHOTS):
        for step in await server.fetch(query.where(journal.c.seq.in_(some))):
            for image in snapshots.unpack(step["before"]):
                yield step["seq"], image
