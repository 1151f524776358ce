"""Counters as stored."""

from dataclasses import dataclass

from bot.store.records import keep, stored
from rules.counter import Count
from rules.text import N_, Term, Text, join, plural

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
        return self.title or N_("Counter")

    @property
    def label(self) -> Text:
        """What its name is shown as."""
        return self.title or Term(self.name)

    @property
    def text(self) -> Text:
        return join(" ", [self.label, self.count])


# Its key is its name, since titles repeat, and a hidden one must not be found to be taken.
COUNTER = stored(
    "counter",
    Counter,
    forget=keep,
    limit=COUNTER_LIMIT,
    noun=lambda n: plural(n, "counter", "counters"),
)
