"""Runs jobs: changes too large for one transaction, which are still all or nothing.

A job stores its whole plan, and then a fence in the server's journal. Until the fence is stored,
nothing has changed. From then on the server's play is refused, and any process can carry the plan
out, a slice at a time. The last slice takes the fence away.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import (
    AsyncIterable,
    AsyncIterator,
    Awaitable,
    Callable,
    Iterable,
    Iterator,
    Sequence,
)
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import Any, TypeVar

import orjson
from sqlalchemy import Executable, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.busy import RESUMING, Job
from bot.store.cache import ServerCache
from bot.store.engine import Unavailable
from bot.store.faults import Fault
from bot.store.jobs import finish, slices
from bot.store.jobs.batches import BY_NAME, Operation
from bot.store.schema import FENCE, chores, journal, sizes
from bot.store.store import Store
from bot.store.unit import Actor, Unit
from bot.store.writer import Writer
from rules.errors import Refusal
from rules.text import Text, say

log = logging.getLogger(__name__)

T = TypeVar("T")
# An operation and its arguments.
Task = tuple[Operation, *tuple[Any, ...]]

# The seconds after which a slice starts no further operation.
SLICE = 0.04
NO_ROOM = say(
    "The bot's disk is too full even to delete, so nothing was deleted. Ask whoever hosts it to "
    "free about as much room as this data takes, such as by moving old backups or logs off that "
    "disk. Then try again: it needs no restart."
)
_CUT_SHORT = say(
    "That has begun, but the bot's database is full or not answering. Tell whoever hosts it. Once "
    "it is back, the next command here has the bot finish the job."
)


@contextmanager
def hold_server(server: ServerCache, doing: Text) -> Iterator[None]:
    """Marks a server as busy during the block. If that takes long, its players are told `doing`."""
    server.job = job = Job(doing)
    try:
        yield
    finally:
        server.job = None
        job.end()


@contextmanager
def announce_job(unit: Unit, doing: Text) -> Iterator[None]:
    """Holds the server for a job that a member asked for, and tells them if it takes long."""
    unit.show_if_late(
        say("{doing}. Play here waits until that is done, and the result will follow.", doing=doing)
    )
    with hold_server(unit.server, doing):
        yield


async def pause_for_others(began: float) -> None:
    """Sleeps after a write, since another process can only poll for SQLite's lock."""
    await asyncio.sleep((time.monotonic() - began) / 2)


async def run_transaction(writer: Writer, work: Callable[[AsyncConnection], Awaitable[T]]) -> T:
    """Runs one transaction. On a full disk, it empties the write-ahead log and tries again."""
    began = time.monotonic()
    try:
        async with writer.transaction() as connection:
            result = await work(connection)
    except Unavailable as failure:
        if failure.fault is not Fault.DISK:
            raise
        await finish.truncate_wal(writer)
        async with writer.transaction() as connection:
            result = await work(connection)
    if result:
        await pause_for_others(began)
    return result


async def run(
    writer: Writer,
    server: ServerCache,
    plan: Iterable[Task] | AsyncIterable[Task],
    opening: Sequence[Executable] = (),
) -> None:
    """Carries out a plan. `opening` is committed with the fence. The caller holds the lock."""
    guild, job = server.guild, secrets.randbits(62)
    fence = finish.sealed_step(Actor(guild, 0, 0), FENCE) | {
        "action": job,
        "visibility": "secret",
    }
    batches = _batches(guild, job, plan)

    async def begin(connection: AsyncConnection) -> bool:
        for statement in (insert(chores).values(batch), *opening, insert(journal).values(fence)):
            await connection.execute(statement)
        return await _slice(guild, connection)

    try:
        batch = await anext(batches)
        while later := await anext(batches, None):
            await run_transaction(writer, partial(_execute, insert(chores).values(later)))
        more = await run_transaction(writer, begin)
    except Unavailable as failure:
        raise (Refusal(NO_ROOM) if failure.fault is Fault.DISK else failure) from None
    finally:
        server.reset()
    await _finish(writer, server, more)


async def _execute(statement: Executable, connection: AsyncConnection) -> bool:
    await connection.execute(statement)
    return True


async def _batches(
    guild: int, job: int, plan: Iterable[Task] | AsyncIterable[Task]
) -> AsyncIterator[list[dict[str, Any]]]:
    batch, used, numbers = [], 0, count()
    async for operation, *arguments in plan if isinstance(plan, AsyncIterable) else _each(plan):
        body = orjson.dumps([operation.__name__, *arguments]).decode()
        batch.append({"guild": guild, "job": job, "number": next(numbers), "body": body})
        used += len(body)
        if used > slices.CHARACTERS or len(batch) == 200:
            yield batch
            batch, used = [], 0
    if batch:
        yield batch


async def _each(plan: Iterable[Task]) -> AsyncIterator[Task]:
    for task in plan:
        yield task


async def _slice(guild: int, connection: AsyncConnection) -> bool:
    """Runs the plan's next few operations. Returns whether any are left."""
    fence = (journal.c.guild == guild, journal.c.seq == FENCE)
    # Writing to the fence makes two processes with the same job take turns.
    await connection.execute(update(journal).where(*fence).values(at=0))
    if (job := await connection.scalar(select(journal.c.action).where(*fence))) is None:
        return False
    planned, until = (chores.c.guild == guild, chores.c.job == job), time.monotonic() + SLICE
    query = select(chores.c.number, chores.c.body).where(*planned).order_by(chores.c.number)
    while found := (await connection.execute(query.limit(1))).first():
        name, *arguments = orjson.loads(found.body)
        if not await BY_NAME[name](connection, guild, *arguments):
            await connection.execute(delete(chores).where(*planned, chores.c.number == found[0]))
        if time.monotonic() > until:
            return True
    # Any other plan was cut short before its fence.
    await connection.execute(delete(chores).where(chores.c.guild == guild))
    await connection.execute(delete(sizes).where(sizes.c.guild == guild))
    await connection.execute(delete(journal).where(*fence))
    return False


async def _finish(writer: Writer, server: ServerCache, more: bool = True) -> None:
    try:
        while more:
            more = await run_transaction(writer, partial(_slice, server.guild))
    except Unavailable:
        raise Refusal(_CUT_SHORT) from None
    finally:
        server.reset()
    await finish.truncate_wal(writer)


async def servers_with_jobs(store: Store) -> list[int]:
    """Returns the servers that have a plan stored."""
    return [row["guild"] for row in await store.fetch(select(chores.c.guild).distinct())]


async def resume(store: Store, guild: int) -> bool:
    """Finishes a job that was cut short, or drops the plan of one that had not begun.

    Returns whether a job was finished.
    """
    try:
        async with store.locked(guild) as server:
            if await server.stored_head() != FENCE:
                fence = select(journal).where(journal.c.guild == guild, journal.c.seq == FENCE)
                await store.execute(delete(chores).where(chores.c.guild == guild, ~fence.exists()))
                return False
            with hold_server(server, RESUMING):
                await _finish(store.writer, server)
    except Refusal:
        log.warning("A job on server %d is unfinished, and will be tried again later", guild)
        return False
    log.info("Finished a job that was cut short on server %d", guild)
    return True
