"""How Knack's records are drawn."""

from bot.roster import sheet_heading
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Field
from bot.ui.markup import plain
from bot.views import View

from .records import REROLL, ROLL, SHEET, Roll
from .rules import NEEDED, Sheet


def form(sheet: Sheet | None) -> tuple[Field, ...]:
    sheet = sheet or Sheet()
    return (Field("scores", "Scores", f"Knack {sheet.knack}, Luck {sheet.luck}"),)


async def _sheet(table: Table, character: Record[Sheet]) -> Card:
    scores = f"Knack {character.value.knack} · Luck {character.value.luck}"
    return Card(plain(character.name), [scores], heading=sheet_heading(table, character))


async def _roll(table: Table, record: Record[Roll]) -> Card:
    roll, character = record.value, await table.get(SHEET, record.value.character)
    lines = ["{} + {}".format(*roll.faces), plain(roll.note)]
    # A public card is drawn for the whole channel, which does not see an NPC's sheet.
    footer = f"Knack {roll.knack}" if character and table.sees(character) else ""
    buttons = [Button("Spend Luck", REROLL(record), "blue")]
    title = "Success" if roll.total >= NEEDED else "Failure"
    return Card(title, lines, rows=[buttons], heading=roll.name, footer=footer)


SHEET_VIEW, ROLL_VIEW = View(SHEET, _sheet, live=False), View(ROLL, _roll)
