"""Items, cyberware and Prototypes, and dropping an item to make room for a burden."""

from collections.abc import Sequence
from dataclasses import replace

from bot import roster
from bot.reading import markdown
from bot.render.notices import announce
from bot.render.remarks import with_remarks
from bot.scenes import gate
from bot.scenes.gear import Gear
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Posts, Reply, Show
from cogs.hardware import groups, recap, routes
from cogs.hardware.actions import downtime, reports
from cogs.hardware.cards.sheet import find_marked_item, item_mark, money_buttons
from cogs.hardware.records import SHEET, Character, Report, own_wares
from rules import counts
from rules.counts import with_count
from rules.errors import Refusal, Settled
from rules.events import Outcome
from rules.hardware import catalogue, inventory, market, notation, wounds
from rules.hardware.catalogue.ware import Ware
from rules.hardware.events.sheet import NotInstalled
from rules.hardware.harm import parse_die
from rules.hardware.inventory import Size
from rules.hardware.items import Implant, ItemKind
from rules.hardware.market import Line
from rules.hardware.sheet import Sheet
from rules.hardware.vocabulary import VOCABULARY
from rules.names import shown
from rules.remarks import collect_remarks
from rules.text import Text, bounded, clean_note, say, sentences


def _read_name(typed: str, own: Sequence[Ware]) -> tuple[str, int]:
    """Returns typed gear without its count or, unless it is a plain name, its Markdown."""

    def known(name: str) -> str:
        names = (
            markdown.strip_line(name),
            catalogue.singular_name(name, own),
            name.removesuffix("s"),
        )
        return next((n for n in names if catalogue.find_ware(n, own) or wounds.read_burden(n)), "")

    name, count = counts.take_count(bounded(say("An item"), typed, notation.LENGTH_LIMIT), known)
    # “Frags” are the market's only when they are counted, since “Fatigues” are clothes.
    if name != typed and known(name):
        return known(name), count
    bare = markdown.strip_line(name)
    with collect_remarks():  # They are made again when it is read.
        plain = not catalogue.find_ware(bare, own) and notation.parse(bare).bare
    return name if plain else bare, count


async def add_item(
    table: Table, name: str, size: Size, die: str | None, kind: ItemKind | None, who: str | None
) -> Reply:
    return await _add_to_each(table, await groups.find_several(table, who), name, size, die, kind)


async def _add_to_each(
    table: Table,
    characters: Sequence[Character],
    name: str,
    size: Size = "normal",
    die: str | None = None,
    kind: ItemKind | None = None,
) -> Posts:
    own = await own_wares(table)
    with collect_remarks() as remarks, VOCABULARY.reading(name) as english:
        text, count = _read_name(english, own)
        item = catalogue.compose_item(text, size, parse_die(die) if die else 0, kind, own)
        entry = catalogue.find_ware(text, own)

    def carry(sheet: Sheet) -> Outcome[Sheet]:
        outcome = inventory.carry(sheet, market.fit_rounds(item, sheet), count)
        return outcome.plus(NotInstalled()) if entry and entry.implant and not die else outcome

    outcome, *others = groups.try_on_each(characters, carry)
    groups.hide_with(table, characters)
    for character in characters:
        recap.narrate_gear(table, character, item.name, count=count)
    if others:
        title = say("Each carries {item}", item=with_count(item.text, count))
        return with_remarks(await downtime.apply_to_all(table, title, characters, carry), remarks)
    title = say("Carries {item}", item=with_count(outcome.sheet.items[-1].text, count))
    return with_remarks(await reports.post_outcome(table, characters[0], title, outcome), remarks)


async def remove_item(
    table: Table, name: str, who: str | None, kind: ItemKind | None = None
) -> Reply:
    character = await roster.find_to_edit(table, SHEET, who)
    return await _remove_at(table, character, inventory.find_item(character.value, name, kind))


async def _remove_at(table: Table, character: Character, at: int) -> Show:
    item = character.value.items[at]
    what = shown(item.name)
    if item.burden:
        table.require_gm(say("Only the Admin can remove {item} without rest.", item=what))
    title = say("Loses {item}", item=what) if item.burden else say("Drops {item}", item=what)
    return await reports.post_outcome(table, character, title, inventory.drop(character.value, at))


async def give_item(table: Table, name: str, to: str, who: str | None) -> Reply:
    giver = await roster.find(table, SHEET, who)
    taker = await roster.find(table, SHEET, to, "known")
    if not table.gm:  # The Admin can loot those who are down.
        await gate.require(table, "act", giver)
    await gate.require(table, "undergo", taker)
    return await _hand_over(table, giver, inventory.find_item(giver.value, name), taker)


async def _hand_over(table: Table, giver: Character, at: int, taker: Character) -> Show:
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
        item = item.with_wear(fired=None)  # NPCs count no Ammo, and the check would show their AGL.
        recap.narrate_gear(table, giver, item.name, "gave")
    recap.narrate_gear(table, taker, item.name)
    title = say("Takes {item} from {who}", item=item.label, who=giver.name)
    if table.sees(taker):
        return await reports.post_outcome(table, taker, title, inventory.carry(taker.value, item))
    # A refusal would tell what the NPC carries. With no room, only its sheet asks what to drop.
    laden = replace(taker.value, items=(*taker.value.items, item), asked_on=taker.ref)
    await table.put(taker, laden)
    return await announce(table, title, (), taker, heading=taker.name)


async def install_implant(
    table: Table, name: str, trigger: str | None, cost: int | None, who: str | None
) -> Reply:
    character, own = await roster.find_to_edit(table, SHEET, who), await own_wares(table)
    await gate.require(table, "undergo", character)
    with collect_remarks() as remarks, VOCABULARY.reading(name) as english:
        text, count = _read_name(english, own)
        implant = catalogue.read_thing(text, "cyberware", own)
    if not isinstance(implant, Implant):
        raise Refusal(
            "{implant} is no implant. Carry it with /hardware item add.",
            implant=shown(implant.name),
        )
    implant = replace(implant, trigger=parse_die(trigger) if trigger else implant.trigger)
    entry = catalogue.find_ware(implant.name, own)
    ware = Ware(implant.name, 0, implant=implant, grades=entry.grades if entry else 1)
    outcome = market.install(character.value, Line(ware, count), cost)
    fitted = outcome.sheet.cyberware[len(character.value.cyberware) :]
    recap.narrate_gear(table, character, implant.name, count=len(fitted))
    title = say("Installs {implant}", implant=with_count(fitted[0].text, len(fitted)))
    return with_remarks(await reports.post_outcome(table, character, title, outcome), remarks)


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
    character, own = await roster.find_to_edit(table, SHEET, who), await own_wares(table)
    with collect_remarks() as remarks, VOCABULARY.reading(name) as english:
        item = catalogue.compose_prototype(english, size, uses, clean_note(recharge), own)
    recap.narrate_gear(table, character, item.name)
    title, outcome = say("Carries {item}", item=item), inventory.carry(character.value, item)
    return with_remarks(await reports.post_outcome(table, character, title, outcome), remarks)


async def use_prototype(table: Table, name: str, who: str | None) -> Reply:
    character = await roster.find(table, SHEET, who)
    await gate.require(table, "act", character)
    at = inventory.find_item(character.value, name, "prototype")
    title = say("Uses {item}", item=shown(character.value.items[at].name))
    return await reports.post_outcome(
        table, character, title, inventory.use_prototype(character.value, at)
    )


async def recharge_prototype(table: Table, name: str, uses: int | None, who: str | None) -> Reply:
    character = await roster.find_to_edit(table, SHEET, who)
    await gate.require(table, "act", character)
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


def _list_items(sheet: Sheet) -> dict[str, Text]:
    marks = {item_mark(sheet, at): item for at, item in enumerate(sheet.items) if not item.burden}
    return {mark: with_count(item.label, sheet.items.count(item)) for mark, item in marks.items()}


async def _add_typed(table: Table, character: Character, typed: str) -> Posts:
    return await _add_to_each(table, [character], typed)


async def _drop_marked(table: Table, character: Character, mark: str) -> Posts:
    return [await _remove_at(table, character, find_marked_item(character.value, mark))]


async def _give_marked(table: Table, giver: Character, mark: str, taker: Character) -> Posts:
    return [await _hand_over(table, giver, find_marked_item(giver.value, mark), taker)]


GEAR = Gear(
    _list_items,
    _add_typed,
    _drop_marked,
    _give_marked,
    say("One thing, such as Medkit x2, Rope or Nailgun (d6, loud)"),
    buttons=money_buttons,
)
