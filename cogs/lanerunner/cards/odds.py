"""The private cards of /odds and Advice, with their charts."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, starmap
from math import prod

from bot.ui.card import Card
from bot.ui.charts import Bar, bars_picture
from bot.ui.markup import bold, plain, private_card
from bot.ui.pictures import Picture
from cogs.lanerunner.cards.check import explain_setup
from cogs.lanerunner.guide import ACCENT
from cogs.lanerunner.records import Part
from rules.lanerunner.check import SIDES, Check, Setup
from rules.lanerunner.notation import Test
from rules.lanerunner.odds import (
    Advice,
    Odds,
    Spread,
    at_least,
    certain,
    chance_of_reaching,
    combined,
    margin,
)
from rules.text import count, percent

BARS = 10
_GOALS: dict[Part, str] = {
    "alone": "pass",
    "contributor": "complete the check",
    "active": "win",
    "opposition": "hold them off",
}
_NEGLIGIBLE = Fraction(1, 200)
_REROLL_ASSUMPTION = (
    "Assumes that every reroll is spent on a 12, or else on a miss, whatever others roll."
)


@dataclass(frozen=True)
class RollOdds:
    """One roller's check, and its odds."""

    name: str
    setup: Setup
    tokens: int
    odds: Odds
    # Every Attribute's odds, when the test named none.
    others: tuple[tuple[Setup, Odds], ...] = ()

    def __str__(self) -> str:
        setup = self.setup
        parts = [f"{count(setup.pool, 'die', 'dice')} at TN {setup.target}"]
        parts += [f"with {setup.test.attribute.short}"] if setup.test.attribute else []
        return ", ".join([" ".join(parts), self.rerolls, *(e.label for e in setup.active)])

    @property
    def rerolls(self) -> str:
        tokens = f" and {count(self.tokens, 'token')}" if self.tokens else ""
        return f"{count(self.setup.rerolls, 'reroll')}{tokens}"


def mean_successes(odds: Odds) -> Fraction:
    return sum((total * chance for total, chance in odds.spread.items()), Fraction())


def bins(spread: Spread, needed: int) -> list[range]:
    """Returns bars of equal width, with an edge at `needed`. Unlikely tails join the end bars."""
    likely = [total for total, chance in spread.items() if chance >= _NEGLIGIBLE]
    low, high = min(*likely, needed - 1), max(*likely, needed)
    step = -(-(high - low + 1) // (BARS - 1))
    edges = list(range(low - (low - needed) % step, high + step + 1, step))
    edges[0], edges[-1] = min(edges[0], *spread), max(edges[-1], max(spread) + 1)
    return list(starmap(range, pairwise(edges)))


def _chart(spread: Spread, needed: int, title: str, caption: str) -> Picture:
    groups, bars = bins(spread, needed), []
    for totals in groups:
        if len(totals) == 1:
            label = str(totals[0])
        elif totals is groups[-1]:
            label = f"{totals[0]}+"
        else:
            label = f"<{totals.stop}" if totals is groups[0] else f"{totals[0]}..{totals[-1]}"
        chance = float(sum(spread.get(total, 0) for total in totals))
        share = "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
        bars.append(Bar(label, chance, share, totals[0] >= needed))
    return bars_picture(title, caption, bars, ink=ACCENT)


def draw_single_odds(roller: RollOdds) -> Card:
    setup, odds = roller.setup, roller.odds
    lines = [
        f"Clean, with no side effect: **{percent(odds.clean)}**",
        f"A side effect: **{percent(odds.side_effect)}**",
    ]
    if roller.others:
        each = (
            f"{s.test.attribute.short} {percent(o.passing)}"
            for s, o in roller.others
            if s.test.attribute
        )
        lines.append(f"That is with the best Attribute. {' · '.join(each)}")
    steps = [*explain_setup(setup, veiled=False), roller.rerolls]
    steps += [
        f"{effect.label} forces its rerolls first" for effect in setup.active if effect.forced
    ]
    if setup.claimable:
        steps.append(f"Not counted: a reroll for {', '.join(setup.claimable)}")
    steps.append("Exact. Assumes that rerolls go on 12s, then on the worst die until it passes.")
    caption = f"Successes. From the line on ({setup.needed}+), it passes"
    return Card(
        f"{percent(odds.passing)} to pass",
        lines,
        heading=" · ".join(filter(None, (roller.name, str(setup.test)))),
        footer=" · ".join(steps),
        picture=_chart(odds.spread, setup.needed, "Chance of each result", caption),
        private=True,
    )


def draw_opposed_odds(active: RollOdds, opposition: RollOdds) -> Card:
    leads = margin(active.odds.spread, opposition.odds.spread)
    win, tie = at_least(leads, 1), leads.get(0, Fraction())
    lines = [f"No progress: **{percent(tie)}** · Failure: **{percent(1 - win - tie)}**"]
    for side, roller in (("Active side", active), ("Opposition", opposition)):
        effect = percent(roller.odds.side_effect)
        lines.append(f"{bold(roller.name or side)}: {plain(str(roller))}. A side effect: {effect}")
    picture = _chart(
        leads, 1, "Chance of each margin", "Your successes minus theirs. From 1 on, you win"
    )
    title, heading = f"{percent(win)} to win", f"Opposed · {active.setup.test}"
    return Card(
        title,
        lines,
        heading=heading,
        footer=f"Exact. {_REROLL_ASSUMPTION}",
        picture=picture,
        private=True,
    )


def draw_collective_odds(test: Test, party: Sequence[RollOdds]) -> Card:
    needed, totals = test.needed or 1, combined(roller.odds.spread for roller in party)
    none = prod((1 - roller.odds.side_effect for roller in party), start=Fraction(1))
    lines = [f"A side effect for anyone: **{percent(1 - none)}**"]
    lines += [f"{bold(r.name or f'Roller {n}')}: {plain(str(r))}" for n, r in enumerate(party, 1)]
    caption = f"Successes in all. From the line on ({needed}+), it passes"
    return Card(
        f"{percent(at_least(totals, needed))} to pass, in one pass",
        lines,
        heading=str(test),
        footer=f"Exact. {_REROLL_ASSUMPTION}",
        picture=_chart(totals, needed, "Chance of each total", caption),
        private=True,
    )


def draw_advice(
    check: Check, advised: Advice, needed: Spread, part: Part, rerolls: int, caveats: Sequence[str]
) -> Card:
    kept, goal = chance_of_reaching(certain(check.successes), needed), _GOALS[part]
    if advised.die is None:
        lines = [_why_keep(kept, goal)]
    else:
        lines = [f"Reroll the {check.dice[advised.die].face} (die {advised.die + 1})."]
        lines += _why_reroll(kept, advised.odds, needed, goal, rerolls)
        if not check.rerolls_left:
            claim = "You would have to claim a Specialization that fits."
            lines.append(claim if check.setup.claimable else "It costs an Inspiration token.")
    return private_card([*lines, *caveats])


def _why_keep(kept: Fraction, goal: str) -> str:
    if kept == 0:
        return f"Keep. No reroll can {goal} from here, and one could bring a 12."
    if kept == 1:
        return f"Keep. This is enough to {goal}, with no side effect, and a reroll risks both."
    return f"Keep. The chance to {goal} is {percent(kept)}, and no reroll lifts it."


def _why_reroll(kept: Fraction, odds: Odds, needed: Spread, goal: str, rerolls: int) -> list[str]:
    spend = "that reroll" if rerolls == 1 else f"up to {rerolls} rerolls"
    chance, side_effect = chance_of_reaching(odds.spread, needed), percent(odds.side_effect)
    if chance > kept:
        return [
            f"With {spend}, the chance to {goal} goes from {percent(kept) if kept else '0%'} "
            f"to {percent(chance)}.",
            f"The chance of ending with a side effect is {side_effect}.",
        ]
    standing = {
        Fraction(0): f"No reroll can {goal} from here",
        Fraction(1): f"You already {goal}",
    }.get(kept, f"The chance to {goal} stays at {percent(kept)}")
    return [
        f"{standing}. No face scores less than a {SIDES}, so the reroll is safe.",
        f"With {spend}, a side effect falls from certain to {side_effect}.",
    ]
