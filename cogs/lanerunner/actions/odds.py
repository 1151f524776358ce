"""/odds: the exact chances of a single, opposed or collective check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Self

from bot import roster
from bot.scenes.combatants import present
from bot.table import Table
from bot.ui.card import Card, Reply
from cogs.lanerunner import bearing, odds_budget
from cogs.lanerunner.actions import contests
from cogs.lanerunner.actions.check_lifecycle import find_roller
from cogs.lanerunner.cards.odds import (
    RollOdds,
    draw_collective_odds,
    draw_opposed_odds,
    draw_single_odds,
    mean_successes,
)
from cogs.lanerunner.inputs import parse_test
from cogs.lanerunner.records import SHEET, Character
from rules.circumstances.modifiers import Occasion
from rules.errors import Refusal, within
from rules.lanerunner.check import Circumstances, Setup, prepare_check
from rules.lanerunner.notation import Test
from rules.lanerunner.odds import odds_of
from rules.lanerunner.odds_cost import DicePool, cost_of_combining, cost_of_odds
from rules.lanerunner.terms import Attribute
from rules.text import say

PARTY_LIMIT = 12


@dataclass(frozen=True)
class PlannedRoll:
    """A roll whose odds are wanted. With no Attribute named, it has a set-up for each."""

    name: str
    setups: Sequence[Setup]
    tokens: int

    @classmethod
    async def of(
        cls,
        table: Table,
        character: Character | None,
        test: Test,
        rerolls: int = 0,
        occasion: Occasion = "roll",
    ) -> Self:
        sheet = character.value if character else None
        given = await bearing.foresee(table, character, occasion, Circumstances(rerolls))
        tests = [test] if test.has_approach else [replace(test, attribute=a) for a in Attribute]
        setups = [prepare_check(each, sheet, given) for each in tests]
        return cls(character.name if character else "", setups, sheet.tokens if sheet else 0)

    @property
    def pools(self) -> list[DicePool]:
        return [DicePool.of(setup, self.tokens) for setup in self.setups]

    def compute_odds(self, *, contested: bool) -> RollOdds:
        """Returns the odds with the best Attribute."""
        options = [(s, odds_of(s, self.tokens, contested=contested)) for s in self.setups]
        setup, odds = max(
            options, key=lambda pair: mean_successes(pair[1]) if contested else pair[1].passing
        )
        return RollOdds(self.name, setup, self.tokens, odds, tuple(options) if options[1:] else ())


def estimate_cost(*groups: Sequence[PlannedRoll]) -> int:
    """Returns the cost of computing every roll's odds, and of adding up each group."""
    pools = chain.from_iterable(planned.pools for group in groups for planned in group)
    return cost_of_odds(pools) + sum(
        cost_of_combining(each.pools for each in group) for group in groups
    )


async def _draw_odds(
    table: Table, group: Sequence[PlannedRoll], draw: Callable[..., Card], *, contested: bool = True
) -> Reply:
    return await odds_budget.draw_within_budget(
        table,
        estimate_cost(group),
        lambda: draw(table.words, *(p.compute_odds(contested=contested) for p in group)),
    )


async def show_odds(
    table: Table,
    text: str,
    rerolls: int,
    name: str | None,
    against: str | None,
    opponent: str | None,
    who: str | None,
) -> Reply:
    test = parse_test(text)
    if against or opponent:
        if who:
            raise Refusal("A check is opposed or collective. Give against and opponent, or who.")
        test, other = contests.parse_opposed_tests(text, against)
        character = await find_roller(table, test, name)
        rival = await roster.find(table, SHEET, opponent, "visible") if opponent else None
        sides = [
            await PlannedRoll.of(table, character, test, rerolls),
            await PlannedRoll.of(table, rival, other, occasion="defence"),
        ]
        return await _draw_odds(table, sides, draw_opposed_odds)
    if test.collective or who:
        party = await _find_party(table, test, name, who)
        within(say("The number of characters"), len(party), 1, PARTY_LIMIT)
        group = [
            await PlannedRoll.of(table, c, test.without_numbers() if c else test, rerolls)
            for c in party
        ]
        return await _draw_odds(table, group, partial(draw_collective_odds, test))
    if name:
        character = await roster.find(table, SHEET, name, "visible")
    else:
        character = await find_roller(table, test, None)
    alone = [await PlannedRoll.of(table, character, test, rerolls)]
    return await _draw_odds(table, alone, draw_single_odds, contested=False)


async def _find_party(
    table: Table, test: Test, name: str | None, who: str | None
) -> list[Character | None]:
    """Returns those named, else the PCs in this scene, else the asker. `who` can be a count."""
    if who and who.strip().isdecimal() and test.self_contained and len(who) < 9:
        return [None] * within(say("The number of characters"), int(who), 1, PARTY_LIMIT)
    if who or name:
        return [*await roster.find_many(table, SHEET, ", ".join(filter(None, (name, who))))]
    here = [c for c in await present(table, SHEET) if c.owner]
    if here and not test.self_contained:
        return [*here]
    return [await find_roller(table, test, None)]
