"""The limits on a roll's size, most of which are checked before any die is thrown."""

from collections.abc import Sequence
from decimal import Decimal

from rules.errors import Refusal, within
from rules.expression import DICE_LIMIT
from rules.formula.printer import format_node
from rules.formula.tree import Formula, Pool, find_pools, matches_any
from rules.text import Text, say

RESULTS_LIMIT = 20
DEPTH_LIMIT = 10
# Throws, with rerolls and explosions: on average, and whatever the luck.
LIKELY_THROWS_LIMIT = 3000
THROWS_LIMIT = 10_000
TOTAL_LIMIT = 10**12


def parse_number(what: Text, text: str, low: int, high: int) -> Decimal:
    """Parses a number of any length, and refuses one outside the limits."""
    value = Decimal(text)
    if not low <= value <= high:
        raise Refusal("{what} must be from {low:,} to {high:,}.", what=what, low=low, high=high)
    if value != round(value, 6):
        raise Refusal("{what} can have 6 decimal places at most.", what=what)
    return value


def check_limits(formulas: Sequence[Formula]) -> None:
    within(say("The number of results"), sum(each.times for each in formulas), 1, RESULTS_LIMIT)
    thrown = [
        (each.times * pool.count, pool) for each in formulas for pool in find_pools(each.node)
    ]
    within(say("The number of dice"), sum(count for count, _ in thrown), 0, DICE_LIMIT)
    if sum(count * _expected_throws(pool) for count, pool in thrown if count) > LIKELY_THROWS_LIMIT:
        raise Refusal(
            "That would take more than {limit:,} throws. Roll fewer dice, or "
            "reroll or explode fewer faces.",
            limit=LIKELY_THROWS_LIMIT,
        )


def _expected_throws(pool: Pool) -> float:
    """Returns an upper bound on the average throws of one die. Refuses one that never ends."""
    if not (pool.rerolls or pool.explodes):
        return 1
    faces = pool.faces
    standing = [face for face in faces if pool.once or not matches_any(face, pool.rerolls)]
    quiet = [
        face for face in standing if pool.explosion == "!o" or not matches_any(face, pool.explodes)
    ]
    if not standing:
        raise Refusal(
            "{dice} would never end, since every face is rerolled.", dice=format_node(pool)
        )
    if not quiet:
        raise Refusal("{dice} would never end, since every face explodes.", dice=format_node(pool))
    twice = (2 if pool.once else 1) * (2 if pool.explosion == "!o" else 1)
    return twice * len(faces) / len(quiet)
