"""Preparing a fight: lists of templates, saved encounters, their portraits, and packs."""

import json

import pytest

from tests.play.test_chases import EXAMPLE_LADDER
from tests.play.test_circumstances import GUARD, SHOOTER, give
from tests.play.test_who_may_act import changes_nothing
from tests.support.pictures import photo


@pytest.fixture
async def gm(table):
    await table.ann.create("Jin", SHOOTER)
    for name in ("Guard", "Captain Voss", "Smith, Jr", "Unit 7"):
        await table.gm.run("npc save", name=name, stats=GUARD)
    return table.gm


def npcs(board):
    return [line for line in board.text.partition("NPCs\n")[2].splitlines() if line[0] != "↳"]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Guard x2, Captain Voss", ["Guard 1", "Guard 2", "Captain Voss"]),
        ("2 guards and captain voss", ["Guard 1", "Guard 2", "Captain Voss"]),
        ("Guard ×2; Smith, Jr", ["Guard 1", "Guard 2", "Smith, Jr"]),
        ("`Guard x2`", ["Guard 1", "Guard 2"]),
        ("Guard, Guard", ["Guard 1", "Guard 2"]),
        ("Unit 7", ["Unit 7"]),
        ("Unit 7 x2", ["Unit 7 1", "Unit 7 2"]),
        ("Smith, Jr", ["Smith, Jr"]),
    ],
)
async def test_a_list_as_people_type_it(gm, typed, names):
    assert npcs(await gm.run("npc spawn", name=typed)) == names


async def test_a_lone_copy_keeps_its_name_when_more_come(gm):
    await gm.run("npc spawn", name="Guard")
    await gm.run("npc spawn", name="Guard")
    assert npcs(await gm.run("npc spawn", name="Guard")) == ["Guard", "Guard 2", "Guard 3"]


async def test_what_cannot_start_changes_nothing(table, gm):
    for typed, words in (("Guard x2, Gard", "Guard"), ("Guard x0", "1"), ("Guard x99", "50")):
        assert await changes_nothing(table, gm.run("npc spawn", name=typed), words)
    await gm.run("npc encounter", name="Horde", npcs="Guard x40, Captain Voss")
    assert await changes_nothing(table, gm.run("npc spawn", name="Horde", count=2), "own counts")
    await gm.run("npc spawn", name="Guard", count=10)
    assert await changes_nothing(table, gm.run("npc spawn", name="Horde"), "50")
    await gm.run("scene end")
    assert "Horde cannot start" in await gm.run("npc delete", name="Captain Voss")
    assert await changes_nothing(table, gm.run("npc spawn", name="Horde"), "Captain Voss")


async def test_encounters_and_templates_share_their_names(table, gm):
    await gm.run("npc encounter", name="Dock", npcs="Guard x2")
    for taken in (
        gm.run("npc encounter", name="guard", npcs="Guard x2"),
        gm.run("npc save", name="dock", stats=GUARD),
    ):
        assert await changes_nothing(table, taken, "name")
    assert "Dock · encounter · Guard x2" in await gm.run("npc list")
    assert (await table.ann.run("npc list")).refusal
    await gm.run("npc delete", name="Dock")
    assert "Dock ·" not in await gm.run("npc list")


async def test_a_saved_scene_starts_in_two_taps_and_is_one_undo(table, gm):
    await gm.create("Mira", GUARD, npc=True)
    board = await gm.run("npc spawn", name="Guard x2, Mira")
    await give(gm, "Darkness", "-2")
    await give(gm, "High ground", "+1 attacks", "Guard 2")
    await give(gm, "Surrendered", "out", "Guard 1")
    await gm.tap(await gm.pick(await gm.tap(board, "Harm"), "Mira"), "Switch sides")
    assert (await gm.run("npc encounter", name="The ambush")).private
    await gm.tap(board, "End scene")
    board = await gm.tap(board, "New scene")
    await table.restart()
    before = await table.state()
    await gm.pick(await gm.tap(board, "Add"), "The ambush")
    board = table.latest("Darkness (−2)")
    assert "Guard 2\n↳ High ground" in board and "Surrendered" not in board
    assert board.text.index("Mira") < board.text.index("NPCs") and "Jin" in board
    assert not any("ambush" in card for card in table.public_messages())
    assert "ambush" not in await table.ann.run("log show")
    await gm.undo()
    assert await table.state() == before


def has_portrait(card):
    return "thumbnail" in card.stored.embeds[0]


async def test_copies_show_their_templates_portrait_and_keep_it(table, gm):
    assert (await table.ann.run("character portrait", name="Guard", image=photo())).refusal
    await gm.run("character portrait", name="Guard", image=photo())
    await gm.run("npc spawn", name="Guard x2, Captain Voss")
    assert has_portrait(await gm.sheet("Guard 2"))
    assert not has_portrait(await gm.sheet("Captain Voss"))
    await gm.run("npc keep", character="Guard 1")
    await gm.run("npc delete", name="Guard")
    assert has_portrait(await gm.sheet("Guard 1"))


@pytest.fixture
async def pack(table, gm):
    await gm.run("character portrait", name="Guard", image=photo())
    await gm.create("Mira", GUARD, npc=True)
    await gm.run("npc spawn", name="Guard x2, Mira")
    await give(gm, "Darkness", "-2")
    await gm.run("npc encounter", name="Dock")
    await gm.run("ladder save", name="Roofs", rungs=EXAMPLE_LADDER)
    await gm.run("shop stock", item="Grapnel (gear)", price=40)
    return await (await gm.run("npc export")).file()


async def test_a_pack_moves_a_gms_preparation(table, pack):
    other = await table.elsewhere()
    assert (await other.ann.run("npc import", file=("pack.json", pack))).refusal
    added = await other.gm.run("npc import", file=("pack.json", pack))
    assert added.private and "5 LaneRunner templates" in added and "1 ladder" in added
    await other.gm.run("npc spawn", name="Dock")
    assert npcs(other.latest("Darkness (−2)")) == ["Mira", "Guard 1", "Guard 2"]
    assert has_portrait(await other.gm.sheet("Guard 1"))
    assert "Roofs" in await other.gm.suggest("chase start", "ladder")
    assert any("Grapnel" in each for each in await other.gm.suggest("shop buy", "items", "Grap"))
    assert b"Jin" not in pack and str(table.gm.id).encode() not in pack


async def test_a_pack_that_clashes_or_is_damaged_adds_nothing(table, pack):
    other = await table.elsewhere()
    await other.gm.run("npc save", name="dock", stats=GUARD)

    def edited(change):
        document = json.loads(pack)
        change(document)
        return json.dumps(document).encode()

    for data, words in (
        (pack, "“Dock”"),
        (edited(lambda d: d.update(version=2)), "newer"),
        (edited(lambda d: d["entries"][0].update(kind="lanerunner.sheet")), "does not know"),
        (edited(lambda d: d["entries"][0].update(value={"nonsense": 1})), "damaged"),
    ):
        assert await changes_nothing(
            other, other.gm.run("npc import", file=("p.json", data)), words
        )
    await other.gm.run("npc delete", name="dock")
    twice = edited(lambda d: d["entries"].append(d["entries"][0]))
    assert await changes_nothing(other, other.gm.run("npc import", file=("p.json", twice)))
