"""Hardware's tables, gear as it is written, and buying it."""

from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.hardware import catalogue, inventory, market, notation, protection, stats, threats
from rules.hardware.attributes import Attribute
from rules.hardware.items import Implant, Item
from rules.hardware.profile import Ammo, Effect
from rules.hardware.sheet import roll_up, swap_scores, validate_pc
from rules.hardware.stance import Feature
from rules.hardware.tags import TAGS, Tag
from tests.support.dice import Script

NIX = "AGL 11, BOD 9, CTR 12, ST 4"


def form(sheet):
    return tuple(map(str, (*stats.form_lines(sheet), stats.gear_lines(sheet))))


def nix(more=""):
    return stats.create(f"{NIX}, {more}")


def buy(sheet, text, *faces, free=False):
    order = market.read_order(text, sheet, (), free=free)
    return market.buy(sheet, order, Script(*faces), free=free).sheet


def test_all_twenty_tags_have_a_meaning():
    assert len(TAGS) == len(Tag) == 20
    assert {tag for tag, meaning in TAGS.items() if meaning.fiction} == {
        "loud",
        "quiet",
        "concealed",
    }


@pytest.mark.parametrize(
    ("text", "shown", "slots"),
    [
        ("Assault Rifle (d8, bulky, autofire)", None, 2),
        ("Vest (1 Armor, bulky)", None, 2),
        ("Photo (signed)", None, 1),
        ("vest ( Armour 1; _Bulky_ )", "vest (1 Armor, bulky)", 2),
        ("Razors (1d4+1d4 _piercing_)", "Razors (d4+d4, piercing)", 1),
        ("Shiv (D4, petty, rusty)", "Shiv (d4, petty, rusty)", 0),
        ("Stimpak (regain d6 STA)", "Stimpak", 1),
        ("Blackout (Module d6)", None, 1),
        ("overheat (d6)", "overheat (Module d6)", 1),
        ("machete", "Machete (d6)", 1),
        ("Cyberdeck", "Cyberdeck (+1 Damping, bulky)", 2),
    ],
)
def test_items_are_read_as_the_book_writes_them(text, shown, slots):
    item = catalogue.read_item(text)
    assert (str(item), item.slots) == (shown or text, slots)


def test_an_implants_lone_die_is_its_trigger_unless_it_is_a_weapon():
    redline = catalogue.read_thing("Redline (d6)")
    assert (redline.trigger, redline.profile.effect) == (6, Effect.REDLINE)
    assert catalogue.read_thing("Jets (d4)", "cyberware").trigger == 4
    for text in ("Monowire (d6)", "Spur (d6, piercing)", "Spur (damage d6)", "Fist (d6 unarmed)"):
        implant = catalogue.read_thing(text, "cyberware")
        assert (implant.trigger, implant.profile.dice) == (0, (6,))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Rifle (d8, bulkey)", "Did you mean bulky"),
        ("Rifle (d7)", "not a d7"),
        ("Rifle (2d6)", "one die"),
        ("Rifle (d6, d8)", "two dice"),
        ("Rifle (d6+d6+d6)", "0 to 2"),
        ("Rifle (d8, bulky, petty)", "both"),
        ("Rifle (d8, bulky", "closing bracket"),
        ("Vest (9 Armor)", "0 to 5"),
        ("Vest (1 Armor, 2 Armor)", "disagree"),
    ],
)
def test_brackets_that_make_no_sense_are_refused(text, words):
    with pytest.raises(Refusal, match=words):
        catalogue.read_thing(text)


def test_every_entry_is_found_by_name_and_is_written_as_it_is_read():
    assert len({ware.name for ware in catalogue.WARES}) == len(catalogue.WARES)
    for ware in catalogue.WARES:
        assert market.find_ware(ware.name.lower(), catalogue.WARES) is ware
        assert market.read_order(str(ware), nix(), ()) == [market.Line(ware)]
        if ware.thing and getattr(ware.thing, "kind", "") != "prototype":
            assert catalogue.read_thing(str(notation.write(ware.thing))) == ware.thing


def test_every_gun_fires_its_shelfs_ammo_and_every_melee_weapon_none():
    shelves = {"Handguns": "handgun", "Rifles": "rifle", "Shotguns": "shotgun", "Bows": "arrow"}
    for shelf, group in (shelves | {"Smart guns": "smart", "Melee": None}).items():
        for ware in catalogue.SHELVES[shelf]:
            profile = ware.item.profile
            assert profile.weapon and (profile.ammo, profile.ranged) == (group, bool(group)), ware
    assert catalogue.read_thing("Explosive Rifle Ammo").profile.ammo is Ammo.RIFLE


@pytest.mark.parametrize(
    ("name", "numbers", "weapon"),
    [
        ("Aero-Drone", (1, 0, 0, 6, 16, 10), ((4,), True)),
        ("Automated Turret", (4, 0, 0, 14, 0, 10), ((10,), True)),
        ("Chimera Tank", (5, 0, 0, 18, 8, 15), ((12,), True)),
        ("Corpo Operator", (1, 1, 8, 12, 14, 14), ((8,), True)),
        ("Cyberpsycho", (2, 1, 12, 16, 14, 4), ((8, 8), False)),
        ("Industrial Servitor", (3, 0, 0, 16, 6, 6), ((10,), False)),
        ("Metalhead Hound", (2, 0, 0, 12, 15, 8), ((8,), False)),
        ("Netrunner", (0, 2, 4, 8, 11, 16), None),
        ("Street Ganger", (0, 0, 4, 10, 12, 9), ((6,), False)),
    ],
)
def test_the_nine_threats(name, numbers, weapon):
    sheet = threats.THREATS[name].sheet
    scores = (sheet.scores[Attribute[a]].current for a in ("BOD", "AGL", "CTR"))
    stops = (protection.armor(sheet), protection.damping(sheet))
    assert (*stops, sheet.stamina.current, *scores) == numbers and not sheet.conditions
    arms = [(t.profile.dice, t.profile.ranged) for t in sheet.things if t.profile.weapon]
    assert arms[:1] == ([weapon] if weapon else [])
    assert (Feature.HARDENED in sheet.features) == (not sheet.stamina.maximum)
    assert stats.create("\n".join(form(sheet))) == sheet


def test_the_index_is_rolled_on_a_d4():
    assert threats.roll_index(Script(3, 2)) == ("Robotic", "Automated Turret")
    assert threats.roll_index(Script(4)) == ("Military", "Chimera Tank")
    assert sorted(n for names in threats.INDEX.values() for n in names) == list(threats.THREATS)


def test_stat_lines_load_as_they_are_pasted():
    psycho = stats.create(
        "2 Armor, 1 Damping, 12 STA, 16 BOD, 14 AGL, 4 CTR, arm blades (d8+d8), "
        "redline (d6, _cyberware_) or speedware (d8, _cyberware_)"
    )
    assert [i.trigger for i in psycho.cyberware] == [0, 6, 8]
    assert str(psycho.scores[Attribute.CTR]) == "4/4"
    cairn = stats.create("5 HP, 1 Armor, 11 STR, 9 DEX, 8 WIL, club (d6)")
    assert form(cairn)[:2] == (
        "AGL 9/9, BOD 11/11, CTR 8/8, ST 5/5",
        "Armor 1, Damping 0",
    )
    assert stats.create("AGL 11/11 · BOD 9/9 · CTR 12/12\nST 4 Knife (d6)") == nix("Knife (d6)")
    assert nix("Creds 1,200, Medkit").creds == 1200
    with pytest.raises(Refusal, match="needs an AGL"):
        validate_pc(stats.create("14 BOD, 10 CTR"))


def test_setting_gear_adds_corrects_and_removes_it():
    sheet = stats.change(
        nix("Creds 100, Knife (d4)"), "Knife (d6), Redline (d6), Creds +500, ST -1"
    )
    assert [str(thing) for thing in sheet.things] == ["Knife (d6)", "Redline (Trigger d6)"]
    assert (sheet.creds, sheet.stamina.current, sheet.scores[Attribute.CTR].maximum) == (600, 3, 11)
    assert not stats.change(sheet, "knife (none), Redline (none)").things
    with pytest.raises(Refusal, match="12 slots"):
        nix("Tent (bulky), " * 6)


def test_gear_stored_as_a_bare_name_stays_as_it_was_through_the_form():
    old = (Item("Vest (1 Armor, bulky)"), Item("Helmet"), Item("Nuts, bolts (d6"))
    sheet = replace(nix("Armor 1"), items=old, cyberware=(Implant("Subdermal Armor"),))
    text = "\n".join((*form(sheet), "Rope (gear)"))
    assert stats.rewrite(sheet, text) == replace(sheet, items=(*old, Item("Rope")))
    assert stats.rewrite(sheet, f"{NIX}, Armor 1") == sheet and protection.armor(sheet) == 1


@pytest.mark.parametrize(
    ("gear", "armor", "melee", "ranged", "damping"),
    [
        ("Kevlar Vest, Combat Jacket", 1, 1, 1, 0),
        ("Kevlar Vest, Helmet, Akuma Monoblade Katana", 2, 3, 2, 0),
        ("Armor 1, Assault Suit, Helmet, Riot Shield, Kinetic Barrier", 3, 3, 3, 0),
        ("Kinetic Barrier, Akuma Deepdive Netsuit, Self ICE", 1, 1, 2, 2),
        ("Kinetic Barrier, Kevlar Vest, Helmet", 2, 2, 3, 0),
        ("Damping 1, Onosen VIII Cyberdeck, Neural Implant", 0, 0, 0, 3),
        ("Hardened, Armor 4, Helmet, Riot Shield", 5, 5, 5, 0),
        ("Kinetic Barrier, Helmet, Shredded 1", 0, 0, 2, 0),
    ],
)
def test_protection_follows_from_gear(gear, armor, melee, ranged, damping):
    sheet = nix(gear)
    found = [protection.armor(sheet, reach) for reach in ("", "melee", "ranged")]
    assert (*found, protection.damping(sheet)) == (armor, melee, ranged, damping)


def test_an_order_is_read_as_people_type_it():
    order = market.read_order(
        "Medkit x2, 2 frags; akuma standard, 3× Rifle Ammo, Cyberdeck+, Shredder Rounds, katana",
        nix(),
        (),
    )
    assert [(line.ware.name, line.price) for line in order] == [
        ("Medkit", 200),
        ("Frag", 300),
        ("Akuma Standard Pistol", 800),
        ("Rifle Ammo", 450),
        ("Cyberdeck+", 10_000),
        ("Shredder Handgun Ammo", 550),
        ("Akuma Monoblade Katana", 1000),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Medkit, Helmet", "1,100 Creds, and they have 1,000: 100 short"),
        ("Sledgehammer x6", "12 slots, with 10 free: 2 short"),
        ("Assault Rifle", "could be"),
        ("Medkt", "Did you mean Medkit"),
        ("Medkit x0", "1 to 99"),
        ("Machete (d12)", "The market has Machete"),
        ("Flatline Engram", "not for sale"),
        ("Rubber Rounds", "which guns"),
        (" , ", "Name what to buy"),
    ],
)
def test_an_order_is_refused_whole(text, words):
    with pytest.raises(Refusal, match=words):
        buy(nix("Creds 1000"), text)


def test_implants_cost_what_they_say_and_surgery_rolls_anew():
    sheet = buy(nix("Creds 200000"), "Glamour Hair, Omnihand x3, Self ICE x2")
    assert sheet.creds == 200_000 - 350 - 1500 - 10_000 and protection.damping(sheet) == 2
    assert str(sheet.scores[Attribute.CTR]) == "9/9" and "3 tools" in str(sheet.cyberware[1])
    assert str(buy(sheet, "Cerebral Overhaul", 6, 5, 4).scores[Attribute.CTR]) == "12/12"
    borg = buy(nix(), "Full Body Conversion, Armored Van", free=True)
    assert form(borg)[0] == "AGL 11/11, BOD 20/20, CTR 6/6, ST 4/4"
    assert protection.armor(borg) == 3 and not borg.slots_used


def test_the_swap_outlasts_cyberware_which_goes_on_costing_ctr():
    sheet = roll_up(Script(1, 1, 1, 2, 3, 4, 6, 6, 6, 5)).sheet
    fitted = inventory.install(sheet, Implant("Eye")).sheet
    swapped = swap_scores(fitted, Attribute.AGL, Attribute.CTR).sheet
    assert form(swapped)[0] == "AGL 18/18, BOD 9/9, CTR 2/2, ST 5/5" and not swapped.may_swap
