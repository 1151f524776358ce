"""Saves, and deciding whether one is called for."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.dice import Dice

SIDES = 20
Difficulty = Literal["easy", "hard"]


def passes(face: int, score: int) -> bool:
    return face == 1 or (face != SIDES and face <= score)


def chance(score: int, difficulty: Difficulty | None = None) -> Fraction:
    once = Fraction(sum(passes(face, score) for face in range(1, SIDES + 1)), SIDES)
    return {None: once, "easy": 1 - (1 - once) ** 2, "hard": once**2}[difficulty]


@dataclass(frozen=True)
class Save:
    score: int
    faces: tuple[int, ...]
    difficulty: Difficulty | None = None

    @property
    def kept(self) -> int:
        return max(self.faces) if self.difficulty == "hard" else min(self.faces)

    @property
    def passed(self) -> bool:
        return passes(self.kept, self.score)

    @property
    def verdict(self) -> str:
        return "Success" if self.passed else "Failure"

    def __str__(self) -> str:
        natural = f"a natural {self.kept}" if self.kept in (1, SIDES) else self.kept
        if self.difficulty is None:
            return f"rolls {natural}"
        return f"rolls {self.faces[0]} and {self.faces[1]}, and keeps {natural}"


def roll(score: int, dice: Dice, difficulty: Difficulty | None = None) -> Save:
    return Save(score, tuple(dice.roll(SIDES) for _ in range(2 if difficulty else 1)), difficulty)


def task(time: bool, tools: bool, training: bool) -> Literal["impossible", "save", "automatic"]:
    met = time + tools + training
    return "automatic" if met == 3 else "save" if met == 2 else "impossible"
