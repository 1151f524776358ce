"""Circumstances, modifiers, encounters and endings."""

from tests.support.pictures import photo
from tests.support.sheets import JIN, OKORO

GUARD = "Physical Mastery 4, Attack Baton (BOD + Physical Mastery, damage 2)"


async def _board(t):
    await t.ann.create("Jin", f"{JIN}, Attack Rifle (REF + Ballistics, damage 3)")
    await t.ben.create("Okoro", OKORO)
    await t.gm.run("npc save", name="Guard", game="lanerunner", stats=GUARD)
    await t.gm.run("scene add", character="all pcs")
    return await t.gm.run("npc spawn", name="Guard", count=2)


async def given_and_ended(t):
    board = await _board(t)
    await t.gm.pick(await t.gm.tap(board, "Add"), "Darkness")
    panel = await t.gm.pick(await t.gm.tap(board, "Harm"), "Guard 1")
    await t.gm.submit(await t.gm.pick(panel, "New circumstance"), name="Dazzled")
    await t.ann.run("status circumstance", name="Soaked", effect="-1", character="Jin")
    asked = await t.ann.run("status circumstance", name="Lucky", effect="+1", lasts="roll")
    await t.ann.tap(asked, "Accept", refused=True)
    await t.gm.tap(asked, "Accept")
    await t.ann.run("check", test="REF + Ballistics")
    await t.ann.run("status remove", status="Darkness", refused=True)
    await t.ann.run("status circumstance", name="Darkness", refused=True)
    await t.ann.run("status remove", status="Soaked", character="Jin")
    await t.gm.pick(await t.gm.tap(await t.gm.tap(board, "Add"), "End a"), "Darkness")
    offered = await t.ben.tap(await t.ben.tap(board, "Act"), "Circumstance")
    await t.ben.forge(offered, (await t.gm.tap(board, "Add")).option("Smoke")[1])
    await t.ben.pick(offered, "Darkness")


async def by_tapping(t):
    board = await _board(t)
    await t.ben.pick(await t.ben.tap(board, "Act"), "Help an ally")
    panel = await t.ann.tap(await t.ann.tap(board, "Attack"), "Modifier")
    await t.ann.tap(await t.ann.tap(panel, "+1"), "Guard 1")
    panel = await t.ben.tap(await t.ben.tap(board, "Act"), "Modifier")
    await t.ben.pick(await t.ben.tap(panel, "−1"), "Medicine")
    sheet = await t.ben.sheet()
    await t.ann.tap(sheet, "Modifier", refused=True)
    await t.ben.pick(await t.ben.tap(await t.ben.tap(sheet, "Modifier"), "+2"), "Medicine")


async def in_place_of_commands(t):
    board = await _board(t)
    await t.gm.pick(await t.gm.tap(board, "Call"), "Survival")
    await t.gm.submit(await t.gm.tap(await t.gm.tap(board, "Add"), "Save as"), name="Dock")
    said = await t.ann.pick(await t.ann.tap(board, "Act"), "Aim")
    await t.ann.pick(await t.ann.tap(await t.ann.tap(said, "Board"), "Undo"), "#")


async def who_shoots_whom(t):
    question = await t.gm.tap(await _board(t), "Attack")
    question = await t.gm.several(question, "Guard 1 attacks", "Guard 2 attacks")
    pairs = await t.gm.several(question, "Jin", "Okoro")
    await t.gm.tap(await t.gm.pick(pairs, "Guard 2 at Jin"), "Attack")


async def prepared(t):
    await _board(t)
    await t.gm.run("character portrait", name="Guard", image=photo())
    await t.gm.run("status circumstance", name="Fog", effect="-1")
    await t.gm.run("npc encounter", name="Dock")
    await t.gm.run("npc encounter", name="Patrol", npcs="Guard x3")
    await t.gm.run("scene end")
    await t.gm.run("npc spawn", name="Dock")
    pack = await (await t.gm.run("npc export")).file()
    await t.gm.run("npc import", file=("pack.json", pack), refused=True)


async def ended(t):
    board = await _board(t)
    await t.ann.run("damage", amount=3)
    await t.ann.run("status add", status="exhaustion", level=1)
    await t.gm.pick(await t.gm.tap(await t.gm.tap(board, "Harm"), "All NPCs"), "Surrendered")
    ending = await t.gm.tap(board, "End scene")
    await t.ann.pick(await t.ann.tap(ending, "Loot"), "Baton")
    asked = await t.gm.pick(await t.gm.tap(ending, "Loot"), "Baton")
    await t.ann.forge(ending, asked.button("Okoro", t.read))
    await t.gm.pick(asked, "Okoro")
    await t.ben.tap(await t.ben.pick(await t.ben.tap(ending, "Recover"), "Treat Jin"), "1")
    await t.gm.pick(await t.gm.tap(ending, "Recover"), "Jin rests")


async def blade_runner(t):
    await t.ann.create("Kade", "STR B, AGI A, Firearms B", "bladerunner")
    await t.ann.run("status circumstance", name="Hungover", effect="disadvantage")
    roll = await t.ann.run("br", skill="firearms")
    await t.gm.pick(await t.gm.tap(roll, "Adjust"), "Advantage")


async def hardware(t):
    await t.ann.create("Nix", "AGL 11, BOD 9, CTR 12, ST 6", "hardware")
    for letter in "XYZ":
        stats = "AGL 9, BOD 9, CTR 9, ST 2" + "".join(f", {letter}{n} (gear)" for n in "abcdefghi")
        await t.gm.run("npc save", name=f"Mule {letter}", game="hardware", stats=stats)
    await t.gm.run("npc spawn", name="Mule X, Mule Y, Mule Z")
    await t.gm.pick(await t.gm.tap(await t.ann.run("save", attribute="agl"), "Adjust"), "Hard")
    await t.ann.run("damage", amount=2)
    await t.gm.run("status circumstance", name="Yielded", effect="out", character="all npcs")
    ending = await t.gm.run("scene end")
    await t.ann.pick(await t.ann.tap(await t.ann.tap(ending, "Loot"), "Next"), "Z")
    await t.ann.pick(await t.ann.tap(ending, "Recover"), "Nix")
