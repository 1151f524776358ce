"""/play: what this member can do here now, from the sections that the cogs supply."""

from typing import Any

from bot import roster, start
from bot.play import PLAY, NextSteps, Seat
from bot.render import theme
from bot.scenes import lifecycle
from bot.scenes.rules import rules_of
from bot.sheets import SheetType
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Reply, Row
from rules.text import say

# As the game: ask, even where one is likely.
_ASK = "?"


async def _likely_game(table: Table) -> SheetType[Any] | None:
    """Returns the game under way, the only one, the member's own, or the one that a GM runs."""
    if rules := await lifecycle.live_game(table):
        return rules.sheets
    for part in table.registry.of(NextSteps).values():
        if part.under_way and (game := await part.under_way(table)):
            return table.registry.game(game)
    if not table.games[1:]:
        return next(iter(table.games), None)
    own: Record[Any] | None = await roster.active(table, None)
    if own and table.offers((theirs := rules_of(table, own)).key):
        return theirs.sheets
    played = await lifecycle.game_played(table) if table.gm else None
    return played.sheets if played else None


async def _find_seat(table: Table, game: str) -> Seat:
    if game == _ASK:
        return Seat()
    # An old card can name a game that the table has since dropped.
    named = table.registry.game(game) if game and table.offers(game) else None
    sheets = named or await _likely_game(table)
    return Seat(sheets, await roster.active(table, sheets.kind) if sheets else None)


@PLAY.handler
async def show_next_steps(table: Table, game: str) -> Reply:
    seat = await _find_seat(table, game)
    parts = sorted(table.registry.of(NextSteps).values(), key=lambda part: part.rank)
    sections = [await part.draw(table, seat) for part in parts]
    lines = [line for section in sections for line in section.lines]
    buttons = [button for section in sections for button in section.buttons]
    if seat.sheets is None:
        lines.insert(0, say("Which game?"))
        buttons[:0] = (Button(sheets.title, PLAY(sheets.game), "blue") for sheets in table.games)
    others = [Button(say("Another game"), PLAY(_ASK))] if seat.sheets and table.games[1:] else []
    menus = [section.menu for section in sections if section.menu and section.menu.options]
    last = [*others, Button(say("Help"), start.HELP(None, 0))]
    rows: list[Row] = [buttons, *menus, last]
    return Card(
        seat.sheets.title if seat.sheets else say("Play"),
        lines,
        rows=rows,
        private=True,
        about=seat.character.key if seat.character else "",
        accent=theme.accent_of(table, seat.game),
    )
