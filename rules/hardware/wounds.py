"""The tables of Wounds and Strain."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.hardware.items import Injury, Item, Severity
from rules.hardware.profile import Cause
from rules.text import fold, listing

Sort = Literal["wound", "strain"]
# Rolled on a d8.
LOCATIONS = ("Neck", "Hands", "Eye", "Chest", "Leg", "Arm", "Rib", "Head")
COLUMNS: dict[Sort, tuple[Cause, ...]] = {
    "wound": ("gunshot", "cutting", "crushing"),
    "strain": ("nervous", "cerebral"),
}


@dataclass(frozen=True)
class Row:
    effect: str
    # One for each column.
    details: tuple[str, ...]


TABLES: dict[Sort, dict[Severity, Row]] = {
    "wound": {
        Severity.SUPERFICIAL: Row("It only hurts.", ("Graze", "Shallow cut", "Bruise")),
        Severity.MINOR: Row(
            "They are shaken. Say how they pull themselves together.",
            ("Clean through", "Deep laceration", "Hairline fracture"),
        ),
        Severity.SERIOUS: Row(
            "Their attacks are Impaired.", ("Lodged projectile", "Severed muscle", "Concussion")
        ),
        Severity.MAJOR: Row(
            "They will be crawling, at best, before a doctor and a bed.",
            ("Shattered bone", "Cut to the bone", "Broken limb"),
        ),
        Severity.CRITICAL: Row(
            "That limb is finished, and a medic has one hour to save the rest of them.",
            ("Destroyed limb", "Severed limb", "Mangled limb"),
        ),
        Severity.LETHAL: Row(
            "They are Deprived, and one more failed Critical Damage save kills them.",
            ("Massive hole", "Severed artery", "Shattered skull"),
        ),
    },
    "strain": {
        Severity.SUPERFICIAL: Row("They are on edge.", ("Overstimulated", "Headache")),
        Severity.MINOR: Row(
            "Their thoughts are muddled. Say how they clear their head.",
            ("Emotional numbing", "Mental latency"),
        ),
        Severity.SERIOUS: Row(
            "They are Deprived until they have slept.", ("Tremors", "Sensory blurring")
        ),
        Severity.MAJOR: Row(
            "Hacks and Triggers roll twice: the higher die is theirs, and the lower a target's.",
            ("Dissociation", "Burnout"),
        ),
        Severity.CRITICAL: Row(
            "Unless someone helps, they are catatonic in an hour.",
            ("Neural lockdown", "Sensory blackout"),
        ),
        Severity.LETHAL: Row(
            "They are Deprived, and one more failed CTR save brings a coma or a blind rage.",
            ("Complete psychosis", "Neural shutdown"),
        ),
    },
}


def make_injury(sort: Sort, severity: Severity, cause: Cause = "") -> Item:
    """Returns a Wound or Strain. With no cause, it lists the whole row, for players to pick."""
    details = dict(zip(COLUMNS[sort], TABLES[sort][severity].details, strict=True))
    detail = details.get(cause) or listing(details.values(), "or").capitalize()
    return Item(f"{severity.title} {sort.title()}", sort, injury=Injury(severity, detail))


def with_named_severity(item: Item) -> Item:
    """Gives a typed Wound or Strain the effects of any severity that its name starts with."""
    severity = next((s for s in Severity if fold(item.name).startswith(f"{fold(s.name)} ")), None)
    return replace(item, injury=Injury(severity)) if severity and item.kind in TABLES else item


def effect_text(item: Item) -> str:
    if item.injury is None or item.injury.eased:
        return ""
    return TABLES["wound" if item.kind == "wound" else "strain"][item.injury.severity].effect


def needs_location(item: Item) -> bool:
    return item.kind == "wound" and item.injury is not None and not item.injury.place


def with_location(item: Item, place: str) -> Item:
    assert item.injury
    return replace(item, injury=replace(item.injury, place=place))
