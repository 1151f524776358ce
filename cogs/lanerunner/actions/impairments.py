"""Chooses the Attribute that an Impairment falls on: automatically, or by a card's buttons."""

from collections.abc import Sequence
from dataclasses import replace

from bot import roster
from bot.render import reports
from bot.render.notices import Notice
from bot.scenes.combatants import present
from bot.scenes.record import Scene, is_copy
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply
from cogs.lanerunner import routes
from cogs.lanerunner.cards.harm_report import is_about_one
from cogs.lanerunner.records import IMPAIRED_ATTRIBUTE, REPORT, SHEET, Character, HarmReport
from rules.errors import Settled
from rules.lanerunner import harm
from rules.lanerunner.terms import FORMULAS, Attribute
from rules.text import Text, labelled, say


async def automatic_chooser(table: Table, character: Character) -> harm.Chooser | None:
    """Returns what picks this character's Impairments at once, or None if a person picks."""
    if table.house(IMPAIRED_ATTRIBUTE) == "random":
        return lambda pool: FORMULAS[pool][table.roll(len(FORMULAS[pool])) - 1]
    return harm.highest_first(character.value) if await is_copy(table, character) else None


async def apply_choice(
    table: Table, source: str, key: str, waiting: int, how: routes.HowMany, attribute: Attribute
) -> tuple[Character, tuple[Text, ...]]:
    """Applies a choice. `waiting` is the count on the card, so that a double press acts once."""
    character = await table.get(SHEET, key)
    if not character or sum(c.source == source for c in character.value.crossings) != waiting:
        raise Settled("That Impairment is no longer waiting.")
    outcome = harm.choose_impairment(character.value, source, attribute, every=how == "all")
    await table.put(character, outcome.sheet)
    return character, outcome.lines(veiled=roster.is_npc(character))


async def add_to_report(
    table: Table, record: Record[HarmReport], character: Character, lines: tuple[Text, ...]
) -> None:
    if not is_about_one(record.value):
        lines = (labelled(character.name, *lines),)
    await reports.extend(table, record, lines, character)


@routes.IMPAIR_ON_REPORT.handler
async def choose_on_report(
    table: Table,
    record: Record[HarmReport],
    key: str,
    waiting: int,
    how: routes.HowMany,
    attribute: Attribute,
) -> None:
    character, lines = await apply_choice(table, record.key, key, waiting, how, attribute)
    await add_to_report(table, record, character, lines)


async def _gather_choices(table: Table, characters: Sequence[Character]) -> Reply:
    """Moves waiting Impairments to a new card, in case their own is lost or far up the channel."""
    owing = [c for c in characters if c.value.crossings and table.controls(c)]
    if not owing:
        raise Settled("No character of yours has an Impairment waiting.")
    key = table.new_key()
    for character in owing:
        crossings = tuple(replace(c, source=key) for c in character.value.crossings)
        await table.put(character, replace(character.value, crossings=crossings))
    return await reports.post(table, REPORT, Notice(say("Impairments to choose")), *owing, key=key)


@routes.GATHER_FROM_SHEET.handler
async def gather_from_sheet(table: Table, character: Character) -> Reply:
    return await _gather_choices(table, [character])


@routes.GATHER_FROM_BOARD.handler
async def gather_from_board(table: Table, scene: Record[Scene]) -> Reply:
    return await _gather_choices(table, await present(table, SHEET, scene.channel))
