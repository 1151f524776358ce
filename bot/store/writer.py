"""The one writer. Whatever queues up during a commit shares the next one."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from sqlalchemy import Executable, bindparam, insert, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.bulk import Bulk, Call
from bot.store.engine import DATABASE_ERRORS, Unavailable, cause
from bot.store.schema import journal, records, touches

log = logging.getLogger(__name__)

Rows = list[dict[str, Any]]


class Conflict(Exception):
    """Another process wrote to this server first, or this interaction has already acted."""


@dataclass
class Write:
    """What one step stores, all of it or none."""

    steps: Rows = field(default_factory=list)
    records: Rows = field(default_factory=list)
    touches: Rows = field(default_factory=list)
    placements: Rows = field(default_factory=list)
    statements: list[Executable] = field(default_factory=list)


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._queue: list[tuple[Write, asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()
        # aiosqlite's side of the pool's one connection.
        self._driver: Any = None
        upsert = import_module(f"sqlalchemy.dialects.{engine.name}").insert(records)
        replaced = [c.name for c in records.c if not c.primary_key and c.name != "message"]
        statements = {
            "steps": insert(journal),
            "records": upsert.on_conflict_do_update(
                index_elements=list(records.primary_key),
                set_={name: upsert.excluded[name] for name in replaced},
            ),
            "touches": insert(touches),
            "placements": update(records)
            .where(*(column == bindparam(f"at_{column.name}") for column in records.primary_key))
            .values(message=bindparam("posted")),
        }
        self._statements = {part: Bulk(each, engine.dialect) for part, each in statements.items()}

    async def commit(self, write: Write) -> None:
        """Return once the write is on disk. There is no timeout: a cancelled one may yet land."""
        done = asyncio.get_running_loop().create_future()
        self._queue.append((write, done))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        await done

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """The writer to oneself, for work that is not a step."""
        async with self._exclusive():
            self._driver = None  # The pool may replace its connection after a failure here.
            async with self._engine.begin() as connection:
                yield connection

    @asynccontextmanager
    async def _exclusive(self) -> AsyncIterator[None]:
        try:
            async with self._turn:
                yield
        except (IntegrityError, sqlite3.IntegrityError) as error:
            raise Conflict from error
        except DATABASE_ERRORS as error:
            log.error("The database refused a write: %s", cause(error))
            raise Unavailable(error) from error

    async def close(self) -> None:
        if self._flushing is not None:
            await asyncio.wait([self._flushing])
        self._driver = None
        await self._engine.dispose()

    async def _flush(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue, []
                await self._settle(batch)
        finally:
            self._flushing = None

    async def _settle(self, batch: list[tuple[Write, asyncio.Future[None]]]) -> None:
        failure: Exception | None = None
        try:
            await self._store([write for write, _ in batch])
        except Exception as error:
            failure = error
        # One bad write must not fail its neighbours. A lock is no single write's fault.
        if (
            failure
            and len(batch) > 1
            and not (isinstance(failure, Unavailable) and failure.general)
        ):
            for entry in batch:
                await self._settle([entry])
            return
        for _, done in batch:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)

    async def _store(self, writes: list[Write]) -> None:
        calls = [
            call
            for part, bulk in self._statements.items()
            for call in bulk.calls([row for write in writes for row in getattr(write, part)])
        ]
        statements = [statement for write in writes for statement in write.statements]
        if self._engine.name == "sqlite" and not statements:
            await self._store_in_one_trip(calls)
            return
        async with self.transaction() as connection:
            for call in calls:
                await connection.exec_driver_sql(*call)
            for statement in statements:
                await connection.execute(statement)

    async def _store_in_one_trip(self, calls: list[Call]) -> None:
        """Each trip to aiosqlite's thread waits out a turn of a busy loop, so make just one."""

        def run(connection: sqlite3.Connection) -> None:
            with connection:  # Commits, or rolls back.
                for call in calls:
                    connection.executemany(*call)

        async with self._exclusive():
            if self._driver is None:
                async with self._engine.connect() as pooled:
                    self._driver = (await pooled.get_raw_connection()).driver_connection
            await self._driver._execute(run, self._driver._conn)
