"""Items, cyberware and Prototypes, and the swap of newly rolled scores."""

from bot import roster
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply
from cogs.hardware.actions import reports
from cogs.hardware.cards.sheet import item_tag
from cogs.hardware.records import ADMIN, SHEET, Character, Report
from rules.errors import Refusal, within
from rules.hardware import inventory
from rules.hardware import sheet as sheets
from rules.hardware.harm import parse_die
from rules.hardware.inventory import SIZES, Size
from rules.hardware.sheet import Attribute, Implant, Item, ItemKind
from rules.pool import Pool
from rules.text import clean_name, clean_note


async def swap(table: Table, character: Character, first: str, second: str) -> None:
    table.require_control(character)
    outcome = sheets.swap(character.value, Attribute(first), Attribute(second))
    table.follow(character)
    table.log(" ".join(await reports.apply(table, character, outcome)), character)


async def add_item(
    table: Table, name: str, size: Size, die: str | None, kind: ItemKind | None, who: str | None
) -> Reply:
    character = await roster.to_change(table, SHEET, who)
    kind = kind or ("module" if die else "gear")
    item = Item(clean_name(name, "An item's name"), kind, SIZES[size], parse_die(die) if die else 0)
    return await reports.tell(
        table, character, f"Carries {item}", inventory.carry(character.value, item)
    )


async def remove_item(
    table: Table, name: str, who: str | None, kind: ItemKind | None = None
) -> Reply:
    character = await roster.to_change(table, SHEET, who)
    at = inventory.find_item(character.value, name, kind)
    item = character.value.items[at]
    if item.burden:
        table.require_gm(f"remove {item.name} without rest", ADMIN)
    title = f"{'Loses' if item.burden else 'Drops'} {item.name}"
    return await reports.tell(table, character, title, inventory.drop(character.value, at))


async def give_item(table: Table, name: str, to: str, who: str | None) -> Reply:
    giver, taker = (
        await roster.find(table, SHEET, who),
        await roster.find(table, SHEET, to, "visible"),
    )
    at = inventory.find_item(giver.value, name)
    item = giver.value.items[at]
    if item.burden or giver.key == taker.key:
        raise Refusal(f"{giver.name} cannot hand {item.name} to {taker.name}.")
    if roster.is_npc(giver) and roster.is_npc(taker):
        table.visibility = "secret"
    await table.put(giver, inventory.drop(giver.value, at).sheet)
    table.log(f"{giver.name} hands over {item.name}", giver)
    return await reports.tell(
        table, taker, f"Takes {item} from {giver.name}", inventory.carry(taker.value, item)
    )


async def _forced_drop(table: Table, character: Character, tag: str) -> tuple[str, ...]:
    """Does nothing if the menu is out of date, so that a second press drops no second item."""
    table.require_control(character)
    sheet = character.value
    at = next((at for at in sheet.droppable if item_tag(sheet, at) == tag), None)
    if at is None:
        return ()
    lines = await reports.apply(table, character, inventory.drop(sheet, at))
    return (" ".join((f"{character.name} drops {sheet.items[at].name}.", *lines)),)


async def drop_from_report(table: Table, record: Record[Report], key: str, tag: str) -> None:
    character = await table.get(SHEET, key)
    if character and (lines := await _forced_drop(table, character, tag)):
        await reports.extend(table, record, lines, character)


async def drop_from_sheet(table: Table, character: Character, tag: str) -> None:
    table.visibility = character.visibility
    for line in await _forced_drop(table, character, tag):
        table.log(line, character)


async def install(
    table: Table, name: str, trigger: str | None, cost: int, who: str | None
) -> Reply:
    character = await roster.to_change(table, SHEET, who)
    implant = Implant(
        clean_name(name, "An implant's name"), cost, parse_die(trigger) if trigger else 0
    )
    return await reports.tell(
        table, character, f"Installs {implant}", inventory.install(character.value, implant)
    )


async def uninstall(table: Table, name: str, who: str | None) -> Reply:
    character = await roster.to_change(table, SHEET, who)
    implant = inventory.find_implant(character.value, name)
    outcome = inventory.uninstall(character.value, implant)
    return await reports.tell(table, character, f"Has {implant.name} removed", outcome)


async def add_prototype(
    table: Table, name: str, uses: int, recharge: str | None, size: Size, who: str | None
) -> Reply:
    character = await roster.to_change(table, SHEET, who)
    charges = Pool(within("Uses", uses, 1, 99), uses)
    item = Item(
        clean_name(name, "An item's name"),
        "prototype",
        SIZES[size],
        0,
        charges,
        clean_note(recharge),
    )
    return await reports.tell(
        table, character, f"Carries {item}", inventory.carry(character.value, item)
    )


async def use_prototype(table: Table, name: str, who: str | None) -> Reply:
    character = await roster.find(table, SHEET, who)
    at = inventory.find_item(character.value, name, "prototype")
    title = f"Uses {character.value.items[at].name}"
    return await reports.tell(table, character, title, inventory.use_prototype(character.value, at))


async def recharge(table: Table, name: str, uses: int | None, who: str | None) -> Reply:
    character = await roster.to_change(table, SHEET, who)
    at = inventory.find_item(character.value, name, "prototype")
    title = f"Recharges {character.value.items[at].name}"
    return await reports.tell(
        table, character, title, inventory.recharge(character.value, at, uses), "good"
    )
