"""Reads a called, opposed or collective check: who is in its seats, and what they have rolled."""

from collections.abc import Sequence

from bot.store.records import Record
from bot.table import Table
from cogs.lanerunner.records import ROLL, Contest, Roll

Rolls = Sequence[Record[Roll] | None]


async def read_rolls(table: Table, contest: Contest) -> Rolls:
    """Returns each seat's roll, or None for a seat without one."""
    return [await table.get(ROLL, seat.roll) for seat in contest.places]


def total_successes(rolls: Rolls) -> int:
    return sum(roll.value.check.successes for roll in rolls if roll and roll.value.check)


def is_won(contest: Contest, rolls: Rolls) -> bool:
    """Returns whether a collective check's final rolls have enough successes."""
    final = [roll for roll in rolls if roll and roll.value.final]
    return total_successes(final) >= (contest.test.needed or 1)
