from tests.support.sheets import GUARD, JIN, OKORO


async def _crew(t):
    await t.ann.create("Jin", JIN)
    await t.ben.create("Okoro", OKORO)
    await t.gm.create("Guard", GUARD, npc=True)


async def checks(t):
    await _crew(t)
    card = await t.ann.run("check", test="Space Operations", character="Jin", note="In a hurry")
    await t.ann.tap(card, "PER", rolls=[1, 7, 8, 12])
    await t.ann.tap(card, "Advice")
    await t.ann.tap(card, "Claim Docking")
    await t.ann.tap(card, "12", rolls=[3])
    await t.gm.tap(await t.gm.tap(card, "Adjust"), "Grant a reroll")
    await t.gm.pick(await t.gm.tap(card, "Adjust"), "TN 9")
    await t.ann.tap(card, "Keep")
    await t.ann.tap(card, "Again")
    await t.ann.pick(await t.ann.sheet("Jin"), "Computing")
    await t.cam.tap(await t.cam.run("check", test="4d12 tn 7", visibility="gm"), "Open")
    await t.gm.run("character set", stats="Infiltration 6 (Stealth)", name="Guard")
    card = await t.gm.run("check", test="DEX + Infiltration", character="Guard", waive="stunned")
    await t.gm.pick(await t.gm.tap(card, "Claim a Specialization"), "Stealth")


async def odds(t):
    await _crew(t)
    await t.ann.run("odds", test="PER + Computing", character="Jin")
    await t.ann.run("odds", test="PER + Computing", against="INT + Medicine", opponent="Okoro")
    await t.ann.run("odds", test="INT + Survival [3 collective]", who="Jin, Okoro")


async def calls(t):
    await _crew(t)
    card = await t.gm.run("call", test="Survival", who="Jin, Okoro, Guard", note="The storm")
    await t.ann.tap(card, "BOD")
    await t.gm.tap(await t.gm.pick(await t.gm.tap(card, "Roll for"), "Guard"), "DEX")
    await t.gm.pick(await t.gm.tap(card, "Skip"), "Okoro")
    card = await t.gm.run("call", test="BOD + Survival")
    await t.cam.submit(await t.cam.tap(card, "Roll"), dice="3", target="6")
    await t.gm.tap(card, "Close")


async def contests(t):
    await _crew(t)
    sides = {"character": "Jin", "opponent": "Okoro", "against": "PER + Survival"}
    await t.ben.tap(await t.ann.run("opposed", test="DEX + Computing", note="Tag", **sides), "Roll")
    await t.ann.run("opposed", test="DEX + Computing", opponent="Guard")
    await t.ann.run("opposed", test="DEX + Computing", opponent="Lock", against="3d12 tn 5")
    card = await t.ann.run("collective", test="INT + Survival [9]", who="Okoro", note="Digging")
    await t.ben.tap(card, "Roll")
    await t.ann.tap(card, "Another pass")
    await t.ann.tap(card, "Close")


async def harm(t):
    await _crew(t)
    card = await t.ann.run("damage", amount=8, character="Jin", location="torso")
    await t.gm.tap(card, "BOD")
    await t.ben.tap(await t.ann.run("damage", amount=1, character="Okoro"), "Accept")
    await t.ann.tap(await t.ann.run("damage", amount=1, character="Okoro"), "Decline")
    await t.gm.run("damage", amount=3, character="Guard")
    await t.gm.run("damage", dice="d2", character="Jin, Guard", type="stress")
    await t.ann.run("heal", amount=1, character="Okoro", treatment=True)
    await t.gm.run("damage", amount=3, character="Okoro", attribute="bod")
    await t.gm.run("settings", rule="impaired-attribute", value="player")
    await t.ben.run("damage", amount=4, type="stress")
    await t.ben.tap(await t.ben.tap(await t.ben.sheet("Okoro"), "Choose Impairments"), "Okoro")
    await t.gm.run("settings", rule="impaired-attribute", value="random")
    await t.gm.run("damage", amount=8, character="Guard")


async def statuses(t):
    await _crew(t)
    await t.ann.tap(await t.ann.run("status add", status="afflicted", location="head"), "2")
    await t.ann.tap(await t.ann.run("status add", status="impaired", character="Jin"), "DEX")
    await t.ann.run("status add", status="impaired", attribute="ref")
    await t.ann.pick(
        await t.ann.run("status remove", status="impaired", character="Jin"), "Impaired"
    )
    await t.ben.run("status list", character="Jin")
    card = await t.ann.run("status add", status="bleeding", level=1, character="Okoro")
    await t.ben.tap(card, "Accept")
    card = await t.ben.run("status recover", status="bleeding", character="Okoro", helper="Okoro")
    await t.ben.tap(await t.ben.pick(card, "Medicine"), "INT", rolls=[2, 3, 4])
    await t.ann.pick(await t.ann.tap(await t.ann.sheet("Jin"), "Recover"), "Together")
    await t.ann.run("status add", status="exhaustion", level=1)
    await t.ann.pick(await t.ann.run("status recover", status="exhaustion"), "Rested")
    await t.ben.run("status add", status="stunned", level=1, duration="Until dawn", rolls=[9, 9])


async def fear(t):
    await _crew(t)
    card = await t.ann.run("status add", status="fear", level=2, rolls=[1, 1, 1])
    await t.ann.tap(card.also[0], "Enraged")
    await t.ann.tap(await t.ann.run("check", test="BOD + Computing"), "It's the attack")
    card = await t.gm.run("call", test="BOD + Computing")
    roll = await t.ann.tap(card, "Roll")
    await t.gm.tap(card, "Close")
    await t.gm.tap(roll, "It's the attack")
    await t.ben.run("damage", amount=2, type="stress")
    await t.ann.run("status add", status="inspired", level=1, character="Okoro")
    await t.ben.tap(await t.ben.sheet("Okoro"), "Token")


async def scenes(t):
    await _crew(t)
    board = await t.gm.run("scene start", title="The docks")
    await t.ann.run("scene add", character="Jin")
    await t.gm.run("scene add", character="Okoro, Guard")
    await t.ben.run("scene remove", character="Okoro")
    await t.ann.run("status add", status="bleeding", level=5)
    (board,) = (await t.gm.tap(board, "End round")).also
    await t.ann.tap(board, "Choose Impairments")
    await t.ann.tap(board, "Details")
    await t.gm.run("scene round")
    await t.ann.run("scene rest", hours=8, character="Jin")
    await t.gm.run("scene rest", hours=8)
    board = await t.ann.run("scene show")
    await t.gm.tap(board, "End scene")
    await t.gm.tap(board, "New scene")
    await t.gm.run("scene end")


async def _armed(t):
    await t.ann.create("Jin", f"{JIN}, Ballistics 6, Attack Rifle (REF + Ballistics, damage 3)")
    await t.ben.create("Okoro", OKORO)
    await t.gm.run("npc save", name="Thug", stats="Attack Club (BOD + Reason +5, damage 5)")
    await t.gm.run("scene add", character="Jin, Okoro")
    return await t.gm.run("npc spawn", name="Thug", count=2)


async def attacks(t):
    await _armed(t)
    card = await t.ann.run("attack", target="Thug 1", location="head", rolls=[2, 3, 9, 9, 9])
    await t.gm.pick(await t.gm.tap(card, "Adjust"), "Leave Thug 1")
    card = await t.ann.run("attack", target="Okoro", rolls=[2, 3, 9])
    await t.ben.tap(await t.ben.tap(card, "Defend with"), "INT", rolls=[9, 9, 9])
    await t.gm.tap(card, "BOD")
    card = await t.gm.run("attack", character="Thug 2", target="Jin", rolls=[2, 3])
    await t.ann.tap(card, "Defend")
    card = await t.gm.run("damage", amount=3, character="Thug 2")
    await t.gm.pick(await t.gm.tap(card.also[0], "Adjust"), "Thug 2")


async def acts(t):
    board = await _armed(t)
    await t.gm.run("status add", status="bleeding", level=1, character="all pcs")
    await t.ben.pick(await t.ben.pick(await t.ben.tap(board, "Act"), "Help Jin"), "Medicine")
