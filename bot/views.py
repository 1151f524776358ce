"""Views: how each kind of record is drawn as a card, and whom it waits for."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from bot.parts import Part
from bot.store.records import Kind, Record, Ref
from bot.table import Table
from bot.ui.card import Button, Card
from rules.text import Text

T = TypeVar("T")


@dataclass(frozen=True)
class Wait:
    """One answer that a record waits for. Anyone may read its words."""

    # Such as "Jin" and "defend against Guard 1". A new question has new words.
    who: Text
    what: Text
    # The member who answers, or 0 for a GM.
    user: int = 0
    # The one tap that answers it. With none, its card is opened.
    button: Button | None = field(default=None, compare=False)
    # The link that a GM would press to move on without them, which a deadline presses. It must
    # act at once, and log that. Harm is never accepted this way.
    otherwise: str = field(default="", compare=False)
    # Where there is no one tap: what a ping offers, if not the first row of its card.
    choices: Sequence[Button] = field(default=(), compare=False)
    # Play goes on without it, as with a push: it brings no reminder, and delays no GM's ping.
    optional: bool = False


@dataclass(frozen=True)
class View(Part, Generic[T]):
    """How a kind of record is drawn.

    `draw` gets a table with the rights of the card's audience, whoever acted: on a public card,
    `table.gm` is false and `table.sees` no NPC's sheet.
    """

    kind: Kind[T]
    draw: Callable[[Table, Record[T]], Awaitable[Card]]
    # A live card's message is remembered, and redrawn whenever its record changes.
    live: bool = True
    # Other records whose cards show something of this one.
    feeds: Callable[[Record[T]], Iterable[Ref]] = lambda _record: ()
    # Whether the card must stay posted, so that it is posted again if it has no message.
    keep: Callable[[Record[T]], bool] = lambda _record: False
    # The record on whose card this one is shown, if it has no card of its own.
    within: Callable[[Record[T]], Ref | None] = lambda _record: None
    # Whom it waits for, the same whoever asks. One shown `within` another leaves that to it.
    waits: Callable[[Table, Record[T]], Awaitable[Sequence[Wait]]] | None = None
    # When it is shown again, its old message is deleted.
    vanishes: bool = False
    # The record whose message it takes over when it is made, and hands back if that is undone.
    succeeds: Callable[[Record[T]], Ref | None] = lambda _record: None

    async def owed(self, table: Table, record: Record[T]) -> Sequence[Wait]:
        """Returns a record's waits. Whoever may see a hidden one answers for those who may not."""
        waits = await self.waits(table, record) if self.waits else ()
        if not record.hidden:
            return waits
        reader = record.owner if record.visibility in ("private", "gm") else 0
        stand_in = reader if record.visibility == "private" else 0
        return [w if w.user in (0, reader) else replace(w, user=stand_in) for w in waits]

    def shown_on(self, record: Record[T]) -> list[Ref]:
        """Returns the other records whose cards must be redrawn when this one changes."""
        return list(filter(None, (*self.feeds(record), self.within(record))))

    @property
    def key(self) -> str:
        """Its kind's name."""
        return self.kind.name

    def dependencies(self) -> Iterable[Kind[Any]]:
        """Its kind."""
        return (self.kind,)


@dataclass(frozen=True)
class Watcher(Part):
    """A hook that runs after every step, and returns further cards to redraw."""

    name: str
    stale: Callable[[Table], Awaitable[Iterable[Ref]]]

    @property
    def key(self) -> str:
        """Its name."""
        return self.name
