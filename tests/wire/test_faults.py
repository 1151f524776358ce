import asyncio
import os
import sqlite3
import sys
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import text

from bot.store.engine import open_engine, parse_url
from tests.wire.payloads import text_of
from tests.wire.test_races import CHECK, HIT, create, first_button, shown

FAULTS = {
    "429": {"status": 429},
    "5xx": {"status": 502},
    "5xx past the deadline": {"status": 502, "times": 2},
    "reset before it arrives": {"reset": "before"},
    "reset after it arrives": {"reset": "after"},
    "reset every time": {"reset": "before", "times": 2},
    "expired": {"status": 404, "code": 10062},
}


async def test_the_table_gets_a_committed_result_once_whatever_befalls_the_reply(wire, bot):
    await create(wire)
    for hits, fault in enumerate(FAULTS.values(), 1):
        await wire.fault(on="callback", **fault)
        await wire.interact(**HIT, patience=0)
        await shown(wire, f"Vitality {999 - hits}/999")
    state = await wire.state(messages=True)
    assert sum("damage" in text_of(message) for message in state["messages"]) == len(FAULTS)
    assert not state["faults_left"]


async def test_a_press_whose_reply_fails_still_updates_its_card_and_rolls_nothing_again(wire, bot):
    card = await wire.slash("check", **CHECK)
    for used, name in enumerate(("expired", "reset after it arrives", "429"), 1):
        await wire.fault(on="callback", **FAULTS[name])
        await wire.interact(press=first_button(card), patience=0)
        (message,) = await shown(wire, f"{20 - used} rerolls left")
        assert message["id"] == card["message"]["id"]
        card = {"message": message}


async def test_a_private_result_that_cannot_be_delivered_is_never_posted(wire, bot):
    await wire.fault(on="callback", **FAULTS["expired"])
    await wire.interact(
        command="roll", options={"dice": "777777", "visibility": "private"}, patience=0
    )
    assert len(await shown(wire, "")) == len(await shown(wire, "see /log show")) == 1
    assert "777777" in text_of((await wire.slash("log show"))["message"])


async def test_a_board_that_cannot_be_edited_is_posted_again(wire, bot):
    await create(wire)
    board = (await wire.slash("scene start"))["message"]
    lost_permission, archived, too_old = (403, 50013), (400, 50083), (400, 30046)
    for hits, fault in enumerate((lost_permission, archived, too_old, None), 1):
        if fault:
            await wire.fault(on="PATCH /channels", status=fault[0], code=fault[1])
        else:
            await wire.delete(message=board["id"])
        await wire.interact(**HIT)
        (again,) = await shown(wire, f"**Jin** · Vitality {999 - hits}/999")
        assert again["id"] != board["id"]
        board = again
    assert len(await shown(wire, "give it View Channel")) == 1


async def test_an_export_is_deferred_before_its_upload_and_owns_up_to_a_lost_one(wire, bot):
    await wire.fault(on="PATCH /webhooks", status=400, code=40005)
    assert (await wire.slash("data export"))["kind"] == 5
    assert await shown(wire, "could not be delivered")


async def test_what_is_sent_during_a_gateway_drop_is_answered_after_the_resume(wire, bot):
    await create(wire)
    await wire.drop_gateway()
    await wire.interact(**HIT, patience=0)
    assert len(await shown(wire, "Vitality 998/999")) == 1
    state = await wire.state()
    assert (state["identified"], state["resumed"]) == (1, 1)


@asynccontextmanager
async def locked(database):
    engine = open_engine(parse_url(database), writer=True)
    async with engine.connect() as connection:
        lock = "BEGIN IMMEDIATE" if engine.name == "sqlite" else "LOCK journal IN EXCLUSIVE MODE"
        await connection.execute(text(lock))
        yield
    await engine.dispose()


async def test_a_late_answer_is_deferred_with_the_right_visibility(wire, bot):
    card = await wire.slash("check", server=2, **CHECK)
    async with locked(wire.database):
        slow = asyncio.gather(
            wire.slash("roll", dice="d6"),
            wire.slash("roll", server=1, dice="d6", visibility="private"),
            wire.interact(press=first_button(card), server=2),
            wire.slash(
                "character create", server=3, game="lanerunner", name="X", stats="BOD 1", npc=True
            ),
        )
        await asyncio.sleep(2.5)
    answers = await slow
    assert [(a["kind"], a["private"]) for a in answers] == [
        (5, False),
        (5, True),
        (6, False),
        (5, True),
    ]
    assert "19 rerolls left" in text_of(answers[2]["message"])


async def test_a_locked_database_is_refused_in_private_and_recovers(wire, bot):
    await create(wire)
    async with locked(wire.database):
        refused = await wire.interact(**HIT)
        assert "locked, so nothing was saved" in text_of(refused["message"])
        assert refused["private"] and not refused["deferred_privately"]
        assert "999/999" in text_of((await wire.slash("character show"))["message"])
    assert "998/999" in text_of((await wire.interact(**HIT))["message"])


@pytest.mark.skipif(sys.platform != "linux", reason="limiting another process's files needs Linux")
async def test_a_full_disk_is_refused_and_recovers(wire, sqlite_file, bot):
    import resource

    await create(wire)
    await wire.interact(**HIT)
    unlimited = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    # Room for part of the next commit, so that it fails halfway.
    room = os.stat(f"{sqlite_file}-wal").st_size + 10_000  # noqa: PTH116
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, unlimited[1]))
    refused = await wire.interact(**HIT)
    assert refused["private"] and "disk is full" in text_of(refused["message"])
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, unlimited)
    assert "997/999" in text_of((await wire.interact(**HIT))["message"])
    assert sqlite3.connect(sqlite_file).execute("PRAGMA integrity_check").fetchone() == ("ok",)


async def test_the_bot_outlives_a_database_server_that_drops_it(wire, bot):
    if wire.database.startswith("sqlite"):
        pytest.skip("this needs --postgres")
    await create(wire)
    await wire.interact(**HIT)
    engine = open_engine(parse_url(wire.database), writer=False)
    async with engine.connect() as connection:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        await connection.execute(
            text(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")
        )
    await engine.dispose()
    assert "997/999" in text_of((await wire.interact(**HIT))["message"])
