"""What one server may store, and /data prune."""

import random

import pytest

from bot.store import sizes
from tests.play.test_slow_play import GUARD, HOUR, JIN, Clock
from tests.support import evening
from tests.support.pictures import photo
from tests.support.table import open_table

DAY = 24 * HOUR


@pytest.fixture
async def t(database):
    async with open_table(database, clock=Clock(), server_quota_mb=0.05) as table:
        yield table


async def test_gms_are_warned_and_then_play_is_refused_until_history_is_dropped(t):
    other, warned, chance = await t.elsewhere(), [], random.Random(1)
    await t.ann.create("Jin", JIN)
    for number in range(200):
        member = t.gm if number % 2 else t.ann
        card = await member.run("note", text=chance.randbytes(140).hex())
        warned += [(member, each) for each in card.also]
        if card.refusal:
            break
    ((member, warning),) = warned
    assert member is t.gm and warning.private and "has used 8" in warning
    assert card.refuses("0.05 MB", "/data prune", "server_quota_mb")
    assert not (await other.gm.run("roll", dice="7")).refusal

    await t.restart()
    assert (await t.ann.run("roll", dice="7")).refuses("used up")
    assert (await t.ann.sheet()).title == "Jin"
    export = await (await t.gm.run("data export")).file()
    assert "is erased" in await t.ben.forget_me()
    assert (await t.ann.run("data prune", days=0)).refuses("Manage Server")
    assert (await t.gm.run("data prune", days=1)).refuses("no history older than 1 day")
    assert "0.00 MB of" in await t.gm.tap(await t.gm.run("data prune", days=0), "Drop")
    assert not (await t.ann.run("roll", dice="7")).refusal and "Jin" in await t.ann.sheet()

    await t.restart(server_quota_mb=0.001)
    before = await t.dump()
    assert (await t.gm.run("data import", file=("x.json", export))).refuses("holds more than")
    assert await t.dump() == before
    assert "is deleted" in await t.gm.tap(await t.gm.run("data delete"), "Delete everything")


async def test_the_running_total_stays_near_what_is_measured(table):
    await evening.play(table)
    await evening.play_on(table)
    with table.env.bot.store.server(table.guild.id) as server:
        assert server.stored == pytest.approx(await sizes.measure(server, server.guild), rel=0.15)


async def test_pruning_drops_what_is_over_and_nothing_in_use(t):
    await t.restart(server_quota_mb=100)
    gm, ann = t.gm, t.ann
    await ann.create("Jin", JIN)
    await t.ben.create("Okoro", JIN)
    await ann.run("character portrait", image=photo())
    await ann.run("macro save", name="Luck", roll="d8")
    await gm.run("settings", rule="max-swing", value="3")
    counter = await gm.run("counter set", name="Heat", value=2)
    over = await ann.run("roll", dice="7 Bygone")
    await gm.run("npc save", name="Guard", game="lanerunner", stats=GUARD)
    await gm.run("chase start", at=(thread := await t.thread()))
    await t.cam.run("chase join", dice="B+C", name="Speedy", at=thread)
    await gm.run("scene add", character="Jin, Okoro")
    await gm.run("npc spawn", name="Guard", count=1)
    attack = await gm.run("attack", target="Jin", rolls=[2, 3])
    board = await gm.run("scene round")
    await t.ben.tap(board, "Pass")
    t.env.bot.clock.time += 40 * DAY
    await ann.run("roll", dice="888")

    before = await t.state()
    assert "Bygone" in str(await t.dump())
    await gm.tap(await gm.run("data prune", days=30), "Drop old history")
    after = await t.state()
    assert {kind for kind, _ in before.keys() - after.keys()} == {"roll", "notice"}
    assert after.items() <= before.items()
    log = await gm.run("log show")
    assert "888" in log and "Bygone" not in str(await t.dump())
    assert (await ann.tap(over, "Again")).refusal
    assert "Heat 3" in await gm.tap(counter, "+1")
    assert (await gm.run("scene show")).text.count("acted") == 1
    assert (await ann.tap(attack, "Defend", [9, 9, 9])).title.startswith("Hit")
    assert "Defend" not in attack.buttons and "Vitality 3/4" in await ann.sheet()
    await t.cam.forget_me()
    left = str(await t.dump())
    assert "Speedy" not in left and str(t.cam.id) not in left


async def test_a_full_server_refuses_before_any_die_is_rolled(table):
    await table.ann.run("roll", dice="d6", rolls=[3])
    table.env.bot.store.quota = 1
    assert (await table.ann.run("roll", dice="d6")).refuses("used up")
    assert table.dice.sides == [6]
