"""From an empty server to a fight, and on to the next, with the typing and the tapping counted."""

import random
from collections import Counter

import pytest

from tests.support.sheets import CHOICES, JIN

GAMES = ("LaneRunner", "Blade Runner", "Hardware")
ROOK = "AGL 8, BOD 13, CTR 10, ST 6"


@pytest.fixture(autouse=True)
def seeded(table):
    table.dice.random = random.Random(0)


def count(member):
    """Returns a running count of a member's commands, taps and typed characters."""
    counts, do, run, submit = Counter(), member._do, member.run, member.submit

    async def tapping(*arguments):
        counts["taps"] += 1
        return await do(*arguments)

    async def running(command, **options):
        counts.update(commands=1, taps=-1, typed=sum(len(str(v)) for v in options.values()))
        return await run(command, **options)

    async def submitting(form, **typed):
        counts["typed"] += sum(map(len, typed.values()))
        return await submit(form, **typed)

    member._do, member.run, member.submit = tapping, running, submitting
    return counts


async def play(member, game):
    card = await member.run("play")
    return await member.tap(card, game) if "Which game?" in card else card


async def take_ready_made(member, game, at=0):
    offer = await member.tap(await play(member, game), "Ready-made")
    return await member.pick(offer, offer.options[at])


@pytest.mark.parametrize("gm_goes", [0, 2, 4], ids=["first", "midway", "last"])
@pytest.mark.parametrize("game", GAMES)
async def test_five_reach_a_fight_with_one_command_and_four_taps_each(table, game, gm_goes):
    players, names = [table.ann, table.ben, table.cam, table.seat("Player 4")], []
    counts = [count(member) for member in (table.gm, *players)]
    for at in range(5):
        if at == gm_goes:
            fights = await play(table.gm, game)
            await table.gm.pick(fights, fights.options[0])
        if at < 4:
            names.append((await take_ready_made(players[at], game, at)).title)
    (board,) = (card for card in table.public_messages() if "Harm" in card.buttons)
    if not gm_goes and game == "Hardware":  # With no PC there, nobody could roll to act first.
        await table.gm.tap(board, "Fight")
        board = next(c for c in reversed(table.public_messages()) if "Harm" in c.buttons)
    assert [(each["commands"], each["typed"]) for each in counts] == [(1, 0)] * 5
    assert max(each["taps"] for each in counts) <= 3
    assert all(name in board for name in names) and "NPCs" in board
    assert (game == "Hardware") == ("End fight" in board.buttons)
    turn = table.gm if "opponents' turn" in board else players[3]
    assert not (await turn.tap(board, "Attack")).refusal


@pytest.mark.parametrize("game", GAMES)
async def test_every_ready_made_character_is_whole_and_can_be_taken_twice(table, game):
    names = []
    for at in (*range(6), 0):
        sheet = await take_ready_made(table.seat(f"Newcomer {len(names)}"), game, at)
        assert "Best at" in sheet and ("Attack " in sheet or "(d" in sheet) and not sheet.private
        assert "Gear" in sheet or "Slots" in sheet
        names.append(sheet.title)
    assert len(set(names)) == 7


async def test_a_ready_made_character_is_one_undo_and_can_be_renamed(table):
    before = await table.state()
    sheet = await take_ready_made(table.ann, "LaneRunner")
    form = await table.ann.tap(sheet, "Rename")
    assert (await table.ben.tap(sheet, "Rename")).refusal
    await table.ann.submit(form, name="Jin")
    assert sheet.title == "Jin" and "Left the fleet" in sheet
    for _ in range(2):
        await table.ann.undo()
    assert await table.state() == before


BUILDS = {
    "LaneRunner": (
        ["Body 4", "Next", "Perception 3", "Next", "Ballistics", "7", "Next", "Carbine", "Medkit"],
        ["BOD 4", "PER 3", "Vitality 4/4", "Ballistics 7", "Attack Carbine", "Medkit"],
    ),
    "Blade Runner": (
        ["Strength A", "Next", "Replicant", "Firearms", "B", "Next", "Blaster", "Badge"],
        ["STR A", "Replicant", "Health 7/7", "Firearms B", "Attack Blaster", "Badge"],
    ),
    "Hardware": (["Swap AGL/BOD", "Hacker", "Soldier"], ["Kevlar Vest", "Slots 7/10"]),
}


@pytest.mark.parametrize("game", GAMES)
async def test_build_needs_only_a_name_and_outlasts_a_restart(table, game):
    ann, (picks, shown) = table.ann, BUILDS[game]
    counts = count(ann)
    page = await ann.submit(await ann.tap(await play(ann, game), "Build"), name="Sol")
    for at, pick in enumerate(picks):
        if at == len(picks) - 1:
            await table.restart()
            page = await ann.tap(await ann.run("play"), "Resume")
        assert page.private
        page = await ann.pick(page, pick)
    sheet = await ann.tap(page, "Done")
    assert not sheet.private and all(words in sheet for words in shown), sheet
    assert counts["typed"] == len("Sol") and "Cyberdeck" not in sheet
    assert "Resume" not in (await ann.run("play")).buttons
    await table.gm.undo()
    assert (await ann.sheet("Sol")).refusal


async def test_hardwares_downtime_takes_three_commands(table):
    gm, ann, ben = table.gm, table.ann, table.ben
    await ann.create("Nix", "AGL 11, BOD 5/9, CTR 12, ST 0/6, Critical Damage", "hardware")
    await ben.create("Rook", f"{ROOK}, Medkit, Crowbar", "hardware")
    counts = [count(member) for member in (gm, ann, ben)]

    def again(member):
        cards = reversed(table.messages())
        return next(c for c in cards if "Help" in c.buttons and c.stored.visible_to(member.id))

    await gm.tap(await gm.tap(await gm.run("play"), "Pay the crew"), "2,500")
    ways = await ben.tap(await ben.run("play"), "Recover")
    await ben.pick(ways, next(label for label in ways.options if "Medkit" in label))
    await ben.tap(await ben.pick(await ben.tap(again(ben), "Pay"), "Nix"), "500")
    await ben.pick(await ben.tap(again(ben), "Gear"), "Crowbar", menu="Hand over")
    await gm.pick(await gm.tap(again(gm), "Rest the crew"), "A week")
    shop = await ann.tap(await ann.run("play"), "Shop")
    shelf = await ann.pick(shop, "Protection")
    await ann.tap(await ann.pick(shelf, "Helmet"), "Buy")
    assert sum(each["commands"] for each in counts) == 3 and not any(c["typed"] for c in counts)
    nix = await ann.sheet()
    assert all(words in nix for words in ("ST 6/6", "BOD 9/9", "Crowbar", "Helmet")), nix
    assert "Critical Damage" not in nix and "Creds 2,000" in await ben.sheet()


async def test_a_fight_is_started_once_and_is_one_undo(table):
    await table.ann.create("Jin", JIN)
    before, first, second = await table.state(), *[await table.gm.run("play") for _ in range(2)]
    assert not (await table.ann.run("play")).options
    board = await table.gm.pick(first, "Boarding party")
    assert "Jin" in board and "Lane Raider 3" in board
    assert (await table.gm.pick(second, "Shakedown")).refuses("has begun")
    await table.gm.undo()
    assert await table.state() == before


async def test_a_table_with_one_game_is_offered_only_that(table):
    gm, ann = table.gm, table.ann
    await ann.create("Jin", JIN)
    assert (await ann.run("settings", games="hardware")).refusal
    assert (await gm.run("settings", games="hardware, chess")).refuses("chess")
    assert "Games: Hardware" in await gm.run("settings", games="Hardware")
    card = await ann.run("play")
    assert card.title == "Hardware" and card.buttons == ["Ready-made", "Build", "Paste", "Help"]
    assert await ann.suggest("character create", "game") == ["hardware"]
    assert not any("Boarding" in each for each in await gm.suggest("npc spawn", "name", "Board"))
    assert [b for b in (await ann.run("help")).buttons if b in CHOICES] == CHOICES[2:]
    assert "Rerolls" not in await ann.suggest("rules", "topic", "Rerolls")
    # Nothing that was made is lost, and what is typed still works.
    assert "Computing 3" in await ann.sheet("Jin")
    assert not (await table.ben.create("Kade", "STR B", "bladerunner")).refusal
    await gm.run("settings", games="all")
    assert len(await ann.suggest("character create", "game")) == 3


async def test_a_chase_is_started_from_play_which_is_then_about_its_game(table):
    await table.ann.create("Jin", JIN)
    chases = await table.gm.tap(
        await table.gm.tap(await table.gm.run("play"), "Another game"), "Blade Runner"
    )
    assert "LEAD" in await table.gm.pick(chases, "On foot")
    card = await table.ann.run("play")
    assert card.title == "Blade Runner" and {"Ready-made", "Tracker"} <= {*card.buttons}
