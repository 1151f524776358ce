"""Renders any record as a card, for the channel or for a member who may see it."""

from dataclasses import replace
from typing import Any

from bot.render import hidden, sheet_extras, theme
from bot.store.records import Record
from bot.table import Table
from bot.turns import waits
from bot.ui.card import Card, Reply
from bot.ui.markup import timestamp
from bot.views import View
from rules.text import join, say

DEADLINE = say("Deadline")


async def render_card(
    table: Table, record: Record[Any], *, opened: bool = False, page: int = 0
) -> Card:
    """Returns a record's card as the channel sees it or, if `opened`, as its roller does.

    Only a long sheet has more than one `page`.
    """
    if hidden.has_stub(record) and not opened:
        return hidden.stub_card(record).spoken_in(table.language)
    if record.hidden:
        return hidden.make_private(record, await _draw(table, record, page))
    card = await _draw(table.in_public(), record, page)
    card.drawn_for = table.actor.user
    return card


@hidden.OPEN.handler
async def open_card(table: Table, record: Record[Any]) -> Reply:
    """Shows a record's card in private, even if it is hidden from the channel."""
    return replace(await render_card(table, record, opened=True), private=True)


@sheet_extras.SHEET_PAGE.handler
async def _turn_page(table: Table, record: Record[Any], page: int) -> Reply:
    return replace(await render_card(table, record, opened=True, page=page), private=True)


async def _draw(table: Table, record: Record[Any], page: int) -> Card:
    """Calls the kind's view, and adds the deadline, a sheet's extras and the theme."""
    card = await table.registry.of(View)[record.kind.name].draw(table, record)
    if deadline := await waits.next_deadline(table, record):
        when = join(", ", [timestamp(deadline, "f"), timestamp(deadline)])
        card = replace(card, fields=[*card.fields, (DEADLINE, when)])
    return await theme.apply_theme(
        table, await sheet_extras.add_to_sheet(table, record, card, page), record
    )
