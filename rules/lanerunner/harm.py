"""Damage and healing: armour, crossing a pool, the Impairment track, and Injuries."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.errors import Refusal, within
from rules.events import Outcome, happened
from rules.lanerunner import events
from rules.lanerunner.phrases import scored
from rules.lanerunner.sheet import TRACK_LENGTH, Crossing, Sheet
from rules.lanerunner.status import LEVEL_LIMIT, Name, Status
from rules.lanerunner.terms import (
    DEFAULT_LOCATION,
    FORMULAS,
    LIMBS,
    LOCATIONS,
    MENTAL,
    PHYSICAL,
    Attribute,
    DamageType,
    Derived,
    location_text,
    read_location,
)
from rules.text import Term, Text, join, listing, plural, say, unfilled, unknown

AMOUNT_LIMIT = 500
RETIREMENT_INJURIES = 3
# Crossings beyond this many are summed up in one line.
_CROSSINGS_LISTED = 4

# Picks the Attribute for a crossing at once. Without one, the choice waits on the sheet.
Chooser = Callable[[Derived], Attribute]


@dataclass(frozen=True)
class Hit:
    amount: int
    damage: DamageType = DamageType.PHYSICAL
    location: str = DEFAULT_LOCATION
    attribute: Attribute | None = None

    def __post_init__(self) -> None:
        within(say("Damage"), self.amount, 1, AMOUNT_LIMIT)
        if self.attribute:
            _validate_choice(self.damage.pool, self.attribute)

    @property
    def text(self) -> Text:
        if self.damage.pool is not Derived.VITALITY:
            return say("{n} {type} damage", n=self.amount, type=self.damage)
        at = location_text(self.location)
        return say("{n} {type} damage to the {at}", n=self.amount, type=self.damage, at=at)

    @property
    def heading(self) -> Text:
        """The hit without its amount, such as `Thermal damage to the head`."""
        if self.damage.pool is not Derived.VITALITY:
            return say("{type} damage", type=self.damage.heading)
        at = location_text(self.location)
        return say("{type} damage to the {at}", type=self.damage.heading, at=at)


def _validate_choice(pool: Derived, attribute: Attribute) -> None:
    if attribute not in FORMULAS[pool]:
        allowed = listing((a.short for a in FORMULAS[pool]), "or")
        raise Refusal(
            "{pool} Impairs {allowed}, not {attribute}.",
            pool=pool,
            allowed=allowed,
            attribute=attribute.short,
        )


def highest_first(sheet: Sheet) -> Chooser:
    """Returns a chooser that picks, each time, the pool's highest Attribute not yet Impaired."""
    spent = {attribute for status in sheet.statuses for attribute in status.impairs}

    def choose(pool: Derived) -> Attribute:
        best = max(FORMULAS[pool], key=lambda a: (a not in spent, sheet.attributes[a]))
        spent.add(best)
        return best

    return choose


def find_location(sheet: Sheet, typed: str | None, *, veiled: bool = False) -> str:
    """Returns a standard or armoured location. If `veiled`, the sheet never affects the answer."""
    location = read_location(typed or DEFAULT_LOCATION)
    known = (*LOCATIONS, *(() if veiled else sheet.armour))
    if location not in known:
        advice = say("Try head, torso, left arm or right leg.")
        raise unknown(
            unfilled("There is no location called {name}."),
            typed or "",
            known,
            advice,
            location_text,
        )
    if limb := next((one for one, both in LIMBS.items() if location in (one, both)), ""):
        sides = [name for name in LOCATIONS if name.split()[1:] == [limb]]
        sided = {*sides} & {*sheet.armour}
        if veiled or (sided and not armour_at(sheet, location)):
            raise Refusal("Which one? Write {sides}.", sides=listing(map(Term, sides), "or"))
    return location


def armour_at(sheet: Sheet, location: str) -> int:
    """Returns a location's armour. Armour on `arms` covers the left arm, unless it has its own."""
    part = location.removeprefix("left ").removeprefix("right ")
    limb = next((names for names in LIMBS.items() if part in names), ())
    worn = sheet.armour_by_location
    return next((worn[name] for name in (location, *limb) if name in worn), 0)


def _armour_against(sheet: Sheet, hit: Hit) -> int:
    return armour_at(sheet, hit.location) if hit.damage.pool is Derived.VITALITY else 0


def damage_taken(sheet: Sheet, hit: Hit) -> int:
    """Returns the damage that gets past armour."""
    return max(0, hit.amount - _armour_against(sheet, hit))


def summarize_hit(before: Sheet, after: Sheet, hit: Hit, *, veiled: bool) -> Text:
    """Returns a hit's result in a few words, such as `1 Impairment · Vitality 3/5`."""
    pool, lost = hit.damage.pool, damage_taken(before, hit)
    if not lost:
        return say("Unharmed") if veiled else say("The armour holds")
    excess = lost - before.pool(pool).current
    crossed = 1 + excess // before.maximum(pool)
    parts = (
        say("Unconscious") if after.knocked_out and not before.knocked_out else "",
        plural(crossed, "{n} Impairment", "{n} Impairments") if excess >= 0 else "",
        "" if veiled else scored(pool, after.pool(pool)),
    )
    return join(" · ", parts) or say("Loses {n} {pool}", n=lost, pool=pool)


def apply_damage(
    sheet: Sheet, hit: Hit, source: str, choose: Chooser | None = None
) -> Outcome[Sheet]:
    pool, armour, lost = hit.damage.pool, _armour_against(sheet, hit), damage_taken(sheet, hit)
    outcome = happened(sheet, events.HarmTaken(lost))
    if armour:
        outcome = outcome.plus(events.ArmourMet(armour, lost))
    if chosen := hit.attribute:
        choose = lambda _pool: chosen  # noqa: E731
    return outcome.followed_by(lose_points(sheet, pool, lost, source, choose))


def lose_points(
    sheet: Sheet, pool: Derived, amount: int, source: str, choose: Chooser | None
) -> Outcome[Sheet]:
    """Takes points off a pool, refilling it and carrying the excess each time that it hits 0."""
    points, maximum = sheet.pool(pool).current, sheet.maximum(pool)
    outcome, crossings = Outcome(sheet), 0
    while amount >= points:
        amount -= points
        crossings += 1
        step = happened(outcome.sheet, events.Crossed(pool, points, amount))
        step = step.followed_by(mark_track(step.sheet))
        crossing = Crossing(pool, injures=step.sheet.track == 0, source=source)
        if choose:
            step = step.followed_by(impair(step.sheet, crossing, choose(pool)))
        else:
            waiting = (*step.sheet.crossings, crossing)
            step = replace(step, sheet=replace(step.sheet, crossings=waiting))
        outcome = outcome.followed_by(
            step if crossings <= _CROSSINGS_LISTED else Outcome(step.sheet)
        )
        points = maximum
    if crossings > _CROSSINGS_LISTED:
        outcome = _note_retirement(
            outcome.plus(events.CrossedAgain(pool, crossings - _CROSSINGS_LISTED))
        )
    sheet = outcome.sheet.with_pool(pool, points - amount)
    return outcome.plus(events.PoolLeft(pool, sheet.pool(pool)), sheet=sheet)


def mark_track(sheet: Sheet) -> Outcome[Sheet]:
    if sheet.track + 1 < TRACK_LENGTH:
        marked = replace(sheet, track=sheet.track + 1)
        return happened(marked, events.TrackMarked(marked.track))
    fallen = replace(sheet, track=0, knocked_out=True)
    return happened(fallen, events.KnockedOut())


def impair(sheet: Sheet, crossing: Crossing, attribute: Attribute) -> Outcome[Sheet]:
    _validate_choice(crossing.pool, attribute)
    outcome = Outcome(sheet)
    if not crossing.lapsed:
        status = Status(Name.IMPAIRED, attribute=attribute)
        if old := sheet.status(status.identity):
            status = replace(status, level=min(LEVEL_LIMIT, old.level + 1))
        outcome = happened(sheet.with_status(status), events.StatusSet(status))
    if not crossing.injures:
        return outcome
    whole = [a for a in (attribute, *FORMULAS[crossing.pool]) if a not in sheet.injuries]
    if not whole:
        return outcome.plus(events.NothingToInjure(crossing.pool))
    return outcome.followed_by(injure(outcome.sheet, whole[0]))


def injure(sheet: Sheet, attribute: Attribute) -> Outcome[Sheet]:
    status = Status(Name.INJURED, attribute=attribute)
    return _note_retirement(happened(sheet.with_status(status), events.StatusSet(status)))


def _note_retirement(outcome: Outcome[Sheet]) -> Outcome[Sheet]:
    injuries = len(outcome.sheet.injuries)
    return (
        outcome.plus(events.RetirementDue(injuries)) if injuries >= RETIREMENT_INJURIES else outcome
    )


def choose_impairment(
    sheet: Sheet, source: str, attribute: Attribute, *, every: bool = False
) -> Outcome[Sheet]:
    """Assigns an Attribute to a hit's first waiting crossing, or to `every` one of that pool."""
    waiting = [at for at, crossing in enumerate(sheet.crossings) if crossing.source == source]
    if not waiting:
        raise Refusal("No Impairment from that hit is waiting any more.")
    pool = sheet.crossings[waiting[0]].pool
    chosen = {at for at in waiting if sheet.crossings[at].pool is pool} if every else {waiting[0]}
    rest = tuple(crossing for at, crossing in enumerate(sheet.crossings) if at not in chosen)
    outcome = Outcome(replace(sheet, crossings=rest))
    for at in sorted(chosen):
        outcome = outcome.followed_by(impair(outcome.sheet, sheet.crossings[at], attribute))
    # Of a long run, only the latest count and each Injury are reported.
    counts = [e for e in outcome.of(events.StatusSet) if e.status.name is Name.IMPAIRED]
    worth_telling = (e for e in dict.fromkeys(outcome.events) if e not in counts[:-1])
    return happened(outcome.sheet, *worth_telling)


def possible_moves(sheet: Sheet) -> list[tuple[Attribute, Attribute]]:
    """Returns each Impaired Attribute, paired with each other Attribute of its pool."""
    impaired = (s.attribute for s in sheet.statuses if s.name is Name.IMPAIRED and s.attribute)
    return [
        (old, new)
        for old in impaired
        for new in (PHYSICAL if old in PHYSICAL else MENTAL)
        if new != old
    ]


def move_impairment(sheet: Sheet, old: Attribute, new: Attribute) -> Outcome[Sheet]:
    """Moves one Impairment to another Attribute. The track is unchanged."""
    status = sheet.status(Status(Name.IMPAIRED, attribute=old).identity)
    if status is None or (old, new) not in possible_moves(sheet):
        raise Refusal(
            "There is no Impairment of {old} to move to {new}.", old=old.short, new=new.short
        )
    rest = sheet.without_status(status.identity)
    rest = rest.with_status(replace(status, level=status.level - 1)) if status.level > 1 else rest
    crossing = Crossing(Derived.VITALITY if new in PHYSICAL else Derived.WILLPOWER)
    return happened(impair(rest, crossing, new).sheet, events.ImpairmentMoved(old, new))


def heal(
    sheet: Sheet, pool: Derived, amount: int, *, treatment: bool = False, veiled: bool = False
) -> Outcome[Sheet]:
    """Restores points. A veiled sheet takes Treatment even when full: refusing would reveal it."""
    within(say("Healing"), amount, 0 if treatment else 1, AMOUNT_LIMIT)
    outcome, before = Outcome(sheet), sheet.pool(pool)
    if treatment:
        if sheet.treated:
            raise Refusal("That patient has had this scene's Treatment. More takes longer care.")
        if before.current == before.maximum and not veiled:
            raise Refusal(
                "That patient's {pool} is full, so the Treatment is kept for later.", pool=pool
            )
        outcome = happened(replace(sheet, treated=True), events.Treated())
    after = before.plus(amount)
    healed = events.Healed(pool, after.current - before.current, after)
    return outcome.plus(healed, sheet=outcome.sheet.with_pool(pool, after.current))
