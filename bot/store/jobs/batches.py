"""The operations that a job's plan is made of. Each changes one batch of rows.

A plan is stored, so an operation's name and arguments stay as they are from release to release.
One that returns true has more to do, and is run again.
"""

from collections.abc import Awaitable, Callable, Sequence
from functools import lru_cache
from importlib import import_module
from typing import Any

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Executable,
    RowMapping,
    Table,
    Update,
    bindparam,
    case,
    delete,
    insert,
    literal,
    select,
    tuple_,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.jobs import marking, slices
from bot.store.jobs.slices import among
from bot.store.schema import FENCE, UNINDEXED, journal, metadata, records, staged, touches, waits

Operation = Callable[..., Awaitable[bool | None]]
BY_NAME: dict[str, Operation] = {}


def _operation(operation: Operation) -> Operation:
    BY_NAME[operation.__name__] = operation
    return operation


def _fetcher(connection: AsyncConnection) -> slices.Fetch:
    async def fetch(query: Executable) -> Sequence[RowMapping]:
        return (await connection.execute(query)).mappings().all()

    return fetch


@_operation
async def clear(connection: AsyncConnection, guild: int, name: str) -> bool:
    """Deletes a slice of a server's rows from a table."""
    table = metadata.tables[name]
    if (some := await slices.first_slice(_fetcher(connection), table, guild)) is None:
        return False
    spared = [journal.c.seq != FENCE] if table is journal else []
    return (await connection.execute(delete(table).where(some, *spared))).rowcount > 0


@_operation
async def clear_staged(connection: AsyncConnection, guild: int, name: str) -> bool | None:
    return await clear(connection, staged(guild), name)


@_operation
async def move_in(connection: AsyncConnection, guild: int, name: str) -> bool:
    """Moves a slice of a staged import's rows to the server's own id."""
    table = metadata.tables[name]
    if (some := await slices.first_slice(_fetcher(connection), table, staged(guild))) is None:
        return False
    columns = (literal(guild, c.type) if c.name == "guild" else c for c in table.c)
    copy = import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)
    # A process that is far behind may have slipped a step in, and the job must still end.
    copy = copy.from_select(table.c, select(*columns).where(some)).on_conflict_do_nothing()
    await connection.execute(copy)
    await connection.execute(delete(table).where(some))
    return True


@_operation
async def add_step(connection: AsyncConnection, _guild: int, step: dict[str, Any]) -> None:
    await connection.execute(insert(journal).values(step))


@_operation
async def mark_history(connection: AsyncConnection, guild: int) -> None:
    """Ends a job that an upgrade cut short, since that could not mark a history half changed."""
    await connection.run_sync(marking.mark_server, guild)


@_operation
async def drop_steps(connection: AsyncConnection, guild: int, numbers: list[int]) -> None:
    await connection.execute(
        delete(journal).where(journal.c.guild == guild, journal.c.seq.in_(numbers))
    )


@_operation
async def stamp_steps(
    connection: AsyncConnection, guild: int, numbers: list[int], values: dict[str, Any]
) -> None:
    chosen = (journal.c.guild == guild, journal.c.seq.in_(numbers))
    await connection.execute(update(journal).where(*chosen).values(values))


@_operation
async def seal(connection: AsyncConnection, guild: int, actions: list[int]) -> None:
    chosen = (journal.c.guild == guild, journal.c.action.in_(actions), journal.c.status == "stands")
    await connection.execute(update(journal).where(*chosen).values(status="sealed"))


@lru_cache(8)
def _rewriter(table: Table, by: str, columns: tuple[str, ...], count: int) -> Update:
    """Builds one UPDATE for `count` rows, since executemany waits for the GIL at every row."""

    def each(name: str) -> list[BindParameter[Any]]:
        return [bindparam(f"{name}_{at}", type_=table.c[name].type) for at in range(count)]

    keys = each(by)
    values = {c: case(*zip(keys, each(c), strict=True), value=table.c[by]) for c in columns}
    # The rest of the table's key.
    fixed = (c == bindparam(f"{c.name}_all") for c in table.primary_key if c.name != by)
    return update(table).where(*fixed, table.c[by].in_(keys)).values(values)


async def _rewrite(
    connection: AsyncConnection, table: Table, by: str, rows: list[dict[str, Any]], **fixed: object
) -> None:
    values = {f"{name}_{at}": value for at, row in enumerate(rows) for name, value in row.items()}
    values |= {f"{name}_all": value for name, value in fixed.items()}
    columns = tuple(name for name in rows[0] if name != by)
    await connection.execute(_rewriter(table, by, columns, len(rows)), values)


@_operation
async def rewrite_steps(
    connection: AsyncConnection, guild: int, rows: list[dict[str, Any]]
) -> None:
    await _rewrite(connection, journal, "seq", rows, guild=guild)


@_operation
async def rewrite_records(
    connection: AsyncConnection, guild: int, kind: str, rows: list[dict[str, Any]]
) -> None:
    await _rewrite(connection, records, "key", rows, guild=guild, kind=kind)


@_operation
async def drop_records(connection: AsyncConnection, guild: int, kind: str, keys: list[str]) -> None:
    for table in (records, waits):
        await connection.execute(
            delete(table).where(table.c.guild == guild, among(table, kind, keys))
        )


@_operation
async def mark_unindexed(connection: AsyncConnection, guild: int) -> None:
    """Leaves word that the index of waits is to be built, which outlasts a kill."""
    await connection.execute(insert(waits).values(guild=guild, **UNINDEXED))


@_operation
async def drop_waits(connection: AsyncConnection, guild: int, member: int) -> None:
    await connection.execute(delete(waits).where(waits.c.guild == guild, waits.c.member == member))


@_operation
async def drop_touches(connection: AsyncConnection, guild: int, kind: str, keys: list[str]) -> bool:
    """Deletes a slice of the touches of those records."""
    chosen = (touches.c.guild == guild, among(touches, kind, keys))
    some = select(touches.c.seq).where(*chosen).limit(slices.ROWS)
    # The `+ 0` keeps SQLite from looking up every number under every key.
    drop = delete(touches).where(*chosen, (touches.c.seq + 0).in_(some.correlate(None)))
    return (await connection.execute(drop)).rowcount >= slices.ROWS


def _is_stray(guild: int) -> ColumnElement[bool]:
    """Returns the condition for a touch whose step is gone."""
    step = select(journal.c.seq).where(journal.c.guild == guild, journal.c.seq == touches.c.seq)
    return ~step.exists()


@_operation
async def drop_strays(
    connection: AsyncConnection, guild: int, kind: str, keys: list[str], first: int, last: int
) -> None:
    """Deletes those records' touches by steps in that range that are gone."""
    chosen = (among(touches, kind, keys), touches.c.seq.between(first, last), _is_stray(guild))
    await connection.execute(delete(touches).where(touches.c.guild == guild, *chosen))


@_operation
async def drop_old_steps(
    connection: AsyncConnection, guild: int, first: int, last: int, spared: list[int]
) -> None:
    chosen = (journal.c.seq.between(first, last), journal.c.seq.not_in(spared))
    await connection.execute(delete(journal).where(journal.c.guild == guild, *chosen))


@_operation
async def drop_old_records(
    connection: AsyncConnection,
    guild: int,
    first: str,
    last: str,
    spared: list[str],
    cards: list[str],
    cut: int,
) -> None:
    """Deletes the cards, and the rows of deleted records, that no step after `cut` wrote."""
    chosen = (
        records.c.key.between(first, last),
        records.c.key.not_in(spared),
        records.c.rev <= cut,
    )
    spent = records.c.body.is_(None) | records.c.kind.in_(cards)
    await connection.execute(delete(records).where(records.c.guild == guild, spent, *chosen))


@_operation
async def drop_old_touches(
    connection: AsyncConnection, guild: int, first: list[Any], last: list[Any]
) -> None:
    """Deletes the touches between those two keys whose steps are gone."""
    key = tuple_(*slices.key_of(touches))
    chosen = (key >= tuple_(*first), key <= tuple_(*last), _is_stray(guild))
    await connection.execute(delete(touches).where(touches.c.guild == guild, *chosen))
