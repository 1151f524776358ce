"""Whether commands slow down as one channel's journal grows tenfold."""

import sqlite3
import statistics
from contextlib import AsyncExitStack, closing

from sqlalchemy.dialects import sqlite

from bot.store.compression import BEFORE
from tests.support.sheets import JIN
from tests.wire.harness import open_wire

SIZES = (100_000, 1_000_000)
SQLITE = sqlite.dialect()


def rekeyed(before, old, new):
    return BEFORE.process_bind_param(BEFORE.unpack(before).replace(old, new), SQLITE)


def repeat_last_action(path, times):
    """Copy a real check's rows, each time under a new number and a new record key."""
    with closing(sqlite3.connect(path)) as database, database:
        database.create_function("rekeyed", 3, rekeyed)
        (last, key) = database.execute(
            "SELECT seq, card_key FROM journal ORDER BY seq DESC"
        ).fetchone()
        numbers = (
            f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {times})"
        )
        new_key = f"printf('{key}%07d', i)"
        fresh = {
            **{name: f"{name} + i" for name in ("seq", "action", "rev")},
            "interaction": "i",
            **{name: f"replace(\"{name}\", '{key}', {new_key})" for name in ("key", "card_key")},
            "before": f"rekeyed(before, '{key}', {new_key})",
        }
        for table, which in (
            ("journal", f"seq = {last}"),
            ("touches", f"seq = {last}"),
            ("records", f"key = '{key}'"),
        ):
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(fresh.get(column, f'"{column}"') for column in columns)
            database.execute(
                f"CREATE TEMP TABLE one_{table} AS SELECT * FROM {table} WHERE {which}"
            )
            database.execute(f"{numbers} INSERT INTO {table} SELECT {values} FROM n, one_{table}")


async def growth(folder):
    async with AsyncExitStack() as stack:
        wires = []
        for size in SIZES:
            (home := folder / str(size)).mkdir()
            wire = await stack.enter_async_context(
                open_wire(home, f"sqlite:///{home}/bot.db", strict=False)
            )
            bot = await wire.start_bot()
            await wire.slash("character create", game="lanerunner", name="Jin", stats=JIN)
            for _ in range(2):
                await wire.slash("check", test="PER + Reason")
            await bot.kill()
            repeat_last_action(home / "bot.db", size)
            await wire.start_bot()
            wires.append(wire)
        waits = [{}, {}]
        for _ in range(6):
            for wire, kept in zip(wires, waits, strict=True):
                for name, times in (
                    await wire.run(module="tests.bench.load", function="errands", rounds=8)
                ).items():
                    kept.setdefault(name, []).extend(times)
    small, large = (
        {name: statistics.median(times) for name, times in kept.items()} for kept in waits
    )
    return {
        name: {"ms": round(large[name] * 1000, 1), "ratio": round(large[name] / small[name], 2)}
        for name in small
    }
