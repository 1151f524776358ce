"""Plays each stock foe and encounter against four ready-made characters, by the bot's own rules.

    python -m tests.bench.encounters [FIGHTS]

Everyone makes their first attack on a random foe who is standing. Nobody takes cover, aims, pushes,
hacks or heals. The PCs go first, except as Hardware's opening saves decide.
"""

import random
import statistics
import sys
from itertools import count

from rules.errors import Refusal
from rules.hardware import deeds, fight, harm, morale, turn
from rules.hardware import stats as hardware_stats
from rules.hardware.attacks import Attack
from rules.hardware.deeds import Deed
from rules.hardware.stock import characters as hardware_characters
from rules.hardware.stock import encounters as hardware_encounters
from rules.hardware.threats import THREATS
from rules.hardware.weapons import list_weapons
from rules.lanerunner import check, combat, status_changes, upkeep
from rules.lanerunner import stats as lanerunner_stats
from rules.lanerunner.harm import highest_first
from rules.lanerunner.status import Name
from rules.lanerunner.stock import characters as lanerunner_characters
from rules.lanerunner.stock import foes as lanerunner_foes
from rules.rundown import damage
from rules.rundown import dice as rundown_dice
from rules.rundown import stats as rundown_stats
from rules.rundown.stock import characters as rundown_characters
from rules.rundown.stock import foes as rundown_foes
from rules.stock import Forecast

FIGHTS, PARTY, LONGEST = 2000, 4, 30


class Dice(random.Random):
    def roll(self, sides):
        return self.randint(1, sides)


class Game:
    """`sides` are the PCs' sheets and the foes'. A round changes them in place."""

    def __init__(self, read, read_foe, ready_made, stock, encounters):
        self.stock, self.encounters = stock, encounters
        self.pcs = [read(each.stats) for each in ready_made]
        self.foes = {name: read_foe(foe.stats) for name, foe in stock.items()}

    def standing(self, side):
        return [at for at, sheet in enumerate(side) if not self.down(sheet)]

    def play_round(self, sides, dice):
        for ours, theirs in (sides, sides[::-1]):
            for at in self.standing(ours):
                if targets := self.standing(theirs):
                    target = dice.choice(targets)
                    theirs[target] = self.attack(ours[at], theirs[target], dice)

    def fight(self, pcs, foes, dice):
        """Returns the rounds that it took, and how many PCs were down at its end."""
        sides = list(pcs), list(foes)
        for number in count(1):
            self.round = number
            self.play_round(sides, dice)
            if not all(map(self.standing, sides)) or number == LONGEST:
                return number, len(pcs) - len(self.standing(sides[0]))

    def forecast(self, foes, fights=FIGHTS):
        dice, met = Dice(0), [self.foes[name] for name, n in foes.items() for _ in range(n)]
        played = [self.fight(dice.sample(self.pcs, PARTY), met, dice) for _ in range(fights)]
        fallen = [down for _, down in played]
        return Forecast(
            statistics.median_low(rounds for rounds, _ in played),
            round(100 * sum(map(bool, fallen)) / fights),
            round(100 * fallen.count(PARTY) / fights),
        )

    def stated(self):
        """Each foe's and encounter's name, who is met, and the forecast that the bot shows."""
        yield from ((name, {name: f.count}, f.forecast) for name, f in self.stock.items())
        yield from ((name, e.foes, e.forecast) for name, e in self.encounters.items())


class LaneRunner(Game):
    """An Impairment goes on the highest Attribute, and free rerolls are spent."""

    def __init__(self):
        stats, foes = lanerunner_stats, lanerunner_foes
        ready_made = lanerunner_characters.READY_MADE
        super().__init__(stats.create, stats.stat_block, ready_made, foes.FOES, foes.ENCOUNTERS)

    def down(self, sheet):
        return sheet.unconscious

    def attack(self, attacker, target, dice):
        weapon = attacker.attacks[0]
        rolls = combat.prepare_rolls(weapon, attacker, target)
        made = [combat.spend_rerolls(check.roll_check(s, dice), None, dice) for s, _ in rolls]
        if (margin := combat.success_margin(*made)) <= 0:
            return target
        rolled = sum(each.total for each in combat.roll_damage(weapon, dice))
        dealt = combat.total_damage(weapon, rolled, margin)
        landed = combat.apply_hit(weapon, dealt, "torso", target, "", highest_first(target))
        return self.afflict(landed.outcome.sheet, landed.status, dice)

    def afflict(self, sheet, status, dice):
        if status and status.name is Name.STUNNED:
            test = status_changes.stun_test(status)
            setup = check.prepare_check(test, sheet, check.Circumstances())
            status = None if check.roll_check(setup, dice).successes else status
        return status_changes.gain_status(sheet, status).sheet if status else sheet

    def play_round(self, sides, dice):
        super().play_round(sides, dice)
        for side in sides:
            side[:] = (upkeep.end_round(each, "", highest_first(each)).sheet for each in side)


class BladeRunner(Game):
    def __init__(self):
        stats, foes, ready_made = rundown_stats, rundown_foes, rundown_characters.READY_MADE
        super().__init__(stats.create, stats.stat_block, ready_made, foes.FOES, foes.ENCOUNTERS)

    def down(self, sheet):
        return sheet.broken

    def attack(self, attacker, target, dice):
        def roll(sheet, skill):
            return skill and rundown_dice.roll_skill(skill, sheet.pair(skill), 0, dice)

        weapon = attacker.attacks[0]
        margin = damage.margin(roll(attacker, weapon.skill), roll(target, weapon.versus))
        return damage.apply_attack(target, weapon, margin, dice).sheet


class Hardware(Game):
    """Morale is rolled. Ammo lasts, and a foe with no weapon hacks."""

    def __init__(self):
        ready_made, encounters = hardware_characters.READY_MADE, hardware_encounters.ENCOUNTERS
        super().__init__(hardware_stats.create, None, ready_made, {}, encounters)
        self.foes = {name: threat.sheet for name, threat in THREATS.items()}

    def down(self, sheet):
        return sheet.down

    def declare(self, key, sheet, targets, dice):
        target = (dice.choice(targets),)
        armed = [Deed(key, "attack", target, attack=Attack(w.name)) for w in list_weapons(sheet)]
        hacks = [Deed(key, "hack", target, i.name) for i in sheet.items if i.kind == "module"]
        wanted = armed[:1] or hacks[-1:]
        for deed in (*wanted, Deed(key, "unjam")):
            try:
                deeds.validate(deed, sheet, tracked=False)
            except Refusal:
                continue
            return deed
        return Deed(key, "pass")

    def play_round(self, sides, dice):
        if self.round == 1:
            self.morale = morale.Morale()
        for side in (0, 1):
            sheets = {f"{n}.{at}": s for n, each in enumerate(sides) for at, s in enumerate(each)}
            ours, theirs = (
                [f"{n}.{at}" for at in self.standing(sides[n])] for n in (side, 1 - side)
            )
            if (side, self.round) == (0, 1):
                ours = [key for key in ours if fight.roll_first_turn(sheets[key], dice).acts]
            if not theirs:
                return
            sheets |= {key: fight.begin_turn(sheets[key]) for key in ours}
            declared = [self.declare(key, sheets[key], theirs, dice) for key in ours]
            fighters = {key: turn.Fighter(key, s, key[0] == "1") for key, s in sheets.items()}
            result = turn.resolve(fighters, declared, dice, tracked=False)
            sheets = result.sheets
            sheets |= {key: fight.end_turn(sheets[key], aimed=False) for key in ours}
            foes = {key: sheet for key, sheet in sheets.items() if key[0] == "1"}
            self.morale, saves = morale.check_morale(
                self.morale, foes, dice, result.shaken, result.spent
            )
            for key in (key for save in saves if not save.check.save.passed for key in save.keys):
                sheets[key] = harm.put_out(sheets[key], "fled").sheet
            for key, sheet in sheets.items():
                sides[int(key[0])][int(key[2:])] = sheet


GAMES = (LaneRunner(), BladeRunner(), Hardware())

if __name__ == "__main__":
    fights = int("".join(sys.argv[1:]) or FIGHTS)
    for game in GAMES:
        for name, foes, stated in game.stated():
            found = game.forecast(foes, fights)
            print(f"{name}: {found}", "" if found == stated else f"but stated as {stated}")
