"""The syntax tree of a formula."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import product
from typing import Literal, TypeAlias

Relation = Literal["=", "≠", "≥", "≤"]
# Exploding, exploding once, compounding (added to the first die), or penetrating (each 1 lower).
Explosion = Literal["!", "!o", "!!", "!p"]


@dataclass(frozen=True)
class Match:
    """A condition on a value, such as 7 or more."""

    relation: Relation
    number: int

    def __contains__(self, value: int) -> bool:
        if self.relation in "=≠":
            return (value == self.number) == (self.relation == "=")
        return value >= self.number if self.relation == "≥" else value <= self.number


def matches_any(value: int, matches: Sequence[Match]) -> bool:
    return any(value in match for match in matches)


@dataclass(frozen=True)
class KeepDrop:
    """Keeps or drops so many of the highest or lowest values, or those that match."""

    keep: bool
    which: int | Match
    lowest: bool = False


@dataclass(frozen=True)
class Scoring:
    """How rolled values make a total: keeps and drops, then a sum or, with `success`, a count."""

    keep_drops: tuple[KeepDrop, ...] = ()
    success: Match | None = None
    failure: Match | None = None


@dataclass(frozen=True)
class Pool:
    """Dice of one sort. Each is rerolled, explodes and is held to its bounds, in that order."""

    count: int
    # A number of sides, "F" for Fate dice, or such as "66" for a die for each digit.
    sides: int | str
    rerolls: tuple[Match, ...] = ()
    once: bool = False
    explodes: tuple[Match, ...] = ()
    explosion: Explosion = "!"
    least: int | None = None
    most: int | None = None
    scoring: Scoring = Scoring()

    @property
    def faces(self) -> Sequence[int]:
        if isinstance(self.sides, int):
            return range(1, max(1, self.sides) + 1)
        return (-1, 0, 1) if self.sides == "F" else _digit_faces(self.sides)


@cache
def _digit_faces(digits: str) -> tuple[int, ...]:
    each = ("123456789"[: int(digit)] for digit in digits)
    return tuple(int("".join(faces)) for faces in product(*each))


@dataclass(frozen=True)
class Group:
    """Several totals, which are kept, dropped and counted as dice are."""

    parts: tuple["Node", ...]
    scoring: Scoring = Scoring()


@dataclass(frozen=True)
class Chain:
    """A sum, or a product, worked from left to right. Each later part has its sign."""

    parts: tuple["Node", ...]
    signs: tuple[str, ...]

    @property
    def is_sum(self) -> bool:
        return self.signs[0] in "+-"


@dataclass(frozen=True)
class Call:
    """`floor`, `ceil`, `round`, `abs`, or `-` for a negative."""

    name: str
    part: "Node"


Node: TypeAlias = Decimal | Pool | Group | Chain | Call


@dataclass(frozen=True)
class Formula:
    """What is rolled, how many times, and what its total has to match, if anything."""

    node: Node
    times: int = 1
    target: Match | None = None


@dataclass(frozen=True)
class Request:
    """Everything typed into /roll: its formulas and its note."""

    formulas: tuple[Formula, ...]
    note: str


def children(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Call):
        return (node.part,)
    return node.parts if isinstance(node, Chain | Group) else ()


def walk(node: Node) -> Iterator[Node]:
    """Yields a node and all within it, in written order."""
    yield node
    for part in children(node):
        yield from walk(part)


def find_pools(node: Node) -> list[Pool]:
    return [each for each in walk(node) if isinstance(each, Pool)]


def is_count(node: Node) -> bool:
    """Returns whether all of its dice count successes."""
    if isinstance(node, Pool | Group) and node.scoring.success:
        return True
    rolled = [part for part in children(node) if find_pools(part)]
    return bool(rolled) and all(map(is_count, rolled))
