"""Sums of dice and numbers, such as `4d6kh3 + 2`."""

import re
from dataclasses import dataclass

from rules.dice import Dice
from rules.errors import Refusal, within
from rules.text import Text, bounded, english_dice, fold, quote, say, sentences, whole_number

LENGTH_LIMIT = 200
DICE_LIMIT = 1000
SIDES_LIMIT = 1000
NUMBER_LIMIT = 1_000_000
DIGITS_LIMIT = 4
# What follows the d. A number in brackets is always one die's sides.
SIDES = r"[0-9]+|%|\([0-9]+\)"

_HOW_MANY = say("The number of dice")
_TERM = re.compile(
    r" ?(?P<sign>[+-]?) ?"
    rf"(?:(?P<count>[0-9]*) ?d(?P<sides>{SIDES})(?: ?k(?P<end>[hl]?)(?P<keep>[0-9]*))?"
    r"|(?P<number>[0-9]+))"
)


def is_by_digits(sides: int | str) -> bool:
    """Returns whether such a die is one die for each digit, as the d66 and d888 of tables are."""
    return bool(re.fullmatch(r"0*([3468])\1+", str(sides)))


def parse_sides(typed: str, least: int = 1) -> tuple[int, bool]:
    """Returns the number after a d, and whether it is rolled by digits."""
    digits = typed.replace("%", "100").strip("()").lstrip("0")
    if not is_by_digits(typed):
        return _parse_number(say("A die's sides"), digits or "0", least, SIDES_LIMIT), False
    if len(digits) > DIGITS_LIMIT:
        raise Refusal("A roll such as d66 or d666 can have {n} digits at most.", n=DIGITS_LIMIT)
    return int(digits), True


def format_sides(sides: int) -> str:
    """Writes the sides of one die, in brackets if they would otherwise be rolled by digits."""
    return f"({sides})" if is_by_digits(sides) else str(sides)


def roll_digits(sides: int | str, dice: Dice) -> int:
    """Rolls a die for each digit, from the left."""
    return int("".join(str(dice.roll(int(digit))) for digit in str(sides)))


@dataclass(frozen=True)
class Term:
    """`count` dice or, with no sides, the number `count`."""

    negative: bool
    count: int
    sides: int = 0
    keep: int | None = None
    lowest: bool = False
    by_digits: bool = False

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep else ""
        sides = self.sides if self.by_digits else format_sides(self.sides)
        return f"{self.count}d{sides}{keep}" if self.sides else str(self.count)

    def throw(self, dice: Dice) -> int:
        return roll_digits(self.sides, dice) if self.by_digits else dice.roll(self.sides)


@dataclass(frozen=True)
class Rolled:
    term: Term
    faces: tuple[int, ...] = ()
    dropped: frozenset[int] = frozenset()

    @property
    def total(self) -> int:
        kept = sum(face for at, face in enumerate(self.faces) if at not in self.dropped)
        return (kept if self.term.sides else self.term.count) * (-1 if self.term.negative else 1)


def parse(text: str) -> tuple[Term, ...]:
    source = english_dice(fold(bounded(say("Dice"), text, LENGTH_LIMIT)))
    terms: list[Term] = []
    position = 0
    while position < len(source) or not terms:
        match = _TERM.match(source, position)
        if match is None or (terms and not match["sign"]):
            unread = say("I cannot read {typed}.", typed=quote(source[position:])) if source else ""
            advice = say("Write dice and numbers, such as 2d6 + 1, d20 − 2 or 4d6kh3.")
            raise Refusal(sentences(unread, advice))
        terms.append(_parse_term(match))
        position = match.end()
    within(_HOW_MANY, sum(term.count for term in terms if term.sides), 0, DICE_LIMIT)
    return tuple(terms)


def _parse_number(what: Text, text: str, low: int, high: int) -> int:
    if len(text) > 9:
        raise Refusal("{what} must be from {low:,} to {high:,}.", what=what, low=low, high=high)
    return within(what, whole_number(what, text), low, high)


def _parse_term(match: re.Match[str]) -> Term:
    negative = match["sign"] == "-"
    if match["number"]:
        return Term(negative, _parse_number(say("A number"), match["number"], 0, NUMBER_LIMIT))
    count = _parse_number(_HOW_MANY, match["count"] or "1", 1, DICE_LIMIT)
    sides, by_digits = parse_sides(match["sides"])
    keep = None
    if match["keep"] is not None:
        keep = _parse_number(say("The dice kept"), match["keep"] or "1", 1, count)
    return Term(negative, count, sides, keep, match["end"] == "l", by_digits)


def roll(terms: tuple[Term, ...], dice: Dice) -> tuple[Rolled, ...]:
    rolled = []
    for term in terms:
        faces = tuple(term.throw(dice) for _ in range(term.count)) if term.sides else ()
        best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=not term.lowest)
        rolled.append(Rolled(term, faces, frozenset(best_first[term.keep or len(faces) :])))
    return tuple(rolled)


def written(terms: tuple[Term, ...]) -> str:
    return "".join(f"{'−' if term.negative else '+'}{term}" for term in terms).removeprefix("+")
