"""Moving a chase on: the net, Collateral, overtime and the ending."""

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

_LOST_BUT_LEAD = 3


def bank_spent(chase: Chase, participant: Participant) -> int:
    """A bank goes beside a role roll, so it is kept if that roll never comes."""
    played = chase.turn(participant.id)
    return participant.bank if played.spends_bank and played.role and not played.lost_bank else 0


def side_total(chase: Chase, side: Side) -> int:
    turns = [chase.turn(participant.id) for participant in chase.present(side)]
    running = max((t.successes for t in turns if t.role is Role.RUNNER), default=0)
    pressure = sum(t.successes for t in turns if t.role is Role.PRESSURE)
    return running + pressure + sum(bank_spent(chase, p) for p in chase.present(side))


def net(chase: Chase) -> int:
    return side_total(chase, Side.PURSUERS) - side_total(chase, Side.PREY)


def next_lead(chase: Chase, house: HouseRules) -> int:
    return max(0, min(GHOST_LEAD, chase.lead - house.swing(net(chase))))


def next_halves(chase: Chase) -> int:
    leftovers = sum(chase.turn(participant.id).unspent for participant in chase.present())
    return min(2 * COLLATERAL_CAP, chase.halves + max(0, chase.owed - leftovers) * chase.rate)


def run_the_rest(chase: Chase, sheets: Sheets, house: HouseRules, dice: Dice) -> Chase:
    """Whoever has not declared is a Runner. A passenger cannot be, and sits the round out."""
    if chase.phase != "round":
        raise Refusal("No round is under way.")
    for participant in chase.awaited():
        if chase.turn(participant.id).early:
            chase = early_roles.roll(chase, participant.id, sheets, house, dice)
        played = chase.turn(participant.id)
        if played.role or played.early:
            continue
        if participant.driver is None:
            chase = turns.declare(chase, participant.id, Declaration(), sheets, house, dice)
        else:
            chase = chase.with_turn(
                participant.id, replace(chase.turn(participant.id), skipped=True)
            )
    return chase


def resolve(chase: Chase, sheets: Sheets, house: HouseRules) -> Chase:
    """Close a round that everyone has had their say in, and go on as far as needs no decision."""
    logged = Logged(
        chase.round,
        chase.rung.obstacle,
        tuple((p.id, _in_brief(chase, p)) for p in chase.present()),
        side_total(chase, Side.PURSUERS),
        side_total(chase, Side.PREY),
        next_lead(chase, house),
        next_halves(chase),
        chase.revealed,
        history.carried(chase),
        history.paid(chase),
    )
    after = replace(chase, lead=logged.lead, halves=logged.halves, log=(*chase.log, logged))
    for participant in chase.present():
        after = after.with_participant(_after_cutting(chase, participant))
    for participant in chase.present():
        played, sheet = chase.turn(participant.id), sheets.get(participant.id)
        if played.gambit and played.failed:
            after = lineup.take_out(after, participant.id, Exit.FAILED_GAMBIT, with_passengers=True)
        elif sheet and sheet.broken:
            after = lineup.take_out(after, participant.id, Exit.BROKEN, with_passengers=True)
    after = replace(after, phase="between", turns={})
    if after.lead in (0, GHOST_LEAD):
        return end(after, ending_at(after.lead))
    if after.deserted:
        return after
    if after.round == LAST_ROUND:
        return end(after)
    return after if after.round >= RUNGS else begin_round(after)


def _after_cutting(chase: Chase, participant: Participant) -> Participant:
    played = chase.turn(participant.id)
    bank = participant.bank - bank_spent(chase, participant)
    if played.role is not Role.CUTTER:
        return replace(participant, bank=bank)
    if played.failed:
        return replace(participant, bank=0, out_in_round=chase.round + 1)
    return replace(participant, bank=bank + played.successes)


def _in_brief(chase: Chase, participant: Participant) -> str:
    played = chase.turn(participant.id)
    if played.role is None:
        idle = "out" if chase.sits_out(participant) else "no roll"
        return "failed Toll" if chase.toll_failed(participant) else idle
    spent = bank_spent(chase, participant)
    gambit, bank = " Gambit" * played.gambit, f" + bank {spent}" * bool(spent)
    return f"{played.role.title()}{gambit} {played.successes}{bank}"


def check_both_sides(chase: Chase) -> None:
    if side := chase.deserted:
        raise Refusal(f"There is nobody among the {side}. Someone has to join, or the chase end.")


def begin_round(chase: Chase) -> Chase:
    if chase.round >= RUNGS:
        raise Refusal("The ladder has run out. Choose /chase overtime or /chase end.")
    check_both_sides(chase)
    number = chase.round + 1
    return replace(chase, phase="round", round=number, revealed=max(chase.revealed, number))


def overtime(chase: Chase) -> Chase:
    if chase.phase != "between" or not RUNGS <= chase.round < LAST_ROUND:
        raise Refusal("Overtime is called once round 6, 7 or 8 has been resolved.")
    check_both_sides(chase)
    chase = replace(chase, phase="round", round=chase.round + 1)
    if chase.lead > 1:
        return history.shifted(chase, "tick", chase.lead - 1, chase.halves)
    ticked = Logged(chase.round, chase.rung.obstacle, (), 0, 0, 0, chase.halves)
    return end(replace(chase, lead=0, log=(*chase.log, ticked)))


def natural_ending(chase: Chase) -> Ending:
    if chase.lead and chase.deserted is Side.PURSUERS:
        return ending_at(max(chase.lead, _LOST_BUT_LEAD))
    return Ending.ENGAGED if chase.deserted else ending_at(chase.lead)


def end(chase: Chase, forced: Ending | None = None) -> Chase:
    """One that never began is called off, with no ending. An open round moves no LEAD."""
    ending = forced or (None if chase.phase == "setup" else natural_ending(chase))
    if (halves := next_halves(chase)) != chase.halves:
        chase = history.shifted(chase, "cut short", chase.lead, halves)
    return replace(chase, phase="ended", turns={}, ending=ending)
