"""A Blade Runner character."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from rules.errors import within
from rules.events import Outcome, told
from rules.pool import POOL_LIMIT, Pool
from rules.rundown.dice import RATINGS, Attribute, Pair, Roll, Skill, check_sizes
from rules.text import count

AVERAGE, UNTRAINED = RATINGS["C"], RATINGS["D"]


class Reserve(StrEnum):
    HEALTH = "Health"
    RESOLVE = "Resolve"


@dataclass(frozen=True)
class Sheet:
    attributes: dict[Attribute, int] = field(
        default_factory=lambda: dict.fromkeys(Attribute, AVERAGE)
    )
    skills: dict[Skill, int] = field(default_factory=dict)
    replicant: bool = False
    # Of the vehicle that they usually drive.
    maneuverability: int = AVERAGE
    # Only where they differ from the formula, and from the maximum.
    maxima: dict[Reserve, int] = field(default_factory=dict)
    current: dict[Reserve, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        attributes = (self.attributes.get(attribute, 0) for attribute in Attribute)
        check_sizes(*attributes, *self.skills.values(), self.maneuverability)
        for reserve, maximum in self.maxima.items():
            within(f"The maximum of {reserve}", maximum, 1, POOL_LIMIT)
        for reserve, points in self.current.items():
            within(reserve, points, 0, self.maximum(reserve))

    def skill(self, skill: Skill) -> int:
        return self.skills.get(skill, UNTRAINED)

    def pair(self, skill: Skill, vehicle: int | None = None) -> Pair:
        first = self.attributes[skill.attribute] if skill.attribute else vehicle
        return first or self.maneuverability, self.skill(skill)

    def formula(self, reserve: Reserve) -> int:
        strength, agility, intelligence, empathy = (self.attributes[a] for a in Attribute)
        if reserve is Reserve.HEALTH:
            return -(-(strength + agility) // 4) + 2 * self.replicant
        return -(-(intelligence + empathy) // 4) - 2 * self.replicant

    def maximum(self, reserve: Reserve) -> int:
        return self.maxima.get(reserve, self.formula(reserve))

    def pool(self, reserve: Reserve) -> Pool:
        return Pool(self.current.get(reserve, self.maximum(reserve)), self.maximum(reserve))

    def with_pool(self, reserve: Reserve, pool: Pool) -> "Sheet":
        maxima = {r: n for r, n in self.maxima.items() if r is not reserve}
        current = {r: n for r, n in self.current.items() if r is not reserve}
        if pool.maximum != self.formula(reserve):
            maxima[reserve] = pool.maximum
        if pool.current != pool.maximum:
            current[reserve] = pool.current
        return replace(self, maxima=maxima, current=current)

    @property
    def broken(self) -> bool:
        return 0 in self.current.values()


def pay_for_push(
    sheet: Sheet | None, before: Roll, after: Roll, *, replicant: bool
) -> Outcome[Sheet | None]:
    """Charge the 1s that are new to this push. With no sheet, the cost is only told."""
    owed, attribute = after.cost - before.cost, after.skill.attribute
    if not owed:
        return Outcome(sheet)
    if attribute is None:
        return told(sheet, f"{count(owed, 'die shows', 'dice show')} 1 on Driving: the GM decides.")
    bodily = attribute in (Attribute.STRENGTH, Attribute.AGILITY) and not replicant
    reserve = Reserve.HEALTH if bodily else Reserve.RESOLVE
    if sheet is None:
        return told(sheet, f"The push costs {owed} {reserve}.")
    paid = sheet.with_pool(reserve, sheet.pool(reserve).plus(-owed))
    broken = " Broken." if paid.broken else ""
    return told(paid, f"The push costs {owed}: {reserve} {paid.pool(reserve)}.{broken}")
