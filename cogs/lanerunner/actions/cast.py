"""Who is in a channel's scene, and who rolls a test."""

from dataclasses import replace

from bot import roster
from bot.table import Table
from cogs.lanerunner.records import SCENE, SHEET, Character
from rules.errors import Refusal
from rules.events import Outcome
from rules.lanerunner.notation import Test
from rules.lanerunner.sheet import Sheet
from rules.text import bounded, fold


async def cast_of(table: Table, channel: int) -> list[Character]:
    return [character for character in await table.all(SHEET) if character.channel == channel]


async def enter(table: Table, character: Character, sheet: Sheet | None = None) -> Character:
    """Bring a character into this channel's scene, with a new sheet if one is given."""
    latest, channel = await table.get(SHEET, character.key) or character, table.actor.channel
    # A player cannot draw an NPC out of the scene in which its statuses tick.
    if latest.channel and roster.is_npc(latest) and not table.gm:
        theirs = await table.get(SCENE, str(latest.channel))
        channel = channel if theirs and theirs.value.ended else latest.channel
    entered = replace(latest, channel=channel, value=sheet or latest.value)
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


def _parts(names: str) -> tuple[str, ...]:
    separated = names.replace(";", ",").replace("<@", ",<@").replace(">", ">,")
    return tuple(part.strip() for part in separated.split(",") if part.strip())


async def party(table: Table, names: str, reach: roster.Reach = "visible") -> list[Character]:
    """The characters in a list of names or mentions. A name can have commas of its own."""
    parts = _parts(bounded("A list of names", names, 2000))
    if not parts:
        raise Refusal("Name the characters, with commas between them.")
    known = (c for c in await table.all(SHEET) if reach == "any" or table.sees(c))
    spelled = {_parts(fold(character.name)): character.name for character in known}
    longest, found = max(map(len, spelled), default=1), {}
    while parts:
        runs = (tuple(map(fold, parts[:length])) for length in range(longest, 0, -1))
        run = next((run for run in runs if run in spelled), parts[:1])
        character = await roster.find(table, SHEET, spelled.get(run, parts[0]), reach)
        found[character.key], parts = character, parts[len(run) :]
    return list(found.values())
