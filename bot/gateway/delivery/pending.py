"""What one process knows of the cards that it has sent, and of those still on their way."""

from collections.abc import Iterable
from dataclasses import dataclass

from cachetools import FIFOCache, LRUCache

from bot.gateway.delivery.plan import Message
from bot.store.records import Ref

REMEMBERED = 5000
# A late edit or press comes within seconds.
REMEMBERED_HANDOVERS = 200


@dataclass
class _Flight:
    """The sends of one card that are under way. If they overlap, one more edit settles it."""

    senders: int = 0
    overtaken: bool = False


class Flights:
    def __init__(self) -> None:
        self._flying: dict[tuple[int, Ref], _Flight] = {}
        self._behind: LRUCache[int, dict[Ref, None]] = LRUCache(REMEMBERED)
        self._handed_over: FIFOCache[int, Message] = FIFOCache(REMEMBERED_HANDOVERS)

    def take_off(self, guild: int, refs: Iterable[Ref]) -> None:
        for ref in refs:
            flight = self._flying.setdefault((guild, ref), _Flight())
            flight.overtaken |= flight.senders > 0
            flight.senders += 1

    def overtake(self, guild: int, ref: Ref) -> bool:
        """If the card is being sent, leave the next edit to its sender, and return True."""
        if flight := self._flying.get((guild, ref)):
            flight.overtaken = True
        return flight is not None

    def land(self, guild: int, refs: Iterable[Ref]) -> list[Ref]:
        """Return the cards that may now be showing an older state."""
        overtaken = []
        for ref in refs:
            flight = self._flying[guild, ref]
            flight.senders -= 1
            if not flight.senders and self._flying.pop((guild, ref)).overtaken:
                overtaken.append(ref)
        return overtaken

    def hand_over(self, messages: Iterable[Message]) -> None:
        """Note those of the messages that stop showing the record that they did."""
        for message in messages:
            if message.hands_over:
                self._handed_over[message.id] = message

    def successor(self, message: int, ref: Ref | None) -> Message | None:
        """What a message has become, if it no longer shows that record."""
        now = self._handed_over.get(message)
        return now if now and now.ref != ref else None

    def fall_behind(self, channel: int, ref: Ref) -> None:
        """Note a card that could not be edited, for the next interaction in its channel."""
        self._behind.setdefault(channel, {})[ref] = None

    def catch_up(self, channel: int) -> dict[Ref, None]:
        return self._behind.pop(channel, {})
