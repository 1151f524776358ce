"""A circumstance, its effects, and the dials of a game that those turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from rules.errors import within
from rules.text import N_, Term, Text, bounded, fold, say

CIRCUMSTANCE_LIMIT = 10
NAME_LIMIT = 40
# Which rolls an effect is for: all of theirs, their attacks, or attacks against them.
Scope = Literal["", "attacks", "against"]
Lasts = Literal["scene", "roll", "lasting"]
# Whoever has `fled` is out, and leaves no loot. `exempt` lifts the scene's of the same name.
Mark = Literal["", "out", "fled", "exempt"]


@dataclass(frozen=True)
class Dial:
    """One way to make a game's rolls better or worse, such as the TN. Above 0 is better."""

    # It is stored, so it never changes, and no two games share one.
    sort: str
    label: Text
    # What each setting is called. Its English can be typed.
    settings: Mapping[int, Text]
    # Other ways to type a setting.
    spellings: Mapping[str, int] = field(default_factory=dict)
    # Whether it bears on attacks, and on other rolls.
    attacks: bool = True
    rolls: bool = True


@dataclass(frozen=True)
class Effect:
    sort: str
    n: int
    scope: Scope = ""

    def __post_init__(self) -> None:
        within(say("An effect"), self.n, -9, 9)

    @property
    def helps(self) -> bool:
        """Whether it is to the good of whoever has it."""
        return (self.n > 0) != (self.scope == "against")


@dataclass(frozen=True)
class Circumstance:
    """With no effect and no mark, it is only a label."""

    name: Text
    effects: tuple[Effect, ...] = ()
    mark: Mark = ""
    lasts: Lasts = "scene"
    # Only a GM replaces, removes or waives it.
    by_gm: bool = False
    # The attack that it bears on ignores cover.
    aimed: bool = False

    def __post_init__(self) -> None:
        # Help is named for its helper, and so is longer than a name that is typed.
        bounded(say("A circumstance's name"), str(self.name), 3 * NAME_LIMIT)
        within(say("The number of effects"), len(self.effects), 0, 9)

    @cached_property
    def id(self) -> str:
        """Its name, as it is compared."""
        return fold(str(self.name))

    @property
    def title(self) -> Text:
        exempt = self.mark == "exempt"
        return say("Exempt from {name}", name=self.name) if exempt else self.name

    def exemption(self, lasts: Lasts) -> "Circumstance":
        """Returns what lifts this one, of a scene, for whoever has it."""
        return Circumstance(self.name, mark="exempt", lasts=lasts)

    @property
    def out(self) -> bool:
        return self.mark in ("out", "fled")

    @property
    def is_cover(self) -> bool:
        return self.id in (fold(COVER.english), "take cover")

    @property
    def is_harmless(self) -> bool:
        """Whether it is a label or a hindrance, which a player can take on without asking."""
        return not (self.mark or any(effect.helps for effect in self.effects))


COVER = Term(N_("Cover"))


@dataclass(frozen=True)
class Effects:
    """What circumstances can do in one game. With none of it, they are labels, or `out`."""

    dials: Sequence[Dial] = ()
    # Those that a GM is offered ready made.
    stock: Sequence[Circumstance] = ()
    # What Aim, Take cover and Help give. One that gives nothing is not offered.
    aim: tuple[Effect, ...] = ()
    cover: tuple[Effect, ...] = ()
    help: tuple[Effect, ...] = ()

    def aiming(self) -> Circumstance:
        return Circumstance(say("Aim"), self.aim, lasts="roll", aimed=True)

    def in_cover(self) -> Circumstance:
        return Circumstance(COVER, self.cover)

    def helped_by(self, helper: Text) -> Circumstance:
        return Circumstance(say("Help from {who}", who=helper), self.help, lasts="roll")

    def knows(self, circumstance: Circumstance) -> bool:
        """Whether all of its effects are of this game."""
        settings = {dial.sort: dial.settings for dial in self.dials}
        return all(each.n in settings.get(each.sort, ()) for each in circumstance.effects)
