import asyncio
import json
import sqlite3
from dataclasses import dataclass

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from bot.store import erase, facts, migrate
from bot.store.records import Kind
from bot.store.schema import REVISION, metadata
from bot.store.store import Store
from bot.store.unit import Actor, Unit
from rules.errors import Refusal


@dataclass(frozen=True)
class Tally:
    count: int


TALLY = Kind("tally", Tally)


@pytest.fixture
async def stores(database):
    """Two stores on one database, as two processes would have. They migrate it at once."""
    both = [Store(database), Store(database)]
    await (asyncio.gather(*(s.open() for s in both)) if "postgres" in database else both[0].open())
    yield both
    for store in both:
        await store.close()


async def bump(unit):
    record = await unit.get(TALLY, "it") or await unit.add(TALLY, Tally(0), key="it")
    return (await unit.put(record, Tally(record.value.count + 1))).value.count


async def peek(unit):
    record = await unit.get(TALLY, "it")
    return record and record.value.count


def run(store, work, guild=1):
    return store.run(Actor(guild, 2, 3), Unit, work)


@pytest.mark.parametrize("migrated", [False, True])
async def test_a_new_database_and_a_migrated_one_have_the_same_tables(stores, migrated):
    if migrated:
        async with stores[0].writer.transaction() as connection:
            await connection.run_sync(metadata.drop_all)
            await connection.execute(text("DELETE FROM alembic_version"))
        await stores[0].open()
    assert ScriptDirectory(str(migrate.SCRIPTS)).get_current_head() == REVISION
    async with stores[0].writer.transaction() as connection:
        changes = await connection.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
    assert changes == []


async def test_commits_are_durable(stores):
    async with stores[0].writer.transaction() as connection:
        if connection.dialect.name == "sqlite":
            assert await connection.scalar(text("PRAGMA synchronous")) == 2
            assert await connection.scalar(text("PRAGMA journal_mode")) == "wal"
        else:
            assert await connection.scalar(text("SHOW synchronous_commit")) == "on"


async def test_two_processes_that_overlap_lose_nothing_and_read_nothing_stale(stores):
    assert [await run(stores[n % 2], bump) for n in range(4)] == [1, 2, 3, 4]
    assert await run(stores[0], peek) == 4
    counts = await asyncio.gather(*(run(stores[n % 2], bump) for n in range(12)))
    assert sorted(counts) == list(range(5, 17))


async def test_one_failure_does_not_touch_its_neighbours_in_a_batch(stores):
    async def refuse(unit):
        await bump(unit)
        raise Refusal("No.")

    async def break_the_commit(unit):
        unit.statements.append(text("INSERT INTO nowhere VALUES (1)"))
        return await bump(unit)

    works = [bump, refuse, bump, break_the_commit, bump]
    for guild in range(5):
        await run(stores[0], bump, guild)
    await asyncio.gather(
        *(run(stores[0], w, guild) for guild, w in enumerate(works)), return_exceptions=True
    )
    for store in stores:
        assert [await run(store, peek, guild) for guild in range(5)] == [2, 1, 2, 1, 2]


def test_a_stored_value_is_upgraded_from_any_earlier_version_and_refused_from_a_later():
    renamed = Kind(
        "tally", Tally, (lambda old: {"n": old["total"]}, lambda old: {"count": old["n"]})
    )
    assert renamed.load(json.dumps({"total": 7}), 1) == renamed.load('{"n": 7}', 2) == Tally(7)
    with pytest.raises(Refusal, match="newer"):
        renamed.load('{"count": 7}', 4)


async def test_sqlite_is_backed_up_before_a_migration(tmp_path):
    old = sqlite3.connect(tmp_path / "old.db")
    old.executescript("CREATE TABLE earlier AS SELECT 'precious' AS value")
    old.close()
    for _ in range(2):
        store = Store(f"sqlite:///{tmp_path}/old.db")
        await store.open()
        await store.close()
    (backup,) = tmp_path.glob("old.db.before-*.bak")
    assert sqlite3.connect(backup).execute("SELECT name FROM sqlite_master").fetchall() == [
        ("earlier",)
    ]


async def test_a_scrub_fails_no_other_write(database):
    store = Store(database)
    await store.open()
    await asyncio.gather(
        facts.remember(store, "a", "1"), erase.scrub(store), facts.remember(store, "b", "2")
    )
    assert [await facts.recall(store, key) for key in "ab"] == ["1", "2"]
    await store.close()
