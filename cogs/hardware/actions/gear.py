"""Items, cyberware and Prototypes, and dropping an item to make room for a burden."""

from dataclasses import replace

from bot import roster
from bot.reading import markdown
from bot.render.notices import announce
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply
from cogs.hardware import recap, routes
from cogs.hardware.actions import reports
from cogs.hardware.cards.sheet import find_marked_item
from cogs.hardware.records import SHEET, Character, Report
from rules.errors import Refusal, Settled, within
from rules.hardware import catalogue, inventory, notation
from rules.hardware.events.sheet import MarketNamesake
from rules.hardware.harm import parse_die
from rules.hardware.inventory import SIZES, Size
from rules.hardware.items import Implant, Item, ItemKind
from rules.hardware.names import shown
from rules.hardware.profile import PLAIN
from rules.pool import Pool
from rules.text import Text, clean_name, clean_note, say, sentences


def _strip_markdown(name: str) -> str:
    """Strips Markdown from market gear or the book's notation. A plain name keeps it."""
    bare = markdown.strip_line(name)
    return bare if catalogue.find_ware(bare) or not notation.parse(bare).bare else name


async def add_item(
    table: Table, name: str, size: Size, die: str | None, kind: ItemKind | None, who: str | None
) -> Reply:
    character = await roster.find_to_edit(table, SHEET, who)
    item = catalogue.compose_item(_strip_markdown(name), size, parse_die(die) if die else 0, kind)
    outcome = inventory.carry(character.value, item)
    recap.narrate_gear(table, character, item.name)
    entry = catalogue.find_ware(item.name)
    if entry and entry.thing and entry.thing.profile != item.profile and item.profile == PLAIN:
        outcome = outcome.plus(MarketNamesake(entry.text))
    return await reports.post_outcome(table, character, say("Carries {item}", item=item), outcome)


async def remove_item(
    table: Table, name: str, who: str | None, kind: ItemKind | None = None
) -> Reply:
    character = await roster.find_to_edit(table, SHEET, who)
    at = inventory.find_item(character.value, name, kind)
    item = character.value.items[at]
    what = shown(item.name)
    if item.burden:
        table.require_gm(say("Only the Admin can remove {item} without rest.", item=what))
    title = say("Loses {item}", item=what) if item.burden else say("Drops {item}", item=what)
    return await reports.post_outcome(table, character, title, inventory.drop(character.value, at))


async def give_item(table: Table, name: str, to: str, who: str | None) -> Reply:
    giver = await roster.find(table, SHEET, who)
    taker = await roster.find(table, SHEET, to, "known")
    at = inventory.find_item(giver.value, name)
    item = giver.value.items[at]
    if item.burden or giver.key == taker.key:
        raise Refusal(
            "{giver} cannot hand {item} to {taker}.",
            giver=giver.name,
            item=shown(item.name),
            taker=taker.name,
        )
    if roster.is_npc(giver) and roster.is_npc(taker):
        table.keep_secret()
    await table.put(giver, inventory.drop(giver.value, at).sheet)
    table.log(say("{who} hands over {item}", who=giver.name, item=shown(item.name)), giver)
    if roster.is_npc(taker):
        recap.narrate_gear(table, giver, item.name, "gave")
    recap.narrate_gear(table, taker, item.name)
    title = say("Takes {item} from {who}", item=item, who=giver.name)
    if table.sees(taker):
        return await reports.post_outcome(table, taker, title, inventory.carry(taker.value, item))
    # A refusal would tell what the NPC carries. With no room, only its sheet asks what to drop.
    laden = replace(taker.value, items=(*taker.value.items, item), asked_on=taker.ref)
    await table.put(taker, laden)
    return await announce(table, title, (), taker, heading=taker.name)


async def install_implant(
    table: Table, name: str, trigger: str | None, cost: int | None, who: str | None
) -> Reply:
    character = await roster.find_to_edit(table, SHEET, who)
    implant = catalogue.read_thing(_strip_markdown(name), "cyberware")
    if not isinstance(implant, Implant):
        raise Refusal(
            "{implant} is no implant. Carry it with /hardware item add.",
            implant=shown(implant.name),
        )
    implant = replace(
        implant,
        cost=implant.cost if cost is None else cost,
        trigger=parse_die(trigger) if trigger else implant.trigger,
    )
    outcome = inventory.install(character.value, implant)
    recap.narrate_gear(table, character, implant.name)
    return await reports.post_outcome(
        table, character, say("Installs {implant}", implant=outcome.sheet.cyberware[-1]), outcome
    )


async def remove_implant(table: Table, name: str, who: str | None) -> Reply:
    character = await roster.find_to_edit(table, SHEET, who)
    implant = inventory.find_implant(character.value, name)
    outcome = inventory.uninstall(character.value, implant)
    return await reports.post_outcome(
        table, character, say("Has {implant} removed", implant=shown(implant.name)), outcome
    )


async def add_prototype(
    table: Table, name: str, uses: int, recharge: str | None, size: Size, who: str | None
) -> Reply:
    character = await roster.find_to_edit(table, SHEET, who)
    charges = Pool(within(say("Uses"), uses, 1, 99), uses)
    name = clean_name(name, say("An item's name"))
    item = Item(name, "prototype", SIZES[size], 0, charges, clean_note(recharge))
    recap.narrate_gear(table, character, name)
    return await reports.post_outcome(
        table, character, say("Carries {item}", item=item), inventory.carry(character.value, item)
    )


async def use_prototype(table: Table, name: str, who: str | None) -> Reply:
    character = await roster.find(table, SHEET, who)
    at = inventory.find_item(character.value, name, "prototype")
    title = say("Uses {item}", item=shown(character.value.items[at].name))
    return await reports.post_outcome(
        table, character, title, inventory.use_prototype(character.value, at)
    )


async def recharge_prototype(table: Table, name: str, uses: int | None, who: str | None) -> Reply:
    character = await roster.find_to_edit(table, SHEET, who)
    at = inventory.find_item(character.value, name, "prototype")
    title = say("Recharges {item}", item=shown(character.value.items[at].name))
    return await reports.post_outcome(
        table, character, title, inventory.recharge(character.value, at, uses), "good"
    )


async def _drop_item(table: Table, character: Character, mark: str) -> Text:
    """Drops the marked item, as an action of its own so that its player can undo it."""
    sheet = character.value
    if not sheet.droppable:
        raise Settled("{who} has nothing more to drop.", who=character.name)
    at = find_marked_item(sheet, mark)
    if at not in sheet.droppable:
        raise Settled("That item has gone already. Pick from the list as it now stands.")
    lines = await reports.store_outcome(table, character, inventory.drop(sheet, at))
    drops = say("{who} drops {item}.", who=character.name, item=shown(sheet.items[at].name))
    said = sentences(drops, *lines)
    table.log(said, character)
    return said


@routes.DROP_FROM_REPORT.handler
async def _drop_from_report(table: Table, record: Record[Report], key: str, mark: str) -> None:
    character, notice = await roster.require(table, SHEET, key), record.value.notice
    notice = replace(notice, lines=(*notice.lines, await _drop_item(table, character, mark)))
    await table.put(record, replace(record.value, notice=notice))


@routes.DROP_FROM_SHEET.handler
async def _drop_from_sheet(table: Table, character: Character, mark: str) -> None:
    table.hide_with(character)
    await _drop_item(table, character, mark)
