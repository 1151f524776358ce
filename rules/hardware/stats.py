"""A Hardware sheet as a line of text, and back."""

from dataclasses import replace
from typing import Any

from rules.errors import Refusal, within
from rules.hardware.inventory import FATIGUE
from rules.hardware.sheet import ITEM_LIMIT, Attribute, Sheet
from rules.pool import Pool
from rules.stats import Entry, Seen, entries
from rules.text import fold, listing, term

EXAMPLE = "AGL 11, BOD 9, CTR 12, ST 4, Armor 1, Damping 1"
_POOLS = {
    **{name: name for name in ("AGL", "BOD", "CTR", "ST")},
    **{"Agility": "AGL", "Body": "BOD", "Control": "CTR", "Stamina": "ST"},
}
_NUMBERS = {"Armor": "armor", "Damping": "damping", "Day Rate": "day_rate"}
_FLAGS = {
    "Deprived": "deprived",
    "Critical Damage": "critical_damage",
    "Critical Stress": "critical_stress",
    "Dead": "killed",
}
_LABELS = {**_POOLS, **{name: name for name in (*_NUMBERS, *_FLAGS, "Fatigue")}, "Armour": "Armor"}
_UNSET = Pool(1, 1)


def create(text: str) -> Sheet:
    return rewrite(Sheet(dict.fromkeys(Attribute, _UNSET), _UNSET), text)


def rewrite(sheet: Sheet, text: str) -> Sheet:
    """Replace all that `lines` shows. Here a lone number is both current and maximum."""
    defaults: dict[str, Any] = dict.fromkeys(_NUMBERS.values(), 0) | dict.fromkeys(
        _FLAGS.values(), False
    )
    read = _read(text)
    if missing := [name for name in dict.fromkeys(_POOLS.values()) if name not in read]:
        raise Refusal(f"A Hardware sheet also needs {listing(missing)}, as in: {EXAMPLE}")
    for name in dict.fromkeys(_POOLS.values()):
        current, maximum = read[name].pool()
        read[name] = replace(
            read[name], value=f"{current}/{current if maximum is None else maximum}"
        )
    return _apply(replace(sheet, **defaults), read)


def change(sheet: Sheet, text: str) -> Sheet:
    return _apply(sheet, _read(text))


def _read(text: str) -> dict[str, Entry]:
    seen, read = Seen(), {}
    for entry in entries(text):
        first, _, rest = entry.label.partition(" ")
        if fold(first) in ("max", "maximum"):
            label = f"Max {term('score', rest, _POOLS, 'Write Max BOD 10.')}"
        else:
            label = term("score", entry.label, _LABELS, f"Stats look like: {EXAMPLE}")
        seen.add(label)
        read[label] = entry
    return read


def _pool(sheet: Sheet, name: str) -> Pool:
    return sheet.stamina if name == "ST" else sheet.scores[Attribute[name]]


def _with_pool(sheet: Sheet, name: str, pool: Pool) -> Sheet:
    return replace(sheet, stamina=pool) if name == "ST" else sheet.with_score(Attribute[name], pool)


def _apply(sheet: Sheet, read: dict[str, Entry]) -> Sheet:
    for name in dict.fromkeys(_POOLS.values()):
        if entry := read.get(f"Max {name}"):
            sheet = _with_pool(sheet, name, _pool(sheet, name).resized(entry.number()))
        if name in read:
            sheet = _with_pool(sheet, name, _pool(sheet, name).set(name, *read[name].pool()))
    if "Fatigue" in read:
        fatigue = [FATIGUE] * within("Fatigue", read["Fatigue"].number(), 0, ITEM_LIMIT)
        sheet = replace(sheet, items=(*(i for i in sheet.items if i.kind != "fatigue"), *fatigue))
    values: dict[str, Any] = {
        f: read[name].number() for name, f in _NUMBERS.items() if name in read
    }
    values |= {field: read[name].switch() for name, field in _FLAGS.items() if name in read}
    return replace(sheet, **values)


def lines(sheet: Sheet) -> tuple[str, str, str]:
    """Scores, protection and flags, as `rewrite` reads them."""
    scores = (f"{name} {_pool(sheet, name)}" for name in dict.fromkeys(_POOLS.values()))
    rate = [f"Day Rate {sheet.day_rate}"] if sheet.day_rate else []
    flags = [name for name, field in _FLAGS.items() if getattr(sheet, field)]
    return (
        ", ".join(scores),
        f"Armor {sheet.armor}, Damping {sheet.damping}",
        ", ".join(flags + rate),
    )
