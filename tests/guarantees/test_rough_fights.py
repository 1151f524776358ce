"""Seeded fights in which people fall, leave and hide things, and answer their prompts late."""

import random

import pytest

from tests.guarantees.invariants import Invariants
from tests.guarantees.test_straying import an_hour_passes, table  # noqa: F401
from tests.play.test_blade_runner_fights import KADE, THUG
from tests.play.test_slow_play import JIN
from tests.support.touring import Step
from tests.support.wandering import Wanderer

PCS = ("Ada", "Bo")
KIT = "Machete, Medkit, Cyberdeck, Overheat, Redline, " + ", ".join(
    f"Crate {c} (gear)" for c in "ABCDE"
)
# A PC's stats, an NPC's, the ways to go down, and the way back.
GAMES = {
    "lanerunner": (
        f"{JIN}, PRE 5, Cooperation 9",
        "Physical Mastery 4, Attack Taser (3d12 tn 9, damage 3, Stunned 2)",
        ("Unconscious",),
        "Unconscious no",
    ),
    "bladerunner": (KADE, THUG, ("Health 0", "Resolve 0"), "Health 3, Resolve 3"),
    "hardware": (
        f"AGL 14, BOD 16, CTR 12, ST 1, Creds 9000, {KIT}",
        "AGL 9, BOD 9, CTR 9, ST 3, Cannon (d12)",
        ("BOD 0/16", "BOD 0/16", "CTR 0/11", "AGL 0/14"),
        "BOD 16/16, CTR 11/11, AGL 14/14",
    ),
}
HINDRANCES = {"lanerunner": "-2", "bladerunner": "disadvantage", "hardware": "hard, impaired"}


class Brawler(Wanderer):
    """Types what a table types in a fight, and leaves half of its questions open."""

    promptness = 0.55

    def __init__(self, game, *setting):
        super().__init__(*setting)
        self.next = []
        self.game, self.players = game, dict(zip(PCS, self.members[1:], strict=False))

    async def set_the_scene(self):
        gm, (pc, npc, *_) = self.table.gm, GAMES[self.game]
        for name, member in self.players.items():
            await member.create(name, pc, self.game)
        await gm.create("Boss", npc, self.game, npc=True)
        await gm.run("npc save", name="Foe", game=self.game, stats=npc)
        await gm.run("pace", deadline=1)
        self.table.dice.random = self.rng

    def _anyone(self):
        return self.rng.choices(self.members[:3], (2, 1, 1))[0]

    async def stray(self):
        live = any("End scene" in card.buttons for card in self.table.public_messages())
        # A scene that has ended is left so for a while, with its questions still open.
        for member, card in () if live else self.left_open[-3:]:
            await self.answer_late(member, card)
        if not live and self.rng.random() < 0.4:
            await self._open_a_fight()
        await super().stray()
        while self.next and self.rng.random() < 0.9:
            step = self.next.pop(0)
            await self._follow(step, await self.hook(step))

    async def _open_a_fight(self):
        steps = [("npc spawn", {"name": "Foe"}), ("scene add", {"character": "Ada, Bo"})]
        steps += [("scene fight", {})] * (self.game == "hardware" and self.rng.random() < 0.6)
        for command, typed in steps:
            await self.hook(Step(self.table.gm, command=command, typed=typed))

    async def _command(self, _member):
        """One command. After a fall, the next few are about whoever fell, who then gets up."""
        pc, other = self.rng.sample(PCS, 2)
        boards = [card for card in self.table.public_messages() if "End fight" in card.buttons]
        if boards and not self.next and self.rng.random() < 0.15:
            gm, board = self.table.gm, boards[-1]
            self.next = [
                Step(gm, command="status add", typed={"status": "fled", "character": pc}),
                Step(gm, custom_id=board.button("End fight"), card=board),
            ]
            return Step(self.players[other], command="hardware rest")
        if self.next or self.rng.random() < 0.75:
            return self.rng.choice(self._commands(pc, other))
        _, _, falls, rising = GAMES[self.game]
        fallen, fall = self.rng.choice(((pc,), (pc,), ("Foe", "Boss"))), self.rng.choice(falls)
        about = [s for s in self._commands(pc, other) if {pc, *fallen} & {*s.typed.values()}]
        first, *self.next = [
            *(self._set(name, fall) for name in fallen),
            *self.rng.sample(about, min(7, len(about))),
            *(self._replace(pc) if pc in fallen and self.rng.random() < 0.3 else ()),
            *(self._set(name, rising) for name in fallen if self.rng.random() < 0.8),
        ]
        return first

    def _replace(self, pc):
        typed = {"name": f"{pc} II", "game": self.game, "stats": GAMES[self.game][0]}
        player = self.players[pc]
        return [
            Step(player, command="character create", typed=typed),
            Step(player, command="attack"),
        ]

    def _set(self, name, stats):
        return Step(self.table.gm, command="character set", typed={"name": name, "stats": stats})

    def _commands(self, pc, other):
        rng, gm, player = self.rng, self.table.gm, self.players[pc]
        anyone, own = rng.choice((*PCS, "Foe", "Foe", "Boss")), {"character": pc}
        hidden = {"visibility": rng.choice(("private", "private", "gm", "blind"))}
        hindrance = HINDRANCES[self.game]
        commands = [
            (gm, "attack", {"target": pc}),
            (gm, "damage", {"character": anyone, "amount": rng.randint(1, 9)}),
            (player, "damage", {"character": other, "amount": 1}),
            (player, "attack", rng.choice(({}, {"target": anyone}, {"target": other} | hidden))),
            (player, "attack", own | {"target": "Foe"}),
            (gm, "attack", rng.choice(({}, {"target": pc} | hidden))),
            (gm, "attack", {"character": "Foe"}),
            (gm, "attack", {"character": "Foe", "target": pc}),
            (player, rng.choice(("scene remove", "scene add")), {}),
            (gm, "scene remove", {"character": "Foe"}),
            (gm, rng.choice(("scene end", "scene end", "scene round")), {}),
            (gm, "npc save", {"name": "Boss"}),
            (gm, "npc spawn", {"name": "Boss"}),
            (player, "status list", {"character": "Deadline"}),
            (gm, "status circumstance", {"name": "Murk", "effect": hindrance}),
            (player, "status circumstance", {"name": "Hurt", "effect": hindrance, "lasts": "roll"}),
            (gm, "status circumstance", {"name": "Held", "effect": "out", "character": anyone}),
            (gm, "status remove", {"status": rng.choice(("Held", "Held", "Murk"))}),
            *self._of_the_game(player, own, anyone, hidden),
        ]
        return [Step(member, command=name, typed=typed) for member, name, typed in commands]

    def _of_the_game(self, player, own, anyone, hidden):
        gm, rng = self.table.gm, self.rng
        if self.game == "lanerunner":
            status = rng.choice(("fear", "fear", "stunned"))
            return [
                (player, "opposed", own | {"test": "Ballistics", "opponent": "Foe"}),
                (gm, "status add", own | {"status": status, "level": 2}),
                (gm, "call", {"test": "REF + Ballistics", "who": "all pcs"}),
            ]
        if self.game == "bladerunner":
            return [
                (player, "opposed", own | {"test": "Mobility", "opponent": anyone}),
                (gm, "scene rest", {"hours": 8}),
                (player, "rules", {"topic": rng.choice(("initiative", "rest", "armor"))}),
            ]
        return [
            (player, "hardware hack", own),
            (player, "hardware cyberware trigger", own | {"name": "Redline"}),
            (
                player,
                "hardware cyberware install",
                own | {"name": f"Eye {rng.choice('ABCD')} (cost 0)"},
            ),
            (player, "hardware rest", own),
            (player, "hardware deprived", own),
            (player, "shop pay", own | {"amount": 5}),
            (gm, "attack", {"character": "Boss", "target": own["character"]} | hidden),
        ]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 6))]
)
async def test_a_rough_fight_keeps_every_invariant(table, game, seed):  # noqa: F811
    rng, invariants, acted = random.Random(f"{game} {seed}"), Invariants(table), []

    async def hook(step):
        print(step)
        before = await table.state()
        answer = await invariants(step)
        acted.append(before != await table.state())
        return answer

    brawler = Brawler(game, table, rng, hook)
    await brawler.set_the_scene()
    for _ in range(60):
        await (an_hour_passes(table) if rng.random() < 0.04 else brawler.stray())
    assert sum(acted) > 15
