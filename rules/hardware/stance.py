"""A character's passing state in a fight, and the special rules of threats."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, Literal

from rules.errors import within
from rules.hardware.profile import Effect
from rules.names import shown
from rules.text import N_, Term, Text, plural, say
from rules.upgrades import Fields, Upgrade

COVER = ("none", "light", "heavy")
COVER_NAMES = {"light": say("Light cover"), "heavy": say("Heavy cover")}
OUT = {"fled": say("Fled"), "routed": say("Routed"), "subdued": say("Subdued")}


class Feature(StrEnum):
    """A threat's special rule. The values are the words that stats take."""

    HARDENED = N_("Hardened")
    SQUAD = N_("Squad")
    MACHINE = N_("Machine")
    EVASIVE = N_("Evasive")
    IMMOBILE = N_("Immobile")
    LUMBERING = N_("Lumbering")
    FIXATED = N_("Fixated")
    BLOODLETTER = N_("Bloodletter")
    HIJACKER = N_("Hijacker")
    MUGGER = N_("Mugger")

    @property
    def text(self) -> Text:
        return Term(self.value)


FEATURES = {
    Feature.HARDENED: say("Makes no Critical Damage save while it has Armor, which can reach 5."),
    Feature.SQUAD: say("Many who fight as one. Critical Damage routs them."),
    Feature.MACHINE: say("System Shock deals it damage."),
    Feature.EVASIVE: say("Ranged attacks on it are Impaired."),
    Feature.IMMOBILE: say("Stays where it is."),
    Feature.LUMBERING: say("Its attacks are Impaired against anyone who moved last turn."),
    Feature.FIXATED: say("Goes only for whoever damaged it first."),
    Feature.BLOODLETTER: say("Its Critical Damage also leaves the victim Deprived."),
    Feature.HIJACKER: say("Its Critical Damage leaves the victim Impaired until a turn's reboot."),
    Feature.MUGGER: say("Its Critical Damage also makes the victim drop a random item."),
}


class State(StrEnum):
    """A condition in a fight. The values are the words that cards show."""

    SUPPRESSED = N_("Suppressed")
    PRONE = N_("Prone")
    BLINDED = N_("Blinded")
    HIJACKED = N_("Hijacked")
    DISABLED = N_("Electronics down")

    @property
    def text(self) -> Text:
        return Term(self.value)


@dataclass(frozen=True)
class Running:
    """A Trigger's effect in progress. With 0 rounds, it lasts until it is used."""

    effect: Effect
    name: str
    rounds: int = 0

    @property
    def text(self) -> Text:
        name = shown(self.name)
        if self.rounds > 1:
            return plural(self.rounds, "{name} for {n} round", "{name} for {n} rounds", name=name)
        return name


def _drop_fired(old: Fields) -> Fields:
    """The sheet's own upgrade has by now marked those guns."""
    return {name: value for name, value in old.items() if name != "fired"}


@dataclass(frozen=True)
class Stance:
    """Cover, aim and all else about a character that ends with the fight."""

    upgrades: ClassVar = (Upgrade(("fired",), _drop_fired),)

    cover: int = 0
    # Character keys: the target of their Aim, and a Fixated threat's target.
    aim: str = ""
    quarry: str = ""
    states: tuple[State, ...] = ()
    running: tuple[Running, ...] = ()
    # Borrowed weapons, which are on no sheet. Any other holds its own jam.
    jammed: tuple[str, ...] = ()
    out: Literal["", "fled", "routed", "subdued"] = ""

    def __post_init__(self) -> None:
        within(say("Cover"), self.cover, 0, len(COVER) - 1)

    @property
    def conditions(self) -> list[Text]:
        """The conditions that anyone can see, in words."""
        return [
            *filter(None, (OUT.get(self.out), COVER_NAMES.get(COVER[self.cover]))),
            *(state.text for state in self.states),
            *(running.text for running in self.running),
        ]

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
