"""Asks views whom their records wait for, and keeps the index of waits up to date."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.settings import CAMPAIGNS, CAMPAIGNS_KEY
from bot.store import recent, wait_index
from bot.store.records import Record, Ref
from bot.store.unit import Timing
from bot.table import Table
from bot.turns import pace
from bot.views import View, Wait, Watcher
from rules.text import Text

# The member in whose name a deadline acts.
DEADLINE_USER = 0
# A table where no member has acted for this many deadlines is left alone until one does.
DORMANT = 3
# A new pace reaches this many of the latest waits, if they began within this many seconds.
RETIMED, RETIMED_AGE = 50, 14 * 24 * pace.HOUR


Question = tuple[int, Text]


@dataclass(frozen=True, slots=True)
class WaitChange:
    """How a step changed one record's waits."""

    record: Record[Any]
    # Whether it was waiting for others than its owner, and now waits for nobody.
    answered: bool
    # Each question that it has stopped or begun to ask, with its member.
    dropped: Collection[Question]
    added: Collection[Question]

    @property
    def begun(self) -> set[int]:
        """The members who have something new to answer. 0 stands for a GM."""
        return {user for user, _ in self.added}


def may_consent_for_players(table: Table) -> bool:
    """Whether the actor may accept harm for a player. A GM may, and a deadline may not."""
    return table.gm and table.actor.user != DEADLINE_USER


def needed(waits: Sequence[Wait]) -> list[Wait]:
    """Returns the waits that hold play up."""
    return [wait for wait in waits if not wait.optional]


async def of(table: Table, ref: Ref) -> tuple[Record[Any] | None, Sequence[Wait]]:
    """Returns a record and its present waits."""
    view = table.registry.of(View).get(ref[0])
    record = await table.get(view.kind, ref[1]) if view and view.waits else None
    return record, await view.owed(table, record) if view and record else ()


async def in_channel(
    table: Table, channel: int, since: int, but: Ref | None = None
) -> list[tuple[Record[Any], Wait]]:
    """Returns the waits that the viewer may see in a channel, from step `since` on."""
    owed, refs = [], await wait_index.in_channel(table, channel, since)
    await table.server.preload(ref for ref in refs if ref not in table.changes)
    for ref in refs:
        record, waits = (None, ()) if ref == but else await of(table, ref)
        owed += [(record, wait) for wait in waits if record and table.sees(record)]
    return owed


def cards_showing(table: Table, record: Record[Any]) -> list[Ref]:
    """Returns the cards that show a record's waits: its own, or else those that it feeds."""
    view = table.registry.of(View)[record.kind.name]
    return [record.ref] if view.live else view.shown_on(record)


async def next_deadline(table: Table, card: Record[Any]) -> int | None:
    """Returns when the bot will next answer for someone on a record's card, if ever."""
    views = table.registry.of(View)
    if not views[card.kind.name].waits or not (await pace.in_channel(table, card.channel)).deadline:
        return None
    cardless = ((name, str(card.channel)) for name, view in views.items() if not view.live)
    times = []
    for ref in (card.ref, *cardless):
        record, waits = await of(table, ref)
        members = {wait.user for wait in waits if wait.otherwise}
        if record and members and card.ref in cards_showing(table, record):
            deadlines = await wait_index.deadlines(table, ref)
            times += [at for member, at in deadlines.items() if at and member in members]
    return min(times, default=None)


async def new_timing(table: Table, record: Record[Any]) -> Timing:
    """Returns the timer for a wait that begins now. A private or secret record has none."""
    going = await pace.in_channel(table, record.channel)
    if going is pace.OFF or record.visibility in ("private", "secret"):
        return None, None
    if going.deadline and table.actor.user == DEADLINE_USER and table.acted:
        idle = table.actor.at - await recent.last_played(table, record.channel)
        going = going if idle < DORMANT * going.deadline * pace.HOUR else replace(going, deadline=0)
    return going.timing(table.actor.at)


async def update_index(table: Table) -> tuple[list[WaitChange], list[Ref]]:
    """Updates the index for this step. Returns the changes, and further cards to redraw."""
    views, before = table.registry.of(View), table.before()
    changes: dict[Ref, WaitChange | None] = {}

    async def compare(refs: Collection[Ref]) -> None:
        for ref in refs:
            if ref not in changes and ref[0] in views and views[ref[0]].waits:
                changes[ref] = await _compare(table, before, ref)

    handed_over = await _handed_over(table)
    await compare([*_changed(table), *handed_over])
    stale = [*handed_over, *await _retime(table)]
    for watcher in table.registry.of(Watcher).values():
        stale += await watcher.stale(table)
    await compare(stale)
    found = list(filter(None, changes.values()))
    # A question that has only moved to a newer card has not been answered.
    added = {question for change in found for question in change.added}
    return [replace(c, answered=c.answered and added.isdisjoint(c.dropped)) for c in found], stale


def _changed(table: Table) -> list[Ref]:
    views, refs = table.registry.of(View), []
    for ref, rows in table.changes.items():
        if view := views.get(ref[0]):
            records = filter(None, (row.read(view.kind) for row in rows))
            refs += [ref, *(shown for record in records for shown in view.shown_on(record))]
    return refs


async def _handed_over(table: Table) -> list[Ref]:
    """Returns the records that waited for a member whose character this step gives away."""
    rows = table.changes.values()
    givers = {old.owner for old, new in rows if old.name and new.name and old.owner != new.owner}
    return [entry.row.ref for entry in await wait_index.of_members(table, givers)] if givers else []


async def _in_its_campaign(table: Table, ref: Ref) -> Table:
    """Returns the table as the record's own campaign sees it."""
    campaign = (await table.row(ref)).campaign if table.scopes else 0
    return table if table.holds(campaign) else await table.in_campaign(campaign)


async def _compare(table: Table, before: Table, ref: Ref) -> WaitChange | None:
    table, before = await _in_its_campaign(table, ref), await _in_its_campaign(before, ref)
    made = ref in table.changes and table.changes[ref][0].body is None
    (old, were), (new, are) = (None, ()) if made else await of(before, ref), await of(table, ref)
    if old and new and old.hidden and not new.hidden:
        # A player is not told of a hidden roll, so their wait begins as it is revealed.
        were = [wait for wait in were if wait not in are or not wait.user]
    if (record := new or old) is None or not (were or are) or were == are:
        return None
    # A new name for whoever is asked makes no new question.
    asked, asking = (Counter((wait.user, wait.what) for wait in each) for each in (were, are))
    settled = bool(new and not needed(are) and table.status != "undo")
    others = {wait.user for wait in needed(were)} - {0, record.owner}
    change = WaitChange(record, settled and bool(others), asked - asking, asking - asked)
    ended = {wait.user for wait in were} - {wait.user for wait in are}
    timed = await new_timing(table, record) if change.added else (None, None)
    table.wait_on(ref, record.channel, change.begun, ended, timed)
    return change


async def _retime(table: Table) -> list[Ref]:
    """Restarts the running timers if this step changed the pace. Returns cards to redraw."""
    if (pace.PACES.name, table.scoped(pace.PACES_KEY)) not in table.changes:
        return []
    if (CAMPAIGNS.name, CAMPAIGNS_KEY) in table.changes:  # A pace has only moved with its channel.
        return []
    before, timed = table.before(), 0
    stale: list[Ref] = []
    for ref, channel, running in await wait_index.latest(table, table.actor.at - RETIMED_AGE):
        if await pace.in_channel(table, channel) == await pace.in_channel(before, channel):
            continue
        record, waits = await of(table, ref)
        if record and (running or (waits and timed < RETIMED)):
            timed += bool(waits)
            wait_index.retime(table, ref, await new_timing(table, record))
            stale += cards_showing(table, record) if waits else ()
    return stale
