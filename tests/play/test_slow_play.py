"""Play by post: pings, /waiting, reminders and deadlines, over days of a handed-in clock."""

import asyncio
import json
import logging
import shutil
from pathlib import Path

import pytest
from sqlalchemy import select, text

from bot.app import create_bot
from bot.gateway import timers as scheduler
from bot.store import timers
from bot.store.schema import waits
from tests.play.test_blade_runner_fights import BATON, KADE, VEY
from tests.support.table import open_table

MINUTE, HOUR = 60, 3600
JIN = "REF 3, DEX 3, Ballistics 6, Physical Mastery 5, Attack Rifle (REF + Ballistics, damage 3)"
GUARD = "Physical Mastery 4, Ballistics 5, Attack Carbine (REF + Ballistics, damage 1)"
OPEN = {"test": "REF + Ballistics", "rerolls": 1, "rolls": [2, 9, 9]}


class Clock:
    """It stands still until a test moves it, and wakes whoever sleeps past that."""

    def __init__(self):
        self.time, self.sleeps = 1_800_000_000, []

    def now(self):
        return self.time

    async def sleep(self, seconds):
        self.sleeps.append(seconds)
        await asyncio.sleep(10**6)


@pytest.fixture
async def t(database, caplog):
    """`t.later` lets time pass as the bot's own loop would, and returns what it posted."""
    clock = Clock()
    async with open_table(database, clock=clock) as table:

        async def later(seconds, rolls=(), at=None):
            before, end = len(table.messages(at)), clock.time + seconds
            table.dice.faces.extend(rolls)
            while (pause := await table.env.bot.get_cog("Timers").tick()) <= end - clock.time:
                clock.time += pause if pause >= 1 else 0
            while pause < 1:
                pause = await table.env.bot.get_cog("Timers").tick()
            clock.time = end
            await table.env.settle()
            assert not table.dice.faces
            return table.messages(at)[before:]

        table.later, table.clock = later, clock
        yield table
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.WARNING]


def pinged(*cards):
    return [user for card in cards for user in card.stored.ping_user_ids]


def forget_threads(t):
    """Discord tells a bot nothing of an archived thread, though the simulator does."""
    t.env.bot.get_guild(t.guild.id)._clear_threads()


async def fight(t, at=None):
    await t.ann.create("Jin", JIN)
    await t.ben.create("Okoro", JIN)
    await t.gm.run("npc save", name="Guard", game="lanerunner", stats=GUARD)
    await t.gm.run("scene add", character="Jin, Okoro", at=at)
    return await t.gm.run("npc spawn", name="Guard", count=1, at=at)


async def chase(t, at=None, **options):
    await t.gm.run("chase start", ladder="blank", at=at, **options)
    await t.ann.run("chase join", dice="B+C", at=at)
    await t.ben.run("chase join", dice="B+C", at=at)
    await t.gm.run("chase next", at=at)
    return next(card for card in reversed(t.messages(at)) if "Round 1 of 6" in card)


async def test_three_days_of_a_chase_in_a_thread_with_restarts_between_moves(t):
    thread = await t.thread()
    assert "after 12 hours" in await t.gm.run("pace", remind=12, deadline=24)
    tracker = await chase(t, thread)
    assert not pinged(tracker), "the prey rolls first, so it is not yet the pursuers' move"

    await t.later(3 * HOUR)
    await t.restart()
    (call,) = (await t.gm.tap(tracker, "Runner", [6, 2])).calls
    assert pinged(call) == [t.ann.id, t.ben.id] and f"/{tracker.id} · deadline <t:" in call
    assert f"<t:{t.clock.time + 24 * HOUR}:R>" in tracker
    await t.later(2 * HOUR)
    await t.restart()
    assert not (await t.ann.tap(call, "Runner", [1, 6])).calls, "Ben has been told once"
    assert "Nothing on this server" in await t.ann.run("waiting")
    assert f"/{thread.id}/{tracker.id}" in await t.ben.run("waiting")

    (reminder,) = await t.later(11 * HOUR, at=thread)
    assert (
        pinged(reminder) == [t.ben.id] and "reminder" in reminder and "Spotter" in reminder.buttons
    )
    t.env.backend.channels[thread.id].thread_metadata.archived = True
    await t.restart()
    forget_threads(t)
    asked = len(t.env.http_requests)
    told, call = await t.later(12 * HOUR, [1, 1], thread)
    assert told.title == "Time is up" and "Deadline for Player 2" in told and "Runner" in told
    assert pinged(call) == [t.gm.id] and call.buttons == ["Resolve"]
    writes = [r.method for r in t.env.http_requests[asked:] if r.method != "GET"]
    assert writes[:3] == ["POST", "POST", "PATCH"], "an archived thread takes no edit until a post"
    t.env.backend.channels[thread.id].thread_metadata.archived = False

    await t.later(5 * HOUR)
    assert "Deadline for Player 2" in await t.gm.run("log show", at=thread)
    assert (await t.ben.run("undo", at=thread)).refuses("only a GM")
    undone = await t.gm.run("undo", at=thread)
    assert pinged(*undone.calls) == [t.ben.id] and "Waiting for Player 2" in tracker
    assert f"<t:{t.clock.time + 24 * HOUR}:R>" in tracker
    await t.later(11 * HOUR)
    await t.restart()
    (call,) = (await t.ben.tap(tracker, "Cutter", [6, 6])).calls
    assert pinged(call) == [t.gm.id]
    _, _, second, _ = await t.later(28 * HOUR, at=thread)
    assert "Round 2 of 6" in second and t.clock.time - Clock().time == 72 * HOUR


async def test_a_live_table_is_not_pinged_and_one_who_is_away_gets_their_buttons(t):
    board = await fight(t)
    assert not board.calls and not (await t.ann.tap(board, "Pass")).calls
    await t.later(HOUR)
    (call,) = (await t.ben.tap(board, "Pass")).calls
    assert pinged(call) == [t.gm.id] and "The NPCs: act in round 1" in call
    assert call.buttons == ["Attack", "Act", "Pass", "Open"]
    assert not (await t.gm.tap(call, "Pass")).calls
    assert "end round 1" in await t.gm.run("waiting")
    await t.gm.run("undo")
    assert "The NPCs: act" in await t.gm.run("waiting")

    await t.later(HOUR)
    await t.ben.run("waiting")
    (call,) = (await t.gm.tap(board, "End round")).calls
    assert pinged(call) == [t.ann.id], "looking at anything here counts as being here"
    assert "Turn my pings on" in (await t.ann.tap(await t.ann.run("waiting"), "Turn my")).buttons
    await t.later(HOUR)
    assert pinged(*(await t.gm.run("scene round")).calls) == [t.ben.id]
    attack = await t.gm.run("attack", target="Jin", rolls=[2, 3])
    assert not pinged(attack) and not attack.calls
    assert "defend against Guard" in await t.ann.run("waiting", pings=True)
    assert not await t.later(48 * HOUR), "with no pace, nothing is ever posted unasked"


async def test_the_gm_hears_when_the_last_player_answers_and_waits_follow_a_character(t):
    await t.ann.create("Jin", JIN)
    await t.ben.create("Okoro", JIN)
    call = await t.gm.run("call", test="REF + Ballistics", who="Jin, Okoro")
    assert pinged(call) == [t.ann.id, t.ben.id] and not call.calls
    await t.later(HOUR)
    thread = await t.thread()
    given = await t.ben.run("character give", name="Okoro", member=t.cam.actor, at=thread)
    (told,) = given.calls
    assert (told.channel_id, pinged(told)) == (call.channel_id, [t.cam.id])
    assert "Nothing on this server" in await t.ben.run("waiting")
    assert not (await t.ann.pick(await t.ann.run("waiting"), "Jin", [2, 3, 4])).calls
    (told,) = (await t.cam.tap(told, "Roll", [2, 3, 4])).calls
    assert pinged(told) == [t.gm.id] and "Everyone has answered" in told


async def test_deadlines_keep_defend_and_pass_but_accept_no_harm(t):
    board = await fight(t)
    roll = await t.ann.run("check", **OPEN)
    request = await t.ann.run("damage", character="Okoro", amount=1)
    attack = await t.gm.run("attack", target="Okoro", rolls=[2, 3])
    assert (await t.ann.run("pace", deadline=1)).refuses("Only a GM")
    assert (await t.gm.run("pace", remind=5, deadline=2)).refuses("too late")
    await t.gm.run("pace", deadline=2)
    assert all("Deadline\n<t:" in card for card in (board, roll, attack))
    assert "Deadline" not in request and "after 2 hours" in await t.ann.run("pace")
    await t.gm.run("undo")
    assert "Deadline" not in roll and pinged(*await t.later(3 * HOUR)) == [t.ben.id]

    await t.gm.run("pace", deadline=2)
    told = [card.text for card in await t.later(2 * HOUR, [2, 3, 4]) if card.stored.embeds]
    assert len(told) == 3
    for said in ("Jin: reroll or keep", "Okoro: defend against", "Okoro passes"):
        assert any(said in text for text in told)
    assert "Keep" not in roll.buttons and "Deadline" not in roll and attack.title.startswith("Miss")
    assert not await t.later(24 * HOUR) and "Accept" in request.buttons
    number = next(a for a in await t.gm.suggest("undo", "action") if "reroll or keep" in a)
    await t.gm.run("undo", action=number)
    assert "Keep" in roll.buttons, "the roll stands, and only the deadline is undone"


async def test_no_deadline_resolves_an_attack_on_a_pc_who_has_not_answered(t):
    for member, name in ((t.ann, "Vex"), (t.ben, "Rook")):
        await member.create(name, "ST 4, BOD 10, AGL 10, CTR 10, Pistol (d6)", "hardware")
    await t.gm.create("Thug", "ST 4, BOD 10, AGL 10, CTR 10", "hardware", npc=True)
    await t.gm.run("scene start", game="hardware")
    await t.gm.run("scene add", character="Vex, Rook, Thug")
    await t.gm.run("pace", deadline=1)
    await t.gm.run("scene fight", rolls=[1, 1])
    assert "Deadline" in t.latest("It is the PCs")
    turn = await t.ann.run("attack", target="Rook")
    assert "Deadline" not in turn and pinged(*await t.later(5 * HOUR)) == [t.ben.id]
    assert "ST 4/4" in await t.ben.sheet()
    await t.gm.run("undo")
    await t.ann.run("attack", target="Thug")
    await t.gm.run("pace", deadline=2)
    told, call = await t.later(2 * HOUR, [3])
    assert "Deadline for Rook" in told and pinged(call) == [t.gm.id]
    assert "ST 1/4" in await t.gm.sheet("Thug")


async def test_blade_runners_deadlines_roll_a_defence_but_take_no_hit(t):
    await t.ann.create("Kade", f"{KADE}, {BATON}", "bladerunner")
    await t.ben.create("Vey", VEY, "bladerunner")
    await t.gm.run("pace", deadline=1)
    shot = await t.ann.run("attack", weapon="Blaster", target="Vey", rolls=[6, 3])
    await t.ann.run("attack", weapon="Blaster", target="Vey", rolls=[6, 3], visibility="gm")
    swing = await t.ann.run("attack", weapon="Baton", target="Vey", rolls=[6, 3])
    call = await t.gm.run("call", test="Observation", who="Vey")
    await t.later(5 * HOUR, [6, 6, 6, 6])
    assert "Defend" in shot.buttons and swing.title.startswith("Miss") and "Success" in call
    assert "Health 5/5" in await t.ben.sheet()

    await t.gm.run("scene end")
    await t.later(24 * HOUR)
    assert "Nothing on this server" in await t.ben.run("waiting")
    assert not await t.env.bot.store.fetch(select(waits).where(waits.c.member == t.ben.id))


async def test_an_abandoned_table_is_left_alone_and_a_hidden_roll_stays_hidden(t):
    await t.gm.run("pace", remind=1, deadline=2)
    await t.ann.create("Jin", JIN)
    await t.ann.run("check", visibility="private", **OPEN)
    await t.ann.run("check", visibility="gm", **OPEN)
    (told,) = await t.later(3 * HOUR)
    assert "hidden roll" in told and "Jin" not in told
    await chase(t)
    await t.later(48 * HOUR, [2, 2] * 3)
    assert "Deadline" not in t.latest("Round 2 of 6")


async def test_timers_fire_once_between_processes_each_for_its_own_shard(t):
    await t.gm.run("pace", remind=1, deadline=2)
    await t.ann.create("Jin", JIN)
    for _ in range(3):
        await t.ann.run("check", **OPEN)
    bot, rival = t.env.bot, create_bot(t.config, t.dice, t.clock)
    # A second process on the same shard, which reaches Discord as the first does.
    rival.http, rival._connection = bot.http, bot._connection
    await rival.load_cogs()
    both = [each.get_cog("Timers") for each in (bot, rival)]
    try:
        for words in ("A reminder", "Time is up"):
            t.clock.time += HOUR
            for fired in (1, 2, 3):
                due = await timers.earliest(bot.store, 1, [0])
                await asyncio.gather(*(each.fire(due, t.clock.time) for each in both))
                assert sum(words in card for card in t.messages()) == fired
        assert await both[1].tick() == scheduler.LONGEST_SLEEP
    finally:
        await rival.store.close()
    t.drop_cache()  # A step on a stale cache is run again, which would need more dice.

    for _ in range(3):
        await t.ann.run("check", **OPEN)
    shard = (t.guild.id >> 22) % 2
    assert await timers.earliest(bot.store, 2, [shard])
    assert not await timers.earliest(bot.store, 2, [1 - shard])


@pytest.mark.parametrize("outage", ["stopped", "disconnected"])
async def test_the_time_that_the_bot_is_down_does_not_count(t, outage):
    await t.gm.run("pace", remind=2, deadline=3)
    await t.ann.create("Jin", JIN)
    roll, began = await t.ann.run("check", **OPEN), t.clock.time
    assert not await t.later(HOUR)
    if outage == "stopped":
        t.clock.time += 72 * HOUR
        await t.restart()
    else:
        t.env.bot.dispatch("shard_disconnect", 0)
        await t.env.settle()
        t.clock.time += 71 * HOUR
        assert not await t.later(HOUR)
        t.env.bot.dispatch("shard_resumed", 0)
        await t.env.settle()
    assert not await t.later(HOUR - MINUTE) and f"<t:{began + 75 * HOUR}:R>" in roll
    (reminder,) = await t.later(MINUTE)
    assert "A reminder" in reminder and not await t.later(HOUR - MINUTE)
    assert [card.title for card in await t.later(MINUTE)] == ["Time is up"]


async def test_the_time_taken_by_an_upgrade_does_not_count(t):
    await t.gm.run("pace", deadline=2)
    await t.ann.run("check", test="3d12 tn 6", rerolls=1, rolls=[2, 9, 9])
    await t.env.bot.remove_cog("Timers")
    as_released = (
        "DROP TABLE sizes",
        "DROP INDEX waits_by_alert",
        *(f"ALTER TABLE waits DROP COLUMN {c}" for c in ("alert", "alert_due", "alert_tries")),
        "DELETE FROM facts",
        # The card of /pace holds messages, which no released format did.
        "DELETE FROM records WHERE kind = 'notice'",
        "UPDATE alembic_version SET version_num='0002'",
    )
    await t.env.bot.store.execute(*map(text, as_released))
    t.clock.time += 72 * HOUR
    await t.restart()
    assert not await t.later(2 * HOUR - MINUTE)
    assert [card.title for card in await t.later(MINUTE)] == ["Time is up"]


async def test_a_channel_keeps_its_pace_and_its_clocks_into_a_campaign_and_out_again(t):
    thread = await t.thread()
    await t.gm.run("pace", remind=12, deadline=24)
    await t.gm.run("pace", remind=0, deadline=0, at=thread)
    await t.ann.create("Jin", JIN)
    roll = await t.ann.run("check", **OPEN)
    await t.later(6 * HOUR)
    await t.gm.run("campaign create", name="Neon")
    assert "after 24 hours" in await t.ann.run("pace")
    assert "Deadlines: off" in await t.ann.run("pace", at=thread)
    assert "A reminder" in (await t.later(6 * HOUR))[0] and "Keep" in roll.buttons
    await t.gm.run("pace", deadline=48)
    await t.gm.tap(await t.gm.run("campaign delete"), "Delete")
    assert "after 48 hours" in await t.ann.run("pace")
    assert (await t.later(48 * HOUR))[-1].title == "Time is up" and "Keep" not in roll.buttons


async def test_a_timer_waits_out_discord_and_does_nothing_where_it_cannot_say_so(t, caplog):
    await t.gm.run("pace", deadline=1)
    await t.ann.create("Jin", JIN)
    threads, rolls = [await t.thread(), await t.thread()], []
    for at in threads:
        rolls += [await t.ann.run("check", **OPEN, at=at)]
        t.env.backend.channels[at.id].thread_metadata.archived = True
    t.env.backend.channels[threads[1].id].thread_metadata.locked = True
    forget_threads(t)
    t.env.inject_error("GET", f"/channels/{threads[0].id}", status=503, times=1)
    with caplog.at_level(logging.ERROR):
        assert not await t.later(HOUR, at=threads[0])
    assert len(await t.later(timers.LEASE, at=threads[0])) == 1
    assert ["Keep" in roll.buttons for roll in rolls] == [False, True]


async def test_waiting_keeps_campaigns_apart_and_tells_their_own_gms(t):
    await t.gm.run("campaign create", name="Dust", gm=t.cam.actor)
    await t.cam.run("pace", remind=1)
    await t.cam.run("chase start", ladder="blank")
    await t.ann.create("Jin", JIN)
    await t.cam.run("call", test="REF + Ballistics", who="Jin")
    assert sorted(pinged(*await t.later(HOUR))) == [t.ann.id, t.cam.id]
    lobby = t.guild.create_text_channel("lobby")
    await t.env.settle()
    away = await t.ann.run("waiting", at=lobby)
    assert "At another table" in away and "Jin" not in away and f"/{t.channel.id}/" in away
    assert "Reminders: off" in await t.ann.run("pace", at=lobby)
    assert "begin the chase" in await t.cam.run("waiting")
    assert "Nothing on this server" in await t.ben.run("waiting")


async def test_the_index_is_rebuilt_after_an_import(t):
    await t.ann.create("Jin", JIN)
    await t.gm.run("call", test="REF + Ballistics", who="Jin")
    store = t.env.bot.store
    before = await store.fetch(select(waits))
    export = await (await t.gm.run("data export")).file()
    await t.gm.tap(await t.gm.run("data delete"), "Delete everything")
    await t.gm.run("data import", file=("export.json", export))
    assert await store.fetch(select(waits)) == before


async def test_cards_that_were_open_before_the_upgrade_are_waiting_after_it(tmp_path):
    release = Path(__file__).parents[1] / "released" / "1"
    shutil.copy(release / "database.sqlite3", tmp_path / "bot.db")
    guild = json.loads((release / "surface.json").read_text())["guild"]
    async with open_table(f"sqlite:///{tmp_path}/bot.db", guild=guild, later=True) as table:
        await table.gm.run("waiting")
        rows = await table.env.bot.store.fetch(select(waits))
        assert {"lanerunner.roll", "rundown.chase"} <= {row["kind"] for row in rows}
        assert all(row["kind"] and row["due"] is None for row in rows)
