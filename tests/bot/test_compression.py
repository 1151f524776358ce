"""Compressed JSON in the database."""

import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import select, text
from sqlalchemy.dialects import postgresql, sqlite

from bot.store import snapshots
from bot.store.compression import BEFORE, BODY, OF_STEPS, OF_SUMMARIES
from bot.store.records import keep, stored
from bot.store.schema import journal, records
from bot.store.store import Store
from bot.store.unit import Actor, Unit
from tests.bot.test_store import undo_second_step

TALE = stored("tale", str, forget=keep)


def test_the_vocabulary_that_stored_values_refer_to_never_changes():
    assert zlib.crc32(OF_STEPS.encode()) == 0xA6F48164
    assert zlib.crc32(OF_SUMMARIES.encode()) == 0xA3927FDE
    assert BODY.unpack("#0123affe0600") == '{"rerolls":0,"intent":null,"waived":[],"adjustment":0}'


@pytest.mark.parametrize("dialect", [sqlite.dialect(), postgresql.dialect()])
@given(said=st.text(), times=st.integers(0, 40))
def test_any_json_comes_back_as_it_went_in(dialect, said, times):
    json = TALE.dump(said * times)
    for column in (BODY, BEFORE):
        assert column.unpack(column.process_bind_param(json, dialect)) == json


async def test_long_values_are_stored_small_and_are_whole_to_queries_the_cache_and_undo(database):
    first, second = "Zoë ran. " * 300, "Zoë hid. " * 300
    store = Store(database)
    await store.open()

    async def run(work):
        with store.server(1) as server:
            server.reset()
        return await store.run(Actor(1, 2, 3), Unit, work)

    tale = await run(lambda unit: unit.add(TALE, first))
    await run(lambda unit: unit.put(tale, second))
    sizes = 'SELECT length(body) AS size FROM records UNION SELECT length("before") FROM journal'
    assert max(row["size"] for row in await store.fetch(text(sizes))) < 200
    assert (await store.fetch(select(records.c.body)))[0]["body"] == TALE.dump(second)
    (step,) = await store.fetch(select(journal.c.before).where(journal.c.seq == 2))
    assert [row.read(TALE).value for row in snapshots.unpack(step["before"])] == [first]
    await run(undo_second_step)
    assert (await run(lambda unit: unit.get(TALE, tale.key))).value == first
    await store.close()
