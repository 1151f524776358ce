"""Second doses, healing, and what lapses."""

import pytest

from rules.errors import Refusal
from rules.lanerunner import events, harm, stats, status_changes, upkeep
from rules.lanerunner.notation import parse
from rules.lanerunner.status import Name, Status
from rules.lanerunner.terms import Derived


def stunned(level, rounds=1, left=None, words=""):
    return Status(Name.STUNNED, level, rounds=rounds, left=left or rounds, duration=words)


@pytest.mark.parametrize(
    ("first", "second", "after"),
    [
        (stunned(2), stunned(2, 3), stunned(2, 3)),
        (stunned(2), stunned(1, 3), stunned(2, 3)),
        (stunned(1, 5, left=4), stunned(3), stunned(3, 5, left=4)),
        (stunned(2, 3, left=1), stunned(2, 3), stunned(2, 3)),
        (stunned(2, 3), stunned(1, words="an hour"), stunned(2, words="an hour")),
        (stunned(1, words="an hour"), stunned(2, 3), stunned(2, words="an hour")),
        (stunned(3, 2), stunned(1), stunned(3, 2)),
    ],
)
def test_a_second_stunned_keeps_the_higher_level_and_the_longer_duration(first, second, after):
    assert status_changes.gain_status(
        stats.create("").with_status(first), second
    ).sheet.statuses == (after,)


def test_healing_tells_what_was_gained_and_wastes_no_treatment():
    (healed,) = harm.heal(stats.create("Vitality 3/5"), Derived.VITALITY, 9).of(events.Healed)
    assert healed.gained == 2
    with pytest.raises(Refusal, match="Treatment is kept"):
        harm.heal(stats.create(""), Derived.VITALITY, 2, treatment=True)


@pytest.mark.parametrize(("fear", "panics"), [("", False), ("Fear 1", False), ("Fear 2", True)])
def test_panic_needs_the_fear_that_brought_it(fear, panics):
    after = status_changes.resolve_panic(stats.create(fear), Name.ENRAGED).sheet
    assert bool(after.status(Name.ENRAGED)) == panics


def test_the_scenes_end_says_what_became_of_an_impairment_not_chosen():
    hurt = harm.apply_damage(stats.create(""), harm.Hit(6), "hit").sheet
    assert upkeep.end_scene(hurt, clear_track=True).of(events.ChoicesLapsed)[0].number == 2


@pytest.mark.parametrize(
    ("read", "typed"), [(parse, "Juggling"), (parse, "DEX juggling"), (stats.create, "Zzyzx 4")]
)
def test_an_unknown_aptitudes_refusal_lists_them(read, typed):
    with pytest.raises(Refusal, match=r"Ballistics, .* and Xenology"):
        read(typed)
