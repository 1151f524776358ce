"""What the store reads, and what it keeps in memory."""

import asyncio
import random

import pytest
from sqlalchemy import Engine, event, text

from bot.store import cache, reader
from bot.store.records import keep, stored
from bot.store.store import CACHE_BYTES, Store
from bot.store.unit import Actor, Unit

NOTE, OTHER = stored("note", str, forget=keep), stored("other", str, forget=keep)
SHEET = stored("sheet", str, forget=keep, limit=10)
CHANNEL, MEMBER = 2, 3


@pytest.fixture
async def store(database):
    store = Store(database)
    await store.open()
    yield store
    await store.close()


@pytest.fixture
def reads():
    """Each query that is sent, with its parameters."""
    sent = []

    def note(_connection, _cursor, statement, parameters, *_):
        if statement.startswith("SELECT") and "records" in statement:
            sent.append((statement, parameters))

    event.listen(Engine, "before_cursor_execute", note)
    yield sent
    event.remove(Engine, "before_cursor_execute", note)


def run(store, work, guild=1):
    return store.run(Actor(guild, CHANNEL, MEMBER), Unit, work)


def chill(store, guild):
    with store.server(guild) as server:
        server.reset()


async def furnish(unit):
    await unit.add(SHEET, f'"Zoë" \\ {unit.actor.guild}', name="Zoë")
    await unit.add(NOTE, "here", key=str(CHANNEL))
    await unit.add(NOTE, "mine", key=str(MEMBER))


async def look_around(unit):
    unit.log("Looked.")
    keys = (str(CHANNEL), str(MEMBER), "server")
    found = [await unit.get(kind, key) for kind in (NOTE, OTHER) for key in keys]
    sheets = await unit.all(SHEET)
    beside = [await unit.get(NOTE, sheet.key) for sheet in sheets]
    return [record.value for record in (*sheets, *found, *beside) if record]


async def test_cold_servers_are_loaded_in_one_trip_between_them(store, reads):
    guilds = [2**63 - n for n in range(1, reader.BATCH_SIZE + 1)]
    await asyncio.gather(*(run(store, furnish, guild) for guild in guilds))
    for guild in guilds:
        chill(store, guild)
    reads.clear()
    for _ in range(2):
        seen = await asyncio.gather(*(run(store, look_around, guild) for guild in guilds))
        assert seen == [[f'"Zoë" \\ {guild}', "here", "mine"] for guild in guilds]
        assert len(reads) == 1


async def test_a_cold_load_walks_none_of_a_servers_records_or_steps(store, reads):
    if store.url.get_backend_name() != "sqlite":
        pytest.skip("this is about SQLite's plan")
    await run(store, look_around)
    statement, parameters = reads[0]
    async with store.writer.transaction() as connection:
        plan = await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", parameters)
        steps = [row.detail for row in plan if row.detail.split()[1] in "rjotx"]
    assert [step.partition("(")[2] for step in steps] == [
        "guild=?)",  # The last entry of an index.
        "guild=? AND key=?)",
        "guild=? AND name_key>?)",
        "guild=? AND name_key>?)",
        "guild=? AND key=?)",
        "guild=? AND kind=? AND key=?)",  # From the last entry, to the first that stands.
        "guild=? AND seq=?)",
        "guild=? AND channel=? AND seq>?)",
        "guild=? AND channel=? AND seq>?)",
        "guild=? AND interaction=?)",
    ]


async def test_the_cache_holds_many_small_servers_or_a_few_large_ones(store):
    async def hoard(unit):
        await unit.add(SHEET, "x" * (CACHE_BYTES // 10), name="Hoard")

    def warm(guilds):
        found = []
        for guild in guilds:
            with store.server(guild) as server:
                found.append(server.head is not None)
        return found

    await asyncio.gather(*(run(store, furnish, guild) for guild in range(600)))
    assert all(warm(range(600)))
    for guild in range(600, 603):
        await run(store, hoard, guild)
    assert warm([602, 601, 600, 0]) == [True, True, False, False]


async def test_a_key_that_nothing_can_have_fails_nobody(store):
    await run(store, furnish)
    odd = [run(store, lambda unit, key=key: unit.get(NOTE, key), 5) for key in ("\0", "\ud800")]
    chill(store, 1)
    *nothing, seen = await asyncio.gather(*odd, run(store, look_around))
    assert nothing == [None, None] and len(seen) == 3


async def test_a_failed_trip_is_refused_and_the_next_one_works(store):
    await store.execute(text("ALTER TABLE records RENAME TO away"))
    failed = await asyncio.gather(*(run(store, furnish, n) for n in (1, 2)), return_exceptions=True)
    assert all("not answering" in str(error) for error in failed)
    await store.execute(text("ALTER TABLE away RENAME TO records"))
    assert await run(store, look_around) == []


async def test_the_cache_always_agrees_with_the_database_and_with_its_own_size(store, monkeypatch):
    monkeypatch.setattr(cache, "CACHED_KEYS", 3)
    monkeypatch.setattr(cache, "CACHED_CARDS", 0)
    chance, keys, truth = random.Random(4), ["a", "b"], {}

    async def meddle(unit):
        for _ in range(4):
            kind, key = chance.choice((NOTE, SHEET)), chance.choice(keys)
            record = await unit.get(kind, key)
            assert (record and record.value) == truth.get((kind, key))
            if chance.random() < 0.05:
                keys.append(key := unit.new_key())
            elif record and chance.random() < 0.3:
                await unit.delete(record)
                del truth[kind, key]
                continue
            elif chance.random() < 0.7:
                continue
            value = truth[kind, key] = "x" * chance.randrange(1, 900)
            await unit.add(kind, value, key=key, name=key if kind is SHEET else "")
        if len(keys) > 8:
            gone = keys.pop(0)
            if truth.pop((SHEET, gone), None):
                await unit.delete(await unit.get(SHEET, gone))

    for _ in range(300):
        await run(store, meddle)
        if chance.random() < 0.05:
            chill(store, 1)
    await run(store, meddle)
    with store.server(1) as server:
        for key in "xyz":
            await server.row(("note", key))
        fresh = cache.ServerCache(1, store._reader)
        await fresh.load(())
        assert server.size == fresh.size


async def test_a_list_that_was_read_across_a_commit_is_not_kept(store, monkeypatch):
    await run(store, furnish)
    chill(store, 1)
    find = store._reader.find

    async def change(unit):
        await unit.put(*await unit.all(SHEET), "new")

    async def overtaken(*asked, **how):
        monkeypatch.setattr(store._reader, "find", find)
        found = await find(*asked, **how)
        await run(store, change)
        return found

    monkeypatch.setattr(store._reader, "find", overtaken)
    with store.server(1) as server:
        await server.listed(SHEET, 0)  # As autocomplete does, without the lock.
    assert (await run(store, look_around))[0] == "new"
