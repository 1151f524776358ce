import discord

from tests.support.sheets import JIN


async def test_an_undone_roll_stays_visible_and_its_buttons_are_dead(crew):
    await crew.ann.run("scene add")
    before = await crew.state()
    card = await crew.ann.run("check", test="PRE + Reason", rerolls=2, rolls=[9, 9])
    await crew.ann.tap(card, "9", [1])
    die = card.button("9")
    assert (await crew.ann.run("undo")).refuses("rolled dice")
    await crew.restart()
    undone = await crew.gm.run("undo")
    assert "Jin: Presence + Reason" in undone and not undone.private
    assert card.title.startswith("Undone") and "9 → 1" in card and not card.components
    assert (await crew.ann.press(card, die)).refuses("undone")
    assert await crew.state() == before


async def test_a_player_undoes_only_their_own(crew):
    await crew.ann.run("character set", stats="BOD 4")
    assert (await crew.ben.run("undo")).refuses("not yours")
    await crew.ann.run("undo")
    assert "BOD 3" in await crew.ann.sheet()


async def test_undo_names_what_must_go_too_and_undos_never_block(crew):
    await crew.ann.run("character set", stats="BOD 4")
    await crew.ann.run("character set", stats="DEX 4")
    newer, older, _ = await crew.ann.suggest("undo", "action")
    assert newer in await crew.ann.run("undo", action=older)
    await crew.ann.run("undo", action=newer)
    assert (await crew.ann.run("undo", action=newer)).refuses("already been undone")
    assert "BOD 4" in await crew.ann.run("undo")


async def test_undo_keeps_to_its_channel(crew):
    other = crew.guild.create_text_channel("other")
    assert (await crew.gm.run("undo", at=other)).refuses("nothing here")
    assert (await crew.gm.run("undo", action="1", at=other)).refuses("another channel")
    assert (await crew.gm.run("undo", action="9" * 400)).refuses("nothing here")


async def test_a_deleted_character_does_not_come_back_over_a_namesake(crew):
    await crew.ann.tap(await crew.ann.run("character delete"), "Delete")
    await crew.ben.create("Jin", JIN)
    assert (await crew.ann.run("undo", action="deleted")).refuses("Rename or delete")


async def test_undoing_a_roll_takes_it_off_the_shared_card(crew):
    card = await crew.gm.run("collective", test="PRE + Reason [2]")
    await crew.ann.tap(card, "Roll", [1, 5])
    await crew.gm.run("undo")
    assert card.title == "0/2 successes so far"
    await crew.ann.tap(card, "Roll", [5, 5])


async def test_the_gm_role_makes_a_gm_and_only_a_manager_names_it(crew):
    role = crew.guild.create_role("Storyteller")
    teller = crew.seat("Teller", role)
    assert (await teller.run("settings", gm_role=role)).refuses("Manage Server")
    card = await crew.gm.run("settings")
    await crew.gm.actor.select(card.message, [role], custom_id=card.components[0]["custom_id"])
    assert role.mention in card
    assert (await teller.sheet("Guard")).title == "Guard"
    await crew.gm.run("undo")
    assert (await teller.sheet("Guard")).refuses()


async def test_house_rules(table):
    assert not (await table.ann.run("settings")).components
    assert (await table.ann.run("settings", rule="track-clears", value="scene")).refuses("GM")
    card = await table.gm.run("settings")
    await table.gm.pick(card, "impaired-attribute: random")
    await table.restart()
    card = await table.ann.run("settings")
    assert "impaired-attribute: random (LaneRunner)" in card and "npc-tolls: roll (Rundown)" in card
    rules = table.env.bot.registry.house_rules
    assert [name for name, rule in rules.items() if not rule.game] == ["pictures"]
    assert await table.gm.suggest("settings", "value", rule="track") == ["scene", "injury-only"]
    wrong = await table.gm.run("settings", rule="track clears", value="never")
    assert wrong.refuses("scene or injury-only")


async def test_a_bare_undo_takes_the_latest_action_that_one_knows_of(crew):
    await crew.ann.run("damage", amount=3)
    await crew.ann.run("roll", dice="d6", visibility="blind", rolls=[4])
    assert (await crew.ann.run("undo")).refuses("rolled dice")
    await crew.ben.run("roll", dice="d6", visibility="private", rolls=[4])
    assert not any(label.startswith("#6") for label in await crew.gm.suggest("undo", "action"))
    assert "#5 A hidden roll" in (await crew.gm.run("undo")).also[0]


async def test_a_blocker_in_a_closed_channel_is_not_quoted(crew):
    closed = {crew.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    closed[crew.guild.roles["Admin"]] = discord.PermissionOverwrite(view_channel=True)
    backstage = crew.guild.create_text_channel("backstage", overwrites=closed)
    await crew.ann.run("damage", amount=3)
    await crew.gm.run("status add", status="bleeding", level=1, character="Jin", at=backstage)
    refusal = await crew.ann.run("undo")
    assert refusal.refuses("#5 (hidden)") and "Bleeding" not in refusal
    assert (await crew.gm.run("undo")).refuses("Bleeding 1")


async def test_only_a_manager_undoes_a_change_of_the_gm_role(table):
    role = table.guild.create_role("Storyteller")
    teller = table.seat("Teller", role)
    await table.gm.run("settings", gm_role=role)
    await teller.run("settings", rule="max-swing", value="2")
    assert "max-swing" in await teller.run("undo")
    assert (await teller.run("undo")).refuses("Manage Server")
