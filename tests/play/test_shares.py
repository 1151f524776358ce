"""A player holds at most a tenth of any limit that the table shares."""

MEMBER_SHARE = 50


async def test_a_member_has_a_share_of_the_characters_and_only_a_gm_adds_to_it(table):
    def create(member, name, game="lanerunner"):
        return member.run("character create", game=game, name=name, stats="BOD 3")

    for number in range(MEMBER_SHARE):
        await table.ann.create(f"Clone {number}", "BOD 3")
    assert (await create(table.ann, "Extra")).refuses(f"share here: {MEMBER_SHARE} LaneRunner")
    await table.ben.create("Gift", "BOD 3")
    gift = {"name": "Gift", "member": table.ann.actor}
    assert (await table.ben.run("character give", **gift)).refuses("That member would have")
    await table.gm.run("character give", **gift)
    await table.restart()
    assert "Gift" in await table.ann.sheet("Gift")
    await table.ann.run("character set", name="Gift", stats="BOD 4")
    assert "BOD 4" in await table.ann.sheet("Gift")
    assert (await create(table.ann, "Extra")).refuses("share")


async def test_a_player_has_thirty_counters_by_whatever_way(crew):
    ann = crew.ann
    await crew.gm.run("counter set", name="Doom", character="Jin", hidden=True)
    for number in range(30):
        assert not (await ann.run("counter set", name=f"No {number}")).refusal
    assert (await ann.run("counter set", name="Extra")).refuses("share here: 30 counters")
    assert not (await ann.run("counter set", name="No 1", value=2)).refusal

    await crew.ben.run("counter set", name="Ammo")
    assert (await crew.ben.run("character give", name="Okoro", member=ann.actor)).refuses("share")
    await ann.run("counter delete", name="No 0")
    await ann.run("counter set", name="Extra")
    assert (await ann.run("undo", action="deleted")).refuses("share")
    assert not (await crew.gm.run("counter set", name="Gift", character="Jin")).refusal


async def test_a_player_has_a_tenth_of_a_scene_a_check_and_a_chase(table):
    ann, check = table.ann, await table.gm.run("collective", test="PRE + Reason [99]")
    for number in range(6):
        await ann.create(f"Clone {number}", "PRE 1")
        rolled = await ann.tap(check, "Roll", [9] * (number < 5))
    assert rolled.refuses("5 of the 50 rolls")
    assert (await ann.run("scene add")).refuses("5 of the 50 places")
    await table.gm.run("scene add", character="Clone 5")
    await table.gm.run("npc save", name="Drone", game="lanerunner", stats="BOD 3")
    assert not (await table.gm.run("npc spawn", name="Drone", count=45)).refusal

    await table.gm.run("chase start")
    joins = [await ann.run("chase join", dice="B+C", name=name) for name in "ABC"]
    assert not joins[1].refusal and joins[2].refuses("2 of the 16 places")
