"""Saves, and deciding whether one is called for."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.dice import Dice
from rules.errors import Refusal
from rules.hardware.attributes import Attribute
from rules.text import fold, quote

SIDES = 20
Difficulty = Literal["easy", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "hard")
_NAMES = {
    "agility": "agl",
    "body": "bod",
    "control": "ctr",
    **{a.value: a.value for a in Attribute},
}


def format_name(attribute: Attribute, difficulty: Difficulty | None) -> str:
    """Returns a save's name, such as “Hard AGL save”."""
    return f"{(difficulty or '').title()} {attribute.name} save".strip()


def read(text: str) -> tuple[Attribute, Difficulty | None]:
    """Reads a typed save, such as `AGL`, `hard body` or `CTR save (Easy)`."""
    words = [
        word for word in re.split(r"[\s(),.*_]+", fold(text[:100])) if word not in ("", "save")
    ]
    graded = [how for how in DIFFICULTIES if how in words]
    rest = [word for word in words if word not in graded]
    if len(rest) != 1 or rest[0] not in _NAMES:
        raise Refusal(f"I cannot read {quote(text)} as a save. Write AGL, BOD or CTR, or Hard AGL.")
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

    @property
    def kept(self) -> int:
        return max(self.faces) if self.difficulty == "hard" else min(self.faces)

    @property
    def passed(self) -> bool:
        return bool(self.faces) and passes(self.kept, self.score)

    @property
    def verdict(self) -> str:
        return "Success" if self.passed else "Failure"

    def __str__(self) -> str:
        if not self.faces:
            return "is not rolled"
        natural = f"a natural {self.kept}" if self.kept in (1, SIDES) else self.kept
        if self.difficulty is None:
            return f"rolls {natural}"
        return f"rolls {self.faces[0]} and {self.faces[1]}, and keeps {natural}"


def roll(score: int, dice: Dice, difficulty: Difficulty | None = None) -> Save:
    return Save(score, tuple(dice.roll(SIDES) for _ in range(2 if difficulty else 1)), difficulty)


def judge_task(
    time: bool, tools: bool, training: bool
) -> Literal["impossible", "save", "automatic"]:
    met = time + tools + training
    return "automatic" if met == 3 else "save" if met == 2 else "impossible"
