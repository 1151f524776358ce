"""The events that Rundown's rules return. Only cards and the log ask for their text."""

from dataclasses import dataclass
from typing import Literal

from rules.events import Open, Secret
from rules.pool import Pool
from rules.rundown.chase import COLLATERAL_CAP
from rules.rundown.dice import LETTERS
from rules.rundown.participant import Role
from rules.text import count, listing


@dataclass(frozen=True)
class PushCost:
    """What a push cost. `left` is the pool after paying, if there is a sheet."""

    points: int
    reserve: str
    left: Pool | None = None
    broken: bool = False

    @property
    def text(self) -> str:
        if self.left is None:
            return self.veiled
        return (
            f"The push costs {self.points}: {self.reserve} {self.left}.{' Broken.' * self.broken}"
        )

    @property
    def veiled(self) -> str:
        return f"The push costs {self.points} {self.reserve}.{' Broken.' * self.broken}"


@dataclass(frozen=True)
class OnesOnDriving(Open):
    dice: int

    @property
    def text(self) -> str:
        return f"{count(self.dice, 'die shows', 'dice show')} 1 on Driving: the GM decides."


@dataclass(frozen=True)
class LeadSet(Open):
    lead: int

    @property
    def text(self) -> str:
        return f"LEAD {self.lead}"


@dataclass(frozen=True)
class CollateralSet(Open):
    halves: int

    @property
    def text(self) -> str:
        return f"Collateral {self.halves / 2:g}/{COLLATERAL_CAP}"


@dataclass(frozen=True)
class RoundSet(Open):
    round: int

    @property
    def text(self) -> str:
        return f"round {self.round}"


@dataclass(frozen=True)
class BankSet(Open):
    name: str
    bank: int

    @property
    def text(self) -> str:
        return f"{self.name}'s bank is {self.bank}"


@dataclass(frozen=True)
class EdgeSet(Open):
    name: str
    edge: bool

    @property
    def text(self) -> str:
        return f"{self.name} has {'an' if self.edge else 'no'} edge"


@dataclass(frozen=True)
class VehicleSet(Open):
    name: str
    maneuverability: int

    @property
    def text(self) -> str:
        return f"{self.name}'s Maneuverability is {LETTERS[self.maneuverability]}"


@dataclass(frozen=True)
class ResultSet(Open):
    name: str
    role: Role
    successes: int

    @property
    def text(self) -> str:
        return f"{self.name} is {self.role.title()} {self.successes}"


@dataclass(frozen=True)
class FixApplied(Open):
    name: str
    fix: str

    @property
    def text(self) -> str:
        return self.name + _FIX_TEXTS[self.fix]


_FIX_TEXTS = {
    "skip": " is skipped",
    "waive-toll": "'s Toll is waived",
    "refund-gambit": "'s Gambit is refunded",
    "roll-again": " rolls again",
    "remove": " is removed",
    "bring-back": " is back in",
}


@dataclass(frozen=True)
class AllyLoss(Open):
    """Something that an ally loses because the roll that gave it was corrected."""

    name: str
    what: Literal["negation", "die", "roll"]

    @property
    def text(self) -> str:
        return self.name + _LOSS_TEXTS[self.what]


_LOSS_TEXTS = {
    "negation": "'s Toll is no longer negated",
    "die": " loses the Spotter's die",
    "roll": "'s roll is struck out",
}


@dataclass(frozen=True)
class PushRefunded(Open):
    """A push's cost, owed back to a participant's sheet because the roll is struck out."""

    id: int
    name: str
    reserve: str
    points: int

    @property
    def text(self) -> str:
        return f"{self.name} gets back the {self.points} {self.reserve} that pushing cost"


@dataclass(frozen=True)
class ArmorRolled(Secret):
    rating: int
    faces: tuple[int, int]
    damage: int
    stopped: int

    @property
    def text(self) -> str:
        rolls = f"Armor {LETTERS[self.rating]} rolls {listing(map(str, self.faces))}"
        return f"{rolls}, and stops {self.stopped or 'none'} of {self.damage}."


@dataclass(frozen=True)
class Damaged:
    """`points` is the full damage, even past 0, since capping it would reveal an NPC's Health."""

    points: int
    left: Pool

    @property
    def text(self) -> str:
        return f"Takes {self.points or 'no'} damage: Health {self.left}."

    @property
    def veiled(self) -> str:
        return f"Takes {self.points or 'no'} damage."


@dataclass(frozen=True)
class Stressed:
    points: int
    left: Pool

    @property
    def text(self) -> str:
        return f"Takes {self.points or 'no'} stress: Resolve {self.left}."

    @property
    def veiled(self) -> str:
        return f"Takes {self.points or 'no'} stress."


@dataclass(frozen=True)
class Healed:
    reserve: str
    points: int
    now: Pool

    @property
    def text(self) -> str:
        return f"Heals {self.points}: {self.reserve} {self.now}."

    @property
    def veiled(self) -> str:
        return f"Regains {self.reserve}."


@dataclass(frozen=True)
class Broken(Open):
    text = "Broken."


@dataclass(frozen=True)
class Recovered(Open):
    text = "No longer Broken."


@dataclass(frozen=True)
class CriticalInjury(Open):
    """A critical injury. If the crit die is unknown, `faces` is empty and the GM rolls."""

    dice: int
    size: int | None = None
    faces: tuple[int, ...] = ()

    @property
    def text(self) -> str:
        if not self.faces:
            return f"Critical injury: the GM rolls {count(self.dice, 'crit die', 'crit dice')}."
        return f"Critical injury, on {self.dice}d{self.size}: {listing(map(str, self.faces))}."
