"""The notation and the stats line, as people type them."""

import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.lanerunner.records import SHEET
from rules.errors import Refusal
from rules.lanerunner import stats
from rules.lanerunner.notation import Test, parse
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.stats_lines import form_lines
from rules.lanerunner.terms import Aptitude, Attribute, Derived
from rules.pool import Pool
from tests.support.typing import jumbles

INT, PER, BOD = Attribute.INTELLECT, Attribute.PERCEPTION, Attribute.BODY
MEDICINE, SPACE = Aptitude.MEDICINE, Aptitude.SPACE_OPERATIONS


@pytest.mark.parametrize(
    ("typed", "test"),
    [
        ("Medicine (First Aid) −2 [2]", Test(None, MEDICINE, "First Aid", -2, 2)),
        ("int+medicine(first aid)-2[2]", Test(INT, MEDICINE, "first aid", -2, 2)),
        ("PER + space ops", Test(PER, SPACE)),
        ("per space op", Test(PER, SPACE)),
        ("Medicine + Intellect", Test(INT, MEDICINE)),
        ("Medicine +0", Test(None, MEDICINE)),
        ("Medicine – 2 + 1", Test(None, MEDICINE, modifier=-1)),
        ("\u00a0ＩＮＴ＋med\u200b －２", Test(INT, MEDICINE, modifier=-2)),
        ("Medicine [ 4 Collective ]", Test(None, MEDICINE, needed=4, collective=True)),
        ("Perception 4 + Space Operations 7", Test(PER, SPACE, dice=4, target=7)),
        ("per4+space ops (Docking) 7", Test(PER, SPACE, "Docking", dice=4, target=7)),
        ("4d12 tn 7", Test(dice=4, target=7)),
        ("4D12, TN:7 -1", Test(dice=4, target=7, modifier=-1)),
        ("PER tn7", Test(PER, target=7)),
        ("Medicine 7 + 4d12", Test(None, MEDICINE, dice=4, target=7)),
        ("Perception + Medicine 4d12 tn 7", Test(PER, MEDICINE, dice=4, target=7)),
        ("4d12 Perception + Medicine (Sector 7)", Test(PER, MEDICINE, "Sector 7", dice=4)),
        ("3d12 + Medicine", Test(None, MEDICINE, dice=3)),
        ("PER 5d12 + Medicine (AK-47)", Test(PER, MEDICINE, "AK-47", dice=5)),
    ],
)
def test_notation(typed, test):
    assert parse(typed) == test


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "needs an Aptitude"),
        ("PER", "needs an Aptitude"),
        ("Medicine Reason", "Reason"),
        ("Medicine + Reason", "one aptitude"),
        ("Medicine first aid", "brackets"),
        ("Medicine (First Aid", "First Aid"),
        ("Medicine (-2)", "Specialization"),
        ("Medicine -2 3", "“3”"),
        ("Medicine 1.5", ".5"),
        ("Medicine -1,5", "“5”"),
        ("Medicine [2] [3]", "second"),
        ("Medicine [0]", "1 to 99"),
        ("Medicine²", "²"),
        ("Medicine -", "“-”"),
        ("4d6 tn 5", "d12"),
        ("0d12 tn 5", "1 to 20"),
        ("4d12 tn 7 -2d12", "-2d12"),
        ("PER + Space Operations +1d12", "whole pool"),
        ("Medicine + d12", "whole pool"),
        ("1d12 + PER + Medicine", "whole pool"),
        ("Medicine 7 d12", "whole pool"),
        ("Perception + 4 + Medicine + 7", "goes last"),
        ("Space Operations (Docking -2)", "Round brackets"),
        ("Space Operations (Docking+1)", "Round brackets"),
        ("Space Operations (Docking [2])", "Round brackets"),
    ],
)
def test_notation_drops_nothing_silently(typed, words):
    with pytest.raises(Refusal) as refusal:
        parse(typed)
    assert words in str(refusal.value)


@given(jumbles("per", "Medicine", "space", "ops", "tn", "d12", "collective", *"+-−()[], 0127"))
def test_any_test_is_refused_or_reads_back_the_same(typed):
    try:
        test = parse(typed)
    except Refusal:
        return
    assert str(parse(str(test))) == str(test)


@pytest.mark.parametrize(
    "typed",
    [
        "body: 3; dex=4",
        "BOD 3\r\nDEX 4\r\n",
        "bod3 dex4",
        "- Body 3\n- Dexterity 4.",
        "DEX\t4, BOD 3,",
    ],
)
def test_stats_as_people_type_them(typed):
    assert stats.create(typed) == stats.create("BOD 3, DEX 4")
    assert stats.create(typed).attributes[Attribute.DEXTERITY] == 4


def test_stats_cover_the_whole_sheet_in_any_order():
    sheet = stats.create(
        "Vitality 6, Armor torso 2, Armour (left arm) 1, BOD 5, DEX 5, Cyberware Body +1, "
        "medicine (First Aid, Surgery) 6, Pool Battery 4, Max Firewall 9"
    )
    assert sheet.pool(Derived.VITALITY) == Pool(6, 6) and sheet.maximum(Derived.FIREWALL) == 9
    assert sheet.armour == {"torso": 2, "left arm": 1} and sheet.dice(BOD) == 6
    assert sheet.specializations == {MEDICINE: ("First Aid", "Surgery")}
    changed = stats.change(sheet, "battery 1, Medicine (Therapy), Armour 0")
    assert changed.cybernetic_pools == {"Battery": Pool(1, 4)} and changed.armour == {"left arm": 1}
    assert len(changed.specializations[MEDICINE]) == 3 and changed.aptitude(MEDICINE) == 6
    assert not stats.change(sheet, "Medicine ()").specializations


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("BOD 3, BOD 4", "BOD is given twice"),
        ("Body 3, bod 3", "BOD is given twice"),
        ("BOD", "BOD"),
        ("BOD 3.5", "3.5"),
        ("BOD 3,5", "“5”"),
        ("BOD -1", "BOD -1"),
        ("BOD 0", "1 to 20"),
        ("Vitality +2", "Vitality +2"),
        ("Vitality 0", "1 to 3"),
        ("Vitality 9", "9/9"),
        ("BOD 3 (strong)", "Specialization"),
        ("Armour tosro 2", "torso"),
        ("Armour 2 head", "head"),
        ("Armour lef arm 2", "left arm"),
        ("Armour all 2", "each location"),
        ("Armour left and right arm 2", "each location"),
        ("Medicine (7)", "Medicine 7"),
        ("ST 2", "three letters"),
        ("Luck 3", "Luck"),
        ("Track 3", "0 to 2"),
    ],
)
def test_stats_that_could_be_misread_are_refused(typed, words):
    with pytest.raises(Refusal) as refusal:
        stats.create(typed)
    assert words in str(refusal.value)


@given(
    jumbles(
        "BOD",
        "Medicine",
        "Armour",
        "Pool",
        "Max",
        "Vitality",
        "Fear",
        "Tokens",
        "Impaired",
        "yes",
        *"/():=,\n 0139",
    )
)
def test_any_stats_are_refused_or_give_a_sheet_that_can_be_stored(typed):
    with contextlib.suppress(Refusal):
        sheet = stats.create(typed)
        assert SHEET.load(SHEET.dump(sheet)) == sheet


names = st.text("abcxyzé'", min_size=6, max_size=9).map(lambda word: f"q{word}")
sheets = st.builds(
    Sheet,
    st.fixed_dictionaries(dict.fromkeys(Attribute, st.integers(1, 20))),
    st.dictionaries(st.sampled_from(Aptitude), st.integers(2, 20)),
    st.dictionaries(
        st.sampled_from(Aptitude), st.lists(names, min_size=1, max_size=3, unique=True).map(tuple)
    ),
    st.dictionaries(st.sampled_from(Attribute), st.integers(1, 5)),
    st.dictionaries(names, st.integers(1, 9), max_size=4),
    st.dictionaries(names, st.builds(Pool, st.integers(0, 3), st.integers(3, 9)), max_size=3),
    st.dictionaries(st.sampled_from(Derived), st.integers(2, 40)),
    st.dictionaries(st.sampled_from(Derived), st.just(1)),
    track=st.integers(0, 2),
)


@given(sheets)
def test_a_sheet_survives_its_form_and_its_file(sheet):
    assert stats.rewrite(sheet, "\n".join(map(str, form_lines(sheet)))) == sheet
    assert SHEET.load(json.dumps(json.loads(SHEET.dump(sheet)), sort_keys=True)) == sheet


def test_several_locations_or_specializations_in_one_entry():
    sheet = stats.create(
        "Armour torso and arms 2, Armor head/tail 1, Medicine (First Aid / Surgery)"
    )
    assert sheet.armour == {"torso": 2, "arms": 2, "head": 1, "tail": 1}
    assert sheet.specializations == {MEDICINE: ("First Aid", "Surgery")}
    sheet = stats.create("Armour left ear 1, Medicine (I/O)")
    assert sheet.armour == {"left ear": 1} and sheet.specializations == {MEDICINE: ("I/O",)}
