"""Whether what hangs on a roll can still come about, for its card and its actions."""

from dataclasses import replace
from typing import Any

from bot.scenes.record import ended_since
from bot.store.records import Record
from bot.table import Table
from cogs.lanerunner.records import SHEET, Contest, Roll, Settlement, Stake, refresh_places
from rules.text import say

TOO_LATE = say("The scene has ended since, so nothing changes.")


async def has_lapsed(table: Table, record: Record[Any], stake: Stake) -> bool:
    """Returns whether the roll's scene, or its patient's, has ended since the stake was set."""
    patient = await table.get(SHEET, stake.patient)
    channels = {record.channel, patient.channel if patient else record.channel}
    step = stake.since or record.action
    return any([await ended_since(table, channel, step) for channel in channels])


async def is_moot(table: Table, record: Record[Roll]) -> bool:
    """Returns whether a roll is still open, and its stake has lapsed."""
    roll = record.value
    return bool(roll.open and roll.stake and await has_lapsed(table, record, roll.stake))


async def refresh_contest(table: Table, record: Record[Contest]) -> Record[Contest]:
    """Returns a contest with its seats as they stand, and closed if its stake has lapsed.

    In an opposed check, whoever has yet to roll is gone once knocked out, or once its scene ends.
    """
    contest = record.value
    if contest.stake and not contest.closed and await has_lapsed(table, record, contest.stake):
        too_late = replace(contest, closed=True, settlement=Settlement((TOO_LATE,)))
        return replace(record, value=too_late)
    record = await refresh_places(table, record)
    if contest.mode != "opposed" or contest.closed:
        return record
    over, contest = await ended_since(table, record.channel, record.action), record.value
    for at, seat in contest.awaited.items():
        character = await table.get(SHEET, seat.character)
        if over or (seat.awake and character and character.value.unconscious):
            contest = contest.with_place(at, replace(seat, gone=True))
    return replace(record, value=contest)
