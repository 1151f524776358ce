"""Seeded random play by the minute, with restarts, refusals from Discord, and /waiting."""

import logging
import random

import pytest

from tests.guarantees.invariants import Invariants, told
from tests.guarantees.invariants.next_wait import is_list
from tests.play import test_slow_play
from tests.play.test_slow_play import MINUTE
from tests.support.table import Card
from tests.support.touring import Step
from tests.support.wandering import Wanderer
from tests.tours import TOURS

t = test_slow_play.t
SAMPLED = ("hardware.brawl", "lanerunner.attacks")
FIGHTS = [
    name
    for name in TOURS
    if name.startswith(("lanerunner", "rundown", "hardware", "scenes", "pace"))
]


class Dawdler(Wanderer):
    """Plays as a table does that is sometimes there, and sometimes not."""

    async def dawdle(self):
        table, rng = self.table, self.rng
        if rng.random() < 0.15:
            await table.restart()
        if rng.random() < 0.25:
            table.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
        for _ in range(rng.choice((1, 1, 2, 4))):
            await table.later(2 * MINUTE)
            await told.witness(table, self.hook.kept).look()
        table.env.backend.faults.clear()

    async def answer_from_the_list(self):
        awaited = sorted(
            {
                user
                for owed in told.witness(self.table, self.hook.kept).owed.values()
                for user in owed.users
            }
        )
        members = [member for member in self.members if member.id in awaited]
        member = self.rng.choice(members or self.members)
        listed = await self.hook(Step(member, command="waiting"))
        for menu in (control for control in listed.components if "options" in control):
            picked = (self.rng.choice(menu["options"])["value"],)
            step = Step(member, custom_id=menu["custom_id"], values=picked, card=listed)
            while step:
                answer = await self.hook(step)
                over = isinstance(answer, Card) and answer.private and is_list(answer)
                step = None if over else await self._follow(step, answer)


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=() if n in SAMPLED else pytest.mark.long) for n in FIGHTS]
)
async def test_everyone_who_is_awaited_is_told_once(t, caplog, name, long):
    caplog.set_level(logging.ERROR)  # The simulator cannot clear a menu that opened a form.
    rng = random.Random(name)
    dawdler = Dawdler(t, rng, Invariants(t))
    await dawdler.set_out(TOURS[name], rng.randint(7, 12))
    moves = (dawdler.stray, dawdler.dawdle, dawdler.answer_from_the_list)
    for move in rng.choices(moves, (5, 3, 2), k=50 if long else 20):
        await move()
    await t.later(10 * MINUTE)
    await told.witness(t, dawdler.hook.kept).look()
