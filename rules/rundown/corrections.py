"""Manual corrections to a chase. Whatever depended on the mistake is worked out again."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce

from rules.errors import Refusal, within
from rules.events import Outcome, RuleEvent, happened
from rules.rundown import events, history, lineup
from rules.rundown.chase import COLLATERAL_CAP, GHOST_LEAD, LAST_ROUND, Chase
from rules.rundown.ladder import Ladder
from rules.rundown.participant import SHEETLESS_EXITS, Exit, Fix, Participant, Role, Turn
from rules.rundown.replay import refund_spend, replay_round, without_role, without_toll
from rules.rundown.turns import roles_for, with_advantage_used
from rules.text import say


@dataclass(frozen=True)
class Correction:
    """Changes to one participant."""

    fix: Fix | None = None
    bank: int | None = None
    role: Role | None = None
    successes: int | None = None
    edge: bool | None = None
    maneuverability: int | None = None


def set_numbers(
    chase: Chase,
    lead: int | None = None,
    collateral: float | None = None,
    number: int | None = None,
) -> Outcome[Chase]:
    """Sets LEAD, Collateral or the round. The round changes first, so the others apply to it."""
    changes: list[RuleEvent] = []
    after = chase
    if lead is not None:
        changes.append(events.LeadSet(within(say("LEAD"), lead, 0, GHOST_LEAD)))
        if chase.phase == "setup" and number is None:
            lineup.check_start_lead(lead)
        after = replace(after, lead=lead, start_lead=lead) if chase.phase == "setup" else after
    if collateral is not None:
        if not 0 <= collateral <= COLLATERAL_CAP or collateral * 2 % 1:
            raise Refusal("Collateral runs from 0 to {cap}, in halves.", cap=COLLATERAL_CAP)
        changes.append(events.CollateralSet(int(collateral * 2)))
    if number is not None:
        changes.append(events.RoundSet(within(say("The round"), number, 1, LAST_ROUND)))
        after = history.go_to_round(after, number)
    numbers = (
        after.lead if lead is None else lead,
        after.halves if collateral is None else int(collateral * 2),
    )
    if numbers != (after.lead, after.halves):
        after = history.shift_numbers(after, "correction", *numbers)
    return happened(after, *changes, *_refund_events(chase, after))


def set_ladder(chase: Chase, ladder: Ladder) -> Outcome[Chase]:
    """Replaces the ladder. If the open round loses its Toll, Toll rolls and negations go too."""
    after = replace(chase, ladder=ladder)
    if chase.rung.toll and not after.rung.toll:
        after = replay_round(after, {id: _clear_toll(turn) for id, turn in after.turns.items()})
    return happened(after, *_refund_events(chase, after))


def _clear_toll(turn: Turn) -> Turn:
    negations = (spend for spend in turn.bought if spend.what == "negate")
    return replace(without_toll(reduce(refund_spend, negations, turn)), covered=False)


def correct_participant(chase: Chase, id: int, correction: Correction) -> Outcome[Chase]:
    """Applies a correction, and reports what allies lose and what pushes are refunded."""
    outcome = Outcome(chase)
    if fix := correction.fix:
        outcome = happened(
            _apply_fix(chase, id, fix), events.FixApplied(chase.participant(id), fix)
        )
    who = outcome.sheet.participant(id)
    if correction.bank is not None:
        who = replace(who, bank=within(say("A bank"), correction.bank, 0, 99))
        outcome = outcome.plus(events.BankSet(who, who.bank))
    if correction.edge is not None:
        who = replace(who, edge=correction.edge)
        outcome = outcome.plus(events.EdgeSet(who, who.edge))
    if size := correction.maneuverability:
        who = replace(who, maneuverability=size)
        outcome = outcome.plus(events.VehicleSet(who, size))
    after = outcome.sheet.with_participant(who)
    if correction.role or correction.successes is not None:
        outcome = outcome.followed_by(_set_result(after, who, correction))
        after = outcome.sheet
    return outcome.plus(
        *_losses_to_others(chase, after, id), *_refund_events(chase, after), sheet=after
    )


def _set_result(chase: Chase, who: Participant, correction: Correction) -> Outcome[Chase]:
    _require_round(chase)
    turn = chase.turn(who.id)
    role = correction.role or turn.role or Role.RUNNER
    if who.gone:
        raise Refusal("{who} is out of the chase. Bring them back first.", who=who)
    if turn.role is None and who.broken:
        raise Refusal("{who} is Broken, and takes no role. Restore their sheet first.", who=who)
    if turn.role is None and correction.successes is None:
        raise Refusal("{who} has not rolled. Give the successes too, or roll for them.", who=who)
    if role not in roles_for(who):
        raise Refusal("{who} is a passenger. Give their role as Pressure or Spotter.", who=who)
    if turn.role is None:
        turn = with_advantage_used(chase, who)
    if correction.successes is not None:
        turn = replace(turn, corrected=within(say("Successes"), correction.successes, 0, 20))
    turn = replace(turn, role=role, skipped=False)
    after = replay_round(chase, chase.turns | {who.id: turn})
    return happened(after, events.ResultSet(who, role, turn.successes))


def _losses_to_others(before: Chase, after: Chase, corrected: int) -> Iterator[RuleEvent]:
    """Yields the negations, dice and rolls that other participants lose by a correction."""
    for id, old in before.turns.items():
        new, ally = after.turn(id), before.participant(id)
        if id == corrected:
            continue
        if old.covered and not new.covered:
            yield events.AllyLoss(ally, "negation")
        if old.roll != new.roll:
            yield events.AllyLoss(ally, "die" if new.roll else "roll")


def _refund_events(before: Chase, after: Chase) -> Iterator[RuleEvent]:
    for id, reserve, points in history.push_refunds(before, after):
        if (who := after.participant(id)).character:
            yield events.PushRefunded(who, reserve, points)


def _require_round(chase: Chase) -> None:
    if chase.phase != "round":
        raise Refusal("That corrects a round, and none is under way.")


def possible_fixes(chase: Chase, id: int) -> list[Fix]:
    """Returns the fixes that would change something for a participant."""
    who, turn = chase.participant(id), chase.turn(id)
    tolled = chase.phase == "round" and chase.toll_state(who, npc_tolls=True) in ("due", "failed")
    possible: dict[Fix, object] = {
        "skip": who in chase.awaited(),
        "waive-toll": tolled and not who.gone,
        "refund-gambit": who.gambit_used,
        "roll-again": (turn.role or turn.toll or turn.skipped) and not who.gone,
        "remove": not who.gone,
        "bring-back": who.gone or who.out_in_round >= max(1, chase.round),
    }
    return [fix for fix, applies in possible.items() if applies]


def _apply_fix(chase: Chase, id: int, fix: Fix) -> Chase:
    who, turn = chase.participant(id), chase.turn(id)
    if fix not in possible_fixes(chase, id):
        raise Refusal("“{fix}” would change nothing for {who} just now.", fix=fix, who=who.name)
    match fix:
        case "skip":
            return chase.with_turn(id, replace(turn, skipped=True))
        case "waive-toll":
            payer = chase.driver_of(who).id
            return chase.with_turn(payer, replace(chase.turn(payer), covered=True))
        case "refund-gambit":
            fresh = chase.with_participant(replace(who, gambit_used=False))
            return replay_round(fresh, chase.turns | {id: replace(turn, gambit=False)})
        case "roll-again":
            return replay_round(chase, chase.turns | {id: _undo_last_roll(turn)})
        case "remove":
            # Their roll no longer counts, and so neither does what it bought.
            unspent = replace(turn, bought=(), spent=0, cleaned=0)
            return lineup.take_out(
                replay_round(chase, chase.turns | {id: unspent}), id, Exit.REMOVED
            )
        case "bring-back":
            if who.gone:
                lineup.check_room(chase)
            # With their sheet gone, they play on with the ratings that they joined with.
            character = "" if who.gone in SHEETLESS_EXITS else who.character
            back = replace(who, gone="", out_in_round=0, character=character)
            return chase.with_participant(back)


def _undo_last_roll(turn: Turn) -> Turn:
    if turn.role:
        return without_role(turn)
    return replace(turn, skipped=False) if turn.skipped else without_toll(turn)
