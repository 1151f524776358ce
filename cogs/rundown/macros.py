"""A Blade Runner skill as a macro."""

from bot.macros import MacroSort
from bot.table import Table
from bot.ui.card import Reply
from cogs.rundown import rolling
from cogs.rundown.actions import skill_rolls
from cogs.rundown.records import SHEET, Character
from rules.errors import Refusal


def _check(text: str) -> str:
    test = rolling.parse(text)
    if test.needed:
        raise Refusal("Only a called roll has successes needed, so leave those out.")
    return str(test)


async def _roll(table: Table, text: str, character: Character | None, note: str) -> Reply:
    character = await rolling.roller(table, character.name if character else None)
    return await skill_rolls.post(table, character, rolling.parse(text), note)


MACROS = MacroSort(SHEET, "a Blade Runner skill", "Firearms with advantage", _check, _roll)
