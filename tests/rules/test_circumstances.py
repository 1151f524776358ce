"""Reading an effect, and which circumstances bear on which rolls."""

import contextlib
from itertools import product

import pytest
from hypothesis import given

from rules.circumstances.modifiers import Picks, Target, list_modifiers, total
from rules.circumstances.notation import describe_effect, read_circumstance
from rules.circumstances.values import Effect
from rules.errors import Refusal
from rules.hardware import effects as hardware
from rules.lanerunner import effects as lanerunner
from rules.rundown import effects as rundown
from tests.support.typing import jumbles

LANE = lanerunner.DIALS


def read(effect, dials=LANE, name="Dark", lasts="scene"):
    return read_circumstance(name, effect, lasts, dials)


@pytest.mark.parametrize(
    ("typed", "dials", "effects"),
    [
        ("−2", LANE, [("tn", -2, "")]),
        ("– 2", LANE, [("tn", -2, "")]),
        ("TN +1 to attacks", LANE, [("tn", 1, "attacks")]),
        ("-2 to attacks against them", LANE, [("tn", -2, "against")]),
        ("`rerolls 2`", LANE, [("rerolls", 2, "")]),
        ("+2 and 1 reroll", LANE, [("tn", 2, ""), ("rerolls", 1, "")]),
        ("Disadvantage against", rundown.DIALS, [("advantage", -1, "against")]),
        ("hard, impaired.", hardware.DIALS, [("save", -1, ""), ("edge", -1, "")]),
    ],
)
def test_an_effect_as_people_type_it(typed, dials, effects):
    assert read(typed, dials).effects == tuple(Effect(*each) for each in effects)


@pytest.mark.parametrize("typed", ["0", "-5", "rerolls 4", "easy", "-2 defence", "out, fled"])
def test_what_could_be_misread_is_refused(typed):
    with pytest.raises(Refusal):
        read(typed)


def test_a_game_with_no_dials_has_labels_and_out():
    assert read("out", ()).out and not read("", ()).effects
    with pytest.raises(Refusal):
        read("-2", ())


@pytest.mark.parametrize("game", [lanerunner, rundown, hardware])
def test_what_is_shown_can_be_typed_back(game):
    for dial, scope in product(game.DIALS, ("", "attacks", "against")):
        for setting in dial.settings.values() if dial.attacks or not scope else ():
            made = read(f"{setting} {scope}, out", game.DIALS)
            assert read(str(describe_effect(made, game.DIALS)), game.DIALS) == made


@given(jumbles("-2", "+1", "rerolls", "1", "attacks", "against", "out", "to", "them", ","))
def test_anything_is_read_or_refused(text):
    with contextlib.suppress(Refusal):
        assert lanerunner.EFFECTS.knows(read(text))


@pytest.mark.parametrize(
    ("effect", "lasts", "totals"),
    [
        ("-2", "scene", [-2, -2, -2]),
        ("-2 attacks", "scene", [0, -2, 0]),
        ("-2 against", "scene", [0, 0, 0]),
        ("-2", "roll", [-2, -2, 0]),
    ],
)
def test_which_of_its_holders_rolls_it_bears_on(effect, lasts, totals):
    held = [read(effect, lasts=lasts)]
    occasions = ("roll", "attack", "defence")
    assert [total(list_modifiers(held, LANE, each), "tn") for each in occasions] == totals


def test_the_worst_target_is_found_after_aim_and_waivers():
    effects, smoke = lanerunner.EFFECTS, read("-1 against", name="Smoke")
    targets = [Target("A", [effects.in_cover()]), Target("B", [smoke]), Target("C", [])]

    def shift(own=(), waived=()):
        return total(list_modifiers(own, LANE, "attack", Picks(waived=waived), targets), "tn")

    assert (shift(), shift(waived=("cover",)), shift([effects.aiming()])) == (-2, -1, 1)
