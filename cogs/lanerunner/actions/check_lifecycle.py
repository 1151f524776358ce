"""The steps that every roll goes through, whatever began it: start, throw, save and reopen."""

from dataclasses import replace
from typing import Any

from bot import roster
from bot.scenes import gate
from bot.scenes.combatants import save_in_scene
from bot.store.records import Record
from bot.table import Table
from bot.ui.markup import as_message
from cogs.lanerunner import bearing
from cogs.lanerunner.actions.check_outcomes import revert_settlement, settle_stake
from cogs.lanerunner.cards.check import format_dice, format_result
from cogs.lanerunner.cards.contest import headline
from cogs.lanerunner.contest_state import is_won, read_rolls
from cogs.lanerunner.records import CONTEST, ROLL, SHEET, Character, Contest, Roll
from cogs.lanerunner.stakes import has_lapsed
from rules.errors import Refusal
from rules.lanerunner import combat
from rules.lanerunner.check import prepare_check, roll_check
from rules.lanerunner.notation import Test
from rules.text import labelled, say


async def find_roller(table: Table, test: Test, name: str | None) -> Character | None:
    """Returns the named character, else the active one, or None if the test needs no sheet."""
    if name:
        return await roster.find(table, SHEET, name)
    return None if test.self_contained else await roster.active(table, SHEET)


def new_roll(table: Table, character: Character | None, test: Test) -> Roll:
    if character is None:
        return Roll(table.actor.name, test)
    return Roll(character.name, test, character.key, roster.is_npc(character))


async def _find_able(table: Table, roll: Roll) -> Character | None:
    """Returns whose roll it is, or refuses if they cannot make it now."""
    character = await table.get(SHEET, roll.character)
    if roll.stake and roll.stake.sort != "recovery":
        return character  # The rules force it.
    helps = roll.stake and roll.stake.patient != roll.character
    await gate.require(table, "act" if helps or roll.part == "active" else "roll", character)
    return character


async def start_roll(table: Table, roll: Roll, owner: int | None = None) -> Record[Roll]:
    """Stores a new roll, and throws its dice at once if it has its Attribute."""
    character = await _find_able(table, roll)
    if character is None:
        prepare_check(roll.test, None, roll.circumstances)  # Refuses a test that needs a sheet.
    elif table.visibility == "public":
        owner = character.owner
    record = await table.add(ROLL, roll, owner=owner)
    if roll.test.has_approach:
        return await throw_dice(table, record, roll)
    table.log(labelled(roll.who, roll.test), character, record)
    return record


async def throw_dice(table: Table, record: Record[Roll], roll: Roll) -> Record[Roll]:
    character = await _find_able(table, roll)
    if roll.character and character is None:
        if await roster.has_moved(table, SHEET, roll.character):
            raise Refusal(
                "{name} has moved to another campaign, so there is no sheet to roll from.",
                name=roll.who,
            )
        raise Refusal("{name} has been deleted, so there is no sheet to roll from.", name=roll.who)
    if character:
        await save_in_scene(table, character)
    modifiers = await (await bearing.on_roll(table, roll, character)).spend(table)
    given = replace(roll.circumstances, modifiers=modifiers)
    setup = prepare_check(roll.test, character.value if character else None, given)
    owing = len(character.value.crossings) if character else 0
    roll = replace(roll, check=roll_check(setup, table), owing=owing)
    thrown = say(
        "{name}: {test} → {result}", name=roll.who, test=roll.test, result=format_result(roll)
    )
    table.log(thrown, character, record)
    table.log(format_dice(roll))
    if roll.note:
        table.log(as_message(roll.note))
    return await save_roll(table, record, roll)


async def count_tokens(table: Table, roll: Roll) -> int:
    character = await table.get(SHEET, roll.character)
    return character.value.tokens if character else 0


async def save_roll(
    table: Table, record: Record[Roll], roll: Roll, *, keep: bool = False
) -> Record[Roll]:
    """Stores a changed roll. If it has become final, applies its stake."""
    assert roll.check
    final = keep or not roll.check.chances_left(await count_tokens(table, roll))
    roll = replace(roll, final=final)
    if final and roll.stake and roll.check:
        settlement = await settle_stake(table, record, roll.stake, roll.check.passed)
        roll = replace(roll, settlement=settlement)
    record = await table.put(record, roll)
    await close_if_won(table, roll.contest)
    return record


async def finish_unattended(table: Table, record: Record[Roll], needed: int | None) -> Record[Roll]:
    """Spends an unattended roll's rerolls, and keeps it."""
    roll = record.value
    if roll.final or roll.check is None:
        return record
    played = replace(roll, check=combat.spend_rerolls(roll.check, needed, table))
    if played != roll:
        dice, result = format_dice(played), format_result(played)
        table.log(say("{name} rerolls, {dice} → {result}", name=roll.who, dice=dice, result=result))
    return await save_roll(table, record, played, keep=True)


async def find_card_record(table: Table, record: Record[Roll]) -> Record[Any]:
    """Returns the record whose card shows a roll, and whose action and visibility it shares."""
    home = record.value.home
    return (await table.get(table.registry.kinds[home[0]], home[1]) if home else None) or record


async def close_if_won(table: Table, key: str) -> None:
    """Closes a collective recovery as soon as its final rolls have enough successes."""
    record = await table.get(CONTEST, key)
    if (
        record
        and record.value.stake
        and not record.value.closed
        and is_won(record.value, await read_rolls(table, record.value))
    ):
        await close_contest(table, record)


async def close_contest(table: Table, record: Record[Contest]) -> None:
    contest = replace(record.value, closed=True)
    rolls = await read_rolls(table, contest)
    result, _ = headline(contest, rolls)
    table.log(say("Closed {test}: {result}", test=contest.test, result=result))
    if contest.stake:
        settlement = await settle_stake(table, record, contest.stake, is_won(contest, rolls))
        contest = replace(contest, settlement=settlement)
    await table.put(record, contest)


async def reopen_roll(table: Table, record: Record[Roll]) -> Roll:
    """Reverts a roll's stake and its contest's result, and returns the roll as no longer final."""
    contest = await table.get(CONTEST, record.value.contest)
    holder = contest or record
    if stake := holder.value.stake:
        if await has_lapsed(table, holder, stake):
            raise Refusal("That roll's scene has ended, so it stands. Use /character set instead.")
        if holder.value.settlement:
            await revert_settlement(table, stake.patient, holder.value.settlement)
    if contest:
        await table.put(contest, replace(contest.value, closed=False, settlement=None))
    return replace(record.value, final=False, kept=False, settlement=None)
