"""What a rule did to a sheet, step by step."""

from dataclasses import dataclass
from typing import Generic, TypeVar

S = TypeVar("S")


@dataclass(frozen=True)
class Event:
    """One step. `veiled` is its wording without the sheet's numbers; empty leaves it out."""

    text: str
    veiled: str | None = None


@dataclass(frozen=True)
class Outcome(Generic[S]):
    sheet: S
    events: tuple[Event, ...] = ()

    def then(self, sheet: S, text: str, veiled: str | None = None) -> "Outcome[S]":
        return Outcome(sheet, (*self.events, Event(text, veiled)))

    def note(self, text: str, veiled: str | None = None) -> "Outcome[S]":
        return self.then(self.sheet, text, veiled)

    def followed_by(self, later: "Outcome[S]") -> "Outcome[S]":
        return Outcome(later.sheet, self.events + later.events)

    def lines(self, veiled: bool = False) -> tuple[str, ...]:
        told = (e.veiled if veiled and e.veiled is not None else e.text for e in self.events)
        return tuple(line for line in told if line)


def told(sheet: S, text: str, veiled: str | None = None) -> Outcome[S]:
    """An outcome of one step."""
    return Outcome(sheet, (Event(text, veiled),))
