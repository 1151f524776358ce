"""Events of recovery, Deprivation and scars."""

from dataclasses import dataclass
from typing import Literal

from rules.events import Open, Secret
from rules.hardware.attributes import ST, Attribute, score_text
from rules.hardware.items import Item, Severity
from rules.hardware.wounds import TABLES
from rules.names import shown
from rules.pool import Pool
from rules.text import Notation, Text, full_stop, join, listing, say, sentences


@dataclass(frozen=True)
class Stabilized(Open):
    remedy: Literal["medkit", "drugs"]

    @property
    def text(self) -> Text:
        if self.remedy == "medkit":
            return say("A medkit ends the Critical Damage.")
        return say("Drugs end the Critical Stress.")


@dataclass(frozen=True)
class Unhealed(Open):
    text = say("Nothing is healed, and the slot stays full.")


@dataclass(frozen=True)
class Rested:
    stamina: Pool
    restored: dict[Attribute, Pool]
    veiled = say("Rested.")

    @property
    def text(self) -> Text:
        scores = (score_text(attribute, pool) for attribute, pool in self.restored.items())
        return full_stop(join(", ", [score_text(None, self.stamina), *scores]))


@dataclass(frozen=True)
class Regained:
    amount: int
    pool: Pool
    attribute: Attribute | None = None
    veiled = say("Recovers.")

    @property
    def text(self) -> Text:
        score = score_text(self.attribute, self.pool)
        if self.amount:
            return say("{n} back: {score}.", n=self.amount, score=score)
        return say("Already full: {score}.", score=score)


@dataclass(frozen=True)
class BurdensLifted(Open):
    burdens: tuple[Item, ...]

    @property
    def text(self) -> Text:
        names = dict.fromkeys(item.name for item in self.burdens)
        return say("No more {burdens}.", burdens=listing(map(shown, names)))


@dataclass(frozen=True)
class NoRecovery(Open):
    reason: Literal["dead", "deprived", "overloaded"]

    @property
    def text(self) -> Text:
        return {
            "dead": say("Dead, so nothing is recovered."),
            "deprived": say("Deprived, so nothing is recovered."),
            "overloaded": say("Something must be dropped first, so nothing is recovered yet."),
        }[self.reason]


@dataclass(frozen=True)
class Deprivation(Open):
    deprived: bool
    # The Wounds and Strain that Deprive them whatever their needs.
    injuries: tuple[Item, ...] = ()

    @property
    def text(self) -> Text:
        if self.deprived:
            return say("Deprived: no recovery, and a Fatigue for each day that passes.")
        if self.injuries:
            injuries = (say("a {injury}", injury=shown(item.name)) for item in self.injuries)
            return say("Still Deprived, by {injuries}.", injuries=listing(injuries))
        return say("No longer Deprived.")


@dataclass(frozen=True)
class Fatigued(Open):
    days: int

    @property
    def text(self) -> Text:
        return say("{n} Fatigue.", n=self.days)


@dataclass(frozen=True)
class Scarred(Secret):
    sort: Literal["wound", "strain"]
    severity: Severity
    # The d6 that picked the Attribute or the mark, if one did.
    picked: int
    attribute: Attribute | None
    faces: tuple[int, ...]
    before: int
    after: int
    mark: str = ""

    @property
    def text(self) -> Text:
        injury, score = shown(TABLES[self.sort][self.severity].name), self.attribute or ST
        dice, faces = Notation(f"{len(self.faces)}d6"), "+".join(map(str, self.faces))
        if self.after == self.before:
            rolled = say(
                "{dice} rolls {faces}: maximum {score} stays at {n}.",
                dice=dice,
                faces=faces,
                score=score,
                n=self.after,
            )
        else:
            rolled = say(
                "{dice} rolls {faces}: maximum {score} goes from {before} to {after}.",
                dice=dice,
                faces=faces,
                score=score,
                before=self.before,
                after=self.after,
            )
        return sentences(
            say("The scar of a {injury}.", injury=injury),
            say("The d6 rolls {n}.", n=self.picked) if self.picked else None,
            full_stop(shown(self.mark)) if self.mark else None,
            rolled,
        )


@dataclass(frozen=True)
class WoundLocated(Open):
    face: int
    item: Item

    @property
    def text(self) -> Text:
        return say("The d8 rolls {face}: {item}.", face=self.face, item=self.item)


@dataclass(frozen=True)
class StatusEnded(Open):
    text = say("That is over.")
