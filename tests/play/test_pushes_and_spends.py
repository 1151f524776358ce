"""A push or a spend that is still open is told of, and holds nobody up."""

import pytest

from tests.play.test_chases import KADE, NONE, ONE, TWO, begin
from tests.play.test_slow_play import HOUR, pinged, t  # noqa: F401

TOLL = "Fence | toll; B; C; D; E; F"


@pytest.mark.parametrize("driver", ["Kade", "Vey"])
async def test_resolve_goes_through_when_a_passengers_declaration_fails_the_toll(table, driver):
    card = await begin(table, TOLL, players=("Kade", "Vey"), terrain="vehicle")
    rider = table.ben if driver == "Kade" else table.ann
    await rider.pick(await rider.tap(card, "Join/seat"), f"Ride with {driver}")
    await rider.tap(card, "Spotter")
    after = await table.gm.tap(card, "Resolve", ONE + ONE + NONE)
    assert after.title == "LEAD 5 · Round 2 of 6" and "their driver failed the Toll" in card


async def test_those_who_declared_early_are_told_what_they_can_still_do(t):  # noqa: F811
    card = await begin(t, TOLL, players=("Kade", "Vey"))
    await t.ann.tap(card, "Runner")
    await t.ben.tap(card, "Spotter")
    await t.later(HOUR)
    (call,) = (await t.gm.tap(card, "Runner", [*ONE, *ONE, *NONE, *ONE, *TWO])).calls
    assert pinged(call) == [t.ann.id, t.ben.id]
    assert "Kade: may push their failed Toll" in call and "Vey: may spend" in call
    assert "Kade can still push the Toll. Vey can still spend." in card
    assert "resolve round 1" in await t.gm.run("waiting")
    await t.ann.tap(call, "Keep: Kade")
    assert "Nothing on" in await t.ann.run("waiting")
    await t.ben.pick(await t.ben.tap(call, "Spend successes"), "Negate Kade", NONE)
    assert "may push their roll" in await t.ann.run("waiting")
    await t.gm.tap(card, "Resolve")
    assert "Nothing on" in await t.ben.run("waiting")


async def test_an_open_push_delays_no_ping_to_the_gm_and_brings_no_reminder(t):  # noqa: F811
    await t.ann.create("Kade", KADE, "bladerunner")
    await t.gm.run("pace", remind=2)
    call = await t.gm.run("call", test="Tech", who="Kade")
    await t.later(HOUR)
    (told,) = (await t.ann.tap(call, "Roll", NONE)).calls
    assert pinged(told) == [t.gm.id] and "Everyone has answered" in told
    assert not await t.later(3 * HOUR)
    assert not (await t.ann.tap(call, "Keep")).calls


async def test_a_correction_frees_an_early_declaration(table):
    card = await begin(table, players=["Kade"])
    await table.ann.tap(card, "Spotter")
    await table.gm.run("chase set", character="The prey", fix="skip", rolls=TWO)
    assert "may spend" in await table.ann.run("waiting")


@pytest.mark.parametrize("ending", ["Keep", "Push", "Close", "scene", "deadline"])
async def test_a_called_rolls_push_waits_until_it_is_settled(t, ending):  # noqa: F811
    await t.ann.create("Kade", KADE, "bladerunner")
    await t.gm.run("pace", deadline=1)
    await t.gm.run("scene start")
    call = await t.gm.run("call", test="Tech", who="Kade")
    await t.ann.tap(call, "Roll", NONE)
    assert "Kade: may push their Tech roll" in await t.ann.run("waiting")
    assert (await t.ben.tap(call, "Keep")).refuses("not asked of you")
    if ending == "scene":
        await t.gm.run("scene end")
    elif ending == "deadline":
        await t.later(HOUR)
    else:
        await (t.gm if ending == "Close" else t.ann).tap(call, ending, ONE * (ending == "Push"))
    assert call.buttons == ["Adjust"] and "push" not in await t.ann.run("waiting")
