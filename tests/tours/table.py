from cogs.table import routes
from tests.support.sheets import JIN


async def rolling(t):
    await t.ben.tap(await t.ann.run("roll", dice="2d6 + 1", note="For luck"), "Again")
    await t.ann.tap(await t.ann.run("roll", dice="4d6kh3", visibility="private"), "Reveal")
    stub = await t.ann.run("roll", dice="d20", visibility="gm")
    await t.ann.tap(await t.ann.tap(stub, "Open"), "Again")
    await t.ann.tap(stub, "Reveal")
    stub = await t.ann.run("roll", dice="d20", visibility="blind")
    await t.gm.tap(stub, "Open")
    await t.gm.tap(stub, "Reveal")


async def history(t):
    await t.ann.create("Jin", JIN)
    await t.ann.run("character set", stats="DEX 4")
    await t.ann.run("character set", stats="REF 4")
    undone = await t.ann.tap(await t.ann.run("undo", action="#2"), "Undo all")
    await t.ann.tap(undone, "Redo")
    await t.ann.run("roll", dice="d6 + d8")
    await t.gm.run("undo")
    await t.ann.run("check", test="PER + Computing")
    await t.ann.run("character set", stats="DEX 2")
    await t.ben.tap(await t.ben.run("log show"), "Older")
    await t.ben.run("log show", character="Jin")
    await t.ben.run("log export", format="csv", character="Jin")
    await t.ben.run("log dice", character="Jin")
    await t.ben.tap(await t.ben.run("log dice"), "d6")


async def settings(t):
    role = t.guild.create_role("Referee")
    referee = t.seat("Referee", role)
    card = await t.gm.pick(await t.gm.run("settings"), role)
    await referee.run("settings", rule="max-swing", value="3")
    await referee.pick(await referee.run("settings"), "max-swing: 2")
    await t.gm.tap(card, "No GM role")
    await t.gm.run("undo")
    await t.gm.run("settings", gm_role=t.guild.create_role("Umpire"))
    await t.gm.several(await t.gm.run("settings", games="hardware"), "LaneRunner", "Hardware")
    card = await t.gm.run("settings", language="en")
    await t.gm.press(card, routes.LANGUAGE("en"))
    await t.gm.press(await t.gm.run("help"), routes.SPEAK("en"))


async def reading(t):
    await t.ann.tap(await t.ann.tap(await t.ann.run("help"), "Commands"), "Next")
    await t.ann.run("help", topic="privacy")
    await t.ann.tap(await t.ann.run("help", topic="hardware"), "Play")
    await t.ann.pick(await t.ann.run("rules", topic="Rerolls"), "Opposed checks")


async def data(t):
    await t.ann.create("Jin", JIN)
    file = await (await t.gm.run("data export")).file()
    await t.gm.tap(await t.gm.run("data import", file=("server.json", file)), "Replace everything")
    await t.ann.tap(await t.ann.run("data forget-me"), "Forget me")
    await t.gm.tap(await t.gm.run("data prune", days=0), "Drop old history")
    await t.gm.tap(await t.gm.run("data delete"), "Delete everything")
