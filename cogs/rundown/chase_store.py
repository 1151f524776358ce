"""Loading and saving a channel's chase, kept in step with its participants' sheets."""

from dataclasses import replace
from typing import Any

from bot import roster
from bot.scenes import gate, modifiers, templates
from bot.table import Table
from cogs.rundown.records import CHASE, SHEET, ChaseRecord, house_rules, sheet_type
from cogs.rundown.wording import describe_turn
from rules.errors import Refusal
from rules.messages.references import NOBODY
from rules.rundown import early_roles, lineup
from rules.rundown.chase import Chase
from rules.rundown.effects import DIALS
from rules.rundown.participant import SHEETLESS_EXITS, Exit, Participant
from rules.rundown.sheet import Sheet
from rules.rundown.turns import Sheets
from rules.text import Name, Term, Text, exact, labelled, say, unfilled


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
    """Follows a participant's character. One who is deleted or moved is out, until an undo."""
    if character := await table.get(SHEET, who.character):
        now: dict[str, Any] = {
            "name": character.name,
            "user": character.owner,
            "npc": roster.is_npc(character),
            "replicant": character.value.replicant,
            "gone": "" if who.gone in SHEETLESS_EXITS else who.gone,
            "broken": bool(await gate.why_not(table, "act", character)),
        }
        if not who.has_rolled:
            bearing = await modifiers.bearing_on(table, DIALS, character, in_scene=False)
            # A defence takes all that a roll does, but for what a roll spends.
            later = await modifiers.bearing_on(table, DIALS, character, "defence", in_scene=False)
            now |= {"next_roll": bearing.modifiers, "later_rolls": later.modifiers}
        return who if now.items() <= vars(who).items() else replace(who, **now)
    who = replace(who, broken=False) if who.broken else who
    if who.character and not who.copy_of and who.gone in ("", Exit.DELETED):
        moved = await roster.has_moved(table, SHEET, who.character)
        return replace(who, gone=Exit.MOVED if moved else Exit.DELETED)
    return who


async def load_sheet(table: Table, who: Participant) -> Sheet | None:
    """Returns the sheet that a participant rolls: their character's, or the one that they copy."""
    record = await table.get(SHEET, who.character or who.copy_of)
    if record is None and who.copy_of:
        record = await table.get(templates.kind_of(table, sheet_type(table)), who.copy_of)
    return record.value if record else None


async def load_sheets(table: Table, chase: Chase) -> Sheets:
    return {p.id: sheet for p in chase.participants if (sheet := await load_sheet(table, p))}


def _shown(name: str) -> Text:
    """Returns the bot's own name for a side as a term."""
    return Term(name) if isinstance(name, Name) and name.whose == NOBODY else name


def find_participant(chase: Chase, name: str) -> Participant:
    everyone = {participant.name: participant for participant in chase.participants}
    return exact(
        unfilled("There is no participant called {name}."),
        name,
        everyone,
        say("See the tracker for who is in the chase."),
        _shown,
    )


async def save(
    table: Table, record: ChaseRecord, chase: Chase, said: Text, *about: Participant
) -> None:
    """Logs and stores a change."""
    await _log(table, said, *about)
    await store(table, record, chase)


async def store(table: Table, record: ChaseRecord, chase: Chase) -> None:
    """Stores a change, and rolls any early declarations that no longer have to wait."""
    # This step may have Broken someone, by the cost of a push, or refunded that cost.
    chase = (await sync_with_sheets(table, replace(record, value=chase))).value
    while who := early_roles.next_to_roll(chase):
        sheets = await load_sheets(table, chase)
        chase = early_roles.roll_declared(chase, who.id, sheets, house_rules(table), table)
        did = describe_turn(chase, who) or say("must choose again")
        await _log(table, labelled(who.name, did), who)
    for who in (who for who in chase.participants if who.has_rolled):
        if character := await table.get(SHEET, who.character):
            await (await modifiers.bearing_on(table, DIALS, character, in_scene=False)).spend(table)
        chase = chase.with_participant(replace(who, next_roll=who.later_rolls, has_rolled=False))
    await table.put(record, chase)


async def _log(table: Table, said: Text, *about: Participant) -> None:
    table.log(said, *[await table.get(SHEET, participant.character) for participant in about])
    table.concerns(*(participant.user for participant in about))


async def find_running(table: Table, channel: int = 0) -> ChaseRecord | None:
    """Returns a channel's chase, by default this one's, unless it has ended."""
    record = await table.get(CHASE, str(channel or table.actor.channel))
    return record if record and record.value.phase != "ended" else None
