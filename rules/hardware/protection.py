"""Works out Armor and Damping from a sheet's own values, its gear and its cyberware."""

from dataclasses import replace
from itertools import chain
from typing import Literal

from rules.errors import Refusal, within
from rules.events import Outcome, happened
from rules.hardware.attributes import SCORE_LIMIT
from rules.hardware.events.harm import Shredded
from rules.hardware.events.sheet import ProtectionNow
from rules.hardware.profile import HARDENED_CAP, Effect
from rules.hardware.sheet import PROTECTION_CAP, Sheet
from rules.hardware.stance import Feature
from rules.hardware.tags import Tag
from rules.hardware.wear import Layer, total_armor, wear_down
from rules.names import shown
from rules.text import Text, say

# Empty for harm that is dealt by command, which is neither melee nor ranged.
Reach = Literal["", "melee", "ranged"]


def _armor_cap(sheet: Sheet) -> int:
    """Returns the most Armor that a sheet can have. An NPC's typed Armor stands, however high."""
    return max(sheet.armor, HARDENED_CAP if Feature.HARDENED in sheet.features else PROTECTION_CAP)


def _layers(sheet: Sheet) -> list[Layer]:
    """Returns the Armor that each of their things has left, and last the sheet's own."""
    gear = ((t.profile.armor - t.wear.shredded, t.profile.worn) for t in sheet.things)
    return [*gear, (max(0, sheet.armor - sheet.armor_lost), False)]


def mended(sheet: Sheet) -> Sheet:
    return replace(sheet.with_all_wear(shredded=0), armor_lost=0)


def whole_armor(sheet: Sheet) -> int:
    """Returns a sheet's Armor before any is shredded."""
    return armor(mended(sheet))


def needs_repair(sheet: Sheet) -> bool:
    return bool(sheet.armor_lost) or any(thing.wear.shredded for thing in sheet.things)


def shredded(sheet: Sheet) -> int:
    """Returns how much more Armor a repair would give them."""
    return whole_armor(sheet) - armor(sheet) if needs_repair(sheet) else 0


def extra_armor(sheet: Sheet, reach: Reach) -> tuple[Text, int]:
    """Returns what adds Armor against melee or ranged attacks, and how much it adds."""
    name: Text = ""
    points = 0
    if reach == "melee" and any(Tag.PARRY in thing.profile.tags for thing in sheet.things):
        name, points = Tag.PARRY.text, 1
    elif reach == "ranged" and (barrier := sheet.has(Effect.BARRIER)):
        # The barrier replaces whatever body armour is left, if it is the better of the two.
        strength = 3 if sheet.stance.is_running(Effect.BARRIER) else 2
        name = shown(barrier.name)
        body = max((left for left, worn in _layers(sheet) if worn), default=0)
        points = max(0, strength - body)
    return name, min(points, _armor_cap(sheet) - armor(sheet))


def armor(sheet: Sheet, reach: Reach = "") -> int:
    extra = extra_armor(sheet, reach)[1] if reach else 0
    return min(_armor_cap(sheet), total_armor(_layers(sheet))) + extra


def damping(sheet: Sheet) -> int:
    return min(PROTECTION_CAP, sheet.damping + sum(t.profile.damping for t in sheet.things))


def _lose_armor(sheet: Sheet, points: int) -> Sheet:
    """Lowers their Armor by that much. Gear over the cap is no reserve, and is shredded too."""
    if not points:
        return sheet
    *losses, own = wear_down(_layers(sheet), max(0, armor(sheet) - points))
    worn = zip(sheet.things, losses, strict=True)
    sheet = sheet.with_things(t.with_wear(shredded=t.wear.shredded + n) for t, n in worn)
    return replace(sheet, armor_lost=sheet.armor_lost + own)


def shred(sheet: Sheet) -> Outcome[Sheet]:
    after = _lose_armor(sheet, 1)
    return happened(after, Shredded(armor(sheet), armor(after)))


def with_shredded(sheet: Sheet, points: int) -> Sheet:
    """Returns the sheet with that much of its Armor shredded in all."""
    if points and points >= (had := shredded(sheet)):
        return _lose_armor(sheet, within(say("Shredded Armor"), points, 0, SCORE_LIMIT) - had)
    return _lose_armor(mended(sheet), max(0, points))


def with_totals(sheet: Sheet, left: int, lost: int) -> Sheet:
    """Sets the sheet's own Armor and its wear so that, with its gear, those are its totals."""
    owns = (replace(sheet, armor=n) for n in (sheet.armor, *range(SCORE_LIMIT + 1)))
    whole = [each for each in owns if whole_armor(each) == left + lost]
    worn = (replace(each, armor_lost=n) for each in whole for n in range(each.armor + 1))
    exact = next((each for each in chain(whole[:1], worn) if armor(each) == left), None)
    return exact or with_shredded(whole[0] if whole else sheet, lost)


def cap_shredded(sheet: Sheet) -> Sheet:
    """Caps the wear of the sheet's own Armor, after that has been lowered."""
    return replace(sheet, armor_lost=min(sheet.armor_lost, sheet.armor))


def repair(sheet: Sheet) -> Outcome[Sheet]:
    if not needs_repair(sheet):
        raise Refusal("Their Armor is whole.")
    whole = mended(sheet)
    return happened(whole, *change_events(sheet, whole))


def change_events(before: Sheet, after: Sheet) -> tuple[ProtectionNow, ...]:
    """Returns an event for the card, if Armor or Damping has changed."""
    now = ProtectionNow(armor(after), damping(after))
    return () if now == ProtectionNow(armor(before), damping(before)) else (now,)
