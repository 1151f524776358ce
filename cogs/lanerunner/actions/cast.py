"""Who is in a channel's scene, and who rolls a test."""

from dataclasses import replace

from bot import roster
from bot.table import Table
from cogs.lanerunner.records import SHEET, Character
from rules.errors import Refusal
from rules.events import Outcome
from rules.lanerunner.notation import Test
from rules.lanerunner.sheet import Sheet
from rules.text import bounded


async def cast_of(table: Table, channel: int) -> list[Character]:
    return [character for character in await table.all(SHEET) if character.channel == channel]


async def enter(table: Table, character: Character, sheet: Sheet | None = None) -> Character:
    """Bring a character into this channel's scene, with a new sheet if one is given."""
    latest = await table.get(SHEET, character.key) or character
    entered = replace(latest, channel=table.actor.channel, value=sheet or latest.value)
    return latest if entered == latest else await table.save(entered)


async def apply(table: Table, character: Character, outcome: Outcome[Sheet]) -> tuple[str, ...]:
    """Store what a rule did, and return it in words that the whole table may read."""
    await enter(table, character, outcome.sheet)
    return outcome.lines(veiled=roster.is_npc(character))


async def roller(table: Table, test: Test, name: str | None) -> Character | None:
    """The named character, else the active one, unless the test brings all its own numbers."""
    if name:
        return await roster.find(table, SHEET, name)
    return None if test.self_contained else await roster.active(table, SHEET)


def require_awake(table: Table, character: Character | None) -> None:
    if character and character.value.unconscious and not table.gm:
        raise Refusal(f"{character.name} is unconscious. Only a GM can roll for them.")


async def party(table: Table, names: str, reach: roster.Reach = "visible") -> list[Character]:
    """The characters in a list of names or mentions."""
    if whole := await roster.lookup(table, SHEET, bounded("A list of names", names, 2000)):
        return [await roster.find(table, SHEET, whole.name, reach)]
    separated = names.replace(";", ",").replace("<@", ",<@").replace(">", ">,")
    parts = [part.strip() for part in separated.split(",") if part.strip()]
    if not parts:
        raise Refusal("Name the characters, with commas between them.")
    found = [await roster.find(table, SHEET, part, reach) for part in parts]
    return list({character.key: character for character in found}.values())
