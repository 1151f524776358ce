"""Events that change a sheet's scores, slots, gear or Creds."""

from dataclasses import dataclass

from rules.events import Open, Secret
from rules.hardware.attributes import Attribute
from rules.hardware.items import SLOTS, Item
from rules.pool import Pool
from rules.text import listing


@dataclass(frozen=True)
class RolledUp(Open):
    faces: dict[Attribute, list[int]]
    stamina: int

    @property
    def text(self) -> str:
        scores = (f"{a.name} {'+'.join(map(str, faces))}" for a, faces in self.faces.items())
        return f"Rolled {', '.join(scores)}, ST {self.stamina}"


@dataclass(frozen=True)
class Swapped(Open):
    first: Attribute
    second: Attribute

    @property
    def text(self) -> str:
        if self.first is self.second:
            return "Kept as rolled."
        return f"Swapped {self.first.name} and {self.second.name}."


@dataclass(frozen=True)
class StaminaNow(Secret):
    pool: Pool

    @property
    def text(self) -> str:
        return f"ST {self.pool}."


@dataclass(frozen=True)
class ScoreNow(Secret):
    attribute: Attribute
    pool: Pool

    @property
    def text(self) -> str:
        return f"{self.attribute.name} {self.pool}."


@dataclass(frozen=True)
class SlotsNow(Secret):
    used: int

    @property
    def text(self) -> str:
        return f"Slots {self.used}/{SLOTS}."


@dataclass(frozen=True)
class MustDrop(Open):
    text = "There is no free slot, so something must be dropped."


@dataclass(frozen=True)
class Overflowed(Open):
    slots: int

    @property
    def text(self) -> str:
        return f"Admin: nothing is left to drop, so {self.slots} is kept as overflow."


@dataclass(frozen=True)
class ProtectionNow(Secret):
    armor: int
    damping: int

    @property
    def text(self) -> str:
        return f"Armor {self.armor}, Damping {self.damping}."


@dataclass(frozen=True)
class CredsNow(Secret):
    creds: int

    @property
    def text(self) -> str:
        return f"Creds {self.creds:,}."


@dataclass(frozen=True)
class UsesNow(Secret):
    uses: Pool

    @property
    def text(self) -> str:
        return f"Uses {self.uses}."


@dataclass(frozen=True)
class PrototypeSpent(Secret):
    item: Item

    @property
    def text(self) -> str:
        return f"It is spent. Recharge: {self.item.recharge or 'as the Admin says'}"


@dataclass(frozen=True)
class ModuleDestroyed(Open):
    item: Item

    @property
    def text(self) -> str:
        return f"{self.item.name} is destroyed."


@dataclass(frozen=True)
class SurgeryRolled(Secret):
    attribute: Attribute
    faces: tuple[int, ...]
    # What their cyberware takes off a new CTR.
    cost: int
    pool: Pool

    @property
    def text(self) -> str:
        less = f", less {self.cost} for cyberware" if self.cost else ""
        rolls = "+".join(map(str, self.faces))
        return f"The surgery rolls {rolls}{less}: {self.attribute.name} {self.pool}."


@dataclass(frozen=True)
class Rolled(Open):
    size: int
    faces: tuple[int, ...]
    source: str = ""

    @property
    def text(self) -> str:
        lead = f"{self.source}: the" if self.source else "The"
        return f"{lead} d{self.size} rolls {listing(map(str, self.faces))}."


@dataclass(frozen=True)
class MarketNamesake(Open):
    """An item was added by a bare name that the market also has, and so has no numbers."""

    entry: str

    @property
    def text(self) -> str:
        return f"It has no numbers. The market's, from /shop buy, is {self.entry}."
