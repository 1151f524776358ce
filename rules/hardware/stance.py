"""A character's passing state in a fight, and the special rules of threats."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from rules.errors import within
from rules.hardware.profile import Effect

COVER = ("none", "light", "heavy")


class Feature(StrEnum):
    """A threat's special rule. The values are the words that stats take."""

    HARDENED = "Hardened"
    SQUAD = "Squad"
    MACHINE = "Machine"
    EVASIVE = "Evasive"
    IMMOBILE = "Immobile"
    LUMBERING = "Lumbering"
    FIXATED = "Fixated"
    BLOODLETTER = "Bloodletter"
    HIJACKER = "Hijacker"
    MUGGER = "Mugger"


FEATURES = {
    Feature.HARDENED: "Makes no Critical Damage save while it has Armor, which can reach 5.",
    Feature.SQUAD: "Many who fight as one. Critical Damage routs them.",
    Feature.MACHINE: "System Shock deals it damage.",
    Feature.EVASIVE: "Ranged attacks on it are Impaired.",
    Feature.IMMOBILE: "Stays where it is.",
    Feature.LUMBERING: "Its attacks are Impaired against anyone who moved last turn.",
    Feature.FIXATED: "Goes only for whoever damaged it first.",
    Feature.BLOODLETTER: "Its Critical Damage also leaves the victim Deprived.",
    Feature.HIJACKER: "Its Critical Damage leaves the victim Impaired until a turn's reboot.",
    Feature.MUGGER: "Its Critical Damage also makes the victim drop a random item.",
}


class State(StrEnum):
    """A condition in a fight. The values are the words that cards show."""

    SUPPRESSED = "Suppressed"
    PRONE = "Prone"
    BLINDED = "Blinded"
    HIJACKED = "Hijacked"
    DISABLED = "Electronics down"


@dataclass(frozen=True)
class Running:
    """A Trigger's effect in progress. With 0 rounds, it lasts until it is used."""

    effect: Effect
    name: str
    rounds: int = 0


@dataclass(frozen=True)
class Fired:
    """A gun that is owed an ammo check, and the Ammo that is in it."""

    weapon: str
    ammo: str = ""
    autofire: bool = False


@dataclass(frozen=True)
class Stance:
    """Cover, aim and all else about a character that ends with the fight."""

    cover: int = 0
    # Character keys: the target of their Aim, and a Fixated threat's target.
    aim: str = ""
    quarry: str = ""
    states: tuple[State, ...] = ()
    running: tuple[Running, ...] = ()
    jammed: tuple[str, ...] = ()
    fired: tuple[Fired, ...] = ()
    out: Literal["", "fled", "routed", "subdued"] = ""

    def __post_init__(self) -> None:
        within("Cover", self.cover, 0, len(COVER) - 1)

    @property
    def conditions(self) -> list[str]:
        """The conditions that anyone can see, in words."""
        said = [self.out.title(), f"{COVER[self.cover].title()} cover" * bool(self.cover)]
        said += [*self.states, *(f"{name} jammed" for name in self.jammed)]
        said += [
            f"{r.name} for {r.rounds} rounds" if r.rounds > 1 else r.name for r in self.running
        ]
        return [each for each in said if each]

    def is_running(self, effect: Effect) -> bool:
        return any(each.effect is effect for each in self.running)

    def starting(self, running: Running) -> "Stance":
        return replace(self, running=(*self.ending(running.effect).running, running))

    def ending(self, *effects: Effect) -> "Stance":
        return replace(self, running=tuple(r for r in self.running if r.effect not in effects))

    def gaining(self, state: State) -> "Stance":
        return replace(self, states=tuple(dict.fromkeys((*self.states, state))))

    def losing(self, *states: State) -> "Stance":
        return replace(self, states=tuple(state for state in self.states if state not in states))


AT_EASE = Stance()
