"""Damage and healing: armour, crossing a pool, the Impairment track, and Injuries."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.errors import Refusal, within
from rules.events import Outcome, told
from rules.lanerunner.sheet import TRACK_LENGTH, Crossing, Sheet
from rules.lanerunner.status import LEVEL_LIMIT, Name, Status
from rules.lanerunner.terms import (
    DEFAULT_LOCATION,
    FORMULAS,
    LIMBS,
    LOCATIONS,
    Attribute,
    DamageType,
    Derived,
)
from rules.text import count, fold, listing, unknown

AMOUNT_LIMIT = 500
RETIREMENT = 3
# Crossings beyond this many are told in one line.
_TOLD_SINGLY = 4

# Picks the Attribute for a crossing at once. Without one, the choice waits on the sheet.
Chooser = Callable[[Derived], Attribute]


@dataclass(frozen=True)
class Hit:
    amount: int
    damage: DamageType = DamageType.PHYSICAL
    location: str = DEFAULT_LOCATION
    attribute: Attribute | None = None

    def __post_init__(self) -> None:
        within("Damage", self.amount, 1, AMOUNT_LIMIT)
        if self.attribute:
            _check_choice(self.damage.pool, self.attribute)

    def __str__(self) -> str:
        if self.damage.pool is Derived.WILLPOWER:
            return f"{self.amount} {self.damage} damage"
        return f"{self.amount} {self.damage} damage to the {self.location}"


def _check_choice(pool: Derived, attribute: Attribute) -> None:
    if attribute not in FORMULAS[pool]:
        allowed = listing((a.short for a in FORMULAS[pool]), "or")
        raise Refusal(f"{pool} Impairs {allowed}, not {attribute.short}.")


def find_location(sheet: Sheet, typed: str | None, *, veiled: bool = False) -> str:
    """A usual location, or one that the sheet has armour on. A veiled sheet changes no answer."""
    location = fold((typed or DEFAULT_LOCATION)[:100])
    known = (*LOCATIONS, *(() if veiled else sheet.armour))
    if location not in known:
        raise unknown("location", typed or "", known, "Try head, torso, left arm or right leg.")
    if limb := next((one for one, both in LIMBS.items() if location in (one, both)), ""):
        sided = {f"left {limb}", f"right {limb}"} & {*sheet.armour}
        if veiled or (sided and not armour_at(sheet, location)):
            raise Refusal(f"Which one? Write left {limb} or right {limb}.")
    return location


def armour_at(sheet: Sheet, location: str) -> int:
    """Armour on `arms` covers the left arm, unless that has its own."""
    part = location.removeprefix("left ").removeprefix("right ")
    limb = next((names for names in LIMBS.items() if part in names), ())
    return next((sheet.armour[name] for name in (location, *limb) if name in sheet.armour), 0)


def _armour(sheet: Sheet, hit: Hit) -> int:
    return armour_at(sheet, hit.location) if hit.damage.pool is Derived.VITALITY else 0


def upshot(before: Sheet, after: Sheet, hit: Hit, *, veiled: bool) -> str:
    """What a hit came to, in a few words."""
    pool, taken = hit.damage.pool, hit.amount - _armour(before, hit)
    if taken <= 0:
        return "The armour holds"
    excess = taken - before.pool(pool).current
    parts = ["Unconscious"] if after.knocked_out and not before.knocked_out else []
    parts += [count(1 + excess // before.maximum(pool), "Impairment")] if excess >= 0 else []
    parts += [] if veiled else [f"{pool} {after.pool(pool)}"]
    return " · ".join(parts) or f"Loses {taken} {pool}"


def damage(sheet: Sheet, hit: Hit, source: str, choose: Chooser | None = None) -> Outcome[Sheet]:
    pool, armour = hit.damage.pool, _armour(sheet, hit)
    taken = max(0, hit.amount - armour)
    outcome = Outcome(sheet)
    if armour:
        outcome = outcome.note(f"Armour {armour} leaves {taken}.", f"{taken} gets through.")
    if chosen := hit.attribute:
        choose = lambda _pool: chosen  # noqa: E731
    return outcome.followed_by(lose(sheet, pool, taken, source, choose))


def lose(
    sheet: Sheet, pool: Derived, amount: int, source: str, choose: Chooser | None
) -> Outcome[Sheet]:
    """Take points off a pool, refilling it and carrying the excess each time that it hits 0."""
    points, maximum = sheet.pool(pool).current, sheet.maximum(pool)
    outcome, crossings = Outcome(sheet), 0
    while amount >= points:
        amount -= points
        crossings += 1
        step = told(
            outcome.sheet,
            f"{pool} {points} → 0: it refills, and {amount} carries over.",
            f"{pool} is crossed.",
        )
        step = step.followed_by(mark_track(step.sheet))
        crossing = Crossing(pool, injures=step.sheet.track == 0, source=source)
        if choose:
            step = step.followed_by(impair(step.sheet, crossing, choose(pool)))
        else:
            waiting = (*step.sheet.crossings, crossing)
            step = replace(step, sheet=replace(step.sheet, crossings=waiting))
        outcome = outcome.followed_by(step if crossings <= _TOLD_SINGLY else Outcome(step.sheet))
        points = maximum
    if crossings > _TOLD_SINGLY:
        more = f"{pool} is crossed {count(crossings - _TOLD_SINGLY, 'more time')}."
        injuries = len(outcome.sheet.injuries)
        outcome = outcome.note(
            more + (f" {_retirement(injuries)}" if injuries >= RETIREMENT else "")
        )
    sheet = outcome.sheet.with_pool(pool, points - amount)
    return outcome.then(sheet, f"{pool} {sheet.pool(pool)}.", "")


def mark_track(sheet: Sheet) -> Outcome[Sheet]:
    if sheet.track + 1 < TRACK_LENGTH:
        marked = replace(sheet, track=sheet.track + 1)
        return told(marked, f"Impairment track {marked.track}/{TRACK_LENGTH}.", "")
    fallen = replace(sheet, track=0, knocked_out=True)
    return told(fallen, "Third Impairment: unconscious until the scene ends, with an Injury.")


def impair(sheet: Sheet, crossing: Crossing, attribute: Attribute) -> Outcome[Sheet]:
    _check_choice(crossing.pool, attribute)
    outcome = Outcome(sheet)
    if not crossing.lapsed:
        status = Status(Name.IMPAIRED, attribute=attribute)
        if old := sheet.status(status.identity):
            status = replace(status, level=min(LEVEL_LIMIT, old.level + 1))
        outcome = told(sheet.with_status(status), f"{status}.")
    if not crossing.injures:
        return outcome
    whole = [a for a in (attribute, *FORMULAS[crossing.pool]) if a not in sheet.injuries]
    if not whole:
        return outcome.note(f"All three Attributes of {crossing.pool} are already Injured.")
    return outcome.followed_by(injure(outcome.sheet, whole[0]))


def injure(sheet: Sheet, attribute: Attribute) -> Outcome[Sheet]:
    status = Status(Name.INJURED, attribute=attribute)
    outcome = told(sheet.with_status(status), f"{status}.")
    injuries = len(outcome.sheet.injuries)
    return outcome.note(_retirement(injuries)) if injuries >= RETIREMENT else outcome


def _retirement(injuries: int) -> str:
    return f"With {injuries} Injuries, it is usually time for retirement."


def choose_impairment(
    sheet: Sheet, source: str, attribute: Attribute, *, every: bool = False
) -> Outcome[Sheet]:
    """Settle the first crossing that waits from that hit, or all those of the same pool."""
    waiting = [at for at, crossing in enumerate(sheet.crossings) if crossing.source == source]
    if not waiting:
        raise Refusal("No Impairment from that hit is waiting any more.")
    pool = sheet.crossings[waiting[0]].pool
    chosen = {at for at in waiting if sheet.crossings[at].pool is pool} if every else {waiting[0]}
    rest = tuple(crossing for at, crossing in enumerate(sheet.crossings) if at not in chosen)
    outcome = Outcome(replace(sheet, crossings=rest))
    for at in sorted(chosen):
        outcome = outcome.followed_by(impair(outcome.sheet, sheet.crossings[at], attribute))
    # Of a long run, only the latest count and each Injury are worth telling.
    counts = [e for e in outcome.events if e.text.startswith(Name.IMPAIRED.title())]
    events = (e for e in dict.fromkeys(outcome.events) if e not in counts[:-1])
    return replace(outcome, events=tuple(events))


def heal(sheet: Sheet, pool: Derived, amount: int, *, treatment: bool = False) -> Outcome[Sheet]:
    within("Healing", amount, 0 if treatment else 1, AMOUNT_LIMIT)
    outcome = Outcome(sheet)
    if treatment:
        if sheet.treated:
            raise Refusal("That patient has had this scene's Treatment. More takes longer care.")
        outcome = told(replace(sheet, treated=True), "This scene's Treatment is spent.")
    healed = outcome.sheet.with_pool(pool, sheet.pool(pool).plus(amount).current)
    return outcome.then(healed, f"{pool} {healed.pool(pool)}.", "")
