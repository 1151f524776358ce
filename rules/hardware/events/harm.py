"""Events of taking damage and Stress."""

from dataclasses import dataclass
from typing import Literal

from rules.events import Open
from rules.hardware.attributes import AT_ZERO, Attribute
from rules.hardware.items import Item
from rules.hardware.save import Save
from rules.hardware.stance import State
from rules.hardware.wounds import effect_text


@dataclass(frozen=True)
class Protected:
    """What was left of a hit after Cover and Armor, or Damping."""

    taken: int
    armor: int = 0
    cover: int = 0
    damping: int = 0
    # What added to the Armor against this sort of attack.
    guard: str = ""

    @property
    def text(self) -> str:
        stops = {"Armor": self.armor, "Cover": self.cover, "Damping": self.damping}
        said = " and ".join(f"{name} {points}" for name, points in stops.items() if points)
        guard = f", with {self.guard}" if self.guard else ""
        return f"After {said}{guard}: {self.taken}." if said else ""

    @property
    def veiled(self) -> str:
        return f"They take {self.taken}."


@dataclass(frozen=True)
class FellToZero(Open):
    """An Attribute has reached 0. A card's title says so."""

    attribute: Attribute
    text = ""

    @property
    def verdict(self) -> str:
        return AT_ZERO[self.attribute]


@dataclass(frozen=True)
class Saved(Open):
    attribute: Attribute
    save: Save

    @property
    def text(self) -> str:
        return f"The {self.attribute.name} save {self.save}: {self.save.verdict}."


@dataclass(frozen=True)
class Killed(Open):
    by: Literal["critical damage", "lethal wound", "complication"]
    verdict = "Dead"

    @property
    def text(self) -> str:
        return {
            "critical damage": "Critical Damage kills an NPC.",
            "lethal wound": "On top of a Lethal Wound, that is death.",
            "complication": "Dead.",
        }[self.by]


@dataclass(frozen=True)
class PutOut(Open):
    how: Literal["fled", "routed", "subdued"]

    @property
    def verdict(self) -> str:
        return self.how.title()

    @property
    def text(self) -> str:
        return {
            "fled": "They are out of the fight.",
            "routed": "Critical Damage routs a Squad.",
            "subdued": "The hit is non-lethal, so they are out of the fight and alive.",
        }[self.how]


@dataclass(frozen=True)
class Injured(Open):
    """A Wound or Strain, from a failed critical save or else from a hack's complication."""

    item: Item
    critical: bool = True

    @property
    def verdict(self) -> str:
        return self.item.name

    @property
    def text(self) -> str:
        lead = f"Critical {'Damage' if self.item.kind == 'wound' else 'Stress'}: a"
        return (
            f"{lead if self.critical else 'A'} {self.item} fills a slot. {effect_text(self.item)}"
        )


@dataclass(frozen=True)
class CriticalIgnored(Open):
    text = "Hardened: no Critical Damage."


@dataclass(frozen=True)
class Shaken(Open):
    text = "Critical Stress: they must check morale."


@dataclass(frozen=True)
class Snapped(Open):
    text = (
        "Lethal Strain: they sink into a coma, or turn on whoever is nearest with an Edge, "
        "as the Admin says."
    )


@dataclass(frozen=True)
class Mugged(Open):
    item: Item

    @property
    def text(self) -> str:
        return f"They lose {self.item.name} in the struggle."


@dataclass(frozen=True)
class Bled(Open):
    text = "The loss of blood leaves them Deprived."


@dataclass(frozen=True)
class StateGained(Open):
    state: State

    @property
    def text(self) -> str:
        return {
            State.SUPPRESSED: "Suppressed: Impaired, and pinned, through their next turn.",
            State.HIJACKED: "Hijacked: Impaired until they spend a turn to reboot.",
        }.get(self.state, f"{self.state}.")


@dataclass(frozen=True)
class Shredded:
    before: int
    after: int
    veiled = "shred: any Armor is 1 less."

    @property
    def text(self) -> str:
        return f"shred: Armor {self.before} becomes {self.after}." if self.before else ""


# The events whose `verdict` goes in a card's title.
Verdict = FellToZero | Killed | PutOut | Injured
