"""A LaneRunner sheet as a line of text, and back. Setting a value fires no rule."""

import re
from dataclasses import replace
from typing import TypeVar

from rules.errors import Refusal, within
from rules.lanerunner.sheet import Sheet, least
from rules.lanerunner.status import RULES, Name, Status
from rules.lanerunner.terms import (
    APTITUDE_NAMES,
    ATTRIBUTE_NAMES,
    DEFAULT_LOCATION,
    LOCATIONS,
    Aptitude,
    Attribute,
    Derived,
)
from rules.pool import Pool
from rules.stats import Entry, Seen, entries
from rules.text import fold, nearest, term, unknown

K = TypeVar("K")

EXAMPLE = "BOD 3, DEX 3, REF 3, INT 3, PER 4, PRE 2, Space Operations 7 (Docking), Armour torso 2"
_STATE = ("Track", "Tokens", "Unconscious", "Treated", "Breathing")
_WORDS = sorted({word for location in LOCATIONS for word in location.split()})
_LABELS: dict[str, Attribute | Aptitude | Derived | Name | str] = {
    **ATTRIBUTE_NAMES,
    **APTITUDE_NAMES,
    **{derived.value: derived for derived in Derived},
    **{name.title(): name for name in Name if not RULES[name].on_attribute},
    **{word: word for word in _STATE},
}


def create(text: str) -> Sheet:
    return change(Sheet(), text)


def rewrite(sheet: Sheet, text: str) -> Sheet:
    """Replace all that `lines` shows, and keep the rest."""
    kept = Sheet(
        statuses=sheet.statuses,
        knocked_out=sheet.knocked_out,
        treated=sheet.treated,
        crossings=sheet.crossings,
    )
    return change(kept, text)


def change(sheet: Sheet, text: str) -> Sheet:
    seen, before = Seen(), sheet
    # Pools come last, so that they are measured against the new scores in any order of typing.
    pools: list[tuple[Derived, Entry]] = []
    flags: list[tuple[str, Entry]] = []
    sheet = replace(sheet, current={})
    for entry in entries(text, brackets=True):
        first, _, rest = entry.label.partition(" ")
        if prefixed := _PREFIXED.get(fold(first)):
            if entry.bracket is not None and not rest:
                rest, entry = entry.bracket.strip(), replace(entry, bracket=None)
            _no_bracket(entry)
            sheet = prefixed(sheet, fold(first), rest, entry, seen)
            continue
        if fold(entry.label) in map(fold, sheet.cybernetic_pools):
            _no_bracket(entry)
            sheet = _cybernetic(sheet, "", entry.label, entry, seen)
            continue
        if len(entry.label) < 3:  # Or another game's ST would be read as Stunned.
            raise unknown("score", entry.label, (), "Write at least three letters of its name.")
        label = term("score", entry.label, _LABELS, f"Stats look like: {EXAMPLE}")
        if isinstance(label, Aptitude):
            sheet = _aptitude(sheet, label, entry, seen)
            continue
        _no_bracket(entry)
        seen.add(label.short if isinstance(label, Attribute) else label.title())
        if isinstance(label, Attribute):
            sheet = replace(sheet, attributes=sheet.attributes | {label: entry.number()})
        elif isinstance(label, Derived):
            pools.append((label, entry))
        elif isinstance(label, Name):
            sheet = _status(sheet, label, None, entry)
        else:
            flags.append((label, entry))
    for derived, points in before.current.items():
        sheet = sheet.with_pool(derived, min(points, sheet.maximum(derived)))
    for derived, entry in pools:
        pool = sheet.pool(derived).set(derived, *entry.pool(), least=least(derived))
        sheet = _with_maximum(sheet, derived, pool.maximum).with_pool(derived, pool.current)
    for flag, entry in flags:
        sheet = _flag(sheet, flag, entry)
    return sheet


def _no_bracket(entry: Entry) -> None:
    if entry.bracket is not None:
        raise entry.unreadable("Only an Aptitude takes a Specialization in brackets.")


def _unless(values: dict[K, int], key: K, value: int, default: int) -> dict[K, int]:
    """The values with one changed. A default is not stored."""
    return {k: v for k, v in (values | {key: value}).items() if k != key or v != default}


def _aptitude(sheet: Sheet, aptitude: Aptitude, entry: Entry, seen: Seen) -> Sheet:
    if entry.value or entry.bracket is None:
        seen.add(aptitude)
        sheet = replace(sheet, aptitudes=_unless(sheet.aptitudes, aptitude, entry.number(), 1))
    if entry.bracket is None:
        return sheet
    typed = [name.strip() for name in re.split("[,;]| / ", entry.bracket) if name.strip()]
    if not all(any(map(str.isalpha, name)) for name in typed):
        raise entry.unreadable(f"Brackets hold Specializations. Write {aptitude} 7 for a score.")
    # Empty brackets clear the list; any others add to it.
    names = {fold(n): n for n in (*sheet.specializations.get(aptitude, ()), *typed) if typed}
    listed = sheet.specializations | {aptitude: tuple(names.values())}
    return replace(sheet, specializations={a: names for a, names in listed.items() if names})


def _armour(sheet: Sheet, _word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    known = (*LOCATIONS, *sheet.armour)
    for location in re.split(r" ?[/&] ?| and ", fold(rest) or DEFAULT_LOCATION):
        if location in ("", "all", "all over", "everywhere", "full", "left", "right"):
            raise entry.unreadable("Name each location, as in Armour torso and left arm 2.")
        # Any location can be named, but a misspelt one would protect nothing.
        misspelt = any(w not in _WORDS and nearest(w, _WORDS, 0.75) for w in location.split())
        if location not in known and misspelt:
            raise unknown("location", location, known)
        seen.add(f"Armour {location}")
        sheet = replace(sheet, armour=_unless(sheet.armour, location, entry.number(), 0))
    return sheet


def _attribute(rest: str, entry: Entry, word: str) -> Attribute:
    if not rest:
        raise entry.unreadable(f"Name the Attribute, as in {word.title()} BOD 1.")
    return term("Attribute", rest, ATTRIBUTE_NAMES, "For a resource, write Pool Battery 4.")


def _cyberware(sheet: Sheet, word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    attribute = _attribute(rest, entry, word)
    seen.add(f"Cyberware {attribute.short}")
    bonus = replace(entry, value=entry.value.removeprefix("+")).number()
    return replace(sheet, cyberware=_unless(sheet.cyberware, attribute, bonus, 0))


def _cybernetic(sheet: Sheet, _word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    if not rest or fold(rest) in map(fold, _LABELS):
        raise entry.unreadable("Give the pool a name of its own, as in Pool Battery 4.")
    name = next((old for old in sheet.cybernetic_pools if fold(old) == fold(rest)), rest)
    seen.add(f"Pool {name}")
    current, maximum = entry.pool()
    if name not in sheet.cybernetic_pools and maximum is None:
        maximum = current
    pool = sheet.cybernetic_pools.get(name, Pool(0, 0)).set(name, current, maximum)
    pools = sheet.cybernetic_pools | {name: pool}
    return replace(sheet, cybernetic_pools={n: p for n, p in pools.items() if p.maximum})


def _maximum(sheet: Sheet, _word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    derived = term("derived value", rest, {d.value: d for d in Derived}, "Write Max Vitality 8.")
    seen.add(f"Max {derived}")
    # Whether it matches the formula is not known until all the scores are read.
    return replace(sheet, maxima=sheet.maxima | {derived: entry.number()})


def _with_maximum(sheet: Sheet, derived: Derived, maximum: int) -> Sheet:
    full = sheet.with_pool(derived, sheet.maximum(derived))
    if maximum == sheet.maximum(derived):
        return full
    return replace(full, maxima=_unless(sheet.maxima, derived, maximum, sheet.formula(derived)))


def _on_attribute(sheet: Sheet, word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    attribute = _attribute(rest, entry, word)
    seen.add(f"{word.title()} {attribute.short}")
    return _status(sheet, Name(word), attribute, replace(entry, value=entry.value or "1"))


def _status(sheet: Sheet, name: Name, attribute: Attribute | None, entry: Entry) -> Sheet:
    if name is Name.AFFLICTED:
        raise entry.unreadable("Afflicted has a type and a location, so use /status add.")
    level = entry.number() if RULES[name].levels else int(entry.switch())
    blank = Status(name, attribute=attribute)
    if not level:
        return sheet.without(blank.identity)
    status = replace(sheet.status(blank.identity) or blank, level=level)
    return sheet.with_status(replace(status, tokens=level) if name is Name.INSPIRED else status)


def _flag(sheet: Sheet, flag: str, entry: Entry) -> Sheet:
    suffocation = sheet.status(Name.SUFFOCATION)
    if flag == "Track":
        return replace(sheet, track=entry.number())
    if flag == "Treated":
        return replace(sheet, treated=entry.switch())
    if flag == "Tokens":
        tokens = within("Tokens", entry.number(), 0, 99)
        inspired = sheet.status(Name.INSPIRED) or Status(Name.INSPIRED, max(tokens, 1))
        sheet = sheet.with_status(replace(inspired, tokens=tokens))
        return sheet if tokens else sheet.without(Name.INSPIRED)
    if flag == "Unconscious":
        if suffocation and not entry.switch():
            sheet = sheet.with_status(replace(suffocation, passed_out=False))
        return replace(sheet, knocked_out=entry.switch())
    if suffocation is None:
        raise Refusal("Breathing is a switch on Suffocation, which this character does not have.")
    return sheet.with_status(replace(suffocation, breathing=entry.switch()))


_PREFIXED = {
    "armour": _armour,
    "armor": _armour,
    "cyberware": _cyberware,
    "cyber": _cyberware,
    "pool": _cybernetic,
    "max": _maximum,
    "maximum": _maximum,
    "impaired": _on_attribute,
    "injured": _on_attribute,
}


def aptitude_entries(sheet: Sheet) -> list[str]:
    return [
        f"{a} {sheet.aptitude(a)}"
        + (f" ({', '.join(names)})" if (names := sheet.specializations.get(a)) else "")
        for a in Aptitude
        if a in sheet.aptitudes or a in sheet.specializations
    ]


def lines(sheet: Sheet) -> tuple[str, str, str, str]:
    """Attributes, Aptitudes, gear and condition, as `rewrite` reads them."""
    gear = [
        *(f"Armour {location} {points}" for location, points in sheet.armour.items()),
        *(f"Cyberware {attribute.short} {n}" for attribute, n in sheet.cyberware.items()),
        *(f"Pool {name} {pool}" for name, pool in sheet.cybernetic_pools.items()),
    ]
    condition = [
        *(f"Max {derived} {maximum}" for derived, maximum in sheet.maxima.items()),
        *(f"{derived} {points}" for derived, points in sheet.current.items()),
        *([f"Track {sheet.track}"] if sheet.track else []),
    ]
    attributes = ", ".join(f"{a.short} {sheet.attributes[a]}" for a in Attribute)
    return attributes, "\n".join(aptitude_entries(sheet)), "\n".join(gear), ", ".join(condition)
