"""Attacks as they are typed, and as they resolve."""

import contextlib
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given

from cogs.lanerunner.records import SHEET
from rules.errors import Refusal
from rules.lanerunner import check, combat, stats
from rules.lanerunner.attack import Attack
from rules.lanerunner.notation import parse
from rules.lanerunner.stats_lines import form_lines
from rules.lanerunner.status import Name, Status
from rules.lanerunner.terms import Attribute, DamageType, Derived
from tests.support.dice import Script
from tests.support.typing import jumbles

RIFLE = Attack("Rifle", parse("REF + Ballistics"))


def rifle(details):
    (attack,) = stats.create(f"Attack Rifle (REF + Ballistics, {details})").attacks
    return attack


def rolled(test, sheet, *faces, rerolls=0):
    return check.roll_check(
        check.prepare_check(test, sheet, check.Circumstances(rerolls)), Script(*faces)
    )


def survives(sheet):
    again = stats.rewrite(sheet, "\n".join(map(str, form_lines(sheet))))
    return again == sheet == SHEET.load(SHEET.dump(sheet))


@pytest.mark.parametrize(
    ("details", "fields"),
    [
        ("damage 4", {"damage": "4"}),
        ("4 Damage", {"damage": "4"}),
        ("dmg: D6 + 1", {"damage": "1d6+1"}),
        ("damage 2d6−1", {"damage": "2d6−1"}),
        ("damage 3 + margin", {"damage": "3", "margin": True}),
        ("damage 3, +margin", {"damage": "3", "margin": True}),
        ("damage margin", {"margin": True}),
        ("damage 0", {}),
        ("damage 2, thermal", {"damage": "2", "type": DamageType.THERMAL}),
        ("2 stress damage", {"damage": "2", "type": DamageType.STRESS}),
        ("damage 2 fear", {"damage": "2", "type": DamageType.FEAR}),
        ("fear, Fear 2", {"type": DamageType.FEAR, "status": Status(Name.FEAR, 2)}),
        ("Bleeding 1", {"status": Status(Name.BLEEDING)}),
        ("stunned 2 for 3 rounds", {"status": Status(Name.STUNNED, 2, rounds=3, left=3)}),
        ("Impaired DEX", {"status": Status(Name.IMPAIRED, 1, Attribute.DEXTERITY)}),
        ("Suffocation", {"status": Status(Name.SUFFOCATION, 0)}),
        ("Panicked", {"status": Status(Name.PANICKED)}),
        ("vs. DEX + Physical Mastery (Dodge) −1", {"versus": parse("DEX + Phys (Dodge) -1")}),
        ("rerolls 1", {"rerolls": 1}),
        ("2 rerolls", {"rerolls": 2}),
        ("−2", {"test": parse("REF + Ballistics -2")}),
    ],
)
def test_every_detail_is_read_and_written_back(details, fields):
    assert rifle(details) == replace(RIFLE, **fields)
    assert survives(stats.create("").with_attack(rifle(details)))


def test_attacks_stand_among_other_stats_and_are_changed_or_removed_by_name():
    sheet = stats.create(
        "BOD 3, attack: AK-47 (damage 3; ref+ball (Rifles)) DEX 4\n"
        "- Attack Knife (DEX + Physical Mastery, damage 1). Defense (DEX + Infiltration), REF 5"
    )
    assert [sheet.attributes[a] for a in list(Attribute)[:3]] == [3, 4, 5]
    assert sheet.attacks[0].test == parse("REF + Ballistics (Rifles)") and survives(sheet)
    changed = stats.change(sheet, "Attack ak-47 (4d12 tn 7, damage 9)")
    assert [attack.damage for attack in changed.attacks] == ["9", "1"]
    bare = stats.change(sheet, "Attack Knife (), Attack AK-47 (none), Defence ()")
    assert bare == stats.create("BOD 3, DEX 4, REF 5")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Attack Rifle", "Write it like this"),
        ("Attack Rifle (REF + Ballistics, damage 4", "Write it like this"),
        ("Defence 3", "Write it like this"),
        ("Attack (REF + Ballistics)", "a name"),
        ("Attack Rifle (damage 4)", "needs a test"),
        ("Attack Rifle (Ballistics, damage 4)", "REF + Ballistics"),
        ("Attack Rifle (REF + Ballistics [2])", "[N]"),
        ("Attack Rifle (REF + Ballistics, 4)", "can hold"),
        ("Attack Rifle (REF + Ballistics, d6)", "can hold"),
        ("Attack Rifle (REF + Ballistics, shiny)", "shiny"),
        ("Attack Rifle (REF + Ballistics, damage 4 or so)", "or so"),
        ("Attack Rifle (REF + Ballistics, damage 4, damage 5)", "second"),
        ("Attack Rifle (REF + Ballistics, -1, -1)", "second"),
        ("Attack Rifle (REF + Ballistics, Bleeding 1, Stunned 1)", "second"),
        ("Attack Rifle (REF + Ballistics, Bleeding)", "level"),
        ("Attack Rifle (REF + Ballistics, Bleeding 1 for 2 rounds)", "no duration"),
        ("Attack Rifle (REF + Ballistics, Inspired 1)", "Inspired"),
        ("Attack Rifle (REF + Ballistics, damage -3)", "1 to 400"),
        ("Attack Rifle (REF + Ballistics, damage 9d100)", "1 to 400"),
        ("Attack Rifle (REF + Ballistics, damage 21d4)", "0 to 20"),
        ("Attack Rifle (REF + Ballistics), Attack rifle (DEX + Ballistics)", "twice"),
        ("Attack Rifle ()", "no attack called"),
        ("Defence (Infiltration)", "Attribute"),
        (", ".join(f"Attack {n} (REF + Ballistics)" for n in range(13)), "0 to 12"),
    ],
)
def test_an_attack_that_could_be_misread_is_refused(typed, words):
    with pytest.raises(Refusal) as refusal:
        stats.create(typed)
    assert words in str(refusal.value)


@given(jumbles("damage ", "d6", "margin", "vs ", "DEX+Reason", "fear", "Stunned ", *"+-(), 012"))
def test_any_details_are_refused_or_read_back_the_same(typed):
    sheet = stats.create("")
    with contextlib.suppress(Refusal):
        sheet = stats.create(f"Attack Rifle (REF + Ballistics, {typed})")
    assert survives(sheet)


def test_example_4():
    jin, guard = stats.create("REF 3, Ballistics 6"), stats.create("Phys 4, Armour 1")
    attack = rifle("damage 3")
    lead = combat.success_margin(
        rolled(attack.test, jin, 2, 3, 9), rolled(combat.defence_test(attack, guard), guard, 4, 9)
    )
    blow = combat.apply_hit(
        attack, combat.total_damage(attack, 3, lead), "torso", guard, "hit", None
    )
    assert lead == 1 and str(blow.outcome.sheet.pool(Derived.VITALITY)) == "1/3"


def test_the_defence_is_the_attacks_then_the_targets_then_the_usual_one():
    nimble, plain = stats.create("Defence (DEX + Infiltration)"), stats.create("")
    assert combat.defence_test(rifle("vs INT + Computing"), nimble) == parse("INT + Computing")
    assert combat.defence_test(RIFLE, nimble) == parse("DEX + Infiltration")
    assert combat.defence_test(RIFLE, plain) == parse("REF + Physical Mastery")


@pytest.mark.parametrize(
    ("details", "damage", "location", "given"),
    [
        ("damage 2", 2, "torso", False),
        ("damage 2", 2, "head", True),
        ("damage 3", 3, "torso", True),
        ("damage d4-1", 0, "head", False),
        ("damage 0", 0, "torso", True),
    ],
)
def test_a_status_needs_damage_past_armour_unless_there_is_none_to_deal(
    details, damage, location, given
):
    attack = rifle(f"{details}, thermal, Afflicted 2")
    blow = combat.apply_hit(attack, damage, location, stats.create("Armour 2"), "hit", None)
    assert blow.status == (
        Status(Name.AFFLICTED, 2, None, DamageType.THERMAL, location) if given else None
    )


def test_playing_out_stops_once_it_is_enough():
    first = rolled(parse("3d12 tn 6"), None, 9, 12, 9, rerolls=3)
    assert combat.spend_rerolls(first, 1, Script(2)).rerolls_used == 1
    assert combat.spend_rerolls(first, None, Script(2, 3, 4)).successes == 3


def test_the_chance_to_hit():
    one = stats.create("REF 1, Ballistics 6, Physical Mastery 6, Enraged")
    calm = one.without_status(Name.ENRAGED)
    assert combat.hit_chance(combat.prepare_rolls(RIFLE, one, calm)) == Fraction(41, 144)
    helpless = replace(calm, knocked_out=True)
    assert combat.hit_chance(combat.prepare_rolls(RIFLE, one, helpless)) == Fraction(1, 2)


def test_a_pool_or_a_specialization_may_still_be_called_attack_or_defence():
    sheet = stats.create("Pool Defence Grid 4, Military Doctrine (Siege, Attack), Medicine (Aid)")
    assert str(stats.change(sheet, "Defence Grid 1").cybernetic_pools["Defence Grid"]) == "1/4"
    assert not sheet.attacks and survives(sheet)
