"""Recomputing a round from its turns, so that a correction undoes all that depended on it."""

from collections import Counter
from dataclasses import replace

from rules.circumstances.modifiers import total
from rules.rundown.chase import Chase
from rules.rundown.dice import Roll, with_edge
from rules.rundown.effects import EDGE
from rules.rundown.participant import Participant, Role, Spend, Turn

Turns = dict[int, Turn]
_REMOVE_COLLATERAL = Spend("collateral")


def replay_round(chase: Chase, turns: Turns) -> Chase:
    """Returns the chase as it would be if this round's turns had been `turns`.

    A spend depends on its success, an advantage die on its spend, and a role roll on its Toll.
    Whatever has lost what it depends on is removed, repeatedly, until nothing changes.
    """
    after = _swap_turns(chase, {id: _drop_unaffordable_spends(turn) for id, turn in turns.items()})
    valid = {id: _revalidate_turn(chase, after, id) for id in after.turns}
    # Refund a spend that removed Collateral which is no longer generated.
    if (
        valid == after.turns
        and after.new_collateral < 0
        and (spotters := after.spotters_who_bought(_REMOVE_COLLATERAL))
    ):
        valid[spotters[-1]] = refund_spend(valid[spotters[-1]], _REMOVE_COLLATERAL)
    return after if valid == after.turns else replay_round(after, valid)


def without_role(turn: Turn) -> Turn:
    """Returns a turn as it was before its role roll."""
    costs = turn.push_costs[: len(turn.toll.paid) if turn.toll else 0]
    return Turn(
        turn.toll, turn.covered, spends_bank=turn.spends_bank, push_costs=costs, early=turn.early
    )


def without_toll(turn: Turn) -> Turn:
    """Returns a turn with its Toll roll, and that roll's push costs, removed."""
    costs = turn.push_costs[len(turn.push_costs) - (len(turn.roll.paid) if turn.roll else 0) :]
    return replace(turn, toll=None, push_costs=costs, kept=turn.kept and bool(turn.role))


def refund_spend(turn: Turn, spend: Spend) -> Turn:
    """Returns a Spotter's turn with one spend undone."""
    bought = list(turn.bought)
    bought.remove(spend)
    cleaned = turn.cleaned - (spend == _REMOVE_COLLATERAL)
    return replace(turn, bought=tuple(bought), spent=turn.spent - 1, cleaned=cleaned)


def _drop_unaffordable_spends(turn: Turn) -> Turn:
    """Drops the spends that a turn's successes no longer cover, the latest first."""
    spent = min(turn.spent, turn.successes if turn.role is Role.SPOTTER else 0)
    cleaned = min(spent, turn.cleaned - turn.bought[spent:].count(_REMOVE_COLLATERAL))
    return replace(turn, spent=spent, cleaned=cleaned, bought=turn.bought[:spent])


def _count_spends(turns: Turns) -> Counter[Spend]:
    return Counter(spend for turn in turns.values() for spend in turn.bought)


def _swap_turns(chase: Chase, turns: Turns) -> Chase:
    """Undoes the effects of the chase's current turns, and applies those of `turns`."""
    change = _count_spends(turns)
    change.subtract(_count_spends(chase.turns))
    turns = {
        id: replace(turn, covered=False) if change[Spend("negate", id)] < 0 else turn
        for id, turn in turns.items()
    }

    def update_carried(who: Participant) -> Participant:
        old, new = chase.turn(who.id), turns.get(who.id, Turn())
        advantage = who.advantage + change[Spend("advantage", who.id)]
        return replace(
            who,
            advantage=advantage + old.advantage - new.advantage,
            gambit_used=who.gambit_used and (new.gambit or not old.gambit),
        )

    return replace(
        chase,
        participants=tuple(map(update_carried, chase.participants)),
        revealed=chase.revealed + change[Spend("reveal")],
        turns={id: turn for id, turn in turns.items() if turn != Turn()},
    )


def _revalidate_turn(before: Chase, after: Chase, id: int) -> Turn:
    """Returns a turn without the roll or dice that it lost through changes to other turns."""
    who, turn = after.participant(id), after.turn(id)
    was, now = (chase.toll_state(who, npc_tolls=True) for chase in (before, after))
    if turn.roll and was == "passed" and now in ("due", "failed"):
        return without_role(turn)
    helpers = Counter(turn.helpers) & Counter(after.spotters_who_bought(Spend("advantage", id)))
    lost = len(turn.helpers) - helpers.total()
    if not lost:
        return turn
    helping = tuple(sorted(helpers.elements()))
    turn = replace(turn, advantage=turn.advantage - lost, helpers=helping)
    if turn.roll is None:
        return turn
    roll = _trim_to_edge(turn.roll, after.edge(who) + turn.advantage - turn.gambit)
    # A pushed roll is struck out, since the push and its cost depended on the lost die.
    return without_role(turn) if roll != turn.roll and roll.pushes else replace(turn, roll=roll)


def _trim_to_edge(roll: Roll, edge: int) -> Roll:
    """Returns a roll with only the dice that it would have had at a lower edge."""
    sizes = with_edge(
        (roll.dice[0].size, roll.dice[:2][-1].size), edge + total(roll.modifiers, EDGE)
    )
    if len(sizes) == 1:
        return replace(roll, dice=(max(roll.dice, key=lambda die: die.size),))
    return replace(roll, dice=roll.dice[: len(sizes)])
