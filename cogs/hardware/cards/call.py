"""The card of a save that the Admin has called for."""

from bot import roster
from bot.scenes.buttons import modifier_button
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card
from bot.ui.markup import as_message, bold
from bot.views import View, Wait
from cogs.hardware import routes
from cogs.hardware.cards import narration
from cogs.hardware.cards.save import adjust_button
from cogs.hardware.records import CALL, GAME, SHEET, Call
from rules.hardware import save
from rules.text import listing, say, shorten

HEADING = say("The Admin calls for a save")


def _button(record: Record[Call], key: str = "", name: str = "") -> Button:
    label = narration.label_save(record.value.attribute, name if record.value.called[1:] else "")
    return Button(label, routes.ANSWER(record, key), "blue")


async def _waits(table: Table, record: Record[Call]) -> list[Wait]:
    keys = (key for key in record.value.called if key not in record.value.answers)
    living = (c for c in await roster.get_many(table, SHEET, keys) if not c.value.dead)
    taps = ((c, _button(record, c.key, c.name)) for c in living)
    return [Wait(c.name, say("a save"), c.owner, tap, tap.id) for c, tap in taps]


async def _draw(table: Table, record: Record[Call]) -> Card:
    call, owed = record.value, await _waits(table, record)
    lines = [as_message(line) for line in (call.note, *call.answers.values()) if line]
    if owed:
        names = shorten(listing(bold(wait.who) for wait in owed), 600)
        lines.append(say("Waiting for {names}.", names=names))
    taps = [wait.button for wait in owed if wait.button] if call.called else [_button(record)]
    return Card(
        save.format_name(call.attribute, call.difficulty),
        lines,
        rows=[
            taps,
            [modifier_button(record, GAME)] * bool(taps)
            + [adjust_button(record)] * bool(call.saves),
        ],
        heading=HEADING,
        tone="waiting" if owed else "plain",
        ping=[wait.user for wait in owed],
        about=call.called[0] if len(call.called) == 1 else "",
    )


VIEW = View(CALL, _draw, waits=_waits)
