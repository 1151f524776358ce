import asyncio
import os
import sqlite3
import sys
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import text

from bot.store.engine import open_engine, parse_url
from tests.wire.harness import eventually
from tests.wire.payloads import CONNECT, VIEW_CHANNEL, first_button, text_of
from tests.wire.test_races import CHECK, HIT, create, only_tracker, shown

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
        await wire.interact(press=first_button(card["message"]), patience=0)
        (message,) = await shown(wire, f"{20 - used} rerolls left")
        assert message["id"] == card["message"]["id"]
        card = {"message": message}


async def test_a_private_result_that_cannot_be_delivered_is_never_posted(wire, bot):
    await wire.fault(on="callback", **FAULTS["expired"])
    await wire.interact(
        command="roll", options={"dice": "777777", "visibility": "private"}, patience=0
    )
    await bot.says("A reply failed")
    assert "777777" in text_of((await wire.slash("log show"))["message"])
    await shown(wire, "private result of yours could not be delivered")
    state = await wire.state(messages=True)
    assert all(message["flags"] for message in state["messages"]) and not state["notified"]


async def test_a_card_is_posted_again_only_if_no_edit_can_reach_it(wire, bot):
    members = iter(range(2, 20))

    async def join():
        """The trackers, once the latest shows one more member."""
        member = next(members)
        await wire.slash("chase join", member=member, dice="B+C")
        await shown(wire, f"**member{member}**")
        return [message["id"] for message in await shown(wire, "Ready to start")]

    first = [(await wire.slash("chase start"))["message"]["id"]]
    for passing in ({"status": 503}, {"reset": "before"}):
        await wire.fault(on="PATCH /channels", **passing)
        assert await join() == first

    archived, locked_thread = (400, 50083), (403, 160005)
    for status, code in (archived, locked_thread):
        await wire.fault(on="PATCH /channels", status=status, code=code)
        await wire.slash("chase join", member=(member := next(members)), dice="B+C")
        await bot.says(f"code {code}")
        await wire.slash("roll", dice="d6")  # Any interaction there brings it up to date.
        assert [message["id"] for message in await shown(wire, f"**member{member}**")] == first

    await wire.fault(on="PATCH /channels", status=429, code=30046)
    await join()
    (moved,) = await only_tracker(wire, "Ready to start")
    assert moved["id"] != first[0]
    await wire.delete(message=moved["id"])
    assert len(await join()) == 1
    await wire.fault(on="PATCH /channels", status=403, code=50013)
    assert len(await join()) == 2 and len(await shown(wire, "give it View Channel")) == 1


async def test_an_export_is_deferred_before_its_upload_and_owns_up_to_a_lost_one(wire, bot):
    await wire.fault(on="PATCH /webhooks", status=400, code=40005)
    assert (await wire.slash("data export"))["kind"] == 5
    assert await shown(wire, "could not be delivered")


async def test_an_export_that_outlasts_its_interaction_is_owned_up_to_in_the_channel(wire, bot):
    await wire.fault(on="/webhooks", status=401, code=50027, times=9)
    await wire.interact(command="data export", patience=0)
    (said,) = await shown(wire, "could not be delivered")
    assert not said["flags"] and (await wire.state())["notified"] == [1]


async def test_under_the_cap_on_edits_a_board_moves_down_and_other_cards_catch_up(wire, bot):
    await create(wire)
    await wire.slash("scene start", game="lanerunner")
    await wire.slash("check", **CHECK)
    (old,) = await shown(wire, "Owed")
    await wire.cap_edits(most=0, seconds=60)
    await wire.slash("undo")

    async def moved():
        boards = await shown(wire, "Round 1")
        return [board["id"] > old["id"] for board in boards] == [True]

    await eventually(moved)
    await wire.cap_edits(most=3, seconds=6)
    await shown(wire, "Undone · ")


async def test_a_ping_does_not_wait_behind_an_edit(wire, bot):
    elsewhere = await wire.add_channel()
    stats = {"game": "lanerunner", "name": "Sol", "stats": "BOD 3"}
    await wire.slash("character create", member=2, channel=elsewhere, **stats)
    await wire.slash("scene start", game="lanerunner")
    await wire.fault(on="PATCH /channels", delay=60, times=9)
    await wire.slash("scene add", character="Sol")

    async def pinged():
        return (await wire.state())["notified"] == [2]

    await eventually(pinged)


async def test_a_members_own_history_in_an_obfuscated_channel_is_theirs_to_read(wire, bot):
    den = {"channel": await wire.add_channel(lacking=VIEW_CHANNEL)}
    await wire.slash("character create", member=2, game="lanerunner", name="Jin", stats="BOD 3")
    await wire.slash("note", text="Before", character="Jin", **den)
    await wire.slash("note", member=2, text="Her own", character="Jin", **den)
    await wire.slash("note", member=4, text="His last", character="Jin", **den)
    await wire.slash("note", text="After", character="Jin", **den)
    for member, seen in ((2, 4), (4, 3), (3, 0)):
        log = text_of((await wire.slash("log show", member=member, character="Jin"))["message"])
        assert log.count("Note on Jin") == seen


async def test_the_advice_for_a_voice_channels_chat_names_all_that_it_takes(wire, bot):
    voice = {"channel": await wire.add_channel(lacking=CONNECT, voice=True)}
    needed = "View Channel, Connect, Send Messages, Embed Links and Attach Files here"
    assert needed in text_of((await wire.slash("pace", deadline=1, **voice))["message"])
    await wire.slash("chase start", **voice)
    await wire.slash("chase join", dice="B+C", **voice)
    assert await shown(wire, f"give it {needed}")


async def test_an_upload_that_is_tried_again_is_whole_again(wire, bot):
    await wire.fault(on="PATCH /webhooks", status=429)
    assert "Everything." in text_of((await wire.slash("data export"))["message"])
    first, second = (await wire.state())["exported"]
    assert first == second > 0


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


async def acknowledged(wire, count):
    async def reached():
        return await wire.acknowledged() == count

    await eventually(reached)


async def test_a_late_answer_is_deferred_with_the_right_visibility(wire, bot):
    card = await wire.slash("check", server=2, **CHECK)
    async with locked(wire.database):
        slow = asyncio.gather(
            wire.slash("roll", dice="d6"),
            wire.slash("roll", server=1, dice="d6", visibility="private"),
            wire.interact(press=first_button(card["message"]), server=2),
            wire.slash(
                "character create", server=3, game="lanerunner", name="X", stats="BOD 1", npc=True
            ),
        )
        await acknowledged(wire, 5)
    answers = await slow
    assert [(a["kind"], a["private"]) for a in answers] == [
        (5, False),
        (5, True),
        (6, False),
        (5, True),
    ]
    assert "19 rerolls left" in text_of(answers[2]["message"])


async def test_a_late_answer_still_notifies_and_still_hides_its_options(wire, bot):
    await wire.slash("character create", member=2, game="lanerunner", name="Jin", stats="BOD 3")
    async with locked(wire.database):
        slow = asyncio.gather(
            wire.slash("damage", member=3, amount=1, character="Jin"),
            wire.slash("roll", server=1, dice="777", visibility="gm"),
            wire.slash("roll", server=2, member=2, dice="888", visibility="blind"),
        )
        await acknowledged(wire, 4)
    proposal, opened, blind = await slow
    assert proposal["kind"] == 5 and (await wire.state())["notified"] == [2]
    assert opened["deferred_privately"] and "777" in text_of(opened["message"])
    assert blind["deferred_privately"] and "888" not in text_of(blind["message"])

    async def both_stubs():
        return len([m for m in await shown(wire, "Hidden roll") if not m["flags"]]) == 2

    await eventually(both_stubs)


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
