import pytest

from rules.errors import Refusal
from rules.rundown import damage, events, notation, stats
from rules.rundown.attack import Attack
from rules.rundown.dice import Skill, roll_skill
from rules.rundown.sheet import Reserve
from tests.support.dice import Script

BLASTER = Attack("Blaster", Skill.FIREARMS, 2, 12)
BARE = stats.create("STR B, AGI B")
ARMORED = stats.create("STR B, AGI B, Armor C")


def rolled(*faces):
    return roll_skill(Skill.FIREARMS, (12, 10), 0, Script(*faces))


def told(outcome, veiled=False):
    return tuple(map(str, outcome.lines(veiled)))


def test_the_worked_example():
    successes, dice = damage.margin(rolled(10, 7), None), Script(6, 2, 11, 4)
    assert (successes, damage.damage_of(BLASTER, successes)) == (3, 4)
    outcome = damage.apply_attack(ARMORED, BLASTER, successes, dice)
    assert dice.sides == [8, 8, 12, 12]
    assert told(outcome) == (
        "Armor C rolls 6 and 2, and stops 1 of 4.",
        "Takes 3 damage: Health 2/5.",
        "Critical injury, on 2d12: 11 and 4. The GM looks that up in the rulebook.",
    )
    assert told(outcome, veiled=True) == (
        "Takes 3 damage.",
        "Critical injury, on 2d12: 11 and 4. The GM looks that up in the rulebook.",
    )


@pytest.mark.parametrize(
    ("health", "successes", "left", "crit_dice", "breaks"),
    [
        (5, 0, 5, 0, False),
        (5, 1, 3, 0, False),
        (5, 2, 2, 1, False),
        (2, 1, 0, 1, True),
        (5, 4, 0, 3, True),
        (0, 1, 0, 1, False),
        (0, 0, 0, 0, False),
    ],
)
def test_broken_and_crit_dice(health, successes, left, crit_dice, breaks):
    dice = Script(seed=1)
    outcome = damage.apply_attack(stats.change(BARE, f"Health {health}"), BLASTER, successes, dice)
    assert outcome.sheet.pool(Reserve.HEALTH).current == left and dice.sides == [12] * crit_dice
    assert bool(outcome.of(events.Broken)) == breaks


def test_armor_counts_a_ten_twice_stops_no_more_than_there_is_and_never_stress():
    sheet = stats.change(BARE, "Armor A")
    outcome = damage.apply_attack(sheet, BLASTER, 1, Script(10, 12))
    assert outcome.sheet == sheet and "stops 2 of 2" in told(outcome)[0]
    assert told(damage.apply_damage(sheet, 9, damage.DamageType.STRESS, Script())) == (
        "Takes 9 stress: Resolve 0/4.",
        "Broken.",
    )
    assert damage.apply_damage(sheet, 5, damage.DamageType.DIRECT, Script()).of(
        events.CriticalInjury
    )


@pytest.mark.parametrize("broken", ["Health 0", "Resolve 0"])
def test_any_damage_that_reaches_the_broken_is_a_critical_injury(broken):
    sheet, kinds = stats.change(BARE, f"{broken}, Armor A"), damage.DamageType
    for outcome, critical in (
        (damage.apply_attack(sheet, BLASTER, 1, Script(6, 2, 5)), True),
        (damage.apply_attack(sheet, BLASTER, 1, Script(6, 6)), False),
        (damage.apply_damage(sheet, 1, kinds.PHYSICAL, Script(2, 2)), True),
        (damage.apply_damage(sheet, 1, kinds.PHYSICAL, Script(6, 2)), False),
        (damage.apply_damage(sheet, 1, kinds.DIRECT, Script()), True),
        (damage.apply_damage(sheet, 1, kinds.STRESS, Script()), False),
    ):
        assert bool(outcome.of(events.CriticalInjury)) == critical, told(outcome)


def test_an_opposed_roll_counts_the_difference_and_a_tie_is_nothing():
    assert damage.margin(rolled(10, 7), rolled(6, 1)) == 2
    assert (
        damage.margin(rolled(6, 1), rolled(1, 6)) == damage.margin(rolled(1, 1), rolled(6, 6)) == 0
    )


def test_healing_says_what_was_healed():
    down = stats.change(BARE, "Health 0")
    outcome = damage.heal(down, Reserve.HEALTH, 9)
    assert told(outcome) == ("Heals 5: Health 5/5.", "No longer Broken.")
    assert not any(map(str.isdigit, "".join(told(outcome, veiled=True))))
    assert told(damage.heal(BARE, Reserve.HEALTH, 1), veiled=True) == ("Regains Health.",)


@pytest.mark.parametrize(
    "typed",
    [
        "Attack PK-D 5223 (Firearms, vs Mobility, damage 2, crit d12), Armor C",
        "armour: d8\nattack: PK-D 5223 (crit A; 2 dmg; firearms vs mobility)",
        "Armor C, Attack PK-D 5223 (Firearms, Damage: 2, Crit Die D12, versus Mob).",
    ],
)
def test_attacks_and_armor_in_stats(typed):
    sheet = stats.create(typed)
    assert sheet.attacks == (Attack("PK-D 5223", Skill.FIREARMS, 2, 12, Skill.MOBILITY),)
    assert (
        sheet.armor == 8 and stats.rewrite(sheet, "\n".join(map(str, stats.lines(sheet)))) == sheet
    )


def test_an_attack_is_changed_in_its_place_or_removed():
    sheet = stats.create("Attack Gun (Firearms, damage 2), Attack Fist (Force, damage 1), Armor B")
    changed = stats.change(sheet, "Attack gun (Firearms, damage 3)")
    assert [(a.name, a.damage) for a in changed.attacks] == [("gun", 3), ("Fist", 1)]
    assert stats.change(sheet, "Attack Gun (none), Attack Fist (), Armor none") == stats.create("")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Attack Gun (Firearms)", "its damage"),
        ("Attack Gun (damage 2)", "a skill"),
        ("Attack Gun (Firearms, damage 0)", "1 to 20"),
        ("Attack Gun (Firearms, damage d6)", "d6"),
        ("Attack Gun (Firearms, damage 2, crit d20)", "not a rating"),
        ("Attack Gun (Firearms, damage 2, banana)", "banana"),
        ("Attack Gun (Firearms, Force, damage 2)", "a second"),
        ("Attack Gun (Firearms, damage 2", "cannot read"),
        ("Attack (Firearms, damage 2)", "name"),
        ("Attack Gun (none)", "no attack"),
        ("Attack A (Tech, damage 1), Attack a (Tech, damage 2)", "twice"),
        (", ".join(f"Attack A{n} (Tech, damage 1)" for n in range(13)), "12"),
        ("Armor", "rating"),
        ("Armor 2", "cannot read|rating"),
    ],
)
def test_an_attack_that_could_be_misread_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        stats.create(typed)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("obs", "Observation"),
        ("Stealth B+C with advantage", "Stealth d10+d8 with advantage"),
        ("medical aid (d12, d6), disadv [2]", "Medical Aid d12+d6 with disadvantage [2]"),
        ("Close Combat 10 8", "Hand-to-Hand d10+d8"),
    ],
)
def test_a_test(typed, read):
    assert str(notation.parse_test(typed)) == read == str(notation.parse_test(read))


@pytest.mark.parametrize(
    "typed",
    ["", "B+C", "Tech B", "Tech 7", "Tech -2", "Tech [0]", "Tech adv disadv", "Tech banana"],
)
def test_a_test_that_could_be_misread_is_refused(typed):
    with pytest.raises(Refusal):
        notation.parse_test(typed)
