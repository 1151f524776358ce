"""The source of every roll."""

import secrets
from collections.abc import Iterable
from typing import Protocol


class Dice(Protocol):
    """A source of rolls. They are drawn in the order that a card shows them."""

    def roll(self, sides: int) -> int:
        """Returns a face from 1 to `sides`."""


class SystemDice:
    """Fair dice from the operating system's random source."""

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


class Replay:
    """Shows earlier faces again, in order, for a roll that a GM adjusts. It rolls the others.

    Each earlier die is its sides and its face. One whose place a different die takes is skipped.
    """

    def __init__(self, earlier: Iterable[tuple[int, int]], dice: Dice) -> None:
        # Those that it has drawn and those that it has not reached, for a further adjustment.
        self.faces = list(earlier)
        self._dice, self._next = dice, 0

    def roll(self, sides: int) -> int:
        at, self._next = self._next, self._next + 1
        if at >= len(self.faces) or self.faces[at][0] != sides:
            self.faces[at : at + 1] = [(sides, self._dice.roll(sides))]
        return self.faces[at][1]
