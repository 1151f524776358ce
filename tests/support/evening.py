"""Some of everything: play that leaves every kind of record behind, much of it unfinished."""

from tests.support.pictures import photo
from tests.support.sheets import GUARD, JIN, OKORO

RIFLE = "Attack Rifle (REF + Ballistics, damage 3)"
BATON = "Physical Mastery 4, Attack Baton (BOD + Physical Mastery, damage 2)"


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
    return _with_buttons(cards)


async def play_on(table):
    """After `play`, in other channels: fights, belongings, a deadline and a campaign."""
    gm, ann, ben, home = table.gm, table.ann, table.ben, table.channel
    table.channel = table.guild.create_text_channel("docks")
    await ben.create("Vee", f"REF 3, Ballistics 5, {RIFLE}")
    await ben.run("character portrait", image=photo(), name="Vee")
    cards = {"macro": await ben.run("macro save", name="Venom", roll="d8", character="Vee")}
    cards["counter"] = await gm.run("counter set", name="Heat", value=2, max=6)
    await gm.run("counter set", name="Alarm", hidden=True)
    await ann.run("note", text="The door was open")
    await ann.run("waiting", pings=False)
    await gm.run("pace", remind=12, deadline=24)
    await gm.run("npc save", name="Bouncer", game="lanerunner", stats=BATON)
    await gm.run("npc spawn", name="Bouncer", count=2)
    cards["attack"] = await gm.run("attack", character="Bouncer 1", target="Vee", rolls=[2, 3])

    table.channel = table.guild.create_text_channel("alley")
    await ben.create("Rook", "AGL 8, BOD 13, CTR 10, ST 6, Pistol (d6), Smoke bomb", "hardware")
    await gm.run("shop grant", amount=900, character="Rook")
    await gm.run("shop stock", item="Nailgun (d6, loud)", price=300)
    await ben.run("shop buy", items="Nailgun", character="Rook")
    board = await gm.run("npc spawn", name="Street Ganger", count=2)
    await gm.run("scene add", character="Rook")
    await gm.tap(board, "Fight", rolls=[1])
    await ben.run("attack", weapon="Pistol", target="Street Ganger 1", rolls=[1])
    await gm.run("attack", character="Street Ganger 1", weapon="Pistol", target="Rook")

    table.channel = table.guild.create_text_channel("neon")
    await ann.create("Sol", "BOD 3")
    await gm.run("campaign create", name="Neon", gm=ben.actor)
    await ann.run("campaign bring", character="Sol")
    await gm.run("settings", language="de")
    table.channel = home
    return _with_buttons(cards)


def _with_buttons(cards):
    """Where a command also answers in private, the buttons can be on the card after that."""
    return {name: next(c for c in (card, *card.also) if c.buttons) for name, card in cards.items()}
