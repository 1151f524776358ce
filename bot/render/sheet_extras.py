"""Extras: data that a shared cog keeps beside any game's sheet, such as macros or a portrait."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.access import ANYONE
from bot.parts import Part
from bot.play import play_button
from bot.roster import Character
from bot.routes import RecordRoute
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import PICK, Button, Card, Menu, Option, Posts, Row, Show
from bot.ui.layout import MAX_OPTIONS, MAX_ROWS, fit_rows
from bot.ui.markup import menu
from bot.ui.paging import field_pages, page_buttons
from rules.errors import Refusal
from rules.text import Text, join, quote, say

# Shows a page in private, so that turning it changes nobody else's view.
SHEET_PAGE = RecordRoute[Any, int]("sheet.page", None, ANYONE, prompt=True)


async def _nothing(*_arguments: object) -> Any:
    return None


async def _no_options(_table: Table, _character: Character) -> Sequence[Option]:
    return ()


@dataclass(frozen=True)
class Extra(Part):
    """Something kept beside a sheet, with links for the sheet's card and for **Act**.

    Store it under the character's own key, with no owner. It then follows them through a new name,
    a new player, a deletion and an undo, and is erased with them.
    """

    name: str
    # To and from a character's file, as JSON values. None leaves it out.
    pack: Callable[[Table, Character], Awaitable[Any]] = _nothing
    unpack: Callable[[Table, Character, Any], Awaitable[Posts | None]] = _nothing
    # Its links, and the placeholder of their menu on a sheet.
    options: Callable[[Table, Character], Awaitable[Sequence[Option]]] = _no_options
    placeholder: Text = ""
    # The name and the text of each of its fields on a sheet. One with no text is left out.
    fields: Callable[[Table, Character], Awaitable[Sequence[tuple[Text, Text]]]] | None = None
    buttons: Callable[[Table, Character], Sequence[Button]] = lambda _table, _character: ()

    @property
    def key(self) -> str:
        """Its name, which is also its key in files."""
        return self.name


async def options(table: Table, character: Character) -> list[Option]:
    """Returns the menu options that all the extras offer a character."""
    extras = table.registry.of(Extra).values()
    return [option for extra in extras for option in await extra.options(table, character)]


async def add_to_sheet(table: Table, record: Record[Any], card: Card, page: int = 0) -> Card:
    """Adds each extra's fields, buttons and menu to a sheet's card, and returns one page of it."""
    if not (record.name and record.kind in table.registry.sheet_kinds):
        return card
    # The last to be registered go first, which leaves the long text of a biography to the end.
    extras = list(table.registry.of(Extra).values())[::-1]
    more = [each for extra in extras if extra.fields for each in await extra.fields(table, record)]
    pages = field_pages(replace(card, fields=[*card.fields, *more]))
    page = max(0, min(page, len(pages) - 1))
    buttons = [play_button(record.kind.name.partition(".")[0])] if record.owner else []
    buttons += (button for extra in extras for button in extra.buttons(table, record))
    card = replace(card, fields=pages[page], rows=[*card.rows, buttons])
    if pages[1:]:
        card = _paged(card, record, page, len(pages))
    for extra in () if page else extras:
        if offered := await extra.options(table, record):
            card = replace(card, rows=_with_menu(card.rows, menu(extra.placeholder, offered)))
    return card


def _paged(card: Card, record: Record[Any], page: int, pages: int) -> Card:
    """Numbers a sheet's page. Only the first has its scores, and its buttons."""
    back = SHEET_PAGE(record, page - 1) if page else None
    on = SHEET_PAGE(record, page + 1) if page + 1 < pages else None
    turning = page_buttons(back, on, (say("Previous"), say("Next page")))
    footer = join(" · ", [card.footer, say("Page {n} of {pages}", n=page + 1, pages=pages)])
    if page:
        return replace(card, lines=(), rows=[turning], footer=footer)
    return replace(card, rows=[*card.rows, turning], footer=footer)


def _with_menu(rows: Sequence[Row], new: Menu) -> list[Row]:
    """Adds a menu as a new row or, if there is no room, merges it into the last menu."""
    laid = fit_rows(rows)
    if len(laid) < MAX_ROWS:
        return [*laid, new]
    for at, row in reversed(list(enumerate(laid))):
        if (
            isinstance(row, Menu)
            and row.id == PICK
            and row.most == 1
            and len(row.options) < MAX_OPTIONS
        ):
            both = [*row.options, *new.options][:MAX_OPTIONS]
            laid[at] = menu(join(" · ", [row.placeholder, new.placeholder]), both)
            break
    return laid


async def pack(table: Table, character: Character) -> dict[str, Any]:
    """Returns the extras to write to a character's file."""
    found = {name: await e.pack(table, character) for name, e in table.registry.of(Extra).items()}
    return {name: value for name, value in found.items() if value is not None}


async def unpack(table: Table, character: Character, values: Mapping[str, Any]) -> Posts:
    """Gives a new character the extras from their file. Returns any cards that those bring."""
    extras, posts = table.registry.of(Extra), list[Card | Show]()
    for name, value in values.items():
        if name not in extras:
            raise Refusal("That file holds {name}, which this bot does not know.", name=quote(name))
        posts += await extras[name].unpack(table, character, value) or ()
    return posts
