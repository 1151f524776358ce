"""A record's card for its audience, and hidden rolls: their stub, Open, and Reveal."""

from dataclasses import replace
from typing import Any

from bot.access import Who
from bot.render import sheet_extras, theme
from bot.routes import RecordRoute
from bot.store import journal
from bot.store.records import Record
from bot.table import Table
from bot.turns import waits
from bot.ui.card import Button, Card, Menu, Reply, Show
from bot.ui.markup import aside, timestamp
from bot.views import View
from rules.errors import Refusal

DEADLINE = "Deadline"
_WHO_OPENS = {"gm": "Whoever rolled it, or a GM, can open it.", "blind": "Only a GM can open it."}
# No route acts on a record that is hidden from whoever presses.
_SEES = Who("whoever may see the roll")

OPEN = RecordRoute[Any]("open", None, _SEES)
REVEAL = RecordRoute[Any]("reveal", None, _SEES, prompt=True)


def has_stub(record: Record[Any]) -> bool:
    """Whether the channel is shown that there is such a roll, with a button to open it."""
    return record.visibility in _WHO_OPENS


async def _drawn(table: Table, record: Record[Any]) -> Card:
    card = await table.registry.of(View)[record.kind.name].draw(table, record)
    if deadline := await waits.deadline_on(table, record):
        when = f"{timestamp(deadline, 'f')}, {timestamp(deadline)}"
        card = replace(card, fields=[*card.fields, (DEADLINE, when)])
    return await theme.style(table, await sheet_extras.added(table, record, card), record)


async def face(table: Table, record: Record[Any], *, opened: bool = False) -> Card:
    """A record's card as the channel sees it or, if `opened`, as someone entitled to it does."""
    if has_stub(record) and not opened:
        buttons = [Button("Open", OPEN(record), "blue"), Button("Reveal", REVEAL(record))]
        return Card("Hidden roll", [_WHO_OPENS[record.visibility]], rows=[buttons], tone="muted")
    if not record.hidden:
        card = await _drawn(table.in_public(), record)
        card.looking = table.actor.user
        return card
    card = await _drawn(table, record)
    rows = list(card.rows)
    if record.visibility != "secret":
        last = () if not rows or isinstance(rows[-1], Menu) else rows.pop()
        assert not isinstance(last, Menu)
        rows.append([*last, Button("Reveal", REVEAL(record))])
    return replace(card, rows=rows, private=True, ping=())


@OPEN.handler
async def open_card(table: Table, record: Record[Any]) -> Reply:
    """A hidden record's card, in private."""
    return replace(await face(table, record, opened=True), private=True)


@REVEAL.handler
async def reveal(table: Table, record: Record[Any]) -> Reply:
    """Make a hidden roll public, with its whole action."""
    if not record.hidden:
        raise Refusal("That roll has already been revealed.")
    table.follow(record)
    table.visibility = "public"
    table.log("Revealed.")
    journal.restamp(table, [record.action], visibility="public")
    shown = await table.save(replace(record, visibility="public"))
    return (
        [aside("Revealed to the table."), Show(shown)] if record.visibility == "private" else None
    )
