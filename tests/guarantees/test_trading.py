"""Seeded play in which Hardware's things are got, worn out, rewritten and passed round."""

import random

import pytest

from cogs.hardware.records import SHEET
from rules.hardware import catalogue
from tests.guarantees.invariants import Invariants
from tests.support.touring import Step
from tests.support.wandering import Wanderer

SCORES = "AGL 6, BOD 14, CTR 18, ST 30, Creds 900000"
KITS = {
    "Nix": "Kevlar Vest, Saw (d4, shred), Pistol (d4, unreliable), Pistol (d4, unreliable)",
    "Rook": "Armor 1, Helmet, Shotgun (d4, reload, shred), Darts (damage d4, thrown, cyberware)",
    "Fence": "Combat Jacket, Rifle (d4, shred), Rifle Ammo",
}
NAMES = [ware.name for ware in catalogue.WARES if ware.thing]


class Trader(Wanderer):
    """The Admin, who acts for everyone and so waits for nobody."""

    async def _command(self, _member):
        rng, state = self.rng, await self.table.state()
        who, other = rng.sample(list(KITS), 2)
        row = next(r for (kind, _), r in state.items() if kind == SHEET.name and r["name"] == who)
        sheet, by, ware = SHEET.load(row["body"]), {"character": who}, rng.choice(NAMES)
        item = str(rng.choice(sheet.items).label) if sheet.items else "Nothing"
        weapon = rng.choice([t.name for t in sheet.things if t.profile.weapon] or ["Fist (d4)"])
        converted = any(each.name == "Full Body Conversion" for each in sheet.cyberware)
        surgery = "hardware cyberware remove" if converted else "hardware cyberware install"
        choices = {
            ("hardware item give", (("name", item), ("to", other))): 5,
            ("attack", (("weapon", weapon), ("target", other))): 7,
            ("hardware item add", (("name", rng.choice((ware, ware, ware, "Fatigue"))),)): 3,
            ("hardware item remove", (("name", sheet.items[-1].name if sheet.items else "x"),)): 1,
            ("shop buy", (("items", ware),)): 1,
            (surgery, (("name", "Full Body Conversion"),)): 2,
        }
        (command, typed), *_ = rng.choices(list(choices), list(choices.values()))
        others = [
            ("character set", {"name": who, "stats": ware}),
            ("character edit", {"name": who}),
            ("character edit", {"name": who}),
            ("hardware contractor", {"role": "hacker"}),
            ("settings", {"rule": "ammo", "value": rng.choice(("ignored", "ignored", "tracked"))}),
            ("scene end", {}),
        ]
        command, typed = rng.choice(others) if rng.random() < 0.3 else (command, dict(typed) | by)
        return Step(self.table.gm, command=command, typed=typed)

    async def stray(self):
        step = await self._command(self.table.gm)
        while step:
            step = await self._follow(step, await self.hook(step))


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 6))]
)
async def test_things_stay_whole(table, seed):
    rng, invariants, done = random.Random(seed), Invariants(table), set()

    async def hook(step):
        print(step)
        before, answer = await table.state(), await invariants(step)
        done.update([step.name] * (before != await table.state()))
        return answer

    for member, (name, kit) in zip((table.ann, table.ben, table.gm), KITS.items(), strict=True):
        await member.create(name, f"{SCORES}, {kit}", "hardware", npc=member is table.gm)
    table.dice.random = rng
    trader = Trader(table, rng, hook)
    for _ in range(70):
        await trader.stray()
    assert done >= {"/attack", "/hardware item give", "/hardware item add"}
