"""A Hardware sheet: its card, with the slots drawn as slots, and its form."""

import zlib
from itertools import combinations

from bot.registry import View
from bot.roster import sheet_heading
from bot.table import Table
from bot.ui.card import Button, Card, Field, Menu, Option, Row, press
from bot.ui.markup import bar, plain
from cogs.hardware.records import SHEET, Character
from rules.hardware import save, stats
from rules.hardware.sheet import SLOTS, Attribute, Sheet
from rules.text import clip, percent, width

_DIFFICULTIES: tuple[save.Difficulty, ...] = ("easy", "hard")


def item_tag(sheet: Sheet, at: int) -> str:
    """Names an item only for as long as the inventory stays as it is."""
    return f"{at}.{zlib.crc32(repr(sheet.items).encode()):x}"


def drop_menu(character: Character, link: str) -> Menu:
    sheet = character.value
    options = [
        Option(str(sheet.items[at]), item_tag(sheet, at), "Bulky" * (sheet.items[at].slots > 1))
        for at in sheet.droppable
    ]
    return Menu(f"{character.name}: pick what to drop", link, options)


def _slots(sheet: Sheet) -> str:
    lines, used = [], 0
    for item in (item for item in sheet.items if item.slots):
        used += item.slots
        box = ("⊠" if item.burden else "■") * item.slots
        lines.append(f"{box} {plain(str(item))}{' (overflow)' if used > SLOTS else ''}")
    if used < SLOTS:
        lines.append(f"{'□' * (SLOTS - used)} {SLOTS - used} free")
    if petty := [str(item) for item in sheet.items if not item.slots]:
        lines.append(f"Petty: {clip(plain(', '.join(petty)), 900)}")
    return "\n".join(lines)


def _rows(character: Character) -> list[Row]:
    sheet = character.value
    if sheet.may_swap:
        swaps = [
            Button(f"Swap {a.name}/{b.name}", press("hw.swap", character, a, b), "blue")
            for a, b in combinations(Attribute, 2)
        ]
        return [swaps, [Button("Keep as rolled", press("hw.swap", character, "agl", "agl"))]]
    saves = [
        Button(
            f"{a.name} {percent(save.chance(sheet.scores[a].current))}",
            press("hw.save", character, a),
            "blue",
        )
        for a in Attribute
    ]
    graded = [
        Option(
            f"{how.title()} {a.name} save",
            f"{a}-{how}",
            percent(save.chance(sheet.scores[a].current, how)),
        )
        for a in Attribute
        for how in _DIFFICULTIES
    ]
    uses = {
        **{f"hack/{i.name}": f"Hack: {i}" for i in sheet.items if i.kind == "module"},
        **{f"use/{i.name}": f"Use {i}" for i in sheet.items if i.uses and i.uses.current},
        **{f"trigger/{i.name}": f"Trigger {i.name}" for i in sheet.cyberware if i.trigger},
    }
    gear = [Option(label, value) for value, label in uses.items() if width(value) <= 100]
    return [
        drop_menu(character, press("hw.shed", character)),
        saves,
        Menu("An Easy or Hard save", press("hw.save", character), graded),
        Menu("Hack, Trigger or use", press("hw.use", character), gear),
    ]


async def draw(table: Table, character: Character) -> Card:
    sheet = character.value
    lines = [f"**{' · '.join(sheet.conditions)}**"] if sheet.conditions else []
    lines += [
        bar("ST", sheet.stamina),
        " · ".join(f"**{a.name} {sheet.scores[a]}**" for a in Attribute),
        f"Armor {sheet.armor} · Damping {sheet.damping}",
    ]
    fields = [(f"Slots {sheet.slots_used}/{SLOTS}", _slots(sheet))]
    fields.append(("Cyberware", "\n".join(plain(str(implant)) for implant in sheet.cyberware)))
    fields.append(
        ("Recharge", "\n".join(plain(f"{i.name}: {i.recharge}") for i in sheet.items if i.recharge))
    )
    if sheet.role:
        fields.append(
            (f"{sheet.role} · {sheet.day_rate:,} Creds a day", "\n".join(map(plain, sheet.traits)))
        )
    footer = (
        "/character give hands a contractor to a player."
        if sheet.role and not character.owner
        else ""
    )
    heading = sheet_heading(table, character)
    return Card(plain(character.name), lines, fields, _rows(character), heading, footer)


def form(sheet: Sheet | None) -> tuple[Field, ...]:
    scores, protection, flags = stats.lines(sheet) if sheet else ("", "", "")
    return (
        Field(
            "scores",
            "AGL, BOD, CTR and ST",
            scores,
            "BOD 3/9 is current and maximum",
            long=True,
            required=True,
        ),
        Field("protection", "Armor and Damping", protection),
        Field(
            "flags", "Condition", flags, "Any of Deprived, Critical Damage, Critical Stress, Dead"
        ),
    )


VIEW = View(SHEET, draw, live=False)
