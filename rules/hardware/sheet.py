"""A Hardware character: Attributes, Stamina, ten slots and cyberware."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from rules.dice import Dice
from rules.errors import Refusal, within
from rules.events import Event, Outcome, told
from rules.pool import Pool
from rules.text import NOTE_LIMIT, bounded, clean_name, fold

SLOTS = 10
PROTECTION_CAP = 3
SCORE_LIMIT = 99
ITEM_LIMIT = 60
IMPLANT_LIMIT = 20
DIE_SIZES = (4, 6, 8, 10, 12, 20)

ItemKind = Literal["gear", "module", "prototype", "fatigue", "wound", "strain"]
BURDENS: tuple[ItemKind, ...] = ("fatigue", "wound", "strain")


class Attribute(StrEnum):
    AGL = "agl"
    BOD = "bod"
    CTR = "ctr"


AT_ZERO = {Attribute.BOD: "Dead", Attribute.AGL: "Paralysed", Attribute.CTR: "Breakdown"}


def _check_die(size: int) -> None:
    if size and size not in DIE_SIZES:
        raise Refusal(f"That takes one die from d4 to d12, or a d20, not a d{size}.")


@dataclass(frozen=True)
class Item:
    name: str
    kind: ItemKind = "gear"
    slots: int = 1
    # A Module's die.
    die: int = 0
    # A Prototype's.
    uses: Pool | None = None
    recharge: str = ""

    def __post_init__(self) -> None:
        clean_name(self.name, "An item's name")
        bounded("A Recharge condition", self.recharge, NOTE_LIMIT)
        within("An item's slots", self.slots, 0, 2)
        _check_die(self.die)
        if (self.kind == "module") != bool(self.die):
            raise Refusal("A Module, and nothing else, has a die, such as d6.")
        if (self.kind == "prototype") != (self.uses is not None):
            raise Refusal("A Prototype, and nothing else, has uses.")
        if self.slots != 1 and self.kind in ("module", *BURDENS):
            raise Refusal(f"A {self.kind.title()} always takes one slot.")

    @property
    def burden(self) -> bool:
        return self.kind in BURDENS

    def __str__(self) -> str:
        detail = f"Module d{self.die}" if self.die else f"{self.uses} uses" if self.uses else ""
        return f"{self.name} ({detail})" if detail else self.name


@dataclass(frozen=True)
class Implant:
    name: str
    # The maximum CTR that it takes.
    cost: int = 1
    trigger: int = 0

    def __post_init__(self) -> None:
        clean_name(self.name, "An implant's name")
        within("The CTR cost", self.cost, 0, SCORE_LIMIT)
        _check_die(self.trigger)

    def __str__(self) -> str:
        return f"{self.name} (Trigger d{self.trigger})" if self.trigger else self.name


@dataclass(frozen=True)
class Sheet:
    scores: dict[Attribute, Pool]
    stamina: Pool
    armor: int = 0
    damping: int = 0
    items: tuple[Item, ...] = ()
    cyberware: tuple[Implant, ...] = ()
    deprived: bool = False
    critical_damage: bool = False
    critical_stress: bool = False
    # An NPC dies of Critical Damage, with BOD to spare.
    killed: bool = False
    may_swap: bool = False
    # A contractor's.
    role: str = ""
    day_rate: int = 0
    traits: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for attribute in Attribute:
            maximum = self.scores.get(attribute, Pool(0, 0)).maximum
            within(f"The maximum of {attribute.name}", maximum, 1, SCORE_LIMIT)
        within("The maximum of ST", self.stamina.maximum, 0, SCORE_LIMIT)
        within("Armor", self.armor, 0, SCORE_LIMIT)
        within("Damping", self.damping, 0, PROTECTION_CAP)
        within("The number of items", len(self.items), 0, 2 * ITEM_LIMIT)
        within("The number of implants", len(self.cyberware), 0, IMPLANT_LIMIT)
        within("A day rate", self.day_rate, 0, 10**8)
        bounded("A role and its traits", self.role + "".join(self.traits), 1000)

    def with_score(self, attribute: Attribute, pool: Pool) -> "Sheet":
        return replace(self, scores=self.scores | {attribute: pool}, may_swap=False)

    @property
    def dead(self) -> bool:
        return self.killed or not self.scores[Attribute.BOD].current

    @property
    def slots_used(self) -> int:
        return sum(item.slots for item in self.items)

    @property
    def droppable(self) -> list[int]:
        """The items of which one must go, because a burden has no slot."""
        if self.slots_used <= SLOTS:
            return []
        return [at for at, item in enumerate(self.items) if item.slots and not item.burden]

    @property
    def has_cyberdeck(self) -> bool:
        names = [item.name for item in self.items if item.kind != "module"]
        names += [implant.name for implant in self.cyberware]
        return any("cyberdeck" in fold(name).replace(" ", "").replace("-", "") for name in names)

    @property
    def conditions(self) -> list[str]:
        flags = {
            "Dead": self.killed,
            "Critical Damage": self.critical_damage,
            "Critical Stress": self.critical_stress,
            "Deprived": self.deprived,
        }
        fallen = [
            AT_ZERO[attribute] for attribute in Attribute if not self.scores[attribute].current
        ]
        return list(dict.fromkeys(fallen + [name for name, is_set in flags.items() if is_set]))


def vet_pc(sheet: Sheet) -> None:
    if sheet.armor > PROTECTION_CAP:
        raise Refusal(f"A PC's Armor is {PROTECTION_CAP} at most. Only an NPC can have more.")


def roll_up(dice: Dice) -> Outcome[Sheet]:
    rolls = {attribute: [dice.roll(6) for _ in range(3)] for attribute in Attribute}
    stamina = dice.roll(6)
    scores = {attribute: Pool(sum(faces), sum(faces)) for attribute, faces in rolls.items()}
    said = ", ".join(f"{a.name} {'+'.join(map(str, faces))}" for a, faces in rolls.items())
    sheet = Sheet(scores, Pool(stamina, stamina), may_swap=True)
    return Outcome(sheet, (Event(f"Rolled {said}, ST {stamina}"),))


def swap(sheet: Sheet, first: Attribute, second: Attribute) -> Outcome[Sheet]:
    """The one swap that a newly rolled character gets. The same Attribute twice keeps the rolls."""
    if not sheet.may_swap:
        raise Refusal("The swap is only for newly rolled scores. Use /character set.")
    swapped = sheet.with_score(first, sheet.scores[second]).with_score(second, sheet.scores[first])
    return told(
        swapped,
        "Kept as rolled." if first is second else f"Swapped {first.name} and {second.name}.",
    )
