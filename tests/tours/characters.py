from tests.support.sheets import GUARD, JIN


async def making_and_editing(t):
    form = await t.ann.run("character create", game="lanerunner", name="Jin")
    refusal = await t.ann.submit(form, attributes="BOD many", refused=True)
    form = await t.ann.tap(refusal, "Fix it")
    await t.ann.submit(
        form, attributes="BOD 3", aptitudes="Medicine 5 (Triage)", gear="Armour torso 1"
    )
    await t.ann.submit(await t.ann.run("character edit", name="Jin"), attributes="Vitality 2")
    await t.ann.run("character set", stats="Survival 4 (Deserts)", name="Jin")
    await t.ann.submit(await t.ann.run("character create", game="bladerunner", name="Kade"))
    await t.ann.submit(await t.ann.run("character edit", name="Kade"), skills="Firearms B")
    await t.ann.run("character create", game="hardware", name="Nix")
    await t.ann.submit(await t.ann.run("character edit", name="Nix"), protection="Armor 1")
    await t.ann.run("character use", name="Jin")


async def changing_hands(t):
    await t.ann.create("Jin", JIN)
    await t.ben.run("character show", name="Jin")
    await t.ann.run("character rename", name="Jin", new_name="Sable")
    file = await (await t.ann.run("character export", name="Sable")).file()
    await t.ben.run("character import", file=("sable.json", file), name="Twin")
    await t.ann.run("character give", name="Sable", member=t.ben.actor)
    await t.ben.tap(await t.ben.run("character delete", name="Twin"), "Cancel")
    await t.ben.tap(await t.ben.run("character delete", name="Twin"), "Delete")


async def npcs(t):
    await t.gm.create("Guard", GUARD, npc=True)
    await t.gm.submit(await t.gm.run("character create", game="lanerunner", name="Clerk", npc=True))
    await t.gm.run("character show", name="Guard")
    file = await (await t.gm.run("character export", name="Guard")).file()
    await t.gm.run("character import", file=("guard.json", file), name="Sentry")


async def a_long_list(t):
    await t.crowd("character create", 21, game="hardware")
    await t.ben.tap(await t.ben.run("character list"), "Next")
