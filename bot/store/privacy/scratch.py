"""A temporary database for forget-me's working, so that memory does not grow with history."""

import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from bot.store.faults import Fault, fault_of
from bot.store.jobs.runner import NO_ROOM
from bot.store.jobs.slices import in_thread
from bot.store.records import Ref
from rules.errors import Refusal

_TABLES = """
PRAGMA journal_mode = OFF;
PRAGMA cache_size = -8000;

-- All of the server's history, in outline.
CREATE TABLE outline (seq INTEGER PRIMARY KEY, action, concerns_them);
CREATE TABLE touches (kind, key, seq INTEGER, wrote, PRIMARY KEY (kind, key, seq)) WITHOUT ROWID;
CREATE INDEX touches_by_step ON touches (seq, wrote);

-- The actions of the trail, and its records, each with the last involved step to write it.
CREATE TABLE actions (action INTEGER PRIMARY KEY, involved);
CREATE TABLE followed (kind, key, last, PRIMARY KEY (kind, key)) WITHOUT ROWID;
CREATE TABLE apart (kind, key, PRIMARY KEY (kind, key)) WITHOUT ROWID;

-- What those hold. Values stay packed, as they are stored.
CREATE TABLE steps (
    seq INTEGER PRIMARY KEY, action, member, member_name, owner, status, summary, packed
);
CREATE INDEX steps_by_action ON steps (action);
CREATE TABLE records (
    kind, key, action, owner, channel, name, visibility, version, body, campaign,
    PRIMARY KEY (kind, key)
);
CREATE INDEX records_by_action ON records (action);
-- Each known value of a record, by the step that replaced it.
CREATE TABLE versions (
    kind, key, seq INTEGER, owner, name, holder, PRIMARY KEY (kind, key, seq)
) WITHOUT ROWID;

-- What is found there, and what is decided.
CREATE TABLE theirs (kind, key, PRIMARY KEY (kind, key)) WITHOUT ROWID;
CREATE TABLE typed (key, said, caption, PRIMARY KEY (key, said)) WITHOUT ROWID;
CREATE TABLE cards (key, kind, counted, PRIMARY KEY (key, kind)) WITHOUT ROWID;
CREATE TABLE gone (kind, key, PRIMARY KEY (kind, key)) WITHOUT ROWID;
CREATE TABLE headlines (seq INTEGER PRIMARY KEY, old, new);
CREATE TABLE erased (seq INTEGER PRIMARY KEY);
CREATE TABLE sealed (action INTEGER PRIMARY KEY);
"""


class Scratch:
    """An unnamed SQLite database. It spills to a file that even a kill does not leave behind."""

    def __init__(self) -> None:
        self._connection = sqlite3.connect("", check_same_thread=False)
        self._connection.executescript(_TABLES)

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self._connection.execute(sql, values)

    def column(self, sql: str, *values: object) -> Iterator[Any]:
        return (found for (found,) in self.run(sql, *values))

    def has(self, sql: str, *values: object) -> bool:
        return self.run(sql, *values).fetchone() is not None

    def add(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        """Insert the rows whose keys are new."""
        if rows := list(rows):
            marks = ", ".join("?" * len(rows[0]))
            self._connection.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", rows)

    def close(self) -> None:
        self._connection.close()


def not_in(table: str, outer: str) -> str:
    """Returns SQL for `outer`'s record not being in a table. NOT IN would scan it for a pair."""
    return f"NOT EXISTS (SELECT 1 FROM {table} WHERE (kind, key) = ({outer}.kind, {outer}.key))"


class Refs:
    """One of the tables that are a set of records."""

    def __init__(self, scratch: Scratch, table: str) -> None:
        self._scratch, self._table = scratch, table

    def __contains__(self, ref: Ref) -> bool:
        return self._scratch.has(f"SELECT 1 FROM {self._table} WHERE kind = ? AND key = ?", *ref)

    def __iter__(self) -> Iterator[Ref]:
        return self._scratch.run(f"SELECT kind, key FROM {self._table} ORDER BY kind, key")

    def add(self, *refs: Ref) -> None:
        self._scratch.add(self._table, refs)


@asynccontextmanager
async def opened() -> AsyncIterator[Scratch]:
    """Opens a scratch database. On cancellation it is not closed, as a thread may be using it."""
    scratch = Scratch()
    try:
        yield scratch
    except Exception as error:
        await in_thread(scratch.close)
        if isinstance(error, sqlite3.Error) and fault_of(error) is Fault.DISK:
            raise Refusal(NO_ROOM) from error
        raise
    await in_thread(scratch.close)
