"""What Hardware's dead, paralysed and fled can still do, and what a hidden attack leaves owed."""

import pytest

from tests.play.test_who_may_act import changes_nothing

NIX = "AGL 11, BOD 9, CTR 12, ST 4, Creds 9000, Machete, Medkit, Cyberdeck, Overheat, Redline"
DOINGS = (
    ("hardware hack", {}),
    ("hardware hack", {"die": "d4"}),
    ("hardware cyberware trigger", {"name": "Redline"}),
    ("hardware prototype use", {"name": "Widget"}),
    ("hardware prototype recharge", {"name": "Widget"}),
    ("hardware item give", {"name": "Medkit", "to": "Rook"}),
    ("shop buy", {"items": "Medkit"}),
    ("shop pay", {"amount": 5}),
    ("hardware stabilize", {"character": "Rook"}),
    ("hardware task", {"time": True, "tools": True, "training": True}),
    ("scene cover", {"level": "heavy"}),
    ("attack", {"target": "Rook", "weapon": "Machete"}),
)


@pytest.fixture
async def crew(table):
    await table.ann.create("Nix", NIX, "hardware")
    await table.ben.create("Rook", "AGL 11, BOD 9, CTR 12, ST 4, Creds 50, Machete", "hardware")
    await table.gm.create("Thug", "AGL 9, BOD 9, CTR 9, ST 9, Club (d12)", "hardware", npc=True)
    return table


async def open_fight(table):
    await table.gm.run("scene add", character="Nix, Rook, Thug")
    return (await table.gm.run("scene fight", rolls=[1, 1])).also[0]


@pytest.mark.parametrize(
    ("stats", "why"), [("CTR 0/11", "broken down"), ("AGL 0/11", "paralysed"), ("BOD 0/9", "dead")]
)
async def test_those_who_are_down_do_nothing_and_can_be_looted(crew, stats, why):
    await crew.ann.run("hardware prototype add", name="Widget", uses=2)
    sheet = await crew.ann.sheet()
    menu = sheet.option("Trigger Redline")
    await crew.gm.run("character set", name="Nix", stats=stats)
    for command, options in DOINGS:
        assert await changes_nothing(crew, crew.ann.run(command, **options), why), command
    assert await changes_nothing(crew, crew.gm.run("hardware hack", character="Nix"), why)
    assert not any(
        o.startswith(("Hack", "Trigger", "Use")) for o in (await crew.ann.sheet()).options
    )
    assert await changes_nothing(crew, crew.ann.press(sheet, menu[0], values=menu[1:]), why)
    looted = await crew.gm.run("hardware item give", name="Medkit", character="Nix", to="Rook")
    assert looted.title == "Takes Medkit from Nix"
    assert "Creds 55" in await crew.gm.run("shop pay", amount=5, character="Nix", to="Rook")


async def test_the_paralysed_can_be_helped_and_can_save_and_the_dead_cannot(crew):
    cares = (
        (crew.ann, "hardware cyberware install", {"name": "Spare eye"}),
        (crew.ann, "hardware deprived", {"deprived": False}),
        (crew.ann, "hardware rest", {}),
        (crew.ben, "shop pay", {"amount": 5, "to": "Nix"}),
        (crew.gm, "shop grant", {"amount": 5, "character": "Nix"}),
        (crew.gm, "shop buy", {"items": "Frag", "character": "Nix", "free": True}),
    )
    await crew.gm.run("character set", name="Nix", stats="AGL 0/11")
    for member, command, options in cares:
        assert not (await member.run(command, **options)).refusal, command
    assert "Success" in await crew.ann.run("save", attribute="bod", rolls=[2])
    await crew.gm.run("character set", name="Nix", stats="BOD 0/9")
    for member, command, options in cares:
        assert await changes_nothing(crew, member.run(command, **options), "dead"), command


async def test_nobody_rests_during_a_fight_even_from_another_channel(crew):
    board, elsewhere = await open_fight(crew), crew.guild.create_text_channel("chat")
    await crew.env.settle()
    for resting in (
        lambda: crew.ann.run("hardware rest"),
        lambda: crew.ann.run("hardware rest", at=elsewhere),
        lambda: crew.gm.run("hardware rest", crew=True),
    ):
        assert await changes_nothing(crew, resting(), "during a fight")
    await crew.gm.tap(board, "End fight")
    assert "ST 4/4" in await crew.ann.run("hardware rest")


async def test_a_pc_who_retreated_is_back_when_the_fight_ends(crew):
    board = await open_fight(crew)
    await crew.gm.run("character set", name="Rook", stats="Critical Damage")
    await crew.ann.pick(await crew.ann.tap(board, "Act"), "Retreat")
    await crew.ben.tap(board, "Pass", rolls=[1])
    assert "Fled" in board and (await crew.ann.tap(board, "Act")).refuses("out of the fight")
    await crew.gm.tap(board, "End fight")
    asked = await crew.ann.pick(await crew.ann.tap(crew.latest("Scene"), "Act"), "Use Medkit")
    await crew.ann.pick(asked, "Rook")
    assert "Critical Damage" not in await crew.ben.sheet()


async def test_the_admin_is_told_when_the_last_to_declare_goes_down(crew):
    board = await open_fight(crew)
    await crew.ann.tap(board, "Pass")
    await crew.gm.run("character set", name="Rook", stats="AGL 0/11")
    assert "resolve the turn" in await crew.gm.run("waiting")


async def test_an_attack_outside_a_fight_lapses_with_its_scene(crew):
    declared = await crew.ben.run("attack", target="Nix")
    defend = declared.button("Defend")
    await crew.gm.run("scene end")
    assert declared.title == "Nothing is rolled" and not declared.buttons
    assert await changes_nothing(crew, crew.ann.press(declared, defend), "scene is over")


@pytest.mark.parametrize("visibility", ["private", "gm"])
async def test_a_drop_that_a_hidden_attack_forces_is_asked_of_its_player(crew, visibility):
    await crew.ben.run("hardware item add", name="Crate x9")
    hidden = {"character": "Thug", "target": "Rook", "visibility": visibility}
    await crew.gm.run("attack", **hidden, rolls=[6, 20])
    asked = crew.public_messages()[-1]
    assert asked.title == "No slot is free" and "Thug" not in asked
    assert "what to drop" in await crew.ben.run("waiting")
    await crew.ben.pick(asked, "Crate")
    assert "Rook drops Crate" in asked and not asked.options


async def test_a_group_goes_on_without_its_dead(crew):
    await crew.gm.run("scene add", character="Nix, Rook")
    await crew.gm.run("character set", name="Nix", stats="BOD 0/9")
    for command, options in (
        ("call", {"test": "AGL", "who": "all pcs"}),
        ("heal", {"amount": 1, "character": "all pcs"}),
        ("status add", {"status": "prone", "character": "all pcs"}),
    ):
        card = await crew.gm.run(command, **options)
        assert not card.refusal and "Rook" in card and "Nix" not in card, card


async def test_a_declared_hack_is_lost_with_its_cyberdeck(crew):
    await open_fight(crew)
    turn = await crew.ann.run("hardware hack", target="Thug")
    await crew.ann.run("hardware item remove", name="Cyberdeck")
    await crew.gm.run("scene resolve")
    assert "Their Cyberdeck has gone" in turn


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Assault Rifle", "AutoShot"), ("Machetes", "Machete"), ("Sledge hammer", "Sledgehammer")],
)
async def test_a_name_that_is_nearly_the_markets_is_said_to_have_no_numbers(crew, typed, meant):
    (note,) = (await crew.ben.run("hardware item add", name=typed)).also
    assert note.private and "has no numbers" in note and meant in note
    assert not (await crew.ben.run("hardware item add", name="Lucky coin")).also


async def test_the_first_attackers_dice_stand_when_they_leave_the_second_no_target(crew):
    await crew.gm.run("character set", name="Thug", stats="ST 0/9, BOD 1/9")
    both = {"character": "Nix, Rook", "target": "Thug", "weapon": "Machete"}
    killed = await crew.gm.run("attack", **both, rolls=[6])
    assert not killed.private and "Rook does not attack. Thug is dead" in killed.also[0]


async def test_a_declared_attack_is_lost_with_its_weapon(crew):
    await open_fight(crew)
    turn = await crew.ben.run("attack", target="Thug")
    await crew.ben.run("hardware item give", name="Machete", to="Nix")
    await crew.gm.run("scene resolve")
    assert "They no longer have that" in turn and "/shop" not in turn
