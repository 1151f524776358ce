"""The private card of Advice. What a roll is for depends on its part, so each has its own words."""

from collections.abc import Sequence
from fractions import Fraction

from bot.ui.card import Card
from bot.ui.markup import private_card
from cogs.lanerunner.records import Part
from rules.lanerunner.check import Check
from rules.lanerunner.odds import Advice, Odds, Spread, certain, chance_of_reaching
from rules.text import Text, percent, plural, say, sentences

_KEEP_LOST = {
    "alone": say("No reroll can pass from here, and one could bring a 12."),
    "contributor": say("No reroll can complete the check from here, and one could bring a 12."),
    "active": say("No reroll can win from here, and one could bring a 12."),
    "opposition": say("No reroll can hold them off from here, and one could bring a 12."),
}
_KEEP_WON = {
    "alone": say("This is enough to pass, with no side effect, and a reroll risks both."),
    "contributor": say(
        "This is enough to complete the check, with no side effect, and a reroll risks both."
    ),
    "active": say("This is enough to win, with no side effect, and a reroll risks both."),
    "opposition": say(
        "This is enough to hold them off, with no side effect, and a reroll risks both."
    ),
}
_LOST = {
    "alone": say("No reroll can pass from here."),
    "contributor": say("No reroll can complete the check from here."),
    "active": say("No reroll can win from here."),
    "opposition": say("No reroll can hold them off from here."),
}
_WON = {
    "alone": say("You already pass."),
    "contributor": say("You already complete the check."),
    "active": say("You already win."),
    "opposition": say("You already hold them off."),
}
# The subject of a sentence, at its start and within it.
_CHANCE = {
    "alone": (say("The chance to pass"), say("the chance to pass")),
    "contributor": (
        say("The chance to complete the check"),
        say("the chance to complete the check"),
    ),
    "active": (say("The chance to win"), say("the chance to win")),
    "opposition": (say("The chance to hold them off"), say("the chance to hold them off")),
}


def draw_advice(
    check: Check, advised: Advice, needed: Spread, part: Part, rerolls: int, caveats: Sequence[Text]
) -> Card:
    kept = chance_of_reaching(certain(check.successes), needed)
    if advised.die is None:
        return private_card([sentences(say("Keep."), _why_keep(kept, part)), *caveats])
    lines = [
        say("Reroll the {face} (die {n}).", face=check.dice[advised.die].face, n=advised.die + 1),
        *_why_reroll(kept, advised.odds, needed, part, rerolls),
    ]
    if not check.rerolls_left:
        claim = say("You would have to claim a Specialization that fits.")
        lines.append(claim if check.setup.claimable else say("It costs an Inspiration token."))
    return private_card([*lines, *caveats])


def _why_keep(kept: Fraction, part: Part) -> Text:
    if kept in (0, 1):
        return _KEEP_WON[part] if kept else _KEEP_LOST[part]
    return say(
        "{chance} is {now}, and no reroll lifts it.", chance=_CHANCE[part][0], now=percent(kept)
    )


def _standing(kept: Fraction, part: Part) -> Text:
    if kept in (0, 1):
        return _WON[part] if kept else _LOST[part]
    return say("{chance} stays at {now}.", chance=_CHANCE[part][0], now=percent(kept))


def _why_reroll(kept: Fraction, odds: Odds, needed: Spread, part: Part, rerolls: int) -> list[Text]:
    spent = (
        say("that reroll")
        if rerolls == 1
        else plural(rerolls, "up to {n} reroll", "up to {n} rerolls")
    )
    after, risk = chance_of_reaching(odds.spread, needed), percent(odds.side_effect)
    if after > kept:
        return [
            say(
                "With {rerolls}, {chance} goes from {now} to {after}.",
                rerolls=spent,
                chance=_CHANCE[part][1],
                now=percent(kept) if kept else say("{chance:.0%}", chance=0),
                after=percent(after),
            ),
            say("The chance of ending with a side effect is {risk}.", risk=risk),
        ]
    return [
        sentences(
            _standing(kept, part), say("No face scores less than a 12, so the reroll is safe.")
        ),
        say(
            "With {rerolls}, a side effect falls from certain to {risk}.", rerolls=spent, risk=risk
        ),
    ]
