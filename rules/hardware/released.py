"""Upgrades for sheets of release 2, which kept their gear's wear on the sheet, by name."""

from rules.hardware.profile import HARDENED_CAP
from rules.hardware.stance import Feature
from rules.hardware.wear import total_armor, wear_down
from rules.upgrades import Fields

# The cap as it then was.
_ARMOR_CAP = 3


def _things(sheet: Fields) -> list[Fields]:
    return [*sheet.get("items", ()), *sheet.get("cyberware", ())]


def _with_wear(sheet: Fields, changes: list[Fields]) -> Fields:
    """Returns the sheet with each of its things given the next of those changes to its wear."""
    things = [
        thing | {"wear": thing.get("wear", {}) | change}
        for thing, change in zip(_things(sheet), changes, strict=True)
    ]
    items = len(sheet.get("items", ()))
    return sheet | {"items": things[:items], "cyberware": things[items:]}


def move_shredded(old: Fields) -> Fields:
    """Shares out the sheet's shredded Armor as hits would have, so that its Armor is the same."""
    sheet, own = dict(old), old.get("armor", 0)
    if not (shredded := sheet.pop("shredded")):
        return sheet
    profiles = (thing.get("profile", {}) for thing in _things(sheet))
    layers = [*((each.get("armor", 0), each.get("worn", False)) for each in profiles), (own, False)]
    cap = max(own, HARDENED_CAP if Feature.HARDENED in old.get("features", ()) else _ARMOR_CAP)
    *losses, lost = wear_down(layers, max(0, min(cap, total_armor(layers)) - shredded))
    return _with_wear(sheet, [{"shredded": n} for n in losses]) | {"armor_lost": lost}


def move_gun_states(old: Fields) -> Fields:
    """Marks each gun that the sheet named as empty, jammed or fired."""
    sheet, stance = dict(old), old.get("stance", {})
    empty, jammed = sheet.pop("empty"), stance.get("jammed", [])
    owed = {
        each["weapon"]: {key: each[key] for key in each if key != "weapon"} | {"order": order}
        for order, each in enumerate(stance.get("fired", ()))
    }
    names = [thing["name"] for thing in _things(sheet)]
    changes = [
        {"empty": name in empty, "jammed": name in jammed, "fired": owed.pop(name, None)}
        for name in names
    ]
    borrowed = [name for name in jammed if name not in names]
    return _with_wear(sheet, changes) | {"stance": stance | {"jammed": borrowed}}
