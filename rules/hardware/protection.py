"""Armor and Damping, as they follow from what is typed, carried and installed."""

from dataclasses import replace
from typing import Literal

from rules.errors import Refusal
from rules.events import Outcome, happened
from rules.hardware.events.harm import Shredded
from rules.hardware.events.sheet import ProtectionNow
from rules.hardware.profile import HARDENED_CAP, Effect
from rules.hardware.sheet import PROTECTION_CAP, Sheet
from rules.hardware.stance import Feature
from rules.hardware.tags import Tag

# Harm that the Admin deals by hand is neither.
Reach = Literal["", "melee", "ranged"]


def _armor_cap(sheet: Sheet) -> int:
    """An NPC's typed Armor stands, however high."""
    return max(sheet.armor, HARDENED_CAP if Feature.HARDENED in sheet.features else PROTECTION_CAP)


def _body_armor(sheet: Sheet) -> int:
    return max((t.profile.armor for t in sheet.things if t.profile.worn), default=0)


def whole_armor(sheet: Sheet) -> int:
    """Their Armor before any is shredded."""
    added = sum(thing.profile.armor for thing in sheet.things if not thing.profile.worn)
    return min(_armor_cap(sheet), sheet.armor + _body_armor(sheet) + added)


def extra_armor(sheet: Sheet, reach: Reach) -> tuple[str, int]:
    """What gives them more Armor against that sort of attack, and how much it adds."""
    name, points = "", 0
    if reach == "melee" and any(Tag.PARRY in thing.profile.tags for thing in sheet.things):
        name, points = Tag.PARRY, 1
    elif reach == "ranged" and (barrier := sheet.has(Effect.BARRIER)):
        # It stands in for whatever body armour is left, if it is the better.
        strength = 3 if sheet.stance.is_running(Effect.BARRIER) else 2
        name, points = barrier.name, max(0, strength - max(0, _body_armor(sheet) - sheet.shredded))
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
    """Ruined armour that is thrown away takes its damage with it."""
    return replace(sheet, shredded=min(sheet.shredded, whole_armor(sheet)))


def repair(sheet: Sheet) -> Outcome[Sheet]:
    if not sheet.shredded:
        raise Refusal("Their Armor is whole.")
    mended = replace(sheet, shredded=0)
    return happened(mended, *change_events(sheet, mended))


def change_events(before: Sheet, after: Sheet) -> tuple[ProtectionNow, ...]:
    """A step for the card, if Armor or Damping is not what it was."""
    now = ProtectionNow(armor(after), damping(after))
    return () if now == ProtectionNow(armor(before), damping(before)) else (now,)
