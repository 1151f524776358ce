"""Files from other programs, and the bot's own as other programs save them again."""

import gzip
import io
import json
import random
import unicodedata
import zipfile

import pytest

from bot.reading import files
from cogs.hardware import kettlewright
from rules.errors import Refusal
from rules.hardware.attributes import Attribute
from tests.support.sheets import JIN

SCORES = ("hp", "strength", "dexterity", "willpower")


def item(name, *tags, **fields):
    return {"id": name, "name": name, "tags": list(tags), "location": 0} | fields


def cairn(*items, **fields):
    """A character in the shape of Kettlewright's export."""
    scores = dict(zip(SCORES, (3, 8, 14, 7), strict=True))
    maxima = {f"{name}_max": n for name, n in zip(SCORES, (5, 12, 14, 9), strict=True)}
    containers = [{"id": 0, "name": "Main", "slots": 10}]
    about = {"name": "Wren", "background": "Ferryman", "armor": "0", "gold": 0, "scars": None}
    return about | scores | maxima | {"items": list(items), "containers": containers} | fields


def upload(document):
    return "wren.json", json.dumps(document).encode()


async def test_a_kettlewright_character_becomes_a_hardware_one(table):
    wren = cairn(
        item("Boathook", "d8", "bulky", description="Ash, shod with iron."),
        item("Oilskin", "1 Armor"),
        item("Cap", "1 Armor", "bonus defense", "petty"),
        item("Rope (30ft)"),
        item("Biscuit", "uses", uses=2),
        item("Fog Bell", "charges", charges=1, max_charges=3),
        item("Fatigue"),
        item("Carrying Punt", carrying=1),
        item("Anchor", "bulky", location=1),
        item("Odd Knife", "d7"),
        containers=[{"id": 0, "name": "Main"}, {"id": 1, "name": "Punt"}],
        gold=1200,
        deprived=True,
        bonds="A debt.",
    )
    before = await table.state()
    sheet = await table.ann.run("character import", file=upload(wren))
    assert sheet.title == "Wren" and not sheet.private
    for shown in (
        *("ST 3/5", "BOD 8/12", "AGL 14/14", "CTR 7/9", "Armor 2", "Deprived", "Ferryman"),
        *("Slots 7/10", "■■ Boathook (d8, bulky)", "Rope (30ft)", "Fog Bell (1/3 uses)", "Fatigue"),
    ):
        assert shown in sheet
    assert "Creds" not in sheet and "Punt" not in sheet
    (note,) = sheet.also
    for named in ("Odd Knife: ", "Biscuit", "Punt: Anchor", "1,200 gold", "of Boathook"):
        assert note.private and named in note
    assert (await table.ben.run("character import", file=upload(wren))).refuses("name option")
    await table.ann.undo()
    assert await table.state() == before
    assert (await table.gm.run("npc import", file=upload(wren))).private

    broken = upload(cairn(strength_max=None))
    assert (await table.ben.run("character import", file=broken)).refuses("strength_max")
    await table.restart(games=["lanerunner"])
    refusal = await table.ben.run("character import", file=upload(wren))
    assert refusal.refuses("Kettlewright", "runs Hardware")


@pytest.mark.parametrize("seed", range(3))
def test_all_of_a_kettlewright_character_is_on_the_sheet_or_named(seed):
    rng = random.Random(seed)
    sizes = {"petty": 0, "bulky": 2, "blast": 1}
    dice = {"d6": (6,), "d8+d8": (8, 8), "d7": None, "uses": ()}
    for _ in range(60):
        items = [
            item(
                f"Relic {letter}",
                rng.choice([*sizes]),
                rng.choice([*dice]),
                location=rng.choice([0, 0, "0", 0, 4]),
            )
            for letter in "ABCEFGHIJKLMN"[: rng.randrange(14)]
        ]
        strength = rng.choice([-1, 0, 5, "5", 12, 13])
        read = kettlewright.read_character(cairn(*items, strength=strength))
        named, held = "\n".join(map(str, read.left_out)), {i.name: i for i in read.sheet.items}
        body = read.sheet.scores[Attribute.BOD]
        assert body.maximum == 12 and (body.current == int(strength)) != ("BOD" in named)
        assert read.sheet.slots_used <= 10
        for each in items:
            if found := held.get(each["name"]):
                size, die = each["tags"]
                assert (found.slots, found.profile.dice) == (sizes[size], dice[die])
                assert each["location"] != 4
            else:
                assert each["name"] in named


def test_rules_in_a_kettlewright_items_name_are_read_or_named():
    items = (item("Dagger d6"), item("Torch x3"), item("Axe", "d8+2"), item("Scroll (Shroud)"))
    read = kettlewright.read_character(cairn(*items))
    held = ["Dagger (d6)", "Torch x3", "Axe (d8)", "Scroll (Shroud)"]
    assert list(map(str, read.sheet.items)) == held
    count, bonus = map(str, read.left_out)
    assert "“x3” is not applied" in count and "“+2” is not applied" in bonus


def zipped(name):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(name, "x")
    return buffer.getvalue()


async def test_any_other_file_is_refused_with_what_it_is_and_what_to_do(table):
    before = await table.dump()
    for name, data, *words in (
        ("crew.xlsx", zipped("xl/workbook.xml"), "spreadsheet", "CSV UTF-8"),
        ("crew.docx", zipped("word/document.xml"), "document", "Paste"),
        ("crew.zip", zipped("jin.json"), "archive", "Unpack"),
        ("crew.xls", b"\xd0\xcf\x11\xe0\xa1\xb1", "Excel", "CSV UTF-8"),
        ("jin.pdf", b"%PDF-1.7\n", "PDF", "Paste"),
        ("jin.json", rb"{\rtf1\ansi \{\}}", "word processor", "plain text"),
        ("jin.html", b"<!DOCTYPE html><p>STR 9", "web page", "Paste"),
        ("jin.xml", b'<?xml version="1.0"?>', "XML", "Paste"),
        ("jin.png", b"\x89PNG\r\n", "picture", "/character portrait"),
        ("bot.db", b"SQLite format 3\0", "database", "/data export"),
        ("elf.json", b'{"name": "Elf", "level": 3}', "another program's", "Attach a file from"),
        ("elves.txt", b'[{"name": "Elf"}]', "list", "Attach a file from"),
        ("elf.json", b'{"system": {}}', "Foundry", "Attach a file from"),
        ("crew.csv", "Name,STR\nОля,B".encode("utf-16-le"), "not UTF-8"),
    ):
        for command in ("character import", "data import"):
            assert (await table.gm.run(command, file=(name, data))).refuses(*words), name
    packed = ("server.json.gz", gzip.compress(b"{}"))
    assert (await table.gm.run("character import", file=packed)).refuses("/data import")
    for file in (("crew.csv", b"Name,STR\nKade,B"), upload(cairn())):
        assert (await table.gm.run("data import", file=file)).refuses("/character import")
    assert await table.dump() == before


async def test_an_export_whose_accents_were_decomposed_reads_the_same(table):
    await table.ann.create("Zoë", f"{JIN}, Medicine 2 (Café burns)")
    text = (await (await table.gm.run("data export")).file()).decode()
    other = await table.elsewhere()
    await other.gm.run("data import", file=("s.json", unicodedata.normalize("NFD", text).encode()))
    sheet = await other.gm.sheet("Zoë")
    assert sheet.title == "Zoë" and "Café burns" in sheet


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp1252"],
)
def test_text_in_any_encoding_is_read_whole_or_refused(encoding):
    for name in ("Kade", "Zoë", "Оля", "花子", "🎲"):
        text = f"Name,STR\r\n{name},B".encode(encoding, "ignore").decode(encoding)
        try:
            assert files.read_text(text.encode(encoding), "") == text
        except Refusal as refusal:
            assert "not UTF-8" in str(refusal) and encoding not in ("utf-8", "utf-8-sig", "utf-16")
