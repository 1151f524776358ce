"""Declaring early: a pursuer picks a role before the prey is done, and it is rolled later."""

from dataclasses import replace

from rules.dice import Dice
from rules.errors import Refusal
from rules.rundown import turns
from rules.rundown.chase import Chase, HouseRules
from rules.rundown.ladder import Side
from rules.rundown.participant import Declaration, Participant
from rules.rundown.turns import Sheets


def waits_for_prey(chase: Chase, participant: Participant) -> bool:
    """Returns whether a participant has a roll to make, but must wait for the prey's."""
    return participant not in chase.due and participant in chase.awaited()


def declare(chase: Chase, id: int, declared: Declaration | None) -> Chase:
    """Stores a pursuer's early declaration, replacing any other. None withdraws it."""
    if declared:
        turns.check_may_declare(chase, chase.participant(id), declared, early=True)
    return chase.with_turn(id, replace(chase.turn(id), early=declared))


def pending(chase: Chase) -> list[Participant]:
    """Returns the participants who have declared early, and are yet to roll."""
    if not any(each.early for each in chase.turns.values()):
        return []
    return [each for each in chase.awaited() if chase.turn(each.id).early]


def prey_yet_to_keep(chase: Chase) -> list[Participant]:
    """Returns the prey who must push or keep before early declarations are rolled.

    A pursuer's roll would end their chance to push.
    """
    if not pending(chase) or chase.awaited(Side.PREY):
        return []
    return [each for each in chase.present(Side.PREY) if turns.can_push(chase, each)]


def roll_declared(chase: Chase, id: int, sheets: Sheets, house: HouseRules, dice: Dice) -> Chase:
    """Rolls an early declaration, or drops it if a new seat or a correction rules it out."""
    declared = chase.turn(id).early
    assert declared
    try:
        turns.check_may_declare(chase, chase.participant(id), declared)
    except Refusal:
        return declare(chase, id, None)
    return turns.roll_role(chase, id, declared, sheets, house, dice)


def next_to_roll(chase: Chase) -> Participant | None:
    """Returns a participant whose early declaration can be rolled now, if any."""
    due = [] if chase.empty_side else [each for each in pending(chase) if each in chase.due]
    return due[0] if due and not prey_yet_to_keep(chase) else None
