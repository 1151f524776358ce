"""The ten slots, Prototypes, and installing cyberware."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from rules.counts import with_count
from rules.errors import Refusal, within
from rules.events import Outcome, happened
from rules.hardware import protection
from rules.hardware.attributes import Attribute
from rules.hardware.events.sheet import (
    MustDrop,
    NaturalBodUnknown,
    Overflowed,
    ProtectionNow,
    PrototypeSpent,
    ScoreNow,
    SlotsNow,
    UsesNow,
)
from rules.hardware.items import SLOTS, Implant, Item, ItemKind, Thing
from rules.hardware.profile import Effect
from rules.hardware.sheet import ITEM_LIMIT, Sheet
from rules.names import find_named, own, shown
from rules.pool import Pool
from rules.text import N_, fold, free_name, in_english, plural, say, sentences, unfilled

FATIGUE = Item(own(N_("Fatigue")), "fatigue")
Size = Literal["petty", "normal", "bulky"]
SIZES: dict[Size, int] = {"petty": 0, "normal": 1, "bulky": 2}
CONVERTED_BOD = 20
_NO_SUCH = {
    None: unfilled("There is no item called {name}."),
    "gear": unfilled("There is no Gear called {name}."),
    "module": unfilled("There is no Module called {name}."),
    "prototype": unfilled("There is no Prototype called {name}."),
    "fatigue": unfilled("There is no Fatigue called {name}."),
    "wound": unfilled("There is no Wound called {name}."),
    "strain": unfilled("There is no Strain called {name}."),
}


def find_item(sheet: Sheet, name: str, kind: ItemKind | None = None) -> int:
    """Returns an item's index, by its name or as a card shows it. Of several alike, the last."""
    fitting = [(at, item) for at, item in enumerate(sheet.items) if kind in (None, item.kind)]
    texts = [(item.text, at) for at, item in fitting] + [(item.label, at) for at, item in fitting]
    shown_as = [(str(text), text, at) for text, at in texts]
    name = in_english(name, {english: text for english, text, _ in shown_as})
    written = {english: at for english, _, at in shown_as if fold(english) == fold(name)}
    places = {item.name: at for at, item in fitting} | written
    advice = say("See what they carry with /character show.")
    return find_named(_NO_SUCH[kind], name, places, advice)


def carry(sheet: Sheet, item: Item, count: int = 1) -> Outcome[Sheet]:
    within(say("The count of {ware}", ware=shown(item.name)), count, 1, ITEM_LIMIT)
    if item.burden:
        return add_burdens(sheet, [item] * count)
    free = max(0, SLOTS - sheet.slots_used)
    if item.slots * count > free:
        raise Refusal(
            plural(
                item.slots * count,
                "{item} takes {n} slot, with {free} free. Drop something.",
                "{item} takes {n} slots, with {free} free. Drop something.",
                item=with_count(shown(item.name), count),
                free=free,
            )
        )
    if item.kind != "gear" and any(fold(old.name) == fold(item.name) for old in sheet.items):
        raise Refusal(
            "They already carry something called {item}. Give this another name.",
            item=shown(item.name),
        )
    if item.kind != "gear" and count > 1:
        raise Refusal("They can carry only one {item}.", item=shown(item.name))
    within(say("The number of items"), len(sheet.items) + count, 1, ITEM_LIMIT)
    laden = replace(sheet, items=(*sheet.items, *[item] * count))
    return happened(laden, SlotsNow(laden.slots_used), *protection.change_events(sheet, laden))


def add_burdens(sheet: Sheet, burdens: Iterable[Item]) -> Outcome[Sheet]:
    """Adds Fatigue, Wounds or Strain, even with no free slot. What to drop is chosen later."""
    laden = replace(sheet, items=(*sheet.items, *burdens)[: 2 * ITEM_LIMIT])
    for item in laden.items[len(sheet.items) :]:
        if item.injury and item.kind == "wound":
            worst = max(item.injury.severity, laden.worst_wound or item.injury.severity)
            laden = replace(laden, worst_wound=worst)
        elif item.injury:
            worst = max(item.injury.severity, laden.worst_strain or item.injury.severity)
            laden = replace(laden, worst_strain=worst)
    return _report_slots(laden)


def _report_slots(sheet: Sheet) -> Outcome[Sheet]:
    over = sheet.slots_used - SLOTS
    if over <= 0:
        return happened(sheet, SlotsNow(sheet.slots_used))
    return happened(sheet, MustDrop() if sheet.droppable else Overflowed(over))


def remove_item(sheet: Sheet, at: int) -> Sheet:
    return replace(sheet, items=sheet.items[:at] + sheet.items[at + 1 :])


def drop(sheet: Sheet, at: int) -> Outcome[Sheet]:
    lighter = remove_item(sheet, at)
    return _report_slots(lighter).plus(*protection.change_events(sheet, lighter))


def _uses_of(item: Item) -> Pool:
    if item.uses is None:
        raise Refusal(
            "{item} never runs out, and works whenever it is carried.", item=shown(item.name)
        )
    return item.uses


def _with_uses(sheet: Sheet, at: int, uses: Pool) -> Outcome[Sheet]:
    item = replace(sheet.items[at], uses=uses)
    outcome = happened(sheet.with_item(at, item), UsesNow(uses))
    return outcome if uses.current else outcome.plus(PrototypeSpent(item))


def use_prototype(sheet: Sheet, at: int) -> Outcome[Sheet]:
    item = sheet.items[at]
    if not _uses_of(item).current:
        raise Refusal(sentences(say("{item} is spent.", item=shown(item.name)), item.recharge_text))
    return _with_uses(sheet, at, _uses_of(item).plus(-1))


def recharge(sheet: Sheet, at: int, to: int | None) -> Outcome[Sheet]:
    most = _uses_of(sheet.items[at]).maximum
    return _with_uses(
        sheet, at, Pool(most if to is None else within(say("Uses"), to, 0, most), most)
    )


def find_implant(sheet: Sheet, name: str) -> Implant:
    shown_as = {str(each): each for each in sheet.cyberware}
    name = in_english(name, {label: each.text for label, each in shown_as.items()})
    written = {label: each for label, each in shown_as.items() if fold(label) == fold(name)}
    implants = {implant.name: implant for implant in sheet.cyberware} | written
    return find_named(
        unfilled("There is no implant called {name}."),
        name,
        implants,
        say("See their cyberware with /character show."),
    )


def add_implant(sheet: Sheet, implant: Implant) -> Sheet:
    """Adds an implant without taking its CTR cost. A second of one name is numbered."""
    name = free_name(implant.name, (old.name for old in sheet.cyberware))
    return replace(sheet, cyberware=(*sheet.cyberware, replace(implant, name=name)))


def install(sheet: Sheet, implant: Implant, cost: int | None = None) -> Outcome[Sheet]:
    """Fits an implant. `cost` is the CTR that it takes, in place of its own."""
    control, body, fitted = sheet.scores[Attribute.CTR], sheet.scores[Attribute.BOD], sheet
    if implant.profile.effect is Effect.CONVERSION:
        natural = next((each.natural_bod for each in _conversions(sheet)), body.maximum)
        implant = replace(implant, cost=control.maximum // 2, natural_bod=natural)
        fitted = sheet.with_score(Attribute.BOD, body.resized(max(body.maximum, CONVERTED_BOD)))
    implant = implant if cost is None else replace(implant, cost=cost)
    maximum = control.maximum - implant.cost
    if maximum < 1:
        raise Refusal("That would take all of a maximum CTR of {n}.", n=control.maximum)
    control = Pool(min(control.current, maximum), maximum)
    fitted = add_implant(replace(fitted, scores=fitted.scores | {Attribute.CTR: control}), implant)
    return happened(fitted, *implant_events(sheet, fitted))


def _conversions(sheet: Sheet) -> list[Implant]:
    return [each for each in sheet.cyberware if each.profile.effect is Effect.CONVERSION]


def with_natural_bod(sheet: Sheet, maximum: int) -> Sheet:
    """Sets the maximum BOD that they go back to without their Full Body Conversion."""
    converted = _conversions(sheet)
    fitted = (replace(i, natural_bod=maximum) if i in converted else i for i in sheet.cyberware)
    return replace(sheet, cyberware=tuple(fitted))


def acquire(sheet: Sheet, thing: Thing) -> Outcome[Sheet]:
    """Carries an item, or installs an implant."""
    return carry(sheet, thing) if isinstance(thing, Item) else install(sheet, thing)


def uninstall(sheet: Sheet, implant: Implant) -> Outcome[Sheet]:
    control = sheet.scores[Attribute.CTR]
    maximum = control.maximum + implant.cost
    bare = replace(
        sheet,
        scores=sheet.scores | {Attribute.CTR: Pool(control.current, maximum)},
        cyberware=tuple(other for other in sheet.cyberware if other != implant),
        stance=replace(
            sheet.stance, running=tuple(r for r in sheet.stance.running if r.name != implant.name)
        ),
    )
    if _conversions(bare) or not _conversions(sheet):
        return happened(bare, *implant_events(sheet, bare))
    body = sheet.scores[Attribute.BOD]
    if not implant.natural_bod:
        unknown = [NaturalBodUnknown()] if body.maximum >= CONVERTED_BOD else []
        return happened(bare, *implant_events(sheet, bare), *unknown)
    bare = bare.with_score(Attribute.BOD, body.resized(min(body.maximum, implant.natural_bod)))
    return happened(bare, *implant_events(sheet, bare))


def keep_history(had: Sequence[Thing], written: Sequence[Thing]) -> list[Thing]:
    """Returns things as they are now written, each with the past of the one that it stands for.

    Notation says what a thing is, and not what has happened to it. Each is paired with one that
    they had that is just like it or, failing that, has its name.
    """
    kept, left = dict[int, Thing](), list(had)
    for key in (lambda t: t.as_new(), lambda t: (type(t), fold(t.name))):
        for at, thing in enumerate(written):
            old = next((each for each in left if key(each) == key(thing)), None)
            if old and at not in kept:
                left.remove(old)
                kept[at] = _inherit(thing, old)
    return [kept.get(at) or thing.as_new() for at, thing in enumerate(written)]


def _inherit(thing: Thing, old: Thing) -> Thing:
    wear = replace(old.wear, shredded=min(old.wear.shredded, thing.profile.armor))
    if isinstance(thing, Implant) and isinstance(old, Implant):
        return replace(thing, wear=wear, natural_bod=old.natural_bod)
    return replace(thing, wear=wear)


def implant_events(before: Sheet, after: Sheet) -> list[ScoreNow | ProtectionNow]:
    changed = (a for a in Attribute if a is Attribute.CTR or after.scores[a] != before.scores[a])
    scores = (ScoreNow(attribute, after.scores[attribute]) for attribute in changed)
    return [*scores, *protection.change_events(before, after)]
