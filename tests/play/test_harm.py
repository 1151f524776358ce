import pytest

from tests.support.sheets import JIN


async def hit(crew, amount, **options):
    card = await crew.gm.run("damage", amount=amount, **{"character": "Jin"} | options)
    return next(iter(card.public), card)


async def test_example_3(crew):
    card = await hit(crew, 14)
    assert "Armour 2 leaves 12" in card and "7 carries over" in card and "Vitality 3/5" in card
    assert card.buttons[:3] == ["BOD", "DEX", "REF"]
    await crew.restart()
    await crew.gm.tap(card, "BOD")
    await crew.gm.tap(card, "DEX")
    assert "Impaired BOD 1" in card and "Impaired DEX 1" in card and not card.buttons
    await crew.gm.run("status add", status="bleeding", level=2, character="Jin")
    assert "Vitality 1/5" in await crew.gm.run("scene round")
    second = await crew.gm.run("scene round")
    assert "Vitality 4/5" in second and "unconscious" in second
    await crew.gm.tap(second, "Jin: REF")
    sheet = await crew.ann.sheet()
    assert "Unconscious" in sheet and "Injured REF" in sheet and "Bleeding 2" in sheet
    assert (await crew.ann.run("check", test="INT + Reason")).refuses("unconscious")


async def test_armour_covers_only_its_location_and_never_willpower(crew):
    assert "Vitality 5/5" in await hit(crew, 2)
    assert "Vitality 3/5" in await hit(crew, 2, location="Head", type="thermal")
    assert "Willpower 3/5" in await hit(crew, 2, type="stress")
    assert (await hit(crew, 3, type="fear")).buttons == ["INT", "PER", "PRE"]


async def test_one_huge_hit_injures_three_times_and_brings_the_retirement_notice(crew):
    card = await hit(crew, 47)
    await crew.gm.tap(card, "All to BOD")
    assert "Impaired BOD 9" in card and "retirement" in card
    assert "Injured BOD, Injured DEX, Injured REF" in await crew.ann.sheet()


async def test_the_attribute_can_be_picked_beforehand(crew):
    card = await hit(crew, 7, attribute="ref")
    assert "Impaired REF 1" in card and not card.buttons
    assert (await hit(crew, 7, attribute="int")).refuses("BOD, DEX or REF")


async def test_a_double_press_picks_one_impairment(crew):
    card = await hit(crew, 12)
    button = card.button("BOD")
    await crew.gm.press(card, button)
    await crew.gm.press(card, button)
    assert "Impaired BOD 1" in await crew.ann.sheet() and card.buttons == ["BOD", "DEX", "REF"]


async def test_who_picks_the_attribute_is_a_house_rule(crew):
    card = await hit(crew, 7)
    assert (await crew.ann.tap(card, "BOD")).refuses("Only a GM")
    await crew.gm.run("settings", rule="impaired-attribute", value="player")
    assert (await crew.ben.tap(card, "BOD")).refuses("not yours")
    assert "Impaired BOD 1" in await crew.ann.tap(card, "BOD")
    await crew.gm.run("settings", rule="impaired-attribute", value="random")
    assert "Impaired DEX 1" in await hit(crew, 7, rolls=[2])


async def test_harm_to_anothers_character_waits_for_a_tap(crew):
    await crew.ann.run("scene add")
    before = await crew.state()
    ask = await crew.ben.run("damage", amount=4, character="Jin")
    assert "Vitality 5/5" in await crew.ann.sheet()
    assert (await crew.ben.tap(ask, "Accept")).refuses("not yours")
    accept = ask.button("Accept")
    assert "Vitality 3/5" in await crew.ann.press(ask, accept)
    await crew.ann.press(ask, accept)
    assert "Vitality 3/5" in await crew.ann.sheet()
    await crew.gm.run("undo")
    assert await crew.state() == before
    ask = await crew.ben.run("status add", status="bleeding", level=1, character="Jin")
    assert "Declined" in await crew.ann.tap(ask, "Decline")


async def test_an_npc_shows_harm_taken_and_never_its_pools(crew):
    ask = await crew.ann.run("damage", amount=10, character="guard")
    card = await crew.gm.tap(ask, "Accept")
    healed = await crew.ann.run("heal", amount=9, character="Guard")
    assert "9" not in card and "crossed" in card
    assert "/7" not in card.text + healed.text and "Armour" not in card and "7 → 0" not in card
    for amount, title in ((1, "Unharmed"), (4, "Loses 3 Vitality")):
        card = await hit(crew, amount, character="Guard")
        assert card.text == f"Guard · Physical damage to the torso\n{title}"
        assert crew.messages()[-2].private, "the command's options would show the damage"
    await crew.gm.run("status add", status="afflicted", level=3, character="Guard")
    assert "2" not in await crew.gm.run("scene round")


async def test_anyone_heals_and_treatment_is_once_a_scene(crew):
    await hit(crew, 6)
    treat = {"amount": 2, "character": "Jin", "treatment": True}
    assert "Vitality 3/5" in await crew.ben.run("heal", **treat)
    assert (await crew.ben.run("heal", **treat)).refuses("Treatment")
    healed = await crew.ben.run("heal", amount=9, character="Jin")
    assert healed.title == "Heals 2 Vitality" and "Vitality 5/5" in healed
    assert (await crew.ben.run("heal", amount=9, character="Jin")).refuses("full already")
    await crew.gm.run("scene end")
    assert (await crew.ben.run("heal", **treat)).refuses("Treatment is kept")
    await hit(crew, 3)
    assert "Treated for 1" in await crew.ben.run("heal", **treat)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"amount": 0}, "1 to 500"),
        ({"amount": -3}, "1 to 500"),
        ({"amount": 10**15}, "1 to 500"),
        ({"amount": 1, "location": "tosro"}, "Did you mean torso"),
        ({"amount": 1, "character": "Jim"}, "Did you mean Jin"),
    ],
)
async def test_bad_hits(crew, options, words):
    assert (await hit(crew, **options)).refuses(words)


async def test_a_character_deleted_while_a_choice_waits_breaks_nothing(crew):
    card = await hit(crew, 7)
    ask = await crew.ben.run("damage", amount=4, character="Jin")
    button, accept = card.button("BOD"), ask.button("Accept")
    await crew.ann.tap(await crew.ann.run("character delete"), "Delete")
    assert not card.buttons and not ask.buttons
    assert (await crew.gm.press(card, button)).refuses("no longer waiting")
    assert (await crew.gm.press(ask, accept)).refuses("deleted")
    await crew.ann.run("undo")
    assert "Accept" in ask.buttons
    assert "Impaired BOD 1" in await crew.gm.tap(card, "BOD")


async def test_a_choice_whose_card_is_lost_is_on_the_sheet(crew):
    await crew.delete(await hit(crew, 7))
    card = await crew.ann.tap(await crew.ann.sheet(), "Choose Impairments")
    assert "Impaired DEX 1" in await crew.gm.tap(card, "Jin: DEX")


async def test_the_board_follows_play_and_undo(crew):
    board = await crew.gm.run("scene start", title="The dock")
    await crew.ben.run("check", test="BOD + Reason", rolls=[2, 2])
    await hit(crew, 3, character="Guard")
    await crew.gm.run("status add", status="bleeding", level=2, character="Jin")
    assert "Okoro · ✓ acted · Vitality 3/3" in board and "Bleeding 2" in board
    assert "NPCs\nGuard" in board and "5/7" not in board
    assert "5/7" in await crew.gm.tap(board, "Details")
    assert "5/7" not in await crew.ann.tap(board, "Details")
    assert (await crew.ann.tap(board, "End round")).refuses("Only a GM")
    end_round = board.button("End round")
    report = await crew.gm.press(board, end_round)
    (board,) = report.also
    assert (await crew.gm.press(board, end_round)).refuses("moved on")
    assert board.title == "Round 2" and "Jin · Vitality 3/5" in board
    await crew.gm.run("undo")
    assert board.title == "Round 1" and "Jin · Vitality 5/5" in board and "Undone" in report
    await crew.gm.tap(board, "End scene")
    assert "ended" in board and "Guard" in board and "Attack" not in board.buttons
    await crew.gm.run("undo")
    assert board.title == "Round 1" and "Guard" in board


async def test_a_character_is_in_one_scene_at_a_time(crew):
    board = await crew.gm.run("scene start")
    await crew.gm.run("scene add", character="Jin, Okoro")
    await crew.ann.run("check", test="PRE + Reason", at=await crew.thread(), rolls=[2, 2])
    assert "Jin" in board
    await crew.ann.run("scene add", at=await crew.thread())
    assert "Jin" not in board and "Okoro" in board
    await crew.ben.run("scene remove")
    assert "Nobody is here" in board


async def test_thirty_characters_fit_and_a_deleted_board_comes_back(table):
    ailing = "Bleeding 1, Restrained 2, Exhaustion 3, Stunned 1, Fear 2, Panicked, Track 2"
    names = [f"{number:02} {'_' * 57}" for number in range(30)]
    for name in names:
        await table.ann.create(name, f"{JIN}, {ailing}")
    await table.gm.run("scene add", character=", ".join(names))
    board = await table.gm.run("scene start")
    assert board.text.count("Vitality 5/5") == 30 == board.text.count("Bleeding 1")
    await table.delete(board)
    report = await table.gm.run("scene round")
    assert report.text.count("Vitality 4/5") == 30
    (again,) = report.also
    assert again.title == "Round 2"
    moved = await table.ann.run("scene show")
    assert moved.title == "Round 2" and again.id not in [card.id for card in table.messages()]


@pytest.mark.parametrize(("rule", "marked"), [("scene", False), ("injury-only", True)])
async def test_when_the_track_clears_is_a_house_rule(crew, rule, marked):
    await crew.gm.run("settings", rule="track-clears", value=rule)
    await hit(crew, 7, attribute="bod")
    await crew.gm.run("scene end")
    assert ("track 1/3" in await crew.ann.sheet()) == marked


async def test_an_injury_still_waits_after_its_scene_has_ended(crew):
    card = await hit(crew, 17)
    assert "Awake again" in await crew.gm.run("scene end")
    await crew.gm.tap(card, "DEX")
    sheet = await crew.ann.sheet()
    assert "Injured DEX" in sheet and "Impaired" not in sheet and not card.buttons


async def test_a_hit_leads_with_what_it_came_to(crew):
    assert (await hit(crew, 2)).title == "The armour holds"
    assert (await hit(crew, 3)).text == "Jin · 3 physical damage to the torso\nVitality 4/5\n" + (
        "Armour 2 leaves 1.\nVitality 4/5."
    )
    assert (await hit(crew, 6)).title == "1 Impairment · Vitality 5/5"
    assert (await hit(crew, 11, type="fear")).title == "Unconscious · 2 Impairments · Willpower 4/5"
    assert (await hit(crew, 3, character="Guard")).title == "Loses 2 Vitality"
    assert (await hit(crew, 9, character="Guard")).title == "1 Impairment"


async def test_treatment_comes_back_for_a_patient_who_was_not_on_the_board(crew):
    await crew.gm.run("character set", name="Guard", stats="Vitality 1")
    for _ in range(2):
        assert "Treated" in await crew.gm.run("heal", amount=1, character="Guard", treatment=True)
        await crew.gm.run("scene end")


async def test_whoever_is_helped_here_joins_this_scene(crew):
    aside = await crew.thread()
    await crew.gm.run("status add", status="bleeding", level=1, character="Guard", at=aside)
    await crew.ann.run("check", test="PRE + Reason", rolls=[9, 9], at=aside)
    await crew.gm.run("scene end", at=aside)
    board = await crew.gm.run("scene start")
    for name in ("Jin", "Guard"):
        await crew.gm.run("character set", name=name, stats="Vitality 1")
        await crew.ben.run("heal", amount=1, character=name, treatment=True)
        assert name in board


async def test_a_choice_of_impairment_stays_owed_on_rolls_and_its_end_is_told(crew):
    await hit(crew, 12)
    roll = await crew.ann.run("check", test="BOD + Reason", rolls=[9, 9, 9])
    assert "2 Impairments still to choose" in roll
    await crew.gm.tap(await crew.ann.tap(roll, "Choose Impairments"), "Jin: BOD")
    assert "1 Impairment still to choose ends with the scene" in await crew.gm.run("scene end")


async def test_a_pool_that_is_just_emptied_carries_nothing_over(crew):
    card = await crew.gm.run("damage", amount=3, character="Okoro")
    assert "Vitality 3 → 0: it refills." in card and "carries" not in card
