"""A side's turn, tag by tag, with Wounds, scars and morale."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from rules.errors import Refusal
from rules.hardware import (
    catalogue,
    fight,
    hacks,
    harm,
    hits,
    inventory,
    morale,
    protection,
    recovery,
    scars,
    stats,
    statuses,
    turn,
    weapons,
)
from rules.hardware.attacks import Attack
from rules.hardware.attributes import Attribute
from rules.hardware.deeds import Deed
from rules.hardware.events.harm import Protected
from rules.hardware.events.recovery import NoRecovery
from rules.hardware.harm import Harm
from rules.hardware.items import Item
from rules.hardware.profile import Profile
from rules.hardware.stance import State
from rules.hardware.tags import Tag
from rules.hardware.threats import THREATS
from tests.support.dice import Script

SCORES = "AGL 11, BOD 18, CTR 12, ST 20"


def someone(more="", cover="none", scores=SCORES):
    return statuses.set_cover(stats.create(f"{scores}, {more}"), cover).sheet


def hurt(sheet, sort, amount):
    return inventory.add_burdens(sheet, [harm.injury_for(sort, amount)]).sheet


class Played:
    """One turn of `a`, and any others, against the NPC `z`."""

    def __init__(self, sheets, deeds, faces, npcs="z", **options):
        dice = Script(*faces)
        fighters = {k: turn.Fighter(k.upper(), sheet, k in npcs) for k, sheet in sheets.items()}
        result = turn.resolve(fighters, deeds, dice, **options)
        assert not dice.faces
        self.sides, self.sheets = dice.sides, result.sheets
        self.a, self.z = result.sheets["a"], result.sheets["z"]
        self.events = [event for entry in result.entries for event in entry.events]
        self.text = " ".join(str(event.text) for event in self.events)
        self.taken = sum(e.taken for e in self.events if isinstance(e, Protected))


def attack(a, z, *faces, smoke=False, npcs="z", **how):
    declared = Attack(weapons.list_weapons(a)[0].name, **how)
    deed = Deed("a", "attack", ("z",), attack=declared)
    return Played({"a": a, "z": z}, [deed], faces, npcs, smoke=smoke)


def brute_force(pool, target):
    """The book's steps, tried every way: give up some of the 4s or more, and take the highest."""
    spare = [at for at, die in enumerate(pool) if die.face >= 4]
    armor, cover, results = protection.armor(target), target.stance.cover, []
    for given_up in (each for n in range(len(spare) + 1) for each in combinations(spare, n)):
        left = [die for at, die in enumerate(pool) if at not in given_up]
        for die in (die for die in left if die.face == max(d.face for d in left)):
            tags = die.weapon.tags
            stops = cover * (Tag.SMART not in tags) + armor * (Tag.PIERCING not in tags)
            results.append(max(0, die.face + len(given_up) - stops))
    return max(results)


def test_the_pools_best_arrangement_equals_brute_force():
    rng, unusual = random.Random(14), 0
    targets = [someone(f"Armor {n}", c) for n in range(6) for c in ("none", "light", "heavy")]
    tags = (Tag.PIERCING, Tag.SMART, Tag.SHRED, Tag.SHOCK)
    for _ in range(2000):
        target = rng.choice(targets)
        pool = [
            hits.Die(
                rng.randint(1, rng.choice((4, 6, 8, 12))),
                Profile(tags=tuple(tag for tag in tags if rng.random() < 0.25)),
            )
            for _ in range(rng.randint(1, 6))
        ]
        way = hits.best_arrangement(pool, target)
        assert harm.apply_protection(target, way.harm_to(target)).taken == brute_force(pool, target)
        unusual += way.die.face < max(die.face for die in pool)
    assert unusual > 100


@pytest.mark.parametrize(
    ("gear", "how", "target", "cover", "faces", "sides", "taken", "words"),
    [
        ("Gun (d6)", {"edges": 2}, "", "none", [9], [10], 9, "2 Edges"),
        ("Gun (d10)", {"edges": 3}, "", "none", [9], [12], 9, "d12"),
        ("Gun (d10)", {"edges": 3, "impaired": True}, "", "none", [3], [4], 3, "Impaired"),
        ("Blades (d8+d8)", {}, "", "none", [5, 7], [8, 8], 7, "d8+d8"),
        ("Gun (d6), Axe (d8)", {"second": "Axe"}, "", "none", [6, 4], [6, 8], 6, "Gun and Axe"),
        ("Gun (d8, autofire)", {"mode": "autofire"}, "", "none", [5, 7], [8, 8], 8, "1 Assist"),
        ("Gun (d6, impact)", {"close": True}, "", "none", [8], [8], 8, "Edge (impact)"),
        ("Gun (d6, impact)", {}, "", "none", [6], [6], 6, "d6"),
        ("Gun (d6, piercing)", {}, "Armor 3", "light", [4], [6], 3, "piercing"),
        ("Gun (d6, smart)", {}, "Armor 1", "heavy", [4], [6], 3, "smart"),
        ("Gun (d6, destructive)", {}, "", "heavy", [4], [6], 2, "gone (destructive)"),
        ("Gun (d6)", {}, "", "heavy", [4], [6], 2, "down to light"),
        ("Axe (d6)", {}, "Sword (d6, parry)", "none", [4], [6], 3, "with parry"),
        ("Gun (d6)", {}, "Sword (d6, parry)", "none", [4], [6], 4, "d6"),
        ("Gun (d6)", {}, "Kinetic Barrier", "none", [4], [6], 2, "Kinetic Barrier"),
        ("Gun (d6, shred)", {}, "Armor 2", "none", [3], [6], 1, "Armor 2 becomes 1"),
        ("Rod (d4, shock)", {}, "", "none", [2, 19], [4, 20], 2, "Prone"),
        ("Taser", {}, "", "none", [19], [20], 0, "Prone"),
        ("Flashbang", {}, "Chronoware", "none", [12, 15], [20, 20], 0, "Blinded"),
        ("Gun (d6, unreliable)", {}, "", "none", [1], [6], 1, "jams"),
        ("Gun (d6, suppress)", {"mode": "suppress"}, "", "none", [13], [20], 0, "Suppressed"),
        ("Gun (d6, loud), Silencer", {}, "", "none", [2], [6], 2, "loud · quiet"),
        ("Rifle (d6), Armor Piercing Rifle Ammo", {}, "Armor 3", "none", [2], [6], 2, "piercing"),
        ("Rifle (d6), EMP Round", {"ammo": "EMP Round"}, "", "none", [2, 13], [6, 20], 2, "down"),
        ("Gun (d8)", {}, "Evasive", "none", [4], [4], 4, "Impaired (Evasive)"),
        ("Axe (d8)", {}, "Evasive", "none", [8], [8], 8, "d8"),
        ("Gun (d8)", {}, "Squad", "none", [4], [4], 4, "against a Squad"),
        ("Frag", {}, "Squad", "none", [6], [6], 6, "One Frag is used up"),
        ("Squad, Gun (d6)", {}, "", "none", [8], [8], 8, "Edge (Squad) · blast"),
    ],
)
def test_what_bears_on_an_attack_is_applied_and_named(
    gear, how, target, cover, faces, sides, taken, words
):
    played = attack(someone(gear), someone(target, cover), *faces, **how)
    assert (played.sides, played.taken) == (sides, taken) and words in played.text, played.text


def test_what_impairs_the_attacker():
    gunner = someone("Gun (d10), Redline")
    frenzied = hacks.use_trigger(
        gunner, hacks.list_triggers(gunner)[0], Script(2), npc=False
    ).outcome.sheet
    pinned = statuses.set_status(gunner, "suppressed", on=True).sheet
    for sheet in (someone("Gun (d10)", "heavy"), hurt(gunner, "wound", 5), frenzied, pinned):
        assert attack(sheet, someone(), 4).sides == [4]
    assert (
        attack(gunner, frenzied, 4).sides == attack(gunner, someone(), 4, smoke=True).sides == [4]
    )
    after_two = fight.begin_turn(fight.begin_turn(frenzied))
    assert attack(after_two, someone(), 9).sides == [10]


def test_aim_gives_the_highest_face_after_edges_for_one_turn():
    sheets = {"a": someone("Rifle (d8), Scope"), "z": someone()}
    aiming = fight.end_turn(Played(sheets, [Deed("a", "aim", ("z",))], []).a, aimed=True)
    played = attack(aiming, someone())
    assert played.taken == 10 and "accurate" in played.text and not played.a.stance.aim
    assert attack(fight.end_turn(aiming, aimed=False), someone(), 3).sides == [8]


def test_a_blast_rolls_for_each_target_and_nothing_else_has_several():
    sheets = {"a": someone("Frag, Axe (d6)"), "y": someone(), "z": someone()}
    played = Played(sheets, [Deed("a", "attack", ("y", "z"), attack=Attack("Frag"))], [2, 5])
    assert [played.sheets[key].stamina.current for key in "yz"] == [18, 15]
    axe = Deed("a", "attack", ("y", "z"), attack=Attack("Axe"))
    assert "Only a blast" in Played(sheets, [axe], []).text


def test_a_jam_a_static_weapon_and_an_empty_one_cannot_fire():
    jammed = attack(someone("Gun (d6, unreliable)"), someone(), 1).a
    assert "jammed" in attack(jammed, someone()).text
    cleared = Played({"a": jammed, "z": someone()}, [Deed("a", "unjam")], []).a
    assert attack(cleared, someone(), 3).taken == 3
    assert "static" in attack(someone("Gun (d6, static)"), someone(), moved=True).text
    once = attack(someone("Shotgun (d4, reload), Shotgun Ammo"), someone(), 2).a
    twice = attack(once, someone(), 2).a
    assert once.slots_used == 1 and "is empty" in attack(twice, someone()).text


def test_the_ammo_check_and_a_change_of_ammo():
    sheet = someone("Rifle (d8, autofire), Rifle Ammo, Shredder Rifle Ammo")
    fired = attack(sheet, someone(), 2, 3, mode="autofire").a
    assert fight.stand_down(fired, Script(3, 11)).sheet == sheet
    assert [i.name for i in fight.stand_down(fired, Script(3, 12)).sheet.items[1:]] == [
        "Shredder Rifle Ammo"
    ]
    changed = attack(fired, someone(), 2, ammo="Shredder Rifle Ammo")
    assert "One Rifle Ammo is used up" in changed.text
    dry = fight.stand_down(attack(someone("Pistol (d6)"), someone(), 2).a, Script(20)).sheet
    assert dry.items[0].wear.empty
    assert not attack(sheet, someone(), 2, npcs="az").a.items[0].wear.fired


def test_a_weapon_stored_as_a_bare_name_attacks_with_the_die_in_it():
    sheet = replace(someone(), items=(Item("Pistol (d6)"), Item("Odd (d7)")))
    assert attack(sheet, someone(), 5).taken == 5 and len(weapons.list_weapons(sheet)) == 1


def test_the_threats_special_rules():
    hound, gunner = THREATS["Metalhead Hound"].sheet, someone("Gun (d10, shred)")
    first = attack(gunner, hound, 5)
    second = attack(gunner, first.z, 5)
    assert first.z.stance.quarry == "a" and "Hardened" in second.text
    assert attack(gunner, second.z, 2, 20).z.dead
    turret = THREATS["Automated Turret"].sheet
    assert State.BLINDED in attack(someone("Flashbang"), turret).z.stance.states
    victim = someone("Rope (gear), Lamp (gear)", scores="AGL 9, BOD 12, CTR 9, ST 0")
    mugged = attack(THREATS["Street Ganger"].sheet, victim, 3, 20, 2, npcs="a").z
    assert [item.name for item in mugged.items] == ["Rope", "Minor Wound"]
    assert attack(THREATS["Cyberpsycho"].sheet, victim, 1, 2, 20, npcs="a").z.deprived
    sheets = {"a": THREATS["Netrunner"].sheet, "z": victim}
    burnt = Played(sheets, [Deed("a", "hack", ("z",), "Overheat")], [3, 20], "a").z
    assert burnt.scores[Attribute.BOD].current == 9 and State.HIJACKED in burnt.stance.states
    squad = attack(someone("Frag"), someone("Squad", scores="AGL 9, BOD 9, CTR 9, ST 0"), 2, 20).z
    assert squad.down and not squad.dead


def test_hacks_do_what_their_numbers_say():
    def hack(user, target, module, *faces):
        return Played({"a": user, "z": target}, [Deed("a", "hack", ("z",), module)], faces)

    user, drone = someone("System Shock"), THREATS["Aero-Drone"].sheet
    assert hack(user, drone, "System Shock", 3).z.scores[Attribute.BOD].current == 4
    assert hack(user, someone("Damping 1, Armor 3"), "System Shock", 3).z.stamina.current == 18
    helped = inventory.carry(user, catalogue.find_ware("Flatline Engram").item).sheet
    for sheet, left in ((helped, (18, 15)), (hurt(user, "strain", 7), (15, 18))):
        played = hack(sheet, someone(), "System Shock", 2, 5)
        assert (played.a.stamina.current, played.z.stamina.current) == left


def test_cyberware_does_what_its_numbers_say():
    def triggered(gear, at=0):
        sheet = someone(gear) if isinstance(gear, str) else gear
        return hacks.use_trigger(
            sheet, hacks.list_triggers(sheet)[at], Script(1), npc=False
        ).outcome.sheet

    locked = attack(triggered("Gun (d6), Cybereyes"), someone(), 8)
    assert "Cybereyes" in locked.text and attack(locked.a, someone(), 6).sides == [6]
    assert attack(someone("Gun (d6)"), triggered("Kinetic Barrier"), 6).taken == 3
    assert attack(someone("Frag"), triggered("Chronoware"), 6).taken == 0
    assert attack(someone("Gun (d6)"), triggered("Chronoware"), 6).taken == 6
    dodger = triggered('Experimental "Martinez" Speedware', 1)
    assert attack(someone("Gun (d6)"), dodger, 6).taken == 0
    numb = triggered(hurt(someone("Gun (d6), Pain Editor"), "wound", 5))
    assert attack(numb, someone(), 6).sides == [6]
    boosted = someone("Adrenal Booster", scores="AGL 9, BOD 12, CTR 9, ST 4")
    assert (
        harm.apply_harm(boosted, Harm(6), Script(2, 3), npc=False).outcome.sheet.stamina.current
        == 3
    )


def test_the_first_round():
    def acts(gear, *faces):
        return fight.roll_first_turn(someone(gear), Script(*faces)).acts

    assert acts("", 11) and not acts("", 12) and acts("Speedware, Sledgehammer")
    assert not acts("Sledgehammer") and not acts("Heavy ExoSuit")
    assert acts("Machete, Sledgehammer", 3)


def test_wounds_and_strain_deprive_and_kill_but_do_not_stop_their_own_care():
    lethal, serious = hurt(someone(), "wound", 11), hurt(someone(), "strain", 5)
    assert lethal.is_deprived and recovery.rest(lethal, "night").of(NoRecovery)
    assert not recovery.rest(lethal, "week").sheet.is_deprived
    assert harm.apply_harm(lethal, Harm(21), Script(20), npc=False).outcome.sheet.dead
    assert recovery.rest(serious, "short").of(NoRecovery)
    slept = recovery.rest(serious, "night").sheet
    assert slept.items and not slept.is_deprived
    stored = replace(someone(), items=(Item("Lethal Wound", "wound"),))
    assert not stored.is_deprived and not scars.due(recovery.rest(stored, "week").sheet)
    assert str(harm.injury_for("wound", 5, "gunshot")) == "Serious Wound (Lodged projectile)"


@pytest.mark.parametrize(
    ("sort", "amount", "faces", "expected"),
    [
        ("wound", 3, [5], "AGL 9/9, BOD 9/9, CTR 9/9, ST 5/5"),
        ("wound", 3, [2], "AGL 9/9, BOD 9/9, CTR 9/9, ST 3/3"),
        ("wound", 5, [3, 6, 6, 6], "AGL 9/9, BOD 10/10, CTR 9/9, ST 3/3"),
        ("wound", 5, [4, 1, 1, 6], "AGL 8/8, BOD 9/9, CTR 9/9, ST 3/3"),
        ("wound", 7, [5, 6], "AGL 9/9, BOD 9/9, CTR 9/9, ST 11/11"),
        ("wound", 9, [6, 5, 5, 5], "AGL 15/15, BOD 9/9, CTR 9/9, ST 3/3"),
        ("wound", 11, [1, 1, 2], "AGL 9/9, BOD 9/9, CTR 9/9, ST 4/4"),
        ("strain", 3, [6], "AGL 9/9, BOD 9/9, CTR 9/9, ST 6/6"),
        ("strain", 5, [4, 4, 4], "AGL 9/9, BOD 9/9, CTR 10/10, ST 3/3"),
        ("strain", 7, [3, 2, 2], "AGL 9/9, BOD 9/9, CTR 9/9, ST 4/4, Craven"),
        ("strain", 9, [4, 4, 4], "AGL 9/9, BOD 9/9, CTR 12/12, ST 3/3, Changed"),
        ("strain", 11, [4, 4, 4], "AGL 9/9, BOD 9/9, CTR 9/9, ST 12/12, Cold"),
    ],
)
def test_only_the_worst_leaves_a_scar_once_all_have_healed(sort, amount, faces, expected):
    sheet = hurt(hurt(someone(scores="AGL 9, BOD 9, CTR 9, ST 3"), sort, amount), sort, 1)
    with pytest.raises(Refusal):
        scars.roll(sheet, Script())
    after = scars.roll(recovery.rest(sheet, "week").sheet, Script(*faces)).sheet
    marks = (mark.partition(":")[0] for mark in after.scars)
    assert ", ".join((str(stats.form_lines(after)[0]), *marks)) == expected and not scars.due(after)


def test_a_fights_morale_fires_once_for_each_trigger_on_the_best_ctr():
    foes = {key: someone(scores=f"AGL 9, BOD 9, CTR {n}, ST 1") for n, key in enumerate("abcde", 8)}
    state, saves = morale.Morale(), []
    for key in "edcb":
        foes[key] = replace(foes[key], killed=True)
        state, nerves = morale.check_morale(state, foes, Script(1))
        saves.append([(nerve.check.save.score, nerve.check.reasons) for nerve in nerves])
    assert saves == [[(11, ("the first casualty",))], [], [(9, ("half lost",))], []]
    lone, pair = {"a": foes["a"]}, {"a": foes["a"], "f": foes["a"]}
    assert morale.check_morale(morale.Morale(), lone, Script(9), spent="a")[1][0].keys == ("a",)
    assert not morale.check_morale(morale.Morale(), pair, Script(), spent="a")[1]


def test_rubber_never_kills_and_an_emp_stops_machines_and_cyberware():
    frail = someone(scores="AGL 9, BOD 6, CTR 9, ST 2")
    subdued = attack(someone("Rifle (d10), Rubber Rifle Ammo"), frail, 10).z
    assert subdued.down and not subdued.dead
    zapper, turret = someone("Rifle (d6), EMP Round"), THREATS["Automated Turret"].sheet
    assert attack(zapper, turret, 1, 20, ammo="EMP Round").z.down
    zapped = attack(zapper, someone("Kinetic Barrier, Arm Blades"), 1, 20, ammo="EMP Round").z
    assert not (zapped.down or protection.armor(zapped, "ranged") or weapons.list_weapons(zapped))


def test_an_aim_is_for_the_next_turn_a_slow_weapon_for_the_second_and_a_turret_never_runs():
    sheets = {"a": someone("Gun (d6), Sledgehammer"), "z": someone()}
    both = [Deed("a", "aim", ("z",)), Deed("a", "attack", ("z",), attack=Attack("Gun"))]
    played = Played(sheets, both, [2])
    assert played.taken == 2 and played.a.stance.aim == "z"
    assert [fight.too_slow(played.a, Attack(w)) for w in ("Gun", "Sledgehammer")] == [False, True]
    foes = {"t": THREATS["Automated Turret"].sheet, "g": replace(someone(), killed=True)}
    assert not morale.check_morale(morale.Morale(), foes, Script())[1]
