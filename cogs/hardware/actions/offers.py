"""Presses that lead to one of several actions: a report's offers, and a sheet's gear menu."""

from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply
from cogs.hardware.actions import encounters, gear, harm, saves
from cogs.hardware.records import SHEET, Character, Report
from rules.errors import Refusal

_ON_A_CHARACTER = {
    "morale": encounters.lone_foe,
    "complication": harm.complication,
    "consequence": harm.consequence,
}


async def take(table: Table, record: Record[Report], index: str) -> Reply:
    offer = record.value.offers[int(index)]
    if offer.sort == "casualty":
        return await encounters.casualty(table, record, offer)
    if offer.sort == "save":
        await saves.take_save(table, record, offer)
    elif character := await table.get(SHEET, offer.subject):
        await _ON_A_CHARACTER[offer.sort](table, record, offer, character)
    else:
        raise Refusal("That character has been deleted.")
    return None


async def use(table: Table, character: Character, choice: str) -> Reply:
    how, _, name = choice.partition("/")
    table.require_control(character)
    if how == "hack":
        return await harm.hack(table, name, None, character.name, None, False, False)
    return await (gear.use_prototype if how == "use" else harm.trigger)(table, name, character.name)
