"""What a fight asks of the store: that the cache answers it, and as the database would."""

import asyncio
import random
from contextlib import contextmanager

import pytest
from sqlalchemy import select

from bot.store import journal, metrics, play_cache, reader, recent, undo, wait_index, writer
from bot.store.records import keep, stored
from bot.store.schema import records
from bot.store.unit import Actor, Unit
from rules.errors import Settled

NOTE = stored("note", str, forget=keep)
KEYS = "abcdef"


def run(store, work, interaction=None):
    return store.run(Actor(1, 2, 3, interaction=interaction), Unit, work)


@contextmanager
def trips():
    """How many reads and commits the block makes."""
    made, before = {}, metrics.counts.copy()
    yield made
    made |= {sort: (metrics.counts - before)[f"sql.{sort}"] for sort in ("read", "commit")}


async def note(unit):
    await unit.put_or_add(NOTE, "it", str(unit.seq))


async def stored_message(store):
    return (await store.fetch(select(records.c.message)))[0]["message"]


async def test_marks_and_waits_are_what_another_process_reads_afresh(stores, monkeypatch):
    for module in (reader, play_cache):
        monkeypatch.setattr(module, "LOADED_WAITS", 40)
    monkeypatch.setattr(play_cache, "REMEMBERED", 4)
    chance, (ours, theirs) = random.Random(28), stores

    async def meddle(unit):
        unit.log("Meddled.")
        if chance.random() < 0.15 and (latest := await journal.latest(unit, everyone, 3)):
            await undo.reverse(unit, [chance.choice(latest)], {})
            return
        if chance.random() < 0.2:
            unit.keep_secret()
        unit.touch(("acted", chance.choice(KEYS)))
        begun, ended = (chance.sample((0, 3, 4), chance.randrange(3)) for _ in range(2))
        timing = (unit.seq, unit.seq + 9)
        unit.wait_on(("note", chance.choice(KEYS)), chance.choice((2, 9)), begun, ended, timing)

    everyone = journal.Viewer(3, gm=True)
    for step in range(120):
        await run(ours, meddle)
        since, keys = max(0, step - chance.randrange(20)), chance.sample(KEYS, 3)

        async def look(unit, since=since, keys=keys):
            deadlines = await wait_index.deadlines(unit, ("note", keys[0]))
            return (
                await recent.touched_since(unit, "acted", keys, since),
                await wait_index.in_channel(unit, 2, since),
                {member: at for member, at in deadlines.items() if at},
            )

        assert await run(ours, look) == await run(theirs, look)


async def test_the_latest_waits_are_listed_however_many_begin_and_end(stores):
    store, many = stores[0], [("note", f"{n:03}") for n in range(3 * reader.LOADED_WAITS)]

    async def change(refs, begun=(), ended=()):
        async def work(unit):
            unit.log("Changed.")
            for ref in refs:
                unit.wait_on(ref, 2, begun, ended)

        await run(store, work)
        return await run(store, lambda unit: wait_index.in_channel(unit, 2, 0))

    for at in range(0, len(many), 60):
        assert await change(many[at : at + 60], begun=[3]) == many[: at + 60][-play_cache.LISTED :]
    for at in reversed(range(0, len(many), 60)):
        assert await change(many[at : at + 60], ended=[3]) == many[:at][-play_cache.LISTED :]


async def test_a_ticket_is_used_once_whether_or_not_the_cache_knows_its_message(stores):
    async def press(unit):
        await unit.claim(77, message=50)
        unit.log("Pressed.")

    await run(stores[0], note, interaction=40)
    with trips() as made:
        await run(stores[0], press, interaction=60)
    assert made == {"read": 0, "commit": 1}
    for interaction, store in enumerate(stores, 61):
        with pytest.raises(Settled):
            await run(store, press, interaction)


async def test_on_sqlite_a_look_asks_nothing_until_another_process_has_written(stores):
    ours, theirs = stores
    if ours.url.get_backend_name() != "sqlite":
        pytest.skip("PostgreSQL is always asked")

    async def look(unit):
        return (await unit.get(NOTE, "it")).value

    for work in (note, look, note):
        await run(ours, work)
    with trips() as made:
        assert await run(ours, look) == "2"
    assert made == {"read": 0, "commit": 0}
    await run(theirs, note)
    assert await run(ours, look) == "3"


async def test_a_messages_id_shares_the_next_commit(stores):
    ours, theirs = stores
    await run(ours, note)
    with trips() as made:
        ours.place(1, ("note", "it"), 5)
        await asyncio.sleep(0.01)
        await run(ours, note)
    assert made["commit"] == 1 and await stored_message(theirs) == 5


async def test_with_no_commit_it_is_stored_soon_or_for_a_read_or_at_shutdown(stores, monkeypatch):
    ours, theirs = stores
    await run(ours, note)
    ours.place(1, ("note", "it"), 5)
    assert await stored_message(ours) == 5

    ours.place(1, ("note", "it"), 6)
    with ours.server(1) as server:
        server.reset()
        assert (await server.row(("note", "it"))).message == 6

    monkeypatch.setattr(writer, "LINGER", 0.01)
    ours.place(1, ("note", "it"), 7)
    async with asyncio.timeout(10):
        while await stored_message(theirs) != 7:
            await asyncio.sleep(0.01)

    monkeypatch.setattr(writer, "LINGER", 60)
    ours.place(1, ("note", "it"), 8)
    await ours.close()
    assert await stored_message(theirs) == 8
