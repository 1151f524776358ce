"""Loading and saving a channel's chase, kept in step with its participants' sheets."""

from dataclasses import replace

from bot import roster
from bot.table import Table
from cogs.rundown.records import CHASE, SHEET, ChaseRecord, house_rules
from cogs.rundown.wording import describe_turn
from rules.errors import Refusal
from rules.rundown import early_roles, lineup
from rules.rundown.chase import Chase
from rules.rundown.participant import SHEETLESS_EXITS, Exit, Participant
from rules.rundown.turns import Sheets
from rules.text import Text, exact, labelled, say, unfilled


async def load_latest(table: Table) -> ChaseRecord:
    """Returns the channel's chase, even if it has ended."""
    record = await table.get(CHASE, str(table.actor.channel))
    if record is None:
        raise Refusal("There is no chase here. Start one with /chase start.")
    return await sync_with_sheets(table, record)


async def load_running(table: Table) -> ChaseRecord:
    """Returns the channel's chase, and refuses if it has ended."""
    record = await load_latest(table)
    if record.value.phase == "ended":
        raise Refusal("The chase here has ended. /chase log reads it; /chase start begins another.")
    return record


async def sync_with_sheets(table: Table, record: ChaseRecord) -> ChaseRecord:
    """Returns the chase with its participants updated from their characters, until it ends."""
    if record.value.phase == "ended":
        return record
    synced = [await _sync_participant(table, who) for who in record.value.participants]
    chase = lineup.update_participants(record.value, synced)
    return record if chase is record.value else replace(record, value=chase)


async def _sync_participant(table: Table, who: Participant) -> Participant:
    """Takes out a participant whose character is deleted or moved, until an undo restores them."""
    if character := await table.get(SHEET, who.character):
        gone = "" if who.gone in SHEETLESS_EXITS else who.gone
        npc, replicant = roster.is_npc(character), character.value.replicant
        name, user = character.name, character.owner
        return replace(who, name=name, user=user, gone=gone, npc=npc, replicant=replicant)
    if who.character and who.gone in ("", Exit.DELETED):
        moved = await roster.has_moved(table, SHEET, who.character)
        return replace(who, gone=Exit.MOVED if moved else Exit.DELETED)
    return who


async def load_sheets(table: Table, chase: Chase) -> Sheets:
    found = {p.id: await table.get(SHEET, p.character) for p in chase.participants}
    return {id: character.value for id, character in found.items() if character}


def find_participant(chase: Chase, name: str) -> Participant:
    everyone = {participant.name: participant for participant in chase.participants}
    return exact(
        unfilled("There is no participant called {name}."),
        name,
        everyone,
        say("See the tracker for who is in the chase."),
    )


async def save(
    table: Table, record: ChaseRecord, chase: Chase, said: Text, *about: Participant
) -> None:
    """Logs and stores a change, and rolls any early declarations that no longer have to wait."""
    await _log(table, said, *about)
    sheets = await load_sheets(table, chase) if early_roles.pending(chase) else {}
    while who := early_roles.next_to_roll(chase, sheets):
        chase = early_roles.roll_declared(chase, who.id, sheets, house_rules(table), table)
        did = describe_turn(chase, who) or say("must choose again")
        await _log(table, labelled(who.name, did), who)
    await table.put(record, chase)


async def _log(table: Table, said: Text, *about: Participant) -> None:
    table.log(said, *[await table.get(SHEET, participant.character) for participant in about])
    table.concerns(*(participant.user for participant in about))
