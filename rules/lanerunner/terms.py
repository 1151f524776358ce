"""The book's names: Attributes, Aptitudes, derived values and kinds of damage."""

import re
from collections.abc import Iterable
from enum import StrEnum

from rules.errors import Refusal
from rules.names import all_own, shown
from rules.text import (
    N_,
    Message,
    Term,
    Text,
    as_typed,
    clean_name,
    fold,
    in_english,
    join,
    quote,
    say,
)


class Attribute(StrEnum):
    BODY = "bod"
    DEXTERITY = "dex"
    REFLEXES = "ref"
    INTELLECT = "int"
    PERCEPTION = "per"
    PRESENCE = "pre"

    @property
    def short(self) -> Term:
        return Term(_ATTRIBUTE_WORDS[self][0])

    @property
    def full(self) -> Term:
        return Term(_ATTRIBUTE_WORDS[self][1])


_ATTRIBUTE_WORDS = {
    Attribute.BODY: (N_("BOD"), N_("Body")),
    Attribute.DEXTERITY: (N_("DEX"), N_("Dexterity")),
    Attribute.REFLEXES: (N_("REF"), N_("Reflexes")),
    Attribute.INTELLECT: (N_("INT"), N_("Intellect")),
    Attribute.PERCEPTION: (N_("PER"), N_("Perception")),
    Attribute.PRESENCE: (N_("PRE"), N_("Presence")),
}


class Aptitude(StrEnum):
    BALLISTICS = N_("Ballistics")
    BIOENGINEERING = N_("Bioengineering")
    COMPUTING = N_("Computing")
    COOPERATION = N_("Cooperation")
    CULTURE = N_("Culture")
    ENGINEERING = N_("Engineering")
    INFILTRATION = N_("Infiltration")
    INSTITUTIONS = N_("Institutions")
    MANIPULATION = N_("Manipulation")
    MEDICINE = N_("Medicine")
    MILITARY_DOCTRINE = N_("Military Doctrine")
    PHYSICAL_MASTERY = N_("Physical Mastery")
    PILOTING = N_("Piloting")
    REASON = N_("Reason")
    SCIENCES = N_("Sciences")
    SPACE_OPERATIONS = N_("Space Operations")
    SURVIVAL = N_("Survival")
    XENOLOGY = N_("Xenology")

    @property
    def text(self) -> Term:
        return Term(self.value)


class Derived(StrEnum):
    VITALITY = N_("Vitality")
    WILLPOWER = N_("Willpower")
    BANDWIDTH = N_("Bandwidth")
    FIREWALL = N_("Firewall")

    @property
    def text(self) -> Term:
        return Term(self.value)


class DamageType(StrEnum):
    PHYSICAL = N_("physical")
    THERMAL = N_("thermal")
    STRESS = N_("stress")
    FEAR = N_("fear")

    @property
    def text(self) -> Term:
        return Term(self.value)

    @property
    def heading(self) -> Message:
        """Its name at the start of a line."""
        return {
            DamageType.PHYSICAL: say("Physical"),
            DamageType.THERMAL: say("Thermal"),
            DamageType.STRESS: say("Stress"),
            DamageType.FEAR: say("Fear"),
        }[self]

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

ATTRIBUTE_NAMES = {a.full.english: a for a in Attribute} | {a.short.english: a for a in Attribute}
APTITUDE_NAMES = {a.value: a for a in Aptitude} | {N_("Space Ops"): Aptitude.SPACE_OPERATIONS}

# The Specializations that the book's own tests name. A sheet can have any others.
FIRST_AID, SURGERY, THERAPY = N_("First Aid"), N_("Surgery"), N_("Therapy")
LEADERSHIP, RESILIENCE = N_("Leadership"), N_("Resilience")
SELF_SUFFICIENCY = N_("Self-Sufficiency")
all_own(FIRST_AID, SURGERY, THERAPY, LEADERSHIP, RESILIENCE, SELF_SUFFICIENCY)

DEFAULT_LOCATION = "torso"
LIMBS = {"arm": "arms", "leg": "legs", "hand": "hands", "foot": "feet"}
LOCATIONS = (
    *(N_("head"), N_("torso")),
    *(N_("arm"), N_("arms"), N_("left arm"), N_("right arm")),
    *(N_("leg"), N_("legs"), N_("left leg"), N_("right leg")),
    *(N_("hand"), N_("hands"), N_("left hand"), N_("right hand")),
    *(N_("foot"), N_("feet"), N_("left foot"), N_("right foot")),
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


def read_location(typed: str) -> str:
    """Does as `normalize_location` does, for one that was typed in the table's language."""
    location = normalize_location(in_english(typed, {name: Term(name) for name in LOCATIONS}))
    return location if location in LOCATIONS else fold(as_typed(location))


def location_text(location: str) -> Text:
    """Returns a standard location as a term, and any other as it was typed."""
    return Term(location) if location in LOCATIONS else location


def list_specializations(names: Iterable[str]) -> Text:
    return join(", ", map(shown, names))


def validate_label(what: Text, name: str, forbidden: str) -> None:
    """Refuses a name that the edit form could not write out and read back."""
    if clean_name(name, what, LABEL_LIMIT) != name or re.search(forbidden, name):
        raise Refusal(
            "{what} needs plain words, which {typed} is not.", what=what, typed=quote(name)
        )
