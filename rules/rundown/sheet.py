"""A Blade Runner character's sheet, and what a push costs it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from rules.errors import Refusal, within
from rules.events import Outcome, happened
from rules.lists import GEAR, ListType
from rules.pool import POOL_LIMIT, Pool
from rules.rundown.attack import ATTACK_LIMIT, Attack
from rules.rundown.dice import RATINGS, Attribute, Pair, Roll, Skill, check_sizes
from rules.rundown.events import CriticalInjury, Healed, OnesOnDriving, PushCost
from rules.text import N_, Term, Text, fold, say

AVERAGE, UNTRAINED = RATINGS["C"], RATINGS["D"]


class Reserve(StrEnum):
    HEALTH = N_("Health")
    RESOLVE = N_("Resolve")

    @property
    def text(self) -> Text:
        return Term(self.value)


class Currency(StrEnum):
    """The points that are earned and spent between cases. No rule of the bot's fires on them."""

    PROMOTION = N_("Promotion")
    HUMANITY = N_("Humanity")
    CHINYEN = N_("Chinyen")

    @property
    def text(self) -> Text:
        return Term(self.value)


SPECIALTIES = ListType(N_("Specialties"), ("Specialty", "Specialities", "Speciality"), 20, 500)
INJURIES = ListType(N_("Injuries"), ("Critical injuries", "Injury"), 20, 500)  # Not shown.
POINT_LIMIT = 999


@dataclass(frozen=True)
class Sheet:
    attributes: dict[Attribute, int] = field(
        default_factory=lambda: dict.fromkeys(Attribute, AVERAGE)
    )
    skills: dict[Skill, int] = field(default_factory=dict)
    replicant: bool = False
    # Of the vehicle that they usually drive.
    maneuverability: int = AVERAGE
    # `maxima` holds only those that differ from the default, and `current` only pools not full.
    maxima: dict[Reserve, int] = field(default_factory=dict)
    current: dict[Reserve, int] = field(default_factory=dict)
    armor: int | None = None
    attacks: tuple[Attack, ...] = ()
    gear: tuple[str, ...] = ()
    specialties: tuple[str, ...] = ()
    # Critical injuries, and the crit dice of each that the GM has yet to name from the book.
    injuries: tuple[str, ...] = ()
    unnamed: tuple[CriticalInjury, ...] = ()
    # Only those above 0.
    currencies: dict[Currency, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        attributes = (self.attributes.get(attribute, 0) for attribute in Attribute)
        check_sizes(*attributes, *self.skills.values(), self.maneuverability)
        check_sizes(*([] if self.armor is None else [self.armor]))
        if len(self.attacks) > ATTACK_LIMIT:
            raise Refusal("A sheet holds {n} attacks at most.", n=ATTACK_LIMIT)
        for reserve, maximum in self.maxima.items():
            within(say("The maximum of {name}", name=reserve), maximum, 1, POOL_LIMIT)
        for reserve, points in self.current.items():
            within(reserve.text, points, 0, self.maximum(reserve))
        for currency, points in self.currencies.items():
            within(currency.text, points, 0, POINT_LIMIT)
        for listed, entries in self.lists.items():
            listed.validate(entries)
        within(say("The number of unnamed injuries"), len(self.unnamed), 0, INJURIES.entry_limit)

    @property
    def lists(self) -> dict[ListType, tuple[str, ...]]:
        return {SPECIALTIES: self.specialties, INJURIES: self.injuries, GEAR: self.gear}

    def balance(self, currency: Currency) -> int:
        return self.currencies.get(currency, 0)

    def with_balance(self, currency: Currency, points: int) -> "Sheet":
        held = self.currencies | {currency: points}
        return replace(self, currencies={each: held[each] for each in Currency if held.get(each)})

    def skill(self, skill: Skill) -> int:
        return self.skills.get(skill, UNTRAINED)

    def pair(self, skill: Skill, vehicle: int | None = None) -> Pair:
        """Returns the dice for a skill. Driving uses Maneuverability in place of an attribute."""
        first = self.attributes[skill.attribute] if skill.attribute else vehicle
        return first or self.maneuverability, self.skill(skill)

    def default_maximum(self, reserve: Reserve) -> int:
        strength, agility, intelligence, empathy = (self.attributes[a] for a in Attribute)
        if reserve is Reserve.HEALTH:
            return -(-(strength + agility) // 4) + 2 * self.replicant
        return -(-(intelligence + empathy) // 4) - 2 * self.replicant

    def maximum(self, reserve: Reserve) -> int:
        return self.maxima.get(reserve, self.default_maximum(reserve))

    def pool(self, reserve: Reserve) -> Pool:
        return Pool(self.current.get(reserve, self.maximum(reserve)), self.maximum(reserve))

    def with_pool(self, reserve: Reserve, pool: Pool) -> "Sheet":
        maxima = {r: n for r, n in self.maxima.items() if r is not reserve}
        current = {r: n for r, n in self.current.items() if r is not reserve}
        if pool.maximum != self.default_maximum(reserve):
            maxima[reserve] = pool.maximum
        if pool.current != pool.maximum:
            current[reserve] = pool.current
        return replace(self, maxima=maxima, current=current)

    def with_attack(self, attack: Attack) -> "Sheet":
        """Returns the sheet with that attack, replacing any of the same name."""
        named = {fold(each.name): each for each in (*self.attacks, attack)}
        return replace(self, attacks=tuple(named.values()))

    def plus(self, reserve: Reserve, points: int) -> "Sheet":
        return self.with_pool(reserve, self.pool(reserve).plus(points))

    @property
    def points(self) -> int:
        """Health and Resolve together."""
        return sum(self.pool(reserve).current for reserve in Reserve)

    @property
    def broken(self) -> bool:
        return 0 in self.current.values()


def from_ratings(pair: Pair, *, replicant: bool = False) -> Sheet:
    """Returns a sheet that rolls those two ratings for everything."""
    attribute, skill = pair
    skills = {} if skill == UNTRAINED else dict.fromkeys(Skill, skill)
    return Sheet(dict.fromkeys(Attribute, attribute), skills, replicant, attribute)


def reserve_for(skill: Skill, *, replicant: bool) -> Reserve | None:
    """Returns the pool that pays for pushing a skill, or None for Driving."""
    if skill.attribute is None:
        return None
    bodily = skill.attribute in (Attribute.STRENGTH, Attribute.AGILITY) and not replicant
    return Reserve.HEALTH if bodily else Reserve.RESOLVE


def pay_for_push(
    sheet: Sheet | None, before: Roll, after: Roll, *, replicant: bool
) -> Outcome[Sheet | None]:
    """Charges a sheet for the 1s that are new to this push. With no sheet, only reports them."""
    owed, reserve = after.cost - before.cost, reserve_for(after.skill, replicant=replicant)
    if not owed:
        return Outcome(sheet)
    if reserve is None:
        return happened(sheet, OnesOnDriving(owed))
    if sheet is None:
        return happened(sheet, PushCost(owed, reserve))
    paid = sheet.plus(reserve, -owed)
    return happened(paid, PushCost(owed, reserve, paid.pool(reserve), paid.broken))


def refund_push(
    sheet: Sheet | None, before: Roll, after: Roll, *, replicant: bool
) -> Outcome[Sheet | None]:
    """Gives back the cost of the 1s that a GM's adjustment has taken out of a pushed roll."""
    points, reserve = before.cost - after.cost, reserve_for(after.skill, replicant=replicant)
    if sheet is None or reserve is None:
        return Outcome(sheet)
    refunded = sheet.plus(reserve, points)
    return happened(refunded, Healed(reserve, points, refunded.pool(reserve)))
