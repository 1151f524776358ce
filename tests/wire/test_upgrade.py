"""Upgrading a released database, as a host sees it."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store.compression import SUMMARY
from tests.bench.migration import old_database
from tests.released.logs import logged
from tests.wire.harness import eventually


def stored(path):
    """Its revision, and each step's summary."""
    with closing(sqlite3.connect(path)) as sql:
        (revision,) = sql.execute("SELECT version_num FROM alembic_version").fetchone()
        steps = sql.execute("SELECT summary FROM journal ORDER BY seq")
        return revision, [SUMMARY.unpack(summary) for (summary,) in steps]


@pytest.mark.parametrize("steps", [4000, pytest.param(100_000, marks=pytest.mark.long)])
async def test_an_upgrade_that_is_killed_changes_nothing_and_is_done_at_the_next_start(wire, steps):
    path = wire.folder / "old.db"
    old_database(path, steps)
    was, log = stored(path), wire.folder / "old.db-wal"
    bot = await wire.launch(database=f"sqlite:///{path}")
    await bot.says("Upgrading a history of")

    async def under_way():
        """A short history is rewritten in memory, and reaches the disk only as it is committed."""
        return steps < 100_000 or log.stat().st_size > 10**6

    await eventually(under_way)
    await bot.kill()
    assert stored(path) == was and was[0] == "0002"

    bot = await wire.launch(database=f"sqlite:///{path}")
    while "Signed in" not in bot.output:
        assert bot.process.returncode is None, bot.output
        await asyncio.sleep(0.1)
    revision, marked = stored(path)
    assert revision == "0003" and (steps < 100_000 or "Upgrading the history: " in bot.output)
    assert list(map(logged, marked)) == was[1]
