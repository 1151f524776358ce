"""The private card of Advice. What a roll is for depends on its part, so each has its own words."""

from collections.abc import Sequence
from fractions import Fraction

from bot.ui.card import Card
from bot.ui.markup import private_card
from cogs.lanerunner.records import Part
from rules.lanerunner.check import Check
from rules.lanerunner.odds import Advice, Odds, Spread, certain, chance_of_reaching
from rules.text import Text, percent, plural, say, sentences, unfilled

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
_NOT_LIFTED = {
    "alone": unfilled("The chance to pass is {now}, and no reroll lifts it."),
    "contributor": unfilled("The chance to complete the check is {now}, and no reroll lifts it."),
    "active": unfilled("The chance to win is {now}, and no reroll lifts it."),
    "opposition": unfilled("The chance to hold them off is {now}, and no reroll lifts it."),
}
_STAYS = {
    "alone": unfilled("The chance to pass stays at {now}."),
    "contributor": unfilled("The chance to complete the check stays at {now}."),
    "active": unfilled("The chance to win stays at {now}."),
    "opposition": unfilled("The chance to hold them off stays at {now}."),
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
    return _NOT_LIFTED[part](now=percent(kept))


def _standing(kept: Fraction, part: Part) -> Text:
    if kept in (0, 1):
        return _WON[part] if kept else _LOST[part]
    return _STAYS[part](now=percent(kept))


def _gain(part: Part, rerolls: int, now: Text, after: Text) -> Text:
    if part == "contributor":
        return plural(
            rerolls,
            "With that reroll, the chance to complete the check goes from {now} to {after}.",
            "With up to {n} rerolls, the chance to complete the check goes from {now} to {after}.",
            now=now,
            after=after,
        )
    if part == "active":
        return plural(
            rerolls,
            "With that reroll, the chance to win goes from {now} to {after}.",
            "With up to {n} rerolls, the chance to win goes from {now} to {after}.",
            now=now,
            after=after,
        )
    if part == "opposition":
        return plural(
            rerolls,
            "With that reroll, the chance to hold them off goes from {now} to {after}.",
            "With up to {n} rerolls, the chance to hold them off goes from {now} to {after}.",
            now=now,
            after=after,
        )
    return plural(
        rerolls,
        "With that reroll, the chance to pass goes from {now} to {after}.",
        "With up to {n} rerolls, the chance to pass goes from {now} to {after}.",
        now=now,
        after=after,
    )


def _why_reroll(kept: Fraction, odds: Odds, needed: Spread, part: Part, rerolls: int) -> list[Text]:
    after, risk = chance_of_reaching(odds.spread, needed), percent(odds.side_effect)
    if after > kept:
        now = percent(kept) if kept else say("{chance:.0%}", chance=0)
        return [
            _gain(part, rerolls, now, percent(after)),
            say("The chance of ending with a side effect is {risk}.", risk=risk),
        ]
    return [
        sentences(
            _standing(kept, part), say("No face scores less than a 12, so the reroll is safe.")
        ),
        plural(
            rerolls,
            "With that reroll, a side effect falls from certain to {risk}.",
            "With up to {n} rerolls, a side effect falls from certain to {risk}.",
            risk=risk,
        ),
    ]
