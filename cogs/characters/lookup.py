"""Looks up a game's sheet type, and the character that a link names."""

from typing import Any

from bot.roster import Character
from bot.sheets import SheetType
from bot.table import Table
from rules.errors import Refusal


def sheet_type_of(table: Table, character: Character) -> SheetType[Any]:
    return table.registry.sheets_of(character.kind)


async def load_character(table: Table, game: str, key: str) -> Character:
    character = await table.get(table.registry.game(game).kind, key)
    if character is None:
        raise Refusal("That character has been deleted. /undo can bring them back.")
    table.hide_with(character)
    return character
