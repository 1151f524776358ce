"""Advice: which die to reroll, given what the others have rolled or may yet roll."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from bot.scenes import combatants
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card, Reply
from cogs.lanerunner import attack_state, odds_budget, routes
from cogs.lanerunner.actions import check_lifecycle
from cogs.lanerunner.actions.odds import Prospect, effort_of
from cogs.lanerunner.attack_state import Fight
from cogs.lanerunner.cards import odds as cards
from cogs.lanerunner.contest_state import as_seated, rolls_of, total
from cogs.lanerunner.records import CONTEST, SHEET, Character, Contest, Roll
from rules.errors import Settled
from rules.lanerunner import combat
from rules.lanerunner.check import Check
from rules.lanerunner.notation import Test
from rules.lanerunner.odds import advise, certain, combined
from rules.lanerunner.odds_cost import to_advise


@dataclass
class Others:
    """The successes that others have, and who has yet to roll what. A secret sheet is no test."""

    rolled: int = 0
    coming: list[tuple[Character | None, Test | None]] = field(default_factory=list)

    def prospects(self, own: Check) -> list[Prospect]:
        """Whoever cannot be priced is taken to roll as the asker does."""
        alike = Prospect("", [own.setup], 0)
        return [Prospect.of(character, test) if test else alike for character, test in self.coming]


@routes.ADVICE.handler
async def advice(table: Table, record: Record[Roll]) -> Reply:
    roll = record.value
    if roll.check is None or roll.final:
        raise Settled("That roll is final, so there is nothing left to decide.")
    check, rerolls = roll.check, roll.check.chances_left(await check_lifecycle.tokens(table, roll))
    rivals = await _rivals(table, record)

    coming = [others.prospects(check) for others in rivals]

    def work_out() -> Card:
        needed: dict[int, Fraction] = defaultdict(Fraction)
        for others, prospects in zip(rivals, coming, strict=True):
            spreads = [prospect.priced(contested=True).odds.spread for prospect in prospects]
            for successes, chance in combined([certain(others.rolled), *spreads]).items():
                needed[_needed(roll, successes)] += chance / len(rivals)
        advised = advise(check, needed, rerolls)
        return cards.advice(check, advised, needed, roll.part, rerolls, _caveats(roll, rivals))

    effort = effort_of(*coming) + to_advise(len(check.dice), rerolls)
    return await odds_budget.worked_out(table, effort, work_out)


def _needed(roll: Roll, others: int) -> int:
    """The successes that a roll needs, if the others come to so many."""
    if roll.part in ("alone", "contributor"):
        return (roll.test.needed or 1) - others
    return others + 1 if roll.part == "active" else others


def _caveats(roll: Roll, rivals: list[Others]) -> list[str]:
    coming = [test for others in rivals for _, test in others.coming]
    lines = ["With several targets, that is the average of their chances."] if rivals[1:] else []
    if coming:
        alike = (
            "" if all(coming) else ", taking anyone whose sheet you cannot see to roll as you do"
        )
        return [*lines, f"That counts those who have yet to roll{alike}."]
    return lines if roll.part == "alone" else [*lines, "That is as the other rolls stand now."]


async def _rivals(table: Table, record: Record[Roll]) -> list[Others]:
    """Whom the roll is measured against: one lot, or one for each target of an attack."""
    roll = record.value
    if roll.part == "alone":
        return [Others()]
    if fight := await attack_state.around(table, roll):
        if roll.part == "active":
            return _targets(table, fight) or [Others()]
        return [Others(fight.check.successes if fight.check else 0)]
    contest = await table.get(CONTEST, roll.contest)
    return [await _seats(table, contest, record.key) if contest else Others()]


def _targets(table: Table, fight: Fight) -> list[Others]:
    found = []
    for each in (each for each in fight.defenders if each.unsettled):
        others, target = Others(each.check.successes if each.check else 0), each.character
        if target and each.awaited and each.defends:
            test = combat.defence(fight.record.value.weapon, target.value)
            others.coming.append((target, test if table.sees(target) else None))
        found.append(others)
    return found


async def _seats(table: Table, record: Record[Contest], own: str) -> Others:
    contest = (await as_seated(table, record)).value
    others = Others(total([r for r in await rolls_of(table, contest) if r and r.key != own]))
    for seat in (seat for seat in contest.seats if seat.awaited):
        character = await table.get(SHEET, seat.character)
        known = table.sees(character) if character else seat.test.self_contained
        others.coming.append((character, seat.test if known else None))
    if contest.mode == "collective" and contest.open_to_all and not contest.closed:
        others.coming += await _volunteers(table, record)
    return others


async def _volunteers(
    table: Table, record: Record[Contest]
) -> list[tuple[Character | None, Test | None]]:
    """Who may yet join a check that is open to all: the PCs here or, failing any, one stranger."""
    contest = record.value
    seated = {seat.character for seat in contest.seats if seat.attempt == contest.attempt}
    here = await combatants.present(table, SHEET, record.channel)
    able = [c for c in here if c.owner and c.key not in seated and not c.value.unconscious]
    if able or contest.seats[1:]:
        return [(character, contest.test) for character in able]
    return [(None, None)]
