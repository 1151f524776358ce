"""Recognises the dice, counts and large numbers in typed text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.errors import Refusal
from rules.remarks import remark
from rules.text import Text, quote, say, straighten

DIE = r"[0-9]{0,3}d[0-9]{1,4}"
_THOUSANDS = re.compile(r"(?<![\w/,])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])")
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


def without_thousands(text: str) -> str:
    """Writes `1,200` as `1200`."""
    return _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)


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
