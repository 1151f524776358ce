"""Beginning and resolving a chase's rounds: the net, Collateral, overtime and the ending."""

from dataclasses import replace

from rules.dice import Dice
from rules.errors import Refusal
from rules.rundown import early_roles, history, lineup, turns
from rules.rundown.chase import (
    COLLATERAL_CAP,
    GHOST_LEAD,
    LAST_ROUND,
    Chase,
    Ending,
    HouseRules,
    Logged,
    ending_at,
)
from rules.rundown.ladder import RUNGS, Side
from rules.rundown.participant import Declaration, Exit, Participant, Role
from rules.rundown.turns import Sheets
from rules.text import Text, say

_LOST_BUT_LEAD = 3


def bank_spent(chase: Chase, participant: Participant) -> int:
    """Returns the bank that a participant spends this round. With no role roll, it is kept."""
    turn = chase.turn(participant.id)
    return participant.bank if turn.spends_bank and turn.role and not turn.lost_bank else 0


def side_total(chase: Chase, side: Side) -> int:
    played = [chase.turn(participant.id) for participant in chase.present(side)]
    running = max((t.successes for t in played if t.role is Role.RUNNER), default=0)
    pressure = sum(t.successes for t in played if t.role is Role.PRESSURE)
    return running + pressure + sum(bank_spent(chase, p) for p in chase.present(side))


def net(chase: Chase) -> int:
    return side_total(chase, Side.PURSUERS) - side_total(chase, Side.PREY)


def next_lead(chase: Chase, house: HouseRules) -> int:
    return max(0, min(GHOST_LEAD, chase.lead - house.swing(net(chase))))


def next_halves(chase: Chase) -> int:
    """Returns Collateral, in half-points, as it will be once this round resolves."""
    leftovers = sum(chase.turn(participant.id).unspent for participant in chase.present())
    return min(
        2 * COLLATERAL_CAP,
        chase.halves + max(0, chase.new_collateral - leftovers) * chase.collateral_rate,
    )


def roll_undeclared(chase: Chase, sheets: Sheets, house: HouseRules, dice: Dice) -> Chase:
    """Rolls for everyone still awaited, as a Runner by default. Passengers are skipped."""
    if chase.phase != "round":
        raise Refusal("No round is under way.")
    # Asked afresh after each roll, since a failed Toll costs a whole vehicle its turns.
    while participant := next(iter(chase.awaited()), None):
        if chase.turn(participant.id).early:
            chase = early_roles.roll_declared(chase, participant.id, sheets, house, dice)
        elif participant.driver is None:
            chase = turns.roll_role(chase, participant.id, Declaration(), sheets, house, dice)
        else:
            chase = chase.with_turn(
                participant.id, replace(chase.turn(participant.id), skipped=True)
            )
    return chase


def resolve_round(chase: Chase, house: HouseRules) -> Chase:
    """Resolves a fully rolled round, then begins the next or ends, unless the GM must decide."""
    logged = Logged(
        chase.round,
        chase.rung.obstacle,
        tuple((p.id, _summarize_turn(chase, p)) for p in chase.present()),
        side_total(chase, Side.PURSUERS),
        side_total(chase, Side.PREY),
        next_lead(chase, house),
        next_halves(chase),
        chase.revealed,
        history.carried_into_round(chase),
        history.push_costs(chase),
    )
    after = replace(chase, lead=logged.lead, halves=logged.halves, log=(*chase.log, logged))
    for participant in chase.present():
        after = after.with_participant(_settle_bank(chase, participant))
    for participant in chase.present():
        turn = chase.turn(participant.id)
        if turn.gambit and turn.failed:
            after = lineup.take_out(after, participant.id, Exit.FAILED_GAMBIT, with_passengers=True)
        elif participant.broken:
            after = lineup.take_out(after, participant.id, Exit.BROKEN, with_passengers=True)
    after = replace(after, phase="between", turns={})
    if after.decided:
        return end_chase(after)
    if after.empty_side:
        return after
    if after.round == LAST_ROUND:
        return end_chase(after)
    return after if after.round >= RUNGS else begin_round(after)


def _settle_bank(chase: Chase, participant: Participant) -> Participant:
    """Returns a participant with their bank after this round's spending and Cutter roll."""
    turn = chase.turn(participant.id)
    bank = participant.bank - bank_spent(chase, participant)
    if turn.role is not Role.CUTTER:
        return replace(participant, bank=bank)
    if turn.failed:
        return replace(participant, bank=0, out_in_round=chase.round + 1)
    return replace(participant, bank=bank + turn.successes)


def _summarize_turn(chase: Chase, participant: Participant) -> Text:
    turn, spent = chase.turn(participant.id), bank_spent(chase, participant)
    if turn.role is None:
        if participant.broken and turn.toll is None:
            return say("Broken")
        idle = say("out") if chase.sits_out(participant) else say("no roll")
        return say("failed Toll") if chase.toll_failed(participant) else idle
    n = turn.successes
    # Every press stores these again, and one sentence takes half the room of a role in a slot.
    usual = {
        Role.RUNNER: say("Runner {n}", n=n),
        Role.PRESSURE: say("Pressure {n}", n=n),
        Role.SPOTTER: say("Spotter {n}", n=n),
        Role.CUTTER: say("Cutter {n}", n=n),
    }
    result = say("{role} Gambit {n}", role=turn.role, n=n) if turn.gambit else usual[turn.role]
    return say("{result} + bank {n}", result=result, n=spent) if spent else result


def check_both_sides(chase: Chase) -> None:
    if side := chase.empty_side:
        raise Refusal(
            say("There is nobody among the prey. Someone has to join, or the chase end.")
            if side is Side.PREY
            else say("There is nobody among the pursuers. Someone has to join, or the chase end.")
        )


def begin_round(chase: Chase) -> Chase:
    if chase.round >= RUNGS:
        raise Refusal("The ladder has run out. Choose /chase overtime or /chase end.")
    check_both_sides(chase)
    if chase.decided:
        raise Refusal("At LEAD {lead} the chase is over. End it, or correct LEAD.", lead=chase.lead)
    number = chase.round + 1
    return replace(chase, phase="round", round=number, revealed=max(chase.revealed, number))


def begin_overtime(chase: Chase) -> Chase:
    if chase.phase != "between" or not RUNGS <= chase.round < LAST_ROUND:
        raise Refusal("Overtime is called once round 6, 7 or 8 has been resolved.")
    check_both_sides(chase)
    chase = replace(chase, phase="round", round=chase.round + 1)
    if chase.lead > 1:
        return history.shift_numbers(chase, "tick", chase.lead - 1, chase.halves)
    ticked = Logged(chase.round, chase.rung.obstacle, (), 0, 0, 0, chase.halves)
    return end_chase(replace(chase, lead=0, log=(*chase.log, ticked)))


def natural_ending(chase: Chase) -> Ending:
    """Returns the ending that the chase would have if it stopped now."""
    if chase.decided:
        return ending_at(chase.lead)
    if chase.empty_side is Side.PURSUERS:
        return ending_at(max(chase.lead, _LOST_BUT_LEAD))
    return Ending.ENGAGED if chase.empty_side else ending_at(chase.lead)


def end_chase(chase: Chase, forced: Ending | None = None) -> Chase:
    """Ends a chase. One that never began has no ending, and an open round moves no LEAD."""
    ending = forced or (None if chase.phase == "setup" else natural_ending(chase))
    if (halves := next_halves(chase)) != chase.halves:
        chase = history.shift_numbers(chase, "cut short", chase.lead, halves)
    return replace(chase, phase="ended", turns={}, ending=ending)
