"""What a rule did to a sheet, step by step."""

from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

S = TypeVar("S")
H = TypeVar("H")


class Happening(Protocol):
    """One step, as a value of its own type. Only cards and the log ask for its words."""

    @property
    def text(self) -> str: ...

    @property
    def veiled(self) -> str | None:
        """Its wording without the sheet's numbers. Empty leaves it out, and None keeps `text`."""


class Open:
    """The base of a step that gives away no score, and so reads the same for an NPC."""

    veiled = None


class Secret:
    """The base of a step that an NPC's public card leaves out."""

    veiled = ""


@dataclass(frozen=True)
class Outcome(Generic[S]):
    """A sheet after a rule, and what happened to it on the way."""

    sheet: S
    events: tuple[Happening, ...] = ()

    def plus(self, *events: Happening, sheet: S | None = None) -> "Outcome[S]":
        """With further steps, and the sheet that they leave if they changed it."""
        return Outcome(self.sheet if sheet is None else sheet, self.events + events)

    def of(self, sort: type[H]) -> list[H]:
        """The steps of one type, for a rule or a card to act on."""
        return [event for event in self.events if isinstance(event, sort)]

    def followed_by(self, later: "Outcome[S]") -> "Outcome[S]":
        """These steps and then a later rule's, ending on its sheet."""
        return Outcome(later.sheet, self.events + later.events)

    def lines(self, veiled: bool = False) -> tuple[str, ...]:
        """The steps in words. Veiled, they give away none of an NPC's scores."""
        told = (e.veiled if veiled and e.veiled is not None else e.text for e in self.events)
        return tuple(line for line in told if line)


def happened(sheet: S, *events: Happening) -> Outcome[S]:
    """An outcome of those steps."""
    return Outcome(sheet, events)
