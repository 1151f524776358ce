"""A LaneRunner character: scores, what derives from them, and their present condition."""

from dataclasses import dataclass, field, replace

from rules.errors import Refusal, within
from rules.lanerunner.attack import ATTACK_LIMIT, Attack, validate_opposable
from rules.lanerunner.notation import Test
from rules.lanerunner.status import Name, Status
from rules.lanerunner.terms import (
    APTITUDE_LIMIT,
    DICE_LIMIT,
    FORMULAS,
    STRAY_NUMBER,
    Aptitude,
    Attribute,
    Derived,
    location_text,
    normalize_location,
    validate_label,
)
from rules.lists import GEAR
from rules.mistakes import refuse_all
from rules.pool import POOL_LIMIT, Pool
from rules.text import fold, say

AVERAGE = 2
BOOK_ATTRIBUTE, BOOK_APTITUDE = 5, 10
TRACK_LENGTH = 3


@dataclass(frozen=True)
class Crossing:
    """A pool that reached 0, whose Impairment has still to be chosen."""

    pool: Derived
    injures: bool = False
    # The scene has since ended, so only the Injury remains to be given.
    lapsed: bool = False
    # Which hit it came from.
    source: str = ""

    def __post_init__(self) -> None:
        if self.pool not in (Derived.VITALITY, Derived.WILLPOWER):
            raise Refusal("Only Vitality and Willpower can be crossed.")


@dataclass(frozen=True)
class Sheet:
    attributes: dict[Attribute, int] = field(
        default_factory=lambda: dict.fromkeys(Attribute, AVERAGE)
    )
    aptitudes: dict[Aptitude, int] = field(default_factory=dict)
    specializations: dict[Aptitude, tuple[str, ...]] = field(default_factory=dict)
    cyberware: dict[Attribute, int] = field(default_factory=dict)
    armour: dict[str, int] = field(default_factory=dict)
    cybernetic_pools: dict[str, Pool] = field(default_factory=dict)
    # Only where they differ from the formula, and from the maximum.
    maxima: dict[Derived, int] = field(default_factory=dict)
    current: dict[Derived, int] = field(default_factory=dict)
    statuses: tuple[Status, ...] = ()
    track: int = 0
    knocked_out: bool = False
    treated: bool = False
    crossings: tuple[Crossing, ...] = ()
    attacks: tuple[Attack, ...] = ()
    defence: Test | None = None
    gear: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for attribute in Attribute:
            within(attribute.short, self.attributes.get(attribute, 0), 1, DICE_LIMIT)
        for aptitude, score in self.aptitudes.items():
            within(aptitude.text, score, 1, APTITUDE_LIMIT)
        for attribute, bonus in self.cyberware.items():
            within(say("Cyberware {attribute}", attribute=attribute.short), bonus, 0, DICE_LIMIT)
        for location, points in self.armour.items():
            within(say("Armour {location}", location=location_text(location)), points, 0, 99)
        for derived, maximum in self.maxima.items():
            what = say("The maximum of {name}", name=derived)
            within(what, maximum, minimum_points(derived), POOL_LIMIT)
        for derived, points in self.current.items():
            within(derived.text, points, minimum_points(derived), self.maximum(derived))
        within(say("The Impairment track"), self.track, 0, TRACK_LENGTH - 1)
        within(say("The number of armoured locations"), len(self.armour), 0, 20)
        within(say("The number of cybernetic pools"), len(self.cybernetic_pools), 0, 20)
        within(say("The number of statuses"), len(self.statuses), 0, 50)
        specializations = sum(map(len, self.specializations.values()))
        within(say("The number of Specializations"), specializations, 0, 60)
        for aptitude, names in self.specializations.items():
            what = say("The number of Specializations in {aptitude}", aptitude=aptitude)
            within(what, len(names), 0, 10)
            for name in names:
                validate_label(say("A Specialization"), name, rf"[(),;]| / |{STRAY_NUMBER}")
        for name in (*self.armour, *self.cybernetic_pools):
            validate_label(say("A location or pool name"), name, r"^\W|[\d(),;|:=+]")
        within(say("The number of attacks"), len(self.attacks), 0, ATTACK_LIMIT)
        if self.defence:
            validate_opposable(self.defence)
        GEAR.validate(self.gear)

    def aptitude(self, aptitude: Aptitude) -> int:
        return self.aptitudes.get(aptitude, 1)

    def formula(self, derived: Derived) -> int:
        if derived is Derived.FIREWALL:
            return 4 + (self.aptitude(Aptitude.COMPUTING) + 1) // 2
        return (sum(self.attributes[attribute] for attribute in FORMULAS[derived]) + 1) // 2

    def maximum(self, derived: Derived) -> int:
        return self.maxima[derived] if derived in self.maxima else self.formula(derived)

    def pool(self, derived: Derived) -> Pool:
        maximum = self.maximum(derived)
        return Pool(self.current.get(derived, maximum), maximum)

    def with_pool(self, derived: Derived, points: int) -> "Sheet":
        current = {other: left for other, left in self.current.items() if other is not derived}
        if points != self.maximum(derived):
            current[derived] = points
        return replace(self, current=current)

    def dice(self, attribute: Attribute) -> int:
        impaired = any(attribute in status.impairs for status in self.statuses)
        natural = 1 if impaired else self.attributes[attribute]
        return min(DICE_LIMIT, natural + self.cyberware.get(attribute, 0))

    def status(self, identity: str) -> Status | None:
        return next((status for status in self.statuses if status.identity == identity), None)

    def with_status(self, status: Status) -> "Sheet":
        if self.status(status.identity) is None:
            return replace(self, statuses=(*self.statuses, status))
        statuses = (status if old.identity == status.identity else old for old in self.statuses)
        return replace(self, statuses=tuple(statuses))

    def without_status(self, identity: str) -> "Sheet":
        return replace(self, statuses=tuple(s for s in self.statuses if s.identity != identity))

    def without_attack(self, name: str) -> "Sheet":
        return replace(self, attacks=tuple(a for a in self.attacks if fold(a.name) != fold(name)))

    def with_attack(self, attack: Attack) -> "Sheet":
        """Adds an attack, or replaces the one of that name in its place."""
        attacks = {fold(each.name): each for each in (*self.attacks, attack)}
        return replace(self, attacks=tuple(attacks.values()))

    @property
    def armour_by_location(self) -> dict[str, int]:
        """Armour by each stored name, and also by the standard location that the name means."""
        return {
            normalize_location(name): points for name, points in self.armour.items()
        } | self.armour

    @property
    def tokens(self) -> int:
        inspired = self.status(Name.INSPIRED)
        return inspired.tokens if inspired else 0

    @property
    def injuries(self) -> list[Attribute]:
        return [s.attribute for s in self.statuses if s.name is Name.INJURED and s.attribute]

    @property
    def unconscious(self) -> bool:
        return self.knocked_out or any(status.passed_out for status in self.statuses)


def minimum_points(derived: Derived) -> int:
    """Returns 1 for Vitality and Willpower, which refill at 0, and 0 for the others."""
    return int(derived in (Derived.VITALITY, Derived.WILLPOWER))


def validate_scores(old: Sheet | None, new: Sheet, gm: bool) -> None:
    """Refuses a score that is raised past the book's range, unless a GM raises it."""
    old = old or Sheet()
    raised = [
        (a.short, BOOK_ATTRIBUTE)
        for a in Attribute
        if new.attributes[a] > max(BOOK_ATTRIBUTE, old.attributes[a])
    ] + [
        (a.text, BOOK_APTITUDE)
        for a in Aptitude
        if new.aptitude(a) > max(BOOK_APTITUDE, old.aptitude(a))
    ]
    refuse_all(
        say("{name} runs from 1 to {top}. Only a GM can set it higher.", name=name, top=top)
        for name, top in raised
        if not gm
    )
