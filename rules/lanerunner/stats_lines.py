"""Writes a sheet as entries, whose English `stats` reads back."""

from itertools import starmap

from rules.lanerunner.phrases import scored
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.terms import (
    LOCATIONS,
    Aptitude,
    Attribute,
    list_specializations,
    location_text,
)
from rules.lists import GEAR
from rules.text import Term, Text, bracketed, join, say


def _aptitude_entry(sheet: Sheet, aptitude: Aptitude) -> Text:
    score, names = scored(aptitude, sheet.aptitude(aptitude)), sheet.specializations.get(aptitude)
    return bracketed(score, list_specializations(names)) if names else score


def aptitude_entries(sheet: Sheet) -> list[Text]:
    listed = (a for a in Aptitude if a in sheet.aptitudes or a in sheet.specializations)
    return [_aptitude_entry(sheet, aptitude) for aptitude in listed]


def _armour_entry(location: str, points: int) -> Text:
    return say("Armour {location} {n}", location=location_text(location), n=points)


def format_armour(sheet: Sheet) -> Text:
    """Returns `Armour torso 2, head 1`. An unusual location repeats the word, to be read back."""
    entries = (
        scored(Term(location), n) if at and location in LOCATIONS else _armour_entry(location, n)
        for at, (location, n) in enumerate(sheet.armour.items())
    )
    return join(", ", entries)


def _protection_entries(sheet: Sheet) -> list[Text]:
    cyberware, pools = sheet.cyberware.items(), sheet.cybernetic_pools.items()
    return [
        *starmap(_armour_entry, sheet.armour.items()),
        *(say("Cyberware {attribute} {n}", attribute=a.short, n=n) for a, n in cyberware),
        *(say("Pool {name} {points}", name=name, points=points) for name, points in pools),
    ]


def fighting_entries(sheet: Sheet) -> list[Text]:
    defence = [say("Defence ({test})", test=sheet.defence)] if sheet.defence else []
    return [*(say("Attack {attack}", attack=each) for each in sheet.attacks), *defence]


def form_lines(sheet: Sheet) -> tuple[Text, Text, Text]:
    """Returns Attributes with condition, Aptitudes, and all else, as `rewrite` reads them."""
    attributes = join(", ", (scored(a.short, sheet.attributes[a]) for a in Attribute))
    condition = [
        *(say("Max {pool} {n}", pool=pool, n=maximum) for pool, maximum in sheet.maxima.items()),
        *starmap(scored, sheet.current.items()),
        say("Track {n}", n=sheet.track) if sheet.track else "",
    ]
    rest = [*fighting_entries(sheet), *_protection_entries(sheet), GEAR.entry(sheet.gear)]
    return (
        join("\n", [attributes, join(", ", condition)]),
        join("\n", aptitude_entries(sheet)),
        join("\n", rest),
    )
