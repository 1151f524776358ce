"""Applies the result of a Stun test, a Panic Check or a recovery, and reverts it for Adjust."""

from typing import Any

from bot import roster
from bot.store import journal
from bot.store.records import Record
from bot.table import Table
from cogs.lanerunner.records import SHEET, Character, Settlement, Stake
from cogs.lanerunner.stakes import TOO_LATE, has_lapsed
from rules.errors import Refusal
from rules.events import Outcome, happened
from rules.lanerunner import events, status_changes
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.status import Name
from rules.text import Text, labelled, say, sentences


async def settle_if_void(table: Table, record: Record[Any], stake: Stake) -> Settlement | None:
    """Returns a settlement that changes nothing, if the patient is gone or the scene has ended."""
    if await table.get(SHEET, stake.patient) is None:
        name = stake.patient_name
        if await roster.has_moved(table, SHEET, stake.patient):
            why = say("{name} has moved to another campaign, so nothing changes.", name=name)
        else:
            why = say("{name} has been deleted, so nothing changes.", name=name)
        return Settlement((why,))
    if await has_lapsed(table, record, stake):
        return Settlement((TOO_LATE,))
    return None


async def settle_stake(table: Table, record: Record[Any], stake: Stake, passed: bool) -> Settlement:
    """Applies a passed or failed roll to its patient."""
    if too_late := await settle_if_void(table, record, stake):
        return too_late
    patient = await roster.require(table, SHEET, stake.patient)
    sheet = patient.value
    match stake.sort, passed:
        case "stun", True:
            outcome = happened(sheet, events.ShakenOff(stake.status))
        case "stun", False:
            outcome = status_changes.gain_status(sheet, stake.status)
        case "panic", True if status_changes.is_afraid(sheet):
            return Settlement((), choosing=True)
        case "panic", _:
            outcome = status_changes.resolve_panic(sheet, Name.PANICKED)
        case _, True if stake.recovery:
            outcome = status_changes.apply_recovery(sheet, stake.status, stake.recovery)
        case _:
            outcome = happened(sheet, events.RecoveryFailed(stake.status))
    return await save_outcome(table, patient, outcome)


async def save_outcome(table: Table, patient: Character, outcome: Outcome[Sheet]) -> Settlement:
    lines = outcome.lines(veiled=roster.is_npc(patient))
    table.log(labelled(patient.name, *lines), patient)
    if outcome.sheet == patient.value:
        return Settlement(lines)
    await table.put(patient, outcome.sheet)
    return Settlement(lines, patient.value, table.seq, after=outcome.sheet)


async def revert_settlement(table: Table, key: str, settlement: Settlement) -> None:
    """Restores the sheet from before a settlement, or refuses if it has changed since."""
    patient = await table.get(SHEET, key)
    if patient is None or settlement.before is None:
        return
    later = await journal.writers_since(table, patient.ref, settlement.at)
    if patient.value != settlement.after if settlement.after else later:
        others = await journal.actions(table, [n for n in later if n != table.action][:1])
        blocker: Text = say("another part of the same action")
        for other in others:
            # To undo all of an earlier action would take this one and more with it.
            since = later[other.first.action] if other.number < settlement.at else 0
            blocker = table.describe(other.standing(since))
        raise Refusal(
            "This roll's result cannot be taken back, because {blocker} has changed {name} since. "
            "Undo that first, or use /character set.",
            blocker=blocker,
            name=patient.name,
        )
    await table.put(patient, settlement.before)
    what = sentences(*settlement.lines) or say("the hit on {name}", name=patient.name)
    table.log(say("Taken back: {what}", what=what), patient)
