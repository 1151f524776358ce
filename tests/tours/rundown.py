KADE = "STR B, AGI A, INT B, Mobility B, Observation B, replicant"
RUNGS = "Market | toll | crowded; Stairs | tilt prey; Roof; Alley; Tunnel; Pier"


def _tracker(t):
    return next(card for card in reversed(t.messages()) if "Correct…" in card.buttons)


async def _under_way(t):
    """Round 1 of a chase that Cam runs. The prey has rolled, and Kade and Vey have yet to."""
    await t.ann.create("Kade", KADE, "bladerunner")
    tracker = await t.cam.run("chase start", ladder="blank")
    await t.ann.tap(tracker, "Join")
    await t.ben.run("chase join", dice="A+A", name="Vey")
    await t.cam.tap(tracker, "Begin")
    return await t.cam.tap(_tracker(t), "Runner", rolls=[6, 2])


async def skills(t):
    sheet = await t.ann.create("Kade", KADE, "bladerunner")
    card = await t.ann.run("br", skill="force", character="Kade", note="The door", rolls=[3, 3])
    await t.ann.tap(card, "Push", rolls=[1, 6])
    await t.ann.pick(sheet, "Mobility")
    await t.ben.run("br", skill="stealth", dice="B+C", edge="advantage", visibility="gm")


async def ladders(t):
    await t.gm.run("ladder save", name="Docks", rungs=RUNGS)
    await t.gm.submit(await t.gm.run("ladder save"), name="Uptown", rungs=RUNGS)
    await t.gm.run("ladder show", name="Docks")
    await t.gm.run("ladder delete", name="Uptown")
    await t.crowd("ladder save", 20, rungs=RUNGS)
    await t.gm.tap(await t.gm.run("ladder list"), "Next")


async def lining_up(t):
    await t.ann.create("Kade", KADE, "bladerunner")
    await t.cam.run("chase start", terrain="vehicle", npc_name="The courier", npc_dice="B+B")
    await t.ben.tap(await t.ben.run("chase start", refused=True), "Show it")
    await t.ann.run("chase join", character="Kade")
    await t.ben.pick(await t.ben.tap(_tracker(t), "Join"), "B+C")
    await t.ben.pick(await t.ben.tap(_tracker(t), "Vehicle"), "Ride with Kade")
    await t.ben.tap(_tracker(t), "Leave")
    await t.ben.run("chase join", dice="B+C", name="Vey", passenger_of="Kade")
    await t.ben.run("chase leave", character="Vey")
    await t.ben.run("chase show")
    await t.ann.run("chase leave")


async def taking_turns(t):
    tracker = await _under_way(t)
    spends = await t.ann.tap(tracker, "Spotter", rolls=[10, 2])
    await t.ann.pick(spends, "Advantage for Vey")
    await t.ann.pick(await t.ann.tap(tracker, "Spend successes"), "Reveal")
    await t.ben.tap(tracker, "Cutter", rolls=[6, 2, 2])
    await t.ben.tap(await t.ben.tap(tracker, "Push"), "Push", rolls=[2, 2])
    await t.cam.tap(tracker, "Resolve")
    await t.cam.run("chase roll", role="runner", npc=True, rolls=[6, 2])
    await t.ben.tap(_tracker(t), "Spend bank")
    await t.ann.tap(await t.ann.tap(_tracker(t), "Pressure"), "Firearms", rolls=[2, 2])
    await t.ann.tap(_tracker(t), "Push")
    await t.ben.run("chase roll", role="pressure", skill="firearms", dice="B+C", character="Vey")
    await t.cam.run("chase end")


async def for_the_absent(t):
    tracker = await _under_way(t)
    await t.cam.pick(await t.cam.tap(tracker, "Spotter"), "Vey", rolls=[10, 2])
    await t.cam.pick(await t.cam.tap(tracker, "Push"), "Vey", rolls=[2])
    await t.cam.pick(await t.cam.tap(tracker, "Spend successes"), "Vey")
    await t.cam.run("chase set", character="Kade", bank=1)
    await t.cam.pick(await t.cam.tap(tracker, "Spend bank"), "Kade")
    await t.cam.tap(await t.cam.pick(await t.cam.tap(tracker, "Gambit"), "Kade"), "Runner")


async def corrections(t):
    panel = await t.cam.tap(await _under_way(t), "Correct")
    await t.cam.tap(panel, "LEAD 5")
    await t.cam.pick(panel, "Vey")
    await t.cam.tap(panel, "Give an edge")
    await t.cam.tap(panel, "Back")
    await t.cam.submit(await t.cam.tap(panel, "Ladder"), rungs=RUNGS)
    await t.cam.run("chase rung", number=2, text="Scaffold | toll")
    await t.cam.tap(await t.cam.run("chase set"), "Odds")
    await t.cam.run("chase odds")
    await t.cam.run("chase next")
    await t.cam.pick(await t.cam.run("chase set"), "By LEAD")


async def overtime(t):
    await _under_way(t)
    await t.cam.run("chase set", round=6, lead=6)
    await t.cam.run("chase next", rolls=[2] * 6)
    await t.cam.tap(_tracker(t), "Overtime")
    await t.cam.run("chase next", rolls=[2] * 6)
    await t.cam.run("chase overtime")
    await t.cam.run("chase next", rolls=[2] * 6)
    await t.cam.tap(_tracker(t), "End")


async def a_long_log(t):
    await t.cam.run("chase start", ladder="blank")
    for number in range(10):
        await t.table.seat(f"Blade runner, badge {number}").run("chase join", dice="D+D")
    await t.cam.run("chase next")
    for _ in range(6):
        await t.table.cam.run("chase next", rolls=[2] * 22)
    await t.ben.tap(await t.ben.run("chase log"), "Next")


async def _scene(t):
    blaster = "Attack Blaster (Firearms, damage 2, crit d12), Armor C"
    await t.ann.create("Kade", f"{KADE}, {blaster}", "bladerunner")
    await t.ben.create("Vey", f"AGI B, {blaster}", "bladerunner")
    await t.gm.run("chase start", npc_name="The courier", ladder="blank")
    await t.ann.run("chase join")
    await t.ben.run("chase join")
    await t.gm.tap(await t.gm.run("chase end", outcome="cornered"), "Start the scene")


async def fighting(t):
    await _scene(t)
    card = await t.ann.run("attack", target="Vey, The courier", rolls=[3, 3])
    await t.ann.tap(card, "Push", rolls=[6, 3])
    await t.ann.tap(card, "Keep")
    await t.ben.tap(card, "Defend")
    await t.ben.tap(await t.ann.run("damage", amount=1, type="stress", character="Vey"), "Accept")
    await t.ann.run("heal", amount=1, pool="resolve", character="Vey")


async def called_and_opposed(t):
    await _scene(t)
    call = await t.gm.run("call", test="Observation", who="Kade, Vey", note="The window")
    await t.ann.tap(call, "Roll", rolls=[3, 3])
    await t.ann.tap(call, "Push", rolls=[3, 3])
    await t.ben.tap(call, "Roll", rolls=[3, 3])
    await t.ben.tap(call, "Keep")
    await t.gm.tap(call, "Close")
    card = await t.ann.run("opposed", test="Force", note="The door", rolls=[10, 6])
    await t.ben.tap(card, "Oppose")
