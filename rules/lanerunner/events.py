"""The events that the rules report, one type for each thing that can happen to a character."""

from dataclasses import dataclass

from rules.events import Open, Outcome, Secret, happened
from rules.lanerunner.sheet import TRACK_LENGTH, Sheet
from rules.lanerunner.status import Status
from rules.lanerunner.terms import Attribute, Derived
from rules.pool import Pool
from rules.text import count, listing


@dataclass(frozen=True)
class ArmourMet(Secret):
    armour: int
    taken: int

    @property
    def text(self) -> str:
        return f"Armour {self.armour} leaves {self.taken}."


@dataclass(frozen=True)
class HarmTaken:
    """Shown only for an NPC, in place of its armour and its pool."""

    amount: int
    text = ""

    @property
    def veiled(self) -> str:
        return f"Takes {self.amount}."


def without_amounts(outcome: Outcome[Sheet]) -> Outcome[Sheet]:
    """Drops `HarmTaken`, which would reveal armour when the table knows the hit's damage."""
    return happened(outcome.sheet, *(e for e in outcome.events if not isinstance(e, HarmTaken)))


@dataclass(frozen=True)
class Crossed:
    """A pool reached 0 and refilled."""

    pool: Derived
    points: int
    excess: int

    @property
    def text(self) -> str:
        carried = f", and {self.excess} carries over" if self.excess else ""
        return f"{self.pool} {self.points} → 0: it refills{carried}."

    @property
    def veiled(self) -> str:
        return f"{self.pool} is crossed."


@dataclass(frozen=True)
class CrossedAgain(Open):
    """Sums up the crossings that are too many to list."""

    pool: Derived
    times: int

    @property
    def text(self) -> str:
        return f"{self.pool} is crossed {count(self.times, 'more time')}."


@dataclass(frozen=True)
class PoolLeft(Secret):
    pool: Derived
    points: Pool

    @property
    def text(self) -> str:
        return f"{self.pool} {self.points}."


@dataclass(frozen=True)
class TrackMarked(Secret):
    marks: int

    @property
    def text(self) -> str:
        return f"Impairment track {self.marks}/{TRACK_LENGTH}."


@dataclass(frozen=True)
class TrackCleared(Secret):
    wholly: bool

    @property
    def text(self) -> str:
        if self.wholly:
            return "The Impairment track clears."
        return "One mark comes off the Impairment track."


@dataclass(frozen=True)
class KnockedOut(Open):
    text = "Third Impairment: unconscious until the scene ends, with an Injury."


@dataclass(frozen=True)
class ImpairmentMoved(Open):
    old: Attribute
    new: Attribute

    @property
    def text(self) -> str:
        return f"A GM moves the Impairment from {self.old.short} to {self.new.short}."


@dataclass(frozen=True)
class NothingToInjure(Open):
    pool: Derived

    @property
    def text(self) -> str:
        return f"All three Attributes of {self.pool} are already Injured."


@dataclass(frozen=True)
class RetirementDue(Open):
    injuries: int

    @property
    def text(self) -> str:
        return f"With {self.injuries} Injuries, it is usually time for retirement."


@dataclass(frozen=True)
class Healed(Secret):
    pool: Derived
    gained: int
    points: Pool

    @property
    def text(self) -> str:
        return f"{self.pool} {self.points}."


@dataclass(frozen=True)
class ChoicesLapsed(Open):
    """The scene ended before these Impairments were given their Attributes."""

    number: int

    @property
    def text(self) -> str:
        verb = "ends" if self.number == 1 else "end"
        return f"{count(self.number, 'Impairment')} still to choose {verb} with the scene."


@dataclass(frozen=True)
class InjuriesOwed(Open):
    """Injuries that outlast the scene, and have no Attribute yet."""

    number: int

    @property
    def text(self) -> str:
        return f"{'An Injury is' if self.number == 1 else 'Injuries are'} still to be chosen."


@dataclass(frozen=True)
class FearPassed(Open):
    text = "The Fear has eased since, so there is no panic."


@dataclass(frozen=True)
class Treated(Open):
    text = "This scene's Treatment is spent."


@dataclass(frozen=True)
class StatusSet(Open):
    """A status was gained or changed. `status` is its new state."""

    status: Status

    @property
    def text(self) -> str:
        return f"{self.status}."


@dataclass(frozen=True)
class StatusKept(Open):
    """A status was gained again, at no higher level, so it is unchanged."""

    status: Status

    @property
    def text(self) -> str:
        return f"{self.status} stays as it is."


@dataclass(frozen=True)
class FearImpairs(Open):
    status: Status

    @property
    def text(self) -> str:
        return f"It Impairs {listing(attribute.full for attribute in self.status.impairs)}."


@dataclass(frozen=True)
class StatusTicked(Open):
    status: Status

    @property
    def text(self) -> str:
        return f"{self.status.label} ticks."


@dataclass(frozen=True)
class StatusLowered(Open):
    status: Status
    level: int

    @property
    def text(self) -> str:
        return f"{self.status.label} falls to {self.level}."


@dataclass(frozen=True)
class StatusesEnded(Open):
    """An empty `statuses` means that the status had already ended."""

    statuses: tuple[Status, ...]

    @property
    def text(self) -> str:
        if not self.statuses:
            return "That status had already ended."
        verb = "ends" if len(self.statuses) == 1 else "end"
        return f"{listing(status.label for status in self.statuses)} {verb}."


@dataclass(frozen=True)
class StatusesLinger(Open):
    statuses: tuple[Status, ...]

    @property
    def text(self) -> str:
        return f"Still {listing(status.label for status in self.statuses)}."


@dataclass(frozen=True)
class ShakenOff(Open):
    status: Status

    @property
    def text(self) -> str:
        return f"Shakes off {self.status.label}."


@dataclass(frozen=True)
class StayedCalm(Open):
    text = "Stays calm."


@dataclass(frozen=True)
class RecoveryFailed(Open):
    status: Status

    @property
    def text(self) -> str:
        return f"{self.status.label} stays."


@dataclass(frozen=True)
class RecoveryOutdated(Open):
    status: Status

    @property
    def text(self) -> str:
        return f"It is {self.status.label} by now, which takes a different recovery."


@dataclass(frozen=True)
class PassedOut(Open):
    text = "It has reached Body: unconscious."


@dataclass(frozen=True)
class Woke(Open):
    by_breathing: bool = False

    @property
    def text(self) -> str:
        return "It is below Body: awake again." if self.by_breathing else "Awake again."
