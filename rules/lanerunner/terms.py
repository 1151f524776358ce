"""The book's names: Attributes, Aptitudes, derived values and kinds of damage."""

from enum import StrEnum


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
POOL_LIMIT = 20
