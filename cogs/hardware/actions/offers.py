"""Sends a press of a report's button to the action that it offers."""

from bot import roster
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply
from cogs.hardware import routes
from cogs.hardware.actions import hacks, harm, morale, saves
from cogs.hardware.records import SHEET, Report
from rules.errors import Settled

_CHARACTER_ACTIONS = {
    "morale": morale.check_lone_foe,
    "complication": hacks.roll_complication,
    "consequence": hacks.apply_consequence,
    "location": harm.roll_injury_from_report,
    "scar": harm.roll_injury_from_report,
}


@routes.OFFER.handler
async def _take_offer(table: Table, record: Record[Report], index: int) -> Reply:
    offer = next(iter(record.value.offers[index:]), None)
    if offer is None or offer.closed:
        raise Settled("That has been answered already.")
    if offer.sort == "casualty":
        return await morale.add_casualty(table, record, offer)
    if offer.sort == "save":
        await saves.take_offered_save(table, record, offer)
    elif offer.sort == "rally":
        await morale.rally(table, record, offer)
    else:
        character = await roster.require(table, SHEET, offer.subject)
        await _CHARACTER_ACTIONS[offer.sort](table, record, offer, character)
    return None
