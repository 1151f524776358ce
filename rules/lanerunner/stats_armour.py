"""Reads the armour entries of a stats line."""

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
    location_text,
    normalize_location,
    read_location,
)
from rules.messages.language import ENGLISH
from rules.remarks import remark_unapplied
from rules.stats import Entry, Seen
from rules.text import fold, nearest, quote, say, typed_language, unfilled, unknown

_LOCATION_WORDS = sorted({word for location in LOCATIONS for word in location.split()})
_SCORE_NAMES = {fold(name) for name in (*ATTRIBUTE_NAMES, *APTITUDE_NAMES, *Derived)}


def set_armour(sheet: Sheet, _word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    """Applies an entry such as `Armour torso and left arm 2`."""
    if not entry.value and re.fullmatch(r"[a-d]", fold(rest)):
        raise Unknown(
            "LaneRunner's armour is a number, as in Armour torso 2, not {typed}.", typed=rest
        )
    if fold(entry.value or rest) in ("none", "no"):
        rest, entry = rest * bool(entry.value), replace(entry, value="0")
    for typed in re.split(r" ?[/&] ?| and ", fold(rest) or DEFAULT_LOCATION):
        location = require_location(sheet, typed, entry)
        seen.add(say("Armour {location}", location=location_text(location)))
        others = {
            n: p
            for n, p in sheet.armour.items()
            if n == location or normalize_location(n) != location
        }
        points = entry.amount(sheet.armour_by_location.get(location, 0))
        sheet = replace(sheet, armour={n: p for n, p in (others | {location: points}).items() if p})
    return sheet


def without_material(sheet: Sheet, rest: str, entry: Entry) -> Entry:
    """Drops the brackets of such as `Armour 2 (plates)`, which name no location, with a remark."""
    if not (entry.bracket and entry.value):
        return entry
    words = re.findall(r"\w+", fold(entry.bracket))
    places = (*LOCATIONS, *sheet.armour)
    if not rest and any(
        normalize_location(word) in places or nearest(word, _LOCATION_WORDS, 0.8)
        for word in (*words, entry.bracket)
    ):
        return entry
    remark_unapplied(entry.bracket, quote(entry.text))
    return replace(entry, bracket=None)


def require_location(sheet: Sheet, typed: str, entry: Entry) -> str:
    """Returns any named location, but refuses a misspelt or vague one, which protects nothing."""
    location, known = read_location(typed), (*LOCATIONS, *sheet.armour)
    if location in known:
        return location
    words = fold(typed).removeprefix("the ").split()
    vague = location in ("", "all", "all over", "everywhere", "full", "full body", "left", "right")
    usual = [word for word in words if normalize_location(word) in LOCATIONS]
    # Such as “en el torso”, whose other words are not known.
    vague |= bool(usual) and typed_language() is not ENGLISH
    if vague or usual[1:] or {*words} & _SCORE_NAMES or re.search(r"[^\w '-]", location):
        raise entry.unreadable(say("Name each location, as in Armour torso and left arm 2."))
    if any(word not in _LOCATION_WORDS and nearest(word, _LOCATION_WORDS, 0.75) for word in words):
        raise unknown(
            unfilled("There is no location called {name}."), location, known, shown=location_text
        )
    return location
