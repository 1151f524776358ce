"""Explains in words how a formula was read."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from rules.expression import is_by_digits
from rules.formula.tree import Call, Chain, Formula, Group, KeepDrop, Match, Pool, Scoring, walk
from rules.text import Notation, Text, full_stop, join, listing, minus, say, unfilled

# A step of a roll: as it opens a sentence, and as it follows another.
_Step = tuple[Text, Text]

_BY_DIGITS = {
    2: unfilled("Two d{n}, as tens and units"),
    3: unfilled("Three d{n}, as hundreds, tens and units"),
    4: unfilled("Four d{n}, as thousands, hundreds, tens and units"),
}


def explain_formulas(formulas: Sequence[Formula]) -> tuple[Text, ...]:
    """Returns a sentence for each part that another bot might read another way."""
    return tuple(dict.fromkeys(line for formula in formulas for line in _explain_formula(formula)))


def _explain_formula(formula: Formula) -> Iterator[Text]:
    nodes = list(walk(formula.node))
    for node in nodes:
        if isinstance(node, Pool | Group) and (steps := _explain_dice(node)):
            yield full_stop(join("; ", steps))
        if isinstance(node, Pool) and _could_be_digits(node.sides):
            tens, units = divmod(int(node.sides), 10)
            yield say(
                "A d{n} has {n} sides. For tens and units, write {dice}.",
                n=node.sides,
                dice=Notation(f"d{tens}×10+d{units}"),
            )
    fractional = any(
        "/" in node.signs if isinstance(node, Chain) else isinstance(node, Decimal) and node % 1
        for node in nodes
    )
    if fractional and not any(isinstance(n, Call) and n.name not in ("-", "abs") for n in nodes):
        yield say("Rounded down.")
    if formula.target and formula.target.relation == "≠":
        yield say("The total needs to be anything but {n:-}.", n=formula.target.number)
    elif formula.target:
        yield say("The total needs to be {n}.", n=_describe(formula.target))


def _could_be_digits(sides: int | str) -> bool:
    """Returns whether it is such as a d36, which is one die to bots and two in some tables."""
    return bool(re.fullmatch("[3468]{2}", str(sides))) and not is_by_digits(sides)


def _describe(match: Match) -> Text:
    if match.relation == "≠":
        return say("number other than {n:-}", n=match.number)
    if match.relation == "≥":
        return say("{n:-} or more", n=match.number)
    if match.relation == "≤":
        return say("{n:-} or less", n=match.number)
    return minus(match.number)


def _describe_any(matches: Sequence[Match]) -> Text:
    # A list of one would read the same, and take more room to store.
    return listing(map(_describe, matches), "or") if matches[1:] else _describe(matches[0])


def _describe_die(sides: str) -> Text:
    if sides == "F":
        return say("Each die is −1, 0 or +1")
    return _BY_DIGITS[len(sides)](n=int(sides[0]))


def _explain_dice(node: Pool | Group) -> list[Text]:
    sides = node.sides if isinstance(node, Pool) else 0
    said = [_describe_die(sides)] if isinstance(sides, str) else []
    throwing = list(_throwing(node)) if isinstance(node, Pool) else []
    for opening, later in (*throwing, *_scoring(node.scoring, alone=not (said or throwing))):
        said.append(later if said else opening)
    return said


def _throwing(pool: Pool) -> Iterator[_Step]:
    if pool.rerolls:
        yield _reroll(pool)
    if pool.explodes:
        yield _explosion(pool)
    if (n := pool.least) is not None:
        yield say("A die counts as at least {n}", n=n), say("a die counts as at least {n}", n=n)
    if (n := pool.most) is not None:
        yield say("A die counts as at most {n}", n=n), say("a die counts as at most {n}", n=n)


def _reroll(pool: Pool) -> _Step:
    n = _describe_any(pool.rerolls)
    if pool.once:
        return say("Reroll each {n} once", n=n), say("reroll each {n} once", n=n)
    return (
        say("Reroll each {n} until none is left", n=n),
        say("reroll each {n} until none is left", n=n),
    )


def _explosion(pool: Pool) -> _Step:
    n = _describe_any(pool.explodes)
    match pool.explosion:
        case "!":
            return (
                say("Each {n} adds a die, which can explode too", n=n),
                say("each {n} adds a die, which can explode too", n=n),
            )
        case "!o":
            return (
                say("Each {n} adds one die, which cannot explode", n=n),
                say("each {n} adds one die, which cannot explode", n=n),
            )
        case "!!":
            return (
                say("Each {n} is rolled again and added to the same die", n=n),
                say("each {n} is rolled again and added to the same die", n=n),
            )
        case "!p":
            return (
                say("Each {n} adds a die at −1, which can explode too", n=n),
                say("each {n} adds a die at −1, which can explode too", n=n),
            )


def _scoring(scoring: Scoring, *, alone: bool) -> Iterator[_Step]:
    """Yields the steps that make a total. A step that cannot come first has no opening form."""
    for keep_drop in scoring.keep_drops:
        if isinstance(keep_drop.which, Match):
            n = _describe(keep_drop.which)
            if keep_drop.keep:
                yield say("Keep each {n}", n=n), say("keep each {n}", n=n)
            else:
                yield say("Drop each {n}", n=n), say("drop each {n}", n=n)
        elif not alone:  # On its own, the struck dice say it.
            yield "", _keep_or_drop(keep_drop, keep_drop.which)
    if scoring.success:
        n = _describe(scoring.success)
        yield say("Each {n} is a success", n=n), say("each {n} is a success", n=n)
    if scoring.failure:
        yield "", say("each {n} takes one away", n=_describe(scoring.failure))


def _keep_or_drop(keep_drop: KeepDrop, n: int) -> Text:
    if keep_drop.keep and keep_drop.lowest:
        return say("then keep the lowest {n}", n=n)
    if keep_drop.keep:
        return say("then keep the highest {n}", n=n)
    if keep_drop.lowest:
        return say("then drop the lowest {n}", n=n)
    return say("then drop the highest {n}", n=n)
