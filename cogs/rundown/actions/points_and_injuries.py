"""A sheet's own buttons: gaining and spending points, and naming and healing critical injuries."""

from dataclasses import replace
from typing import Any

from bot import roster
from bot.scenes import circumstances, short_ids
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Field, Form, Option, Reply, reopen_on_refusal
from bot.ui.custom_ids import detached
from bot.ui.markup import bullet, buttons_or_menu, private_card
from cogs.rundown import routes
from cogs.rundown.records import SHEET, Character
from rules.circumstances.notation import read_circumstance
from rules.circumstances.values import NAME_LIMIT
from rules.errors import Refusal, Settled
from rules.lists import with_entry, without_entry
from rules.rundown import stats
from rules.rundown.effects import DIALS
from rules.rundown.sheet import Currency
from rules.text import clean_name, fold, say


@routes.POINTS.handler
async def _change_points(
    table: Table, character: Character, currency: Currency, gain: bool
) -> None:
    table.hide_with(character)
    who, n = character.name, character.value.balance(currency) + (1 if gain else -1)
    if n < 0:
        raise Settled("{who} has no {points} to spend.", who=who, points=currency)
    await table.put(character, character.value.with_balance(currency, n))
    said = (
        say("{who} gains a point: {points} {n}", who=who, points=currency, n=n)
        if gain
        else say("{who} spends a point: {points} {n}", who=who, points=currency, n=n)
    )
    table.log(said, character)


def injury_options(table: Table, character: Character) -> list[Option]:
    """Returns what the member can do about a character's critical injuries."""
    sheet, who, options = character.value, character.name, []
    if table.gm and sheet.unnamed:
        link = detached(routes.NAME_INJURY(character, character.key))
        options.append(Option(say("Name {who}'s injury", who=who), link, sheet.unnamed[0].text))
    for injury in dict.fromkeys(sheet.injuries) if table.controls(character) else ():
        label = say("{who}'s {injury} has healed", who=who, injury=injury)
        options.append(Option(label, routes.HEAL_INJURY(character, _mark(character, injury))))
    return options


def _mark(character: Character, injury: str) -> str:
    return short_ids.of_text(f"{character.value.injuries.count(injury)} {injury}")


@routes.INJURIES.handler
async def _show_injuries(table: Table, character: Character) -> Reply:
    sheet = character.value
    if not (sheet.injuries or sheet.unnamed):
        raise Settled("{who} has no critical injury.", who=character.name)
    waits = [say("A GM names an injury from the book's tables.")] if sheet.unnamed else []
    lines = [*map(bullet, sheet.injuries), *map(bullet, sheet.unnamed), *waits]
    return private_card(lines, buttons_or_menu(say("Pick one"), injury_options(table, character)))


@routes.NAME_INJURY.handler
async def _name_injury(table: Table, record: Record[Any], key: str, **typed: str) -> Reply:
    character = await roster.require(table, SHEET, key)
    sheet = character.value
    if not sheet.unnamed:
        raise Settled("{who}'s injuries have all been named.", who=character.name)
    effects = (
        Option(say("It is only noted"), "none"),
        Option(say("Disadvantage on all their rolls, until it heals"), "disadvantage"),
        Option(say("Disadvantage on their attacks, until it heals"), "disadvantage attacks"),
    )
    fields = (
        Field("injury", say("The injury"), hint=sheet.unnamed[0].text, required=True),
        Field("effect", say("What it does"), "none", options=effects),
    )
    title = say("{who}'s critical injury", who=character.name)
    link = routes.NAME_INJURY(record, key)
    # An attack's card is drawn again, and a menu of recoveries is answered.
    form = Form(title, detached(link) if record.kind is SHEET else link, fields)
    if not typed:
        return form
    table.hide_with(character)
    with reopen_on_refusal(form, typed):
        name, *others = stats.LISTS.read_entries(
            clean_name(typed["injury"], say("An injury"), NAME_LIMIT)
        ) or ("",)
        if others or not name:
            raise Refusal("Name one injury, with no commas.")
        named = replace(sheet, injuries=with_entry(sheet.injuries, name), unnamed=sheet.unnamed[1:])
        await table.put(character, named)
        if (effect := typed.get("effect") or "none") != "none":
            lasting = read_circumstance(name, effect, "lasting", DIALS)
            await circumstances.give(table, character, replace(lasting, by_gm=True))
    table.mark_for_recap()
    table.log(
        say("{who} has a critical injury: {injury}", who=character.name, injury=name), character
    )
    return None


@routes.HEAL_INJURY.handler
async def _heal_injury(table: Table, character: Character, mark: str) -> None:
    """Removes an injury and, with the last of its name, any circumstance that it carries."""
    sheet = character.value
    injury = next((each for each in sheet.injuries if _mark(character, each) == mark), None)
    if injury is None:
        raise Settled("That injury has healed already.")
    table.hide_with(character)
    left = without_entry(sheet.injuries, injury)
    if injury not in left:
        carried = circumstances.named(
            await circumstances.on_character(table, character), fold(injury)
        )
        circumstances.require_removable(table, carried)
        await circumstances.end(table, carried)
    await table.put(character, replace(sheet, injuries=left))
    table.log(say("{who}'s {injury} has healed", who=character.name, injury=injury), character)
