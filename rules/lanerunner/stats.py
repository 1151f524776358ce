"""Reads a LaneRunner sheet from a line of text. Setting a value fires no rule."""

import re
from dataclasses import replace
from typing import TypeVar

from rules.clauses import Clause, extract_clauses, is_clause
from rules.errors import Refusal
from rules.lanerunner import attack, stats_shorthand
from rules.lanerunner.notation import APTITUDES_HINT, parse
from rules.lanerunner.sheet import Sheet, minimum_points
from rules.lanerunner.stats_armour import require_location, set_armour, without_material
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
    location_text,
)
from rules.lists import GEAR, ListReader, with_entries
from rules.mistakes import possible_mistake
from rules.names import as_name
from rules.numerals import remark_on_name
from rules.pool import Pool
from rules.stats import Entry, Purpose, Seen, leave_out_notes, remark_on_zero
from rules.text import (
    Term,
    Text,
    as_typed,
    candidates,
    exact,
    fold,
    join,
    say,
    term,
    unfilled,
    unknown,
)

K = TypeVar("K")

EXAMPLE = say(
    "BOD 3, DEX 3, REF 3, INT 3, PER 4, PRE 2, Space Operations 7 (Docking), Armour torso 2"
)
_DEFENCE_EXAMPLE = say("Defence (DEX + Infiltration)")
_CLAUSES = "attack|defen[cs]e"
_CLAUSE_EXAMPLE = say("{attack}, or {defence}.", attack=attack.EXAMPLE, defence=_DEFENCE_EXAMPLE)
_AFFLICTED_HINT = say("Give its type and location too, as in Afflicted 2 thermal torso.")
_LABELS: dict[str, Attribute | Aptitude | Derived | Name | str] = {
    **ATTRIBUTE_NAMES,
    **APTITUDE_NAMES,
    **{derived.value: derived for derived in Derived},
    **{name.text.english: name for name in Name if not RULES[name].on_attribute},
    **{flag: flag for flag in FLAGS[:-1]},
}
# These match only in full, so that they make no abbreviation of another label ambiguous.
_EXACT_LABELS = {"impairment track": "Track", fold(FLAGS[-1]): FLAGS[-1]}
_NO_SUCH_SCORE = unfilled("There is no score called {name}.")


def create(text: str) -> Sheet:
    return _apply_stats(Sheet(), text, "whole")


def stat_block(text: str) -> Sheet:
    """Reads a new NPC, whose `Vitality 4` sets its maximum too."""
    return _apply_stats(Sheet(), text, "block")


def rewrite(sheet: Sheet, text: str) -> Sheet:
    """Replaces all that `stats_lines.form_lines` shows, and keeps the rest."""
    kept = Sheet(
        statuses=sheet.statuses,
        knocked_out=sheet.knocked_out,
        treated=sheet.treated,
        crossings=sheet.crossings,
    )
    return _apply_stats(kept, text, "whole")


def change(sheet: Sheet, text: str) -> Sheet:
    return _apply_stats(sheet, text, "change")


def read_gear(text: str) -> list[attack.Attack | str]:
    """Reads a list of things, in which a weapon is written as an attack."""
    rest, clauses = extract_clauses(text, "attack", attack.EXAMPLE, TERMS)
    return [*(attack.build_attack(c.name, c.details) for c in clauses), *LISTS.read_entries(rest)]


def _apply_stats(sheet: Sheet, text: str, purpose: Purpose) -> Sheet:
    seen, before = Seen(), sheet
    # Pools come last, so that they are measured against the new scores in any order of typing.
    last: list[tuple[Derived | str, Entry]] = []
    sheet = replace(sheet, current={})
    text, lists = LISTS.extract(text)
    with possible_mistake():
        sheet = replace(sheet, gear=with_entries(sheet.gear, lists.get(GEAR, ())))
    text, clauses = extract_clauses(text, _CLAUSES, _CLAUSE_EXAMPLE, TERMS)
    for clause in clauses:
        with possible_mistake():
            sheet = (_set_attack if clause.word == "attack" else _set_defence)(sheet, clause, seen)
    text = stats_shorthand.expand(text)
    text = leave_out_notes(text, TERMS) if purpose == "block" else text
    for entry in stats_shorthand.read_entries(sheet, text):
        with possible_mistake():
            entry = entry if purpose == "change" else entry.absolute()
            sheet = _apply_entry(sheet, entry, seen, last)
    for derived, points in before.current.items():
        sheet = sheet.with_pool(derived, min(points, sheet.maximum(derived)))
    for label, entry in sorted(last, key=lambda each: not isinstance(each[0], Derived)):
        with possible_mistake():
            if isinstance(label, Derived):
                full = purpose == "block" and label not in sheet.maxima
                sheet = _set_pool(sheet, label, entry.full() if full else entry)
            else:
                sheet = set_flag(sheet, label, entry)
    return sheet


def _apply_entry(
    sheet: Sheet, entry: Entry, seen: Seen, last: list[tuple[Derived | str, Entry]]
) -> Sheet:
    """Applies an entry or, if it is a pool or a flag, adds it to `last`."""
    first, _, rest = entry.label.partition(" ")
    if setter := _SETTERS_BY_PREFIX.get(fold(first)):
        if setter is set_armour:
            entry = without_material(sheet, rest, entry)
        if entry.bracket is not None and not rest:
            rest, entry = entry.bracket.strip(), replace(entry, bracket=None)
        _refuse_bracket(entry)
        return setter(sheet, fold(first), rest, entry, seen)
    if fold(entry.typed_label) in map(fold, sheet.cybernetic_pools):
        _refuse_bracket(entry)
        return _set_cybernetic_pool(sheet, "", entry.label, entry, seen)
    label = _find_label(entry)
    if isinstance(label, Aptitude):
        return _set_aptitude(sheet, label, entry, seen)
    seen.add(_label_text(label))
    if isinstance(label, Name):
        return set_status(sheet, _blank_status(label, entry), entry)
    _refuse_bracket(entry)
    if isinstance(label, Attribute):
        score = entry.amount(sheet.attributes[label])
        return replace(sheet, attributes=sheet.attributes | {label: score})
    last.append((label, entry))
    return sheet


def _set_pool(sheet: Sheet, derived: Derived, entry: Entry) -> Sheet:
    pool = entry.applied(derived.text, sheet.pool(derived), minimum_points(derived))
    return _with_maximum(sheet, derived, pool.maximum).with_pool(derived, pool.current)


def _is_stat(text: str) -> bool:
    """Whether an entry of a list is a stat, which ends the list. `Survival kit` is not."""
    said = fold(text).rstrip(".")
    if said in map(fold, SWITCHES) or is_clause(text, _CLAUSES):
        return True
    if re.match(r"(?:armou?r|cyber(?:ware)?|pool|max(?:imum)?|afflicted)\b[^(]*[0-9]", said):
        return True
    if re.fullmatch(rf"(?:impaired|injured) (?:{'|'.join(map(fold, ATTRIBUTE_NAMES))})\b.*", said):
        return True
    label = re.match(r"([^\W\d][^\d():=+]{2,}?)[ :=]*(?:[+-]?[0-9]+(?![\w-])|(\())", said)
    found = candidates(label[1], _LABELS) if label else []
    return bool(found and label and (not label[2] or label[1] in map(fold, APTITUDE_NAMES)))


def _find_label(entry: Entry) -> Attribute | Aptitude | Derived | Name | str:
    if re.fullmatch(_CLAUSES, fold(entry.label).partition(" ")[0]):
        raise entry.unreadable(say("Write it like this: {example}", example=_CLAUSE_EXAMPLE))
    if len(entry.label) < 3:  # Or another game's ST would be read as Stunned.
        raise unknown(
            _NO_SUCH_SCORE, entry.label, (), say("Write at least three letters of its name.")
        )
    advice = say("Stats look like: {example}.", example=EXAMPLE)
    return _EXACT_LABELS.get(fold(entry.label)) or term(
        _NO_SUCH_SCORE, entry.label, _LABELS, advice, APTITUDES_HINT
    )


def _label_text(label: Attribute | Derived | Name | str) -> Text:
    if isinstance(label, Attribute):
        return label.short
    return label.text if isinstance(label, Derived | Name) else Term(label)


def _set_attack(sheet: Sheet, clause: Clause, seen: Seen) -> Sheet:
    if not clause.name:
        raise Refusal("Give the attack a name, as in {example}.", example=attack.EXAMPLE)
    seen.add(say("Attack {attack}", attack=clause.name))
    if clause.details:
        return sheet.with_attack(attack.build_attack(clause.name, clause.details))
    return sheet.without_attack(
        exact(
            unfilled("There is no attack called {name}."),
            clause.name,
            {a.name: a for a in sheet.attacks},
        ).name
    )


def _set_defence(sheet: Sheet, clause: Clause, seen: Seen) -> Sheet:
    if clause.name:
        raise Refusal("A sheet has one Defence, with no name: {example}.", example=_DEFENCE_EXAMPLE)
    seen.add(say("Defence"))
    return replace(sheet, defence=parse(", ".join(clause.details)) if clause.details else None)


def _refuse_bracket(entry: Entry) -> None:
    if entry.bracket is not None:
        raise entry.unreadable(say("Only an Aptitude takes a Specialization in brackets."))


def _with_value(values: dict[K, int], key: K, value: int, default: int) -> dict[K, int]:
    """Returns the values with one changed, or removed if it is the default."""
    return {k: v for k, v in (values | {key: value}).items() if k != key or v != default}


def _set_aptitude(sheet: Sheet, aptitude: Aptitude, entry: Entry, seen: Seen) -> Sheet:
    if entry.value or entry.bracket is None:
        seen.add(aptitude.text)
        score = entry.amount(sheet.aptitude(aptitude))
        if not (score or entry.signed):
            score = 1
            remark_on_zero(aptitude.text, score)
        sheet = replace(sheet, aptitudes=_with_value(sheet.aptitudes, aptitude, score, 1))
    if entry.bracket is None:
        return sheet
    typed = [as_name(n.strip()) for n in re.split("[,;]| / ", entry.bracket) if n.strip()]
    if not all(any(map(str.isalpha, name)) for name in typed):
        raise entry.unreadable(
            say("Brackets hold Specializations. Write {aptitude} 7 for a score.", aptitude=aptitude)
        )
    for name in typed:
        remark_on_name(name, TERMS, serial=False)
    # Empty brackets clear the list; any others add to it.
    names = {fold(n): n for n in (*sheet.specializations.get(aptitude, ()), *typed) if typed}
    listed = sheet.specializations | {aptitude: tuple(names.values())}
    return replace(sheet, specializations={a: names for a, names in listed.items() if names})


def _read_attribute(rest: str, entry: Entry, word: Text) -> Attribute:
    if not rest:
        raise entry.unreadable(say("Name the Attribute, as in {word} BOD 1.", word=word))
    advice = say("For a resource, write Pool Battery 4.")
    return term(unfilled("There is no Attribute called {name}."), rest, ATTRIBUTE_NAMES, advice)


def _set_cyberware(sheet: Sheet, word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    attribute = _read_attribute(rest, entry, say("Cyber") if word == "cyber" else say("Cyberware"))
    seen.add(say("Cyberware {attribute}", attribute=attribute.short))
    bonus = entry.amount(sheet.cyberware.get(attribute, 0))
    return replace(sheet, cyberware=_with_value(sheet.cyberware, attribute, bonus, 0))


def _set_cybernetic_pool(sheet: Sheet, _word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    if not rest or fold(rest) in map(fold, _LABELS):
        raise entry.unreadable(say("Give the pool a name of its own, as in Pool Battery 4."))
    rest = as_typed(rest)
    name = next((old for old in sheet.cybernetic_pools if fold(old) == fold(rest)), rest)
    seen.add(say("Pool {name}", name=name))
    old = sheet.cybernetic_pools.get(name)
    pool = entry.applied(name, old) if old else entry.absolute().full().applied(name, Pool(0, 0))
    pools = sheet.cybernetic_pools | {name: pool}
    return replace(sheet, cybernetic_pools={n: p for n, p in pools.items() if p.maximum})


def _set_maximum(sheet: Sheet, _word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    advice = say("Write Max Vitality 8.")
    derived = term(
        unfilled("There is no derived value called {name}."),
        rest,
        {d.value: d for d in Derived},
        advice,
    )
    seen.add(say("Max {pool}", pool=derived))
    # Whether it matches the formula is not known until all the scores are read.
    return replace(sheet, maxima=sheet.maxima | {derived: entry.amount(sheet.maximum(derived))})


def _with_maximum(sheet: Sheet, derived: Derived, maximum: int) -> Sheet:
    full = sheet.with_pool(derived, sheet.maximum(derived))
    if maximum == sheet.maximum(derived):
        return full
    return replace(full, maxima=_with_value(sheet.maxima, derived, maximum, sheet.formula(derived)))


def _set_attribute_status(sheet: Sheet, word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    name = Name(word)
    attribute = _read_attribute(rest, entry, name.text)
    seen.add(join(" ", [name, attribute.short]))
    blank = Status(name, attribute=attribute)
    return set_status(sheet, blank, replace(entry, value=entry.value or "1"))


def _set_afflicted(sheet: Sheet, _word: str, rest: str, entry: Entry, seen: Seen) -> Sheet:
    if not rest and entry.value == "0":
        kept = tuple(status for status in sheet.statuses if status.name is not Name.AFFLICTED)
        return replace(sheet, statuses=kept)
    damage_type, _, typed = fold(rest).partition(" ")
    if damage_type not in {*DamageType}:
        raise entry.unreadable(_AFFLICTED_HINT)
    location = require_location(sheet, typed or DEFAULT_LOCATION, entry)
    seen.add(join(" ", [Name.AFFLICTED, DamageType(damage_type), location_text(location)]))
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
LISTS = ListReader((GEAR,), tuple(_LABELS), _is_stat)
