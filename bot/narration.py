"""Narrators: how the facts that steps store are folded into the lines of /log recap."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.parts import Part
from bot.store.recap import Event
from bot.table import Table
from rules.text import Text, listing, plural, say


@dataclass(frozen=True)
class Passage:
    """One line of a recap. It has the time, channel and secrecy of the last event that it tells."""

    last: Event
    text: Text
    # One with a heading happened somewhere, so its channel is named if there are several.
    heading: Text = ""


@dataclass(frozen=True)
class Narrator(Part):
    """Tells the facts of one topic."""

    topic: str
    # Given the events that the reader may know of, and the step after which they are news.
    # A hidden event must not share a passage with a public one.
    tell: Callable[[Sequence[Event], int], Iterable[Passage]]
    # Runs after every step but an undo or a redo, to narrate what `table.changes` shows.
    notice: Callable[[Table], Awaitable[None]] | None = None

    @property
    def key(self) -> str:
        """Its topic."""
        return self.topic


async def narrate_changes(table: Table) -> None:
    """Lets each narrator see what a step has changed."""
    for narrator in table.registry.of(Narrator).values():
        if narrator.notice and table.status != "undo":
            await narrator.notice(table)


def list_some(items: Sequence[Text], most: int = 6) -> Text:
    """Lists the first few items, and counts the rest."""
    if len(items) <= most:
        return listing(items)
    return listing([*items[: most - 1], plural(len(items) - most + 1, "{n} other", "{n} others")])


def counted(name: Text, n: int) -> Text:
    """Returns a name with how many there are, which a phone keeps on one line."""
    return say("{name}\u00a0×{n}", name=name, n=n) if n > 1 else name
