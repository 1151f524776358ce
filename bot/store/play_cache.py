"""Caches what a fight keeps asking of the journal and the index of waits, such as who has acted.

Each step brings it up to date. One that rewrites history, as an undo does, empties it.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from math import inf

from sqlalchemy import select

from bot.store.reader import LOADED_WAITS, Reader
from bot.store.records import Ref, WaitKey
from bot.store.schema import waits
from bot.store.writer import Write

# Past this many marks, deadlines or tickets, they are forgotten, and loaded again as needed.
REMEMBERED = 300
# How many of a channel's waiting records are listed, from the latest.
LISTED = 50
_ENTRY_BYTES = 250


@dataclass(slots=True)
class _ChannelWaits:
    """The step at which each wait began, for all that began at `from_step` or later."""

    from_step: int
    began: dict[WaitKey, int]
    # Whether there are older ones, which `LOADED_WAITS` left out.
    cut: bool


class PlayCache:
    """One server's. A read that overlaps a commit or `clear` is used, and not kept."""

    def __init__(self, guild: int, reader: Reader) -> None:
        self._guild, self._reader, self._epoch = guild, reader, 0
        self._marks: dict[Ref, int] = {}
        self._waits: dict[int, _ChannelWaits] = {}
        self._deadlines: dict[Ref, dict[int, int | None]] = {}
        # The ticket of every step since that interaction. Discord's ids rise with time.
        self._tickets: set[int] = set()
        self._tickets_since = inf

    @property
    def size(self) -> int:
        """About how many bytes of memory it holds."""
        listed = sum(len(each.began) + 1 for each in self._waits.values())
        entries = len(self._marks) + listed + len(self._deadlines) + len(self._tickets) // 3
        return _ENTRY_BYTES * entries

    @property
    def waiting(self) -> int:
        """About how many records its boards list as waiting."""
        return sum(min(len(each.began), LISTED) for each in self._waits.values())

    async def last_touches(self, refs: Collection[Ref]) -> Mapping[Ref, int]:
        """Returns the latest standing public step to touch each of those things, or 0."""
        if not (missing := [ref for ref in refs if ref not in self._marks]):
            return self._marks
        epoch, known = self._epoch, {ref: self._marks.get(ref, 0) for ref in refs}
        known |= await self._reader.find_marks(self._guild, missing)
        if epoch == self._epoch:
            self._marks = known | (self._marks if len(self._marks) < REMEMBERED else {})
        return known

    async def waits_in(self, channel: int, from_step: int) -> Mapping[WaitKey, int]:
        """Returns a channel's latest waits from that step on, with the step at which each began."""
        known, epoch = self._waits.get(channel), self._epoch
        if known is None or from_step < known.from_step:
            began = await self._reader.find_waits(self._guild, channel, from_step)
            known = _ChannelWaits(from_step, began, cut=len(began) >= LOADED_WAITS)
            if epoch == self._epoch:
                self._waits[channel] = known
        elif from_step > known.from_step:  # A scene has ended.
            known.from_step = from_step
            known.began = {wait: seq for wait, seq in known.began.items() if seq >= from_step}
        return known.began

    async def deadlines(self, ref: Ref) -> dict[int, int | None]:
        """Returns the deadline of each member that a record waits for."""
        if (known := self._deadlines.get(ref)) is None:
            epoch, its = self._epoch, (waits.c.kind == ref[0], waits.c.key == ref[1])
            query = select(waits.c.member, waits.c.deadline).where(waits.c.guild == self._guild)
            rows = await self._reader.fetch(query.where(*its))
            known = {row["member"]: row["deadline"] for row in rows}
            if epoch == self._epoch:
                kept = self._deadlines if len(self._deadlines) < REMEMBERED else {}
                self._deadlines = kept | {ref: known}
        return known

    async def has_ticket(self, ticket: int, message: int) -> bool:
        """Whether a step has had that ticket, for a press on that message."""
        if message > self._tickets_since:
            return ticket in self._tickets
        return await self._reader.has_ticket(self._guild, ticket)

    def committed(self, write: Write, interaction: int | None) -> None:
        """Takes in a step, which that interaction made."""
        (step,) = write.steps
        if write.statements:
            self.clear()
        self._epoch += 1
        if step["visibility"] == "public" and step["status"] == "stands":
            for touch in write.touches:
                if (ref := (touch["kind"], touch["key"])) in self._marks:
                    self._marks[ref] = step["seq"]
        if write.waits_begun or write.waits_ended:
            self._note_waits(write)
        if interaction and (self._tickets_since == inf or len(self._tickets) >= REMEMBERED):
            self._tickets, self._tickets_since = set(), interaction
        if step["interaction"] != interaction:
            self._tickets.add(step["interaction"])

    def clear(self) -> None:
        """Forgets it all, as must be done once the index is written outside a step."""
        self._marks, self._waits, self._deadlines = {}, {}, {}
        self._tickets, self._tickets_since = set(), inf
        self._epoch += 1

    def _note_waits(self, write: Write) -> None:
        rows = (*write.waits_ended, *write.waits_begun)
        for row in rows:
            if (members := self._deadlines.get((row["kind"], row["key"]))) is not None:
                members[row["member"]] = row.get("deadline")
        for channel, known in list(self._waits.items()):
            for row in rows:
                known.began.pop(wait := (row["kind"], row["key"], row["member"]), None)
                if row.get("channel") == channel and row["member"] >= 0:
                    known.began[wait] = row["seq"]
            count = len(known.began)
            if count > 2 * LOADED_WAITS or (known.cut and count < LOADED_WAITS // 2):
                del self._waits[channel]
