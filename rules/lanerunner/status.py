"""The thirteen statuses, as a table that can be checked against the book."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from rules.errors import Refusal, within
from rules.lanerunner.terms import (
    FIRST_AID,
    LEADERSHIP,
    MENTAL,
    PHYSICAL,
    RESILIENCE,
    SELF_SUFFICIENCY,
    SURGERY,
    THERAPY,
    Aptitude,
    Attribute,
    DamageType,
    location_text,
)
from rules.messages.values import Sentence
from rules.text import N_, Message, Term, Text, bounded, bracketed, join, listing, plural, say

LEVEL_LIMIT = 99
DURATION_LIMIT = 40
Intent = Literal["escape", "attack"]
INTENTS: dict[str, Intent] = {N_("escape"): "escape", N_("attack"): "attack"}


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

    @property
    def text(self) -> Term:
        return Term(RULES[self].title)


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

    title: str
    # What it does. `{x}` is its level.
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
    otherwise: Text = ""

    def describe(self, level: int | Literal["X"]) -> Message:
        """Returns its effect at a level."""
        return Sentence(self.effect, (("x", level),))


_FIRST_AID = (Aptitude.MEDICINE, FIRST_AID)
_THERAPY = (Aptitude.MEDICINE, THERAPY)
_LEADERSHIP = (Aptitude.COOPERATION, LEADERSHIP)
_TALKED_DOWN = (Recovery(*_THERAPY, -2, 4, True), Recovery(*_LEADERSHIP, -2, 4, True))

RULES = {
    Name.IMPAIRED: Rule(
        N_("Impaired"),
        N_("The Attribute rolls one die, plus its cyberware."),
        usual_level=1,
        on_attribute=True,
        adds_up=True,
        ends_with_scene=True,
        recoveries=(Recovery(*_FIRST_AID, None, 2),),
    ),
    Name.INJURED: Rule(
        N_("Injured"),
        N_("The Attribute rolls one die, plus its cyberware, until surgery."),
        levels=None,
        on_attribute=True,
        recoveries=(Recovery(Aptitude.MEDICINE, SURGERY, -6, 6),),
    ),
    Name.BLEEDING: Rule(
        N_("Bleeding"),
        N_("Each round's end costs {x} Vitality."),
        adds_up=True,
        recoveries=(Recovery(*_FIRST_AID, None),),
    ),
    Name.AFFLICTED: Rule(
        N_("Afflicted"),
        N_("Each round's end deals {x} damage of its type to its location, less armour."),
        recoveries=(Recovery(Aptitude.SURVIVAL, SELF_SUFFICIENCY, -6, 6),),
    ),
    Name.RESTRAINED: Rule(
        N_("Restrained"),
        N_("Physical checks are at −{x}."),
        hinders=PHYSICAL,
        otherwise=say("Got free"),
    ),
    Name.SUFFOCATION: Rule(
        N_("Suffocation"),
        N_("It rises by 1 a round, or falls by 1 with air. At Body, the character passes out."),
        levels=(0, LEVEL_LIMIT),
        usual_level=0,
        otherwise=say("Can breathe"),
    ),
    Name.EXHAUSTION: Rule(
        N_("Exhaustion"),
        N_("Every check must reroll {x} of its successful dice."),
        adds_up=True,
        otherwise=say("Rested 8 hours"),
    ),
    Name.STUNNED: Rule(
        N_("Stunned"),
        N_(
            "All checks are at −{x}, unless Body + Physical Mastery (Resilience) −{x} shakes it "
            "off at the start. It falls by 1 after each duration."
        ),
        hinders=(*Attribute, None),
        recoveries=(Recovery(*_FIRST_AID, None, relief="lowers"),),
        otherwise=say("Duration passed"),
    ),
    Name.FEAR: Rule(
        N_("Fear"),
        N_(
            "Level 1 Impairs Presence, and ends with the scene. Levels 2 and 3 also Impair "
            "Reflexes and bring a Panic Check: Intellect + Physical Mastery (Resilience), at −4 "
            "for level 3."
        ),
        levels=(1, 3),
        recoveries=(
            Recovery(*_THERAPY, -2, 2, at_level=1),
            Recovery(*_LEADERSHIP, -2, 2, at_level=1),
            Recovery(*_THERAPY, -4, 2, relief="to level 1", at_level=2),
            Recovery(*_THERAPY, -6, 2, relief="to level 1", at_level=3),
        ),
    ),
    Name.PANICKED: Rule(
        N_("Panicked"),
        N_("At least one action must go on getting out of danger. Any other is at −2."),
        levels=None,
        spares="escape",
        ends_with_scene=True,
        recoveries=_TALKED_DOWN,
    ),
    Name.ENRAGED: Rule(
        N_("Enraged"),
        N_("At least one action must go on hurting an enemy. Any other is at −2."),
        levels=None,
        spares="attack",
        ends_with_scene=True,
        recoveries=_TALKED_DOWN,
    ),
    Name.DISTRACTED: Rule(
        N_("Distracted"),
        N_("Mental checks are at −{x}."),
        hinders=MENTAL,
        ends_with_scene=True,
        recoveries=(
            Recovery(Aptitude.PHYSICAL_MASTERY, RESILIENCE, None, 2),
            Recovery(*_LEADERSHIP, None, 2),
        ),
    ),
    Name.INSPIRED: Rule(
        N_("Inspired"),
        N_(
            "A token for each level, worth a reroll or 2 Willpower. Only a higher level replaces "
            "it, and Fear or Panicked ends it."
        ),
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
        lowest, highest = self.rule.levels or (1, 1)
        within(say("The level of {status}", status=self.name), self.level, lowest, highest)
        within(say("A duration in rounds"), self.rounds, 1, 999)
        within(say("The rounds left"), self.left, 1, self.rounds)
        within(say("Tokens"), self.tokens, 0, LEVEL_LIMIT)
        bounded(
            say("A duration or location"),
            max(self.duration, self.location, key=len),
            DURATION_LIMIT,
        )
        if self.rule.on_attribute and self.attribute is None:
            raise Refusal("{status} needs an Attribute.", status=self.name)
        if self.attribute and not self.rule.on_attribute:
            raise Refusal("{status} has no Attribute.", status=self.name)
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
    def label(self) -> Text:
        attribute = self.attribute.short if self.attribute else ""
        level = self.level if self.rule.levels else ""
        return join(" ", [self.name, attribute, level, self.damage, location_text(self.location)])

    @property
    def text(self) -> Text:
        """Its label, with any detail that changes in play."""
        match self.name:
            case Name.STUNNED:
                left = plural(self.rounds_left, "{n} round left", "{n} rounds left")
                detail = self.duration or left
            case Name.SUFFOCATION:
                detail = say("can breathe") if self.breathing else say("no air")
            case Name.INSPIRED:
                detail = plural(self.tokens, "{n} token", "{n} tokens")
            case _:
                return self.label
        return bracketed(self.label, detail)

    @property
    def rounds_left(self) -> int:
        """The rounds until Stunned is gone, as it falls by one level after each duration."""
        return (self.level - 1) * self.rounds + self.left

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


def list_labels(statuses: Iterable[Status]) -> Text:
    return listing(status.label for status in statuses)
