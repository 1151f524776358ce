"""Entries of a stats line that carry their details in brackets: `Attack Rifle (…, damage 4)`."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from rules.errors import Refusal
from rules.mistakes import possible_mistake, read_each
from rules.names import as_name
from rules.numerals import remark_on_name
from rules.stats import STATS_LIMIT
from rules.text import Text, bounded, fold, quote, say, straighten, unfilled

# Brackets can hold one more pair, for a Specialization.
_DETAILS = r"\((?P<details>(?:[^()]|\([^()]*\))*+)\)"
# A clause with no keyword. Its name may hold no score, or it would swallow “BOD 3 ”.
_WITHOUT_KEYWORD = re.compile(
    r"(?:^|(?<=[,;|、·])) *+(?![^(),;|·]*(?:[0-9]| [a-d]) (?!\())(?P<name>[^(),;|·]++)"
    rf"(?=\((?:[^()]|\([^()]*\))*?\b(?:damage|dmg)[ :=]*(?:d?[0-9]|margin)){_DETAILS}\.?",
    re.IGNORECASE,
)
# The refusal of a second detail for each field.
_SECOND = {
    "crit": unfilled("{name} has its crit already, and {detail} is a second."),
    "damage": unfilled("{name} has its damage already, and {detail} is a second."),
    "margin": unfilled("{name} has its margin already, and {detail} is a second."),
    "modifier": unfilled("{name} has its modifier already, and {detail} is a second."),
    "rerolls": unfilled("{name} has its rerolls already, and {detail} is a second."),
    "skill": unfilled("{name} has its skill already, and {detail} is a second."),
    "status": unfilled("{name} has its status already, and {detail} is a second."),
    "test": unfilled("{name} has its test already, and {detail} is a second."),
    "type": unfilled("{name} has its type already, and {detail} is a second."),
    "versus": unfilled("{name} has its versus already, and {detail} is a second."),
}


@dataclass(frozen=True)
class Clause:
    """One bracketed entry. `word` is its keyword in lowercase. `()` or `(none)` has no details."""

    word: str
    name: str
    details: tuple[str, ...]


def split_details(text: str) -> tuple[str, ...]:
    """Splits a list at its commas and semicolons, except those inside round brackets."""
    parts = (part.strip() for part in re.split(r"[,;、](?![^()]*\))", straighten(text)))
    return tuple(part for part in parts if part)


def merge_details(
    name: Text, details: Iterable[str], read: Callable[[str], dict[str, Any]]
) -> dict[str, Any]:
    """Returns the fields that `read` finds in a clause's details, and refuses one given twice."""
    found: dict[str, Any] = {}

    def add(detail: str) -> None:
        for field, value in read(detail).items():
            if field in found:
                raise Refusal(_SECOND[field](name=name or say("An attack"), detail=quote(detail)))
            found[field] = value

    read_each(add, details)
    return found


def extract_clauses(
    text: str, words: str, example: Text, scores: Collection[str] = ()
) -> tuple[str, list[Clause]]:
    """Returns the text without the clauses that begin with the pattern `words`, and the clauses.

    A name whose brackets give damage is an attack, with the word or without it. `scores` are
    the game's labels, so that one which has run into a name is remarked on.
    """
    start = r"(?:^|(?<=[,;|、·0-9).])|(?<= [A-D] )) *+(?:[-*•] )?"
    keyword = rf"(?:(?P<word>{words})(?:s(?! and ))?|weapons?:)(?![^\W\d])"
    whole = re.compile(rf"{start}{keyword}[ :=]*+(?P<name>[^(),;|]*+){_DETAILS}\.?", re.IGNORECASE)
    rest: list[str] = []
    clauses: list[Clause] = []
    for line in map(straighten, bounded(say("Stats"), text, STATS_LIMIT).splitlines()):
        for pattern in (whole, _WITHOUT_KEYWORD):
            clauses += (_to_clause(found, scores) for found in pattern.finditer(line))
            line = pattern.sub(",", line)
        broken = re.search(rf"{start}{keyword}[^(),;|]*\(.*", line, re.IGNORECASE)
        rest.append(line[: broken.start()] if broken else line)
        with possible_mistake():
            if broken:
                raise Refusal(
                    "I cannot read {typed}. Write it like this: {example}",
                    typed=quote(broken[0]),
                    example=example,
                )
    return "\n".join(rest), clauses


def is_clause(text: str, words: str) -> bool:
    """Whether one entry is an attack, or another clause that begins with the pattern `words`."""
    said = straighten(text)
    keyed = re.match(rf"(?:{words})\b[^()]*\(", said, re.IGNORECASE)
    return bool(keyed or _WITHOUT_KEYWORD.match(said))


def _to_clause(found: re.Match[str], scores: Collection[str]) -> Clause:
    details = () if fold(found["details"]) == "none" else split_details(found["details"])
    word = found.groupdict().get("word") or "attack"
    name = found["name"].strip(" :=")
    if details:
        remark_on_name(name, scores)
    return Clause(fold(word), as_name(name), details)
