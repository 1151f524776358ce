"""A Hardware sheet's card and form, and the marks by which links name its items."""

from collections.abc import Callable
from itertools import combinations

from bot.reading.terms import Terms
from bot.roster import sheet_heading
from bot.scenes import modifiers
from bot.scenes.buttons import modifier_button
from bot.sheets import SheetType
from bot.store.records import Ref
from bot.table import Table
from bot.ui.card import Button, Card, Field, Menu, Option, Row
from bot.ui.custom_ids import checksum
from bot.ui.markup import bold, menu, pool_bar
from bot.views import View
from cogs.hardware import kettlewright, routes
from cogs.hardware.cards import sheet_menu
from cogs.hardware.records import ADMIN, GAME, SHEET, Character
from rules.circumstances.modifiers import Modifiers
from rules.hardware import catalogue, protection, save, stats, wounds
from rules.hardware.attributes import ST, Attribute, score_text
from rules.hardware.effects import DIALS
from rules.hardware.items import SLOTS, Implant
from rules.hardware.labels import CAIRN
from rules.hardware.sheet import Sheet, roll_up, validate_pc
from rules.hardware.stance import FEATURES
from rules.hardware.stock.builder import PAGES
from rules.hardware.stock.characters import READY_MADE
from rules.hardware.vocabulary import VOCABULARY
from rules.hardware.wording import with_brackets
from rules.lists import GEAR
from rules.names import shown
from rules.text import Term, Text, join, labelled, percent, plural, say, shorten


def item_mark(sheet: Sheet, at: int) -> str:
    """Returns an item's mark for a link.

    It changes when a like item comes or goes, so that a second press drops no second one.
    """
    item = sheet.items[at]
    alike = [each for each in sheet.items if each.as_new() == item.as_new()]
    words = item.label if len({str(each.label) for each in alike}) > 1 else item
    return f"{len(alike)}x{checksum(f'{words}{item.slots}')}"


def find_marked_item(sheet: Sheet, wanted: str) -> int:
    """Returns the index of the item with that mark, or −1 if it has gone."""
    whole = checksum(_first_release_listing(sheet))
    places = range(len(sheet.items))
    return next((at for at in places if wanted in (item_mark(sheet, at), f"{at}.{whole}")), -1)


def _first_release_listing(sheet: Sheet) -> str:
    """Returns the text whose checksum is in the item marks of the first release's menus."""
    listed = ", ".join(
        f"Item(name={i.name!r}, kind={i.kind!r}, slots={i.slots}, die={i.die}, uses={i.uses!r}, "
        f"recharge={i.recharge!r})"  # Not shown.
        for i in sheet.items
    )
    return f"({listed})"


def drop_menu(character: Character, link: Callable[[str], str]) -> Menu:
    sheet = character.value
    items = {item_mark(sheet, at): sheet.items[at] for at in sheet.droppable}
    options = [
        Option(i.label, link(mark), say("Bulky") if i.slots > 1 else "")
        for mark, i in items.items()
    ]
    return menu(say("{who}: pick what to drop", who=character.name), options)


def _draw_slots(sheet: Sheet) -> Text:
    lines, used = [], 0
    for item in (item for item in sheet.items if item.slots):
        used += item.slots
        box = ("⊠" if item.burden else "■") * item.slots
        line = join(" ", [box, item, say("(overflow)") if used > SLOTS else None])
        lines.append(join(" · ", [line, *item.wear.marks]))
        lines += [join(" ", ["↳", effect])] if (effect := wounds.effect_text(item)) else []
    if (free := SLOTS - used) > 0:
        lines.append(join(" ", ["□" * free, plural(free, "{n} free", "{n} free")]))
    return join("\n", lines)


def _draw_slotless(sheet: Sheet, *, vehicles: bool) -> Text:
    items = (i for i in sheet.items if not i.slots and (i.profile.form == "vehicle") == vehicles)
    return join("\n", (item.label for item in items))


def _draw_implant(implant: Implant) -> Text:
    entry, line = catalogue.find_ware(implant.name), implant.label
    # An implant that was stored as a bare name lacks the market's rule.
    same = entry and entry.implant and entry.implant.profile.effect is implant.profile.effect
    if entry and same and not implant.profile.details():
        return join("\n↳ ", [line, shown(entry.about)])
    return line


def _draw_protection(sheet: Sheet) -> Text:
    armor, lost = protection.armor(sheet), protection.shredded(sheet)
    notes = [plural(lost, "{n} shredded", "{n} shredded")] if lost else []
    if (melee := protection.armor(sheet, "melee")) != armor:
        notes.append(say("{n} against melee", n=melee))
    if (ranged := protection.armor(sheet, "ranged")) != armor:
        notes.append(say("{n} against ranged", n=ranged))
    parts = [
        with_brackets(say("Armor {n}", n=armor), notes),
        say("Damping {n}", n=protection.damping(sheet)),
        say("Creds {n:,}", n=sheet.creds) if sheet.creds else None,
    ]
    return join(" · ", parts)


def _title_traits(sheet: Sheet) -> Text:
    if not sheet.role:
        return say("About")
    # In English always the plural, which is how a pasted card is read.
    rate = plural(sheet.day_rate, "{n:,} Creds a day", "{n:,} Creds a day")
    return join(" · ", [shorten(shown(sheet.role), 60), rate])


def _shop_button(character: Character) -> Button:
    return Button(say("Shop"), routes.MARKET(character.key))


def money_buttons(character: Character) -> list[Button]:
    """Returns Shop and, if they have Creds, Pay."""
    pay = Button(say("Pay"), routes.PAY(character.key, None, None))
    return [_shop_button(character), *[pay] * bool(character.value.creds)]


def _rows(character: Character, bearing: Modifiers) -> list[Row]:
    sheet = character.value
    if sheet.dead:
        return []
    swaps = [
        Button(say("Swap {a}/{b}", a=a, b=b), routes.SWAP(character, a, b), "blue")
        for a, b in combinations(Attribute, 2)
    ]
    if sheet.may_swap:
        keep = Button(say("Keep as rolled"), routes.SWAP(character, Attribute.AGL, Attribute.AGL))
        return [swaps, [keep]]
    able = {a: pool.current for a, pool in sheet.scores.items() if pool.maximum}

    def chance(attribute: Attribute, how: save.Difficulty | None = None) -> Text:
        return percent(save.chance(able[attribute], save.net_difficulty(how, bearing)))

    saves = [
        Button(score_text(a, chance(a)), routes.SAVE(character, a), "blue")
        for a in Attribute
        if a in able
    ]
    graded = [
        Option(
            save.format_name(a, how),
            routes.SAVE(character, f"{a}-{how}"),
            chance(a, how),
        )
        for a in Attribute
        for how in save.DIFFICULTIES
        if a in able
    ]
    return [
        drop_menu(character, lambda mark: routes.DROP_FROM_SHEET(character, mark)),
        [
            *saves,
            modifier_button(character, GAME),
            _shop_button(character),
        ],
        menu(say("An Easy or Hard save"), graded),
        menu(say("Hack, Trigger or use"), sheet_menu.sheet_options(character)[:25]),
    ]


async def draw(table: Table, character: Character) -> Card:
    sheet = character.value
    conditions = [*sheet.conditions, *sheet.fight_conditions]
    lines: list[Text] = [bold(join(" · ", conditions))] if conditions else []
    scores = (bold(score_text(a, sheet.scores[a])) for a in Attribute if sheet.scores[a].maximum)
    lines += [pool_bar(ST, sheet.stamina), join(" · ", scores), _draw_protection(sheet)]
    recharges = (labelled(shown(i.name), i.recharge) for i in sheet.items if i.recharge)
    fields = [
        (say("Slots {used}/{slots}", used=sheet.slots_used, slots=SLOTS), _draw_slots(sheet)),
        (say("Petty"), _draw_slotless(sheet, vehicles=False)),
        (say("Vehicles"), _draw_slotless(sheet, vehicles=True)),
        (
            say("Cyberware"),
            join("\n", map(_draw_implant, sheet.cyberware)),
        ),
        (say("Recharge"), join("\n", recharges)),
        (say("Scars"), join("\n", map(shown, sheet.scars))),
        (
            say("Special rules"),
            join("\n", (labelled(each, FEATURES[each]) for each in sheet.features)),
        ),
        (_title_traits(sheet), join("\n", map(shown, sheet.traits))),
    ]
    unhired = sheet.role and not character.owner
    footer = say("/character give hands a contractor to a player.") if unhired else ""
    heading = sheet_heading(table, character)
    bearing = await modifiers.bearing_on(table, DIALS, character, "roll", table.picks)
    return Card(character.name, lines, fields, _rows(character, bearing.modifiers), heading, footer)


def form(sheet: Sheet | None) -> tuple[Field, ...]:
    scores, kept = stats.form_lines(sheet) if sheet else ("", "")
    return (
        Field(
            "scores",
            say("AGL, BOD, CTR and ST"),
            scores,
            say("BOD 3/9 is current and maximum"),
            long=True,
            required=True,
        ),
        Field(
            "protection",
            say("Armor, Damping, Creds and condition"),
            kept,
            say("Gear adds its own Armor. Also Deprived, Critical Damage, Critical Stress or Dead"),
        ),
        Field(
            "gear",
            say("Gear and cyberware"),
            stats.gear_lines(sheet) if sheet else "",
            say("One a line: Pistol (d6), Rope (gear), Jets (Trigger d4). Left empty, all is kept"),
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
    Term(stats.EXAMPLE),
    stats.create,
    stats.change,
    stats.rewrite,
    form,
    vet_pc=validate_pc,
    roll=roll_up,
    gm_title=ADMIN,
    terms=Terms(stats.TERMS, stats.SWITCHES, GEAR.labels, phrases=VOCABULARY.terms, borrowed=CAIRN),
    foreign=kettlewright.read_character,
    ready_made=READY_MADE,
    builder=PAGES,
    builder_buttons=lambda character: [_shop_button(character)],
)
