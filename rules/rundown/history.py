"""A chase's history: each change to LEAD and Collateral, and going to another round."""

from collections import Counter
from dataclasses import replace

from rules.rundown.chase import Carried, Chase, Logged, Paid, Shift, ShiftCause
from rules.rundown.ladder import RUNGS
from rules.rundown.participant import CHOSEN_EXITS, Participant
from rules.rundown.replay import replay_round
from rules.rundown.sheet import reserve_for


def timeline(chase: Chase) -> list[Logged | Shift]:
    """Returns the resolved rounds and the shifts between them, in order."""
    steps: list[Logged | Shift] = [*chase.shifts, *chase.log]
    return sorted(steps, key=lambda step: step.round)


def _last_numbers(chase: Chase) -> tuple[int, int]:
    """Returns LEAD and Collateral as of the timeline's last step."""
    steps = timeline(chase)
    return (steps[-1].lead, steps[-1].halves) if steps else (chase.start_lead, 0)


def shift_numbers(chase: Chase, cause: ShiftCause, lead: int, halves: int) -> Chase:
    """Changes LEAD and Collateral outside a resolution. Consecutive corrections log as one."""
    number = chase.round + (chase.phase == "between")
    shifts = chase.shifts
    if shifts and (shifts[-1].round, shifts[-1].cause) == (number, cause):
        shifts = shifts[:-1]
    chase = replace(chase, lead=lead, halves=halves, shifts=shifts)
    if (lead, halves) == _last_numbers(chase):
        return chase
    return replace(chase, shifts=(*shifts, Shift(number, cause, lead, halves)))


def carried_into_round(chase: Chase) -> tuple[Carried, ...]:
    """Returns each participant's state at the start of the open round, unless it is blank."""
    opening = replay_round(chase, {}).participants
    return tuple(each for who in opening if (each := _carried_by(who)) != Carried(who.id))


def _carried_by(who: Participant) -> Carried:
    gone = "" if who.gone in CHOSEN_EXITS else who.gone
    return Carried(
        who.id, who.bank, who.gambit_used, who.advantage, who.out_in_round, gone, who.driver
    )


def push_costs(chase: Chase) -> tuple[Paid, ...]:
    """Returns what the open round's pushes have taken from sheets."""
    return tuple(
        Paid(id, reserve, sum(roll.paid))
        for id, turn in chase.turns.items()
        for roll in (turn.toll, turn.roll)
        if roll and any(roll.paid)
        if (reserve := reserve_for(roll.skill, replicant=chase.participant(id).replicant))
    )


def push_refunds(before: Chase, after: Chase) -> list[Paid]:
    """Returns the costs of the pushes that a correction has struck out."""
    owed: Counter[tuple[int, str]] = Counter()
    for chase, sign in ((before, 1), (after, -1)):
        for each in (*push_costs(chase), *(each for logged in chase.log for each in logged.paid)):
            owed[each.id, each.reserve] += sign * each.points
    return [Paid(id, reserve, points) for (id, reserve), points in (+owed).items()]


def go_to_round(chase: Chase, number: int) -> Chase:
    """Opens a round afresh, discarding its results and those of later rounds."""
    if (chase.phase, chase.round) == ("round", number):
        return chase
    log = tuple(logged for logged in chase.log if logged.round < number)
    struck = chase.log[len(log) :]
    after = replace(
        replay_round(chase, {}),
        phase="round",
        round=number,
        revealed=max([min(number, RUNGS), *(logged.revealed for logged in log)]),
        log=log,
        shifts=tuple(shift for shift in chase.shifts if shift.round <= number),
    )
    if struck or after.shifts != chase.shifts:
        lead, halves = _last_numbers(after)
        after = replace(after, lead=lead, halves=halves)
    if struck and struck[0].carried is not None:
        after = _restore_carried(after, struck[0].carried)
    return after


def first_discarded(chase: Chase, number: int) -> int:
    """Returns the first round whose results are lost by going to another: the open one's are."""
    return min(number, chase.round) if chase.phase == "round" else number


def is_discarded(before: Chase, after: Chase, number: int) -> bool:
    """Whether a change made in a discarded round is lost by going to round `number`.

    Rolls and resolutions are. Joining, leaving and editing the ladder are not.
    """
    resolved = len(after.log) > len(before.log)
    begun = before.phase == "between" and after.round == before.round + 1
    stayed = [p.id for p in before.present()] == [p.id for p in after.present()]
    rolled = before.turns != after.turns and before.ladder == after.ladder and stayed
    shifted = any(shift.round > number and shift not in before.shifts for shift in after.shifts)
    return resolved or begun or (before.round == after.round and (rolled or shifted))


def _restore_carried(chase: Chase, carried: tuple[Carried, ...]) -> Chase:
    """Restores participants to a round's start. Anyone who joined or left since stays so."""
    by_id = {each.id: each for each in carried}
    for who in chase.participants:
        who_then = replace(who, **by_id.get(who.id, Carried(who.id))._asdict())
        if who.gone in CHOSEN_EXITS:
            who_then = replace(who_then, gone=who.gone, driver=None)
        chase = chase.with_participant(who_then)
    for rider in chase.participants:
        if rider.driver is not None and chase.participant(rider.driver) not in chase.present(
            rider.side
        ):
            chase = chase.with_participant(replace(rider, driver=None))
    return chase
