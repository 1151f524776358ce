"""Armour and its locations in a stats line."""

import re
from dataclasses import replace

from rules.errors import Unknown
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.terms import (
    APTITUDE_NAMES,
    ATTRIBUTE_NAMES,
    DEFAULT_LOCATION,
    LOCATIONS,
    Derived,
    location_of,
)
from rules.stats import Entry, Seen
from rules.text import fold, nearest, unknown

_WORDS = sorted({word for location in LOCATIONS for word in location.split()})
_SCORES = {fold(name) for name in (*ATTRIBUTE_NAMES, *APTITUDE_NAMES, *Derived)}


def set_armour(sheet: Sheet, _word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    if not entry.value and re.fullmatch(r"[a-d]", fold(rest)):
        raise Unknown(f"LaneRunner's armour is a number, as in Armour torso 2, not {rest}.")
    if fold(entry.value or rest) in ("none", "no"):
        rest, entry = rest * bool(entry.value), replace(entry, value="0")
    for typed in re.split(r" ?[/&] ?| and ", fold(rest) or DEFAULT_LOCATION):
        location = read_location(sheet, typed, entry)
        seen.add(f"Armour {location}")
        others = {
            n: p for n, p in sheet.armour.items() if n == location or location_of(n) != location
        }
        points = entry.amount(sheet.worn.get(location, 0))
        sheet = replace(sheet, armour={n: p for n, p in (others | {location: points}).items() if p})
    return sheet


def read_location(sheet: Sheet, typed: str, entry: Entry) -> str:
    """Any location can be named, but a misspelt or a muddled one would protect nothing."""
    location, known = location_of(typed), (*LOCATIONS, *sheet.armour)
    if location in known:
        return location
    words = location.split()
    vague = location in ("", "all", "all over", "everywhere", "full", "full body", "left", "right")
    usual = [word for word in words if location_of(word) in LOCATIONS]
    if vague or usual[1:] or {*words} & _SCORES or re.search(r"[^\w '-]", location):
        raise entry.unreadable("Name each location, as in Armour torso and left arm 2.")
    if any(word not in _WORDS and nearest(word, _WORDS, 0.75) for word in words):
        raise unknown("location", location, known)
    return location


def armour_line(sheet: Sheet) -> str:
    """`Armour torso 2, head 1`. An unusual location needs the word again to be read back."""
    return ", ".join(
        f"{'' if at and location in LOCATIONS else 'Armour '}{location} {points}"
        for at, (location, points) in enumerate(sheet.armour.items())
    )
