"""The life of one roll, whatever began it: thrown, changed, made final, and reopened."""

from dataclasses import replace

from bot import roster
from bot.store.records import Record
from bot.table import Table
from cogs.lanerunner.actions import cast, stakes
from cogs.lanerunner.cards.roll import dice_in_words, result
from cogs.lanerunner.records import CONTEST, ROLL, SHEET, Character, Roll
from rules.errors import Refusal
from rules.lanerunner import check as checks
from rules.lanerunner.notation import Test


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
        raise Refusal(f"{roll.who} has been deleted, so there is no sheet to roll from.")
    # Joining the board would tell the table of a hidden roll.
    if character and not record.hidden:
        await cast.enter(table, character)
    setup = checks.prepare(roll.test, character.value if character else None, roll.circumstances)
    roll = replace(roll, check=checks.roll(setup, table))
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
        roll = replace(roll, settlement=await stakes.settle(table, roll.stake, roll.check.passed))
    return await table.put(record, roll)


async def reopen(table: Table, roll: Roll) -> Roll:
    """Take back whatever hung on a roll, its contest's result included."""
    if roll.stake and roll.settlement:
        await stakes.reverse(table, roll.stake, roll.settlement)
    contest = await table.get(CONTEST, roll.contest)
    if contest and contest.value.closed:
        if contest.value.stake and contest.value.settlement:
            await stakes.reverse(table, contest.value.stake, contest.value.settlement)
        await table.put(contest, replace(contest.value, closed=False, settlement=None))
    return replace(roll, final=False, settlement=None)


async def require_player(table: Table, record: Record[Roll]) -> None:
    table.require_roller(record, await table.get(SHEET, record.value.character))
