"""Counters as stored."""

from dataclasses import dataclass

from bot.store.records import keep, stored
from rules.counter import Count
from rules.text import plural

COUNTER_LIMIT = 300


@dataclass(frozen=True)
class Counter:
    title: str
    count: Count
    # The key of the character whose it is. With none, it is the table's.
    character: str = ""

    @property
    def name(self) -> str:
        """Its title, with a default for stored counters whose title was erased by forget-me."""
        return self.title or "Counter"

    def __str__(self) -> str:
        return f"{self.name} {self.count}"


# Its key is its name, since titles repeat, and a hidden one must not be found to be taken.
COUNTER = stored(
    "counter",
    Counter,
    forget=keep,
    limit=COUNTER_LIMIT,
    noun=lambda n: plural(n, "counter", "counters"),
)
