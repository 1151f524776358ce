"""Tracks the edits that are in flight, so that overlapping ones end on the newest card."""

from collections.abc import Iterable
from dataclasses import dataclass

from cachetools import FIFOCache, LRUCache

from bot.gateway.delivery.plan import Outgoing
from bot.store.records import Ref

REMEMBERED = 5000
# A late edit or press comes within seconds.
REMEMBERED_REUSES = 200


@dataclass
class _Sends:
    """The sends of one card that are under way. If they overlap, one more edit settles it."""

    senders: int = 0
    overtaken: bool = False


class PendingEdits:
    def __init__(self) -> None:
        self._sending: dict[tuple[int, Ref], _Sends] = {}
        # The cards, with their servers, that are to be drawn once their turn comes.
        self.waiting: set[tuple[int, Ref]] = set()
        self._postponed: LRUCache[int, dict[Ref, None]] = LRUCache(REMEMBERED)
        self._reused: FIFOCache[int, Outgoing] = FIFOCache(REMEMBERED_REUSES)

    def begin(self, guild: int, refs: Iterable[Ref]) -> None:
        for ref in refs:
            sends = self._sending.setdefault((guild, ref), _Sends())
            sends.overtaken |= sends.senders > 0
            sends.senders += 1

    def defer_to_sender(self, guild: int, ref: Ref) -> bool:
        """If the card is being sent, marks it for one more edit by that sender. Returns whether."""
        if sends := self._sending.get((guild, ref)):
            sends.overtaken = True
        return sends is not None

    def is_shared(self, guild: int, ref: Ref) -> bool:
        """Whether a sender has company. If so, the last of them makes one more edit."""
        return self._sending[guild, ref].senders > 1

    def take_turn(self, guild: int, ref: Ref) -> bool:
        """Returns whether to send a card that has just been drawn, or leave it to another."""
        sends = self._sending[guild, ref]
        sends.overtaken = sends.senders > 1
        return not sends.overtaken

    def end(self, guild: int, refs: Iterable[Ref]) -> list[Ref]:
        """Notes that sends have finished. Returns the cards that may show an older state."""
        overtaken = []
        for ref in refs:
            sends = self._sending[guild, ref]
            sends.senders -= 1
            if not sends.senders and self._sending.pop((guild, ref)).overtaken:
                overtaken.append(ref)
        return overtaken

    def note_reuse(self, messages: Iterable[Outgoing]) -> None:
        """Remembers the messages that now show another record than they did."""
        for message in messages:
            if message.reused:
                self._reused[message.id] = message

    def successor(self, message: int, ref: Ref | None) -> Outgoing | None:
        """Returns what a message now shows, if that is no longer this record."""
        now = self._reused.get(message)
        return now if now and now.ref != ref else None

    def postpone(self, channel: int, ref: Ref) -> None:
        """Queues a card that could not be edited for the next interaction in its channel."""
        self._postponed.setdefault(channel, {})[ref] = None

    def take_postponed(self, channel: int) -> dict[Ref, None]:
        return self._postponed.pop(channel, {})
