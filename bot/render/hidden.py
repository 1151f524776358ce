"""Hidden rolls: the stub that the channel sees, and its Open and Reveal buttons."""

from dataclasses import replace
from typing import Any

from bot.access import Who
from bot.routes import RecordRoute
from bot.store import journal
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Menu, Reply, Show
from bot.ui.markup import private_card
from rules.errors import Refusal
from rules.text import say

_WHO_OPENS = {
    "gm": say("Whoever rolled it, or a GM, can open it."),
    "blind": say("Only a GM can open it."),
}
# No route acts on a record that is hidden from whoever presses.
_SEES = Who(say("whoever may see the roll"))

OPEN = RecordRoute[Any]("open", None, _SEES)
REVEAL = RecordRoute[Any]("reveal", None, _SEES, prompt=True)


def has_stub(record: Record[Any]) -> bool:
    """Whether the channel is shown that there is such a roll, with a button to open it."""
    return record.visibility in _WHO_OPENS


def stub_card(record: Record[Any]) -> Card:
    """Returns what the channel sees of a hidden roll."""
    buttons = [Button(say("Open"), OPEN(record), "blue"), Button(say("Reveal"), REVEAL(record))]
    return Card(say("Hidden roll"), [_WHO_OPENS[record.visibility]], rows=[buttons], tone="muted")


def make_private(record: Record[Any], card: Card) -> Card:
    """Returns a hidden record's card as a private one, with Reveal unless it is a GM's secret."""
    rows = list(card.rows)
    if record.visibility != "secret":
        last = () if not rows or isinstance(rows[-1], Menu) else rows.pop()
        assert not isinstance(last, Menu)
        rows.append([*last, Button(say("Reveal"), REVEAL(record))])
    return replace(card, rows=rows, private=True, ping=())


@REVEAL.handler
async def reveal(table: Table, record: Record[Any]) -> Reply:
    """Makes a hidden roll public, with every step of its action."""
    if not record.hidden:
        raise Refusal("That roll has already been revealed.")
    table.follow(record)
    table.visibility = "public"
    table.log(say("Revealed."))
    journal.make_public(table, record.action)
    shown = await table.save(replace(record, visibility="public"))
    return (
        [private_card(say("Revealed to the table.")), Show(shown)]
        if record.visibility == "private"
        else None
    )
