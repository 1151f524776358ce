"""A Blade Runner actor from Foundry."""

import copy
from contextlib import suppress

import pytest

from cogs.rundown import foundry
from rules.biography import Biography
from rules.errors import Refusal
from rules.pool import Pool
from rules.rundown import stats
from rules.rundown.sheet import Reserve
from tests.support.foundry import actor, item, weapon

RATINGS = "STR B, AGI A, INT C, EMP D, Close Combat C, Firearms B, Medical Aid A"
TOUGH = item("Tough", "specialty", modifiers={"0": {"name": "capacity.health", "value": "+1"}})
ARMED = actor(
    weapon("Blaster (PK-D)", "firearms", ("Slug", 2, 12), ("Sonic", "1", "8")),
    weapon("Knife", "closeCombat", ("Stab", 1, 8)),
    weapon("Knife", "closeCombat", ("Stab", 1, 0)),
    weapon("Flare", "force", ("Throw", 0, 6), type="explosive"),
    weapon("Grenade", "force", ("Throw", 3, 10), type="explosive", qty=0),
    item("Old pipe", "weapon", skill="force", damage=2, crit=6),
    item("Coat", "armor", armor=6),
    item("Vest", "armor", armor="8"),
    item("Plate", "armor", armor=12, qty=0),
    item("Lighter", "generic"),
    item("Limp", "injury", modifiers={"0": {"name": "skill.mobility", "value": "-1"}}),
    archetype="doxie",
    metaCurrencies={"promotion": 2, "chinyen": 0},
)


def test_a_plain_actor_leaves_nothing_out():
    read = foundry.read_actor(actor())
    assert read.sheet == stats.create(f"{RATINGS}, Health 4")
    assert (read.name, read.npc, read.left_out) == ("Vesna", False, [])
    assert foundry.read_actor(actor(subtype="npc")).npc


@pytest.mark.parametrize(
    ("items", "system", "health", "resolve"),
    [
        ((), {"nature": "replicant"}, Pool(4, 8), Pool(2, 2)),
        ((), {"nature": "n8"}, Pool(4, 7), Pool(3, 3)),
        ((TOUGH,), {"health": {"value": 7, "max": 4}}, Pool(7, 7), Pool(4, 4)),
        ((), {"health": {"value": 0, "mod": 9}}, Pool(0, 10), Pool(4, 4)),
        ((), {"resolve": {"value": 4, "mod": None, "permanentLoss": -1}}, Pool(4, 6), Pool(3, 3)),
    ],
)
def test_maxima_are_those_that_foundry_shows(items, system, health, resolve):
    sheet = foundry.read_actor(actor(*items, **system)).sheet
    assert (sheet.pool(Reserve.HEALTH), sheet.pool(Reserve.RESOLVE)) == (health, resolve)
    assert sheet.replicant == ("nature" in system)


@pytest.mark.parametrize("blank", [0, "0", None])
def test_a_blank_rating_takes_its_default_and_is_named(blank):
    document = actor(skills={"tech": {"value": blank}, "force": {"value": 10}})
    document["system"]["attributes"] |= {"emp": {"value": blank}, "mvr": {"value": blank}}
    read = foundry.read_actor(document)
    assert read.sheet == stats.create("STR B, AGI A, INT C, EMP C, Force B, Health 4")
    assert list(map(str, read.left_out)) == [
        "Blank ratings, which take their defaults: EMP C and Tech D"
    ]


def test_an_attack_takes_the_skill_of_the_action_with_its_name():
    knife = weapon("Knife", "closeCombat", ("Stab", 1, 8), ("Throw", 1, 6))
    knife["system"]["actions"]["c"] = {"type": "skill", "name": "Throw", "skill": "firearms"}
    assert str(stats.attack_and_armor_lines(foundry.read_actor(actor(knife)).sheet)) == (
        "Attack Knife Stab (Hand-to-Hand, vs Hand-to-Hand, damage 1, crit d8)\n"
        "Attack Knife Throw (Firearms, damage 1, crit d6)"
    )


def test_weapons_become_attacks_and_the_rest_is_named():
    read = foundry.read_actor(ARMED)
    assert str(stats.attack_and_armor_lines(read.sheet)).splitlines() == [
        "Attack Blaster PK-D Slug (Firearms, damage 2, crit d12)",
        "Attack Blaster PK-D Sonic (Firearms, damage 1, crit d8)",
        "Attack Knife (Hand-to-Hand, vs Hand-to-Hand, damage 1, crit d8)",
        "Attack Knife 2 (Hand-to-Hand, vs Hand-to-Hand, damage 1)",
        "Attack Old pipe (Force, damage 2, crit d6)",
        "Armor C",
    ]
    assert list(map(str, read.left_out)) == [
        "Flare: it deals no damage",
        "Grenade: none are carried",
        "Armor other than the best that is carried: Coat and Plate",
        "Modifiers to rolls, from: Limp",
        "Their weapons' ranges",
    ]
    assert (read.sheet.gear, read.sheet.injuries) == (("Lighter",), ("Limp",))
    many = foundry.read_actor(actor(*[weapon("Dart", "firearms", ("", 1, 6))] * 13))
    assert len(many.sheet.attacks) == 12 and "holds 12 attacks" in str(many.left_out[0])


@pytest.mark.parametrize(
    ("document", "words"),
    [
        ({"name": "Spinner", "system": {"maneuverability": 12, "hull": {}}}, "vehicle"),
        (actor(skills={"tech": {"value": 7}}), "tech is 7"),
        (actor(attributes={"str": {"value": 8}}), "no AGI, INT and EMP"),
        (actor(nature="android"), "system.nature"),
    ],
)
def test_an_actor_that_cannot_be_a_sheet(document, words):
    with pytest.raises(Refusal, match=words):
        foundry.read_actor(document)


def test_any_value_in_any_place_is_read_or_refused():
    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key]) if isinstance(value[key], dict | list) else ()

    document = copy.deepcopy(ARMED)
    for holder, key in list(places(document)):
        usual = holder[key]
        for holder[key] in (None, "", "(;)", -1, 10**30, 1.5, [], {}):
            with suppress(Refusal):
                read = foundry.read_actor(document)
                assert (
                    not read
                    or stats.create("\n".join(map(str, stats.lines(read.sheet)))) == read.sheet
                )
        holder[key] = usual
    assert foundry.read_actor([]) is foundry.read_actor({"system": {"attributes": {}}}) is None


def test_points_lists_and_biography_come_too():
    document = actor(item("Tough", "specialty"), item("Eye", "upgrade"))
    document["system"] |= {
        "archetype": "cityspeaker",
        "metaCurrencies": {"promotion": 3, "humanity": "1", "chinyen": 0},
        "bio": {"home": "Sector 5", "keyMemory": "<p>A horse &amp; snow</p>"},
        "signatureItem": {"name": "Lighter"},
    }
    read = foundry.read_actor(document)
    typed = "Promotion 3, Humanity 1; Specialties: Tough; Gear: Eye, Lighter"
    assert read.sheet == stats.change(foundry.read_actor(actor()).sheet, typed)
    assert read.biography == Biography("Cityspeaker\nHome: Sector 5", "Key memory: A horse & snow")
    assert not read.left_out
