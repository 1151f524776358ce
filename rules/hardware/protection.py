"""Works out Armor and Damping from a sheet's own values, its gear and its cyberware."""

from dataclasses import replace
from typing import Literal

from rules.errors import Refusal
from rules.events import Outcome, happened
from rules.hardware.events.harm import Shredded
from rules.hardware.events.sheet import ProtectionNow
from rules.hardware.names import shown
from rules.hardware.profile import HARDENED_CAP, Effect
from rules.hardware.sheet import PROTECTION_CAP, Sheet
from rules.hardware.stance import Feature
from rules.hardware.tags import Tag
from rules.text import Text

# Empty for harm that is dealt by command, which is neither melee nor ranged.
Reach = Literal["", "melee", "ranged"]


def _armor_cap(sheet: Sheet) -> int:
    """Returns the most Armor that a sheet can have. An NPC's typed Armor stands, however high."""
    return max(sheet.armor, HARDENED_CAP if Feature.HARDENED in sheet.features else PROTECTION_CAP)


def _body_armor(sheet: Sheet) -> int:
    return max((t.profile.armor for t in sheet.things if t.profile.worn), default=0)


def whole_armor(sheet: Sheet) -> int:
    """Returns a sheet's Armor before any is shredded."""
    added = sum(thing.profile.armor for thing in sheet.things if not thing.profile.worn)
    return min(_armor_cap(sheet), sheet.armor + _body_armor(sheet) + added)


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
        points = max(0, strength - max(0, _body_armor(sheet) - sheet.shredded))
    return name, min(points, _armor_cap(sheet) - armor(sheet))


def armor(sheet: Sheet, reach: Reach = "") -> int:
    return max(0, whole_armor(sheet) - sheet.shredded) + (
        extra_armor(sheet, reach)[1] if reach else 0
    )


def damping(sheet: Sheet) -> int:
    return min(PROTECTION_CAP, sheet.damping + sum(t.profile.damping for t in sheet.things))


def shred(sheet: Sheet) -> Outcome[Sheet]:
    shredded = replace(sheet, shredded=sheet.shredded + 1) if armor(sheet) else sheet
    return happened(shredded, Shredded(armor(sheet), armor(shredded)))


def cap_shredded(sheet: Sheet) -> Sheet:
    """Caps shredded Armor at what they have, so that dropped armour takes its damage along."""
    return replace(sheet, shredded=min(sheet.shredded, whole_armor(sheet)))


def repair(sheet: Sheet) -> Outcome[Sheet]:
    if not sheet.shredded:
        raise Refusal("Their Armor is whole.")
    mended = replace(sheet, shredded=0)
    return happened(mended, *change_events(sheet, mended))


def change_events(before: Sheet, after: Sheet) -> tuple[ProtectionNow, ...]:
    """Returns an event for the card, if Armor or Damping has changed."""
    now = ProtectionNow(armor(after), damping(after))
    return () if now == ProtectionNow(armor(before), damping(before)) else (now,)
