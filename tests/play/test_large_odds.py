"""Exact odds keep to a budget of work, and a large sum holds up nobody."""

import asyncio
import threading

import pytest

from cogs.lanerunner import odds_budget
from rules.lanerunner.odds import odds
from rules.lanerunner.odds_cost import DicePool, cost_of_advice, cost_of_combining, cost_of_odds

GIANT = "BOD 15, DEX 16, REF 17, INT 18, PER 19, PRE 20, Inspired 99"


def test_a_strong_party_is_well_within_the_budget():
    party = [[DicePool(dice, 1 + n % 11, 8, 3) for dice in range(5, 11)] for n in range(12)]
    assert (
        cost_of_odds(pool for pools in party for pool in pools) + cost_of_combining(party)
        < odds_budget.COST_LIMIT * 0.7
    )
    assert odds_budget.is_cheap(DicePool(dice, 6, 8, 0) for dice in range(5, 11))
    assert cost_of_advice(10, 8) < odds_budget.INSTANT_COST
    assert cost_of_combining([[DicePool(7, 6, 3, 0)]] * 50) < odds_budget.COST_LIMIT / 4


async def test_too_much_is_refused_or_left_out_before_any_work(crew):
    await crew.gm.create("Max", f"{GIANT}, Attack Fist (BOD + Physical Mastery, damage 1)")
    before = odds.cache_info()
    for options in ({"test": "Medicine"}, {"test": "Medicine [99 collective]", "who": "Max, Jin"}):
        assert (await crew.gm.run("odds", rerolls=20, **options)).refuses("too much to work out")
    asked = await crew.gm.run("check", test="Medicine")
    assert "PRE 20d" in asked.buttons and not any("%" in label for label in asked.buttons)
    await crew.gm.run("scene add", character="Max, Guard")
    aiming = await crew.gm.run("attack", character="Max")
    assert "At whom" in aiming and "to hit" not in aiming
    assert odds.cache_info() == before


async def test_large_advice_answers_its_press(table):
    card = await table.ann.run("check", test="20d12 tn 6 [9]", rerolls=20, rolls=[9] * 20)
    advice = await table.ann.tap(card, "Advice")
    assert advice.private and "Reroll the 9" in advice


async def test_a_large_sum_takes_one_place_in_the_queue_and_frees_it():
    gate = threading.Event()
    waiting = [
        asyncio.ensure_future(odds_budget._draw_in_queue(n, gate.wait))
        for n in range(odds_budget.QUEUE_LIMIT)
    ]
    await asyncio.sleep(0)
    try:
        for server in (0, odds_budget.QUEUE_LIMIT):
            with pytest.raises(ValueError, match="in a few seconds"):
                await odds_budget._draw_in_queue(server, gate.wait)
    finally:
        gate.set()
    assert all(await asyncio.gather(*waiting)) and await odds_budget._draw_in_queue(0, gate.wait)
