"""Items, which fill the ten slots, and implants, which do not."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from rules.errors import Refusal, within
from rules.hardware.attributes import SCORE_LIMIT
from rules.hardware.profile import PLAIN, Profile, check_die
from rules.hardware.tags import Tag
from rules.pool import Pool
from rules.text import NOTE_LIMIT, bounded, clean_name

SLOTS = 10

ItemKind = Literal["gear", "module", "prototype", "fatigue", "wound", "strain"]
BURDENS: tuple[ItemKind, ...] = ("fatigue", "wound", "strain")


class Severity(IntEnum):
    SUPERFICIAL = 1
    MINOR = 2
    SERIOUS = 3
    MAJOR = 4
    CRITICAL = 5
    LETHAL = 6

    @classmethod
    def of(cls, amount: int) -> "Severity":
        """Returns the severity of a hit. Each row of the table covers two points of harm."""
        return cls(min((max(amount, 1) + 1) // 2, cls.LETHAL))

    @property
    def title(self) -> str:
        return self.name.title()


@dataclass(frozen=True)
class Injury:
    """A Wound's or Strain's row of its table."""

    severity: Severity
    detail: str = ""
    place: str = ""
    # A Serious Strain stops Depriving after a few hours' rest.
    eased: bool = False

    def __post_init__(self) -> None:
        bounded("An injury's details", self.detail + self.place, NOTE_LIMIT)


def with_brackets(name: str, details: list[str]) -> str:
    return f"{name} ({', '.join(details)})" if details else name


@dataclass(frozen=True)
class Item:
    name: str
    kind: ItemKind = "gear"
    slots: int = 1
    # A Module's die.
    die: int = 0
    # A Prototype's uses, unless it never runs out.
    uses: Pool | None = None
    recharge: str = ""
    profile: Profile = PLAIN
    injury: Injury | None = None

    def __post_init__(self) -> None:
        clean_name(self.name, "An item's name")
        bounded("A Recharge condition", self.recharge, NOTE_LIMIT)
        within("An item's slots", self.slots, 0, 2)
        check_die(self.die)
        if (self.kind == "module") != bool(self.die):
            raise Refusal("A Module, and nothing else, has a die, such as d6.")
        if (self.kind == "prototype") != (self.uses is not None) and not self.endless:
            raise Refusal("A Prototype, and nothing else, has uses.")
        if self.slots != 1 and self.kind in ("module", *BURDENS):
            raise Refusal(f"A {self.kind.title()} always takes one slot.")

    @property
    def burden(self) -> bool:
        return self.kind in BURDENS

    @property
    def endless(self) -> bool:
        return self.kind == "prototype" and self.profile.effect is not None

    @property
    def size(self) -> tuple[Tag, ...]:
        if self.profile.form == "vehicle":
            return ()
        return {0: (Tag.PETTY,), 2: (Tag.BULKY,)}.get(self.slots, ())

    def __str__(self) -> str:
        if self.injury:
            return with_brackets(
                self.name, [*filter(None, (self.injury.detail, self.injury.place))]
            )
        lead = [f"Module d{self.die}"] if self.die else [f"{self.uses} uses"] if self.uses else []
        details = self.profile.details(*self.size) if self.profile.details() else []
        return with_brackets(self.name, lead + details)


@dataclass(frozen=True)
class Implant:
    name: str
    # The maximum CTR that it takes.
    cost: int = 1
    trigger: int = 0
    profile: Profile = PLAIN

    def __post_init__(self) -> None:
        clean_name(self.name, "An implant's name")
        within("The CTR cost", self.cost, 0, SCORE_LIMIT)
        check_die(self.trigger)

    def __str__(self) -> str:
        trigger = [f"Trigger d{self.trigger}"] if self.trigger else []
        return with_brackets(self.name, self.profile.details() + trigger)


Thing = Item | Implant
