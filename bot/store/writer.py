"""The one writer. It batches the writes that queue up during a commit into the next one."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from importlib import import_module
from operator import attrgetter
from typing import Any

from cachetools import cached
from sqlalchemy import (
    Delete,
    Dialect,
    Executable,
    Insert,
    Table,
    Update,
    bindparam,
    delete,
    insert,
    update,
)
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store import metrics
from bot.store.bulk import BulkStatement
from bot.store.engine import DATABASE_ERRORS, SQLITE_OPTIONS, Unavailable, cause, sqlite_path
from bot.store.schema import facts, journal, records, sizes, touches, waits
from bot.store.sqlite import Committer

log = logging.getLogger(__name__)

Rows = list[dict[str, Any]]
# The seconds that a write which nobody waits for may wait to share a commit.
LINGER = 0.5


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
    waits_begun: Rows = field(default_factory=list)
    waits_ended: Rows = field(default_factory=list)
    alerts: Rows = field(default_factory=list)
    sizes: Rows = field(default_factory=list)
    facts: Rows = field(default_factory=list)


def _upsert(table: Table, dialect: Dialect, *, keeping: str = "") -> Insert:
    """Returns a statement that inserts a row or replaces it, except for the column `keeping`."""
    new = import_module(f"sqlalchemy.dialects.{dialect.name}").insert(table)
    replaced = [c.name for c in table.c if not c.primary_key and c.name != keeping]
    statement: Insert = new.on_conflict_do_update(
        index_elements=list(table.primary_key), set_={name: new.excluded[name] for name in replaced}
    )
    return statement


@cached({}, key=attrgetter("name"))
def _statements(dialect: Dialect) -> dict[str, BulkStatement]:
    """Returns the statement for each of a `Write`'s lists of rows."""
    placed = (column == bindparam(f"at_{column.name}") for column in records.primary_key)
    same_wait = (c == bindparam(f"at_{c.name}") for c in (*waits.primary_key, waits.c.seq))
    alert: dict[Any, Any] = {
        c: bindparam(f"at_{c.name}") for c in waits.c if c.name.startswith("alert")
    }
    statements: dict[str, Insert | Update | Delete] = {
        "steps": insert(journal),
        "records": _upsert(records, dialect, keeping="message"),
        "touches": insert(touches),
        "placements": update(records).where(*placed).values(message=bindparam("posted")),
        "waits_begun": _upsert(waits, dialect),
        "waits_ended": delete(waits).where(*(c == bindparam(c.name) for c in waits.primary_key)),
        "alerts": update(waits).where(*same_wait).values(alert),
        "sizes": _upsert(sizes, dialect),
        "facts": _upsert(facts, dialect),
    }
    return {part: BulkStatement(statement, dialect) for part, statement in statements.items()}


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._queue: list[tuple[Write, asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None
        # Whether anything in the queue is waited for, and if not, when it is stored all the same.
        self._urgent = False
        self._lingering: asyncio.TimerHandle | None = None
        # By server, the last of its `commit_later` writes that is yet to be stored.
        self._unsettled: dict[int, asyncio.Future[None]] = {}
        self._turn = asyncio.Lock()
        # What `outside_version` last found.
        self.last_version: int | None = None
        path = sqlite_path(engine.url)
        self._committer = Committer(path, SQLITE_OPTIONS) if path else None
        self._statements = _statements(engine.dialect)

    @property
    def queued(self) -> int:
        """How many writes are waiting for the next commit."""
        return len(self._queue)

    async def commit(self, write: Write) -> None:
        """Returns once the write is on disk. There is no timeout: a cancelled one may yet land."""
        done = self._enqueue(write)
        self.flush()
        await done

    def commit_later(self, guild: int, write: Write) -> None:
        """Has a write share the next commit, or be stored alone after `LINGER`."""

        def forget(done: asyncio.Future[None]) -> None:
            if self._unsettled.get(guild) is done:
                del self._unsettled[guild]
            if done.exception():
                log.warning("A card's place in server %d was not saved", guild)

        self._unsettled[guild] = done = self._enqueue(write)
        done.add_done_callback(forget)
        self._lingering = self._lingering or done.get_loop().call_later(LINGER, self.flush)

    def flush(self) -> None:
        """Starts to store all that is queued."""
        self._urgent = bool(self._queue)
        if self._flushing is None and self._urgent:
            self._flushing = asyncio.create_task(self._flush())

    async def catch_up(self, guild: int | None = None) -> None:
        """Waits for the `commit_later` writes of a server, or of all, so that a read sees them."""
        if guild is None:
            unsettled = list(self._unsettled.values())
        else:
            unsettled = [self._unsettled[guild]] if guild in self._unsettled else []
        if unsettled:
            self.flush()
            await asyncio.wait(unsettled)

    def outside_version(self) -> int | None:
        """Returns a number that changes when another connection commits, if that is known now."""
        if self._committer is None or self._turn.locked():
            return None
        self.last_version = self._committer.data_version()
        return self.last_version

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """Opens a transaction with the writer to itself, for work that is not a step."""
        await self.catch_up()
        async with self._exclusive(), self._engine.begin() as connection:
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
        self.flush()
        if self._flushing is not None:
            await asyncio.wait([self._flushing])
        if self._committer:
            await self._committer.close()
        await self._engine.dispose()

    def _enqueue(self, write: Write) -> asyncio.Future[None]:
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queue.append((write, done))
        return done

    async def _flush(self) -> None:
        try:
            while self._urgent:
                batch, self._queue, self._urgent = self._queue, [], False
                if self._lingering:
                    self._lingering.cancel()
                    self._lingering = None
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
        metrics.counts["sql.commit"] += 1
        if self._committer and not statements:
            async with self._exclusive():
                await self._committer.commit(calls)
            return
        async with self._exclusive(), self._engine.begin() as connection:
            for call in calls:
                await connection.exec_driver_sql(*call)
            for statement in statements:
                await connection.execute(statement)
