"""The private cards of /odds, with their charts."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, starmap
from math import prod

from bot.ui.card import Card
from bot.ui.charts import Bar, bars_picture
from bot.ui.markup import bold
from bot.ui.pictures import Picture, Words
from cogs.lanerunner.cards.check import explain_setup
from cogs.lanerunner.guide import ACCENT
from rules.lanerunner.check import Setup
from rules.lanerunner.notation import Test
from rules.lanerunner.odds import Odds, Spread, at_least, combined, margin
from rules.lanerunner.phrases import scored
from rules.lanerunner.terms import list_specializations
from rules.text import Text, join, labelled, listing, percent, plural, say, sentences

BARS = 10
_NEGLIGIBLE = Fraction(1, 200)
_REROLL_ASSUMPTION = say(
    "Exact. Assumes that every reroll is spent on a 12, or else on a miss, whatever others roll."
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

    @property
    def text(self) -> Text:
        setup, dice = self.setup, plural(self.setup.pool, "{n} die", "{n} dice")
        if attribute := setup.test.attribute:
            pool = say(
                "{dice} at TN {n} with {attribute}",
                dice=dice,
                n=setup.target,
                attribute=attribute.short,
            )
        else:
            pool = say("{dice} at TN {n}", dice=dice, n=setup.target)
        return join(", ", [pool, self.rerolls, *(effect.label for effect in setup.active)])

    @property
    def rerolls(self) -> Text:
        tokens = [plural(self.tokens, "{n} token", "{n} tokens")] if self.tokens else []
        return listing([plural(self.setup.rerolls, "{n} reroll", "{n} rerolls"), *tokens])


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


def _share(chance: float) -> Text:
    if 0 < chance < 0.01:
        return say("<{chance:.0%}", chance=0.01)
    return (
        say(">{chance:.0%}", chance=0.99)
        if 0.99 < chance < 1
        else say("{chance:.0%}", chance=chance)
    )


def _chart(words: Words, spread: Spread, needed: int, title: Text, caption: Text) -> Picture:
    groups, bars = bins(spread, needed), []
    for totals in groups:
        if len(totals) == 1:
            label = str(totals[0])
        elif totals is groups[-1]:
            label = f"{totals[0]}+"
        else:
            label = f"<{totals.stop}" if totals is groups[0] else f"{totals[0]}..{totals[-1]}"
        chance = float(sum(spread.get(total, 0) for total in totals))
        bars.append(Bar(label, chance, words(_share(chance)), totals[0] >= needed))
    return bars_picture(words(title), words(caption), bars, ink=ACCENT)


def draw_single_odds(words: Words, roller: RollOdds) -> Card:
    setup, odds = roller.setup, roller.odds
    lines: list[Text] = [
        say("Clean, with no side effect: **{chance}**", chance=percent(odds.clean)),
        say("A side effect: **{chance}**", chance=percent(odds.side_effect)),
    ]
    if roller.others:
        each = (
            scored(a.short, percent(o.passing)) for s, o in roller.others if (a := s.test.attribute)
        )
        lines.append(sentences(say("That is with the best Attribute."), join(" · ", each)))
    steps = [*explain_setup(setup, veiled=False), roller.rerolls]
    steps += [
        say("{status} forces its rerolls first", status=e.label) for e in setup.active if e.forced
    ]
    if names := list_specializations(setup.claimable):
        steps.append(say("Not counted: a reroll for {names}", names=names))
    steps.append(
        say("Exact. Assumes that rerolls go on 12s, then on the worst die until it passes.")
    )
    caption = say("Successes. From the line on ({n}+), it passes", n=setup.needed)
    return Card(
        say("{chance} to pass", chance=percent(odds.passing)),
        lines,
        heading=join(" · ", [roller.name, setup.test]),
        footer=join(" · ", steps),
        picture=_chart(words, odds.spread, setup.needed, say("Chance of each result"), caption),
        private=True,
    )


def _side_line(side: Text, roller: RollOdds) -> Text:
    return say(
        "**{name}**: {roll}. A side effect: {chance}",
        name=roller.name or side,
        roll=roller,
        chance=percent(roller.odds.side_effect),
    )


def draw_opposed_odds(words: Words, active: RollOdds, opposition: RollOdds) -> Card:
    leads = margin(active.odds.spread, opposition.odds.spread)
    win, tie = at_least(leads, 1), leads.get(0, Fraction())
    lines = [
        say(
            "No progress: **{tie}** · Failure: **{loss}**",
            tie=percent(tie),
            loss=percent(1 - win - tie),
        ),
        _side_line(say("Active side"), active),
        _side_line(say("Opposition"), opposition),
    ]
    caption = say("Your successes minus theirs. From 1 on, you win")
    return Card(
        say("{chance} to win", chance=percent(win)),
        lines,
        heading=join(" · ", [say("Opposed"), active.setup.test]),
        footer=_REROLL_ASSUMPTION,
        picture=_chart(words, leads, 1, say("Chance of each margin"), caption),
        private=True,
    )


def draw_collective_odds(test: Test, words: Words, *party: RollOdds) -> Card:
    needed, totals = test.needed or 1, combined(roller.odds.spread for roller in party)
    none = prod((1 - roller.odds.side_effect for roller in party), start=Fraction(1))
    lines: list[Text] = [say("A side effect for anyone: **{chance}**", chance=percent(1 - none))]
    for n, roller in enumerate(party, 1):
        lines.append(labelled(bold(roller.name or say("Roller {n}", n=n)), roller))
    caption = say("Successes in all. From the line on ({n}+), it passes", n=needed)
    return Card(
        say("{chance} to pass, in one pass", chance=percent(at_least(totals, needed))),
        lines,
        heading=test.text,
        footer=_REROLL_ASSUMPTION,
        picture=_chart(words, totals, needed, say("Chance of each total"), caption),
        private=True,
    )
