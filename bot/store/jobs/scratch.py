"""A temporary database for a job's working, so that memory does not grow with history."""

import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager

from bot.store.faults import Fault, fault_of
from bot.store.jobs.slices import in_thread
from rules.errors import Refusal
from rules.text import Text


class Scratch:
    """An unnamed SQLite database. It spills to a file that even a kill does not leave behind."""

    def __init__(self, tables: str) -> None:
        self._connection = sqlite3.connect("", check_same_thread=False)
        self._connection.executescript(
            f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -8000; {tables}"
        )

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self._connection.execute(sql, values)

    def has(self, sql: str, *values: object) -> bool:
        return self.run(sql, *values).fetchone() is not None

    def add(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        """Inserts the rows whose keys are new."""
        if rows := list(rows):
            marks = ", ".join("?" * len(rows[0]))
            self._connection.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", rows)

    def close(self) -> None:
        self._connection.close()


@asynccontextmanager
async def opened(tables: str, no_room: Text) -> AsyncIterator[Scratch]:
    """Opens a scratch database. On cancellation it is not closed, as a thread may be using it."""
    scratch = Scratch(tables)
    try:
        yield scratch
    except Exception as error:
        await in_thread(scratch.close)
        if isinstance(error, sqlite3.Error) and fault_of(error) is Fault.DISK:
            raise Refusal(no_room) from error
        raise
    await in_thread(scratch.close)
