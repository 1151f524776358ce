"""Which character a member plays is kept beside their actions, and blocks no undo of them."""


async def test_two_characters_of_one_member_are_undone_in_either_order(table):
    for name in ("First", "Second", "Third"):
        await table.ann.create(name, "BOD 3")
    await table.ann.run("character use", name="Second")
    assert "First: new" in await table.ann.run("undo", action="#1")
    assert (await table.ann.sheet()).title == "Second"
    await table.ann.run("undo")
    assert (await table.ann.sheet()).title == "Third"
    assert "Second: new" in await table.ann.run("undo", action="#2")
    assert (await table.ann.sheet()).title == "Third"


async def test_a_choice_on_its_own_still_waits_for_a_later_one(table):
    for name in ("First", "Second"):
        await table.ann.create(name, "BOD 3")
    for name in ("First", "Second"):
        await table.ann.run("character use", name=name)
    asked = await table.ann.run("undo", action="#3")
    assert "#4" in asked and "Undo all" in asked.buttons
