"""Whom an action is about, and storing what it did to them."""

from bot import roster
from bot.scenes.combatants import save_in_scene
from bot.table import Table
from cogs.lanerunner.records import SHEET, Character
from rules.errors import Refusal
from rules.events import Outcome
from rules.lanerunner.notation import Test
from rules.lanerunner.sheet import Sheet


async def apply(table: Table, character: Character, outcome: Outcome[Sheet]) -> tuple[str, ...]:
    """Store what a rule did, and return it in words that the whole table may read."""
    await save_in_scene(table, character, outcome.sheet)
    return outcome.lines(veiled=roster.is_npc(character))


async def roller(table: Table, test: Test, name: str | None) -> Character | None:
    """The named character, else the active one, unless the test brings all its own numbers."""
    if name:
        return await roster.find(table, SHEET, name)
    return None if test.self_contained else await roster.active(table, SHEET)


def require_awake(table: Table, character: Character | None) -> None:
    if character and character.value.unconscious and not table.gm:
        raise Refusal(f"{character.name} is unconscious. Only a GM can roll for them.")
