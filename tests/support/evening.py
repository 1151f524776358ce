"""Some of everything: play that leaves every kind of record behind, much of it unfinished."""

from tests.support.sheets import GUARD, JIN, OKORO


async def play(table):
    """Returns cards whose buttons are still live, by name."""
    gm, ann, ben = table.gm, table.ann, table.ben
    await ann.create("Jin", JIN)
    await ben.create("Okoro", OKORO)
    await gm.create("Guard", GUARD, npc=True)
    await ann.create("Kade", "STR B, AGI A, Mobility B, replicant", "bladerunner")
    await ann.create("Nix", "AGL 11, BOD 9, CTR 12, ST 4", "hardware")
    await gm.run("settings", rule="max-swing", value="3")
    await gm.run("ladder save", name="Docks", rungs="A | toll; B; C; D; E; F | crowded")
    cards = {"board": await gm.run("scene start")}
    await ann.run("character set", stats="DEX 4", name="Jin")
    await gm.run("undo")
    cards["check"] = await ann.run(
        "check", test="PER + Space Operations (Docking)", rolls=[1, 7, 8, 12]
    )
    cards["hidden"] = await ben.run("roll", dice="d20", visibility="gm", note="Ünï 🎲", rolls=[17])
    cards["call"] = await gm.run("call", test="Survival", who="Jin, Okoro")
    cards["hit"] = await gm.run("damage", amount=8, character="Jin")
    cards["proposal"] = await ann.run("damage", amount=1, character="Okoro")
    await ann.run("status add", status="bleeding", level=1, character="Okoro")
    await ann.run("hardware damage", amount="1", character="Nix")
    await ben.run("hardware stress", amount="1", character="Nix")
    cards["morale"] = await gm.run("hardware morale", group="Gang", size=4, ctr=10)
    cards["push"] = await ann.run("br", skill="force", rolls=[3, 3])
    for ending in (True, False):
        await gm.run("chase start", ladder="blank")
        await ann.run("chase join")
        await ben.run("chase join", dice="B+C")
        await gm.run("chase next")
        cards["chase"] = await gm.run("chase next", rolls=[6] * 6)
        if ending:
            await gm.run("chase end")
    return cards
