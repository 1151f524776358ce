"""Scores, counts and dice, as people write them, are read, named as not applied, or refused."""

import re
from dataclasses import astuple
from random import Random

import pytest

from cogs.hardware.cards.sheet import SHEETS as HARDWARE
from cogs.lanerunner.cards.sheet import SHEETS as LANERUNNER
from cogs.rundown.cards.sheet import SHEETS as BLADE_RUNNER
from rules.errors import Refusal
from rules.hardware import catalogue, protection
from rules.hardware.attributes import Attribute
from rules.remarks import read_with_remarks
from tests.rules.test_pasted_pages import read as read_page

NIX = "AGL 11, BOD 9, CTR 12, ST 4"
RAT = "ST 4, BOD 8, AGL 9, CTR 7"
CAIRN = "4 HP, 8 STR, 9 DEX, 7 WIL"


def told(reading):
    return " ".join(map(str, reading.remarks))


@pytest.mark.parametrize(
    ("game", "typed", "clean", "remark"),
    [
        (HARDWARE, "3 HP, 8 STR, 7 WIL", "ST 3, BOD 8, AGL 10, CTR 7", "average: AGL 10."),
        (HARDWARE, "HP 3, DEX 12", "ST 3, BOD 10, AGL 12, CTR 10", "BOD 10 and CTR 10"),
        (HARDWARE, "3 STA, 8 BOD, 7 CTR", "ST 3, BOD 8, AGL 0, CTR 7", "fail every AGL save"),
        (HARDWARE, "8 STR, 9 DEX, 7 WIL", "ST 0, BOD 8, AGL 9, CTR 7", "no ST"),
        (HARDWARE, "4 HP, 8 STR, 9 DEX, 7 CHA", RAT, "CHA is read as CTR"),
        (HARDWARE, "4HP, 1 Armor 8 STR, 9 DEX, 7 WIL", f"{RAT}, Armor 1", ""),
        (HARDWARE, "4hp. Armor 1 8 STR / DEX 9 7 WIL awl d4", f"{RAT}, Armor 1, awl (d4)", ""),
        (HARDWARE, f"2 Armor (plates), {CAIRN}", f"{RAT}, Armor 2", "“plates” is not applied"),
        (HARDWARE, f"{NIX}, Damping 1 (earplugs)", f"{NIX}, Damping 1", "earplugs"),
        (HARDWARE, f"{CAIRN}, 2 Armor, mail (2 Armor)", f"{RAT}, mail (2 Armor)", "2 in all"),
        (HARDWARE, f"{CAIRN}, axe (d8+2)", f"{RAT}, axe (d8)", "“+2” is not applied"),
        (HARDWARE, f"{NIX}, axe 1d8 - 1", f"{NIX}, axe (d8)", "“- 1” is not applied"),
        (HARDWARE, f"{NIX}, axe (d8 fire)", f"{NIX}, axe (d8, fire)", "“fire” is not applied"),
        (HARDWARE, f"{NIX}, axe [d8], awl: d4", f"{NIX}, axe (d8), awl (d4)", ""),
        (HARDWARE, f"{CAIRN}, maul (2d8, blast)", f"{RAT}, maul (d8+d8, blast)", "2d8"),
        (HARDWARE, f"{CAIRN}, 1d3 nip", f"{RAT}, nip (d4)", "read as “nip (d4)”"),
        (HARDWARE, f"{CAIRN}, tusk, (d6) detachment", f"{RAT}, tusk (d6), Squad", ""),
        (HARDWARE, f"{NIX}, Medkit x2", f"{NIX}, Medkit, Medkit", ""),
        (HARDWARE, f"{NIX}, two Medkits, Frag (1)", f"{NIX}, Medkit, Medkit, Frag", ""),
        (HARDWARE, f"{NIX}, Awl x2 (d4)", f"{NIX}, Awl (d4), Awl (d4)", ""),
        (HARDWARE, f"{NIX}, Gear: 2× Rope", f"{NIX}, Rope (gear), Rope (gear)", ""),
        (HARDWARE, f"{NIX}, Gear: 9 m cable", f"{NIX}, 9 m cable (gear)", "“9” is not applied"),
        (LANERUNNER, "3BOD, 4 DEX 5 Medicine (Triage)", "BOD 3, DEX 4, Medicine 5 (Triage)", ""),
        (LANERUNNER, "2 Armour (plates)", "Armour torso 2", "“plates” is not applied"),
        (LANERUNNER, "Armour 2 (left arm)", "Armour left arm 2", ""),
        (LANERUNNER, "BOD 3, Ballistics 0", "BOD 3", "Ballistics 0 is raised to 1"),
        (LANERUNNER, "Reason 4 (Logic 6)", "Reason 4 (Logic 6)", "“6” is not applied"),
        (LANERUNNER, "BOD 3\nSulks for 2 days.", "BOD 3", "“Sulks for 2 days.” is left out"),
        (BLADE_RUNNER, "STR B, Firearms 0", "STR B", "Firearms 0 is raised to D"),
        (BLADE_RUNNER, "Armor C (vest)", "Armor C", "“vest” is not applied"),
        (BLADE_RUNNER, "STR B\nFears fire", "STR B", "“Fears fire” is left out"),
    ],
    ids=lambda value: getattr(value, "game", None),
)
def test_a_line_is_read_and_says_what_it_assumed(game, typed, clean, remark):
    read = game.read(typed, npc=True)
    assert read.value == game.read(clean, npc=True).value
    assert remark in told(read) and bool(remark) == bool(read.remarks)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("4 HP, 8-12 STR", "8-12 STR"),
        ("4 HP, 8 SRT, 9 DEX", "SRT"),
        ("4 HP, X STR", "X STR"),
        ("4 HP, (1 Armor), 8 STR", "1 Armor"),
        (f"{CAIRN}, Hardend", "Hardened"),
        (f"{CAIRN}, axe (d7)", "d7"),
        (f"{CAIRN}, axe ((d8)", "pair up"),
        (f"{NIX}, axe (2d8)", "one die"),
        (f"{NIX}, Medkit x0", "from 1"),
        (f"{NIX}, Medkit x11", "11 slots"),
        ("3 DEX", "also needs"),
    ],
)
def test_a_doubtful_score_is_never_taken_for_a_note(typed, words):
    with pytest.raises(Refusal, match=words):
        HARDWARE.read(typed, npc=True)


def test_words_on_a_threats_line_stay_as_notes_and_set_nothing():
    ability = "Critical Damage: they lose 2 DEX, 1 Armor"
    read = HARDWARE.read(f"{CAIRN}, awl (d4) or wail, {ability}\nFears fire\n2 Armor in a shell")
    assert read.value.traits == ("wail", ability, "Fears fire", "2 Armor in a shell")
    assert not (read.value.critical_damage or read.value.armor) and len(read.remarks) == 4
    long = HARDWARE.read(CAIRN + "\nIt lurks below the docks." * 40 + "\nIt sings at night.")
    assert len(long.value.traits) == 40 and "“It sings at night.”" in told(long)


def test_a_count_that_is_set_counts_what_they_have():
    sheet = HARDWARE.create(f"{NIX}, Awl (d4) x2")
    three = HARDWARE.read_changes(sheet, "Awl (d6) x3").value
    assert list(map(str, three.items)) == ["Awl (d6)"] * 3
    assert "keep 1 more of Awl" in told(HARDWARE.read_changes(three, "Awl (d6) x2"))


@pytest.mark.parametrize("name", ["Zip ties (box of 1,000)", "Rivets (tub of 12,500)"])
def test_a_large_number_stays_whole(name):
    read = read_with_remarks(catalogue.read_item, name)
    assert (str(read.value).lower(), read.remarks) == (name.lower(), [])
    assert HARDWARE.create(f"{NIX}, Creds 1,200, {name}").items == (read.value,)


@pytest.mark.parametrize("name", ["axe (d8+2)", "Rope x2", "Rope (2)", "Awl d4 rusty"])
def test_what_no_card_would_mention_is_refused(name):
    assert read_with_remarks(catalogue.read_item, name).remarks
    with pytest.raises(Refusal):
        catalogue.read_item(name)


@pytest.mark.parametrize(
    "form",
    [
        *("## {}\nLives in drains\n{}", "**{}**\n\n*Lives in drains*\n\n{}", "## {}\nVermin\n{}"),
        *("{}\nLives in drains.\n{}\n", "{}\n{}\n- Fears fire", "Name: {}\nLives in drains\n{}"),
        *("**{}** {}", "{} {}", "- {} [{}]", "### {}, {}", "1. 2d4 **{}** - {} \\", "{} x3: {}"),
    ],
)
@pytest.mark.parametrize(
    ("game", "stats"),
    [
        (HARDWARE, CAIRN),
        (HARDWARE, NIX),
        (LANERUNNER, "BOD 3, PER 4"),
        (BLADE_RUNNER, "STR B, INT A"),
    ],
    ids=lambda value: getattr(value, "game", None),
)
def test_a_name_is_told_from_what_stands_around_it(game, stats, form):
    names = ("Rat", "Sewer King")
    page = read_page(game, "\n".join(form.format(name, stats) for name in names))
    summary = str(game.summary(game.read(stats, npc=True).value))
    assert {name: str(game.summary(s)) for name, s in page.items()} == dict.fromkeys(names, summary)


def test_a_pages_title_names_nobody():
    assert [*read_page(HARDWARE, "# Threats\nRat\n3 HP")] == ["Rat"]
    assert [*read_page(HARDWARE, "## Cellar\nGiant rat\n3 HP\n\nBat (large)\n2 HP")] == [
        "Giant rat",
        "Bat (large)",
    ]


@pytest.mark.parametrize(
    ("game", "header", "row", "clean"),
    [
        (HARDWARE, "Weapon,Damage", "Pistol,d6", "Pistol (d6)"),
        (HARDWARE, "Dmg,Weapon Name,Tags", "d8,Pike,bulky", "Pike (d8, bulky)"),
        (HARDWARE, "Gear,Damage,Weapon", "Rope,d6,Awl", "Rope (gear), Awl (d6)"),
        (HARDWARE, "Weapon 1,Weapon 2,Damage 1,Damage 2", "Awl,Axe,d4,d8", "Awl (d4), Axe (d8)"),
        (HARDWARE, "Weapon,Damage,Item,Qty", "Machete,,Rope,2", "Machete, Gear: Rope, Rope"),
        (BLADE_RUNNER, "Weapon,Skill,Damage", "Gun,Firearms,2", "Gun (Firearms, damage 2)"),
        (LANERUNNER, "Attack,Test,Damage", "Jab,BOD + Med,2", "Jab (BOD + Med, damage 2)"),
    ],
    ids=lambda value: getattr(value, "game", None),
)
def test_a_weapons_columns_are_one_weapon(game, header, row, clean):
    stats = {HARDWARE: NIX, LANERUNNER: "BOD 3", BLADE_RUNNER: "STR B"}[game]
    page = read_page(game, f'Name,Stats,{header}\nRat,"{stats}",{row}')
    assert page == {"Rat": game.create(f"{stats}, {clean}")}


def test_damage_needs_one_weapon():
    for weapons in ("", '"Awl, Axe"'):
        with pytest.raises(Refusal, match="one name in the Weapon column"):
            read_page(HARDWARE, f"Name,HP,Weapon,Damage\nRat,3,{weapons},d6")


# Generated lines. Each number is planted once, so it can be followed to wherever it ends up.
SCORE_FORMS = ("{n} {label}", "{n}{label}", "{label} {n}", "{label}: {n}", "{n} {label} (hide)")
GEAR_FORMS = (
    *("{name} ({die})", "{name} {die}", "{die} {name}", "{name} [{die}]", "{name} ({die} fire)"),
    *("{name} ({die}+{n})", "{name} ({die}, +{n})", "{name} {die} rusty", "{name} (2{die})"),
    *("{name} ({die}) x{n}", "{n}x {name} ({die})", "{n} {name} ({die})", "{name} x{n}"),
    *("{name} ({n})", "{name} (x{n})", "{name} (drains {die})", "{name} ({n} STR)"),
    *("Armr {n} {name} ({die})", "{name} +{n} ({die})", "{name} ({die}, {n} uses)"),
)
GAPS = (", ", ", ", ", ", " ", "\n", "; ")


def strings_in(value):
    if isinstance(value, dict):
        value = tuple(value.items())
    if isinstance(value, tuple):
        return [text for each in value for text in strings_in(each)]
    return [value] if type(value) is str else []


def check_no_name_hides_a_number(typed, read):
    for text in strings_in(astuple(read.value)):
        for number in re.findall(r"d?[0-9]+", text):
            assert number in told(read), (typed, text)


def hardware_line(random):
    """Returns a line, its scores, and each thing's name, die and number."""
    labels = ["HP", *random.sample(["STR", "DEX", "WIL"], random.randint(0, 3))]
    scores = dict(zip(labels, random.sample(range(13, 20), len(labels)), strict=True))
    scores |= {"Armor": 1} if random.random() < 0.5 else {}
    parts = [random.choice(SCORE_FORMS).format(n=n, label=label) for label, n in scores.items()]
    things = []
    for name, die, n in random.sample([("awl", 4, 3), ("maul", 8, 5)], random.randint(0, 2)):
        form = random.choice(GEAR_FORMS)
        parts.append(form.format(name=name, die=f"d{die}", n=n))
        things.append((name, die * ("{die}" in form), n * ("{n}" in form)))
    return "".join(part + random.choice(GAPS) for part in parts), scores, things


SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 20))]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_number_in_a_threats_line_vanishes(seed):
    random, loaded = Random(seed), 0
    for _ in range(500):
        typed, scores, things = hardware_line(random)
        try:
            read = HARDWARE.read(typed, npc=True)
        except Refusal:
            continue
        loaded, sheet, said = loaded + 1, read.value, told(read)
        check_no_name_hides_a_number(typed, read)
        assert sheet.stamina.maximum == scores["HP"], typed
        assert protection.armor(sheet) == scores.get("Armor", 0), typed
        for label, name in (("STR", "BOD"), ("DEX", "AGL"), ("WIL", "CTR")):
            assert sheet.scores[Attribute[name]].maximum == scores.get(label, 10), typed
            assert label in scores or f"{name} 10" in said, typed
        for name, die, n in things:
            held = [item for item in sheet.items if name in item.name]
            assert not die or f"d{die}" in said or die in held[0].profile.dice, typed
            assert f"2d{die}" not in typed or f"2d{die}" in said, typed
            assert not n or str(n) in said or len(held) == n, typed
    assert loaded > 350


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("game", "entries"),
    [
        (LANERUNNER, ("Attack {} (BOD + Med)", "Reason 2 ({})", "Armour 2 ({})", "PER 2\n{}")),
        (BLADE_RUNNER, ("Attack {} (Force, damage 1)", "Armor C ({})", "INT B\n{}")),
        (HARDWARE, (f"{NIX}, Gear: {{}}", f"{NIX}, Box ({{}})", f"{NIX}\nPetty\n{{}}")),
    ],
    ids=lambda value: getattr(value, "game", ""),
)
def test_no_number_vanishes_into_any_games_names(game, entries, seed):
    random = Random(seed)
    for _ in range(150):
        score = "Health" if game is BLADE_RUNNER else "BOD"
        planted = random.choice(("x7", "7x", "d7", "+7", f"{score} 7", f"7 {score}"))
        words = random.sample(["old", "gaff", planted], 3)
        typed = random.choice(entries).format(" ".join(words))
        try:
            read = game.read(typed, npc=True)
        except Refusal:
            continue
        check_no_name_hides_a_number(typed, read)
        shown = str(game.summary(read.value))
        assert "7" in told(read) + shown or shown.count("gaff") == 7, typed
