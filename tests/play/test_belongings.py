"""A character's portrait, macros and counters go with them, and come back with them."""

import pytest

from tests.support.pictures import photo

BELONGINGS = ("portrait", "macros", "counter")


async def endow(gm, name):
    await gm.run("character portrait", image=photo(), name=name)
    await gm.run("macro save", name="Venom", roll="d8", character=name)
    await gm.run("counter set", name="Doom", value=2, character=name, hidden=True)


async def kept(table):
    return {ref: row for ref, row in (await table.state()).items() if ref[0] in BELONGINGS}


@pytest.mark.parametrize(
    ("command", "options"), [("scene end", {}), ("scene remove", {"character": "Thug 1"})]
)
async def test_a_copy_takes_its_own_and_undo_brings_them_back(crew, command, options):
    gm = crew.gm
    await endow(gm, "Jin")
    jins = await kept(crew)
    await gm.run("npc save", name="Thug", game="lanerunner", stats="BOD 3")
    await gm.run("npc spawn", name="Thug", count=2)
    await endow(gm, "Thug 1")
    both = await kept(crew)
    await gm.run(command, **options)
    assert (len(both), await kept(crew)) == (6, jins)
    await gm.run("undo")
    assert await kept(crew) == both


async def test_a_player_who_deletes_a_character_learns_of_no_hidden_counter(crew):
    await endow(crew.gm, "Jin")
    jins = await kept(crew)
    deleted = await crew.ann.tap(await crew.ann.run("character delete"), "Delete")
    assert await kept(crew) == {}
    told = [deleted, await crew.ann.run("undo"), await crew.ann.run("log show")]
    assert await kept(crew) == jins
    assert not any("Doom" in card for card in told + crew.public_messages())


async def test_undoing_a_characters_making_takes_what_they_have_had_since(table):
    await table.ann.create("Jin", "BOD 3")
    await endow(table.gm, "Jin")
    (making,) = (c for c in await table.gm.suggest("undo", "action") if c.startswith("#1 "))
    before, asked = await table.state(), await table.gm.run("undo", action=making)
    assert all(each in asked for each in ("portrait", "Venom", "Doom"))
    undone = await table.gm.tap(asked, "Undo all")
    assert await kept(table) == {}
    await table.gm.tap(undone, "Redo")
    assert await table.state() == before


@pytest.mark.parametrize("deleted", [False, True])
async def test_a_forgotten_characters_are_in_no_row(crew, deleted):
    await endow(crew.gm, "Okoro")
    okoros = await kept(crew)
    await endow(crew.gm, "Jin")
    jins = {key for _, key in (await kept(crew)).keys() - okoros}
    await crew.gm.tap(await crew.gm.run("counter set", name="Doom", character="Jin"), "+1")
    if deleted:
        await crew.gm.tap(await crew.gm.run("character delete", name="Jin"), "Delete")
    await crew.ann.forget_me()
    assert await kept(crew) == okoros
    rows = await crew.dump()
    assert not [row for row in rows if row.get("key") in jins]
    assert not [row for row in rows if any(key in row.get("before", "") for key in jins)]
