"""Wherever stats are typed, the answer says in private what was assumed or not applied."""

RAT = "3 HP, 8 STR, 7 WIL, axe (d8+2)"


def note_of(card):
    (note,) = (each for each in card.also if "How I read that" in each)
    assert note.private
    return note


async def test_create_set_and_the_form(table):
    ann = table.ann
    sheet = await ann.create("Nix", RAT, "hardware")
    assert not sheet.private and "AGL 10/10" in sheet and "axe (d8)" in sheet
    assert "average: AGL 10" in note_of(sheet) and "“+2” is not applied" in note_of(sheet)

    changed = await ann.run("character set", stats="2 Armor (plates), Medkit x2")
    assert "Armor 2" in changed and changed.text.count("■ Medkit") == 2
    assert "“plates” is not applied" in note_of(changed)
    assert not (await ann.run("character set", stats="ST 2")).also

    form = await ann.run("character edit")
    assert "“-1” is not applied" in note_of(await ann.submit(form, gear="awl (d4-1)"))


async def test_a_skill_at_zero_in_each_game(table):
    jin = await table.ann.create("Jin", "BOD 3, Ballistics 0")
    assert "Ballistics 0 is raised to 1" in note_of(jin)
    file = ("crew.csv", b"Name,STR,Firearms\nKade,B,0\nMoss,C,A\n")
    read = await table.gm.run("npc import", file=file)
    assert read.text.count("Firearms 0 is raised to D") == 1
    assert "Added 2" in await table.gm.tap(read, "Add as NPCs")


async def test_nothing_about_an_npc_is_said_in_public(table):
    gm = table.gm
    assert "AGL 10" in note_of(await gm.create("Rat", RAT, "hardware", npc=True))
    assert "AGL 10" in note_of(await gm.run("npc save", name="Vole", stats=RAT))
    assert not any("AGL" in card or "axe" in card for card in table.public_messages())


async def test_a_page_shows_each_sheets_remarks_before_it_is_added(table):
    page = (
        "## Rat\nLives in drains\n3 HP, 8 STR, 9 DEX, 7 WIL\n- Fears fire\n\n"
        "Hound\n3 HP, 12 DEX\n**Vole** 2 HP, 3 STR, 9 DEX, 7 WIL"
    )
    read = await table.gm.submit(await table.gm.run("npc import"), page=page)
    assert "Read 3 Hardware sheets" in read and "BOD 10 and CTR 10" in read
    assert "Rat, Hound and Vole" in await table.gm.tap(read, "Add as NPCs")
    assert "Lives in drains\nFears fire" in await table.gm.sheet("Rat")


async def test_many_long_remarks_fit_their_cards(table):
    stats = RAT + "".join(f", {'_*~ ' * 9}wail number {n} of the night" for n in range(14))
    assert "more." in note_of(await table.gm.create("Rat", stats, "hardware", npc=True))
    read = await table.gm.submit(await table.gm.run("npc import"), page=f"Vole\n{stats}")
    assert "more." in read


async def test_an_item_that_is_added(table):
    ann = table.ann
    await ann.create("Nix", "AGL 9, BOD 9, CTR 9, ST 4", "hardware")
    axe = await ann.run("hardware item add", name="axe (d8+2)")
    assert "axe (d8)" in axe and "“+2” is not applied" in note_of(axe)
    ties = await ann.run("hardware item add", name="Zip ties (box of 1,000)")
    assert "(box of 1,000)" in ties and not ties.also
