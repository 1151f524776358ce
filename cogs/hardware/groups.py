"""Finds the characters whom an option names: one, a list, or a group such as `all pcs`."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot import roster
from bot.scenes import combatants
from bot.scenes.combatants import ALL_PCS
from bot.table import Table
from cogs.hardware.records import SHEET, Character
from rules.errors import Refusal
from rules.hardware.sheet import Sheet
from rules.text import fold, labelled

T = TypeVar("T")
_CREW = ("crew", "the crew")


async def find_crew(table: Table) -> list[Character]:
    """Returns every living Hardware PC, or refuses if there is none."""
    if members := [c for c in await table.all(SHEET) if c.owner and not c.value.dead]:
        return members
    raise Refusal("There is no crew yet. Players join it with /play.")


async def find_several(
    table: Table, names: str | None, reach: roster.Reach = "own", *, here: bool = False
) -> list[Character]:
    """Finds the characters named, or else the active one. A group leaves out the dead.

    `all npcs` are those in this scene. `all pcs` are the crew or, with `here`, those in this scene.
    """
    namesake = await roster.by_name(table, SHEET, names or "")
    if not names or (namesake and roster.within_reach(table, namesake, reach)):
        return [await roster.find(table, SHEET, names, reach)]
    group = combatants.parse_group(names)
    if fold(names) in _CREW or (group == ALL_PCS and not here):
        found = await find_crew(table)
    elif group:
        present = combatants.in_group(await combatants.present(table, SHEET), group)
        if not (found := [character for character in present if not character.value.dead]):
            raise Refusal("There is nobody like that in this scene.")
    else:
        return await roster.find_many(table, SHEET, names, reach)
    for character in found:
        if reach == "own":
            table.require_control(character)
        table.concerns(character.owner)
    return found


def hide_with(table: Table, characters: Sequence[Character]) -> None:
    """Makes the step as secret as the most secret of their sheets."""
    table.hide_with(max(characters, key=roster.is_npc))


def try_on_each(characters: Sequence[Character], rule: Callable[[Sheet], T]) -> list[T]:
    """Runs a rule on each sheet, and stores nothing. Of several, a refusal says whose it is."""
    results = []
    for character in characters:
        try:
            results.append(rule(character.value))
        except Refusal as refusal:
            if not characters[1:]:
                raise
            raise Refusal(labelled(character.name, refusal.text)) from None
    return results
