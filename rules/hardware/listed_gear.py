"""Reads one entry of gear among stats, with its count, and with another game's dice in a threat."""

import re
from dataclasses import replace

from rules import counts
from rules.errors import within
from rules.hardware import catalogue
from rules.hardware.items import Item, Thing
from rules.hardware.notation import Sort
from rules.hardware.profile import DIE_SIZES
from rules.hardware.sheet import ITEM_LIMIT
from rules.numerals import DIE
from rules.remarks import remark
from rules.text import quote, say

# Under one of these titles, a bare name is a thing of that sort.
LISTS: dict[str, Sort | None] = {
    **dict.fromkeys(("gear", "items", "equipment", "inventory", "petty", "weapons", "attacks")),
    **{"cyberware": "cyberware", "implants": "cyberware", "modules": "module", "hacks": "module"},
}
_DICE = rf"(?:[0-9] ?[x×] ?)?{DIE}(?: ?\+ ?{DIE})*(?: ?[x×] ?[0-9]\b)?"
_DIE_FIRST = re.compile(rf"({_DICE}(?:[+-][0-9]+)?) ([^\W\d]+(?: [^\W\d]+)?)\.?", re.IGNORECASE)
# A weapon's own dice open its brackets, or end an entry that has none.
_DAMAGE = re.compile(rf"(?<=\(){_DICE}|(?<= ){_DICE}(?=(?:[+-][0-9]+)?\.?$)", re.IGNORECASE)


def market_thing(name: str) -> Thing | None:
    ware = catalogue.find_ware(name)
    return ware.thing if ware else None


def _market_name(name: str) -> str:
    return found if market_thing(found := catalogue.singular_name(name)) else ""


def take_count(text: str) -> tuple[str, int]:
    """Returns an entry without its count, and that. A bare number only counts market gear."""
    name, count = counts.take_count(text, _market_name)
    return (name != text and _market_name(name)) or name, count


def read_several(text: str, count: int, listing: str) -> list[Thing]:
    """Reads that many of one thing."""
    within(say("The count of {ware}", ware=quote(text)), count, 1, ITEM_LIMIT)
    return [_read(text, listing)] * count


def _read(text: str, listing: str) -> Thing:
    """Reads gear under a list's title, which may be empty."""
    thing = catalogue.read_thing(text, LISTS.get(listing))
    return replace(thing, slots=0) if listing == "petty" and isinstance(thing, Item) else thing


def fit_dice(text: str) -> str:
    """Rewrites a threat's weapon, such as `2d6 slam` or `bite (d3)`, with Hardware's own dice."""
    first = _DIE_FIRST.fullmatch(text)
    fitted = _DAMAGE.sub(_nearest_dice, f"{first[2]} ({first[1]})" if first else text, count=1)
    if fitted != text:
        remark(say("{typed} is read as {fitted}.", typed=quote(text), fitted=quote(fitted)))
    return fitted


def _nearest_dice(typed: re.Match[str]) -> str:
    dice = re.findall(r"([0-9]*)d([0-9]+)", typed[0].lower())
    sizes = [int(size) for count, size in dice for _ in range(min(int(count or 1), 3))]
    sizes *= 2 if re.search("[x×]", typed[0].lower()) else 1
    fitted = [DIE_SIZES[0] if size in (2, 3) else size for size in sorted(sizes, reverse=True)[:2]]
    if not fitted or (sorted(fitted) == sorted(sizes) and len(sizes) == len(dice)):
        return typed[0]
    return "+".join(f"d{size}" for size in fitted)
