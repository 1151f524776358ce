"""Cards already posted follow a character who is renamed or given away."""


async def give(table, name, member):
    await table.gm.run("character give", name=name, member=member.actor)


async def test_a_call_waits_for_the_new_name_and_player(crew):
    card = await crew.gm.run("call", test="PRE + Survival", who="Jin, Okoro")
    await crew.ann.run("character rename", name="Jin", new_name="Jo")
    await give(crew, "Jo", crew.cam)
    await crew.ben.tap(card, "Roll", [5, 5])
    assert "Waiting for Jo." in card and card.stored.content == crew.cam.mention
    assert (await crew.ann.tap(card, "Roll")).refuses("waiting for Jo")
    assert "Jo · " in await crew.cam.tap(card, "Roll", [5, 5])


async def test_an_npc_given_away_in_mid_chase_can_push(table):
    await table.gm.create("Roy", "AGI B", "bladerunner", npc=True)
    card = await table.gm.run("chase start", npc_name="Roy", ladder="blank")
    await table.ann.run("chase join", dice="B+C")
    await table.gm.tap(card, "Begin")
    await give(table, "Roy", table.ben)
    card = await table.gm.run("chase show")
    assert table.ben.mention in card.stored.content
    await table.ben.tap(card, "Runner", [2, 2])
    assert "2 → 6" in await table.ben.tap(card, "Push", [6, 2])


async def test_a_former_owners_hidden_roll_spends_nothing(crew):
    await crew.ann.run("character set", stats="Inspired 2")
    check = await crew.ann.run("check", test="PRE + Reason", visibility="private", rolls=[9, 9])
    await crew.ann.create("Kade", "STR B", "bladerunner")
    skill = await crew.ann.run("br", skill="force", visibility="private", rolls=[3, 3])
    for name, card, label in (("Jin", check, "9"), ("Kade", skill, "Push")):
        await give(crew, name, crew.ben)
        assert (await crew.ann.tap(card, label)).refuses("not yours")
