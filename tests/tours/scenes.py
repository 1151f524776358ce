from tests.support.sheets import JIN, OKORO

GUARD = "Physical Mastery 4, Attack Baton (BOD + Physical Mastery, damage 2)"


async def _cast(t):
    await t.ann.create("Jin", f"{JIN}, Attack Rifle (REF + Ballistics, damage 3)")
    await t.ben.create("Okoro", OKORO)
    await t.gm.run("npc save", name="Guard", game="lanerunner", stats=GUARD)


async def templates(t):
    await t.gm.submit(await t.gm.run("npc save", name="Drone", game="lanerunner"))
    await t.crowd("npc save", 20, game="lanerunner", stats="BOD 3")
    await t.gm.tap(await t.gm.run("npc list"), "Next")
    await t.gm.run("npc spawn", name="Drone", count=2)
    await t.gm.run("npc keep", character="Drone 1")
    await t.gm.run("npc delete", name="Drone", game="lanerunner")


async def the_board(t):
    await _cast(t)
    board = await t.gm.run("scene start", title="The vault", game="lanerunner")
    await t.gm.tap(await t.gm.tap(board, "Add"), "All PCs")
    board = await t.gm.tap(await t.gm.pick(await t.gm.tap(board, "Add"), "Guard"), "3")
    await t.ann.tap(board, "Pass")
    await t.gm.pick(await t.gm.tap(board, "Pass"), "Guard 3")
    await t.gm.tap(await t.gm.tap(board, "Act"), "Guard 1")
    await t.ben.tap(board, "Act")
    await t.ben.tap(board, "Details")
    await t.ann.run("scene remove", character="Jin")
    await t.ann.run("scene add", character="Jin")
    await t.ben.run("scene remove", character="all pcs", refused=True)
    board = await t.gm.tap(board, "End round")
    await t.gm.tap(board, "End scene")
    await t.gm.tap(board, "New scene")


async def harm(t):
    await _cast(t)
    board = await t.gm.run("npc spawn", name="Guard", count=2)

    async def panel():
        return await t.gm.pick(await t.gm.tap(board, "Harm"), "Guard 1")

    await t.gm.tap(await panel(), "Damage 1")
    await t.gm.pick(await panel(), "Heal 1")
    await t.gm.submit(await t.gm.tap(await panel(), "Other damage"), amount="d2", location="head")
    await t.gm.pick(await panel(), "Panicked")
    await t.gm.tap(await panel(), "Switch sides")
    await t.gm.tap(await panel(), "Keep")
    await t.gm.tap(await panel(), "Take out")


async def attacks(t):
    await _cast(t)
    board = await t.gm.run("npc spawn", name="Guard", count=2)
    await t.ann.tap(await t.ann.tap(board, "Attack"), "Guard 1")
    await t.ben.submit(await t.ben.tap(await t.ben.tap(board, "Attack"), "Guard 2"))
    await t.gm.tap(await t.gm.pick(await t.gm.tap(board, "Attack"), "Guard 2 attacks"), "Jin")
    await t.ann.run("attack", weapon="Rifle", target="Guard 2", character="Jin", location="head")
