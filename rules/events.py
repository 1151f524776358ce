"""The events that a rule produces as it changes a sheet."""

from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from rules.text import Text

S = TypeVar("S")
H = TypeVar("H")


class RuleEvent(Protocol):
    """One event, as a value of its own type. Only cards and the log ask for its text."""

    @property
    def text(self) -> Text: ...

    @property
    def veiled(self) -> Text | None:
        """Its text without the sheet's numbers. Empty hides the event, and None keeps `text`."""


class Open:
    """The base of an event that gives away no score, and so reads the same for an NPC."""

    veiled = None


class Secret:
    """The base of an event that an NPC's public card leaves out."""

    veiled = ""


@dataclass(frozen=True)
class Outcome(Generic[S]):
    """A sheet after a rule, and the events that led to it."""

    sheet: S
    events: tuple[RuleEvent, ...] = ()

    def plus(self, *events: RuleEvent, sheet: S | None = None) -> "Outcome[S]":
        """Returns a copy with more events, and with a new sheet if one is given."""
        return Outcome(self.sheet if sheet is None else sheet, self.events + events)

    def of(self, sort: type[H]) -> list[H]:
        """Returns the events of one type."""
        return [event for event in self.events if isinstance(event, sort)]

    def followed_by(self, later: "Outcome[S]") -> "Outcome[S]":
        """Returns these events and then a later outcome's, with the later sheet."""
        return Outcome(later.sheet, self.events + later.events)

    def lines(self, veiled: bool = False) -> tuple[Text, ...]:
        """Returns the events' messages. With `veiled`, they give away none of an NPC's scores."""
        told = (e.veiled if veiled and e.veiled is not None else e.text for e in self.events)
        return tuple(line for line in told if line)


def happened(sheet: S, *events: RuleEvent) -> Outcome[S]:
    """Returns an outcome with that sheet and those events."""
    return Outcome(sheet, events)
