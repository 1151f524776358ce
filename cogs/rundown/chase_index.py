"""An index of the chases that a character is in, so that a sheet's change redraws them."""

from dataclasses import dataclass

from bot.store.records import Ref, keep, stored
from bot.table import Table
from bot.views import Watcher
from cogs.rundown.chase_store import find_running
from cogs.rundown.records import CHASE, SHEET


@dataclass(frozen=True)
class Whereabouts:
    """The channels whose chases a character may be in, stored under the character's key."""

    channels: tuple[int, ...]


WHEREABOUTS = stored("rundown.whereabouts", Whereabouts, forget=keep, bookkeeping=True)


async def _find_channels(table: Table, character: str) -> list[int]:
    """Returns the channels whose running chases the character is in."""
    entry = await table.get(WHEREABOUTS, character)
    found = []
    for channel in dict.fromkeys((*(entry.value.channels if entry else ()), table.actor.channel)):
        record = await find_running(table, channel)
        participants = record.value.participants if record else ()
        if any(participant.character == character for participant in participants):
            found.append(channel)
    return found


async def add_character(table: Table, character: str) -> None:
    """Indexes a character who has just joined the channel's chase. Does nothing with no sheet."""
    sheet, entry = await table.get(SHEET, character), await table.get(WHEREABOUTS, character)
    if sheet and not (entry and table.actor.channel in entry.value.channels):
        now = Whereabouts(tuple(await _find_channels(table, character)))
        await table.add(WHEREABOUTS, now, key=character, owner=sheet.owner, channel=0)


async def _trackers_to_redraw(table: Table) -> list[Ref]:
    changed = [key for kind, key in table.changes if kind == SHEET.name]
    return [(CHASE.name, str(at)) for key in changed for at in await _find_channels(table, key)]


WATCHER = Watcher(CHASE.name, _trackers_to_redraw)
