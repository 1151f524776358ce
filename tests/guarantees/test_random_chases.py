"""Seeded random chases of every layer, with passengers, early declarations and harm."""

import random
from functools import partial

import pytest

from rules.rundown.ladder import Terrain
from rules.rundown.participant import Role
from tests.guarantees.invariants import Invariants
from tests.guarantees.test_straying import an_hour_passes, table  # noqa: F401
from tests.support.touring import Step
from tests.support.wandering import Wanderer
from tests.tours import rundown

GUN = "Attack Gun (Firearms, damage 1, crit d8)"
SHEETS = {
    "Kade": f"STR D, AGI C, Mobility C, Driving D, Health 1, {GUN}",
    "Vey": f"INT A, Observation A, Maneuverability D, replicant, {GUN}",
    "Moss": f"AGI D, INT B, Observation B, Maneuverability D, Resolve 1, {GUN}",
}
TOLLS = "A | toll force; B | toll | crowded; C | toll tech; D | tilt prey; E | toll; F | toll"


class Hour(Step):
    """Not a member's step, but held to the same invariants: a deadline comes."""

    async def take(self):
        await an_hour_passes(self.member.table)


class Chaser(Wanderer):
    """Plays chases and little else, and sometimes presses whatever is on screen."""

    async def set_up(self):
        t = self.table
        self.players = dict(zip(SHEETS, (t.ann, t.ben, t.cam), strict=True))
        for name, member in self.players.items():
            await member.create(name, SHEETS[name], "bladerunner")
        await t.gm.run("npc save", name="Leon", game="bladerunner", stats="AGI A, Driving A")
        await t.gm.create("Zhora", "AGI B", "bladerunner", npc=True)
        await t.gm.run("ladder save", name="Tolls", rungs=TOLLS)
        await t.gm.run("pace", deadline=1)
        t.dice.random, self.home = self.rng, rundown

    async def type(self, member, command, /, **options):
        typed = {key: value for key, value in options.items() if value is not None}
        await self.answer(Step(member, command=command, typed=typed))

    async def answer(self, step):
        while step:
            step = await self._follow(step, await self.hook(step))

    async def tap(self, member, *labels):
        """Taps one of those on the latest public card that has any. Returns whether it could."""
        for card in reversed(self.table.public_messages()):
            if offered := [each for each in card.buttons if each.startswith(labels)]:
                link = card.button(self.rng.choice(offered))
                await self.answer(Step(member, custom_id=link, card=card))
                return True
        return False

    async def start(self, terrain):
        gm, pick = self.table.gm, self.rng.choice
        npc, side = pick([None, None, "Leon", "Zhora"]), pick(["prey", "prey", "prey", "pursuers"])
        options = {"terrain": terrain.value, "ladder": "Tolls", "npc_name": npc, "npc_side": side}
        await self.type(gm, "chase start", **options)
        order = self.rng.sample(list(self.players), 3)
        for name in order:
            await self.type(self.players[name], "chase join")
        if terrain is not Terrain.FOOT:
            # Rejoining keeps a place, so a passenger may be rolled before their driver, or after.
            rider, driver = self.rng.sample(order, 2)
            await self.type(self.players[rider], "chase leave")
            await self.type(self.players[rider], "chase join", passenger_of=driver)
        if self.chance(0.2):
            await self.type(gm, "chase join", character="Leon")
        await self.tap(gm, "Begin")

    def chance(self, of):
        return self.rng.random() < of

    async def declare(self, how_many):
        for member in self.rng.sample(list(self.players.values()), how_many):
            role = self.rng.choice([*Role, Role.PRESSURE, Role.SPOTTER, Role.SPOTTER])
            await self.type(member, "chase roll", role=role.value, gambit=self.chance(0.1))

    async def meddle(self):
        """Something other than the next step of the round."""
        gm, pick = self.table.gm, self.rng.choice
        name, member = pick(list(self.players.items()))
        anyone, harm = pick([*self.players, "Zhora"]), pick(["direct", "stress"])
        fix = pick(["skip", "waive-toll", "roll-again", "bring-back"])
        moves = (
            *[partial(self.type, gm, "damage", amount=4, character=anyone, type=harm)] * 3,
            partial(self.type, gm, "chase set", lead=pick([0, 4, 8])),
            partial(self.type, gm, "chase set", character=name, fix=fix),
            partial(self.type, member, "attack", target=anyone),
            partial(self.type, gm, "call", test="Observation", who=name),
            partial(self.tap, member, "Roll", "Defend", "Pressure", "Gambit", "Join/seat"),
            partial(self.hook, Hour(gm, command="pace")),
            self.stray,
        )
        await pick(moves)()

    async def play_round(self):
        gm = self.table.gm
        await self.declare(self.rng.randint(1, 3))
        while self.chance(0.45):
            await self.meddle()
        if self.chance(0.6):
            await self.type(gm, "chase roll", role=self.rng.choice(list(Role)).value, npc=True)
            for member in self.players.values():
                await self.tap(member, "Push", "Keep", "Spend")
            await self.declare(self.rng.randint(0, 2))
        await self.tap(gm, "Resolve", "Overtime")

    async def play(self, terrain):
        """One chase, which leaves its NPC side on a board for the next."""
        gm = self.table.gm
        await self.start(terrain)
        for _ in range(4):
            if any("Resolve" in card.buttons for card in self.table.public_messages()):
                await self.play_round()
        await self.type(gm, "chase end", outcome="cornered")
        await self.tap(gm, "Start the scene")
        for name in self.players:
            await self.type(gm, "character set", name=name, stats="Health 1, Resolve 1")


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=() if n == 4 else pytest.mark.long) for n in range(12)]
)
async def test_random_chases_hold_every_invariant(table, seed):  # noqa: F811
    async def take(step):
        print(step)
        return await step.take()

    chaser = Chaser(table, rng := random.Random(seed), Invariants(table, take))
    await chaser.set_up()
    for terrain in rng.sample([*Terrain, Terrain.VEHICLE], 4):
        await chaser.play(terrain)
