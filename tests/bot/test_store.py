import asyncio
import errno
import sqlite3
from dataclasses import dataclass, replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, select, text

from bot.store import bot_state, journal, schema, undo, wait_index
from bot.store.engine import Unavailable
from bot.store.jobs import finish
from bot.store.maintenance import migrate
from bot.store.privacy import delete_server, forget
from bot.store.records import Row, keep, share, stored
from bot.store.schema import REVISION, metadata
from bot.store.store import CACHE_BYTES, Store
from bot.store.unit import Actor, Unit
from rules.errors import Refusal


@dataclass(frozen=True)
class Tally:
    count: int


TALLY = stored("tally", Tally, forget=keep)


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
        await stores[0].close()
        await stores[0].open()
    assert ScriptDirectory(str(migrate.SCRIPTS)).get_current_head() == REVISION
    async with stores[0].writer.transaction() as connection:
        changes = await connection.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
        key = await connection.run_sync(lambda c: inspect(c).get_pk_constraint("records"))
    assert changes == [] and key["constrained_columns"] == ["guild", "key", "kind"]


async def test_commits_are_durable(stores):
    async with stores[0].writer.transaction() as connection:
        if connection.dialect.name == "sqlite":
            assert await connection.scalar(text("PRAGMA synchronous")) == 2
            for flush in ("fullfsync", "checkpoint_fullfsync"):
                assert await connection.scalar(text(f"PRAGMA {flush}")) == 1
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


async def test_emptying_the_log_fails_no_other_write(database):
    store = Store(database)
    await store.open()
    await asyncio.gather(
        bot_state.put(store, "a", "1"),
        finish.truncate_wal(store.writer),
        bot_state.put(store, "b", "2"),
    )
    assert [await bot_state.get(store, key) for key in "ab"] == ["1", "2"]
    await store.close()


async def test_a_server_in_use_keeps_its_lock_however_many_others_come(stores):
    async with stores[0].locked(0):
        for guild in range(1, 4):
            with stores[0].server(guild) as other:
                other.committed(1, [Row("big", "it", body="x" * (CACHE_BYTES // 8))], ["it"])
        with stores[0].server(0) as again:
            assert again.lock.locked()


@pytest.mark.parametrize("table", ["clocks", "full_moons", "connections"])
async def test_a_fault_is_not_sorted_by_the_words_in_it(stores, table):
    with pytest.raises(Unavailable, match="not answering") as refused:
        await stores[0].execute(text(f"DELETE FROM {table}"))
    assert not refused.value.general


def test_a_fault_of_the_system_is_sorted_by_its_number():
    assert "disk is full" in str(Unavailable(OSError(errno.ENOSPC, "Kein Platz")))
    refused = Unavailable(OSError(errno.ECONNREFUSED, "blocked, and full"))
    assert refused.general and "not answering" in str(refused)


async def test_a_step_of_more_rows_than_one_statement_holds_is_stored_whole(stores):
    async def many(unit):
        for number in range(450):
            await unit.add(TALLY, Tally(number), key=str(number))

    await run(stores[0], many)
    rows = await stores[1].fetch(text("SELECT key, body FROM records"))
    assert {row["key"]: TALLY.load(row["body"]) for row in rows} == {
        str(number): Tally(number) for number in range(450)
    }


async def test_a_step_that_shows_a_secret_is_marked(stores):
    async def show(unit):
        unit.mark_disclosure()
        await bump(unit)

    for work in (bump, show, bump):
        await run(stores[0], work)
    actions = await run(stores[0], lambda unit: journal.actions(unit, [1, 2, 3]))
    assert [action.first.disclosed for action in actions] == [False, True, False]


@dataclass(frozen=True)
class Part:
    name: str
    user: int
    note: str
    character: str
    harm: int = 0


@dataclass(frozen=True)
class Brawl:
    title: str
    parts: tuple[Part, ...]


async def test_a_record_of_plain_strings_loses_the_members_notes_and_exact_names(stores):
    brawls = stored("brawl", Brawl, forget=share, typed=("title", "note"))
    kinds = {"brawl": brawls, "sheet": stored("sheet", Tally, forget=keep, limit=9)}
    ann, ben = Actor(1, 2, 70001, "Ann"), Actor(1, 2, 70002, "Ben")

    async def attack(unit):
        sheet = await unit.add(kinds["sheet"], Tally(0), key="j1n", name="Jin")
        part = Part("Jin", ann.user, unit.note("for mum"), "j1n")
        await unit.add(brawls, Brawl("Bar fight", (part,)), key="it")
        unit.log(f"Jin swings a Jin-bottle for Ann, {part.note}", sheet)

    async def rename(unit):
        await unit.save(replace(await unit.get(kinds["sheet"], "j1n"), name="Jolene"))

    async def defend(unit):
        record = await unit.get(brawls, "it")
        unit.follow(record)
        parts = (*record.value.parts, Part("Jinx", ben.user, "", "", 3))
        await unit.put(record, Brawl(record.value.title, parts))
        unit.log("Jinx takes 3 from Jolene", await unit.get(kinds["sheet"], "j1n"))

    store = stores[0]
    for actor, work in ((ann, attack), (ann, rename), (ben, defend)):
        await store.run(actor, Unit, work)
    await store.run(ann, Unit, lambda unit: forget.forget_member(store, unit, kinds, ["sheet"]))
    left = await run(store, lambda unit: unit.get(brawls, "it"))
    parts = (Part("Someone", 0, "", "j1n"), Part("Jinx", ben.user, "", "", 3))
    assert (left.value, left.owner) == (Brawl("", parts), 0)
    (action,) = await run(store, lambda unit: journal.actions(unit, [1, 2]))
    assert [(s.member_name, s.owner, s.status, *map(str, s.lines)) for s in action.steps] == [
        ("Someone", 0, "sealed", "Someone swings a Jin-bottle for Someone, …"),
        ("Ben", 0, "sealed", "Jinx takes 3 from Someone"),
    ]
    earlier = str(await store.fetch(select(schema.journal.c.before)))
    assert not any(trace in earlier for trace in ("Jin", "Jolene", "70001", "mum", "Bar fight"))


def waiting(*changes, channel=2):
    """A step that changes some waits. It returns the keys that then wait in channel 2."""

    async def work(unit):
        for key, begun, ended in changes:
            unit.log(key)
            unit.wait_on(("tally", key), channel, begun, ended)
        assert unit.waited == ({channel} if changes else set())
        return "".join(key for _, key in await wait_index.in_channel(unit, 2, 0))

    return work


async def test_waits_read_the_same_before_their_commit_and_after(stores):
    for work, keys in (
        (waiting(("b", [3, 4], [])), "b"),
        (waiting(("a", [0], []), ("b", [], [3])), "ba"),
        (waiting(("c", [3], []), ("b", [4], [])), "abc"),
        (waiting(("a", [0], []), channel=9), "bc"),
        (waiting(("b", [], [4])), "c"),
    ):
        assert sorted(await run(stores[0], work)) == sorted(keys)
        assert await run(stores[1], waiting()) == keys
    assert await run(stores[0], lambda unit: wait_index.in_channel(unit, 2, 4)) == []
    many = [(f"{number:02}", [4], []) for number in range(60)]
    latest = "".join(key for key, *_ in many[-wait_index.LISTED :])
    assert await run(stores[0], waiting(*many)) == await run(stores[0], waiting()) == latest


async def test_erasures_clear_their_waits(stores):
    store = stores[0]
    await run(store, bump)
    await run(store, waiting(("it", [4], []), ("a", [3], []), ("b", [4], [])))
    await run(store, lambda unit: forget.forget_member(store, unit, {"tally": TALLY}, []))
    assert await run(store, waiting()) == "b"
    await run(store, lambda unit: delete_server.delete_all(store, unit.server))
    assert await run(store, waiting()) == ""


async def undo_second_step(unit):
    await undo.reverse(unit, await journal.actions(unit, [2]), {})


async def test_undo_leaves_a_record_where_it_was_placed(stores):
    async def hit(unit):
        await unit.place_in(await unit.get(TALLY, "it"), 7)
        await bump(unit)

    for work in (bump, hit, undo_second_step):
        await run(stores[0], work)
    record = await run(stores[0], lambda unit: unit.get(TALLY, "it"))
    assert (record.value, record.channel) == (Tally(1), 7)
