"""Gaining, resisting and recovering from statuses."""

from dataclasses import replace

from rules.errors import Refusal
from rules.events import Outcome, told
from rules.lanerunner import harm
from rules.lanerunner.notation import Test
from rules.lanerunner.sheet import Crossing, Sheet
from rules.lanerunner.status import LEVEL_LIMIT, Name, Recovery, Status
from rules.lanerunner.terms import PHYSICAL, Aptitude, Attribute, Derived

TOKEN_WILLPOWER = 2
_EXCLUDES = {
    Name.FEAR: (Name.INSPIRED,),
    Name.PANICKED: (Name.INSPIRED, Name.ENRAGED),
    Name.ENRAGED: (Name.PANICKED,),
}


def gain(sheet: Sheet, status: Status) -> Outcome[Sheet]:
    """Give a status. The caller rolls any `stun_test` or `panic_check`."""
    old = sheet.status(status.identity)
    if status.name is Name.IMPAIRED:
        return _impair(sheet, status)
    if old and status.rule.adds_up:
        status = replace(status, level=min(LEVEL_LIMIT, old.level + status.level))
    elif old and status.name is Name.SUFFOCATION:
        status = replace(old, level=max(old.level, status.level), breathing=False)
    elif old and old.level >= status.level:
        return _exclude(told(sheet, f"{old} stays as it is."), status.name)
    elif status.name is Name.INJURED and status.attribute:
        return harm.injure(sheet, status.attribute)
    elif status.name is Name.INSPIRED:
        status = replace(status, tokens=status.level)
    outcome = told(sheet.with_status(status), f"{status}.")
    if status.name is Name.FEAR:
        outcome = outcome.note(f"It Impairs {' and '.join(a.full for a in status.impairs)}.")
    return _exclude(outcome, status.name)


def _exclude(outcome: Outcome[Sheet], gained: Name) -> Outcome[Sheet]:
    for name in _EXCLUDES.get(gained, ()):
        if outcome.sheet.status(name):
            outcome = outcome.followed_by(end(outcome.sheet, name))
    return outcome


def _impair(sheet: Sheet, status: Status) -> Outcome[Sheet]:
    """An Impairment given by hand marks the track like any other."""
    assert status.attribute
    pool = Derived.VITALITY if status.attribute in PHYSICAL else Derived.WILLPOWER
    outcome = Outcome(sheet)
    for _ in range(status.level):
        outcome = outcome.followed_by(harm.mark_track(outcome.sheet))
        crossing = Crossing(pool, injures=outcome.sheet.track == 0)
        outcome = outcome.followed_by(harm.impair(outcome.sheet, crossing, status.attribute))
    return outcome


def end(sheet: Sheet, identity: str) -> Outcome[Sheet]:
    status = sheet.status(identity)
    if status is None:
        return told(sheet, "That status had already ended.")
    return told(sheet.without(identity), f"{status.label} ends.")


def lower(sheet: Sheet, status: Status, by: int = 1) -> Outcome[Sheet]:
    if status.level <= by:
        return end(sheet, status.identity)
    lowered = replace(status, level=status.level - by)
    return told(sheet.with_status(lowered), f"{status.label} falls to {lowered.level}.")


def _resilience(attribute: Attribute, modifier: int) -> Test:
    return Test(attribute, Aptitude.PHYSICAL_MASTERY, "Resilience", modifier)


def stun_test(status: Status) -> Test:
    return _resilience(Attribute.BODY, -status.level)


def panic_check(before: Sheet, status: Status) -> Test | None:
    """The check that gaining this status brings, if it raises Fear to 2 or 3."""
    old = before.status(Name.FEAR)
    if status.name is not Name.FEAR or status.level <= (old.level if old else 1):
        return None
    return _resilience(Attribute.INTELLECT, -4 if status.level == 3 else 0)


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


def recover(sheet: Sheet, attempted: Status, recovery: Recovery) -> Outcome[Sheet]:
    """Apply a recovery check that passed against the status as it then was."""
    identity = attempted.identity
    status = sheet.status(identity)
    harder = status and recovery.modifier is None and status.level > attempted.level
    if status and (harder or recovery.at_level not in (None, status.level)):
        return told(sheet, f"It is {status.label} by now, which takes a different recovery.")
    if status and recovery.relief != "ends":
        return lower(sheet, status, 1 if recovery.relief == "lowers" else status.level - 1)
    outcome = end(sheet, identity)
    if status and status.name is Name.IMPAIRED and sheet.track:
        cleared = replace(outcome.sheet, track=sheet.track - 1)
        outcome = outcome.then(cleared, "One mark comes off the Impairment track.", "")
    return outcome


def relieve(sheet: Sheet, status: Status) -> Outcome[Sheet]:
    """Take a status's way out that needs no check."""
    if status.name is Name.RESTRAINED:
        return end(sheet, status.identity)
    if status.name is Name.SUFFOCATION:
        switched = replace(status, breathing=not status.breathing)
        return told(sheet.with_status(switched), f"{switched}.")
    return lower(sheet, status)


def spend_token(sheet: Sheet) -> Sheet:
    inspired = sheet.status(Name.INSPIRED)
    if inspired is None or not inspired.tokens:
        raise Refusal("There is no Inspiration token left to spend.")
    if inspired.tokens == 1:
        return sheet.without(Name.INSPIRED)
    return sheet.with_status(replace(inspired, tokens=inspired.tokens - 1))


def restore_willpower(sheet: Sheet) -> Outcome[Sheet]:
    spent = spend_token(sheet)
    if Derived.WILLPOWER not in sheet.current:
        raise Refusal("Willpower is already full, so the token is kept.")
    return harm.heal(spent, Derived.WILLPOWER, TOKEN_WILLPOWER)
