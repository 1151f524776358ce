"""What the bot says of its foes and encounters is what a simulation of the rules gives."""

import statistics

import pytest

from cogs.lanerunner.guide import GUIDE
from rules.lanerunner import stats
from tests.bench.encounters import GAMES, Dice

FIGHTS = 60


@pytest.mark.parametrize("game", GAMES, ids=lambda game: type(game).__name__)
def test_each_forecast_is_near_a_short_simulation(game):
    for name, foes, stated in game.stated():
        found = game.forecast(foes, FIGHTS)
        assert abs(found.rounds - stated.rounds) <= 1, name
        for seen, said in ((found.falls, stated.falls), (found.defeats, stated.defeats)):
            spread = (said * (100 - said) / FIGHTS) ** 0.5
            assert abs(seen - said) <= 3 * spread + 2, name
    easy, hard, deadly = (each.forecast.falls for each in game.encounters.values())
    assert easy < 10 < hard < 50 < deadly


def test_the_demos_fight_lasts_about_three_rounds():
    typed = {c.options["name"]: c.options["stats"] for c in GUIDE.demo if "stats" in c.options}
    pcs = [stats.create(typed[name]) for name in ("Jin", "Okoro")]
    guards, dice = [stats.stat_block(typed["Guard"])] * 3, Dice(0)
    assert statistics.median(GAMES[0].fight(pcs, guards, dice)[0] for _ in range(101)) == 3
