"""The book's names: Attributes, Aptitudes, derived values and kinds of damage."""

import re
from enum import StrEnum

from rules.errors import Refusal
from rules.text import clean_name, fold, quote


class Attribute(StrEnum):
    BODY = "bod"
    DEXTERITY = "dex"
    REFLEXES = "ref"
    INTELLECT = "int"
    PERCEPTION = "per"
    PRESENCE = "pre"

    @property
    def short(self) -> str:
        return self.value.upper()

    @property
    def full(self) -> str:
        return self.name.title()


class Aptitude(StrEnum):
    BALLISTICS = "Ballistics"
    BIOENGINEERING = "Bioengineering"
    COMPUTING = "Computing"
    COOPERATION = "Cooperation"
    CULTURE = "Culture"
    ENGINEERING = "Engineering"
    INFILTRATION = "Infiltration"
    INSTITUTIONS = "Institutions"
    MANIPULATION = "Manipulation"
    MEDICINE = "Medicine"
    MILITARY_DOCTRINE = "Military Doctrine"
    PHYSICAL_MASTERY = "Physical Mastery"
    PILOTING = "Piloting"
    REASON = "Reason"
    SCIENCES = "Sciences"
    SPACE_OPERATIONS = "Space Operations"
    SURVIVAL = "Survival"
    XENOLOGY = "Xenology"


class Derived(StrEnum):
    VITALITY = "Vitality"
    WILLPOWER = "Willpower"
    BANDWIDTH = "Bandwidth"
    FIREWALL = "Firewall"


class DamageType(StrEnum):
    PHYSICAL = "physical"
    THERMAL = "thermal"
    STRESS = "stress"
    FEAR = "fear"

    @property
    def pool(self) -> Derived:
        bodily = self in (DamageType.PHYSICAL, DamageType.THERMAL)
        return Derived.VITALITY if bodily else Derived.WILLPOWER


PHYSICAL = (Attribute.BODY, Attribute.DEXTERITY, Attribute.REFLEXES)
MENTAL = (Attribute.INTELLECT, Attribute.PERCEPTION, Attribute.PRESENCE)
FORMULAS = {
    Derived.VITALITY: PHYSICAL,
    Derived.WILLPOWER: MENTAL,
    Derived.BANDWIDTH: (Attribute.REFLEXES, Attribute.INTELLECT, Attribute.PERCEPTION),
}

ATTRIBUTE_NAMES = {a.full: a for a in Attribute} | {a.short: a for a in Attribute}
APTITUDE_NAMES = {a.value: a for a in Aptitude} | {"Space Ops": Aptitude.SPACE_OPERATIONS}

DEFAULT_LOCATION = "torso"
LIMBS = {"arm": "arms", "leg": "legs", "hand": "hands", "foot": "feet"}
LOCATIONS = (
    "head",
    "torso",
    *(name for one, both in LIMBS.items() for name in (one, both, f"left {one}", f"right {one}")),
)
# Without these, armour saved as a helmet or a vest would match no hit location.
_LOCATION_ALIASES = {
    **dict.fromkeys(("helmet", "helm", "hat", "skull"), "head"),
    **dict.fromkeys(("chest", "body", "upper body", "trunk", "abdomen", "stomach"), "torso"),
    **dict.fromkeys(("vest", "jacket", "breastplate", "chestplate", "cuirass"), "torso"),
    **{"gloves": "hands", "gauntlets": "hands", "boots": "feet", "greaves": "legs"},
    **{
        spelling: f"{side} {limb}"
        for side in ("left", "right")
        for limb in LIMBS
        for spelling in (
            f"{side[0]} {limb}",
            f"{side[0]}. {limb}",
            f"{limb} {side}",
            f"{side}-{limb}",
        )
    },
}
DICE_LIMIT = 20
APTITUDE_LIMIT = 20
REROLL_LIMIT = 20
LABEL_LIMIT = 40
# A modifier or [N] inside a Specialization's brackets. AK-47 and Sector 7 are names.
STRAY_NUMBER = r"(?: [+-] ?|\+)\d+$|\["


def normalize_location(typed: str) -> str:
    """Returns a location's standard name if it has one, such as `head` for `helmet`."""
    location = fold(typed[:100]).removeprefix("the ")
    return _LOCATION_ALIASES.get(location, location)


def validate_label(what: str, name: str, forbidden: str) -> None:
    """Refuses a name that the edit form could not write out and read back."""
    if clean_name(name, what, LABEL_LIMIT) != name or re.search(forbidden, name):
        raise Refusal(f"{what} needs plain words, which {quote(name)} is not.")
