"""The board, for any game: who is on it, Harm, Add, Pass, and NPC templates."""

import random

import pytest

GUARD = "Physical Mastery 4, Armour torso 1, Attack Baton (BOD + Physical Mastery, damage 2)"


@pytest.fixture
async def fight(crew):
    """Jin and Okoro against three spawned guards. `board` is the newest one."""
    crew.dice.random = random.Random(5)
    await crew.gm.run("npc save", name="Thug", stats=GUARD)
    await crew.gm.run("scene start", title="The dock")
    await crew.gm.run("scene add", character="all pcs")
    crew.board = await crew.gm.run("npc spawn", name="Thug", count=3)
    return crew


def boards(table):
    return [card for card in table.messages() if "End round" in card.buttons or "moved" in card]


async def test_the_board_shows_both_sides_and_who_has_acted_and_comes_down_each_round(fight):
    board = fight.board
    assert "PCs\nJin · Vitality 5/5" in board and "NPCs\nThug 1\nThug 2\nThug 3" in board
    await fight.ann.tap(board, "Pass")
    assert "Jin · ✓ acted" in board and "Okoro · Vitality" in board
    assert (await fight.ann.tap(board, "Pass")).refuses("nobody of yours")
    await fight.gm.tap(await fight.gm.tap(board, "Pass"), "The NPCs yet to act")
    assert board.text.count("acted") == 4
    await fight.gm.run("undo")
    assert board.text.count("acted") == 1
    again = board.button("End round")
    posted = await fight.gm.tap(board, "End round")
    (board,) = boards(fight)
    assert posted.id == board.id and not posted.also, "with nothing to tick, there is no report"
    assert board.title == "Round 2" and "acted" not in board
    assert fight.messages()[-1].id == board.id
    assert (await fight.gm.press(board, again)).refuses("moved on") and board.title == "Round 2"


async def test_harm_reaches_several_with_no_name_typed_and_is_one_undo(fight):
    gm, before = fight.gm, await fight.state()
    panel = await gm.several(await gm.tap(fight.board, "Harm"), "Jin", "Thug 2")
    link = panel.button("Damage 3")
    card = await gm.press(panel, link)
    assert "Jin" in card and "Thug 2" in card and not card.private
    assert "Jin · Vitality 4/5" in fight.board and "Vitality 1/3" in await gm.sheet("Thug 2")
    assert (await gm.press(panel, link)).refuses("done already")
    await gm.run("undo")
    assert await fight.state() == before
    panel = await gm.tap(await gm.tap(fight.board, "Harm"), "All NPCs")
    await gm.pick(panel, "Panicked")
    assert fight.board.text.count("Panicked") == 3
    assert (await fight.ann.tap(fight.board, "Harm")).refuses("Only a GM")


async def test_the_board_lists_what_is_owed_and_leads_to_it(fight):
    await fight.gm.run("damage", amount=7, character="Jin")
    await fight.ann.run("damage", amount=1, character="Okoro")
    owed = fight.board.text.partition("Owed")[2]
    assert "Jin: " in owed and "Okoro: accept or decline" in owed
    await fight.ben.tap(await fight.ben.pick(fight.board, "Okoro"), "Accept")
    assert "accept or decline" not in fight.board and fight.board.title == "Round 1"
    await fight.gm.tap(await fight.gm.pick(fight.board, "Jin"), "BOD")
    assert "Owed" not in fight.board and "Impaired BOD 1" in fight.board


async def test_copies_have_their_own_state_and_leave_with_the_scene_unless_kept(fight):
    gm = fight.gm
    await gm.run("damage", amount=2, character="Thug 1")
    assert "Vitality 2/3" in await gm.sheet("Thug 1") and "Vitality 3/3" in await gm.sheet("Thug 2")
    assert "Thug 1" in await fight.ann.suggest("attack", "target")
    assert "Guard" not in await fight.ann.suggest("attack", "target")
    assert (await fight.ann.sheet("Thug 1")).refuses("is an NPC")
    await gm.run("npc keep", character="Thug 1")
    await gm.run("scene end")
    assert await gm.suggest("character show", "name", "Thug") == ["Thug 1"]
    await gm.run("undo")
    assert len(await gm.suggest("character show", "name", "Thug")) == 3


async def test_templates_are_a_gms_and_a_spawn_past_the_limit_changes_nothing(fight):
    gm, ann = fight.gm, fight.ann
    assert await ann.suggest("npc spawn", "name") == [] and (await ann.run("npc list")).refuses(
        "GM"
    )
    assert "Template" not in await ann.run("log show")
    assert "saved" in await gm.run("npc save", name="Guard")
    assert "replaced" in await gm.run("npc save", name="guard", stats="BOD 1")
    before = await fight.state()
    assert (await gm.run("npc spawn", name="Thug", count=46)).refuses("holds 50", "45 more")
    assert (await gm.run("npc spawn", name="Thugg")).refuses("Did you mean Thug")
    assert await fight.state() == before


async def test_forty_in_a_scene_can_all_be_picked(fight):
    board = await fight.gm.run("npc spawn", name="Thug", count=45)
    assert "And 10 more" in board
    assert "Thug 48" in (await fight.gm.tap(board, "Harm")).options
    for member, last in ((fight.ann, "Thug 48"), (fight.gm, "Thug 48")):
        assert last in (await member.tap(board, "Attack")).options


async def test_only_an_explicit_move_takes_someone_out_of_a_running_scene(fight):
    gm, elsewhere = fight.gm, fight.guild.create_text_channel("bar")
    await gm.run("status add", status="bleeding", level=1, character="Jin")
    for at in (await fight.thread(), elsewhere):
        await fight.ann.run("check", test="BOD + Survival", at=at)
    assert "Bleeding 1 ticks" in await gm.run("scene round")
    await fight.ann.run("scene add", at=elsewhere)
    assert "Jin" not in boards(fight)[0]


async def test_leaving_a_scene_ends_it_for_them_and_undoing_a_hit_does_not_remove_them(fight):
    gm = fight.gm
    await gm.run("damage", amount=7, character="Jin", attribute="bod")
    assert "Impaired BOD 1 ends" in await gm.run("scene remove", character="Jin")
    assert "Impaired" not in await gm.sheet("Jin") and "Jin" not in fight.board
    await gm.run("damage", amount=2, character="Guard")
    await gm.run("undo")
    assert "Guard" in fight.board


async def test_a_deleted_board_comes_back(fight):
    await fight.delete(fight.board)
    await fight.gm.run("damage", amount=3, character="Jin")
    assert "Jin · Vitality 4/5" in boards(fight)[0]


async def test_a_scene_has_one_game_by_default_the_one_last_played(crew):
    await crew.ann.create("Kade", "STR B, AGI A", "bladerunner")
    board = await crew.gm.run("scene start")
    assert (await crew.ben.run("scene add")).refuses("Blade Runner scene")
    await crew.ann.run("scene add")
    assert "Kade · Health 6/6" in board
    await crew.ann.run("damage", amount=2)
    assert "Kade · Health 4/6" in board and "Vitality 5/5" in await crew.ann.sheet("Jin")
    assert (await crew.ann.run("damage", amount=1, character="Kade", type="thermal")).refuses(
        "Blade Runner has no type"
    )
