"""The six Attributes as buttons, for a test that names none."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.ui.card import Button
from cogs.lanerunner import odds_budget
from rules.lanerunner.check import Circumstances, Setup, prepare_check
from rules.lanerunner.notation import Test
from rules.lanerunner.odds import odds_of
from rules.lanerunner.odds_cost import DicePool
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.terms import Attribute
from rules.text import Text, join, percent, say


@dataclass(frozen=True)
class Approach:
    """An Attribute to pick, with its dice and chance where the reader may know them."""

    attribute: Attribute
    dice: int = 0
    chance: Fraction | None = None

    @property
    def text(self) -> Text:
        dice = say("{n}d", n=self.dice) if self.dice else ""
        chance = "" if self.chance is None else percent(self.chance)
        return join(" ", [self.attribute.short, dice, chance])


BARE_APPROACHES = tuple(map(Approach, Attribute))


def attribute_rows(
    approaches: Sequence[Approach], link: Callable[[Attribute], str]
) -> list[list[Button]]:
    buttons = [Button(each.text, link(each.attribute), "blue") for each in approaches]
    # A phone fits three bare names on a row, but only two that carry their chance.
    across = 3 if approaches[0].chance is None else 2
    return [buttons[at : at + across] for at in range(0, len(buttons), across)]


def build_approaches(
    setups: Mapping[Attribute, Setup], tokens: int, chance: Callable[[Setup], Fraction | None]
) -> list[Approach]:
    """Returns an approach for each Attribute, with its chance if that is cheap to compute."""
    priced = odds_budget.is_cheap(DicePool.of(setup, tokens) for setup in setups.values())
    return [Approach(a, s.pool, chance(s) if priced else None) for a, s in setups.items()]


def approaches_for_test(
    test: Test, sheet: Sheet | None, given: Circumstances, *, veiled: bool = False
) -> Sequence[Approach]:
    if sheet is None or veiled:
        return BARE_APPROACHES

    def chance(setup: Setup) -> Fraction | None:
        return None if test.collective else odds_of(setup, sheet.tokens).passing

    setups = {a: prepare_check(replace(test, attribute=a), sheet, given) for a in Attribute}
    return build_approaches(setups, sheet.tokens, chance)
