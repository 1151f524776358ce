"""Bringing in what people already have."""

import json

from tests.support import foundry
from tests.support.sheets import JIN, OKORO

PAGE = (
    "# Threats\n## Sentry\n4 Armor, 14 BOD, 10 CTR, chaingun (d10, _blast_)\n- Cannot move.\n\n"
    "## Thug\n4 STA, 10 BOD, 12 AGL, 9 CTR, pipe (d6) or pistol (d6)\n"
)
CSV = "Name;STR;Health\r\nKade;B;4\r\nMoss;D;\r\n"


async def test_a_page_is_shown_saved_at_one_tap_and_undone_at_once(table):
    gm, before = table.gm, await table.state()
    form = await gm.run("npc import")
    refusal = await gm.submit(form, page=PAGE.replace("9 CTR", "9 Luck"))
    assert refusal.refuses("Thug", "Luck", "Nothing was added")
    read = await gm.submit(await gm.tap(refusal, "Fix it"), page=PAGE)
    assert read.private and "Read 2 Hardware sheets" in read and "Left out: “Threats”" in read
    assert "BOD 14/14" in read and "chaingun (d10, blast)" in read and "Immobile" in read
    assert await table.state() == before

    await table.restart()
    save = read.button("Save as templates")
    assert (await table.ann.press(read, save)).refuses("Only a GM")
    assert "Added 2 Hardware templates: Sentry and Thug" in await gm.press(read, save)
    assert "Thug" in await gm.run("npc list") and "Thug" not in await table.ann.run("log show")
    await gm.press(read, save)
    await gm.run("undo")
    assert await table.state() == before


async def test_a_spreadsheet_is_all_or_nothing(table):
    gm, file = table.gm, ("crew.csv", CSV.encode("utf-8-sig"))
    assert (await table.ann.run("character import", file=file)).refuses("Only a GM")
    read = await gm.run("character import", file=file)
    await table.ann.create("Moss", "STR A", "bladerunner")
    before = await table.state()
    assert (await gm.tap(read, "Add as NPCs")).refuses("Moss", "taken")
    assert await table.state() == before

    await table.ann.run("character rename", name="Moss", new_name="Fern")
    await gm.tap(await gm.run("npc import", file=file), "Add as NPCs")
    assert "Health 4/4" in await gm.sheet("Kade")
    assert "Kade" not in await table.ann.run("character list")
    latin = ("crew.csv", CSV.replace("Kade", "Zoë").encode("cp1252"))
    assert (await gm.run("npc import", file=latin)).refuses("CSV UTF-8")


async def test_a_foundry_actor(table):
    items = (foundry.weapon("Blaster", "firearms", ("", 2, 12)), foundry.item("Lighter", "generic"))
    file = ("fvtt-Actor-vesna.json", json.dumps(foundry.actor(*items, nature="n9")).encode())
    sheet = await table.ann.run("character import", file=file)
    assert "Vesna" in sheet and "Replicant" in sheet and "Blaster (Firearms, damage 2" in sheet
    assert "Lighter" in sheet and sheet.also[0].private and "ranges" in sheet.also[0]
    assert (await table.ben.run("character import", file=file)).refuses("name option")
    npc = ("guard.json", json.dumps(foundry.actor(subtype="npc")).encode())
    assert (await table.ben.run("character import", file=npc, name="Guard")).refuses("Only a GM")
    assert (await table.gm.run("character import", file=npc, name="Guard")).private
    other = ("elf.json", b'{"name": "Elf", "system": {"abilities": {}}}')
    assert (await table.ann.run("character import", file=other)).refuses("Foundry")


async def test_pasted_text_in_each_place_that_takes_it(table):
    ann, gm = table.ann, table.gm
    await ann.create("Kade", "**Strength** B (D10)", "bladerunner")
    await ann.create("Nix", "```\nAGL 11/11 · BOD 9/9 · CTR 12/12 · ST 4/4\n```", "hardware")
    await ann.create("Jin", JIN)
    assert "Vitality 3/5" in await ann.run("character set", stats="Vitality −2")
    assert "Kade" in await ann.run("character set", stats="Armor C")
    await ann.run("character use", name="Nix")
    assert "Firearms B" in await ann.run("character set", stats="Firearms B (D10)")
    assert "Creds 500" in await ann.run("character set", stats="Creds +500")
    await ann.run("hardware item add", name="- **Vest** (1 Armor, _bulky_)")
    await ann.run("hardware cyberware install", name="`Redline (d6)`")
    nix = await ann.sheet("Nix")
    assert "■■ Vest" in nix and "Armor 1" in nix and "Redline (Trigger d6)" in nix
    assert "**Charm**" in await ann.run("hardware item add", name="**Charm**")
    assert "Blade Runner" in await gm.run("npc save", name="Cop", stats="- Armor C\n- Health 4")
    assert (await gm.run("npc save", name="Cop", stats="STR B (D12)")).refuses("B is a d10")
    roll = await ann.run("check", test="**PER + Computing** with −2.", rolls=[1, 1, 1, 1])
    assert "TN 1" in roll
    rungs = "| # | Obstacle | Toll | Tilt |\n|-|-|-|-|\n" + "| 1 | Pier (C) | Tech | |\n" * 6
    assert "6. Pier · Toll Tech · crowded" in await gm.run("ladder save", name="Docks", rungs=rungs)


async def test_a_member_is_found_by_their_display_name(table):
    await table.ann.create("Jin", JIN)
    await table.ben.create("Player 1", OKORO)
    call = await table.gm.run("call", test="PER + Medicine", who="@player 2")
    assert "Player 1" in call and "Jin" not in call
    assert "Medicine 9" in await table.cam.sheet("Player 1")
    assert (await table.gm.run("call", test="Medicine", who="Player 3")).refuses("Player 3")


async def test_a_status_that_is_set_ticks_and_copies_stay_off_the_list(table):
    await table.ann.create("Jin", JIN)
    await table.gm.create("Guard", JIN, npc=True)
    await table.ann.run("character set", stats="Bleeding 1")
    told = await table.gm.run("character set", stats="Bleeding 1", name="Guard")
    assert "/scene add" in told.also[0]
    await table.gm.run("scene round")
    assert "Vitality 4/5" in await table.ann.sheet()
    assert "Vitality 5/5" in await table.gm.sheet("Guard")
    await table.gm.run("npc save", name="Clerk", stats="INT 3", game="lanerunner")
    await table.gm.run("npc spawn", name="Clerk", count=2)
    assert "Clerk" not in await table.gm.run("character list")


async def test_forty_petty_items_are_all_shown(table):
    names = [f"Souvenir from stop number {n} of the long way round" for n in range(40)]
    stats = "AGL 9, BOD 9, CTR 9, ST 4\n" + "\n".join(f"{name} (petty)" for name in names)
    sheet = await table.ann.create("Nix", stats, "hardware")
    assert all(name in sheet for name in names)
