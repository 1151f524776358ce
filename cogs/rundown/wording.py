"""Rolls, Collateral and turns as plain text, for cards and the log."""

from rules.rundown import rounds
from rules.rundown.chase import COLLATERAL_CAP, Chase
from rules.rundown.dice import Roll
from rules.rundown.participant import Participant, Role, Spend
from rules.text import clip, successes


def describe_result(roll: Roll, needed: int = 1) -> str:
    return f"{'Success' if roll.successes >= needed else 'Failure'} · {successes(roll.successes)}"


def format_halves(halves: int) -> str:
    return f"{halves // 2 or ''}½" if halves % 2 else str(halves // 2)


def describe_collateral(chase: Chase) -> str:
    severe = ", severe" if chase.severe and chase.halves else ""
    points, (band, _) = format_halves(chase.halves), chase.collateral_band
    return f"Collateral {points}/{COLLATERAL_CAP} ({band}{severe})"


def host_name(chase: Chase) -> str:
    """Returns the name of whoever runs the chase."""
    return clip(chase.host.name, 32) if chase.host else "the GM"


def describe_turn(chase: Chase, participant: Participant) -> str:
    """Returns what a participant has rolled this round, or why they have not."""
    turn, parts = chase.turn(participant.id), []
    if turn.role:
        role = f"{turn.role.title()}{' Gambit' * turn.gambit}"
        pressed = turn.roll and turn.roll.skill in Role.PRESSURE.skills(chase.terrain)
        if turn.roll and pressed and turn.role is Role.PRESSURE:
            role += f" by {turn.roll.skill.label}"
        dice = turn.roll if turn.corrected is None else "corrected"
        parts.append(f"{role}, {successes(turn.successes)} ({dice})")
    if turn.covered:
        negated = chase.spotters_who_bought(Spend("negate", participant.id))
        parts.append(f"Toll {'negated' if negated else 'waived'}")
    elif turn.toll:
        parts.append(f"Toll {'passed' if turn.toll.successes else 'failed'} ({turn.toll.faces})")
    elif chase.toll_failed(participant):
        parts.append("their driver failed the Toll")
    if spent := rounds.bank_spent(chase, participant):
        parts.append(f"spends a bank of {spent}")
    if turn.early and participant in chase.awaited():
        parts.append("has declared")
    if turn.skipped:
        parts.append("skipped")
    if participant.out_in_round == chase.round > 0:
        parts.append("out this round")
    return " · ".join([*parts, *(cost.rstrip(".") for cost in turn.costs)])
