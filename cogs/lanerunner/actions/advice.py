"""Advice: which die to reroll, given what the others have rolled or may yet roll."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from bot.scenes import combatants
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card, Reply
from cogs.lanerunner import odds_budget, routes
from cogs.lanerunner.actions.check_lifecycle import count_tokens
from cogs.lanerunner.actions.odds import PlannedRoll, estimate_cost
from cogs.lanerunner.attack_state import AttackState, read_attack_of
from cogs.lanerunner.cards.advice import draw_advice
from cogs.lanerunner.contest_state import read_rolls, total_successes
from cogs.lanerunner.records import CONTEST, SHEET, Character, Contest, Roll
from cogs.lanerunner.stakes import refresh_contest
from rules.circumstances.modifiers import Occasion
from rules.errors import Settled
from rules.lanerunner import combat
from rules.lanerunner.notation import Test
from rules.lanerunner.odds import advise, certain, combined
from rules.lanerunner.odds_cost import cost_of_advice
from rules.text import Text, say


@dataclass
class Others:
    """The successes that others have, and their rolls to come. A secret sheet's test is None."""

    rolled: int = 0
    coming: list[tuple[Character | None, Test | None]] = field(default_factory=list)

    async def planned_rolls(self, table: Table, own: Roll) -> list[PlannedRoll]:
        """Returns the rolls to come. One with no known test is assumed to match the asker's."""
        assert own.check
        alike = PlannedRoll("", [own.check.setup], 0)
        occasion: Occasion = "defence" if own.part == "active" else "roll"
        return [
            await PlannedRoll.of(table, character, test, occasion=occasion) if test else alike
            for character, test in self.coming
        ]


@routes.ADVICE.handler
async def give_advice(table: Table, record: Record[Roll]) -> Reply:
    roll = record.value
    if roll.check is None or roll.final:
        raise Settled("That roll is final, so there is nothing left to decide.")
    check, rerolls = (roll.check, roll.check.chances_left(await count_tokens(table, roll)))
    rivals = await _find_rivals(table, record)

    coming = [await others.planned_rolls(table, roll) for others in rivals]

    def work_out() -> Card:
        needed: dict[int, Fraction] = defaultdict(Fraction)
        for others, plans in zip(rivals, coming, strict=True):
            spreads = [plan.compute_odds(contested=True).odds.spread for plan in plans]
            for successes, chance in combined([certain(others.rolled), *spreads]).items():
                needed[_successes_needed(roll, successes)] += chance / len(rivals)
        advised = advise(check, needed, rerolls)
        return draw_advice(check, advised, needed, roll.part, rerolls, _caveats(roll, rivals))

    cost = estimate_cost(*coming) + cost_of_advice(len(check.dice), rerolls)
    return await odds_budget.draw_within_budget(table, cost, work_out)


def _successes_needed(roll: Roll, others: int) -> int:
    """Returns the successes that a roll needs, given the others' total."""
    if roll.part in ("alone", "contributor"):
        return (roll.test.needed or 1) - others
    return others + 1 if roll.part == "active" else others


def _caveats(roll: Roll, rivals: list[Others]) -> list[Text]:
    coming = [test for others in rivals for _, test in others.coming]
    lines: list[Text] = []
    if rivals[1:]:
        lines.append(say("With several targets, that is the average of their chances."))
    if not all(coming):
        lines.append(
            say(
                "That counts those who have yet to roll, taking anyone whose sheet you cannot see "
                "to roll as you do."
            )
        )
    elif coming:
        lines.append(say("That counts those who have yet to roll."))
    elif roll.part != "alone":
        lines.append(say("That is as the other rolls stand now."))
    return lines


async def _find_rivals(table: Table, record: Record[Roll]) -> list[Others]:
    """Returns what the roll is compared with: one group, or one for each target of an attack."""
    roll = record.value
    if roll.part == "alone":
        return [Others()]
    if state := await read_attack_of(table, roll):
        if roll.part == "active":
            return _rivals_in_attack(table, state) or [Others()]
        return [Others(state.check.successes if state.check else 0)]
    contest = await table.get(CONTEST, roll.contest)
    return [await _others_in_contest(table, contest, record.key) if contest else Others()]


def _rivals_in_attack(table: Table, state: AttackState) -> list[Others]:
    found = []
    for each in (each for each in state.defenders if each.unsettled):
        others, target = Others(each.check.successes if each.check else 0), each.character
        if target and each.awaited and each.can_defend:
            test = combat.defence_test(state.record.value.weapon, target.value)
            others.coming.append((target, test if table.sees(target) else None))
        found.append(others)
    return found


async def _others_in_contest(table: Table, record: Record[Contest], own: str) -> Others:
    contest = (await refresh_contest(table, record)).value
    others = Others(
        total_successes([r for r in await read_rolls(table, contest) if r and r.key != own])
    )
    for seat in contest.awaited.values():
        character = await table.get(SHEET, seat.character)
        known = table.sees(character) if character else seat.test.self_contained
        others.coming.append((character, seat.test if known else None))
    if contest.mode == "collective" and contest.open_to_all and not contest.closed:
        others.coming += await _find_volunteers(table, record)
    return others


async def _find_volunteers(
    table: Table, record: Record[Contest]
) -> list[tuple[Character | None, Test | None]]:
    """Returns who may yet join an open check: the PCs here or, failing any, one unknown roller."""
    contest = record.value
    seated = {seat.character for seat in contest.places if seat.attempt == contest.attempt}
    here = await combatants.present(table, SHEET, record.channel)
    able = [c for c in here if c.owner and c.key not in seated and not c.value.unconscious]
    if able or contest.places[1:]:
        return [(character, contest.test.without_numbers()) for character in able]
    return [(None, None)]
