"""The source of every roll."""

import secrets
from typing import Protocol


class Dice(Protocol):
    """A source of rolls. They are drawn in the order that a card shows them."""

    def roll(self, sides: int) -> int:
        """Returns a face from 1 to `sides`."""


class SystemDice:
    """Fair dice from the operating system's random source."""

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1
