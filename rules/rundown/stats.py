"""Parsing a Blade Runner sheet from a line of stats, and writing it back."""

import re
from dataclasses import replace

from rules.clauses import Clause, extract_clauses, is_clause
from rules.errors import Refusal, Unknown, within
from rules.lists import GEAR, ListReader, with_entries
from rules.mistakes import possible_mistake
from rules.pool import Pool
from rules.remarks import remark_unapplied
from rules.rundown import attack
from rules.rundown.dice import (
    ATTRIBUTE_NAMES,
    LETTERS,
    RATING_PATTERN,
    RATINGS,
    SKILL_ALIASES,
    SKILL_NAMES,
    Attribute,
    Skill,
    parse_rating,
)
from rules.rundown.events import CriticalInjury
from rules.rundown.sheet import INJURIES, SPECIALTIES, UNTRAINED, Currency, Reserve, Sheet
from rules.stats import NUMBER, Entry, Purpose, Seen, entries, leave_out_notes, remark_on_zero
from rules.text import (
    N_,
    Argument,
    Term,
    Text,
    candidates,
    exact,
    fold,
    join,
    quote,
    say,
    term,
    unfilled,
    unknown,
)

EXAMPLE = say("STR B, AGI A, INT C, EMP C, Mobility B, Firearms C, replicant")
_NATURES = (N_("human"), N_("replicant"))
_MAXIMA = {N_("Max Health"): Reserve.HEALTH, N_("Max Resolve"): Reserve.RESOLVE}
_LABELS: dict[str, Attribute | Skill | Reserve | str] = {
    **ATTRIBUTE_NAMES,
    **{attribute.value: attribute for attribute in Attribute},
    **SKILL_NAMES,
    **SKILL_ALIASES,
    **{reserve.value: reserve for reserve in Reserve},
    **{label: label for label in (*_MAXIMA, *_NATURES)},
    N_("Maneuverability"): "Maneuverability",
    N_("Manoeuvrability"): "Maneuverability",
    N_("Armor"): "Armor",
    N_("Armour"): "Armor",
}
_UNNAMED = N_("Unnamed injuries")
# These match only in full, so that they make no abbreviation of another label ambiguous.
_EXACT_LABELS: dict[str, str] = {
    **{fold(f"{each} {word}"): each for each in Currency for word in ("", "points")},
    **{fold(label): label for label in (_UNNAMED, "Broken")},
}
TERMS, SWITCHES = (*_LABELS, *Currency, _UNNAMED), (*_NATURES, N_("Broken"))
# These only separate two entries: a card's word on untrained skills, and a gap in place of a comma.
_GAPS = re.compile(
    r"\bAll at D\b\.?|(?<=\b[A-D]) [-/] (?=[A-Z][A-Za-z])"
    r"|(?i:(?:(?<=\bbroken)|(?<=\bhuman)|(?<=\breplicant)) (?=(?!yes|off|true|false)[a-z]{3}))"
)
# A rating can come with its die, as in `B (D10)` or `A D12`.
_RATED = rf"(?:\b1(?=d))?(?:{RATING_PATTERN}|(?<=1)d(?:12|10|8|6)\b)"
_VALUE = rf"{_RATED}(?: ?\( ?{_RATED} ?\)|(?: ?[/=-] ?| ){_RATED})|{NUMBER}|{_RATED}|\bnone\b"


def create(text: str) -> Sheet:
    return _apply_stats(Sheet(), text, "whole")


def stat_block(text: str) -> Sheet:
    """Parses a new NPC, whose `Health 4` is its maximum too."""
    return _apply_stats(Sheet(), text, "block")


def rewrite(sheet: Sheet, text: str) -> Sheet:
    """Replaces all that the form shows, and keeps the injuries that are yet to be named."""
    return _apply_stats(Sheet(unnamed=sheet.unnamed), text, "whole")


def change(sheet: Sheet, text: str) -> Sheet:
    return _apply_stats(sheet, text, "change")


def read_gear(text: str) -> list[attack.Attack | str]:
    """Reads a list of things, in which a weapon is written as an attack."""
    rest, clauses = extract_clauses(text, "attack", attack.EXAMPLE, TERMS)
    return [*(attack.parse_details(c.name, c.details) for c in clauses), *LISTS.read_entries(rest)]


def _apply_stats(sheet: Sheet, text: str, purpose: Purpose) -> Sheet:
    seen, current, broken = Seen(), sheet.current, None
    # Pools come last, so that they are measured against the new ratings in any order of typing.
    pools: list[tuple[Reserve, Entry]] = []
    text, lists = LISTS.extract(text)
    sheet = replace(sheet, current={})
    with possible_mistake():
        typed = (with_entries(had, lists.get(each, ())) for each, had in sheet.lists.items())
        specialties, injuries, gear = typed
        sheet = replace(sheet, specialties=specialties, injuries=injuries, gear=gear)
    text, clauses = extract_clauses(text, "attack", attack.EXAMPLE, TERMS)
    for clause in clauses:
        with possible_mistake():
            seen.add(say("Attack {attack}", attack=clause.name))
            sheet = _apply_attack_clause(sheet, clause)
    text = _GAPS.sub(",", text).replace("[", "(").replace("]", ")")
    text = leave_out_notes(text, TERMS + SWITCHES) if purpose == "block" else text
    for entry in entries(text, _VALUE, brackets=True):
        with possible_mistake():
            entry = entry if purpose == "change" else entry.absolute()
            label = _parse_label(entry)
            seen.add(_describe_label(label))
            if isinstance(label, Reserve):
                pools.append((label, entry))
            elif label == "Broken":
                broken = entry.switch()
            else:
                sheet = _apply_entry(sheet, label, entry)
    for reserve, points in current.items():
        maximum = sheet.maximum(reserve)
        sheet = sheet.with_pool(reserve, Pool(min(points, maximum), maximum))
    for reserve, entry in pools:
        with possible_mistake():
            entry = entry.full() if purpose == "block" and reserve not in sheet.maxima else entry
            pool = entry.applied(reserve.text, sheet.pool(reserve))
            # A maximum that was set stays set, even where it matches the formula.
            sheet = sheet if pool == sheet.pool(reserve) else sheet.with_pool(reserve, pool)
    if broken not in (None, sheet.broken):
        raise Refusal("Broken follows from Health or Resolve at 0, so set one of those.")
    return sheet


def _apply_entry(sheet: Sheet, label: str, entry: Entry) -> Sheet:
    if label in _NATURES:
        return replace(sheet, replicant=(label == "replicant") == entry.switch())
    if label in _MAXIMA:
        maximum = entry.amount(sheet.maximum(_MAXIMA[label]))
        return replace(sheet, maxima=sheet.maxima | {_MAXIMA[label]: maximum})
    if isinstance(label, Currency):
        entry.require_clear_sign()
        return sheet.with_balance(label, entry.amount(sheet.balance(label)))
    if label == _UNNAMED:
        n = within(Term(_UNNAMED), entry.amount(len(sheet.unnamed)), 0, INJURIES.entry_limit)
        return replace(sheet, unnamed=(*sheet.unnamed, *[CriticalInjury(1)] * n)[:n])
    return _apply_rating(sheet, label, entry)


def _is_stat(text: str) -> bool:
    """Whether an entry of a list is a stat, which ends the list. `Force field` is not."""
    said = fold(text).rstrip(".")
    if said in map(fold, SWITCHES) or said == "all at d" or is_clause(text, "attack"):  # Not shown.
        return True
    value = rf"(?:{_VALUE}|\({_RATED}\))(?![\w-])"
    label = re.match(rf"([^\W\d][^\d():=+]{{2,}}?)(?: \([a-z]+\))?[ :=]*{value}", said)
    return bool(label and (label[1] in _EXACT_LABELS or candidates(label[1], _LABELS)))


LISTS = ListReader((SPECIALTIES, INJURIES, GEAR), TERMS, _is_stat)


def _describe_label(label: str) -> Text:
    if label in _NATURES:
        return say("Human or replicant")
    return label.text if isinstance(label, Skill) else Term(label)


def _parse_label(entry: Entry) -> Attribute | Skill | Reserve | str:
    if fold(entry.label) in map(fold, RATINGS):
        raise entry.unreadable(say("A rating needs a name before it, and comes once."))
    advice = say("Stats look like: {example}", example=EXAMPLE)
    missing, label = unfilled("There is no rating called {name}."), fold(entry.label)
    if label not in _EXACT_LABELS and not candidates(label, _LABELS):
        rated, _, letter = label.rpartition(" ")
        if len(letter) == 1 and candidates(rated, _LABELS):
            raise entry.unreadable(say("A rating is A, B, C or D."))
        raise unknown(missing, entry.label, TERMS, advice, Term)
    label = _EXACT_LABELS.get(label) or term(missing, entry.label, _LABELS)
    if label == "Armor" and entry.value and entry.bracket:
        remark_unapplied(entry.bracket, quote(entry.text))
    elif entry.bracket is not None:
        # A sheet prints each skill with its attribute: `Firearms (AGI) B`.
        own = (label.attribute or "Maneuverability") if isinstance(label, Skill) else label
        if entry.value and candidates(entry.bracket, _LABELS) != [own]:
            raise entry.unreadable(say("Leave out the brackets."))
        if not entry.value and label in (*_NATURES, "Broken"):
            raise entry.unreadable(say("Leave out the brackets."))
    return label


def _apply_attack_clause(sheet: Sheet, clause: Clause) -> Sheet:
    """Adds or replaces an attack or, if the clause has no details, removes it."""
    if clause.details:
        return sheet.with_attack(attack.parse_details(clause.name, clause.details))
    known = {each.name: each for each in sheet.attacks}
    advice = say("To add one, write: {example}", example=attack.EXAMPLE)
    gone = exact(unfilled("There is no attack called {name}."), clause.name, known, advice)
    return replace(sheet, attacks=tuple(each for each in sheet.attacks if each is not gone))


def _apply_rating(sheet: Sheet, label: str, entry: Entry) -> Sheet:
    if label == "Armor" and fold(entry.value) in ("none", "no", "0"):
        return replace(sheet, armor=None)
    if entry.signed and not entry.amount(0):
        return sheet
    if label == "Armor" and entry.value in ("1", "2", "3", "4", "5"):
        raise Unknown(
            "Blade Runner's Armor is a rating from A to D, not {typed}.", typed=entry.value
        )
    if isinstance(label, Skill) and entry.value == "0":
        entry = replace(entry, value=LETTERS[UNTRAINED])
        remark_on_zero(label.text, entry.value)
    size = _parse_die_size(entry)
    if isinstance(label, Attribute):
        return replace(sheet, attributes=sheet.attributes | {label: size})
    if isinstance(label, Skill):
        skills = sheet.skills | {label: size}
        return replace(sheet, skills={s: n for s, n in skills.items() if n != UNTRAINED})
    return replace(sheet, armor=size) if label == "Armor" else replace(sheet, maneuverability=size)


def _parse_die_size(entry: Entry) -> int:
    typed = re.sub(r"(?i)\bd (?=[0-9])", "d", entry.value or entry.bracket or "")
    if not typed or entry.signed:
        raise entry.unreadable(say("Give it a rating: A, B, C or D."))
    first, *others = map(parse_rating, re.split(r"[ ()/=-]+", typed.strip("() ")))
    if others and others != [first]:
        raise entry.unreadable(
            say(
                "{rating} is a d{size}. Give the rating or the die.",
                rating=LETTERS[first],
                size=first,
            )
        )
    return first


def rated(name: Argument, size: int) -> Text:
    """Returns a name with its rating, as in “Firearms B”."""
    return join(" ", [name, LETTERS[size]])


def armor_entries(sheet: Sheet) -> list[Text]:
    return [rated(say("Armor"), sheet.armor)] if sheet.armor else []


def skill_lines(sheet: Sheet) -> Text:
    return join("\n", (rated(s, sheet.skills[s]) for s in Skill if s in sheet.skills))


def attack_and_armor_lines(sheet: Sheet) -> Text:
    """Returns the attacks and Armor, one a line."""
    return join("\n", [*sheet.attacks, *armor_entries(sheet)])


def currency_entries(sheet: Sheet) -> list[Text]:
    return [join(" ", [each, sheet.balance(each)]) for each in Currency]


def unnamed_entry(sheet: Sheet) -> Text:
    return join(" ", [Term(_UNNAMED), len(sheet.unnamed)]) if sheet.unnamed else ""


def lines(sheet: Sheet) -> tuple[Text, Text, Text]:
    """Returns the sheet as `rewrite` reads it: attributes and condition, skills, and gear."""
    rest = [
        Term(_NATURES[sheet.replicant]),
        rated(say("Maneuverability"), sheet.maneuverability),
        *(say("Max {pool} {n}", pool=reserve, n=n) for reserve, n in sheet.maxima.items()),
        *(join(" ", [reserve, points]) for reserve, points in sheet.current.items()),
        *(currency_entries(sheet) if sheet.currencies else ()),
    ]
    attributes = join(", ", (rated(a, sheet.attributes[a]) for a in Attribute))
    return (
        join("\n", [attributes, join(", ", rest), INJURIES.entry(sheet.injuries)]),
        join("\n", [skill_lines(sheet), SPECIALTIES.entry(sheet.specialties)]),
        join("\n", [attack_and_armor_lines(sheet), GEAR.entry(sheet.gear)]),
    )
