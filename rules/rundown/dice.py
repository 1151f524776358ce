"""Blade Runner's dice: ratings, advantage, and pushing a roll."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations

from rules.circumstances.modifiers import Modifiers, describe_modifiers, total
from rules.dice import Dice
from rules.errors import Refusal, within
from rules.rundown.effects import DIALS, EDGE
from rules.text import (
    N_,
    Notation,
    Term,
    Text,
    bounded,
    english_dice,
    fold,
    labelled,
    quote,
    say,
    term,
    unfilled,
)
from rules.vocabulary import AND

RATINGS = {"A": 12, "B": 10, "C": 8, "D": 6}
LETTERS = {size: letter for letter, size in RATINGS.items()}
RATING_PATTERN = r"\b(?:d ?)?(?:12|10|8|6)\b|(?<=[a-z])(?:12|10|8|6)\b|\b[abcd]\b"

# The sizes of an attribute's die and a skill's.
Pair = tuple[int, int]


class Attribute(StrEnum):
    STRENGTH = N_("STR")
    AGILITY = N_("AGI")
    INTELLIGENCE = N_("INT")
    EMPATHY = N_("EMP")

    @property
    def text(self) -> Text:
        return Term(self.value)


ATTRIBUTE_NAMES = {
    N_("Strength"): Attribute.STRENGTH,
    N_("Agility"): Attribute.AGILITY,
    N_("Intelligence"): Attribute.INTELLIGENCE,
    N_("Empathy"): Attribute.EMPATHY,
}


class Skill(StrEnum):
    HAND_TO_HAND = "hand-to-hand"
    FORCE = "force"
    STAMINA = "stamina"
    FIREARMS = "firearms"
    MOBILITY = "mobility"
    STEALTH = "stealth"
    MEDICAL_AID = "medical aid"
    OBSERVATION = "observation"
    TECH = "tech"
    CONNECTIONS = "connections"
    INSIGHT = "insight"
    MANIPULATION = "manipulation"
    DRIVING = "driving"

    @property
    def text(self) -> Text:
        return _SKILL_TERMS[self]

    @property
    def attribute(self) -> Attribute | None:
        """Driving has none: it rolls with the vehicle's Maneuverability."""
        return next((a for a, skills in _SKILLS_BY_ATTRIBUTE.items() if self in skills), None)


_SKILLS_BY_ATTRIBUTE = {
    Attribute.STRENGTH: (Skill.HAND_TO_HAND, Skill.FORCE, Skill.STAMINA),
    Attribute.AGILITY: (Skill.FIREARMS, Skill.MOBILITY, Skill.STEALTH),
    Attribute.INTELLIGENCE: (Skill.MEDICAL_AID, Skill.OBSERVATION, Skill.TECH),
    Attribute.EMPATHY: (Skill.CONNECTIONS, Skill.INSIGHT, Skill.MANIPULATION),
}
SKILL_NAMES = {
    N_("Hand-to-Hand"): Skill.HAND_TO_HAND,
    N_("Force"): Skill.FORCE,
    N_("Stamina"): Skill.STAMINA,
    N_("Firearms"): Skill.FIREARMS,
    N_("Mobility"): Skill.MOBILITY,
    N_("Stealth"): Skill.STEALTH,
    N_("Medical Aid"): Skill.MEDICAL_AID,
    N_("Observation"): Skill.OBSERVATION,
    N_("Tech"): Skill.TECH,
    N_("Connections"): Skill.CONNECTIONS,
    N_("Insight"): Skill.INSIGHT,
    N_("Manipulation"): Skill.MANIPULATION,
    N_("Driving"): Skill.DRIVING,
}
SKILL_ALIASES = {
    N_("Hand-to-Hand Combat"): Skill.HAND_TO_HAND,
    N_("Close Combat"): Skill.HAND_TO_HAND,
}
_SKILL_TERMS = {skill: Term(name) for name, skill in SKILL_NAMES.items()}
_FACE = {size: say("A d{size}'s face", size=size) for size in LETTERS}
# By the number of pushes allowed.
_NO_MORE_PUSHES = (
    say("NPCs never push."),
    say("A human pushes once."),
    say("A replicant pushes twice at most."),
)


def parse_skill(text: str, advice: Text = "") -> Skill:
    return term(
        unfilled("There is no skill called {name}."), text, SKILL_NAMES | SKILL_ALIASES, advice
    )


def check_sizes(*sizes: int) -> None:
    if odd := [size for size in sizes if size not in LETTERS]:
        raise Refusal("A rating is a d6, d8, d10 or d12, not a d{size}.", size=odd[0])


def parse_rating(text: str) -> int:
    typed = english_dice(fold(bounded(say("A rating"), text, 100)))
    if typed.upper() in RATINGS:
        return RATINGS[typed.upper()]
    if match := re.fullmatch(r"1? ?d ?(12|10|8|6)|(12|10|8|6)", typed):
        return int(match[1] or match[2])
    raise Refusal(
        "{typed} is not a rating. They are A, B, C and D, or d12, d10, d8 and d6.",
        typed=quote(text),
    )


def parse_pair(text: str) -> Pair:
    """Parses two ratings: `B+C`, `b c`, `bc`, `d10+d8`, `10 8` or `2d8`."""
    typed = english_dice(fold(text[:100]))
    # One separator, between the two: any other suggests that something was left out.
    parts = re.split(r",? and | ?[+,/&] ?| ", AND.english(typed))
    if re.fullmatch(r"[abcd]{2}", typed):
        parts = list(typed)
    elif twice := re.fullmatch(r"2(d[0-9]+)", typed):
        parts = [twice[1]] * 2
    if len(parts) != 2 or not all(parts) or len(text) > 100:
        raise Refusal("Give two ratings, such as B+C or d10+d8, not {typed}.", typed=quote(text))
    return parse_rating(parts[0]), parse_rating(parts[1])


def pair_name(pair: Sequence[int]) -> Text:
    return Notation("+".join(f"d{size}" for size in pair)) if pair else ""


def face_successes(face: int) -> int:
    return 2 if face >= 10 else int(face >= 6)


def with_edge(pair: Pair, edge: int) -> tuple[int, ...]:
    """Returns the dice to roll. Advantage copies the smaller, and disadvantage removes it.

    Neither stacks.
    """
    if edge > 0:
        return (*pair, min(pair))
    return (max(pair),) if edge < 0 else pair


@dataclass(frozen=True)
class Die:
    """One rolled die. `trail` is each face that it has shown, with pushes."""

    size: int
    trail: tuple[int, ...]

    def __post_init__(self) -> None:
        check_sizes(self.size)
        for face in self.trail or (0,):
            within(_FACE[self.size], face, 1, self.size)

    @property
    def face(self) -> int:
        return self.trail[-1]

    @property
    def text(self) -> str:
        return " → ".join(map(str, self.trail))


@dataclass(frozen=True)
class Roll:
    skill: Skill
    dice: tuple[Die, ...]
    pushes: int = 0
    # The points taken from a sheet by each push that had a cost.
    paid: tuple[int, ...] = ()
    # The circumstances that went into its advantage.
    modifiers: Modifiers = ()
    # The ratings that it was rolled on. An earlier release did not keep them.
    pair: Pair | None = None
    # Once a GM has adjusted it, the dice that this has taken away.
    aside: tuple[Die, ...] | None = None

    @property
    def edge(self) -> int:
        """1 with advantage, and −1 with disadvantage."""
        return len(self.dice) - 2

    @property
    def working(self) -> list[Text]:
        """Where its advantage or disadvantage came from."""
        adjusted = [] if self.aside is None else [say("adjusted by a GM")]
        return [*describe_modifiers(self.modifiers, DIALS), *adjusted]

    @property
    def successes(self) -> int:
        return sum(face_successes(die.face) for die in self.dice)

    @property
    def cost(self) -> int:
        """The points that pushing has cost: one for each 1. A 1 is never rerolled."""
        return sum(die.face == 1 for die in self.dice) if self.pushes else 0

    @property
    def ways_to_push(self) -> list[tuple[int, ...]]:
        """Each set of successful dice, by index, that a push could risk. A 2–5 always rerolls."""
        risky = [at for at, die in enumerate(self.dice) if 6 <= die.face <= 9 and die.size >= 10]
        least = 0 if any(2 <= die.face <= 5 for die in self.dice) else 1
        return [way for n in range(least, len(risky) + 1) for way in combinations(risky, n)]

    @property
    def pushes_without_asking(self) -> bool:
        """Whether Push needs no prompt. Risking a success does, and so does a second push."""
        return self.ways_to_push == [()] and not self.pushes

    @property
    def showing(self) -> tuple[int, ...]:
        return tuple(die.face for die in self.dice)

    @property
    def faces(self) -> str:
        return ", ".join(die.text for die in self.dice)

    @property
    def sizes(self) -> Text:
        return pair_name([die.size for die in self.dice])

    @property
    def text(self) -> Text:
        return labelled(self.sizes, self.faces)


def roll_skill(skill: Skill, pair: Pair, edge: int, dice: Dice, modifiers: Modifiers = ()) -> Roll:
    """Rolls a skill. Its circumstances and `edge` cancel one for one."""
    sizes = with_edge(pair, edge + total(modifiers, EDGE))
    rolled = tuple(Die(size, (dice.roll(size),)) for size in sizes)
    return Roll(skill, rolled, modifiers=modifiers, pair=pair)


def set_edge(rolled: Roll, edge: int, dice: Dice) -> Roll:
    """Gives a roll the dice of another edge. Each that it has had keeps its face.

    A die that joins a pushed roll is pushed as often as the others were.
    """
    assert rolled.pair
    spare, after = [*rolled.dice, *(rolled.aside or ())], []
    for size in with_edge(rolled.pair, edge):
        die = next((each for each in spare if each.size == size), None)
        if die:
            spare.remove(die)
        else:
            die = Die(size, (dice.roll(size),))
        while die not in rolled.dice and 2 <= die.face <= 5 and len(die.trail) <= rolled.pushes:
            die = Die(size, (*die.trail, dice.roll(size)))
        after.append(die)
    return replace(rolled, dice=tuple(after), aside=tuple(spare))


def push_limit(*, npc: bool, replicant: bool) -> int:
    return 0 if npc else 2 if replicant else 1


def check_push(rolled: Roll, limit: int) -> None:
    if rolled.pushes >= limit:
        raise Refusal(_NO_MORE_PUSHES[limit])
    if not rolled.ways_to_push:
        raise Refusal("A push could reroll none of those dice.")


def push_roll(rolled: Roll, risked: tuple[int, ...], limit: int, dice: Dice) -> Roll:
    """Rerolls each 2–5, and the successful dice whose indexes are in `risked`."""
    check_push(rolled, limit)
    if risked not in rolled.ways_to_push:
        raise Refusal("Those dice have changed. Press Push again.")
    after = (
        Die(die.size, (*die.trail, dice.roll(die.size)))
        if 2 <= die.face <= 5 or at in risked
        else die
        for at, die in enumerate(rolled.dice)
    )
    return replace(rolled, dice=tuple(after), pushes=rolled.pushes + 1)
