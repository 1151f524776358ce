"""A table's pace: how long a wait runs before a reminder, and before a deadline."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.store import recent
from bot.store.cache import SERVER_KEY
from bot.store.records import Record, keep, stored
from bot.store.unit import Timing
from bot.table import Table

HOUR = 3600
# The key, among a campaign's paces, of the one that its channels follow unless they came with one.
WHOLE_CAMPAIGN = 0


@dataclass(frozen=True)
class Pace:
    """The hours until a reminder and until a deadline, where 0 is off."""

    remind: int = 0
    deadline: int = 0

    def timing(self, since: int) -> Timing:
        """Returns the first due time and the deadline of a wait that begins at `since`."""
        remind, deadline = (since + h * HOUR if h else None for h in (self.remind, self.deadline))
        return remind or deadline, deadline


@dataclass(frozen=True)
class Paces:
    """Every channel's pace in one record, so that a step reads one cached row."""

    by_channel: dict[int, Pace] = field(default_factory=dict)


OFF = Pace()
PACES = stored("paces", Paces, forget=keep)
PACES_KEY = SERVER_KEY


async def stored_paces(table: Table) -> Record[Paces] | None:
    """Returns the record of this campaign's paces or, outside any, of the server's."""
    return await table.get(PACES, table.scoped(PACES_KEY))


async def in_channel(table: Table, channel: int) -> Pace:
    """Returns a channel's pace: its own, else for a thread its parent's, else its campaign's."""
    found = await stored_paces(table)
    if found is None or not (paces := found.value.by_channel):
        return OFF
    if paces.keys() - {WHOLE_CAMPAIGN} and channel not in paces:
        channel = await recent.room_of(table, channel)
    return paces.get(channel, paces.get(WHOLE_CAMPAIGN, OFF) if table.campaign else OFF)


async def set_pace(table: Table, channel: int, going: Pace) -> None:
    """Sets the pace of one channel, or of the `WHOLE_CAMPAIGN`."""
    found = await stored_paces(table)
    paces = Paces({**(found.value.by_channel if found else {}), channel: going})
    await table.put_or_add(PACES, table.scoped(PACES_KEY), paces, owner=0, channel=0)


async def copy_to_campaign(home: Table, there: Table, channels: Iterable[int]) -> None:
    """Keeps the pace of channels that change campaign. List a parent before its threads."""
    for channel in channels:
        if (going := await in_channel(home, channel)) != await in_channel(there, channel):
            await set_pace(there, channel, going)
