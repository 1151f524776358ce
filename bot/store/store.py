"""Opening the database, and running each server's actions one at a time."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy import Executable, RowMapping

from bot.errors import SetupError
from bot.store import metrics, sizes
from bot.store.busy import Unfinished
from bot.store.cache import SERVER_KEY, ServerCache
from bot.store.compression import BODY, SUMMARY
from bot.store.engine import cannot_open, open_engine, parse_url, sqlite_path
from bot.store.maintenance import disk
from bot.store.maintenance.backup import Backups
from bot.store.maintenance.integrity import require_intact
from bot.store.maintenance.migrate import migrate
from bot.store.reader import Reader
from bot.store.records import Ref
from bot.store.schema import FENCE
from bot.store.unit import Actor, Unit
from bot.store.writer import Conflict, Write, Writer
from rules.errors import Refusal

T = TypeVar("T")
U = TypeVar("U", bound=Unit)

# Room for some 3,000 servers of three or four characters, and fewer large ones.
CACHE_BYTES = 44 * 2**20
ATTEMPTS = 8


class Store:
    """The database. `backups` are for SQLite, and `quota` is the bytes one server may store."""

    def __init__(self, database: str, backups: Backups | None = None, quota: int = 2**62) -> None:
        self.url, self.backups, self.quota = parse_url(database), backups, quota
        self._writing = open_engine(self.url, writer=True)
        self.writer = Writer(self._writing)
        self._reader = Reader(open_engine(self.url, writer=False), self.writer)
        self._opened = False
        self._recent: LRUCache[int, ServerCache] = LRUCache(
            CACHE_BYTES, lambda server: min(server.size, CACHE_BYTES)
        )
        # A server in use outlives its place in the cache, so that it never has two locks.
        self._servers: WeakValueDictionary[int, ServerCache] = WeakValueDictionary()

    async def open(self) -> None:
        """Checks the database, and creates or migrates it."""
        if self._opened:
            return
        try:
            if self.backups:
                self.backups.require_database()
                self.backups.make_private()
            if path := sqlite_path(self.url):
                disk.make_database(path.resolve())
                await asyncio.to_thread(require_intact, path)
            async with self._writing.connect() as connection:
                await connection.run_sync(migrate)
        except SetupError:
            raise
        except Exception as error:  # Drivers raise their own types while connecting.
            raise cannot_open(self.url, error) from None
        self._opened = True

    async def close(self) -> None:
        self._opened = False
        await self.writer.close()
        await self._reader.close()

    async def run(
        self,
        actor: Actor,
        begin: Callable[[ServerCache, Actor], U],
        work: Callable[[U], Awaitable[T]],
    ) -> T:
        """Runs `work` under the server's lock and commits it. Retries if another process wrote."""
        server = self._server(actor.guild)
        if server.job:
            await server.job.wait_out()
        try:
            async with server.lock:
                return await self._run(server, actor, begin, work)
        finally:
            self._keep(server)

    async def _run(
        self,
        server: ServerCache,
        actor: Actor,
        begin: Callable[[ServerCache, Actor], U],
        work: Callable[[U], Awaitable[T]],
    ) -> T:
        metrics.counts["cache.miss" if server.head is None else "cache.hit"] += 1
        for _ in range(ATTEMPTS):
            if server.head is None:
                version = self.writer.last_version
                await server.load((SERVER_KEY, str(actor.channel), str(actor.user)))
                server.version = version
            if server.head == FENCE:
                server.reset()
                raise Unfinished
            try:
                return await self._run_and_commit(begin(server, actor), work)
            except Conflict:
                server.reset()
                if await self._has_acted(actor):
                    raise Refusal("That has already been done. See /log show.") from None
        raise Refusal("This server is very busy, so nothing was saved. Try again.")

    async def _run_and_commit(self, unit: U, work: Callable[[U], Awaitable[T]]) -> T:
        server = unit.server
        try:
            result = await work(unit)
        except Refusal:
            await self._check_fresh(server)
            raise
        if not unit.acted:
            await self._check_fresh(server)
            return result
        write = unit.result()
        for row in write.records:
            row["body"] = BODY.process_bind_param(row["body"], self._writing.dialect)
        for step in write.steps:
            step["summary"] = SUMMARY.process_bind_param(step["summary"], self._writing.dialect)
        stored = await sizes.stored_by(server) + sizes.added_by(write)
        write.sizes.append({"guild": server.guild, "bytes": stored})
        try:
            await self.writer.commit(write)
        except BaseException:
            server.reset()
            raise
        server.stored = stored
        server.committed(unit.seq, [row for _, row in unit.changes.values()], unit.new_keys)
        server.play.committed(write, unit.actor.interaction)
        return result

    async def _check_fresh(self, server: ServerCache) -> None:
        """Raises `Conflict` if the cache is stale, which a step that writes nothing would miss."""
        version = self.writer.outside_version()
        if server.head is None or (version is not None and version == server.version):
            return
        version = self.writer.last_version
        if await server.stored_head() != server.head:
            raise Conflict
        server.version = version

    async def _has_acted(self, actor: Actor) -> bool:
        ticket = actor.interaction
        return bool(ticket and await self._reader.has_ticket(actor.guild, ticket))

    @contextmanager
    def server(self, guild: int) -> Iterator[ServerCache]:
        """Yields a server's cache to read from, without waiting for its lock."""
        server = self._server(guild)
        try:
            yield server
        finally:
            self._keep(server)

    def _keep(self, server: ServerCache) -> None:
        self._recent[server.guild] = server  # This weighs it again.

    def _server(self, guild: int) -> ServerCache:
        known = self._servers.get(guild)
        return known or self._servers.setdefault(guild, ServerCache(guild, self._reader))

    @asynccontextmanager
    async def locked(self, guild: int) -> AsyncIterator[ServerCache]:
        with self.server(guild) as server:
            async with server.lock:
                yield server

    def place(self, guild: int, ref: Ref, message: int) -> None:
        """Notes which message shows a record. That is stored with a later commit."""
        where = {"at_guild": guild, "at_kind": ref[0], "at_key": ref[1], "posted": message}
        self._server(guild).placed(ref, message)
        self.writer.commit_later(guild, Write(placements=[where]))

    def forget_play(self, guild: int | None = None) -> None:
        """Has a server, or every one, read its waits afresh, once they change outside a step."""
        for server in self._servers.values() if guild is None else [self._server(guild)]:
            server.play.clear()

    async def fetch(self, query: Executable) -> Sequence[RowMapping]:
        return await self._reader.fetch(query)

    async def execute(self, *statements: Executable) -> None:
        """Runs statements outside the journal, on tables that hold no records."""
        await self.writer.commit(Write(statements=list(statements)))
