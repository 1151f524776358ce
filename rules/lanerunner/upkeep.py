"""What time does to a character: the end of a round, the end of a scene, and rest."""

from dataclasses import replace

from rules.errors import within
from rules.events import Outcome, happened
from rules.lanerunner import events, harm, status_changes
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.status import LEVEL_LIMIT, Name, Status
from rules.lanerunner.terms import Attribute, Derived
from rules.text import say

REST_HOURS = 8
HOURS_LIMIT = 1000
_TICK_ORDER = (Name.BLEEDING, Name.AFFLICTED, Name.SUFFOCATION, Name.STUNNED)


def end_round(sheet: Sheet, source: str, choose: harm.Chooser | None = None) -> Outcome[Sheet]:
    outcome = Outcome(sheet)
    for name in _TICK_ORDER:
        for status in (status for status in sheet.statuses if status.name is name):
            outcome = outcome.followed_by(_tick_status(outcome.sheet, status, source, choose))
    return outcome


def _tick_status(
    sheet: Sheet, status: Status, source: str, choose: harm.Chooser | None
) -> Outcome[Sheet]:
    if status.name is Name.SUFFOCATION:
        return _tick_suffocation(sheet, status)
    if status.name is Name.STUNNED:
        if status.duration:
            return Outcome(sheet)
        if status.left > 1:
            counted = replace(status, left=status.left - 1)
            return status_changes.put_status(sheet, counted)
        return status_changes.lower_status(sheet, replace(status, left=status.rounds))
    if status.damage:
        hit = harm.Hit(status.level, status.damage, status.location)
        hurt = events.without_amounts(harm.apply_damage(sheet, hit, source, choose))
    else:
        hurt = harm.lose_points(sheet, Derived.VITALITY, status.level, source, choose)
    return happened(sheet, events.StatusTicked(status)).followed_by(hurt)


def _tick_suffocation(sheet: Sheet, status: Status) -> Outcome[Sheet]:
    level = min(LEVEL_LIMIT, status.level + (-1 if status.breathing else 1))
    passed_out = level >= sheet.dice(Attribute.BODY)
    if level <= 0:
        outcome = status_changes.end_status(sheet, status.identity)
    else:
        outcome = status_changes.put_status(
            sheet, replace(status, level=level, passed_out=passed_out)
        )
    if passed_out and not status.passed_out:
        return outcome.plus(events.PassedOut())
    if status.passed_out and not outcome.sheet.unconscious:
        return outcome.plus(events.Woke(by_breathing=True))
    return outcome


def has_scene_state(sheet: Sheet) -> bool:
    """Returns whether the sheet holds anything for a scene to track."""
    return bool(sheet.statuses or sheet.crossings or sheet.knocked_out or sheet.treated)


def restore(sheet: Sheet) -> Sheet:
    """Returns the sheet with every pool full, and no trace of harm or status."""
    pools = {name: pool.refilled() for name, pool in sheet.cybernetic_pools.items()}
    unharmed = replace(sheet, cybernetic_pools=pools, current={}, statuses=(), crossings=())
    return replace(unharmed, track=0, knocked_out=False, treated=False)


def begin_scene(sheet: Sheet) -> Sheet:
    """Clears a Treatment that was given between scenes, or in another."""
    return replace(sheet, treated=False)


def end_scene(sheet: Sheet, *, clear_track: bool) -> Outcome[Sheet]:
    ended = tuple(status for status in sheet.statuses if status.ends_with_scene)
    after = replace(
        sheet,
        statuses=tuple(status for status in sheet.statuses if not status.ends_with_scene),
        track=0 if clear_track else sheet.track,
        knocked_out=False,
        treated=False,
        # An Impairment that nobody chose would have ended now. Its Injury is still owed.
        crossings=tuple(replace(c, lapsed=True) for c in sheet.crossings if c.injures),
    )
    outcome = Outcome(after)
    if sheet.unconscious and not after.unconscious:
        outcome = outcome.plus(events.Woke())
    if ended:
        outcome = outcome.plus(events.StatusesEnded(ended))
    if unchosen := sum(not crossing.lapsed for crossing in sheet.crossings):
        outcome = outcome.plus(events.ChoicesLapsed(unchosen))
    if after.crossings:
        outcome = outcome.plus(events.InjuriesOwed(len(after.crossings)))
    if sheet.track != after.track:
        outcome = outcome.plus(events.TrackCleared(wholly=True))
    if after.statuses:
        outcome = outcome.plus(events.StatusesLinger(after.statuses))
    return outcome


def rest(sheet: Sheet, hours: int) -> Outcome[Sheet]:
    periods = within(say("Hours of rest"), hours, 1, HOURS_LIMIT) // REST_HOURS
    exhaustion = sheet.status(Name.EXHAUSTION)
    return (
        status_changes.lower_status(sheet, exhaustion, periods)
        if exhaustion and periods
        else Outcome(sheet)
    )
