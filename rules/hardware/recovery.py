"""Rest, regaining points, Deprivation and passing days."""

from dataclasses import replace
from typing import Literal

from rules.errors import within
from rules.events import Outcome, happened
from rules.hardware import inventory, protection
from rules.hardware.attributes import Attribute
from rules.hardware.events.recovery import (
    BurdensLifted,
    Deprivation,
    Fatigued,
    NoRecovery,
    Regained,
    Rested,
)
from rules.hardware.items import BURDENS, Item, Severity
from rules.hardware.sheet import Sheet
from rules.hardware.wear import NEW
from rules.text import say

Rest = Literal["short", "night", "week", "hospital"]
DAYS_LIMIT = 30


def rest(sheet: Sheet, length: Rest) -> Outcome[Sheet]:
    """Applies a rest. Each length includes the shorter ones."""
    if sheet.dead:
        return happened(sheet, NoRecovery("dead"))
    if sheet.droppable:
        return happened(sheet, NoRecovery("overloaded"))
    long = length in ("week", "hospital")
    # No Trigger outlasts a rest. A Wound or Strain never stops the care that lifts it.
    cared = sheet.at_ease()
    if length == "night":
        cared = replace(cared, items=tuple(map(_ease_strain, cared.items)))
    if sheet.deprived or (cared.depriving_injuries and not long):
        return happened(sheet, NoRecovery("deprived"))
    cured = BURDENS if long else ("fatigue",) if length == "night" else ()
    after = replace(
        cared,
        stamina=sheet.stamina.refilled(),
        items=tuple(item for item in cared.items if item.kind not in cured),
    )
    if long:
        scores = {attribute: pool.refilled() for attribute, pool in sheet.scores.items()}
        after = replace(after, scores=scores, critical_damage=False, critical_stress=False)
    restored = {a: pool for a, pool in after.scores.items() if pool != sheet.scores[a]}
    outcome = happened(after, Rested(after.stamina, restored))
    if gone := tuple(item for item in sheet.items if item.kind in cured):
        outcome = outcome.plus(BurdensLifted(gone))
    return outcome.plus(Deprivation(False)) if sheet.is_deprived else outcome


def restore(sheet: Sheet) -> Sheet:
    """Returns the sheet at full health, with its gear as new and no trace of a fight."""
    items = (item for item in sheet.items if not item.burden)
    whole = replace(
        protection.mended(sheet.at_ease()),
        scores={attribute: pool.refilled() for attribute, pool in sheet.scores.items()},
        stamina=sheet.stamina.refilled(),
        items=tuple(replace(i, uses=i.uses and i.uses.refilled(), wear=NEW) for i in items),
        deprived=False,
        critical_damage=False,
        critical_stress=False,
        killed=False,
        worst_wound=None,
        worst_strain=None,
    )
    return whole.with_all_wear(empty=False, fired=None)


def _ease_strain(item: Item) -> Item:
    if item.kind == "strain" and item.injury and item.injury.severity is Severity.SERIOUS:
        return replace(item, injury=replace(item.injury, eased=True))
    return item


def regain(sheet: Sheet, amount: int, attribute: Attribute | None = None) -> Outcome[Sheet]:
    """Restores some ST or, given `attribute`, some of that Attribute."""
    if sheet.dead or sheet.is_deprived:
        return happened(sheet, NoRecovery("dead" if sheet.dead else "deprived"))
    before = sheet.scores[attribute] if attribute else sheet.stamina
    pool = before.plus(amount)
    after = sheet.with_score(attribute, pool) if attribute else replace(sheet, stamina=pool)
    return happened(after, Regained(pool.current - before.current, pool, attribute))


def deprive(sheet: Sheet, deprived: bool) -> Outcome[Sheet]:
    after = replace(sheet, deprived=deprived)
    return happened(after, Deprivation(deprived, tuple(after.depriving_injuries)))


def pass_days(sheet: Sheet, days: int) -> Outcome[Sheet]:
    within(say("Days"), days, 1, DAYS_LIMIT)
    lasting = sheet.with_stance(replace(sheet.stance, running=()))
    if not lasting.is_deprived or sheet.dead:
        return Outcome(sheet)
    laden = inventory.add_burdens(lasting, [inventory.FATIGUE] * days)
    added = len(laden.sheet.items) - len(sheet.items)
    return happened(sheet, Fatigued(added)).followed_by(laden)
