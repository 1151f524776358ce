"""Extras: data that a shared cog keeps beside any game's sheet, such as macros or a portrait."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.parts import Part
from bot.roster import Character
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import PICK, Card, Menu, Option, Posts, Row, Show
from bot.ui.layout import MAX_OPTIONS, MAX_ROWS, fit_rows
from bot.ui.markup import menu
from rules.errors import Refusal
from rules.text import Text, join, quote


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
    pack: Callable[[Table, Character], Awaitable[Any]]
    unpack: Callable[[Table, Character, Any], Awaitable[Posts | None]]
    # Its links, and the placeholder of their menu on a sheet.
    options: Callable[[Table, Character], Awaitable[Sequence[Option]]] = _no_options
    placeholder: Text = ""
    # The name and the text of its field on a sheet. One with no text is left out.
    field: Callable[[Table, Character], Awaitable[tuple[Text, Text]]] | None = None

    @property
    def key(self) -> str:
        """Its name, which is also its key in files."""
        return self.name


async def options(table: Table, character: Character) -> list[Option]:
    """Returns the menu options that all the extras offer a character."""
    extras = table.registry.of(Extra).values()
    return [option for extra in extras for option in await extra.options(table, character)]


async def add_to_sheet(table: Table, record: Record[Any], card: Card) -> Card:
    """Adds each extra's field and menu to a card, if its record is a sheet."""
    if record.name and any(record.kind is sheets.kind for sheets in table.registry.sheets.values()):
        for extra in table.registry.of(Extra).values():
            if extra.field:
                card = replace(card, fields=[await extra.field(table, record), *card.fields])
            if offered := await extra.options(table, record):
                card = replace(card, rows=_with_menu(card.rows, menu(extra.placeholder, offered)))
    return card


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
