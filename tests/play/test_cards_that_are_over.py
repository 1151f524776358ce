"""A card that is over stays as it ended, and a round that a correction discards is struck out."""

from tests.guarantees.conftest import database, sql
from tests.play.test_chases import NONE, begin, tracker
from tests.play.test_scenes import fight

__all__ = ["database", "fight", "sql"]


async def test_an_ended_board_keeps_who_was_there_and_how_they_stood(fight):
    gm = fight.gm
    await gm.run("damage", amount=1, character="Okoro")
    board = fight.board
    live, stale = board.text, board.button("End round")
    await gm.tap(board, "End scene")
    ended = board.text
    assert board.title == "The scene has ended" and "Thug 2" in ended
    assert ended.count("Vitality") == 2 and "Okoro · Vitality 2/3" in ended
    undone = await gm.undo()
    assert board.text == live and "End round" in board.buttons
    await gm.tap(undone, "Redo")
    assert board.text == ended

    await gm.run("damage", amount=1, character="Okoro")
    await gm.run("character rename", name="Jin", new_name="Vesper")
    later = await gm.tap(board, "New scene")
    assert "Vesper" in later and board.text == ended and not board.buttons
    await gm.undo()
    assert later.title.startswith("Undone") and "New scene" in board.buttons
    await gm.tap(board, "New scene")
    await gm.run("scene end")
    await fight.restart()
    assert (await gm.press(board, stale)).refuses("moved on") and board.text == ended


async def test_an_ended_board_is_forgotten_and_pruned(fight, sql):
    board = fight.board
    stale = board.button("End round")
    await fight.gm.run("scene end")
    scene = ("lanerunner.scene", str(fight.channel.id))
    before = (await fight.state())[scene]
    await fight.ann.forget_me()
    assert (await fight.state())[scene] == before
    board = await fight.gm.run("scene show")
    assert "Someone" in board and "Jin" not in board and "Okoro" in board
    later = await fight.gm.tap(board, "New scene")
    await fight.gm.tap(await fight.gm.run("data prune", days=0), "Drop")
    assert all(kind != "scene.ending" for kind, _ in await fight.state())

    # As a release left it: ended, with no record of who was there.
    with sql:
        sql.execute(
            "UPDATE records SET body = replace(plain_body(body), '\"ended\":false', "
            "'\"ended\":true') WHERE kind = 'lanerunner.scene'"
        )
    fight.drop_cache()
    await fight.gm.press(later, stale)
    assert later.title == "The scene has ended" and "Okoro" not in later
    assert "Okoro" in await fight.gm.run("scene start") and "Okoro" not in later


async def test_a_lapsed_attack_keeps_its_names(fight):
    gm = fight.gm
    waiting = await gm.run("attack", character="Thug 3", target="Okoro", rolls=[1, 1])
    stale = waiting.button("Defend")
    await gm.run("scene end")
    was = waiting.text
    await gm.run("character rename", name="Okoro", new_name="Vesper")
    await gm.press(waiting, stale)
    assert waiting.text == was and "scene has ended since" in waiting


async def test_a_chases_rounds_stay_as_they_ended(table):
    card = await begin(table, players=["Kade"])
    stale = card.button("Resolve")
    await table.gm.tap(await table.gm.tap(card, "Resolve", NONE * 2), "Runner", NONE)
    await table.gm.run("chase end")
    was = card.text
    await table.restart()
    await table.gm.press(card, stale)
    assert card.text == was


async def test_rounds_that_a_correction_discards_are_struck_out_until_it_is_undone(table):
    async def marked():
        page = await table.gm.run("log show")
        text, csv = [
            (await (await table.gm.run("log export", format=form)).file()).decode()
            for form in ("markdown", "csv")
        ]
        rows = [row for row in csv.splitlines() if "LEAD 4 →" in row]
        lines = [line for line in text.splitlines() if "LEAD 4 →" in line]
        assert ['"undone"' in row for row in rows] == ["undone" in line for line in lines]
        assert ("(undone)" in page) == ("undone" in text)
        return ["~~" in line for line in lines]

    await begin(table, players=["Kade"])
    cards = []
    for _ in range(3):
        cards.append(tracker(table))
        await table.gm.run("chase next", rolls=NONE * 2)
    were = [card.text for card in cards]
    await table.ben.run("chase join", dice="B+C", name="Vey")
    await table.restart()
    await table.gm.run("chase set", round=2)
    assert [card.title.startswith("Undone · ~~") for card in cards] == [False, True, True]
    assert await marked() == [False, True, True]
    assert "~~Vey" not in (await table.gm.run("log show")).markdown
    undone = await table.gm.undo()
    assert [card.text for card in cards] == were and await marked() == [False] * 3
    await table.gm.tap(undone, "Redo")
    assert cards[2].title.startswith("Undone") and await marked() == [False, True, True]
