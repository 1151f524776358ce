import json
import random
from dataclasses import replace

from cogs.table.roll import SUM
from rules.formula import parser, roller
from tests.support.dice import Script


async def test_the_card_shows_how_it_was_read_and_again_repeats_it(table):
    roll = table.ann.run
    card = await roll("roll", dice="d20+5 adv Stealth", note="Vent", rolls=[3, 11])
    assert card.text == "Player 1 · 2d20kh1+5\n16\n2d20kh1: 3, 11\nVent · Stealth"
    assert "~~3~~" in card.markdown
    card = await roll("roll", dice="3d10r1 ie10 t7", rolls=[1, 7, 10, 8, 2])
    assert card.text.splitlines() == [
        "Player 1 · 3d10r1!10≥7",
        "3 successes",
        "3d10r1!10≥7: 1, 7 ✓, 10! ✓, 8 ✓, 2",
        "Reroll each 1 until none is left; each 10 adds a die, which can explode too; "
        "each 7 or more is a success.",
    ]
    assert (await table.ben.tap(card, "Again", rolls=[2, 9, 3])).title == "1 success"
    card = await roll("roll", dice="2x 2d6dl1 + d4", rolls=[1, 5, 2, 6, 3, 4])
    assert card.title == "7, 10" and "7 · 1, 5 · 2\n10 · 6, 3 · 4" in card
    assert (await roll("roll", dice="(2d6)>=7", rolls=[3, 3])).title == "Failure · 6"
    assert "1d6!!: 6+2→8" in await roll("roll", dice="d6!!", rolls=[6, 2])
    assert "4dF: −1, 0, 1, 1" in await roll("roll", dice="4dF", rolls=[1, 2, 3, 3])
    assert (await roll("roll", dice="d66", rolls=[2, 5])).title == "25"
    assert "10 rolls of a d6" in await roll("log dice", sides=6)
    assert "4 rolls of a d3" in await roll("log dice", sides=3)
    assert "2x 2d6dl1+1d4 → 7, 10" in await roll("log show")


async def test_the_largest_rolls_keep_their_totals_and_their_note(table):
    table.dice.random = random.Random(1)
    many = "+".join(f"d{sides}!!>{sides // 2}" for sides in range(980, 996))
    for dice in (
        "20x 50d1000dl49",
        f"20x {many}",
        many,
        "d6+" * 66 + "d6",
        "20x " + "d6+" * 49 + "d6",
    ):
        card = await table.ann.run("roll", dice=f"{dice} # {'*' * 290}!", note="_" * 300)
        assert "*!" in card and card.title.count(",") == (19 if "x" in dice else 0)
        assert not (await table.ben.tap(card, "Again")).refusal


def test_a_roll_from_the_first_release_keeps_its_dice():
    def term(negative, count, sides, keep=None):
        return {"negative": negative, "count": count, "sides": sides, "keep": keep, "lowest": False}

    rolled = [
        {"term": term(False, 2, 66, 1), "faces": [40, 7], "dropped": [1]},
        {"term": term(True, 1, 666), "faces": [2], "dropped": []},
        {"term": term(False, 3, 0), "faces": [], "dropped": []},
    ]
    old = SUM.load(json.dumps({"who": "Ann", "rolled": rolled, "note": "Luck"}))
    assert (old.formula, old.results[0].total, old.note) == ("2d(66)kh1−1d(666)+3", 41, "Luck")
    assert roller.roll_formulas(parser.parse_formulas(old.formula), Script(40, 7, 2)) == old.results


def test_a_roll_from_the_second_release_is_rolled_again_with_the_same_dice():
    old = SUM.load(json.dumps({"who": "Ann", "written": "1d666+2d66kh1+1d(66)+1d88r1+1d660"}))
    assert old.formula == "1d(666)+2d66kh1+1d(66)+1d(88)r1+1d660"
    assert SUM.load(SUM.dump(replace(old, formula="1d666"))).formula == "1d666"


async def test_dice_by_digits_and_all_but_one_face(table):
    card = await table.ann.run("roll", dice="d666", rolls=[4, 1, 6])
    assert card.title == "416" and "Three d6, as hundreds, tens and units." in card
    assert (await table.ben.tap(card, "Again", rolls=[2, 2, 5])).title == "225"
    assert "6 rolls of a d6" in await table.ann.run("log dice", sides=6)
    assert (await table.ann.run("roll", dice="d(666)", rolls=[590])).title == "590"
    assert (await table.ann.run("roll", dice="2d6r!=3", rolls=[1, 3, 6, 4, 3])).title == "6"
