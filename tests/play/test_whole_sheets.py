"""Background, Notes, Gear, points and injuries, and forms that name every mistake."""

import json

import pytest

from tests.support.sheets import JIN, OKORO
from tests.support.table import prefilled

SECRET = "Sold out the crew"
WHOLE = f"Gear: Rope, Lamp x2\nBackground: A docker, BOD 5 at her best.\nNotes: {SECRET}"
STATS = {
    "lanerunner": "BOD 3",
    "bladerunner": "STR B, Promotion 3, Humanity 1; Specialties: Tough; Injuries: Limp; Chinyen 2",
    "hardware": "AGL 11, BOD 3, CTR 12, ST 4",
}


async def create(member, name, stats, game="lanerunner"):
    """Returns the public sheet, which stats with Notes have posted apart."""
    answer = await member.run("character create", game=game, name=name, stats=stats)
    (sheet,) = answer.public
    assert answer.private == ("Notes:" in stats)
    return sheet


@pytest.mark.parametrize("game", STATS)
async def test_notes_are_for_the_owner_and_gms_and_the_rest_is_public(table, game):
    ann, ben = table.ann, table.ben
    sheet = await create(ann, "Jin", f"{STATS[game]}\n{WHOLE}", game)
    await ann.run("counter set", name="Luck", max=3)
    shown = await ben.sheet("Jin")
    assert all(words in shown for words in ("Rope", "Lamp", "A docker, BOD 5 at", "Luck")), shown
    assert "BOD 3" in shown or "STR B" in shown
    for reader in (ann, table.gm):
        notes = await reader.tap(sheet, "Notes")
        assert notes.private and SECRET in notes
    for label in ("Notes", "Edit", "Gear"):
        assert (await ben.tap(sheet, label)).refusal
    changed = await ann.run("character set", stats=f"Notes: {SECRET} twice")
    assert changed.private
    await ann.sheet()
    log = await (await ben.run("log export", format="csv")).file()
    assert SECRET.encode() not in log and (await ben.run("character export", name="Jin")).refusal
    assert not [card for card in table.public_messages() if SECRET in card]
    await ann.forget_me()
    assert SECRET.encode() not in await (await table.gm.run("data export")).file()


@pytest.mark.parametrize("game", STATS)
async def test_a_file_and_a_form_carry_everything(table, game):
    sheet = await create(table.ann, "Jin", f"{STATS[game]}\n{WHOLE}", game)
    await table.ann.run("counter set", name="Luck", max=3)
    shown = (await table.ann.sheet()).text
    await table.ann.submit(await table.ann.tap(sheet, "Edit"))
    assert (await table.ann.sheet()).text == shown
    exported = await table.ann.run("character export")
    assert exported.private
    other = await table.elsewhere()
    twin = await other.ben.run("character import", file=("jin.json", await exported.file()))
    assert twin.text == shown and SECRET in await other.ben.tap(twin, "Notes")


@pytest.mark.parametrize(
    ("game", "typed", "named"),
    [
        (
            "lanerunner",
            {"attributes": "BOD many, DEX 99", "aptitudes": "Balistics 6", "gear": "Attack Gun"},
            ("many", "99", "Balistics", "Gun"),
        ),
        (
            "bladerunner",
            {"attributes": "STR Q, AGI 77", "skills": "Fyrearms B"},
            ("Q", "77", "Fyr"),
        ),
    ],
)
async def test_a_form_names_every_mistake_and_keeps_the_text(table, game, typed, named):
    typed = typed | {"background": "x" * 1001}
    form = await table.ann.run("character create", game=game, name="Jin")
    refusal = await table.ann.submit(form, **typed)
    assert refusal.refuses(*named, "1,000"), refusal
    assert prefilled(await table.ann.tap(refusal, "Fix it")).items() >= typed.items()
    assert (await table.ann.sheet("Jin")).refusal


async def test_text_past_its_limit_is_refused_and_kept(table):
    sheet = await create(table.ann, "Jin", JIN)
    typed = {"background": "b" * 1001, "notes": "n" * 2501}
    refusal = await table.ann.submit(await table.ann.tap(sheet, "Notes"), **typed)
    assert refusal.refuses("1,000", "2,500")
    assert prefilled(await table.ann.tap(refusal, "Fix it")) == typed


@pytest.mark.parametrize(
    ("stats", "shown"),
    [
        ("Gear: Rope, Lamp, Ballistics 6", "Ballistics 6\nGear\nRope, Lamp"),
        ("Gear: Rope; BOD 4", "BOD 4"),
        ("Background: Tall, dark. Gear: Rope", "Gear\nRope\nBackground\nTall, dark."),
        ("**Gear:** Rope (30 m, frayed), Lamp", "Rope (30 m, frayed), Lamp"),
    ],
)
async def test_a_list_and_free_text_end_where_they_should(table, stats, shown):
    assert shown in await create(table.ann, "Jin", stats)


async def test_a_near_miss_for_a_stat_is_not_taken_for_gear(table):
    typed = {"game": "lanerunner", "name": "Jin", "stats": "Gear: Rope, Balistics 6"}
    assert (await table.ann.run("character create", **typed)).refuses("Balistics", "Ballistics")


async def test_the_longest_sheet_pages_and_shows_all(table):
    things = [f"Spare_part_no_{n:02}_" for n in range(50)]
    attacks = [f"Attack Gun {n} (REF + Ballistics, damage 2, Bleeding 1)" for n in range(12)]
    sheet = await create(table.ann, "Jin", "\n".join([*attacks, f"Gear: {', '.join(things)}"]))
    await table.ann.submit(await table.ann.tap(sheet, "Notes"), background="*_" * 500)
    await table.ann.submit(await table.ann.tap(sheet, "Notes"), notes="*_" * 1250)
    first, pages = sheet.text, [sheet]
    read = first
    while "Next page" in pages[-1].buttons:
        pages.append(await table.ben.tap(pages[-1], "Next page"))
        read += pages[-1].text
    assert pages[1].private and sheet.text == first
    assert all(thing in read for thing in things) and read.count("*") == 500
    assert (await table.ann.tap(sheet, "Notes")).text.count("*") == 1250
    assert (await table.ann.run("character set", stats="Gear: One more")).refuses("50")


async def test_gear_is_added_handed_over_and_dropped_once_for_each_tap(table):
    ann = table.ann
    sheet = await create(ann, "Jin", f"{JIN}\nGear: Rope x2")
    await create(table.ben, "Okoro", OKORO)
    panel = await ann.several(await ann.tap(sheet, "Gear"), "Carbine", "Medkit")
    assert "Attack Carbine" in await ann.sheet()
    menu, value = panel.option("Rope", menu="Drop")
    await ann.press(panel, menu, values=[value])
    assert (await ann.press(panel, menu, values=[value])).refuses("changed since")
    (told,) = (await ann.pick(panel, "Carbine", menu="Hand over")).public
    assert "Jin hands Carbine" in told and "Attack Carbine" in await table.ben.sheet()
    assert "Carbine" not in await ann.sheet() and "Rope, Medkit" in await ann.sheet()
    await ann.undo()
    assert "Carbine" in await ann.sheet() and "Carbine" not in await table.ben.sheet()


async def test_a_foes_gear_is_loot(table):
    await create(table.ann, "Jin", JIN)
    board = await table.gm.pick(await table.gm.run("play"), "Shakedown")
    await table.gm.pick(await table.gm.pick(await table.gm.tap(board, "Harm"), "Port"), "Surr")
    ended = await table.gm.tap(board, "End scene")
    await table.ann.pick(await table.ann.tap(ended, "Loot"), "Restraints")
    assert "Gear\nRestraints" in await table.ann.sheet()


async def test_points_are_gained_and_spent_on_the_sheet(table):
    sheet = await create(table.ann, "Kade", "Chinyen 1", "bladerunner")
    spend = sheet.button("Chinyen −1")
    for label in ("Promotion +1", "Promotion +1", "Chinyen −1"):
        await table.ann.tap(sheet, label)
    assert "Promotion 2 · Humanity 0 · Chinyen 0" in sheet
    assert (await table.ann.press(sheet, spend)).refuses("no Chinyen")
    assert (await table.ben.tap(sheet, "Humanity +1")).refusal
    await table.ann.undo()
    assert "Chinyen 1" in await table.ann.sheet()


async def test_a_critical_injury_stays_until_it_heals(table):
    ann, gm = table.ann, table.gm
    await create(ann, "Kade", "Attack Blaster (Firearms, damage 1, crit d12)", "bladerunner")
    await create(table.ben, "Vey", "STR A, AGI A", "bladerunner")
    card = await ann.run("attack", target="Vey", rolls=[6, 6])
    await table.ben.tap(card, "Defend", [7])
    assert "1d12: 7" in await table.ben.tap(await table.ben.sheet(), "Injuries")
    form = await gm.tap(card, "Name Vey's injury")
    await gm.submit(form, injury="Cracked ribs", effect=["disadvantage"])
    await gm.run("heal", amount=9, character="Vey")
    sheet = await table.ben.sheet()
    assert "Injuries\nCracked ribs" in sheet and "1d12" not in sheet
    assert "Cracked ribs" in await table.ben.run("br", skill="Force", rolls=[1])
    exported = json.loads(await (await table.ben.run("character export")).file())
    assert exported["sheet"]["injuries"] == ["Cracked ribs"]
    await gm.pick(await gm.tap(sheet, "Injuries"), "Vey's Cracked ribs has healed")
    assert "Cracked ribs" not in await table.ben.sheet()


async def test_a_spreadsheet_and_a_pack_keep_a_templates_notes_and_its_copies_have_them(table):
    rows = f'Name,BOD,Gear,Background,Notes\nGuard,3,"Rope, Lamp",Bored,{SECRET}\n'
    read = await table.gm.run("npc import", file=("foes.csv", rows.encode()))
    await table.gm.tap(read, "Save as templates")
    pack, other = await (await table.gm.run("npc export")).file(), await table.elsewhere()
    await other.gm.run("npc import", file=("pack.json", pack))
    await other.gm.run("npc spawn", name="Guard")
    sheet = await other.gm.sheet("Guard")
    assert sheet.private and all(words in sheet for words in ("Rope, Lamp", "Bored", SECRET))


@pytest.mark.parametrize(
    "typed",
    ["Medic\nNotes - {}", "Medic\nNotes\n{}", "Medic. Private note: {}", "Medic\n**Notes** {}"],
)
async def test_what_is_marked_as_notes_is_private_in_whichever_box_it_is_typed(table, typed):
    ann, typed = table.ann, typed.format(SECRET)
    form = await ann.run("character create", game="lanerunner", name="Jin")
    sheet = await ann.submit(form, background=typed)
    await ann.submit(await ann.tap(sheet, "Edit"), background=f"Background: A {typed}")
    await ann.submit(await ann.tap(await ann.tap(sheet, "Notes"), "Edit"), background=typed)
    await create(ann, "Nix", STATS["hardware"], "hardware")
    await ann.run("character set", stats=f"Background: Medic Notes - {SECRET}")
    assert "Medic" in await ann.sheet("Jin") and SECRET in await ann.tap(sheet, "Notes")
    assert not [card for card in table.public_messages() if SECRET in card]


async def test_a_rating_past_d_is_told_the_range(table):
    typed = {"game": "bladerunner", "name": "Kade", "stats": "STR E"}
    assert (await table.ann.run("character create", **typed)).refuses("STR E", "A, B, C or D")
