"""Applying what hangs on a final roll, and taking it back when a GM reopens the roll."""

from bot import roster
from bot.store import journal
from bot.table import Table
from cogs.lanerunner.records import SHEET, Character, Settlement, Stake
from rules.errors import Refusal
from rules.events import Outcome
from rules.lanerunner import conditions
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.status import Name, Status


async def settle(table: Table, stake: Stake, passed: bool) -> Settlement:
    patient = await table.get(SHEET, stake.patient)
    if patient is None:
        return Settlement((f"{stake.patient_name} has been deleted, so nothing changes.",))
    sheet = patient.value
    match stake.sort, passed:
        case "stun", True:
            outcome = Outcome(sheet).note(f"Shakes off {stake.status.label}.")
        case "stun", False:
            outcome = conditions.gain(sheet, stake.status)
        case "panic", True:
            return Settlement((), choosing=True)
        case "panic", False:
            outcome = conditions.gain(sheet, Status(Name.PANICKED))
        case _, True if stake.recovery:
            outcome = conditions.recover(sheet, stake.status, stake.recovery)
        case _:
            outcome = Outcome(sheet).note(f"{stake.status.label} stays.")
    return await conclude(table, patient, outcome)


async def conclude(table: Table, patient: Character, outcome: Outcome[Sheet]) -> Settlement:
    lines = outcome.lines(veiled=roster.is_npc(patient))
    table.log(f"{patient.name}: {' '.join(lines)}", patient)
    if outcome.sheet == patient.value:
        return Settlement(lines)
    await table.put(patient, outcome.sheet)
    return Settlement(lines, patient.value, table.seq)


async def reverse(table: Table, stake: Stake, settlement: Settlement) -> None:
    patient = await table.get(SHEET, stake.patient)
    if patient is None or settlement.before is None:
        return
    if later := await journal.writers_since(table, patient.ref, settlement.at):
        (blocker,) = await journal.actions(table, later[:1])
        raise Refusal(
            f"This roll's result cannot be taken back, because {table.describe(blocker)} has "
            f"changed {patient.name} since. Undo that first, or use /character set."
        )
    await table.put(patient, settlement.before)
    table.log(f"Taken back: {' '.join(settlement.lines)}", patient)
