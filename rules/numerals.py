"""Recognises the dice, counts and large numbers in typed text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.errors import Refusal
from rules.messages.language import ENGLISH
from rules.remarks import remark
from rules.text import Text, quote, say, straighten, typed_language

DIE = r"[0-9]{0,3}d[0-9]{1,4}"
_THOUSANDS = re.compile(r"(?<![\w/,])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])")
# A number with its thousands marked, in any language.
GROUPED = r"[0-9]{1,3}(?:[,. ][0-9]{3})+(?![0-9])"
_SUM = re.compile(rf"(?<![\w/,.]){GROUPED}")
_COUNTS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<name>.+?)(?P<times> \(?[x×*]|[×*]) ?(?P<n>[0-9]{1,9})\)?",
        r"(?P<name>.+?) \(?(?P<n>[0-9]{1,9}) ?(?P<times>[x×])\)?",
        r"(?P<n>[0-9]{1,9})(?P<times> ?[x×*])? (?P<name>.+)",
        r"(?P<times>[x×]) ?(?P<n>[0-9]{1,9}) (?P<name>.+)",
        r"(?P<name>.+?) ?\((?P<n>[0-9]{1,2})\)(?P<times>)",
    )
)


@dataclass(frozen=True)
class Counted:
    name: str
    n: int
    # Whether it has a times sign. Without one, as in `9 mm pistol`, the number may be no count.
    certain: bool


def split_count(text: str) -> Counted | None:
    """Splits such as `Medkit x2`, `2x Medkit`, `2 Medkits` or `Medkit (2)`."""
    found = next(filter(None, (count.fullmatch(text) for count in _COUNTS)), None)
    return Counted(found["name"], int(found["n"]), bool(found["times"])) if found else None


def ungrouped(number: str) -> str:
    """Returns the digits of such as `1,200`, and refuses it where a comma may be a decimal one."""
    whole, _, rest = number.partition(",")
    if typed_language().point == "," and len(rest) == 3:
        fraction = f"{whole},{rest.rstrip('0')}".rstrip(",")
        raise _two_ways(number, whole + rest, fraction)
    return re.sub("[^0-9]", "", number)


def without_thousands(text: str, unit: str = "") -> str:
    """Writes `1,200` as `1200`. Outside English, `1.200` and `1 200` are read so too.

    Those are only taken next to the pattern `unit`, if there is one, since a name can hold them.
    """
    if typed_language().point == ENGLISH.point:
        return _THOUSANDS.sub(lambda number: ungrouped(number[0]), text)

    def digits(number: re.Match[str]) -> str:
        before, after = text[: number.start()], text[number.end() :]
        counted = re.match(rf" ?(?:{unit})", after, re.IGNORECASE)
        if not (counted or re.search(rf"(?:{unit})[ :=+-]*$", before, re.IGNORECASE)):
            return number[0]
        first, space, rest = number[0].partition(" ")
        if unit and counted and space and re.search(r"[^\W\d][ :=]*$", before):
            raise _two_ways(text, f"{before}{first}, {rest}{after}", ungrouped(number[0]) + after)
        return ungrouped(number[0])

    return _SUM.sub(digits, text)


def _two_ways(typed: str, one: str, other: str) -> Refusal:
    return Refusal(
        "{typed} could be {one} or {other}. Write the one that you mean.",
        typed=quote(typed),
        one=quote(one),
        other=quote(other),
    )


def split_list(separator: re.Pattern[str], text: str) -> list[str]:
    """Splits text at a separator, but never within a number such as `1,200`."""
    masked = _THOUSANDS.sub(lambda number: "0" * len(number[0]), text)
    edges = [0, *(edge for gap in separator.finditer(masked) for edge in gap.span()), len(text)]
    parts = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return list(filter(None, parts))


def remark_on_name(
    name: str, scores: Iterable[str] = (), otherwise: Refusal | None = None, *, serial: bool = True
) -> None:
    """Remarks on each die, count, bonus or score that has ended up as part of a name.

    `scores` are the names of the game's scores. With `serial`, a name can end in a number, as
    `Guard 2` does. `otherwise` is as for `remark`, and spares a bare number: `10 foot pole`.
    """
    score = "|".join(map(re.escape, scores)) or "(?!)"
    numeral = (
        rf"\b[0-9]+ ?(?:{score})(?![^\W\d])|\b(?:{score})[ :=]*(?:[+-]?[0-9]+|(?-i:[A-D])\b)"
        rf"|\b{DIE}\b|(?:\bx|×) ?[0-9]+\b|\b[0-9]+ ?(?:x\b|×)|(?<!\w)[+-][0-9]+"
        rf"|(?P<bare>(?<![^ (])[0-9]{{1,2}}(?=[ )]{'' if serial else '|$'}))"
    )
    for found in re.finditer(numeral, straighten(name), re.IGNORECASE):
        remark(_only_a_name(found[0], name), None if found["bare"] else otherwise)


def _only_a_name(typed: str, name: str) -> Text:
    return say(
        "{typed} is not applied. It is only part of the name {name}.",
        typed=quote(typed),
        name=quote(name),
    )
