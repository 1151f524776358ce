from tests.support.sheets import GUARD, JIN


async def own(t):
    await t.ann.tap(await t.ann.run("macro save", name="Stats", roll="2x 4d6dl1 # new"), "Roll")
    await t.ben.tap(await t.ann.run("macro roll", name="Stats"), "Again")
    await t.ann.run("macro delete", name="Stats")
    await t.ann.run("undo")


async def of_characters(t):
    await t.ann.create("Jin", JIN)
    await t.ann.run(
        "macro save", name="Berth", roll="PER + Space Operations (Docking)", character="Jin"
    )
    await t.ann.pick(await t.ben.run("character show", name="Jin"), "Berth")
    await t.ann.run("macro roll", name="Berth", character="Jin", visibility="gm")
    for number in range(7):
        await t.ann.run("macro save", name=f"Long{number}", roll=f"d6 # {'o' * 270}")
    await t.ann.tap(await t.ann.run("macro list", character="Jin"), "Next")
    await t.ann.run("macro delete", name="Long1", character="Jin")
    await t.ann.run("character give", name="Jin", member=t.ben.actor)
    await t.gm.create("Guard", GUARD, npc=True)
    await t.gm.run("macro save", name="Venom", roll="d8!", character="Guard")
    await t.gm.run("macro roll", name="Venom", character="Guard")
