"""Opening the database, and running each server's actions one at a time."""

from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar

from sqlalchemy import Executable, RowMapping, select

from bot.errors import SetupError, Unreachable
from bot.store.engine import cause, describe, open_engine, parse_url, sqlite_path
from bot.store.migrate import migrate
from bot.store.records import Ref
from bot.store.schema import journal
from bot.store.server import Server, fetch
from bot.store.unit import Actor, Unit
from bot.store.writer import Conflict, Write, Writer
from rules.errors import Refusal

T = TypeVar("T")
U = TypeVar("U", bound=Unit)

CACHED_SERVERS = 500
ATTEMPTS = 8
# PostgreSQL's codes for a refused login, no such database, and no privilege.
_MISCONFIGURED = ("28", "3D", "42501")


class Store:
    def __init__(self, database: str) -> None:
        self.url = parse_url(database)
        self._writing = open_engine(self.url, writer=True)
        self._readers = open_engine(self.url, writer=False)
        self.writer = Writer(self._writing)
        self._servers: OrderedDict[int, Server] = OrderedDict()

    async def open(self) -> None:
        """Make or migrate the database."""
        path = sqlite_path(self.url)
        try:
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            async with self._writing.connect() as connection:
                await connection.run_sync(migrate)
        except SetupError:
            raise
        except Exception as error:  # Drivers raise their own types while connecting.
            state = getattr(getattr(error, "orig", error), "sqlstate", None) or ""
            lasting = "locked" not in cause(error) if path else state.startswith(_MISCONFIGURED)
            problem = SetupError if lasting else Unreachable
            raise problem(
                f"Cannot use the database at {describe(self.url)}: {cause(error)}. "
                "Check that it is writable, or set `database` in config.toml."
            ) from None

    async def close(self) -> None:
        await self.writer.close()
        await self._readers.dispose()

    async def run(
        self, actor: Actor, begin: Callable[[Server, Actor], U], work: Callable[[U], Awaitable[T]]
    ) -> T:
        """Run `work` in a unit and commit it. If another process got in first, run it afresh."""
        async with self.locked(actor.guild) as server:
            for _ in range(ATTEMPTS):
                if server.head is None:
                    server.reset()
                    server.head = await server.stored_head()
                try:
                    return await self._attempt(begin(server, actor), work)
                except Conflict:
                    server.reset()
                    if await self._has_acted(actor):
                        raise Refusal("That has already been done. See /log show.") from None
        raise Refusal("This server is very busy, so nothing was saved. Try again.")

    async def _attempt(self, unit: U, work: Callable[[U], Awaitable[T]]) -> T:
        server = unit.server
        try:
            result = await work(unit)
        except Refusal:
            await self._check_fresh(server)
            raise
        if not unit.acted:
            await self._check_fresh(server)
            return result
        try:
            await self.writer.commit(unit.result())
        except BaseException:
            server.reset()
            raise
        server.committed(unit.seq, (row for _, row in unit.changes.values()))
        return result

    async def _check_fresh(self, server: Server) -> None:
        """With no write to collide, only this shows that an answer came from a stale cache."""
        if server.head is not None and await server.stored_head() != server.head:
            raise Conflict

    async def _has_acted(self, actor: Actor) -> bool:
        same = (journal.c.guild == actor.guild, journal.c.interaction == actor.interaction)
        return bool(actor.interaction and await self.fetch(select(journal.c.seq).where(*same)))

    @contextmanager
    def server(self, guild: int) -> Iterator[Server]:
        """A server to read from without waiting for its lock."""
        server = self._servers.get(guild) or Server(guild, self._readers)
        self._servers[guild] = server
        self._servers.move_to_end(guild)
        server.users += 1
        if len(self._servers) > CACHED_SERVERS:
            idle = next((key for key, other in self._servers.items() if not other.users), None)
            if idle is not None:
                del self._servers[idle]
        try:
            yield server
        finally:
            server.users -= 1

    @asynccontextmanager
    async def locked(self, guild: int) -> AsyncIterator[Server]:
        with self.server(guild) as server:
            async with server.lock:
                yield server

    async def place(self, guild: int, ref: Ref, message: int) -> None:
        """Remember which message shows a record."""
        where = {"at_guild": guild, "at_kind": ref[0], "at_key": ref[1], "posted": message}
        with self.server(guild) as server:
            server.placed(ref, message)
            await self.writer.commit(Write(placements=[where]))
            # The row may have been read back from the database in the meantime.
            server.placed(ref, message)

    async def fetch(self, query: Executable) -> Sequence[RowMapping]:
        return await fetch(self._readers, query)

    async def execute(self, *statements: Executable) -> None:
        """Write outside the journal, to tables that hold no records."""
        await self.writer.commit(Write(statements=list(statements)))
