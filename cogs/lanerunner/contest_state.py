"""Reads a called, opposed or collective check: who is in its seats, and what they have rolled."""

from collections.abc import Sequence
from dataclasses import replace

from bot import roster
from bot.store.records import Record
from bot.table import Table
from cogs.lanerunner.records import ROLL, SHEET, Character, Contest, Roll, Seat

Rolls = Sequence[Record[Roll] | None]


def _skip_if_deleted(seat: Seat, character: Character | None) -> Seat:
    return seat if character or seat.roll else replace(seat, skipped=True)


async def refresh_seats(table: Table, record: Record[Contest]) -> Record[Contest]:
    """Updates each seat's name and player from its character, and skips deleted characters."""
    seats = await roster.as_they_stand(table, SHEET, record.value.seats, _skip_if_deleted)
    return replace(record, value=replace(record.value, seats=seats))


async def read_rolls(table: Table, contest: Contest) -> Rolls:
    """Returns each seat's roll, or None for a seat without one."""
    return [await table.get(ROLL, seat.roll) for seat in contest.seats]


def total_successes(rolls: Rolls) -> int:
    return sum(roll.value.check.successes for roll in rolls if roll and roll.value.check)


def is_won(contest: Contest, rolls: Rolls) -> bool:
    """Returns whether a collective check's final rolls have enough successes."""
    final = [roll for roll in rolls if roll and roll.value.final]
    return total_successes(final) >= (contest.test.needed or 1)
