"""The events that the rules report, one type for each thing that can happen to a character."""

from dataclasses import dataclass

from rules.events import Open, Outcome, Secret, happened
from rules.lanerunner.sheet import TRACK_LENGTH, Sheet
from rules.lanerunner.status import Status, list_labels
from rules.lanerunner.terms import Attribute, Derived
from rules.pool import Pool
from rules.text import Text, full_stop, listing, plural, say


@dataclass(frozen=True)
class ArmourMet(Secret):
    armour: int
    taken: int

    @property
    def text(self) -> Text:
        return say("Armour {armour} leaves {n}.", armour=self.armour, n=self.taken)


@dataclass(frozen=True)
class HarmTaken:
    """Shown only for an NPC, in place of its armour and its pool."""

    amount: int
    text = ""

    @property
    def veiled(self) -> Text:
        return say("Takes {n}.", n=self.amount)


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
    def text(self) -> Text:
        if not self.excess:
            return say("{pool} {points} → 0: it refills.", pool=self.pool, points=self.points)
        return say(
            "{pool} {points} → 0: it refills, and {n} carries over.",
            pool=self.pool,
            points=self.points,
            n=self.excess,
        )

    @property
    def veiled(self) -> Text:
        return say("{pool} is crossed.", pool=self.pool)


@dataclass(frozen=True)
class CrossedAgain(Open):
    """Sums up the crossings that are too many to list."""

    pool: Derived
    times: int

    @property
    def text(self) -> Text:
        return plural(
            self.times,
            "{pool} is crossed {n} more time.",
            "{pool} is crossed {n} more times.",
            pool=self.pool,
        )


@dataclass(frozen=True)
class PoolLeft(Secret):
    pool: Derived
    points: Pool

    @property
    def text(self) -> Text:
        return say("{pool} {points}.", pool=self.pool, points=self.points)


@dataclass(frozen=True)
class TrackMarked(Secret):
    marks: int

    @property
    def text(self) -> Text:
        return say("Impairment track {n}/{length}.", n=self.marks, length=TRACK_LENGTH)


@dataclass(frozen=True)
class TrackCleared(Secret):
    wholly: bool

    @property
    def text(self) -> Text:
        if self.wholly:
            return say("The Impairment track clears.")
        return say("One mark comes off the Impairment track.")


@dataclass(frozen=True)
class KnockedOut(Open):
    text = say("Third Impairment: unconscious until the scene ends, with an Injury.")


@dataclass(frozen=True)
class ImpairmentMoved(Open):
    old: Attribute
    new: Attribute

    @property
    def text(self) -> Text:
        return say(
            "A GM moves the Impairment from {old} to {new}.", old=self.old.short, new=self.new.short
        )


@dataclass(frozen=True)
class NothingToInjure(Open):
    pool: Derived

    @property
    def text(self) -> Text:
        return say("All three Attributes of {pool} are already Injured.", pool=self.pool)


@dataclass(frozen=True)
class RetirementDue(Open):
    injuries: int

    @property
    def text(self) -> Text:
        return plural(
            self.injuries,
            "With {n} Injury, it is usually time for retirement.",
            "With {n} Injuries, it is usually time for retirement.",
        )


@dataclass(frozen=True)
class Healed(Secret):
    pool: Derived
    gained: int
    points: Pool

    @property
    def text(self) -> Text:
        return say("{pool} {points}.", pool=self.pool, points=self.points)


@dataclass(frozen=True)
class ChoicesLapsed(Open):
    """The scene ended before these Impairments were given their Attributes."""

    number: int

    @property
    def text(self) -> Text:
        return plural(
            self.number,
            "{n} Impairment still to choose ends with the scene.",
            "{n} Impairments still to choose end with the scene.",
        )


@dataclass(frozen=True)
class InjuriesOwed(Open):
    """Injuries that outlast the scene, and have no Attribute yet."""

    number: int

    @property
    def text(self) -> Text:
        return plural(
            self.number, "An Injury is still to be chosen.", "Injuries are still to be chosen."
        )


@dataclass(frozen=True)
class FearPassed(Open):
    text = say("The Fear has eased since, so there is no panic.")


@dataclass(frozen=True)
class Treated(Open):
    text = say("This scene's Treatment is spent.")


@dataclass(frozen=True)
class StatusSet(Open):
    """A status was gained or changed. `status` is its new state."""

    status: Status

    @property
    def title(self) -> Text:
        return self.status.text

    @property
    def text(self) -> Text:
        return full_stop(self.title)


@dataclass(frozen=True)
class StatusKept(Open):
    """A status was gained again, at no higher level, so it is unchanged."""

    status: Status

    @property
    def title(self) -> Text:
        return say("{status} stays as it is", status=self.status)

    @property
    def text(self) -> Text:
        return full_stop(self.title)


@dataclass(frozen=True)
class FearImpairs(Open):
    status: Status

    @property
    def text(self) -> Text:
        attributes = listing(attribute.full for attribute in self.status.impairs)
        return say("It Impairs {attributes}.", attributes=attributes)


@dataclass(frozen=True)
class StatusTicked(Open):
    status: Status

    @property
    def text(self) -> Text:
        return say("{status} ticks.", status=self.status.label)


@dataclass(frozen=True)
class StatusLowered(Open):
    status: Status
    level: int

    @property
    def text(self) -> Text:
        return say("{status} falls to {n}.", status=self.status.label, n=self.level)


@dataclass(frozen=True)
class StatusesEnded(Open):
    """An empty `statuses` means that the status had already ended."""

    statuses: tuple[Status, ...]

    @property
    def title(self) -> Text:
        if not self.statuses:
            return say("That status had already ended")
        ended = list_labels(self.statuses)
        return plural(len(self.statuses), "{statuses} ends", "{statuses} end", statuses=ended)

    @property
    def text(self) -> Text:
        return full_stop(self.title)


@dataclass(frozen=True)
class StatusesLinger(Open):
    statuses: tuple[Status, ...]

    @property
    def text(self) -> Text:
        return say("Still {statuses}.", statuses=list_labels(self.statuses))


@dataclass(frozen=True)
class ShakenOff(Open):
    status: Status

    @property
    def text(self) -> Text:
        return say("Shakes off {status}.", status=self.status.label)


@dataclass(frozen=True)
class StayedCalm(Open):
    text = say("Stays calm.")


@dataclass(frozen=True)
class RecoveryFailed(Open):
    status: Status

    @property
    def text(self) -> Text:
        return say("{status} stays.", status=self.status.label)


@dataclass(frozen=True)
class RecoveryOutdated(Open):
    status: Status

    @property
    def text(self) -> Text:
        return say(
            "It is {status} by now, which takes a different recovery.", status=self.status.label
        )


@dataclass(frozen=True)
class PassedOut(Open):
    text = say("It has reached Body: unconscious.")


@dataclass(frozen=True)
class Woke(Open):
    by_breathing: bool = False

    @property
    def text(self) -> Text:
        return say("It is below Body: awake again.") if self.by_breathing else say("Awake again.")
