"""Turns the shorthand of cards and printed sheets into plain stats entries."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.lanerunner.sheet import Sheet
from rules.lanerunner.stats_conditions import FLAGS
from rules.lanerunner.terms import (
    ATTRIBUTE_NAMES,
    LOCATIONS,
    Attribute,
    DamageType,
    normalize_location,
)
from rules.stats import Entry, entries
from rules.text import fold

# Each pattern, and the plain entries that replace it. Text derived from other entries is dropped.
_SHORTHAND = {
    **{rf"\b{a.full.english}[ ,]+\(?({a.short.english})\b\)?": r"\1" for a in Attribute},
    r"\b(armou?r): (?=[^\W\d])": r"\1 ",
    rf"\b({'|'.join(LOCATIONS)}|body|chest) (armou?r)(?=:? [0-9])": r"\2 \1",
    rf"\b({'|'.join(ATTRIBUTE_NAMES)}) ([0-9]+)\+([0-9]+)": r"\1 \2, Cyberware \1 \3",
    rf"\b(afflicted) ([0-9]+) ((?:{'|'.join(DamageType)})\b[^\d,;·\n]*?)"
    rf"(?= ?(?:[,;·\n]|$|BOD [0-9]))": r"\1 \3 \2",
    r"\b(unconscious|treated|panicked|enraged|injured [a-z]{3}) (?=BOD [0-9])": r"\1, ",
    r"\b([0-9]+) impairments? to choose\b": rf"{FLAGS[-1]} \1",
    r"(?<=[0-9]) \(rolls [0-9]+\)|\bdue for retirement\b|\ball at 1\b\.?": ",",
}


def expand(text: str) -> str:
    """Returns the text with its shorthand written out."""
    for printed, plain in _SHORTHAND.items():
        text = re.sub(printed, plain, text, flags=re.IGNORECASE)
    return text


def read_entries(sheet: Sheet, text: str) -> Iterator[Entry]:
    """Yields each entry, repeating the word `Armour` for the locations that follow it."""
    armour = False
    for entry in entries(text, brackets=True):
        label = fold(entry.label)
        if label.startswith(("cyberware", "cyber ")):  # It is a bonus, so it often has a plus.
            entry = replace(entry, value=entry.value.lstrip("+ "))
        located = label != "body" and normalize_location(label) in (*LOCATIONS, *sheet.armour)
        if armour and located and label not in map(fold, sheet.cybernetic_pools):
            entry = replace(entry, label=f"Armour {entry.label}")  # Not shown.
        armour = fold(entry.label).startswith(("armour", "armor"))
        if label not in ("armour", "armor") or entry.value or entry.bracket or "\n" not in text:
            yield entry
