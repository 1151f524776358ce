"""What whoever runs a chase can put right by hand. No rule fires."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.errors import Refusal, within
from rules.events import Outcome
from rules.rundown import lineup
from rules.rundown.chase import COLLATERAL_CAP, GHOST_LEAD, LAST_ROUND, Chase, Role, Turn
from rules.rundown.dice import LETTERS
from rules.rundown.ladder import RUNGS

Fix = Literal["skip", "waive-toll", "refund-gambit", "roll-again", "remove", "bring-back"]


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
    outcome = Outcome(chase)
    if lead is not None:
        chase = replace(chase, lead=within("LEAD", lead, 0, GHOST_LEAD))
        chase = replace(chase, start_lead=lead) if chase.phase == "setup" else chase
        outcome = outcome.then(chase, f"LEAD {lead}")
    if collateral is not None:
        if not 0 <= collateral <= COLLATERAL_CAP or collateral * 2 % 1:
            raise Refusal(f"Collateral runs from 0 to {COLLATERAL_CAP}, in halves.")
        chase = replace(chase, halves=int(collateral * 2))
        outcome = outcome.then(chase, f"Collateral {collateral:g}/{COLLATERAL_CAP}")
    if number is not None:
        within("The round", number, 1, LAST_ROUND)
        chase = replace(
            chase,
            phase="round",
            round=number,
            revealed=max(chase.revealed, min(number, RUNGS)),
            turns=chase.turns if number == chase.round else {},
            log=tuple(logged for logged in chase.log if logged.round < number),
        )
        outcome = outcome.then(chase, f"round {number}")
    return outcome


def correct(chase: Chase, id: int, correction: Correction) -> Outcome[Chase]:
    outcome = _fix(chase, id, correction.fix) if correction.fix else Outcome(chase)
    chase = outcome.sheet
    who, turn = chase.who(id), chase.turn(id)
    if correction.bank is not None:
        who = replace(who, bank=within("A bank", correction.bank, 0, 99))
        outcome = outcome.note(f"{who.name}'s bank is {who.bank}")
    if correction.edge is not None:
        who = replace(who, edge=correction.edge)
        outcome = outcome.note(f"{who.name} has {'an' if who.edge else 'no'} edge")
    if size := correction.maneuverability:
        who = replace(who, maneuverability=size)
        outcome = outcome.note(f"{who.name}'s Maneuverability is {LETTERS[size]}")
    if correction.role or correction.successes is not None:
        _require_round(chase)
        if turn.role is None and correction.successes is None:
            raise Refusal(f"{who.name} has not rolled. Give the successes too, or roll for them.")
        turn = replace(turn, role=correction.role or turn.role or Role.RUNNER, skipped=False)
        if correction.successes is not None:
            turn = replace(turn, corrected=within("Successes", correction.successes, 0, 20))
        outcome = outcome.note(f"{who.name} is {str(turn.role).title()} {turn.successes}")
        chase = chase.with_turn(id, turn)
    return replace(outcome, sheet=chase.with_participant(who))


def _require_round(chase: Chase) -> None:
    if chase.phase != "round":
        raise Refusal("That corrects a round, and none is under way.")


def fixes(chase: Chase, id: int) -> list[Fix]:
    """The fixes that would change something."""
    who, turn = chase.who(id), chase.turn(id)
    tolled = chase.phase == "round" and chase.toll(who, npc_tolls=True) in ("due", "failed")
    possible: dict[Fix, object] = {
        "skip": who in chase.awaited(),
        "waive-toll": tolled and not who.gone,
        "refund-gambit": who.gambit_used,
        "roll-again": turn.role or turn.toll or turn.skipped,
        "remove": not who.gone,
        "bring-back": who.gone or who.out_in_round >= max(1, chase.round),
    }
    return [fix for fix, applies in possible.items() if applies]


def _fix(chase: Chase, id: int, fix: Fix) -> Outcome[Chase]:
    who, turn, outcome = chase.who(id), chase.turn(id), Outcome(chase)
    if fix not in fixes(chase, id):
        raise Refusal(f"“{fix}” would change nothing for {who.name} just now.")
    match fix:
        case "skip":
            return outcome.then(
                chase.with_turn(id, replace(turn, skipped=True)), f"{who.name} is skipped"
            )
        case "waive-toll":
            payer = chase.driver_of(who).id
            waived = chase.with_turn(payer, replace(chase.turn(payer), covered=True))
            return outcome.then(waived, f"{who.name}'s Toll is waived")
        case "refund-gambit":
            refunded = chase.with_participant(replace(who, gambit_used=False))
            if turn.gambit:
                refunded = refunded.with_turn(id, replace(turn, gambit=False))
            return outcome.then(refunded, f"{who.name}'s Gambit is refunded")
        case "roll-again":
            who = replace(who, gambit_used=who.gambit_used and not turn.gambit)
            fresh = Turn(toll=turn.toll if turn.role else None, covered=turn.covered)
            return outcome.then(
                chase.with_participant(who).with_turn(id, fresh), f"{who.name} rolls again"
            )
        case "remove":
            return outcome.then(lineup.take_out(chase, id, "removed"), f"{who.name} is removed")
        case "bring-back":
            back = chase.with_participant(replace(who, gone="", out_in_round=0))
            return outcome.then(back, f"{who.name} is back in")
