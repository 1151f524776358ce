"""Reads a Hardware sheet from stats, and writes it back for the form."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from rules.errors import Refusal, within
from rules.hardware import inventory, notation, pasted_card, protection, statline
from rules.hardware.attributes import Attribute
from rules.hardware.inventory import FATIGUE
from rules.hardware.items import SLOTS, Implant, Item, Thing
from rules.hardware.labels import (
    ALL_LABELS,
    CAIRN,
    EXACT_LABELS,
    FLAGS,
    KEPT_NUMBERS,
    LABELS,
    NUMBERS,
    POOLS,
    SCORES,
)
from rules.hardware.listed_gear import LISTS
from rules.hardware.sheet import ITEM_LIMIT, Sheet
from rules.hardware.stance import Feature
from rules.hardware.statline import StatLine
from rules.mistakes import possible_mistake
from rules.names import as_name, shown
from rules.pool import Pool
from rules.remarks import remark
from rules.stats import Entry, Purpose, Seen, entries
from rules.text import (
    N_,
    Argument,
    Term,
    Text,
    candidates,
    fold,
    join,
    listing,
    plural,
    quote,
    say,
    term,
    unfilled,
    unknown,
    width,
)

EXAMPLE = N_("AGL 11, BOD 9, CTR 12, ST 4, Armor 1, Damping 1")
_ADVICE = say(
    "Stats look like: {example}, Creds 500, Pistol (d6), Rope (gear)", example=Term(EXAMPLE)
)
# The most gear that the form shows. Any more stays on the sheet, unlisted.
GEAR_LENGTH = 3500
# The most that a sheet holds of a role and a description.
ABOUT_LENGTH = 1000
# What a score is in Cairn, where a monster's line leaves it out.
CAIRN_AVERAGE = 10
TERMS = (*ALL_LABELS, "Max", "Maximum", "Slots")
# The words that say something with no value after them.
SWITCHES = (*FLAGS, *Feature, "Detachment", *LISTS, *pasted_card.WORDS)
_EXACT = {fold(name): label for name, label in EXACT_LABELS.items()}
# The field of each value that is no score.
_OTHERS = {"Fatigue": "items", **NUMBERS, "Creds": "creds", **FLAGS}
_UNSET = Pool(1, 1)
_NO_SUCH_SCORE = unfilled("There is no score called {name}.")


def create(text: str) -> Sheet:
    return _read_whole(Sheet(dict.fromkeys(Attribute, _UNSET), _UNSET), text, "block")


def rewrite(sheet: Sheet, text: str) -> Sheet:
    """Replaces all that the form shows. Here a lone number is both current and maximum."""
    return _read_whole(sheet, text, "whole")


def _read_whole(sheet: Sheet, text: str, purpose: Purpose) -> Sheet:
    defaults: dict[str, Any] = dict.fromkeys(NUMBERS.values(), 0) | dict.fromkeys(
        FLAGS.values(), False
    )
    card, listed = pasted_card.read(text), _form_gear(sheet)
    line = statline.split("\n".join(card.rest), purpose, listed)
    read = _read_entries(line, card)
    for name, entry in read.items():
        with possible_mistake():
            read[name] = _as_stated(name, entry)
    if "ST" not in read and Feature.HARDENED in read and line.about:
        read[Feature.MACHINE] = Entry("", Feature.MACHINE)  # As every such threat in the index is.
    cairn = _is_from_cairn(line, read)
    if card.whole:
        read = {name: Entry(name, name, "0") for name in ("AGL", "CTR")} | read
    elif line.threat:
        read |= _assume_scores(read, cairn=cairn)
    _fill_in_maxima(read)
    if (lost := read.get("Shredded")) and lost.value == str(protection.shredded(sheet)):
        del read["Shredded"]  # As the form showed it, so it says nothing of gear that has changed.
    if line.gear and tuple(line.gear) != listed:
        with possible_mistake():
            sheet = _replace_gear(sheet, listed, line.gear)
    sheet = replace(_remove_gear(sheet, line.removed), features=(), **defaults)
    sheet = pasted_card.apply_to_sheet(_apply_entries(sheet, read, line.about), card)
    return _count_gear_in_armor(sheet) if cairn and "Armor" in read else sheet


def _fill_in_maxima(read: dict[str, Entry]) -> None:
    """Gives each score its maximum, and refuses a whole sheet that lacks one of them."""
    with possible_mistake():
        if missing := [name for name in SCORES if name not in read]:
            raise Refusal(
                "A Hardware sheet also needs {scores}, as in: {example}",
                scores=listing(map(Term, missing)),
                example=Term(EXAMPLE),
            )
    for name in (name for name in SCORES if name in read):
        with possible_mistake():
            current, maximum = (entry := read.pop(name)).pool()
            if maximum is None:
                apart = read.get(f"Max {name}")  # Not shown.
                maximum = apart.number() if apart else current
            read[name] = replace(entry, value=f"{current}/{maximum}")


def _is_from_cairn(line: StatLine, read: dict[str, Entry]) -> bool:
    """Returns whether it is a threat's line that names its scores only as Cairn does."""
    labels = [fold(read[name].label) for name in SCORES if name in read]
    enough = "ST" in read or len(labels) > 1
    return line.threat and enough and set(labels) <= set(map(fold, CAIRN))


def _assume_scores(read: dict[str, Entry], *, cairn: bool) -> dict[str, Entry]:
    """Returns the scores that a threat's line can leave out and does, and remarks on them."""
    assumed = {}
    if cairn and (average := [name for name in SCORES if name not in (*read, "ST")]):
        assumed = dict.fromkeys(average, CAIRN_AVERAGE)
        scores = listing(_write_entry(name, CAIRN_AVERAGE) for name in average)
        remark(say("What the line leaves out is at Cairn's average: {scores}.", scores=scores))
    elif "AGL" not in read:
        assumed["AGL"] = 0
        remark(say("The line gives no AGL, so they fail every AGL save."))
    if "ST" not in read:
        assumed["ST"] = 0
        remark(say("The line gives no ST, so they have none."))
    return {name: Entry(name, name, str(n)) for name, n in assumed.items()}


def _count_gear_in_armor(sheet: Sheet) -> Sheet:
    """Takes what the gear gives off the typed Armor, which in Cairn is the total."""
    from_gear = protection.armor(replace(sheet, armor=0))
    if not from_gear:
        return sheet
    sheet = replace(sheet, armor=max(0, sheet.armor - from_gear))
    total = protection.armor(sheet)
    remark(say("Their Armor is {n} in all, with their gear's counted in.", n=total))
    return sheet


def _as_stated(name: str, entry: Entry) -> Entry:
    """Reads an entry as a value, bar plain numbers: Armor has a plus, and Creds can be a change."""
    return replace(entry, dashed=False) if name in (*NUMBERS, *KEPT_NUMBERS) else entry.absolute()


def change(sheet: Sheet, text: str) -> Sheet:
    card = pasted_card.read(text)
    line = statline.split("\n".join(card.rest), "change")
    sheet = _remove_gear(sheet, line.removed)
    had = Counter(fold(thing.name) for thing in sheet.things)
    for thing in line.gear:
        # Gear with the name of something that they already have replaces it.
        if had[fold(thing.name)]:
            had[fold(thing.name)] -= 1
            sheet = _correct_gear(sheet, thing, had[fold(thing.name)])
        else:
            sheet = inventory.acquire(sheet, thing).sheet
    for thing in line.gear:
        if more := had[fold(thing.name)]:
            remark(say("They keep {n} more of {item}.", n=more, item=shown(thing.name)))
    return pasted_card.apply_to_sheet(
        _apply_entries(sheet, _read_entries(line, card), line.about), card
    )


def _correct_gear(sheet: Sheet, thing: Thing, later: int) -> Sheet:
    """Replaces the thing of that name which has `later` more of the name after it."""
    old = [old for old in sheet.things if fold(old.name) == fold(thing.name)][-1 - later]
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
    for name in map(as_name, names):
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
    rest, gear = list(sheet.things), inventory.keep_history(listed, gear)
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
    seen, read = Seen(), {}
    for entry in entries("\n".join(line.scores)):
        with possible_mistake():
            read[_label_of(entry, seen)] = entry
    for label in ("Armor", "Damping") if card.totals else ():
        seen.add(Term(label))
    return {str(feature): Entry("", feature) for feature in line.features} | read


def _label_of(entry: Entry, seen: Seen) -> str:
    first, _, rest = entry.label.partition(" ")
    if fold(first) in ("max", "maximum"):
        name = _EXACT.get(fold(rest), rest)
        score = term(_NO_SUCH_SCORE, name, POOLS, say("Write Max BOD 10."))
        seen.add(say("Max {score}", score=Term(score)))
        return f"Max {score}"  # Not shown.
    label = _EXACT.get(fold(entry.label)) or _find_label(entry.label)
    seen.add(Term(label))
    if fold(entry.label) == "cha":
        remark(say("CHA is read as CTR, as Cairn's WIL is."))
    return label


def _find_label(typed: str) -> str:
    if not candidates(typed, LABELS):
        raise unknown(_NO_SUCH_SCORE, typed, ALL_LABELS, _ADVICE, Term)
    return term(_NO_SUCH_SCORE, typed, LABELS)


def _pool(sheet: Sheet, name: str) -> Pool:
    return sheet.stamina if name == "ST" else sheet.scores[Attribute[name]]


def _with_pool(sheet: Sheet, name: str, pool: Pool) -> Sheet:
    return replace(sheet, stamina=pool) if name == "ST" else sheet.with_score(Attribute[name], pool)


def _apply_entries(sheet: Sheet, read: dict[str, Entry], about: Sequence[str]) -> Sheet:
    for label in (*(f"Max {name}" for name in SCORES), *SCORES, *_OTHERS):  # Not shown.
        with possible_mistake():
            sheet = _apply_entry(sheet, label, read[label]) if label in read else sheet
    features = (f for f in Feature if (read[f].switch() if f in read else f in sheet.features))
    traits = _fit_description(about, sheet) or sheet.traits
    sheet = protection.cap_shredded(replace(sheet, features=tuple(features), traits=traits))
    if lost := read.get("Shredded"):
        return protection.with_shredded(sheet, lost.amount(protection.shredded(sheet)))
    return sheet


def _apply_entry(sheet: Sheet, label: str, entry: Entry) -> Sheet:
    if (name := label.rpartition(" ")[2]) in SCORES:
        pool = _pool(sheet, name)
        if label == name:
            return _with_pool(sheet, name, entry.applied(Term(name), pool))
        return _with_pool(sheet, name, pool.resized(entry.amount(pool.maximum)))
    if label == "Fatigue":
        rest = tuple(item for item in sheet.items if item.kind != "fatigue")
        days = max(0, entry.amount(len(sheet.items) - len(rest)))
        return replace(sheet, items=(*rest, *[FATIGUE] * within(Term(label), days, 0, ITEM_LIMIT)))
    if label == "Creds":
        entry.require_clear_sign()
    field = _OTHERS[label]
    value: Any = entry.switch() if label in FLAGS else entry.amount(getattr(sheet, field))
    return replace(sheet, **{field: value})


def _fit_description(about: Sequence[str], sheet: Sheet) -> tuple[str, ...]:
    """Returns as much of a description as the sheet holds, and remarks on the rest."""
    room = ABOUT_LENGTH - len(sheet.role)
    kept = sum(length <= room for length in accumulate(map(len, about)))
    if about[kept:]:
        remark(
            say("The sheet has no room for the notes from {typed} on.", typed=quote(about[kept]))
        )
    return tuple(map(as_name, about[:kept]))


def _write_entry(name: str, value: Argument) -> Text:
    return join(" ", [Term(name), value])


def form_lines(sheet: Sheet) -> tuple[Text, Text]:
    """Returns the form's scores, and its other numbers and flags, as `rewrite` reads them."""
    scores = (_write_entry(name, _pool(sheet, name)) for name in SCORES)
    kept = [_write_entry("Armor", sheet.armor), _write_entry("Damping", sheet.damping)]
    numbers = zip(KEPT_NUMBERS, (sheet.creds, protection.shredded(sheet)), strict=True)
    kept += [_write_entry(name, n) for name, n in numbers if n]
    flags = [Term(name) for name, field in FLAGS.items() if getattr(sheet, field)]
    rate = [_write_entry("Day Rate", sheet.day_rate)] if sheet.day_rate else []
    return join(", ", scores), join(", ", [*kept, *flags, *sheet.features, *rate])


def gear_lines(sheet: Sheet) -> Text:
    """Returns items and implants, one a line, as `rewrite` reads them."""
    return join("\n", map(notation.write, _form_gear(sheet)))
