"""Gaining, resisting and recovering from statuses."""

from dataclasses import replace

from rules.errors import Refusal
from rules.events import Outcome, happened
from rules.lanerunner import events, harm
from rules.lanerunner.notation import Test
from rules.lanerunner.sheet import Crossing, Sheet
from rules.lanerunner.status import LEVEL_LIMIT, Name, Recovery, Status
from rules.lanerunner.terms import PHYSICAL, RESILIENCE, Aptitude, Attribute, Derived

TOKEN_WILLPOWER = 2
_EXCLUDES = {
    Name.FEAR: (Name.INSPIRED,),
    Name.PANICKED: (Name.INSPIRED, Name.ENRAGED),
    Name.ENRAGED: (Name.PANICKED,),
}


def put_status(sheet: Sheet, status: Status) -> Outcome[Sheet]:
    """Stores a status as given, without the rules for gaining it twice."""
    return happened(sheet.with_status(status), events.StatusSet(status))


def gain_status(sheet: Sheet, status: Status) -> Outcome[Sheet]:
    """Gives a status. The caller rolls any `stun_test` or `panic_check`."""
    old = sheet.status(status.identity)
    if status.name is Name.IMPAIRED:
        return _gain_impairment(sheet, status)
    if old and status.rule.adds_up:
        status = replace(status, level=min(LEVEL_LIMIT, old.level + status.level))
    elif old and status.name is Name.SUFFOCATION:
        status = replace(old, level=max(old.level, status.level), breathing=False)
    elif old and status.name is Name.STUNNED and _merge_stuns(old, status) != old:
        status = _merge_stuns(old, status)
    elif old and old.level >= status.level:
        return _end_excluded(happened(sheet, events.StatusKept(old)), status.name)
    elif status.name is Name.INJURED and status.attribute:
        return harm.injure(sheet, status.attribute)
    elif status.name is Name.INSPIRED:
        status = replace(status, tokens=status.level)
    outcome = put_status(sheet, status)
    if status.name is Name.FEAR:
        outcome = outcome.plus(events.FearImpairs(status))
    return _end_excluded(outcome, status.name)


def _merge_stuns(old: Status, new: Status) -> Status:
    """Keeps the higher level and the longer duration. A duration in words outlasts any rounds."""
    longer = max(new, old, key=lambda status: (bool(status.duration), status.rounds))
    level = max(old.level, new.level)
    return replace(
        longer, level=level, left=max(old.left, new.left) if not longer.duration else longer.left
    )


def _end_excluded(outcome: Outcome[Sheet], gained: Name) -> Outcome[Sheet]:
    """Ends the statuses that the gained one replaces, as Panicked does Enraged."""
    for name in _EXCLUDES.get(gained, ()):
        if outcome.sheet.status(name):
            outcome = outcome.followed_by(end_status(outcome.sheet, name))
    return outcome


def _gain_impairment(sheet: Sheet, status: Status) -> Outcome[Sheet]:
    """Gives Impaired directly, which marks the track like any other Impairment."""
    assert status.attribute
    pool = Derived.VITALITY if status.attribute in PHYSICAL else Derived.WILLPOWER
    outcome = Outcome(sheet)
    for _ in range(status.level):
        outcome = outcome.followed_by(harm.mark_track(outcome.sheet))
        crossing = Crossing(pool, injures=outcome.sheet.track == 0)
        outcome = outcome.followed_by(harm.impair(outcome.sheet, crossing, status.attribute))
    return outcome


def end_status(sheet: Sheet, identity: str) -> Outcome[Sheet]:
    status = sheet.status(identity)
    return happened(
        sheet.without_status(identity), events.StatusesEnded((status,) if status else ())
    )


def lower_status(sheet: Sheet, status: Status, by: int = 1) -> Outcome[Sheet]:
    if status.level <= by:
        return end_status(sheet, status.identity)
    lowered = replace(status, level=status.level - by)
    return happened(sheet.with_status(lowered), events.StatusLowered(status, lowered.level))


def _resilience_test(attribute: Attribute, modifier: int) -> Test:
    return Test(attribute, Aptitude.PHYSICAL_MASTERY, RESILIENCE, modifier)


def stun_test(status: Status) -> Test:
    return _resilience_test(Attribute.BODY, -status.level)


def panic_check(before: Sheet, status: Status) -> Test | None:
    """Returns the Panic Check for a status that raises Fear to 2 or 3, or else None."""
    old = before.status(Name.FEAR)
    if status.name is not Name.FEAR or status.level <= (old.level if old else 1):
        return None
    return _resilience_test(Attribute.INTELLECT, -4 if status.level == 3 else 0)


def resolve_panic(sheet: Sheet, choice: Name | None) -> Outcome[Sheet]:
    """Applies a Panic Check's result: Panicked, Enraged or, for None, staying calm."""
    if not is_afraid(sheet):
        return happened(sheet, events.FearPassed())
    return gain_status(sheet, Status(choice)) if choice else happened(sheet, events.StayedCalm())


def is_afraid(sheet: Sheet) -> bool:
    """Returns whether Fear is still at 2 or more, the level that brings a Panic Check."""
    fear = sheet.status(Name.FEAR)
    return fear is not None and fear.level > 1


def recovery_test(status: Status, recovery: Recovery) -> Test:
    modifier = -status.level if recovery.modifier is None else recovery.modifier
    return Test(
        None,
        recovery.aptitude,
        recovery.specialization,
        modifier,
        recovery.needed,
        recovery.collective,
    )


def apply_recovery(sheet: Sheet, attempted: Status, recovery: Recovery) -> Outcome[Sheet]:
    """Applies a passed recovery check. `attempted` is the status as it was when that began."""
    identity = attempted.identity
    status = sheet.status(identity)
    harder = status and recovery.modifier is None and status.level > attempted.level
    if status and (harder or recovery.at_level not in (None, status.level)):
        return happened(sheet, events.RecoveryOutdated(status))
    if status and recovery.relief != "ends":
        return lower_status(sheet, status, 1 if recovery.relief == "lowers" else status.level - 1)
    outcome = end_status(sheet, identity)
    if status and status.name is Name.IMPAIRED and sheet.track:
        cleared = replace(outcome.sheet, track=sheet.track - 1)
        outcome = outcome.plus(events.TrackCleared(wholly=False), sheet=cleared)
    return outcome


def relieve_status(sheet: Sheet, status: Status) -> Outcome[Sheet]:
    """Applies the recovery that needs no check, such as getting free of Restrained."""
    if status.name is Name.RESTRAINED:
        return end_status(sheet, status.identity)
    if status.name is Name.SUFFOCATION:
        return put_status(sheet, replace(status, breathing=not status.breathing))
    return lower_status(sheet, status)


def spend_token(sheet: Sheet) -> Sheet:
    inspired = sheet.status(Name.INSPIRED)
    if inspired is None or not inspired.tokens:
        raise Refusal("There is no Inspiration token left to spend.")
    if inspired.tokens == 1:
        return sheet.without_status(Name.INSPIRED)
    return sheet.with_status(replace(inspired, tokens=inspired.tokens - 1))


def restore_willpower(sheet: Sheet) -> Outcome[Sheet]:
    spent = spend_token(sheet)
    if Derived.WILLPOWER not in sheet.current:
        raise Refusal("Willpower is already full, so the token is kept.")
    return harm.heal(spent, Derived.WILLPOWER, TOKEN_WILLPOWER)
