"""The thirteen statuses, as a table that can be checked against the book."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from rules.errors import Refusal, within
from rules.lanerunner.terms import MENTAL, PHYSICAL, Aptitude, Attribute, DamageType
from rules.text import bounded, count

LEVEL_LIMIT = 99
DURATION_LIMIT = 40
Intent = Literal["escape", "attack"]
INTENTS: dict[str, Intent] = {"escape": "escape", "attack": "attack"}


class Name(StrEnum):
    IMPAIRED = "impaired"
    INJURED = "injured"
    BLEEDING = "bleeding"
    AFFLICTED = "afflicted"
    RESTRAINED = "restrained"
    SUFFOCATION = "suffocation"
    EXHAUSTION = "exhaustion"
    STUNNED = "stunned"
    FEAR = "fear"
    PANICKED = "panicked"
    ENRAGED = "enraged"
    DISTRACTED = "distracted"
    INSPIRED = "inspired"


@dataclass(frozen=True)
class Recovery:
    """A check that relieves a status. A modifier of None is the book's −X."""

    aptitude: Aptitude
    specialization: str
    modifier: int | None
    needed: int = 1
    collective: bool = False
    relief: Literal["ends", "lowers", "to level 1"] = "ends"
    at_level: int | None = None


@dataclass(frozen=True)
class Rule:
    """The book's entry for one status."""

    effect: str
    # The lowest and highest level, or None for a status without one.
    levels: tuple[int, int] | None = (1, LEVEL_LIMIT)
    # The level when none is given. None means that it has to be asked for.
    usual_level: int | None = None
    on_attribute: bool = False
    adds_up: bool = False
    # The checks that lose X from their target number.
    hinders: tuple[Attribute | None, ...] = ()
    # The one sort of action that escapes its −2.
    spares: Intent | None = None
    ends_with_scene: bool = False
    recoveries: tuple[Recovery, ...] = ()
    # The label of a recovery that needs no check.
    otherwise: str = ""


_FIRST_AID = (Aptitude.MEDICINE, "First Aid")
_THERAPY = (Aptitude.MEDICINE, "Therapy")
_LEADERSHIP = (Aptitude.COOPERATION, "Leadership")
_TALKED_DOWN = (Recovery(*_THERAPY, -2, 4, True), Recovery(*_LEADERSHIP, -2, 4, True))

RULES = {
    Name.IMPAIRED: Rule(
        "The Attribute rolls one die, plus its cyberware.",
        usual_level=1,
        on_attribute=True,
        adds_up=True,
        ends_with_scene=True,
        recoveries=(Recovery(*_FIRST_AID, None, 2),),
    ),
    Name.INJURED: Rule(
        "The Attribute rolls one die, plus its cyberware, until surgery.",
        levels=None,
        on_attribute=True,
        recoveries=(Recovery(Aptitude.MEDICINE, "Surgery", -6, 6),),
    ),
    Name.BLEEDING: Rule(
        "Each round's end costs X Vitality.",
        adds_up=True,
        recoveries=(Recovery(*_FIRST_AID, None),),
    ),
    Name.AFFLICTED: Rule(
        "Each round's end deals X damage of its type to its location, less armour.",
        recoveries=(Recovery(Aptitude.SURVIVAL, "Self-Sufficiency", -6, 6),),
    ),
    Name.RESTRAINED: Rule("Physical checks are at −X.", hinders=PHYSICAL, otherwise="Got free"),
    Name.SUFFOCATION: Rule(
        "It rises by 1 a round, or falls by 1 with air. At Body, the character passes out.",
        levels=(0, LEVEL_LIMIT),
        usual_level=0,
        otherwise="Can breathe",
    ),
    Name.EXHAUSTION: Rule(
        "Every check must reroll X of its successful dice.",
        adds_up=True,
        otherwise="Rested 8 hours",
    ),
    Name.STUNNED: Rule(
        "All checks are at −X, unless Body + Physical Mastery (Resilience) −X shakes it off at "
        "the start. It falls by 1 after each duration.",
        hinders=(*Attribute, None),
        recoveries=(Recovery(*_FIRST_AID, None, relief="lowers"),),
        otherwise="Duration passed",
    ),
    Name.FEAR: Rule(
        "Level 1 Impairs Presence, and ends with the scene. Levels 2 and 3 also Impair Reflexes "
        "and bring a Panic Check: Intellect + Physical Mastery (Resilience), at −4 for level 3.",
        levels=(1, 3),
        recoveries=(
            Recovery(*_THERAPY, -2, 2, at_level=1),
            Recovery(*_LEADERSHIP, -2, 2, at_level=1),
            Recovery(*_THERAPY, -4, 2, relief="to level 1", at_level=2),
            Recovery(*_THERAPY, -6, 2, relief="to level 1", at_level=3),
        ),
    ),
    Name.PANICKED: Rule(
        "At least one action must go on getting out of danger. Any other is at −2.",
        levels=None,
        spares="escape",
        ends_with_scene=True,
        recoveries=_TALKED_DOWN,
    ),
    Name.ENRAGED: Rule(
        "At least one action must go on hurting an enemy. Any other is at −2.",
        levels=None,
        spares="attack",
        ends_with_scene=True,
        recoveries=_TALKED_DOWN,
    ),
    Name.DISTRACTED: Rule(
        "Mental checks are at −X.",
        hinders=MENTAL,
        ends_with_scene=True,
        recoveries=(
            Recovery(Aptitude.PHYSICAL_MASTERY, "Resilience", None, 2),
            Recovery(*_LEADERSHIP, None, 2),
        ),
    ),
    Name.INSPIRED: Rule(
        "A token for each level, worth a reroll or 2 Willpower. Only a higher level replaces it, "
        "and Fear or Panicked ends it.",
        ends_with_scene=True,
    ),
}


@dataclass(frozen=True)
class Status:
    name: Name
    level: int = 1
    attribute: Attribute | None = None
    # Afflicted.
    damage: DamageType | None = None
    location: str = ""
    # Stunned: the rounds in a duration and those left of it, or else a duration in words.
    rounds: int = 1
    left: int = 1
    duration: str = ""
    # Suffocation.
    breathing: bool = False
    passed_out: bool = False
    # Inspired.
    tokens: int = 0

    def __post_init__(self) -> None:
        title = self.name.title()
        within(f"The level of {title}", self.level, *(self.rule.levels or (1, 1)))
        within("A duration in rounds", self.rounds, 1, 999)
        within("The rounds left", self.left, 1, self.rounds)
        within("Tokens", self.tokens, 0, LEVEL_LIMIT)
        bounded(
            "A duration or location", max(self.duration, self.location, key=len), DURATION_LIMIT
        )
        if self.rule.on_attribute != (self.attribute is not None):
            raise Refusal(
                f"{title} {'needs an' if self.rule.on_attribute else 'has no'} Attribute."
            )
        if (self.name is Name.AFFLICTED) != bool(self.damage and self.location):
            raise Refusal("Afflicted, and no other status, has a type and a location.")

    @property
    def rule(self) -> Rule:
        return RULES[self.name]

    @property
    def identity(self) -> str:
        """A key that is equal for the same status at any level."""
        return " ".join(filter(None, (self.name, self.attribute, self.damage, self.location)))

    @property
    def label(self) -> str:
        attribute = self.attribute.short if self.attribute else ""
        level = str(self.level) if self.rule.levels else ""
        parts = (self.name.title(), attribute, level, self.damage, self.location)
        return " ".join(filter(None, parts))

    def __str__(self) -> str:
        detail = {
            Name.STUNNED: self.duration or f"{count(self.left, 'round')} left",
            Name.SUFFOCATION: "can breathe" if self.breathing else "no air",
            Name.INSPIRED: count(self.tokens, "token"),
        }.get(self.name)
        return f"{self.label} ({detail})" if detail else self.label

    @property
    def impairs(self) -> tuple[Attribute, ...]:
        if self.name is Name.FEAR:
            return (Attribute.PRESENCE, Attribute.REFLEXES)[: min(self.level, 2)]
        return (self.attribute,) if self.attribute else ()

    @property
    def recoveries(self) -> tuple[Recovery, ...]:
        return tuple(r for r in self.rule.recoveries if r.at_level in (None, self.level))

    @property
    def ends_with_scene(self) -> bool:
        return self.rule.ends_with_scene or (self.name is Name.FEAR and self.level == 1)
