"""The life of one roll, whatever began it: thrown, changed, made final, and reopened."""

from dataclasses import replace
from typing import Any

from bot import roster
from bot.scenes.combatants import save_in_scene
from bot.store.records import Record
from bot.table import Table
from cogs.lanerunner.actions import check_outcomes
from cogs.lanerunner.cards.check import dice_in_words, result
from cogs.lanerunner.cards.contest import headline
from cogs.lanerunner.contest_state import rolls_of, won
from cogs.lanerunner.records import CONTEST, ROLL, SHEET, Character, Contest, Roll
from rules.errors import Refusal
from rules.lanerunner import check as checks
from rules.lanerunner import combat
from rules.lanerunner.notation import Test


async def find_roller(table: Table, test: Test, name: str | None) -> Character | None:
    """The named character, else the active one, unless the test brings all its own numbers."""
    if name:
        return await roster.find(table, SHEET, name)
    return None if test.self_contained else await roster.active(table, SHEET)


def require_awake(table: Table, character: Character | None) -> None:
    if character and character.value.unconscious and not table.gm:
        raise Refusal(f"{character.name} is unconscious. Only a GM can roll for them.")


def blank(table: Table, character: Character | None, test: Test) -> Roll:
    if character is None:
        return Roll(table.actor.name, test)
    return Roll(character.name, test, character.key, roster.is_npc(character))


async def begin(table: Table, roll: Roll, owner: int | None = None) -> Record[Roll]:
    """Store a roll, and throw it at once if it has its Attribute."""
    character = await table.get(SHEET, roll.character)
    if character is None:
        checks.prepare(roll.test, None, roll.circumstances)  # Refuses a test that needs a sheet.
    elif table.visibility == "public":
        owner = character.owner
    record = await table.add(ROLL, roll, owner=owner)
    if roll.test.has_approach:
        return await throw(table, record, roll)
    table.log(f"{roll.who}: {roll.test}", character, record)
    return record


async def throw(table: Table, record: Record[Roll], roll: Roll) -> Record[Roll]:
    character = await table.get(SHEET, roll.character)
    if roll.character and character is None:
        gone = await roster.describe_absence(table, SHEET, roll.character)
        raise Refusal(f"{roll.who} {gone}, so there is no sheet to roll from.")
    if character:
        await save_in_scene(table, character)
    setup = checks.prepare(roll.test, character.value if character else None, roll.circumstances)
    owing = len(character.value.crossings) if character else 0
    roll = replace(roll, check=checks.roll(setup, table), owing=owing)
    table.log(f"{roll.who}: {roll.test} → {result(roll)}", character, record)
    table.log(dice_in_words(roll))
    if roll.note:
        table.log(roll.note)
    return await advance(table, record, roll)


async def tokens(table: Table, roll: Roll) -> int:
    character = await table.get(SHEET, roll.character)
    return character.value.tokens if character else 0


async def advance(
    table: Table, record: Record[Roll], roll: Roll, *, keep: bool = False
) -> Record[Roll]:
    """Store a roll. If it has become final, apply what hangs on it."""
    assert roll.check
    final = keep or not roll.check.chances_left(await tokens(table, roll))
    roll = replace(roll, final=final)
    if final and roll.stake and roll.check:
        settlement = await check_outcomes.settle(table, record, roll.stake, roll.check.passed)
        roll = replace(roll, settlement=settlement)
    record = await table.put(record, roll)
    await close_if_won(table, roll.contest)
    return record


async def play_out(table: Table, record: Record[Roll], needed: int | None) -> Record[Roll]:
    """Spend an unattended roll's rerolls, and keep it."""
    roll = record.value
    if roll.final or roll.check is None:
        return record
    played = replace(roll, check=combat.play_out(roll.check, needed, table))
    if played != roll:
        table.log(f"{roll.who} rerolls, {dice_in_words(played)} → {result(played)}")
    return await advance(table, record, played, keep=True)


async def shown_as(table: Table, record: Record[Roll]) -> Record[Any]:
    """The record whose card shows a roll, and whose action and secrecy it shares."""
    home = record.value.home
    return (await table.get(table.registry.kinds[home[0]], home[1]) if home else None) or record


async def close_if_won(table: Table, key: str) -> None:
    """A group's recovery applies as soon as its final rolls are enough."""
    record = await table.get(CONTEST, key)
    if (
        record
        and record.value.stake
        and not record.value.closed
        and won(record.value, await rolls_of(table, record.value))
    ):
        await close(table, record)


async def close(table: Table, record: Record[Contest]) -> None:
    contest = replace(record.value, closed=True)
    rolls = await rolls_of(table, contest)
    table.log(f"Closed {contest.test}: {headline(contest, rolls)[0]}")
    if contest.stake:
        settlement = await check_outcomes.settle(table, record, contest.stake, won(contest, rolls))
        contest = replace(contest, settlement=settlement)
    await table.put(record, contest)


async def reopen(table: Table, record: Record[Roll]) -> Roll:
    """Take back whatever hung on a roll, its contest's result included."""
    contest = await table.get(CONTEST, record.value.contest)
    holder = contest or record
    if stake := holder.value.stake:
        if await check_outcomes.lapsed(table, holder, stake):
            raise Refusal("That roll's scene has ended, so it stands. Use /character set instead.")
        if holder.value.settlement:
            await check_outcomes.reverse(table, stake.patient, holder.value.settlement)
    if contest:
        await table.put(contest, replace(contest.value, closed=False, settlement=None))
    return replace(record.value, final=False, kept=False, settlement=None)
