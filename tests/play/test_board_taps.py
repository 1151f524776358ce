"""What a GM would otherwise type in a fight: a call, an undo, a new foe, and saving it all."""

import logging

import pytest

from tests.play.test_circumstances import GUARD, MISS, blade, give, hardware, lane  # noqa: F401


@pytest.fixture(autouse=True)
def quiet(caplog):
    caplog.set_level(logging.ERROR)  # The simulator cannot clear a menu that opened a form.


async def _call_on_all(table, board, test):
    assert (await table.ann.tap(board, "Call")).refuses("Only a GM")
    await table.gm.pick(await table.gm.tap(board, "Call"), test)
    return [label for label in board.options if "Jin" in label or "Okoro" in label]


async def test_call_in_lanerunner(table, lane):  # noqa: F811
    assert "Jin and Okoro" in str(await _call_on_all(table, lane, "Survival"))
    asked = await table.gm.pick(await table.gm.tap(lane, "Call"), "Guard 2")
    call = await table.gm.pick(asked, "Medicine")
    assert "Guard 2" in call and "Jin" not in call


async def test_call_in_blade_runner(table, blade):  # noqa: F811
    assert "roll Stamina" in str(await _call_on_all(table, blade, "Stamina"))


async def test_call_and_gas_in_hardware(table, hardware):  # noqa: F811
    assert await _call_on_all(table, hardware, "Hard BOD") == ["Jin: a save", "Okoro: a save"]
    assert table.latest("calls for a save").title == "Hard BOD save"
    panel = await table.gm.pick(await table.gm.tap(hardware, "Harm"), "Jin")
    await table.gm.submit(await table.gm.tap(panel, "Other damage"), amount="2", attribute=["bod"])
    assert "Jin · ST 6/6 · BOD 10/12" in hardware


async def test_a_late_undo_by_tapping(table, lane):  # noqa: F811
    await give(table.gm, "Darkness", "-2")
    await table.gm.run("damage", amount=1, character="Okoro")
    await table.ann.run("check", test="REF + Ballistics", rolls=MISS)
    assert (await table.cam.tap(lane, "Undo")).refuses("nothing here that you can undo")
    assert not any("Guard" in each for each in (await table.ann.tap(lane, "Undo")).options)
    asked = await table.gm.tap(lane, "Undo")
    await table.gm.pick(asked, next(each for each in asked.options if "Okoro" in each))
    assert "Okoro · Vitality 4/4" in lane and "Darkness" in lane and "Jin · ✓ acted" in lane


async def test_a_finished_card_brings_the_board_down(table, lane):  # noqa: F811
    shot = await table.ann.run("attack", target="Guard 1", rolls=[*MISS, 9, 9])
    board = await table.ben.tap(shot, "Board")
    assert [card.id for card in table.messages() if "Harm" in card.buttons] == [board.id]


async def test_a_new_foe_and_then_the_whole_fight_are_saved_from_add(table, lane):  # noqa: F811
    gm = table.gm
    form = await gm.tap(await gm.tap(lane, "Add"), "New foe")
    first = form.modal["components"][1]["component"]["custom_id"]
    board = await gm.tap(await gm.submit(form, name="Razor", **{first: GUARD}), "1")
    await give(gm, "High ground", "+1 attacks", "Razor")
    saved = await gm.submit(await gm.tap(await gm.tap(board, "Add"), "Save as"), name="Roof")
    assert saved.private and "Guard x2, Razor (High ground)" in saved
    listed = await gm.run("npc encounter", name="Cellar", npcs="Razor, 3 guards, darkness")
    assert "Razor, Guard x3 · Darkness (−2)" in listed
