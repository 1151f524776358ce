"""How Knack's records are drawn."""

from bot.roster import sheet_heading
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Field
from bot.views import View
from rules.text import join, say

from .records import REROLL, ROLL, SHEET, Roll
from .rules import NEEDED, Sheet


def form(sheet: Sheet | None) -> tuple[Field, ...]:
    sheet = sheet or Sheet()
    scores = say("Knack {knack}, Luck {luck}", knack=sheet.knack, luck=sheet.luck)
    return (Field("scores", say("Scores"), scores),)


async def _sheet(table: Table, character: Record[Sheet]) -> Card:
    sheet = character.value
    scores = say("Knack {knack} · Luck {luck}", knack=sheet.knack, luck=sheet.luck)
    return Card(character.name, [scores], heading=sheet_heading(table, character))


async def _roll(table: Table, record: Record[Roll]) -> Card:
    roll, character = record.value, await table.get(SHEET, record.value.character)
    lines = [join(" + ", roll.faces), roll.note]
    # A public card is drawn for the whole channel, which does not see an NPC's sheet.
    footer = say("Knack {n}", n=roll.knack) if character and table.sees(character) else ""
    buttons = [Button(say("Spend Luck"), REROLL(record), "blue")]
    title = say("Success") if roll.total >= NEEDED else say("Failure")
    return Card(title, lines, rows=[buttons], heading=roll.name, footer=footer)


SHEET_VIEW, ROLL_VIEW = View(SHEET, _sheet, live=False), View(ROLL, _roll)
