"""The market's shelves, and reading typed gear with the help of their entries."""

import re
from collections import ChainMap
from collections.abc import Sequence
from dataclasses import replace

from rules.counts import singulars
from rules.errors import Refusal, within
from rules.hardware import notation, wounds
from rules.hardware.catalogue import armory, cyberware, equipment, services
from rules.hardware.catalogue.ware import Ware
from rules.hardware.inventory import SIZES, Size
from rules.hardware.items import BURDENS, Implant, Item, ItemKind, Thing
from rules.hardware.notation import ParsedGear, Sort
from rules.hardware.profile import PLAIN
from rules.hardware.tags import Tag
from rules.names import as_name, own_names, shown
from rules.pool import Pool
from rules.remarks import remark
from rules.text import N_, as_typed, clean_name, fold, listing, quote, say, tidy
from rules.text.anglicised import is_being_read

SHELVES: dict[str, tuple[Ware, ...]] = {
    N_("Protection"): armory.PROTECTION,
    N_("Melee"): armory.MELEE,
    N_("Handguns"): armory.HANDGUNS,
    N_("Rifles"): armory.RIFLES,
    N_("Shotguns"): armory.SHOTGUNS,
    N_("Explosives"): armory.EXPLOSIVES,
    N_("Bows"): armory.BOWS,
    N_("Smart guns"): armory.SMART,
    N_("Attachments"): armory.ATTACHMENTS,
    N_("Ammo"): armory.AMMO,
    N_("Special ammo"): armory.SPECIAL_AMMO,
    N_("Equipment"): equipment.EQUIPMENT,
    N_("Cyberware"): cyberware.CYBERWARE,
    N_("Modules"): cyberware.MODULES,
    N_("Prototypes"): cyberware.PROTOTYPES,
    N_("Transport"): services.TRANSPORT,
    N_("Housing"): services.HOUSING,
    N_("Food"): services.FOOD,
    N_("Clinic"): services.CLINIC,
    N_("Contractors"): services.CONTRACTORS,
}
WARES = tuple(ware for shelf in SHELVES.values() for ware in shelf)
_BY_NAME = {fold(ware.name): ware for ware in (*WARES, *armory.SPECIAL_ROUNDS)}


def find_ware(name: str, own: Sequence[Ware] = ()) -> Ware | None:
    """Returns the entry with exactly that name, from the table's `own` or else the book's."""
    spelled = (fold(as_name(name)), fold(name)) if own else ()
    stocked = next((ware for ware in own if fold(ware.name) in spelled), None)
    return stocked or _BY_NAME.get(fold(name))


def singular_name(name: str, own: Sequence[Ware] = ()) -> str:
    """Returns the name of the entry that this is, or is the plural of, or else nothing."""
    typed = singulars(as_typed(name))
    known = ChainMap(_BY_NAME, {fold(ware.name): ware for ware in own})
    translated = own_names(typed) if is_being_read() else ()
    return next((each for each in (name, *typed, *translated) if fold(each) in known), "")


def sort_of(thing: Thing) -> Sort:
    return "cyberware" if isinstance(thing, Implant) else "module" if thing.die else "gear"


def read_thing(text: str, sort: Sort | None = None, own: Sequence[Ware] = ()) -> Thing:
    """Reads typed gear or cyberware, which is how anything that is named comes by its value.

    A name from the market is that entry, whole, with any tags and notes that its brackets add.
    Brackets that give numbers are taken as they are written, and keep only the entry's own rule.
    """
    if (entry := find_ware(text, own)) and entry.thing and sort in (None, sort_of(entry.thing)):
        return entry.thing
    if sort in (None, "gear") and (burden := wounds.read_burden(text)):
        return burden
    parsed = notation.parse(text)
    entry = find_ware(parsed.name, own)
    known = entry.thing if entry else None
    parsed.sort = parsed.sort or sort or (sort_of(known) if known else None)
    if entry is None or known is None or sort_of(known) != parsed.sort:
        if parsed.bare and not (entry or _names_its_sort(text)):
            _remark_on_look_alikes(text, own)
        return notation.build(_with_notes_in_name(parsed, text))
    if isinstance(known, Implant) and parsed.cost is None:
        parsed.cost = known.cost
    if parsed.bare and _names_its_sort(text) and _is_armour(known):
        # `Helmet (gear)` is for a sheet whose typed Armor counts it already.
        remark(
            say("{typed} has no numbers. The market's is {ware}.", typed=quote(text), ware=entry)
        )
        return notation.build(parsed)
    if known.profile.form == "vehicle":
        return known
    if parsed.die or parsed.trigger or parsed.profile.keys() & {"dice", "armor", "damping"}:
        return notation.build(parsed, known.profile)
    parsed.notes = [note for note in parsed.notes if not entry.restated_by(note)]
    plain = sort_of(known) == "gear" and known.profile == PLAIN
    return _amend(known, _with_notes_in_name(parsed, text) if plain else parsed)


def _remark_on_look_alikes(text: str, own: Sequence[Ware]) -> None:
    """Says that a plain name is not the market's, if it is a part or a misspelling of one."""
    typed = fold(text)
    words, squashed = set(typed.split()), re.sub(r"[ -]|s$", "", typed)
    alike = [
        shown(ware.name)
        for ware in (*own, *WARES)
        if ware.thing and ware.thing.details and (name := fold(ware.name))
        if words <= set(name.split())
        or squashed == re.sub(r"[ -]|s$", "", name)
        or name in typed.split(", ")
    ]
    if alike:
        said = say(
            "{typed} has no numbers. The market has {wares}.",
            typed=quote(text),
            wares=listing(alike[:3]),
        )
        remark(said)


def _is_armour(thing: Thing) -> bool:
    return isinstance(thing, Item) and bool(thing.profile.armor or thing.profile.damping)


def _with_notes_in_name(parsed: ParsedGear, text: str) -> ParsedGear:
    """Keeps brackets that hold no rule as a part of the name, as in `Photo (signed)`."""
    if parsed.bare and parsed.notes and text.count("(") == 1 and not _names_its_sort(text):
        return replace(parsed, name=tidy(text), notes=[])
    return parsed


def _amend(known: Thing, parsed: ParsedGear) -> Thing:
    """Returns an entry's thing with the size, tags, words and notes that were typed after it."""
    # Built only to be read and checked as any other gear is.
    typed = notation.build(replace(parsed, sort=None if parsed.sort == "module" else parsed.sort))
    tags = tuple(dict.fromkeys((*known.profile.tags, *typed.profile.tags)))
    notes = ", ".join(filter(None, (known.profile.notes, typed.profile.notes)))
    profile = replace(known.profile, tags=tags, notes=notes, **parsed.profile)
    name = known.name if fold(typed.name) == fold(known.name) else typed.name
    if isinstance(known, Implant):
        return replace(known, name=name, profile=profile, cost=parsed.cost or 0)
    slots = typed.slots if isinstance(typed, Item) and typed.slots != 1 else known.slots
    return replace(known, name=name, profile=profile, slots=slots)


def read_item(text: str, sort: Sort | None = None, own: Sequence[Ware] = ()) -> Item:
    """Reads something to carry. A market implant that is only named becomes a loose item."""
    thing = read_thing(text, sort, own)
    if isinstance(thing, Item):
        return thing
    if not find_ware(text, own):
        raise _is_cyberware(thing.name)
    return Item(thing.name)


def _is_cyberware(name: str) -> Refusal:
    return Refusal(
        "{item} is cyberware. Fit it with /hardware cyberware install.", item=shown(name)
    )


def make_module(name: str, die: int, own: Sequence[Ware] = ()) -> Item:
    """Returns a Module with that die, and with the rule of any market Module of that name."""
    entry = find_ware(name, own)
    if entry and entry.item and entry.item.die:
        return replace(entry.item, die=die or entry.item.die)
    return Item(as_name(name), "module", die=die)


def compose_item(
    text: str, size: Size, die: int, kind: ItemKind | None, own: Sequence[Ware] = ()
) -> Item:
    """Builds an item from its text and a command's size, die and kind options."""
    if kind in BURDENS:
        named = wounds.read_burden(text)
        if not named or named.kind != kind:
            named = wounds.with_named_severity(
                Item(clean_name(as_name(text), say("An item's name")), kind)
            )
        return replace(named, slots=SIZES[size], die=die)
    if (die or kind == "module") and notation.parse(text).bare:
        item = make_module(read_item(text, "gear", own).name, die, own)
    else:
        module = kind == "module" or (die and notation.parse(text).die)
        item = read_item(text, "module" if module else None, own)
    if item.burden and kind:
        raise Refusal("{item} is not gear. Leave out kind.", item=shown(item.name))
    if die and (item.die not in (0, die) or item.profile.dice):
        raise Refusal(
            "{item} is given two different dice. Keep one of them.", item=shown(item.name)
        )
    if die:
        item = replace(item, kind=kind or "module", die=die)
    return _with_size(item, text, size)


def compose_prototype(
    text: str, size: Size, uses: int, recharge: str, own: Sequence[Ware] = ()
) -> Item:
    """Builds a Prototype. The book's never run out, unless given uses or a Recharge."""
    entry = find_ware(text, own)
    if entry and entry.implant and entry.price is None:
        raise _is_cyberware(entry.name)
    item = _with_size(read_item(text, "gear", own), text, size)
    if item.endless and uses == 1 and not recharge:
        return item
    charges = Pool(within(say("Uses"), uses, 1, 99), uses)
    return replace(item, kind="prototype", uses=charges, recharge=recharge, injury=None)


def _with_size(item: Item, text: str, size: Size) -> Item:
    """Applies a command's size option, which overrules the market but not the typed brackets."""
    if size == "normal":
        return item
    if {Tag.BULKY, Tag.PETTY}.intersection(notation.parse(text).tags) - {size}:
        raise Refusal("{item} cannot be both bulky and petty.", item=shown(item.name))
    return replace(item, slots=SIZES[size])


def _names_its_sort(text: str) -> bool:
    return notation.parse(text).sort is not None
