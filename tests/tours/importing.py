import json

from tests.support import foundry

PAGE = "## Guard\nBOD 4, Ballistics 5 (Rifles)\n\n## Clerk\nINT 3\n"


def _csv(*rows):
    return "crew.csv", "\n".join(("Name,STR,Firearms", *rows)).encode()


async def a_pasted_page(t):
    read = await t.gm.submit(
        await t.gm.run("npc import"), page=PAGE, more="Name: Medic\nMed 6 BOD 2"
    )
    await t.gm.tap(read, "Save as templates")


async def a_long_spreadsheet(t):
    read = await t.gm.run(
        "npc import", file=_csv(*(f"Thug {n},B,C" for n in range(21))), game="bladerunner"
    )
    await t.gm.tap(await t.gm.tap(read, "Next"), "Add as NPCs")


async def a_row_of_ones_own(t):
    await t.ann.run("character import", file=_csv("Kade,B,C", "Moss,A,A"), refused=True)
    read = await t.ann.run("character import", file=_csv("Kade,B,C"), game="bladerunner")
    await t.ann.forge(read, read.button("Add").replace(":pc", ":npc"))
    await t.ann.tap(read, "Add")


async def a_foundry_actor(t):
    actor = foundry.actor(foundry.item("Lighter", "generic"))
    await t.ann.run("character import", file=("vesna.json", json.dumps(actor).encode()))
