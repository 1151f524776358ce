"""Rolls formulas. Each die's rerolls and explosions are thrown before the next die."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from rules.dice import Dice
from rules.errors import Refusal
from rules.expression import roll_digits
from rules.formula.limits import THROWS_LIMIT, TOTAL_LIMIT
from rules.formula.printer import format_node
from rules.formula.tree import (
    Call,
    Chain,
    Formula,
    Group,
    KeepDrop,
    Match,
    Node,
    Pool,
    Scoring,
    is_count,
    matches_any,
)

_SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_ROUNDINGS: dict[str, Callable[[Fraction], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
}


@dataclass(frozen=True)
class Die:
    """One die, or one total in a group."""

    face: int
    # What was thrown, if the face was compounded, lowered or held to a bound.
    behind: tuple[int, ...] = ()
    # It was rerolled, or left out by a keep or a drop.
    dropped: bool = False
    exploded: bool = False
    # 1 for a success, and -1 for a failure.
    score: int = 0


@dataclass(frozen=True)
class Handful:
    """The dice of one pool, with the pool as it is written."""

    written: str
    dice: tuple[Die, ...]


@dataclass(frozen=True)
class Result:
    total: int
    handfuls: tuple[Handful, ...] = ()
    # Whether the total is a number of successes.
    counted: bool = False
    # Whether it matched its target, if it had one.
    passed: bool | None = None


def roll_formulas(formulas: Sequence[Formula], dice: Dice) -> tuple[Result, ...]:
    roller = _Roller(dice)
    return tuple(roller.result(formula) for formula in formulas for _ in range(formula.times))


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self._dice, self._throws = dice, 0
        self._handfuls: list[Handful] = []

    def result(self, formula: Formula) -> Result:
        self._handfuls = []
        total = math.floor(self._evaluate(formula.node, exact=False))
        passed = total in formula.target if formula.target else None
        return Result(total, tuple(self._handfuls), is_count(formula.node), passed)

    def _evaluate(self, node: Node, *, exact: bool, sign: str = "") -> Fraction:
        """Rolls a node. `exact` leaves rounding to an outer function. `sign` is only for show."""
        match node:
            case Decimal():
                return Fraction(node)
            case Chain():
                return self._evaluate_chain(node, exact=exact)
            case Call("-", part):
                return -self._evaluate(part, exact=exact, sign="-")
            case Call("abs", part):
                return abs(self._evaluate(part, exact=exact))
            case Call(name, part):
                return Fraction(_ROUNDINGS[name](self._evaluate(part, exact=True)))
            case Group():
                dice = [Die(math.floor(self._evaluate(part, exact=False))) for part in node.parts]
            case Pool():
                dice = [die for _ in range(node.count) for die in self._roll_die(node)]
        dice = _apply_scoring(dice, node.scoring)
        if dice:
            self._handfuls.append(Handful("−" * (sign == "-") + format_node(node), tuple(dice)))
        counted = node.scoring.success
        return Fraction(sum(d.score if counted else d.face for d in dice if not d.dropped))

    def _evaluate_chain(self, chain: Chain, *, exact: bool) -> Fraction:
        total = self._evaluate(chain.parts[0], exact=exact)
        for sign, part in zip(chain.signs, chain.parts[1:], strict=True):
            value = self._evaluate(part, exact=exact, sign=sign)
            if sign == "/" and not value:
                raise Refusal("{dice} divides by zero.", dice=format_node(chain))
            total = _SIGNS[sign](total, value)
            if not (exact or chain.is_sum):
                total = Fraction(math.floor(total))
            if abs(total) > TOTAL_LIMIT:
                raise Refusal("A total can be {limit:,} at most.", limit=TOTAL_LIMIT)
        return total

    def _throw(self, pool: Pool) -> int:
        self._throws += 1
        if self._throws > THROWS_LIMIT:
            raise Refusal("Those dice were still going after {limit:,} throws.", limit=THROWS_LIMIT)
        if isinstance(pool.sides, str) and pool.sides != "F":
            return roll_digits(pool.sides, self._dice)
        return pool.faces[self._dice.roll(len(pool.faces)) - 1]

    def _throw_sequence(self, pool: Pool) -> Iterator[Die]:
        """Yields one die, its rerolls, and the dice that it explodes into."""
        first = exploded = True
        while exploded:
            face = self._throw(pool)
            while matches_any(face, pool.rerolls):
                yield Die(face, dropped=True)
                face = self._throw(pool)
                if pool.once:
                    break
            exploded = matches_any(face, pool.explodes) and (first or pool.explosion != "!o")
            lowered = pool.explosion == "!p" and not first
            yield Die(face - lowered, (face,) * lowered, exploded=exploded)
            first = False

    def _roll_die(self, pool: Pool) -> list[Die]:
        run = list(self._throw_sequence(pool))
        faces = tuple(die.face for die in run if not die.dropped)
        if pool.explosion == "!!" and faces[1:]:
            run = [*(die for die in run if die.dropped), Die(sum(faces), faces)]
        return [die if die.dropped else _clamp(die, pool) for die in run]


def _clamp(die: Die, pool: Pool) -> Die:
    value = die.face if pool.least is None else max(die.face, pool.least)
    value = value if pool.most is None else min(value, pool.most)
    return die if value == die.face else replace(die, face=value, behind=die.behind or (die.face,))


def _apply_scoring(dice: list[Die], scoring: Scoring) -> list[Die]:
    for keep_drop in scoring.keep_drops:
        gone = _dropped_positions(
            {at: die.face for at, die in enumerate(dice) if not die.dropped}, keep_drop
        )
        dice = [replace(die, dropped=True) if at in gone else die for at, die in enumerate(dice)]
    if success := scoring.success:
        failures = [scoring.failure] if scoring.failure else []
        scores = ((die.face in success) - matches_any(die.face, failures) for die in dice)
        dice = [d if d.dropped else replace(d, score=s) for d, s in zip(dice, scores, strict=True)]
    return dice


def _dropped_positions(values: dict[int, int], keep_drop: KeepDrop) -> set[int]:
    if isinstance(keep_drop.which, Match):
        named = {at for at, value in values.items() if value in keep_drop.which}
    else:
        named = set(
            sorted(values, key=values.__getitem__, reverse=not keep_drop.lowest)[: keep_drop.which]
        )
    return values.keys() - named if keep_drop.keep else named
