"""Sums of dice and numbers, such as `4d6kh3 + 2`."""

import re
from dataclasses import dataclass

from rules.dice import Dice
from rules.errors import Refusal, within
from rules.text import Text, bounded, fold, quote, say, sentences, whole_number

LENGTH_LIMIT = 200
DICE_LIMIT = 1000
SIDES_LIMIT = 1000
NUMBER_LIMIT = 1_000_000

_HOW_MANY = say("The number of dice")
_TERM = re.compile(
    r" ?(?P<sign>[+-]?) ?"
    r"(?:(?P<count>[0-9]*) ?d(?P<sides>[0-9]+|%)(?: ?k(?P<end>[hl]?)(?P<keep>[0-9]*))?"
    r"|(?P<number>[0-9]+))"
)


@dataclass(frozen=True)
class Term:
    """`count` dice or, with no sides, the number `count`."""

    negative: bool
    count: int
    sides: int = 0
    keep: int | None = None
    lowest: bool = False

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep else ""
        return f"{self.count}d{self.sides}{keep}" if self.sides else str(self.count)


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
    source = fold(bounded(say("Dice"), text, LENGTH_LIMIT))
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


def _parse_term(match: re.Match[str]) -> Term:
    negative = match["sign"] == "-"

    def number(what: Text, text: str, low: int, high: int) -> int:
        if len(text) > 9:
            raise Refusal("{what} must be from {low:,} to {high:,}.", what=what, low=low, high=high)
        return within(what, whole_number(what, text), low, high)

    if match["number"]:
        return Term(negative, number(say("A number"), match["number"], 0, NUMBER_LIMIT))
    count = number(_HOW_MANY, match["count"] or "1", 1, DICE_LIMIT)
    sides = number(say("A die's sides"), match["sides"].replace("%", "100"), 1, SIDES_LIMIT)
    keep = None
    if match["keep"] is not None:
        keep = number(say("The dice kept"), match["keep"] or "1", 1, count)
    return Term(negative, count, sides, keep, match["end"] == "l")


def roll(terms: tuple[Term, ...], dice: Dice) -> tuple[Rolled, ...]:
    rolled = []
    for term in terms:
        faces = tuple(dice.roll(term.sides) for _ in range(term.count)) if term.sides else ()
        best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=not term.lowest)
        rolled.append(Rolled(term, faces, frozenset(best_first[term.keep or len(faces) :])))
    return tuple(rolled)


def written(terms: tuple[Term, ...]) -> str:
    return "".join(f"{'−' if term.negative else '+'}{term}" for term in terms).removeprefix("+")
