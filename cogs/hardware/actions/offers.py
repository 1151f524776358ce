"""A report's buttons, each of which leads to its own action."""

from bot import roster
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply
from cogs.hardware import routes
from cogs.hardware.actions import hacks, harm, morale, saves
from cogs.hardware.records import SHEET, Report
from rules.errors import Settled

_ON_A_CHARACTER = {
    "morale": morale.lone_foe,
    "complication": hacks.complication,
    "consequence": hacks.consequence,
    "location": harm.on_report,
    "scar": harm.on_report,
}


@routes.OFFER.handler
async def take(table: Table, record: Record[Report], index: int) -> Reply:
    offer = next(iter(record.value.offers[index:]), None)
    if offer is None or offer.closed:
        raise Settled("That has been answered already.")
    if offer.sort == "casualty":
        return await morale.casualty(table, record, offer)
    if offer.sort == "save":
        await saves.take_save(table, record, offer)
    elif offer.sort == "rally":
        await morale.rally(table, record, offer)
    else:
        character = await roster.require(table, SHEET, offer.subject)
        await _ON_A_CHARACTER[offer.sort](table, record, offer, character)
    return None
