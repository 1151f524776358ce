"""Hidden rolls, for every game: the stub that stands in for one, Open, and Reveal."""

from dataclasses import replace
from typing import Any

from bot.store import journal
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Menu, Reply, Show, press
from bot.ui.markup import aside
from rules.errors import Refusal

_WHO_OPENS = {"gm": "Whoever rolled it, or a GM, can open it.", "blind": "Only a GM can open it."}


async def face(table: Table, record: Record[Any], *, opened: bool = False) -> Card:
    """A record's card as the channel sees it or, if `opened`, as someone entitled to it does."""
    if record.visibility in _WHO_OPENS and not opened:
        buttons = [Button("Open", press("open", record, record.kind.name), "blue"), _reveal(record)]
        return Card("Hidden roll", [_WHO_OPENS[record.visibility]], rows=[buttons], tone="muted")
    card = await table.registry.views[record.kind.name].draw(table, record)
    if not record.hidden:
        return card
    rows = list(card.rows)
    if record.visibility != "secret":
        last = () if not rows or isinstance(rows[-1], Menu) else rows.pop()
        assert not isinstance(last, Menu)
        rows.append([*last, _reveal(record)])
    return replace(card, rows=rows, private=True, ping=())


def _reveal(record: Record[Any]) -> Button:
    return Button("Reveal", press("reveal", record, record.kind.name))


async def open_card(table: Table, record: Record[Any]) -> Reply:
    return replace(await face(table, record, opened=True), private=True)


async def reveal(table: Table, record: Record[Any]) -> Reply:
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
