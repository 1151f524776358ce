"""Scoring, harm and odds."""

from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.lanerunner import check, harm, stats
from rules.lanerunner.check import Circumstances, prepare_check, score
from rules.lanerunner.notation import Test, parse
from rules.lanerunner.odds import advise, at_least, chance_of_reaching, combined, margin, odds
from rules.lanerunner.terms import Derived
from tests.support.dice import Script

faces = st.lists(st.integers(1, 12), min_size=1, max_size=20)


@given(faces, st.integers(1, 20), st.integers(-30, 30))
def test_scoring(rolled, aptitude, modifier):
    test = Test(dice=len(rolled), target=aptitude, modifier=modifier)
    result = check.roll_check(prepare_check(test, None, Circumstances()), Script(*rolled))
    target = sorted((1, aptitude + modifier, 11))[1]
    assert result.total == sum(f <= target for f in rolled) + rolled.count(1) - rolled.count(12)
    assert result.successes == max(0, result.total) and result.side_effects == rolled.count(12)


def test_exhaustion_takes_plain_successes_first_and_each_die_once():
    sheet = stats.create("BOD 4, Reason 6, Exhaustion 9")
    rolled = check.roll_check(
        prepare_check(parse("BOD + Reason"), sheet, Circumstances()), Script(1, 5, 9, 2, 3, 4, 6)
    )
    assert [die.trail for die in rolled.dice] == [(1, 6), (5, 3), (9,), (2, 4)]


@given(st.integers(1, 12), st.integers(0, 6), st.integers(1, 500))
def test_damage_is_conserved_across_crossings(maximum, armour, amount):
    sheet = stats.create(f"Vitality {maximum}/{maximum}, Armour torso {armour}")
    after = harm.apply_damage(sheet, harm.Hit(amount), "hit").sheet
    left = after.pool(Derived.VITALITY).current
    assert 1 <= left <= maximum
    assert len(after.crossings) * maximum + maximum - left == max(0, amount - armour)
    assert sum(c.injures for c in after.crossings) * 3 + after.track == len(after.crossings)


def test_armour_on_a_pair_of_limbs_covers_either():
    sheet = stats.create("Armour arms 2, Armour left leg 1")
    assert [harm.armour_at(sheet, at) for at in ("left arm", "arm", "right leg")] == [2, 2, 0]
    with pytest.raises(Refusal, match="left leg or right leg"):
        harm.find_location(sheet, "leg")


@pytest.mark.parametrize(
    ("dice", "target", "needed", "rerolls", "exhaustion", "chance"),
    [
        (1, 1, 1, 0, 0, "1/12"),
        (1, 11, 1, 0, 0, "11/12"),
        (1, 6, 3, 2, 0, "0"),
        (2, 4, 1, 0, 0, "37/72"),
        (2, 4, 1, 1, 0, "1207/1728"),
        (3, -2, 1, 0, 0, "197/864"),
        (3, 6, 2, 0, 0, "1/2"),
        (3, 6, 2, 1, 0, "7453/10368"),
        (3, 14, 3, 0, 0, "667/864"),
        (4, 7, 1, 0, 0, "18379/20736"),
        (4, 7, 1, 1, 0, "5039/5184"),
        (4, 7, 2, 0, 1, "74405/124416"),
        (4, 7, 2, 1, 2, "1590001/2239488"),
        (4, 7, 1, 0, 9, "271922539/429981696"),
        (5, 4, 6, 0, 0, "409/27648"),
        (5, 4, 6, 3, 0, "16811177/143327232"),
        (5, 10, 4, 2, 1, "17343787/17915904"),
        (7, 6, 4, 3, 0, "6033631597/6879707136"),
        (12, 5, 8, 6, 0, "774462512473060669/1109305553370218496"),
    ],
)
def test_known_odds(dice, target, needed, rerolls, exhaustion, chance):
    assert odds(dice, target, needed, rerolls, exhaustion).passing == Fraction(chance)


def best_play(target, needed):
    """A second method, which assumes no policy: it tries every die, and keeping."""

    @cache
    def chance(scores, rerolls):
        keep = Fraction(sum(scores) >= needed)
        return max([keep, *(after(scores, at, rerolls) for at in range(len(scores)) if rerolls)])

    def after(scores, at, rerolls):
        rest = scores[:at] + scores[at + 1 :]
        landed = (tuple(sorted((*rest, score(face, target)))) for face in range(1, 13))
        return sum(chance(each, rerolls - 1) for each in landed) / 12

    return chance, after


@settings(max_examples=40)
@given(
    st.integers(1, 3), st.integers(1, 11), st.integers(1, 4), st.integers(0, 3), st.integers(0, 1)
)
def test_odds_agree_with_an_exhaustive_search(dice, target, needed, rerolls, exhaustion):
    chance, after = best_play(target, needed)
    total = Fraction()
    for rolled in product(range(1, 13), repeat=dice):
        scores = tuple(sorted(score(face, target) for face in rolled))
        forced = next((at for at, scored in enumerate(scores) if scored > 0), None)
        tired = exhaustion and forced is not None
        total += after(scores, forced, rerolls + 1) if tired else chance(scores, rerolls)
    assert odds(dice, target, needed, rerolls, exhaustion).passing == total / 12**dice


@settings(max_examples=30)
@given(st.integers(1, 8), st.integers(1, 11), st.integers(1, 5))
def test_odds_without_rerolls_agree_with_icepool(dice, target, needed):
    die = icepool.d12.map(lambda face: score(face, target))
    total, mine = (dice @ die).clip(0), odds(dice, target, needed)
    no_twelves = Fraction(11, 12) ** dice
    clean = dice @ icepool.d(11).map(lambda face: score(face, target))
    assert mine.spread == {n: total.probability(n) for n in total.outcomes()}
    assert mine.side_effect == 1 - no_twelves
    assert mine.clean == no_twelves * clean.probability(">=", needed)
    other, theirs = (2 @ die).clip(0), odds(2, target, None).spread
    assert at_least(margin(mine.spread, theirs), 1) == (total - other).probability(">=", 1)
    assert at_least(combined([mine.spread, theirs]), 4) == (total + other).probability(">=", 4)


@given(
    st.lists(st.integers(1, 12), min_size=1, max_size=4),
    st.integers(1, 11),
    st.integers(1, 5),
    st.integers(1, 3),
)
def test_advice_is_the_best_move(rolled, target, needed, rerolls):
    setup = prepare_check(Test(dice=len(rolled), target=target), None, Circumstances())
    result = check.roll_check(setup, Script(*rolled))
    advice, (chance, after) = advise(result, needed, rerolls), best_play(target, needed)
    scores = tuple(result.scores)
    followed = (
        Fraction(result.total >= needed)
        if advice.die is None
        else after(scores, advice.die, rerolls)
    )
    assert followed == advice.odds.passing == chance(tuple(sorted(scores)), rerolls)


@settings(max_examples=40)
@given(
    st.lists(st.integers(1, 12), min_size=1, max_size=3),
    st.integers(1, 11),
    st.integers(1, 3),
    st.integers(1, 2),
)
def test_advice_against_a_roll_still_to_come_is_the_best_move(rolled, target, theirs, rerolls):
    needed = {total + 1: p for total, p in odds(theirs, 6, None).spread.items()}

    @cache
    def best(scores, left):
        kept = sum(p for n, p in needed.items() if sum(scores) >= n)
        rests = [scores[:at] + scores[at + 1 :] for at in range(len(scores)) if left]
        tried = (
            Fraction(sum(best((*rest, score(f, target)), left - 1) for f in range(1, 13)), 12)
            for rest in rests
        )
        return max([kept, *tried])

    setup = prepare_check(Test(dice=len(rolled), target=target), None, Circumstances())
    result = check.roll_check(setup, Script(*rolled))
    advised = advise(result, needed, rerolls)
    assert chance_of_reaching(advised.odds.spread, needed) == best(tuple(result.scores), rerolls)
