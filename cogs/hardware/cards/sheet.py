"""A Hardware sheet's card and form, and the marks by which links name its items."""

from collections.abc import Callable
from itertools import combinations

from bot.reading.terms import Terms
from bot.roster import sheet_heading
from bot.sheets import SheetType
from bot.store.records import Ref
from bot.table import Table
from bot.ui.card import Button, Card, Field, Menu, Option, Row
from bot.ui.custom_ids import checksum
from bot.ui.markup import menu, plain, pool_bar
from bot.views import View
from cogs.hardware import routes
from cogs.hardware.cards import sheet_menu
from cogs.hardware.records import ADMIN, SHEET, Character
from rules.hardware import catalogue, protection, save, stats, wounds
from rules.hardware.attributes import Attribute
from rules.hardware.items import SLOTS, Implant
from rules.hardware.sheet import Sheet, roll_up, validate_pc
from rules.hardware.stance import FEATURES
from rules.text import clip, percent


def item_mark(sheet: Sheet, at: int) -> str:
    """Returns an item's mark for a link.

    It changes when a like item comes or goes, so that a second press drops no second one.
    """
    item = sheet.items[at]
    return f"{sheet.items.count(item)}x{checksum(f'{item}{item.slots}')}"


def find_marked_item(sheet: Sheet, wanted: str) -> int:
    """Returns the index of the item with that mark, or −1 if it has gone."""
    whole = checksum(_first_release_listing(sheet))
    places = range(len(sheet.items))
    return next((at for at in places if wanted in (item_mark(sheet, at), f"{at}.{whole}")), -1)


def _first_release_listing(sheet: Sheet) -> str:
    """Returns the text whose checksum is in the item marks of the first release's menus."""
    listed = ", ".join(
        f"Item(name={i.name!r}, kind={i.kind!r}, slots={i.slots}, die={i.die}, uses={i.uses!r}, "
        f"recharge={i.recharge!r})"
        for i in sheet.items
    )
    return f"({listed})"


def drop_menu(character: Character, link: Callable[[str], str]) -> Menu:
    sheet = character.value
    items = {item_mark(sheet, at): sheet.items[at] for at in sheet.droppable}
    options = [Option(str(i), link(mark), "Bulky" * (i.slots > 1)) for mark, i in items.items()]
    return menu(f"{character.name}: pick what to drop", options)


def _draw_slots(sheet: Sheet) -> str:
    lines, used = [], 0
    for item in (item for item in sheet.items if item.slots):
        used += item.slots
        box = ("⊠" if item.burden else "■") * item.slots
        notes = " (overflow)" * (used > SLOTS) + " · empty" * (item.name in sheet.empty)
        lines.append(f"{box} {plain(str(item))}{notes}")
        lines += [f"↳ {effect}"] if (effect := wounds.effect_text(item)) else []
    if used < SLOTS:
        lines.append(f"{'□' * (SLOTS - used)} {SLOTS - used} free")
    return "\n".join(lines)


def _draw_slotless(sheet: Sheet, *, vehicles: bool) -> str:
    items = (i for i in sheet.items if not i.slots and (i.profile.form == "vehicle") == vehicles)
    return "\n".join(plain(str(item)) for item in items)


def _draw_implant(sheet: Sheet, implant: Implant) -> str:
    entry = catalogue.find_ware(implant.name)
    # An implant that was stored as a bare name lacks the market's rule.
    same = entry and entry.implant and entry.implant.profile.effect is implant.profile.effect
    about = f"\n↳ {entry.about}" if entry and same and not implant.profile.details() else ""
    return f"{plain(str(implant))}{' · empty' * (implant.name in sheet.empty)}{about}"


def _draw_protection(sheet: Sheet) -> str:
    armor = protection.armor(sheet)
    notes = [f"{sheet.shredded} shredded"] if sheet.shredded else []
    for reach in ("melee", "ranged"):
        more = protection.armor(sheet, reach)
        notes += [f"{more} against {reach}"] if more != armor else []
    parts = [f"Armor {armor}{f' ({listed})' if (listed := ', '.join(notes)) else ''}"]
    parts.append(f"Damping {protection.damping(sheet)}")
    return " · ".join(parts + [f"Creds {sheet.creds:,}"] * bool(sheet.creds))


def _rows(character: Character) -> list[Row]:
    sheet = character.value
    if sheet.dead:
        return []
    swaps = [
        Button(f"Swap {a.name}/{b.name}", routes.SWAP(character, a, b), "blue")
        for a, b in combinations(Attribute, 2)
    ]
    if sheet.may_swap:
        keep = Button("Keep as rolled", routes.SWAP(character, Attribute.AGL, Attribute.AGL))
        return [swaps, [keep]]
    able = {a: pool.current for a, pool in sheet.scores.items() if pool.maximum}
    saves = [
        Button(f"{a.name} {percent(save.chance(able[a]))}", routes.SAVE(character, a), "blue")
        for a in Attribute
        if a in able
    ]
    graded = [
        Option(
            f"{how.title()} {a.name} save",
            routes.SAVE(character, f"{a}-{how}"),
            percent(save.chance(able[a], how)),
        )
        for a in Attribute
        for how in save.DIFFICULTIES
        if a in able
    ]
    return [
        drop_menu(character, lambda mark: routes.DROP_FROM_SHEET(character, mark)),
        [*saves, Button("Shop", routes.MARKET(character.key))],
        menu("An Easy or Hard save", graded),
        menu("Hack, Trigger or use", sheet_menu.sheet_options(character)[:25]),
    ]


async def draw(table: Table, character: Character) -> Card:
    sheet = character.value
    conditions = [*sheet.conditions, *sheet.stance.conditions]
    lines = [f"**{plain(' · '.join(conditions))}**"] if conditions else []
    scores = (f"**{a.name} {sheet.scores[a]}**" for a in Attribute if sheet.scores[a].maximum)
    lines += [pool_bar("ST", sheet.stamina), " · ".join(scores), _draw_protection(sheet)]
    fields = [
        (f"Slots {sheet.slots_used}/{SLOTS}", _draw_slots(sheet)),
        ("Petty", _draw_slotless(sheet, vehicles=False)),
        ("Vehicles", _draw_slotless(sheet, vehicles=True)),
        ("Cyberware", "\n".join(_draw_implant(sheet, implant) for implant in sheet.cyberware)),
        (
            "Recharge",
            "\n".join(plain(f"{i.name}: {i.recharge}") for i in sheet.items if i.recharge),
        ),
        ("Scars", "\n".join(map(plain, sheet.scars))),
        ("Special rules", "\n".join(f"{each}: {FEATURES[each]}" for each in sheet.features)),
    ]
    if sheet.role:
        hired = f"{clip(sheet.role, 60)} · {sheet.day_rate:,} Creds a day"
        fields.append((hired, "\n".join(map(plain, sheet.traits))))
    else:
        fields.append(("About", "\n".join(map(plain, sheet.traits))))
    unhired = sheet.role and not character.owner
    footer = "/character give hands a contractor to a player." if unhired else ""
    heading = sheet_heading(table, character)
    return Card(plain(character.name), lines, fields, _rows(character), heading, footer)


def form(sheet: Sheet | None) -> tuple[Field, ...]:
    scores, kept, flags = stats.form_lines(sheet) if sheet else ("", "", "")
    return (
        Field(
            "scores",
            "AGL, BOD, CTR and ST",
            scores,
            "BOD 3/9 is current and maximum",
            long=True,
            required=True,
        ),
        Field(
            "protection", "Armor, Damping and Creds", kept, "Gear adds its own Armor and Damping"
        ),
        Field(
            "flags", "Condition", flags, "Any of Deprived, Critical Damage, Critical Stress, Dead"
        ),
        Field(
            "gear",
            "Gear and cyberware",
            stats.gear_lines(sheet) if sheet else "",
            "One a line: Pistol (d6), Rope (gear), Jets (Trigger d4). Left empty, all is kept",
            long=True,
        ),
    )


def _drop_prompt_card(character: Character) -> list[Ref]:
    sheet = character.value
    return [sheet.asked_on] if sheet.asked_on and sheet.droppable else []


VIEW = View(SHEET, draw, live=False, feeds=_drop_prompt_card)
SHEETS = SheetType(
    "hardware",
    "Hardware",
    SHEET,
    stats.EXAMPLE,
    stats.create,
    stats.change,
    stats.rewrite,
    form,
    vet_pc=validate_pc,
    roll=roll_up,
    gm_title=ADMIN,
    terms=Terms(stats.TERMS, stats.SWITCHES),
)
