import json

from bot.render.sheet_extras import _with_menu
from bot.ui.card import Button, Option
from bot.ui.markup import menu
from tests.play.test_away import InPrivate
from tests.support.sheets import JIN
from tests.support.table import Member


def save(member, name, roll, **options):
    return member.run("macro save", name=name, roll=roll, **options)


async def test_a_member_with_no_character_has_macros_of_their_own(table):
    ann = table.ann
    card = await save(ann, "Fire", "2d6 + 1 scorching")
    assert card.private and "your own macros, as dice: 2d6+1 # scorching" in card
    card = await ann.tap(card, "Roll", rolls=[3, 4])
    assert not card.private and card.text == "Player 1 · 2d6+1\n8\n2d6: 3, 4\nFire · scorching"
    for roll, read, rolls in (
        ("2d12 tn 7", "a LaneRunner test: 2d12 TN 7", [1, 12]),
        ("stealth b c", "a Blade Runner skill: Stealth d10+d8", [6, 2]),
        ("body save 12, easy", "a Hardware save: Easy BOD save 12", [15, 3]),
    ):
        assert read in await save(ann, "Any", roll)
        card = await ann.run("macro roll", name="ANY", rolls=rolls)
        assert "uccess" in card.title and "Any" in card
    assert (
        await ann.run("macro roll", name="fire", visibility="gm", rolls=[1, 1])
    ).title == "Hidden roll"
    assert await ann.suggest("macro roll", "name") == ["Any", "Fire"]
    assert (await ann.run("macro roll", name="Fier")).refuses("Did you mean Fire")
    assert (await table.ben.run("macro roll", name="Fire")).refuses("no macro")
    assert "macro" not in await table.ben.run("log show")

    for roll, cause in (("4d6 hk3", "“hk3”"), ("Medecine", "Medicine"), ("banana", "Hard AGL")):
        assert (await save(ann, "Bad", roll)).refuses(cause)
    listed = await ann.run("macro list")
    await ann.run("macro delete", name="Fire")
    assert (await ann.pick(listed, "Fire")).refuses("deleted")
    await ann.run("undo")
    await table.restart()
    assert (await ann.pick(listed, "Fire", rolls=[1, 1])).title == "3"

    for number in range(23):
        await save(ann, f"M{number}", "d6")
    assert (await save(ann, "One more", "d6")).refuses("25 macros")
    assert "replaces" in await save(ann, "m1", "d8")
    assert "M9" in await ann.tap(await ann.run("macro list"), "Next")


async def test_each_games_macros_are_on_its_sheet_and_under_act(table):
    ann = table.ann
    for game, name, stats, roll, rolls, shown in (
        ("lanerunner", "Jin", JIN, "dex+computing -1", [1, 2, 9], "TN 2"),
        ("bladerunner", "Moss", "AGI B, Firearms C", "firearms adv", [6, 7, 1], "2 successes"),
        ("hardware", "Nix", "AGL 11, BOD 9, CTR 8, ST 4", "hard agl", [2, 12], "12 against AGL 11"),
    ):
        await ann.create(name, stats, game)
        assert f"{name}'s macros" in await save(ann, "Trick", roll)
        await save(ann, "Luck", "d4")
        sheet = await ann.sheet(name)
        card = await ann.pick(sheet, "Trick", rolls=rolls)
        assert shown in card and name in card and "Trick" in card and not card.private
        assert (await table.ben.pick(sheet, "Trick")).refuses("not yours")
    assert "Jin's macros" in await save(ann, "Look", "PER + Computing")
    assert (await save(ann, "Odd", "Firearms", character="Jin")).refuses("a LaneRunner test")
    assert "Nix · 1d4" in await ann.run("macro roll", name="Luck", rolls=[1])
    assert "Moss · 1d4" in await ann.run("macro roll", name="Luck", character="Moss", rolls=[1])
    await ann.run("macro delete", name="Luck")
    assert (await ann.run("macro roll", name="Luck")).refuses("Jin's or Moss's")
    await save(ann, "Luck", "d8", character="me")
    assert "Player 1 · 1d8" in await ann.run("macro roll", name="Luck", rolls=[1])
    assert (await ann.run("macro list", character="me")).options == ["Luck"]

    board = await table.gm.run("scene start", game="lanerunner")
    acts = await ann.tap(board, "Act")
    assert acts.options[:5] == ["Aim", "Take cover", "Look", "Luck", "Trick"]
    await ann.pick(acts, "Luck", rolls=[2])
    assert "Jin" in table.latest("Round 1") and "acted" not in table.latest("Round 1")
    await ann.pick(await ann.tap(table.latest("Round 1"), "Act"), "Trick", rolls=[1, 2, 9])
    assert "Jin · ✓ acted" in table.latest("Round 1")


async def test_macros_follow_their_character(crew):
    ann, ben, gm = crew.ann, crew.ben, crew.gm
    await save(ann, "Knife", "d6 # xyzzy")
    await save(ann, "Mine", "d8 # plugh", character="me")
    await ann.run("character rename", name="Jin", new_name="Sol")
    file = await (await ann.run("character export")).file()
    await ann.run("character give", name="Sol", member=ben.actor)
    assert (await ann.run("macro roll", name="Knife")).refuses("no macro")
    assert "Sol · 1d6" in await ben.run("macro roll", name="Knife", rolls=[2])
    sheet = await ben.sheet("Sol")
    await ben.tap(await ben.run("character delete", name="Sol"), "Delete")
    assert (await ben.pick(sheet, "Knife")).refuses("deleted")
    await ben.run("undo")
    assert (await ben.pick(sheet, "Knife", rolls=[5])).title == "5"

    await ann.forget_me()
    assert "plugh" not in str(await crew.dump())
    assert (await ben.run("macro roll", name="Knife", rolls=[4])).title == "4"
    await ben.forget_me()
    assert not [row for row in await crew.dump() if "xyzzy" in str(row)]

    assert "Knife" in (await gm.run("character import", file=("sol.json", file))).options
    document = json.loads(file)
    (knife,) = document["extras"]["macros"]
    for extras, cause in (
        ({"macros": [knife | {"roll": "d1!"}]}, "never end"),
        ({"macros": [knife | {"sort": "hardware.sheet"}]}, "another game"),
        ({"macros": [knife, knife]}, "Two have"),
        ({"macros": [knife | {"name": f"K{n}"} for n in range(99)]}, "25 macros"),
        ({"macros": 3}, "damaged at macros"),
        ({"pets": []}, "“pets”"),
    ):
        damaged = json.dumps(document | {"name": "Twin", "extras": extras}).encode()
        assert (await gm.run("character import", file=("x.json", damaged))).refuses(cause)
    assert "Twin" not in await gm.run("character list")


async def test_an_npcs_macros_are_secret(crew):
    await save(crew.gm, "Venom", "d8", character="Guard")
    answer = await crew.gm.run("macro roll", name="Venom", character="Guard", rolls=[5])
    (card,) = answer.public
    assert card.text == "Guard · 1d8\n5\n1d8: 5" and not card.stored.interaction_metadata
    assert "Venom" in await crew.gm.run("macro list") and "Venom" in await crew.gm.run("log show")
    for command in ("macro list", "log show"):
        assert "Venom" not in await crew.ann.run(command)
    assert await crew.ann.suggest("macro roll", "name", character="Guard") == []
    assert (await crew.ann.run("macro list", character="Guard")).refuses("is an NPC")
    await crew.gm.run("character give", name="Guard", member=crew.ann.actor)
    assert "Venom" in await crew.ann.pick(await crew.ben.sheet("Guard"), "Venom", rolls=[1])


def test_a_sheet_with_no_row_to_spare_takes_macros_into_its_last_menu():
    gear, macros = menu("Use", [Option("Medkit", "a")]), menu("Roll a macro", [Option("Luck", "b")])
    rows = _with_menu([gear, *[[Button("Save", "c")]] * 4], macros)
    assert len(rows) == 5 and [option.label for option in rows[0].options] == ["Medkit", "Luck"]


async def test_macros_in_a_dm_are_apart_from_a_servers(table):
    ann = Member(table, InPrivate(table.ann))
    await save(ann, "Fire", "2d6")
    await ann.create("Jin", JIN)
    await save(ann, "Luck", "d4")
    assert "Jin · 1d4" in await ann.pick(await ann.sheet(), "Luck", rolls=[2])
    assert (await ann.run("macro roll", name="Fire", rolls=[3, 4])).title == "7"
    assert (await table.ann.run("macro roll", name="Fire")).refuses("no macro")
