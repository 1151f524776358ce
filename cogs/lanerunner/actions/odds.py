"""/odds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

from bot import roster
from bot.scenes.combatants import present
from bot.table import Table
from bot.ui.card import Card, Reply
from cogs.lanerunner import odds_budget
from cogs.lanerunner.actions import check_lifecycle, contests
from cogs.lanerunner.cards import odds as cards
from cogs.lanerunner.cards.odds import Roller
from cogs.lanerunner.inputs import parse_test
from cogs.lanerunner.records import SHEET, Character
from rules.errors import Refusal, within
from rules.lanerunner.check import Circumstances, Setup, prepare
from rules.lanerunner.notation import Test
from rules.lanerunner.odds import odds_of
from rules.lanerunner.odds_cost import Pool, to_combine, to_price
from rules.lanerunner.terms import Attribute

PARTY_LIMIT = 12


@dataclass(frozen=True)
class Prospect:
    """A roll to be priced. With no Attribute named, there is a set-up for each."""

    name: str
    setups: Sequence[Setup]
    tokens: int

    @classmethod
    def of(cls, character: Character | None, test: Test, rerolls: int = 0) -> Self:
        sheet = character.value if character else None
        tests = [test] if test.has_approach else [replace(test, attribute=a) for a in Attribute]
        setups = [prepare(each, sheet, Circumstances(rerolls)) for each in tests]
        return cls(character.name if character else "", setups, sheet.tokens if sheet else 0)

    @property
    def pools(self) -> list[Pool]:
        return [Pool.of(setup, self.tokens) for setup in self.setups]

    def priced(self, *, contested: bool) -> Roller:
        """With whichever Attribute does best."""
        options = [(s, odds_of(s, self.tokens, contested=contested)) for s in self.setups]
        setup, odds = max(
            options, key=lambda pair: cards.mean(pair[1]) if contested else pair[1].passing
        )
        return Roller(self.name, setup, self.tokens, odds, tuple(options) if options[1:] else ())


def effort_of(*groups: Sequence[Prospect]) -> int:
    """To price everyone, and to add up each group."""
    pools = chain.from_iterable(prospect.pools for group in groups for prospect in group)
    return to_price(pools) + sum(to_combine(each.pools for each in group) for group in groups)


async def _answer(
    table: Table, group: Sequence[Prospect], draw: Callable[..., Card], *, contested: bool = True
) -> Reply:
    return await odds_budget.worked_out(
        table, effort_of(group), lambda: draw(*(p.priced(contested=contested) for p in group))
    )


async def odds(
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
        test, other = contests.opposing_tests(text, against)
        character = await check_lifecycle.find_roller(table, test, name)
        rival = await roster.find(table, SHEET, opponent, "visible") if opponent else None
        sides = [Prospect.of(character, test, rerolls), Prospect.of(rival, other)]
        return await _answer(table, sides, cards.opposed)
    if test.collective or who:
        party = await _party(table, test, name, who)
        within("The number of characters", len(party), 1, PARTY_LIMIT)
        group = [Prospect.of(c, test.without_numbers() if c else test, rerolls) for c in party]
        return await _answer(table, group, lambda *rollers: cards.collective(test, rollers))
    if name:
        character = await roster.find(table, SHEET, name, "visible")
    else:
        character = await check_lifecycle.find_roller(table, test, None)
    alone = [Prospect.of(character, test, rerolls)]
    return await _answer(table, alone, cards.single, contested=False)


async def _party(
    table: Table, test: Test, name: str | None, who: str | None
) -> list[Character | None]:
    """Those named; else the PCs in this scene; else whoever asks. `who` can also be a count."""
    if who and who.strip().isdecimal() and test.self_contained and len(who) < 9:
        return [None] * within("The number of characters", int(who), 1, PARTY_LIMIT)
    if who or name:
        return [*await roster.find_many(table, SHEET, ", ".join(filter(None, (name, who))))]
    here = [c for c in await present(table, SHEET) if c.owner]
    if here and not test.self_contained:
        return [*here]
    return [await check_lifecycle.find_roller(table, test, None)]
