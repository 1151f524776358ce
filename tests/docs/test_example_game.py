"""The game that docs/adding-a-game.md walks through, played as it is and as each release had it."""

import sys
from pathlib import Path

import pytest

import cogs
from tests.docs.generate import DOCS
from tests.support.table import open_table

EXAMPLES = [DOCS / "example", *sorted(Path(__file__).parents[1].glob("released/*/example"))]


@pytest.fixture(params=EXAMPLES, ids=lambda folder: folder.parent.name)
async def table(request, database, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("cogs.knack")]:
        del sys.modules[name]
    monkeypatch.setattr(cogs, "__path__", [*cogs.__path__, str(request.param)])
    async with open_table(database, games=["knack"]) as table:
        assert Path(sys.modules["cogs.knack"].__file__).is_relative_to(request.param)
        await table.ann.run("character create", game="knack", name="Ida", stats="Knack 2, Luck 1")
        yield table


async def test_a_roll_is_rerolled_by_its_player_alone_and_once_a_press(table):
    card = await table.ann.run("knack", note="**now**", rolls=[2, 3])
    assert card.title == "Failure" and "**now**" in card and "Knack 2" in card
    assert (await table.ben.tap(card, "Spend Luck")).refuses("not yours")
    await table.restart()
    link = card.button("Spend Luck")
    await table.ann.press(card, link, rolls=[4, 3])
    assert card.title == "Success" and (await table.ann.press(card, link)).refuses("answered")
    assert (await table.ann.tap(card, "Spend Luck")).refuses("no Luck")
    await table.gm.run("undo")
    assert "Undone" in card and "Luck 1" in await table.ann.sheet()


async def test_an_npcs_score_is_on_no_public_card(table):
    await table.gm.run("character create", game="knack", name="Rook", stats="Knack 4", npc=True)
    assert "Knack 4" not in await table.gm.run("knack", character="Rook", rolls=[1, 1])


async def test_forget_me_leaves_no_name_even_in_what_the_gm_rolled(table):
    await table.ann.run("knack", note="For the vault", rolls=[2, 3])
    await table.gm.run("knack", character="Ida", rolls=[2, 3])
    await table.ann.forget_me()
    left = str(await table.dump())
    assert not any(word in left for word in ("Ida", "vault", "Player 1", str(table.ann.id)))


async def test_it_has_help_and_its_data_moves_to_another_server(table):
    assert "reroll of both dice" in await table.ann.run("rules", topic="Luck")
    await table.ann.run("knack", rolls=[2, 3])
    file = await (await table.gm.run("data export")).file()
    other = await table.elsewhere()
    await other.gm.run("data import", file=("server.json", file))
    assert "Ida rolls 2 and 3" in await other.gm.run("log show", character="Ida")


async def test_with_nothing_supplied_it_has_labels_and_out(table):
    await table.gm.run("npc save", name="Rook", stats="Knack 1")
    await table.gm.run("scene add", character="Ida")
    board = await table.gm.run("npc spawn", name="Rook")
    await table.gm.run("status circumstance", name="Rain")
    assert (await table.gm.run("status circumstance", name="Dark", effect="-2")).refuses(
        "takes out"
    )
    await table.gm.pick(
        await table.gm.pick(await table.gm.tap(board, "Harm"), "Rook"), "Surrendered"
    )
    assert board.title == "The fight is over" and "Rain" in board
    assert "Rook (Surrendered)" in await table.gm.tap(board, "End scene")
