"""Aim, Take cover and Help are each worth a turn in some fights, and not in others.

A turn is worth it if it gains more hits, or spares more, than attacking in it would have made.
The chances are exact, and the cases are every mix of the shooters and places below.
"""

from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import pytest

from rules.circumstances.modifiers import Target, list_modifiers, total
from rules.lanerunner import combat, stats
from rules.lanerunner import effects as lanerunner
from rules.rundown import effects as rundown
from rules.rundown.dice import face_successes, with_edge

RIFLE = "Attack Rifle (REF + Ballistics, damage 3)"
GUARD = stats.create("REF 2, Physical Mastery 4")


def lanerunner_hits(shooter, attacking, defending):
    sheet = stats.create("REF {}, Ballistics {}, {}".format(*shooter, RIFLE))
    rolls = combat.prepare_rolls(sheet.attacks[0], sheet, GUARD, attacking, defending)
    return combat.hit_chance(rolls)


def blade_runner_hits(shooter, attacking, _defending):
    sizes = with_edge(shooter, total(attacking, rundown.EDGE))
    misses = (Fraction(sum(not face_successes(f + 1) for f in range(n)), n) for n in sizes)
    return 1 - prod(misses)


GAMES = {
    "lanerunner": (lanerunner.EFFECTS, lanerunner_hits, list(product((2, 4), (1, 3, 5, 8)))),
    "bladerunner": (
        rundown.EFFECTS,
        blade_runner_hits,
        [(6, 6), (8, 6), (8, 8), (10, 8), (10, 10), (12, 10), (12, 12)],
    ),
}


def verdicts(game):
    """For each of the three, whether it is worth its turn in each case."""
    effects, hits, shooters = GAMES[game]
    dark, cover = effects.stock[0], effects.in_cover()

    @cache
    def chance(shooter, scene, target, *own):
        attacking = list_modifiers(
            (*scene, *own), effects.dials, "attack", targets=[Target("Foe", target)]
        )
        return hits(shooter, attacking, list_modifiers(scene, effects.dials, "defence"))

    found = {"aim": [], "cover": [], "help": []}
    for me, scene, target in product(shooters, ((), (dark,)), ((), (cover,))):
        plain = chance(me, scene, target)
        found["aim"].append(chance(me, scene, target, effects.aiming()) - plain > plain)
        for other in shooters:
            helped = chance(other, scene, target, effects.helped_by("Me"))
            found["help"].append(helped - chance(other, scene, target) > plain)
            spared = chance(other, scene, ()) - chance(other, scene, (cover,))
            found["cover"] += [shots * spared > plain for shots in (1, 2, 4)]
    return found


@pytest.mark.parametrize(
    ("game", "percent"), [("lanerunner", [47, 35, 6]), ("bladerunner", [7, 18, 5])]
)
def test_none_is_never_worth_its_turn_and_none_always(game, percent):
    assert [round(100 * sum(each) / len(each)) for each in verdicts(game).values()] == percent
