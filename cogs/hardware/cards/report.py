"""A report: what happened, what can follow, and who has something to drop."""

from dataclasses import replace

from bot.registry import View
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Row, press
from bot.ui.markup import bold
from cogs.hardware.cards.sheet import drop_menu
from cogs.hardware.records import ADMIN, REPORT, SHEET, Report

MENUS = 3


async def draw(table: Table, record: Record[Report]) -> Card:
    report, card = record.value, record.value.notice.card()
    lines, ping = list(card.lines), []
    offers = [
        Button(o.label, press("hw.offer", record, at), "blue") for at, o in enumerate(report.offers)
    ]
    rows: list[Row] = [offers]
    if any(offer.sort == "consequence" for offer in report.offers):
        lines.append(f"Waiting for {ADMIN} to pick the consequence.")
    for key in report.characters:
        character = await table.get(SHEET, key)
        if character is None or not character.value.droppable:
            continue
        # A public menu would list what an NPC carries.
        here = len(rows) <= MENUS and bool(character.owner)
        where = "" if here else ", on the sheet"
        lines.append(f"Waiting for {bold(character.name)} to drop something{where}.")
        ping += [character.owner] if character.owner not in (0, table.actor.user) else []
        rows += [drop_menu(character, press("hw.drop", record, key))] if here else []
    return replace(card, lines=lines, rows=rows, ping=ping)


VIEW = View(REPORT, draw)
