"""Estimates the cost of exact odds before they are computed, in hands of dice visited."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from math import comb
from typing import NamedTuple, Self

from rules.lanerunner.check import Setup

# Called between the passes of a computation, so that a long one can yield to other work.
PAUSE: ContextVar[Callable[[], None]] = ContextVar("pause", default=lambda: None)


class DicePool(NamedTuple):
    """What decides a roll's odds. Equal pools are computed once."""

    dice: int
    target: int
    rerolls: int
    forced: int

    @classmethod
    def of(cls, setup: Setup, tokens: int) -> Self:
        return cls(setup.pool, setup.target, setup.rerolls + tokens, setup.forced)


def _count_hands(dice: int) -> int:
    return comb(dice + 3, 3)


def cost_of_odds(pools: Iterable[DicePool]) -> int:
    """Returns the cost of the pools' odds: a pass over the hands for each die and each reroll."""
    return sum(
        comb(dice + 4, 4) + _count_hands(dice) * (rerolls + min(forced, dice) // 2)
        for dice, _, rerolls, forced in set(pools)
    )


def cost_of_combining(rollers: Iterable[Sequence[DicePool]]) -> int:
    """Returns the cost of adding up several rollers, each of whom rolls one of their pools."""
    largest = [max(pools) for pools in rollers]
    totals = sum(2 * pool.dice + 1 for pool in largest)
    # Each die thrown lengthens the numbers that are multiplied. The divisors are measured.
    length = sum((pool.dice + pool.rerolls + min(pool.forced, pool.dice)) ** 2 for pool in largest)
    return totals**2 // 25 + totals**2 * length // 500_000


def cost_of_advice(dice: int, rerolls: int) -> int:
    # A reroll turns one die into any of the others, so few rerolls reach few hands.
    return rerolls * min(_count_hands(dice), 4 * _count_hands(rerolls))
