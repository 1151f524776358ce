"""Dropping an item to make room for Fatigue, a Wound or Strain."""

from dataclasses import replace

from bot import roster
from bot.store.records import Record
from bot.table import Table
from cogs.hardware import routes
from cogs.hardware.actions import reports
from cogs.hardware.cards.marks import marked_item
from cogs.hardware.records import SHEET, Character, Report
from rules.errors import Settled
from rules.hardware import inventory


async def _drop(table: Table, character: Character, mark: str) -> str:
    """A drop is an action of its own, so that its player can take it back."""
    sheet = character.value
    if not sheet.droppable:
        raise Settled(f"{character.name} has nothing more to drop.")
    at = marked_item(sheet, mark)
    if at not in sheet.droppable:
        raise Settled("That item has gone already. Pick from the list as it now stands.")
    lines = await reports.apply(table, character, inventory.drop(sheet, at))
    said = " ".join((f"{character.name} drops {sheet.items[at].name}.", *lines))
    table.log(said, character)
    return said


@routes.DROP.handler
async def from_report(table: Table, record: Record[Report], key: str, mark: str) -> None:
    character, notice = await roster.require(table, SHEET, key), record.value.notice
    notice = replace(notice, lines=(*notice.lines, await _drop(table, character, mark)))
    await table.put(record, replace(record.value, notice=notice))


@routes.SHED.handler
async def from_sheet(table: Table, character: Character, mark: str) -> None:
    table.hide_with(character)
    await _drop(table, character, mark)
