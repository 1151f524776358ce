"""A LaneRunner sheet as a line of text, and back. Setting a value fires no rule."""

import re
from dataclasses import replace
from typing import TypeVar

from rules.clauses import Clause, extract_clauses
from rules.errors import Refusal
from rules.lanerunner import attack, stats_shorthand
from rules.lanerunner.notation import APTITUDES_HINT, parse
from rules.lanerunner.sheet import Sheet, minimum_points
from rules.lanerunner.stats_armour import read_location, set_armour
from rules.lanerunner.stats_conditions import FLAGS, set_flag, set_status
from rules.lanerunner.status import RULES, Name, Status
from rules.lanerunner.terms import (
    APTITUDE_NAMES,
    ATTRIBUTE_NAMES,
    DEFAULT_LOCATION,
    Aptitude,
    Attribute,
    DamageType,
    Derived,
)
from rules.pool import Pool
from rules.stats import Entry, Purpose, Seen
from rules.text import exact, fold, term, unknown

K = TypeVar("K")

EXAMPLE = "BOD 3, DEX 3, REF 3, INT 3, PER 4, PRE 2, Space Operations 7 (Docking), Armour torso 2"
_DEFENCE_EXAMPLE = "Defence (DEX + Infiltration)"
_CLAUSES, _CLAUSE_EXAMPLE = "attack|defen[cs]e", f"{attack.EXAMPLE}, or {_DEFENCE_EXAMPLE}."
_AFFLICTED_HINT = "Give its type and location too, as in Afflicted 2 thermal torso."
_LABELS: dict[str, Attribute | Aptitude | Derived | Name | str] = {
    **ATTRIBUTE_NAMES,
    **APTITUDE_NAMES,
    **{derived.value: derived for derived in Derived},
    **{name.title(): name for name in Name if not RULES[name].on_attribute},
    **{flag: flag for flag in FLAGS[:-1]},
}
# These match only in full, so that they make no abbreviation of another label ambiguous.
_EXACT_LABELS = {"impairment track": "Track", fold(FLAGS[-1]): FLAGS[-1]}


def create(text: str) -> Sheet:
    return _apply_stats(Sheet(), text, "whole")


def stat_block(text: str) -> Sheet:
    """Reads a new NPC, whose `Vitality 4` sets its maximum too."""
    return _apply_stats(Sheet(), text, "block")


def rewrite(sheet: Sheet, text: str) -> Sheet:
    """Replaces all that `form_lines` shows, and keeps the rest."""
    kept = Sheet(
        statuses=sheet.statuses,
        knocked_out=sheet.knocked_out,
        treated=sheet.treated,
        crossings=sheet.crossings,
    )
    return _apply_stats(kept, text, "whole")


def change(sheet: Sheet, text: str) -> Sheet:
    return _apply_stats(sheet, text, "change")


def _apply_stats(sheet: Sheet, text: str, purpose: Purpose) -> Sheet:
    seen, before = Seen(), sheet
    # Pools come last, so that they are measured against the new scores in any order of typing.
    pools: list[tuple[Derived, Entry]] = []
    flags: list[tuple[str, Entry]] = []
    sheet = replace(sheet, current={})
    text, clauses = extract_clauses(text, _CLAUSES, _CLAUSE_EXAMPLE)
    for clause in clauses:
        sheet = (_set_attack if clause.word == "attack" else _set_defence)(sheet, clause, seen)
    for entry in stats_shorthand.read_entries(sheet, text, purpose):
        first, _, rest = entry.label.partition(" ")
        if setter := _SETTERS_BY_PREFIX.get(fold(first)):
            if entry.bracket is not None and not rest:
                rest, entry = entry.bracket.strip(), replace(entry, bracket=None)
            _refuse_bracket(entry)
            sheet = setter(sheet, fold(first), rest, entry, seen)
            continue
        if fold(entry.label) in map(fold, sheet.cybernetic_pools):
            _refuse_bracket(entry)
            sheet = _set_cybernetic_pool(sheet, "", entry.label, entry, seen)
            continue
        label = _find_label(entry)
        if isinstance(label, Aptitude):
            sheet = _set_aptitude(sheet, label, entry, seen)
            continue
        seen.add(label.short if isinstance(label, Attribute) else label.title())
        if isinstance(label, Name):
            sheet = set_status(sheet, _blank_status(label, entry), entry)
            continue
        _refuse_bracket(entry)
        if isinstance(label, Attribute):
            score = entry.amount(sheet.attributes[label])
            sheet = replace(sheet, attributes=sheet.attributes | {label: score})
        elif isinstance(label, Derived):
            pools.append((label, entry))
        else:
            flags.append((label, entry))
    for derived, points in before.current.items():
        sheet = sheet.with_pool(derived, min(points, sheet.maximum(derived)))
    for derived, entry in pools:
        entry = entry.full() if purpose == "block" and derived not in sheet.maxima else entry
        pool = entry.applied(derived, sheet.pool(derived), minimum_points(derived))
        sheet = _with_maximum(sheet, derived, pool.maximum).with_pool(derived, pool.current)
    for flag, entry in flags:
        sheet = set_flag(sheet, flag, entry)
    return sheet


def _find_label(entry: Entry) -> Attribute | Aptitude | Derived | Name | str:
    if re.fullmatch(_CLAUSES, fold(entry.label).partition(" ")[0]):
        raise entry.unreadable(f"Write it like this: {_CLAUSE_EXAMPLE}")
    if len(entry.label) < 3:  # Or another game's ST would be read as Stunned.
        raise unknown("score", entry.label, (), "Write at least three letters of its name.")
    advice = f"Stats look like: {EXAMPLE}."
    return _EXACT_LABELS.get(fold(entry.label)) or term(
        "score", entry.label, _LABELS, advice, APTITUDES_HINT
    )


def _set_attack(sheet: Sheet, clause: Clause, seen: Seen) -> Sheet:
    if not clause.name:
        raise Refusal(f"Give the attack a name, as in {attack.EXAMPLE}.")
    seen.add(f"Attack {clause.name}")
    if clause.details:
        return sheet.with_attack(attack.build_attack(clause.name, clause.details))
    return sheet.without_attack(
        exact("attack", clause.name, {a.name: a for a in sheet.attacks}).name
    )


def _set_defence(sheet: Sheet, clause: Clause, seen: Seen) -> Sheet:
    if clause.name:
        raise Refusal(f"A sheet has one Defence, with no name: {_DEFENCE_EXAMPLE}.")
    seen.add("Defence")
    return replace(sheet, defence=parse(", ".join(clause.details)) if clause.details else None)


def _refuse_bracket(entry: Entry) -> None:
    if entry.bracket is not None:
        raise entry.unreadable("Only an Aptitude takes a Specialization in brackets.")


def _with_value(values: dict[K, int], key: K, value: int, default: int) -> dict[K, int]:
    """Returns the values with one changed, or removed if it is the default."""
    return {k: v for k, v in (values | {key: value}).items() if k != key or v != default}


def _set_aptitude(sheet: Sheet, aptitude: Aptitude, entry: Entry, seen: Seen) -> Sheet:
    if entry.value or entry.bracket is None:
        seen.add(aptitude)
        score = entry.amount(sheet.aptitude(aptitude))
        sheet = replace(sheet, aptitudes=_with_value(sheet.aptitudes, aptitude, score, 1))
    if entry.bracket is None:
        return sheet
    typed = [name.strip() for name in re.split("[,;]| / ", entry.bracket) if name.strip()]
    if not all(any(map(str.isalpha, name)) for name in typed):
        raise entry.unreadable(f"Brackets hold Specializations. Write {aptitude} 7 for a score.")
    # Empty brackets clear the list; any others add to it.
    names = {fold(n): n for n in (*sheet.specializations.get(aptitude, ()), *typed) if typed}
    listed = sheet.specializations | {aptitude: tuple(names.values())}
    return replace(sheet, specializations={a: names for a, names in listed.items() if names})


def _read_attribute(rest: str, entry: Entry, word: str) -> Attribute:
    if not rest:
        raise entry.unreadable(f"Name the Attribute, as in {word.title()} BOD 1.")
    return term("Attribute", rest, ATTRIBUTE_NAMES, "For a resource, write Pool Battery 4.")


def _set_cyberware(sheet: Sheet, word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    attribute = _read_attribute(rest, entry, word)
    seen.add(f"Cyberware {attribute.short}")
    bonus = entry.amount(sheet.cyberware.get(attribute, 0))
    return replace(sheet, cyberware=_with_value(sheet.cyberware, attribute, bonus, 0))


def _set_cybernetic_pool(sheet: Sheet, _word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    if not rest or fold(rest) in map(fold, _LABELS):
        raise entry.unreadable("Give the pool a name of its own, as in Pool Battery 4.")
    name = next((old for old in sheet.cybernetic_pools if fold(old) == fold(rest)), rest)
    seen.add(f"Pool {name}")
    old = sheet.cybernetic_pools.get(name)
    pool = entry.applied(name, old) if old else entry.absolute().full().applied(name, Pool(0, 0))
    pools = sheet.cybernetic_pools | {name: pool}
    return replace(sheet, cybernetic_pools={n: p for n, p in pools.items() if p.maximum})


def _set_maximum(sheet: Sheet, _word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    derived = term("derived value", rest, {d.value: d for d in Derived}, "Write Max Vitality 8.")
    seen.add(f"Max {derived}")
    # Whether it matches the formula is not known until all the scores are read.
    return replace(sheet, maxima=sheet.maxima | {derived: entry.amount(sheet.maximum(derived))})


def _with_maximum(sheet: Sheet, derived: Derived, maximum: int) -> Sheet:
    full = sheet.with_pool(derived, sheet.maximum(derived))
    if maximum == sheet.maximum(derived):
        return full
    return replace(full, maxima=_with_value(sheet.maxima, derived, maximum, sheet.formula(derived)))


def _set_attribute_status(sheet: Sheet, word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    attribute = _read_attribute(rest, entry, word)
    seen.add(f"{word.title()} {attribute.short}")
    blank = Status(Name(word), attribute=attribute)
    return set_status(sheet, blank, replace(entry, value=entry.value or "1"))


def _set_afflicted(sheet: Sheet, _word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    if not rest and entry.value == "0":
        kept = tuple(status for status in sheet.statuses if status.name is not Name.AFFLICTED)
        return replace(sheet, statuses=kept)
    damage_type, _, typed = fold(rest).partition(" ")
    if damage_type not in {*DamageType}:
        raise entry.unreadable(_AFFLICTED_HINT)
    location = read_location(sheet, typed or DEFAULT_LOCATION, entry)
    seen.add(f"Afflicted {damage_type} {location}")
    return set_status(
        sheet, Status(Name.AFFLICTED, 1, None, DamageType(damage_type), location), entry
    )


def _blank_status(name: Name, entry: Entry) -> Status:
    if name is Name.AFFLICTED:
        raise entry.unreadable(_AFFLICTED_HINT)
    return Status(name)


_SETTERS_BY_PREFIX = {
    "armour": set_armour,
    "armor": set_armour,
    "cyberware": _set_cyberware,
    "cyber": _set_cyberware,
    "pool": _set_cybernetic_pool,
    "max": _set_maximum,
    "maximum": _set_maximum,
    "impaired": _set_attribute_status,
    "injured": _set_attribute_status,
    "afflicted": _set_afflicted,
}
TERMS = (*_LABELS, *_EXACT_LABELS, *_SETTERS_BY_PREFIX)
SWITCHES = ("Unconscious", "Treated", "Breathing", *(n for n in Name if not RULES[n].levels))


def aptitude_entries(sheet: Sheet) -> list[str]:
    return [
        f"{a} {sheet.aptitude(a)}"
        + (f" ({', '.join(names)})" if (names := sheet.specializations.get(a)) else "")
        for a in Aptitude
        if a in sheet.aptitudes or a in sheet.specializations
    ]


def gear_entries(sheet: Sheet) -> list[str]:
    return [
        *(f"Armour {location} {points}" for location, points in sheet.armour.items()),
        *(f"Cyberware {attribute.short} {n}" for attribute, n in sheet.cyberware.items()),
        *(f"Pool {name} {pool}" for name, pool in sheet.cybernetic_pools.items()),
    ]


def fighting_entries(sheet: Sheet) -> list[str]:
    attacks = [f"Attack {each}" for each in sheet.attacks]
    return attacks + ([f"Defence ({sheet.defence})"] if sheet.defence else [])


def form_lines(sheet: Sheet) -> tuple[str, str, str, str]:
    """Returns Attributes, Aptitudes, gear with attacks, and condition, as `rewrite` reads them."""
    gear = gear_entries(sheet) + fighting_entries(sheet)
    condition = [
        *(f"Max {derived} {maximum}" for derived, maximum in sheet.maxima.items()),
        *(f"{derived} {points}" for derived, points in sheet.current.items()),
        *([f"Track {sheet.track}"] if sheet.track else []),
    ]
    attributes = ", ".join(f"{a.short} {sheet.attributes[a]}" for a in Attribute)
    return attributes, "\n".join(aptitude_entries(sheet)), "\n".join(gear), ", ".join(condition)
