"""The market's shelves, and reading typed gear with the help of their entries."""

from dataclasses import replace

from rules.errors import Refusal
from rules.hardware import notation, wounds
from rules.hardware.catalogue import armory, cyberware, equipment, services
from rules.hardware.catalogue.ware import Ware
from rules.hardware.inventory import SIZES, Size
from rules.hardware.items import BURDENS, Implant, Item, ItemKind, Thing
from rules.hardware.names import shown
from rules.hardware.notation import Sort
from rules.text import N_, clean_name, fold, say, tidy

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
_BY_NAME = {fold(ware.name): ware for ware in WARES}


def find_ware(name: str) -> Ware | None:
    """Returns the market's entry with exactly that name, if there is one."""
    return _BY_NAME.get(fold(name))


def sort_of(thing: Thing) -> Sort:
    return "cyberware" if isinstance(thing, Implant) else "module" if thing.die else "gear"


def read_thing(text: str, sort: Sort | None = None) -> Thing:
    """Reads typed gear or cyberware. A name from the market keeps that entry's own rule."""
    parsed = notation.parse(text)
    entry = find_ware(parsed.name)
    known = entry.thing if entry else None
    parsed.sort = parsed.sort or sort or (sort_of(known) if known else None)
    if known is None or sort_of(known) != parsed.sort:
        if parsed.bare and parsed.notes and text.count("(") == 1 and not _names_its_sort(text):
            parsed.name, parsed.notes = tidy(text), []  # As in “Photo (signed)”.
        return notation.build(parsed)
    if parsed.bare and parsed.cost is None and not _needs_brackets(known):
        return known
    if isinstance(known, Implant) and parsed.cost is None:
        parsed.cost = known.cost
    if parsed.bare and isinstance(known, Implant):
        return replace(known, cost=parsed.cost or 0)
    if isinstance(known, Item) and known.profile.form == "vehicle":
        return known
    return notation.build(parsed, known.profile)


def read_item(text: str, sort: Sort | None = None) -> Item:
    """Reads something to carry. A market implant that is only named becomes a loose item."""
    thing = read_thing(text, sort)
    if isinstance(thing, Item):
        return thing
    if _names_its_sort(text):
        raise Refusal(
            "{item} is cyberware. Fit it with /hardware cyberware install.", item=shown(thing.name)
        )
    return Item(thing.name)


def make_module(name: str, die: int) -> Item:
    """Returns a Module with that die, and with the rule of any market Module of that name."""
    entry = find_ware(name)
    known = entry.item if entry and entry.item and entry.item.die else Item(name, "module", die=die)
    return replace(known, name=name, die=die)


def compose_item(text: str, size: Size, die: int, kind: ItemKind | None) -> Item:
    """Builds an item from its text and a command's size, die and kind options."""
    if kind in BURDENS:
        return wounds.with_named_severity(
            Item(clean_name(text, say("An item's name")), kind, SIZES[size], die)
        )
    item = read_item(text, "module" if kind == "module" and "(" in text else None)
    if die and item.die not in (0, die) and "(" in text:
        raise Refusal(
            "{item} is given two different dice. Keep one of them.", item=shown(item.name)
        )
    if die or kind == "module":
        item = replace(make_module(item.name, die or item.die), kind=kind or "module")
    if size != "normal" and item.slots not in (1, SIZES[size]):
        raise Refusal("{item} cannot be both bulky and petty.", item=shown(item.name))
    return item if size == "normal" else replace(item, slots=SIZES[size])


def _names_its_sort(text: str) -> bool:
    return notation.parse(text).sort is not None


def _needs_brackets(thing: Thing) -> bool:
    """Returns whether a bare name must not get this entry's slots, Armor or Damping.

    A name alone never takes more slots than it says, nor adds to protection that was typed.
    """
    profile = thing.profile
    return isinstance(thing, Item) and bool(thing.slots != 1 or profile.armor or profile.damping)
