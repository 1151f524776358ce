"""Events of recovery, Deprivation and scars."""

from dataclasses import dataclass
from typing import Literal

from rules.events import Open, Secret
from rules.hardware.attributes import Attribute
from rules.hardware.items import Item, Severity
from rules.pool import Pool
from rules.text import listing


@dataclass(frozen=True)
class Stabilized(Open):
    remedy: Literal["medkit", "drugs"]

    @property
    def text(self) -> str:
        if self.remedy == "medkit":
            return "A medkit ends the Critical Damage."
        return "Drugs end the Critical Stress."


@dataclass(frozen=True)
class Unhealed(Open):
    text = "Nothing is healed, and the slot stays full."


@dataclass(frozen=True)
class Rested:
    stamina: Pool
    restored: dict[Attribute, Pool]
    veiled = "Rested."

    @property
    def text(self) -> str:
        scores = (f"{attribute.name} {pool}" for attribute, pool in self.restored.items())
        return f"{', '.join([f'ST {self.stamina}', *scores])}."


@dataclass(frozen=True)
class Regained:
    amount: int
    pool: Pool
    attribute: Attribute | None = None
    veiled = "Recovers."

    @property
    def text(self) -> str:
        name = self.attribute.name if self.attribute else "ST"
        got = f"{self.amount} back" if self.amount else "Already full"
        return f"{got}: {name} {self.pool}."


@dataclass(frozen=True)
class BurdensLifted(Open):
    burdens: tuple[Item, ...]

    @property
    def text(self) -> str:
        return f"No more {listing(dict.fromkeys(item.name for item in self.burdens), 'or')}."


@dataclass(frozen=True)
class NoRecovery(Open):
    reason: Literal["dead", "deprived", "overloaded"]

    @property
    def text(self) -> str:
        if self.reason == "overloaded":
            return "Something must be dropped first, so nothing is recovered yet."
        return f"{self.reason.title()}, so nothing is recovered."


@dataclass(frozen=True)
class Deprivation(Open):
    deprived: bool
    # The Wounds and Strain that Deprive them whatever their needs.
    injuries: tuple[Item, ...] = ()

    @property
    def text(self) -> str:
        if self.deprived:
            return "Deprived: no recovery, and a Fatigue for each day that passes."
        if self.injuries:
            return f"Still Deprived, by {listing(f'a {item.name}' for item in self.injuries)}."
        return "No longer Deprived."


@dataclass(frozen=True)
class Fatigued(Open):
    days: int

    @property
    def text(self) -> str:
        return f"{self.days} Fatigue."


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
    def text(self) -> str:
        name = self.attribute.name if self.attribute else "ST"
        change = f"goes from {self.before} to" if self.after != self.before else "stays at"
        parts = (
            f"The scar of a {self.severity.title} {self.sort.title()}.",
            f"The d6 rolls {self.picked}." if self.picked else "",
            f"{self.mark}." if self.mark else "",
            f"{len(self.faces)}d6 rolls {'+'.join(map(str, self.faces))}:",
            f"maximum {name} {change} {self.after}.",
        )
        return " ".join(filter(None, parts))


@dataclass(frozen=True)
class WoundLocated(Open):
    face: int
    item: Item

    @property
    def text(self) -> str:
        return f"The d8 rolls {self.face}: {self.item}."


@dataclass(frozen=True)
class StatusEnded(Open):
    text = "That is over."
