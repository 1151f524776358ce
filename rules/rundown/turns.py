"""A participant's turn in a round: the Toll, the role roll, pushing, and spending."""

from dataclasses import replace

from rules.dice import Dice
from rules.errors import Refusal
from rules.rundown.chase import COLLATERAL_CAP, LAST_ROUND, Chase, HouseRules
from rules.rundown.dice import Pair, Roll, Skill, check_push, push_limit, push_roll, roll_skill
from rules.rundown.events import OnesOnDriving, PushCost
from rules.rundown.ladder import RUNGS, Side
from rules.rundown.participant import Declaration, Participant, Role, Spend, Turn
from rules.rundown.sheet import Sheet, pay_for_push
from rules.text import Term, listing, say

# The sheets of those who have one, by participant.
Sheets = dict[int, Sheet]


def pair_for(participant: Participant, sheets: Sheets, skill: Skill) -> Pair:
    if sheet := sheets.get(participant.id):
        return sheet.pair(skill, participant.maneuverability)
    if skill is Skill.DRIVING and participant.maneuverability:
        return participant.maneuverability, participant.dice[1]
    return participant.dice


def toll_skill(chase: Chase, side: Side) -> Skill:
    """Returns the Toll's skill. Mobility and Driving both mean that of the side's own layer."""
    skill = chase.rung.skill
    return chase.layer(side).skill if skill in (None, Skill.MOBILITY, Skill.DRIVING) else skill


def edge_for(chase: Chase, participant: Participant, *, gambit: bool) -> int:
    """Returns the net advantage of the role roll that they would make now, circumstances aside."""
    return chase.edge(participant) + participant.advantage - gambit


def roles_for(participant: Participant) -> tuple[Role, ...]:
    return tuple(Role) if participant.driver is None else (Role.PRESSURE, Role.SPOTTER)


def check_in_round(chase: Chase, participant: Participant) -> None:
    if chase.phase != "round":
        raise Refusal("No round is under way. Whoever runs the chase starts the next one.")
    if participant.gone:
        raise Refusal(
            "{who} is out of the chase: {why}.", who=participant, why=Term(participant.gone)
        )
    if chase.sits_out(participant):
        raise Refusal(
            say("{who} is Broken, and goes out when this round resolves.", who=participant)
            if participant.broken
            else say("{who} is out for this round, after a failed Cutter roll.", who=participant)
        )


def check_may_declare(
    chase: Chase, participant: Participant, declared: Declaration, *, early: bool = False
) -> None:
    check_in_round(chase, participant)
    turn = chase.turn(participant.id)
    if turn.role:
        raise Refusal("{who} has already rolled this round.", who=participant)
    if chase.toll_failed(participant) and chase.driver_of(participant).broken:
        raise Refusal("{who}'s driver is Broken, and cannot pass the Toll.", who=participant)
    if chase.toll_failed(participant):
        raise Refusal(
            "A failed Toll costs {who} this roll, unless it is pushed or negated.",
            who=participant.name,
        )
    if not (early or turn.skipped or participant in chase.due):
        raise Refusal(
            "The prey rolls first. Wait for {names}.", names=listing(p.name for p in chase.due)
        )
    if declared.role not in roles_for(participant):
        raise Refusal("{who} is a passenger, and takes Pressure or Spotter.", who=participant)
    if declared.gambit and participant.gambit_used:
        raise Refusal("{who} has used this chase's Gambit.", who=participant)
    skills = declared.role.skills(chase.layer(participant.side))
    if declared.skill and declared.skill not in skills:
        raise Refusal(
            "Here a {role} rolls {skills}, not {skill}.",
            role=declared.role,
            skills=listing(skills, "or"),
            skill=declared.skill,
        )


def roll_role(
    chase: Chase, id: int, declared: Declaration, sheets: Sheets, house: HouseRules, dice: Dice
) -> Chase:
    """Rolls the Toll if it is due and then, unless that fails, the declared role."""
    participant = chase.participant(id)
    check_may_declare(chase, participant, declared)
    if chase.toll_state(participant, npc_tolls=house.npc_tolls) == "due":
        payer, skill = chase.driver_of(participant), toll_skill(chase, participant.side)
        toll = roll_skill(skill, pair_for(payer, sheets, skill), 0, dice, payer.modifiers)
        chase = chase.with_turn(payer.id, replace(chase.turn(payer.id), toll=toll))
        chase = chase.with_participant(_having_rolled(payer))
        participant = chase.participant(id)
        if not toll.successes:
            return chase
    skills = declared.role.skills(chase.layer(participant.side))
    skill = declared.skill or max(skills, key=lambda each: sum(pair_for(participant, sheets, each)))
    edge = edge_for(chase, participant, gambit=declared.gambit)
    pair = declared.dice or pair_for(participant, sheets, skill)
    rolled = roll_skill(skill, pair, edge, dice, participant.modifiers)
    turn = replace(
        with_advantage_used(chase, participant),
        role=declared.role,
        gambit=declared.gambit,
        roll=rolled,
        skipped=False,
        early=None,
        kept=False,
    )
    used = replace(participant, advantage=0, gambit_used=participant.gambit_used or declared.gambit)
    return chase.with_turn(id, turn).with_participant(_having_rolled(used))


def _having_rolled(participant: Participant) -> Participant:
    return replace(participant, has_rolled=participant.next_roll != participant.later_rolls)


def with_advantage_used(chase: Chase, participant: Participant) -> Turn:
    """Returns a participant's turn, noting the Spotters' dice that its role roll uses."""
    helpers = tuple(chase.spotters_who_bought(Spend("advantage", participant.id)))
    return replace(chase.turn(participant.id), advantage=participant.advantage, helpers=helpers)


def _push_limit(participant: Participant) -> int:
    return push_limit(npc=participant.npc, replicant=participant.replicant)


def roll_to_push(chase: Chase, participant: Participant) -> Roll:
    """Returns the roll that a push would change: the role roll, or else the Toll. Or refuses."""
    check_in_round(chase, participant)
    if participant.broken:
        raise Refusal("{who} is Broken, and cannot push.", who=participant)
    turn = chase.turn(participant.id)
    rolled = turn.roll if turn.role or turn.covered else turn.toll
    if rolled is None or turn.corrected is not None or (rolled is turn.toll and rolled.successes):
        raise Refusal("{who} has no roll to push.", who=participant)
    if participant.side is Side.PREY and chase.pursuers_have_rolled:
        raise Refusal("The prey cannot push once a pursuer has rolled.")
    if turn.spent:
        raise Refusal("Some of those successes are spent, so the roll stands.")
    if turn.kept:
        raise Refusal("{who} has kept that roll.", who=participant)
    check_push(rolled, _push_limit(participant))
    return rolled


def can_push(chase: Chase, participant: Participant) -> bool:
    try:
        roll_to_push(chase, participant)
    except Refusal:
        return False
    return True


def keep_roll(chase: Chase, id: int) -> Chase:
    """Records that a participant will not push."""
    return chase.with_turn(id, replace(chase.turn(id), kept=True))


def push(
    chase: Chase, id: int, risked: tuple[int, ...], sheet: Sheet | None, dice: Dice
) -> tuple[Chase, Sheet | None]:
    participant, turn = chase.participant(id), chase.turn(id)
    before = roll_to_push(chase, participant)
    after = push_roll(before, risked, _push_limit(participant), dice)
    paid = pay_for_push(sheet, before, after, replicant=participant.replicant)
    if paid.events:
        taken = sheet.points - paid.sheet.points if sheet and paid.sheet else 0
        after = replace(after, paid=(*after.paid, taken))
    turn = replace(turn, roll=after) if turn.role else replace(turn, toll=after)
    costs = (each.item for each in paid.events if isinstance(each, PushCost | OnesOnDriving))
    return chase.with_turn(id, replace(turn, push_costs=(*turn.push_costs, *costs))), paid.sheet


def can_spend(chase: Chase, participant: Participant, house: HouseRules) -> bool:
    unspent = chase.turn(participant.id).unspent
    return bool(unspent and possible_spends(chase, participant, house))


def existing_advantage(chase: Chase, ally: Participant) -> int:
    """Returns the advantage that an ally's next role roll has, without any later round's Tilt."""
    return (chase.edge(ally) if ally in chase.awaited() else ally.edge) + ally.advantage


def _could_use_advantage(chase: Chase, ally: Participant) -> bool:
    """Returns whether another die would help. A second only offsets a Gambit's disadvantage."""
    turn = chase.turn(ally.id)
    done = turn.role is not None or chase.sits_out(ally)
    falling = ally.broken or (turn.gambit and turn.failed and not can_push(chase, ally))
    if falling or (done and chase.round == LAST_ROUND):
        return False
    return existing_advantage(chase, ally) < 1 + (not ally.gambit_used)


def _could_use_negation(chase: Chase, payer: Participant) -> bool:
    """Returns whether negating a failed Toll would give back a roll, or cancel Collateral."""
    sharing = (p for p in chase.present(payer.side) if payer.id in (p.id, p.driver))
    billed = chase.rung.crowded and chase.turn(payer.id).toll is not None
    return billed or not all(map(chase.sits_out, sharing))


def possible_spends(chase: Chase, spotter: Participant, house: HouseRules) -> list[Spend]:
    """Returns all that a Spotter success could buy now, the most urgent first."""
    allies = [ally for ally in chase.present(spotter.side) if ally.id != spotter.id]
    tolls = {
        a.id: chase.toll_state(a, npc_tolls=house.npc_tolls) for a in allies if a.driver is None
    }
    due = [ally.id for ally in chase.awaited(spotter.side) if tolls.get(ally.id) == "due"]
    failed = [a.id for a in allies if tolls.get(a.id) == "failed" and _could_use_negation(chase, a)]
    return [
        *(Spend("negate", id) for id in failed + due),
        *(
            [Spend("collateral")]
            if chase.new_collateral > 0 and chase.halves < 2 * COLLATERAL_CAP
            else []
        ),
        *([Spend("reveal")] if chase.revealed < RUNGS else []),
        *(Spend("advantage", ally.id) for ally in allies if _could_use_advantage(chase, ally)),
    ]


def spend_success(chase: Chase, id: int, bought: Spend, house: HouseRules) -> Chase:
    spotter, turn = chase.participant(id), chase.turn(id)
    check_in_round(chase, spotter)
    if not turn.unspent:
        raise Refusal("{who} has no Spotter success left to spend.", who=spotter)
    if bought not in possible_spends(chase, spotter, house):
        raise Refusal("That would do nothing now, so the success is kept. Pick something else.")
    cleaned = turn.cleaned + (bought.what == "collateral")
    turn = replace(turn, spent=turn.spent + 1, cleaned=cleaned, bought=(*turn.bought, bought))
    chase = chase.with_turn(id, turn)
    if bought.ally is None:
        return replace(chase, revealed=chase.revealed + (bought.what == "reveal"))
    ally = chase.participant(bought.ally)
    if bought.what == "negate":
        return chase.with_turn(ally.id, replace(chase.turn(ally.id), covered=True))
    return chase.with_participant(replace(ally, advantage=ally.advantage + 1))


def can_spend_bank(chase: Chase, participant: Participant) -> bool:
    turn = chase.turn(participant.id)
    lost = chase.toll_failed(participant) or turn.lost_bank
    ready = chase.phase == "round" and not chase.sits_out(participant)
    return ready and participant.bank > 0 and not turn.spends_bank and not lost


def spend_bank(chase: Chase, id: int) -> Chase:
    participant = chase.participant(id)
    check_in_round(chase, participant)
    if not can_spend_bank(chase, participant):
        raise Refusal(
            "{who} has no bank to spend now. It is spent whole, in a round after "
            "it was made, beside a role roll.",
            who=participant,
        )
    return chase.with_turn(id, replace(chase.turn(id), spends_bank=True))
