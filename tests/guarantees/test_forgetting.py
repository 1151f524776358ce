"""Forget-me is exact after any play, even for characters who are called by the bot's own words."""

import random

import pytest

from tests.guarantees.eraser import Eraser
from tests.support.touring import Step
from tests.support.wandering import Wanderer
from tests.tours import TOURS

COMMON = ("Stealth", "K", "Hit", "The")
STEPS = 30
SAMPLED = ("lanerunner.attacks",)


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n in SAMPLED else pytest.mark.long) for n in TOURS]
)
async def test_after_random_play_all_that_is_theirs_goes_and_nothing_else(table, sql, name):
    rng, eraser = random.Random(name), Eraser(table, sql, Step.take, COMMON)
    wanderer = Wanderer(table, rng, eraser)
    await wanderer.set_out(TOURS[name], rng.randint(8, 24))
    for _ in range(STEPS):
        await wanderer.stray()
    for member, word in zip(wanderer.members, rng.sample(COMMON, 4), strict=True):
        for key in [key for key, owner in eraser.players.items() if owner == member.id][:1]:
            typed = {"name": min(eraser.names[key]), "new_name": word}
            await eraser(Step(member, "character rename", typed=typed))
    for _ in range(STEPS):
        await wanderer.stray()
    for member in eraser.members.values():
        await eraser.forget(member)
    assert not eraser.faults, "\n".join(sorted(eraser.faults))
