"""Saves, and deciding whether one is called for."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from rules.circumstances.modifiers import Modifiers, describe_modifiers
from rules.dice import Dice, Replay
from rules.errors import Refusal
from rules.hardware.attributes import Attribute
from rules.hardware.effects import DIALS, SAVE
from rules.hardware.labels import POOLS
from rules.text import N_, Argument, Text, fold, join, listing, quote, say, sentences
from rules.vocabulary import Vocabulary, synonyms

SIDES = 20
Difficulty = Literal["easy", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "hard")
_BY_EASE: dict[int, Difficulty | None] = {1: "easy", 0: None, -1: "hard"}
_NAMES = {
    "agility": "agl",
    "body": "bod",
    "control": "ctr",
    **{a.value: a.value for a in Attribute},
}
_WORDS = Vocabulary(
    *POOLS, N_("{attribute} save"), synonyms("save"), synonyms("easy"), synonyms("hard")
)


def format_name(attribute: Attribute, difficulty: Difficulty | None) -> Text:
    """Returns a save's name, such as “Hard AGL save”."""
    if difficulty == "easy":
        return say("Easy {attribute} save", attribute=attribute)
    if difficulty == "hard":
        return say("Hard {attribute} save", attribute=attribute)
    return say("{attribute} save", attribute=attribute)


def read(text: str) -> tuple[Attribute, Difficulty | None]:
    """Reads a typed save, such as `AGL`, `hard body` or `CTR save (Easy)`."""
    said = fold(_WORDS.english(text[:100]))
    words = [word for word in re.split(r"[\s(),.*_-]+", said) if word not in ("", "save")]
    graded = [how for how in DIFFICULTIES if how in words]
    rest = [word for word in words if word not in graded]
    if len(rest) != 1 or rest[0] not in _NAMES:
        raise Refusal(
            "I cannot read {typed} as a save. Write AGL, BOD or CTR, or Hard AGL.",
            typed=quote(text),
        )
    # Easy and Hard cancel.
    return Attribute(_NAMES[rest[0]]), graded[0] if len(graded) == 1 else None


def passes(face: int, score: int) -> bool:
    return face == 1 or (face != SIDES and face <= score)


def chance(score: int, difficulty: Difficulty | None = None) -> Fraction:
    once = Fraction(sum(passes(face, score) for face in range(1, SIDES + 1)), SIDES)
    return {None: once, "easy": 1 - (1 - once) ** 2, "hard": once**2}[difficulty]


@dataclass(frozen=True)
class Save:
    score: int
    # Empty if the save failed without a roll.
    faces: tuple[int, ...]
    difficulty: Difficulty | None = None
    # The circumstances that went into its difficulty.
    modifiers: Modifiers = ()
    # Once the Admin has adjusted it, every face that it has shown.
    shown: tuple[int, ...] = ()

    @property
    def ease(self) -> int:
        return next(n for n, difficulty in _BY_EASE.items() if difficulty == self.difficulty)

    @property
    def working(self) -> Text:
        """A sentence on where its difficulty came from, if circumstances or the Admin set it."""
        adjusted = say("adjusted by the Admin") if self.shown else ""
        sources = join(" · ", [*describe_modifiers(self.modifiers, DIALS), adjusted])
        return sources and say("({working})", working=sources)

    @property
    def kept(self) -> int:
        return max(self.faces) if self.difficulty == "hard" else min(self.faces)

    @property
    def passed(self) -> bool:
        return bool(self.faces) and passes(self.kept, self.score)

    @property
    def verdict(self) -> Text:
        return say("Success") if self.passed else say("Failure")

    @property
    def kept_text(self) -> Argument:
        return say("a natural {n}", n=self.kept) if self.kept in (1, SIDES) else self.kept

    def tell(self, name: Text, result: Text = "") -> Text:
        """Returns a sentence on the roll of the save so named, and its result or else verdict."""
        return sentences(self._tell_faces(name, result or self.verdict), self.working)

    def _tell_faces(self, name: Text, result: Text) -> Text:
        if not self.faces:
            return say("{save} is not rolled: {result}.", save=name, result=result)
        if self.difficulty is None:
            return say(
                "{save} rolls {face}: {result}.", save=name, face=self.kept_text, result=result
            )
        return say(
            "{save} rolls {faces}, and keeps {face}: {result}.",
            save=name,
            faces=listing(self.faces),
            face=self.kept_text,
            result=result,
        )


def net_difficulty(difficulty: Difficulty | None, modifiers: Modifiers) -> Difficulty | None:
    """Returns a save's difficulty in its circumstances. Neither stacks, and the two cancel."""
    given = (_BY_EASE.get(each.n) for each in modifiers if each.sort == SAVE and not each.waived)
    found = set(filter(None, (difficulty, *given)))
    return found.pop() if len(found) == 1 else None


def roll(
    score: int, dice: Dice, difficulty: Difficulty | None = None, modifiers: Modifiers = ()
) -> Save:
    difficulty = net_difficulty(difficulty, modifiers)
    faces = tuple(dice.roll(SIDES) for _ in range(2 if difficulty else 1))
    return Save(score, faces, difficulty, modifiers)


def adjust(rolled: Save, ease: int, dice: Dice) -> Save:
    """Makes a save Easy, Hard or neither. It rolls a second die only if it has never had one."""
    again = Replay(((SIDES, face) for face in rolled.shown or rolled.faces), dice)
    after = roll(rolled.score, again, _BY_EASE[ease])
    return replace(after, modifiers=rolled.modifiers, shown=tuple(face for _, face in again.faces))


def judge_task(
    time: bool, tools: bool, training: bool
) -> Literal["impossible", "save", "automatic"]:
    met = time + tools + training
    return "automatic" if met == 3 else "save" if met == 2 else "impossible"
