import pytest

from tests.support.sheets import JIN

DOCKING = "Perception + Space Operations (Docking)"


async def test_example_1_across_a_restart(crew):
    card = await crew.ann.run("check", test=DOCKING, rolls=[1, 7, 8, 12])
    assert card.title == "Success · 2 successes · 1 side effect"
    assert card.buttons[:4] == ["1 (+2)", "7 (+1)", "8 (0)", "12 (−1)"]
    assert "TN 7" in card
    await crew.restart()
    await crew.wait(days=21)
    assert await crew.ann.tap(card, "12", [5]) is card
    assert card.title == "Success · 4 successes"
    assert "12 → 5" in card
    assert card.buttons == ["Again", "Adjust"]


async def test_a_first_roll_needs_no_sheet(table):
    card = await table.ann.run("check", test="2d12 tn 4", rolls=[5, 12])
    assert card.title == "Failure · −1 successes (counts as 0) · 1 side effect"
    named = await table.ann.run("check", test="Perception 2 + Medicine 7 (Surgery)", rolls=[8, 9])
    assert "1 reroll left" in named
    assert (await table.ann.run("check", test="Medicine")).refuses("4d12 tn 7", "/character create")


async def test_with_no_attribute_the_card_offers_six_with_their_chances(crew):
    card = await crew.ann.run("check", test="Space Operations")
    assert card.buttons[6:] == ["Modifier"] and "PER 4d 88.6%" in card.buttons
    assert (await crew.ben.tap(card, "PER")).refuses("not yours")
    await crew.ann.tap(card, "PER", [8, 8, 8, 8])
    assert card.title == "Failure · 0 successes"
    await crew.ann.tap(card, "Claim Docking")
    await crew.ann.tap(card, "8", [1])
    assert card.title == "Success · 2 successes"


async def test_a_specialization_that_is_lacking_gives_nothing_and_blocks_nothing(crew):
    card = await crew.ann.run("check", test="INT + Medicine (First Aid) −2 [2]", rolls=[1, 2, 3])
    assert card.title == "Success · 2 successes"
    assert "held at 1" in card and "No First Aid Specialization" in card
    assert "Keep" not in card.buttons


async def test_only_the_owner_or_a_gm_presses_and_a_double_press_spends_one(crew):
    card = await crew.ann.run("check", test="2d12 tn 6", rerolls=3, rolls=[9, 10])
    die = card.button("9")
    assert (await crew.ben.press(card, die)).refuses("not yours")
    await crew.ann.press(card, die, [11])
    assert (await crew.ann.press(card, die)).refuses("have changed")
    assert "2 rerolls left" in card
    await crew.gm.tap(card, "11", [2])
    assert "9 → 11 → 2" in card
    await crew.ann.tap(card, "Keep")
    assert card.buttons == ["Again", "Adjust"]


async def test_a_member_with_the_owners_name_is_not_the_owner(crew):
    card = await crew.ann.run("check", test="1d12 tn 6", rerolls=1, rolls=[9])
    twin = crew.seat("Player 1")
    assert (await twin.tap(card, "9")).refuses("not yours")


async def test_adjust_keeps_the_faces(crew):
    card = await crew.ann.run("check", test="2d12 tn 6", rolls=[7, 12])
    assert (await crew.ann.tap(card, "Adjust")).refuses("Only a GM")
    await crew.gm.pick(await crew.gm.tap(card, "Adjust"), "TN 8")
    assert "TN 8" in card and "GM +2" in card and "0 successes" in card
    await crew.gm.tap(await crew.gm.tap(card, "Adjust"), "Grant a reroll")
    await crew.ann.tap(card, "12", [8])
    assert card.title == "Success · 2 successes"


async def test_again_rolls_a_new_card(crew):
    card = await crew.ann.run("check", test="PRE + Culture", note="the toast", rolls=[2, 3])
    again = await crew.ann.tap(card, "Again", [1, 3])
    assert again.id != card.id and "Success" in again and "the toast" in again and "Failure" in card


async def test_a_large_pool_rerolls_from_a_menu(table):
    card = await table.ann.run("check", test="20d12 tn 5", rerolls=1, rolls=[6] * 19 + [12])
    assert len(card.options) == 20
    await table.ann.pick(card, "Die 20", [1])
    assert card.title == "Success · 2 successes"


async def test_options_add_to_the_test_and_never_overrule_it(crew):
    options = {"attribute": "per", "modifier": -1, "successes": 3}
    card = await crew.ann.run("check", test="Computing +2", **options, rolls=[4, 4, 5, 5])
    assert card.title == "Failure · 2 successes" and "TN 4" in card
    assert (await crew.ann.run("check", test="INT + Computing", attribute="per")).refuses(
        "Attribute"
    )
    assert (await crew.ann.run("check", test="Computing [2]", successes=3)).refuses("[2]")


async def test_cyberware_adds_dice(table):
    await table.ann.create("Jin", f"{JIN}, Cyberware BOD 2")
    card = await table.ann.run("check", test="BOD + Survival", rolls=[2] * 5)
    assert "5 dice: BOD 3, cyberware +2" in card


async def test_an_npcs_card_shows_no_scores(crew):
    card = await crew.gm.run(
        "check", test="DEX + Infiltration -1", character="Guard", rolls=[2] * 4
    )
    assert not card.private and "TN 5" in card and "4 dice" in card
    assert "DEX 4" not in card and "Infiltration 6" not in card
    assert (await crew.ann.run("check", test="Reason", character="Guard")).refuses("is an NPC")


async def test_the_sheet_has_a_menu_to_roll_from(crew):
    sheet = await crew.ann.sheet()
    assert (await crew.ben.pick(sheet, "Computing")).refuses("not yours")
    card = await crew.ann.pick(sheet, "Computing")
    await crew.ann.tap(card, "INT", [3, 4, 5])
    assert card.title == "Success · 1 success"


async def test_threads_and_forum_posts(crew):
    post = await crew.thread(crew.guild.create_forum_channel("jobs"))
    for place in (await crew.thread(), post):
        card = await crew.ann.run("check", test=DOCKING, at=place, rolls=[8, 8, 8, 8])
        await crew.ann.tap(card, "8", [2])
        assert card.channel_id == place.id and "Success" in card
        await crew.gm.run("undo", at=place)
        assert "Undone" in card


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"test": "per + m"}, "Manipulation, Medicine or Military Doctrine"),
        ({"test": "per + Medecine"}, "Did you mean Medicine"),
        ({"test": "Medicine -2 banana"}, "banana"),
        ({"test": "9999d12 tn 7"}, "1 to 20"),
        ({"test": "x" * 6000}, "200 characters"),
        ({"test": "Reason", "note": "x" * 6000}, "300 characters"),
        ({"test": "Reason", "rerolls": -1}, "0 to 20"),
        ({"test": "Reason", "successes": 0}, "1 to 99"),
        ({"test": "Reason", "modifier": 2**52}, "-99 to 99"),
        ({"test": "Reason", "character": "*" * 6000}, "no character"),
        ({"test": "Reason", "character": "Okoro"}, "not yours"),
        ({"test": "Reason", "waive": "fear"}, "Only a GM"),
    ],
)
async def test_bad_input_is_refused_privately_and_changes_nothing(crew, options, words):
    before = await crew.dump()
    assert (await crew.ann.run("check", **options)).refuses(words)
    assert await crew.dump() == before


@pytest.mark.parametrize(
    "text",
    ["@everyone", "[x](https://example.com)", "**", "`a` ||b||", "<@1> <#2> <t:3>", "# big", "a\\"],
)
async def test_names_and_notes_are_shown_as_typed(table, text):
    sheet = await table.ann.create(text, JIN)
    card = await table.ann.run("check", test="PRE + Reason", note=text, rolls=[2, 2])
    assert text in sheet and card.text.count(text) == 2 and not card.stored.content
    if text != "@everyone":
        assert f"\n{text}\n" not in card.markdown


async def test_every_suggested_test_can_be_submitted(crew):
    assert (await crew.ann.suggest("check", "test"))[:2] == [
        "Space Operations",
        "Space Operations (Docking)",
    ]
    assert "Perception + Medicine" in await crew.ann.suggest("check", "test", "per + m")
    assert "Intellect + Reason" in await crew.ann.suggest("check", "test", "int")
    assert await crew.ann.suggest("check", "test", "4d12tn7") == ["4d12 TN 7"]
    assert await crew.ann.suggest("check", "test", "+" * 500) == []
    (label,) = await crew.ann.suggest("check", "test", "per+space ops-2")
    assert "TN 5" in await crew.ann.run("check", test=label, rolls=[2] * 4)


async def test_a_button_that_the_bot_does_not_know_is_answered(crew):
    sheet = await crew.ann.sheet()
    for custom_id in ("gone:1:2", "nonsense"):
        assert (await crew.ann.press(sheet, custom_id)).refuses("no longer knows")
