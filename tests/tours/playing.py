"""/play, and all that it leads to."""

from cogs.characters.routes import NEW
from tests.support.sheets import JIN, OKORO

NIX, ROOK = "AGL 11, BOD 9, CTR 12, ST 2/6, Creds 900, Medkit", "AGL 8, BOD 13, CTR 10, ST 1/6"


async def getting_a_character(t):
    ways = await t.ann.tap(await t.ann.run("play"), "LaneRunner")
    sheet = await t.ann.pick(await t.ann.tap(ways, "Ready-made"), "Dessa")
    await t.ann.submit(await t.ann.tap(sheet, "Rename"), name="Jin")
    ways = await t.ann.tap(await t.ann.tap(sheet, "Play"), "Characters")
    await t.ann.submit(await t.ann.tap(ways, "Paste"), name="Okoro", stats=OKORO)
    await t.ann.pick(await t.ann.tap(await t.ann.run("play"), "Characters"), "Jin")
    # No card has this button now, but the start cards of earlier releases do.
    form = await t.ben.press(await t.ben.run("help"), NEW("lanerunner"))
    await t.ben.submit(form, name="Sol")


async def building(t):
    ways = await t.ann.tap(await t.ann.run("play"), "Blade Runner")
    page = await t.ann.submit(await t.ann.tap(ways, "Build"), name="Kade")
    await t.ann.pick(page, "Strength A")
    page = await t.ann.tap(await t.ann.tap(await t.ann.run("play"), "Resume"), "Next")
    await t.ann.tap(await t.ann.several(page, "Firearms", "Mobility"), "B")
    await t.ann.tap(await t.ann.pick(await t.ann.tap(page, "Next"), "Blaster"), "Done")


async def starting_a_fight(t):
    await t.ann.create("Jin", JIN)
    await t.gm.pick(await t.gm.run("play"), "Boarding party")
    await t.ben.create("Okoro", OKORO)
    await t.ben.tap(await t.ben.run("play"), "Join the scene")


async def starting_a_chase(t):
    await t.gm.pick(await t.gm.tap(await t.gm.run("play"), "Blade Runner"), "On foot")


async def a_whole_sheet(t):
    sheet = await t.ann.create("Jin", f"{JIN}\nGear: Rope\nBackground: A docker.")
    await t.ben.create("Okoro", OKORO)
    form = await t.ann.tap(sheet, "Notes")
    notes = await t.ann.submit(form, notes="Owes money.")
    await t.ann.submit(await t.ann.tap(notes, "Edit"), background="A pilot.")
    await t.ann.submit(await t.ann.tap(sheet, "Edit"), gear="Gear: Rope, Lamp")
    panel = await t.ann.submit(
        await t.ann.tap(await t.ann.tap(sheet, "Gear"), "Add another"), gear="Map"
    )
    await t.ann.several(panel, "Medkit", "Scanner")
    await t.ann.pick(panel, "Rope", menu="Drop")
    await t.ann.pick(panel, "Lamp", menu="Hand over")


async def a_long_sheet(t):
    things = ", ".join(f"Spare part {n}" for n in range(30))
    guns = ", ".join(f"Attack Gun {n} (REF + Ballistics, damage 2, Bleeding 1)" for n in range(12))
    sheet = await t.ann.create("Jin", f"{JIN}, {guns}\nGear: {things}")
    await t.ann.submit(await t.ann.tap(sheet, "Notes"), background="*" * 900)
    await t.ben.tap(sheet, "Next page")
    await t.ann.tap(await t.ann.tap(sheet, "Gear"), "More things")


async def points_and_injuries(t):
    sheet = await t.ann.create("Kade", "Health 0, Chinyen 1", "bladerunner")
    await t.ann.tap(sheet, "Promotion +1")
    await t.ann.tap(sheet, "Chinyen −1")
    await t.gm.run("damage", amount=1, character="Kade")
    sheet = await t.ann.sheet()
    form = await t.gm.pick(await t.gm.tap(sheet, "Injuries"), "Name")
    await t.gm.submit(form, injury="Cracked ribs", effect="disadvantage")
    await t.ann.pick(await t.ann.tap(sheet, "Injuries"), "Kade's", refused=True)
    await t.gm.pick(await t.gm.tap(sheet, "Injuries"), "Kade's")


async def downtime(t):
    await t.ann.create("Nix", NIX, "hardware")
    await t.ben.create("Rook", ROOK, "hardware")
    await t.ann.pick(await t.ann.tap(await t.ann.run("play"), "Recover"), "Nix")
    amounts = await t.ann.pick(await t.ann.tap(await t.ann.run("play"), "Pay"), "Rook")
    await t.ann.submit(await t.ann.tap(amounts, "Another amount"), creds="120")
    await t.gm.tap(await t.gm.tap(await t.gm.run("play"), "Pay the crew"), "1,000")
    rests = await t.gm.tap(await t.gm.run("play"), "Rest the crew")
    await t.gm.pick(rests, (rests.options or rests.buttons)[0])
