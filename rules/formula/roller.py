"""Rolling formulas. Each die is settled before the next is thrown."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from rules.dice import Dice
from rules.errors import Refusal
from rules.formula.limits import THROWS_LIMIT, TOTAL_LIMIT
from rules.formula.printer import spelled
from rules.formula.tree import (
    Call,
    Chain,
    Cut,
    Formula,
    Group,
    Match,
    Node,
    Pool,
    Sieve,
    among,
    is_count,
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
    # It was rerolled, or cut.
    dropped: bool = False
    exploded: bool = False
    # 1 for a success, and -1 for a failure.
    score: int = 0


@dataclass(frozen=True)
class Handful:
    """The dice of one pool, under its spelling."""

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


def roll(formulas: Sequence[Formula], dice: Dice) -> tuple[Result, ...]:
    roller = _Roller(dice)
    return tuple(roller.result(formula) for formula in formulas for _ in range(formula.times))


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self._dice, self._throws = dice, 0
        self._handfuls: list[Handful] = []

    def result(self, formula: Formula) -> Result:
        self._handfuls = []
        total = math.floor(self._value(formula.node, exact=False))
        passed = total in formula.target if formula.target else None
        return Result(total, tuple(self._handfuls), is_count(formula.node), passed)

    def _value(self, node: Node, *, exact: bool, sign: str = "") -> Fraction:
        """`exact` leaves the rounding to a function further out. `sign` is only for show."""
        match node:
            case Decimal():
                return Fraction(node)
            case Chain():
                return self._chain(node, exact=exact)
            case Call("-", part):
                return -self._value(part, exact=exact, sign="-")
            case Call("abs", part):
                return abs(self._value(part, exact=exact))
            case Call(name, part):
                return Fraction(_ROUNDINGS[name](self._value(part, exact=True)))
            case Group():
                dice = [Die(math.floor(self._value(part, exact=False))) for part in node.parts]
            case Pool():
                dice = [die for _ in range(node.count) for die in self._settle(node)]
        dice = _sifted(dice, node.sieve)
        if dice:
            self._handfuls.append(Handful("−" * (sign == "-") + spelled(node), tuple(dice)))
        counted = node.sieve.success
        return Fraction(sum(d.score if counted else d.face for d in dice if not d.dropped))

    def _chain(self, chain: Chain, *, exact: bool) -> Fraction:
        total = self._value(chain.parts[0], exact=exact)
        for sign, part in zip(chain.signs, chain.parts[1:], strict=True):
            value = self._value(part, exact=exact, sign=sign)
            if sign == "/" and not value:
                raise Refusal(f"{spelled(chain)} divides by zero.")
            total = _SIGNS[sign](total, value)
            if not (exact or chain.is_sum):
                total = Fraction(math.floor(total))
            if abs(total) > TOTAL_LIMIT:
                raise Refusal(f"A total can be {TOTAL_LIMIT:,} at most.")
        return total

    def _throw(self, pool: Pool) -> int:
        self._throws += 1
        if self._throws > THROWS_LIMIT:
            raise Refusal(f"Those dice were still going after {THROWS_LIMIT:,} throws.")
        if pool.sides == "66":
            return 10 * self._dice.roll(6) + self._dice.roll(6)
        return pool.faces[self._dice.roll(len(pool.faces)) - 1]

    def _run(self, pool: Pool) -> Iterator[Die]:
        """One die, its rerolls, and the dice that it explodes into."""
        first = exploded = True
        while exploded:
            face = self._throw(pool)
            while among(face, pool.rerolls):
                yield Die(face, dropped=True)
                face = self._throw(pool)
                if pool.once:
                    break
            exploded = among(face, pool.explodes) and (first or pool.explosion != "!o")
            lowered = pool.explosion == "!p" and not first
            yield Die(face - lowered, (face,) * lowered, exploded=exploded)
            first = False

    def _settle(self, pool: Pool) -> list[Die]:
        run = list(self._run(pool))
        faces = tuple(die.face for die in run if not die.dropped)
        if pool.explosion == "!!" and faces[1:]:
            run = [*(die for die in run if die.dropped), Die(sum(faces), faces)]
        return [die if die.dropped else _held(die, pool) for die in run]


def _held(die: Die, pool: Pool) -> Die:
    value = die.face if pool.least is None else max(die.face, pool.least)
    value = value if pool.most is None else min(value, pool.most)
    return die if value == die.face else replace(die, face=value, behind=die.behind or (die.face,))


def _sifted(dice: list[Die], sieve: Sieve) -> list[Die]:
    for cut in sieve.cuts:
        gone = _cut_out({at: die.face for at, die in enumerate(dice) if not die.dropped}, cut)
        dice = [replace(die, dropped=True) if at in gone else die for at, die in enumerate(dice)]
    if success := sieve.success:
        failures = [sieve.failure] if sieve.failure else []
        scores = ((die.face in success) - among(die.face, failures) for die in dice)
        dice = [d if d.dropped else replace(d, score=s) for d, s in zip(dice, scores, strict=True)]
    return dice


def _cut_out(values: dict[int, int], cut: Cut) -> set[int]:
    if isinstance(cut.which, Match):
        named = {at for at, value in values.items() if value in cut.which}
    else:
        named = set(sorted(values, key=values.__getitem__, reverse=not cut.lowest)[: cut.which])
    return values.keys() - named if cut.keep else named
