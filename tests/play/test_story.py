"""Counters, clocks, notes and the recap."""


async def test_a_clock_is_tapped_says_when_it_fills_and_is_undone_a_tap_at_a_time(crew):
    gm, ann = crew.gm, crew.ann
    card = await gm.run("counter set", name="Heat", value=4, max=6)
    assert card.title == "Heat 4/6" and not card.private
    assert (await ann.tap(card, "+1")).refuses("Only a GM")
    await crew.restart()
    link = card.button("+1")
    await gm.press(card, link)
    await gm.press(card, link)
    assert card.title == "Heat 6/6" and "The clock is full" in card and card.buttons == ["−1"]
    assert (await gm.press(card, link)).refuses("full already")
    await gm.run("undo")
    assert card.title == "Heat 5/6"
    assert (await gm.run("counter set", name="heat", value=7)).refuses("0 to 6")
    assert (await gm.run("counter set", name="heat", max=3)).title == "Heat 3/3"
    assert (await gm.run("counter set", name="heat", max=0, value=-2)).title == "Heat −2"
    assert (await ann.run("counter set", name="Heat")).title == "Heat −2"


async def test_each_character_has_their_own_which_follow_them(crew):
    ann, ben = crew.ann, crew.ben
    card = await ann.run("counter set", name="Ammo", value=6)
    await ben.run("counter set", name="Ammo", value=2)
    assert (await ben.tap(card, "−1")).refuses("not yours")
    await ann.tap(card, "−1")
    await ann.run("character rename", name="Jin", new_name="Jinx")
    listed = await crew.cam.run("counter list")
    assert "Ammo 5 · Jinx" in listed and "Ammo 2 · Okoro" in listed
    await ann.tap(await ann.run("character delete"), "Delete")
    assert "Ammo 5" not in await crew.gm.run("counter list")
    await ann.run("undo")
    assert "Ammo 5" in await crew.gm.run("counter list")
    await ann.forget_me()
    assert "Ammo 5" not in await crew.gm.run("counter list") and "Jin" not in str(await crew.dump())


async def test_nothing_tells_a_player_of_a_hidden_counter_or_an_npcs(crew):
    gm, ann = crew.gm, crew.ann
    card = await gm.run("counter set", name="Doom", value=1, max=2, hidden=True)
    await gm.tap(card, "+1")
    assert card.private and (await gm.run("counter set", name="Doom", character="Guard")).private
    for command in ("counter list", "log show", "log recap"):
        assert "Doom" not in await ann.run(command) and "Doom" in await gm.run(command)
    assert await ann.suggest("counter set", "name") == []
    assert "Jin" in await ann.run("counter set", name="Doom", value=9)
    assert not (await gm.run("counter set", name="Doom", hidden=False)).private
    assert "Doom 2/2" in await ann.run("counter list")


async def test_a_recap_tells_each_member_the_story_since_their_last_without_the_dice(crew):
    gm, ann, ben = crew.gm, crew.ann, crew.ben
    await gm.run("scene start", title="The vault")
    await ann.run("check", test="BOD + Survival", rolls=[5, 5, 5])
    await gm.run("status add", status="injured", attribute="dex", character="Jin")
    await ann.run("note", text="The vault was empty")
    await ann.run("note", text="A slip")
    await ann.run("undo")
    await ann.run("note", text="I took the key", hidden=True)
    await gm.run("note", text="The guard lied", hidden=True)
    await gm.run("counter set", name="Heat", value=6, max=6)
    await gm.run("chase start")
    recap = await ann.run("log recap")
    told = (
        "The vault",
        "was empty",
        "took the key",
        "Jin: Injured DEX",
        "Heat 6/6",
        "A chase on foot: It has yet to begin",
    )
    assert recap.private and all(words in recap for words in told)
    assert not any(words in recap for words in ("Survival", "A slip", "guard lied"))
    assert "Nothing new" in await ann.run("log recap")
    assert "took the key" not in (theirs := await ben.run("log recap")) and "was empty" in theirs
    await crew.wait(days=3)
    await gm.run("damage", amount=40, character="Jin")
    for recap in (await ann.run("log recap"), await gm.run("log recap", days=2)):
        assert "The vault: Jin fell." in recap and "was empty" not in recap
    assert "guard lied" in await gm.run("log recap", days=4)
