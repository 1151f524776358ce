"""Reads a Hardware sheet from stats, and writes it back for the form."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from rules.errors import Refusal, within
from rules.hardware import inventory, notation, pasted_card, protection, statline
from rules.hardware.attributes import Attribute
from rules.hardware.inventory import FATIGUE
from rules.hardware.items import SLOTS, Implant, Item, Thing
from rules.hardware.names import shown
from rules.hardware.pasted_card import FLAGS
from rules.hardware.sheet import ITEM_LIMIT, Sheet
from rules.hardware.stance import Feature
from rules.hardware.statline import StatLine
from rules.pool import Pool
from rules.stats import Entry, Seen, entries
from rules.text import (
    N_,
    Argument,
    Term,
    Text,
    fold,
    join,
    listing,
    plural,
    say,
    term,
    unfilled,
    width,
)

EXAMPLE = N_("AGL 11, BOD 9, CTR 12, ST 4, Armor 1, Damping 1")
_ADVICE = say(
    "Stats look like: {example}, Creds 500, Pistol (d6), Rope (gear)", example=Term(EXAMPLE)
)
# The most gear that the form shows. Any more stays on the sheet, unlisted.
GEAR_LENGTH = 3500
_SCORES = (N_("AGL"), N_("BOD"), N_("CTR"), N_("ST"))
_POOLS = {
    **{name: name for name in _SCORES},
    **{N_("Agility"): "AGL", N_("Body"): "BOD", N_("Control"): "CTR", N_("Stamina"): "ST"},
}
_NUMBERS = {N_("Armor"): "armor", N_("Damping"): "damping", N_("Day Rate"): "day_rate"}
# The form shows these too, but a line that leaves them out leaves them alone.
_KEPT_NUMBERS = {N_("Creds"): "creds", N_("Shredded"): "shredded"}
_LABELS = {
    **_POOLS,
    **{name: name for name in (*_NUMBERS, *FLAGS, N_("Fatigue"))},
    N_("Armour"): "Armor",
}
# These are only taken whole, so that they make no short form of a label ambiguous. The first are
# the names that the playtest pages and Cairn use.
_EXACT_LABELS = {
    **{"STA": "ST", "HP": "ST", "STR": "BOD", "DEX": "AGL", "WIL": "CTR", "Credits": "Creds"},
    **{"Hit Protection": "ST", "Detachment": "Squad"},
    **{name: name for name in (*_KEPT_NUMBERS, *map(str, Feature))},
}
TERMS = (*_LABELS, *_EXACT_LABELS, "Max", "Maximum", "Slots")
# The words that say something with no value after them.
SWITCHES = (*FLAGS, *Feature, "Detachment", *statline.LISTS, *pasted_card.WORDS)
_UNSET = Pool(1, 1)
_NO_SUCH_SCORE = unfilled("There is no score called {name}.")


def create(text: str) -> Sheet:
    return rewrite(Sheet(dict.fromkeys(Attribute, _UNSET), _UNSET), text)


def rewrite(sheet: Sheet, text: str) -> Sheet:
    """Replaces all that the form shows. Here a lone number is both current and maximum."""
    defaults: dict[str, Any] = dict.fromkeys(_NUMBERS.values(), 0) | dict.fromkeys(
        FLAGS.values(), False
    )
    card, listed = pasted_card.read(text), _form_gear(sheet)
    line = statline.split("\n".join(card.rest), (*_LABELS, *_EXACT_LABELS), listed)
    read = {name: _as_stated(name, entry) for name, entry in _read_entries(line, card).items()}
    if "ST" not in read and Feature.HARDENED in read and line.about:
        read[Feature.MACHINE] = Entry("", Feature.MACHINE)  # As every such threat in the index is.
    lacking = ("AGL", "CTR") if card.whole else ("AGL", "ST") if line.threat else ()
    read = {name: Entry(name, name, "0") for name in lacking} | read
    if missing := [name for name in _SCORES if name not in read]:
        raise Refusal(
            "A Hardware sheet also needs {scores}, as in: {example}",
            scores=listing(map(Term, missing)),
            example=Term(EXAMPLE),
        )
    for name in _SCORES:
        current, maximum = read[name].pool()
        read[name] = replace(
            read[name], value=f"{current}/{current if maximum is None else maximum}"
        )
    if line.gear and tuple(line.gear) != listed:
        sheet = _replace_gear(sheet, listed, line.gear)
    sheet = replace(_remove_gear(sheet, line.removed), features=(), **defaults)
    return pasted_card.apply_to_sheet(_apply_entries(sheet, read, line.about), card)


def _as_stated(name: str, entry: Entry) -> Entry:
    """Reads an entry as a value, bar plain numbers: Armor has a plus, and Creds can be a change."""
    return replace(entry, dashed=False) if name in (*_NUMBERS, *_KEPT_NUMBERS) else entry.absolute()


def change(sheet: Sheet, text: str) -> Sheet:
    card = pasted_card.read(text)
    line = statline.split("\n".join(card.rest), (*_LABELS, *_EXACT_LABELS))
    sheet, had = _remove_gear(sheet, line.removed), {fold(thing.name) for thing in sheet.things}
    for thing in line.gear:
        # Gear with the name of something that they already have replaces it.
        if fold(thing.name) in had.intersection(fold(old.name) for old in sheet.things):
            had.remove(fold(thing.name))
            sheet = _correct_gear(sheet, thing)
        else:
            sheet = inventory.acquire(sheet, thing).sheet
    return pasted_card.apply_to_sheet(
        _apply_entries(sheet, _read_entries(line, card), line.about), card
    )


def _correct_gear(sheet: Sheet, thing: Thing) -> Sheet:
    old = next(old for old in sheet.things if fold(old.name) == fold(thing.name))
    listed = _form_gear(sheet)
    if old not in listed or type(old) is not type(thing):
        raise Refusal(
            "They have something else called {name}. Give this another name.", name=shown(old.name)
        )
    if isinstance(old, Implant) and isinstance(thing, Implant):
        thing = replace(thing, cost=old.cost)
    gear = list(listed)
    gear[gear.index(old)] = thing
    return _replace_gear(sheet, listed, gear)


def _remove_gear(sheet: Sheet, names: Sequence[str]) -> Sheet:
    for name in names:
        if any(fold(implant.name) == fold(name) for implant in sheet.cyberware):
            sheet = inventory.uninstall(sheet, inventory.find_implant(sheet, name)).sheet
        elif sheet.items[at := inventory.find_item(sheet, name)].burden:
            raise Refusal(
                "{burden} goes with rest, or by the Admin's /hardware item remove.",
                burden=shown(name),
            )
        else:
            sheet = inventory.remove_item(sheet, at)
    return sheet


def _form_gear(sheet: Sheet) -> tuple[Thing, ...]:
    """Returns the gear that the form shows."""
    gear = [t for t in sheet.things if isinstance(t, Implant) or t.kind in ("gear", "module")]
    lengths = accumulate(width(str(notation.write(thing))) + 1 for thing in gear)
    return tuple(t for t, length in zip(gear, lengths, strict=True) if length <= GEAR_LENGTH)


def _replace_gear(sheet: Sheet, listed: Sequence[Thing], gear: Sequence[Thing]) -> Sheet:
    """Replaces the gear that the form showed. CTR stays as it is written."""
    rest = list(sheet.things)
    for thing in listed:
        rest.remove(thing)
    items = tuple(thing for thing in (*gear, *rest) if isinstance(thing, Item))
    within(say("The number of items"), len(items), 0, max(ITEM_LIMIT, len(sheet.items)))
    stocked = replace(sheet, items=items, cyberware=())
    if stocked.slots_used > max(SLOTS, sheet.slots_used):
        raise Refusal(
            plural(
                stocked.slots_used,
                "That comes to {n} slot, and there are {slots}.",
                "That comes to {n} slots, and there are {slots}.",
                slots=SLOTS,
            )
        )
    for implant in (thing for thing in (*gear, *rest) if isinstance(thing, Implant)):
        stocked = inventory.add_implant(stocked, implant)
    return stocked


def _read_entries(line: StatLine, card: pasted_card.PastedCard) -> dict[str, Entry]:
    seen, read, whole = Seen(), {}, {fold(name): label for name, label in _EXACT_LABELS.items()}
    for entry in entries("\n".join(line.scores)):
        first, _, rest = entry.label.partition(" ")
        if fold(first) in ("max", "maximum"):
            name = whole.get(fold(rest), rest)
            score = term(_NO_SUCH_SCORE, name, _POOLS, say("Write Max BOD 10."))
            label = f"Max {score}"  # Not shown.
            seen.add(say("Max {score}", score=Term(score)))
        else:
            label = whole.get(fold(entry.label)) or term(
                _NO_SUCH_SCORE, entry.label, _LABELS, _ADVICE
            )
            seen.add(Term(label))
        read[label] = entry
    for label in ("Armor", "Damping") if card.totals else ():
        seen.add(Term(label))
    return {str(feature): Entry("", feature) for feature in line.features} | read


def _pool(sheet: Sheet, name: str) -> Pool:
    return sheet.stamina if name == "ST" else sheet.scores[Attribute[name]]


def _with_pool(sheet: Sheet, name: str, pool: Pool) -> Sheet:
    return replace(sheet, stamina=pool) if name == "ST" else sheet.with_score(Attribute[name], pool)


def _apply_entries(sheet: Sheet, read: dict[str, Entry], about: Sequence[str]) -> Sheet:
    for name in _SCORES:
        if entry := read.get(f"Max {name}"):  # Not shown.
            pool = _pool(sheet, name)
            sheet = _with_pool(sheet, name, pool.resized(entry.amount(pool.maximum)))
        if entry := read.get(name):
            sheet = _with_pool(sheet, name, entry.applied(Term(name), _pool(sheet, name)))
    if "Fatigue" in read:
        rest = tuple(item for item in sheet.items if item.kind != "fatigue")
        days = max(0, read["Fatigue"].amount(len(sheet.items) - len(rest)))
        sheet = replace(
            sheet, items=(*rest, *[FATIGUE] * within(say("Fatigue"), days, 0, ITEM_LIMIT))
        )
    if "Creds" in read:
        read["Creds"].require_clear_sign()
    numbers = {field: read.get(name) for name, field in (_NUMBERS | _KEPT_NUMBERS).items()}
    values: dict[str, Any] = {f: e.amount(getattr(sheet, f)) for f, e in numbers.items() if e}
    values["traits"] = tuple(about) or sheet.traits
    values |= {field: read[name].switch() for name, field in FLAGS.items() if name in read}
    features = (f for f in Feature if (read[f].switch() if f in read else f in sheet.features))
    return protection.cap_shredded(replace(sheet, features=tuple(features), **values))


def _write_entry(name: str, value: Argument) -> Text:
    return join(" ", [Term(name), value])


def form_lines(sheet: Sheet) -> tuple[Text, Text, Text]:
    """Returns the form's scores, protection and flags, as `rewrite` reads them."""
    scores = (_write_entry(name, _pool(sheet, name)) for name in _SCORES)
    kept = [_write_entry("Armor", sheet.armor), _write_entry("Damping", sheet.damping)]
    kept += [_write_entry(name, n) for name, f in _KEPT_NUMBERS.items() if (n := getattr(sheet, f))]
    flags = [Term(name) for name, field in FLAGS.items() if getattr(sheet, field)]
    rate = [_write_entry("Day Rate", sheet.day_rate)] if sheet.day_rate else []
    return join(", ", scores), join(", ", kept), join(", ", [*flags, *sheet.features, *rate])


def gear_lines(sheet: Sheet) -> Text:
    """Returns items and implants, one a line, as `rewrite` reads them."""
    return join("\n", map(notation.write, _form_gear(sheet)))
