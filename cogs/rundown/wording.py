"""Rolls, Collateral and turns in plain text, for cards and the log alike."""

from rules.rundown import rounds
from rules.rundown.chase import COLLATERAL_CAP, Chase
from rules.rundown.dice import Roll
from rules.rundown.participant import Participant, Role, Spend
from rules.text import clip, successes


def result(roll: Roll, needed: int = 1) -> str:
    return f"{'Success' if roll.successes >= needed else 'Failure'} · {successes(roll.successes)}"


def halves_in_words(halves: int) -> str:
    return f"{halves // 2 or ''}½" if halves % 2 else str(halves // 2)


def collateral(chase: Chase) -> str:
    severe = ", severe" if chase.severe and chase.halves else ""
    return f"Collateral {halves_in_words(chase.halves)}/{COLLATERAL_CAP} ({chase.bill[0]}{severe})"


def host(chase: Chase) -> str:
    """Whoever runs the chase."""
    return clip(chase.host.name, 32) if chase.host else "the GM"


def turn_in_words(chase: Chase, participant: Participant) -> str:
    """What someone has rolled this round, or why they have not."""
    played, parts = chase.turn(participant.id), []
    if played.role:
        role = f"{played.role.title()}{' Gambit' * played.gambit}"
        pressed = played.roll and played.roll.skill in Role.PRESSURE.skills(chase.terrain)
        if played.roll and pressed and played.role is Role.PRESSURE:
            role += f" by {played.roll.skill.label}"
        dice = played.roll if played.corrected is None else "corrected"
        parts.append(f"{role}, {successes(played.successes)} ({dice})")
    if played.covered:
        parts.append(
            f"Toll {'negated' if chase.buyers(Spend('negate', participant.id)) else 'waived'}"
        )
    elif played.toll:
        parts.append(
            f"Toll {'passed' if played.toll.successes else 'failed'} ({played.toll.faces})"
        )
    elif chase.toll_failed(participant):
        parts.append("their driver failed the Toll")
    if spent := rounds.bank_spent(chase, participant):
        parts.append(f"spends a bank of {spent}")
    if played.early and participant in chase.awaited():
        parts.append("has declared")
    if played.skipped:
        parts.append("skipped")
    if participant.out_in_round == chase.round > 0:
        parts.append("out this round")
    return " · ".join([*parts, *(cost.rstrip(".") for cost in played.costs)])
