"""Exact odds. Dice are grouped by what they score, and outcomes are counted in whole numbers.

Rerolling the worst die is always best: whatever lands, the pool is at least as good as if a better
die had been rerolled. So the best play is a fixed policy, and one forward pass gives its odds.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from math import lcm

from rules.lanerunner.check import SIDES, Check, Setup
from rules.lanerunner.odds_cost import PAUSE

# How many dice show a 12, a miss, a plain success and a 1: the worst first.
Hand = tuple[int, int, int, int]
TWELVE, MISS, HIT, ONE = range(4)
Ways = dict[Hand, int]
Spread = Mapping[int, Fraction]
# The sort of die to reroll in a hand, with so many rerolls left.
Policy = Callable[[Hand, int], int | None]


@dataclass(frozen=True)
class Odds:
    passing: Fraction
    clean: Fraction
    side_effect: Fraction
    # The chance of each number of successes, with negative totals counted as 0.
    spread: Spread


def _count_successes(hand: Hand) -> int:
    return max(0, 2 * hand[ONE] + hand[HIT] - hand[TWELVE])


def _remove_dice(hand: Hand, sort: int, dice: int = 1) -> Hand:
    counts = list(hand)
    counts[sort] -= dice
    return counts[0], counts[1], counts[2], counts[3]


def _add_die(hands: Mapping[Hand, int], target: int) -> Ways:
    PAUSE.get()()
    after: Ways = defaultdict(int)
    for (twelves, misses, hits, ones), ways in hands.items():
        after[twelves + 1, misses, hits, ones] += ways
        after[twelves, misses, hits, ones + 1] += ways
        if target < SIDES - 1:
            after[twelves, misses + 1, hits, ones] += ways * (SIDES - 1 - target)
        if target > 1:
            after[twelves, misses, hits + 1, ones] += ways * (target - 1)
    return after


def _first_roll(dice: int, target: int, exhaustion: int) -> Ways:
    hands: Ways = {(0, 0, 0, 0): 1}
    for _ in range(dice):
        hands = _add_die(hands, target)
    most = min(exhaustion, dice)
    # Hands with their forced dice picked up, by how many those are.
    waiting: list[Ways] = [defaultdict(int) for _ in range(most + 1)]
    for hand, ways in hands.items():
        hits = min(most, hand[HIT])
        ones = min(most - hits, hand[ONE])
        kept = _remove_dice(_remove_dice(hand, HIT, hits), ONE, ones)
        waiting[hits + ones][kept] += ways * SIDES ** (most - hits - ones)
    for lacking in range(most, 0, -1):
        for hand, ways in _add_die(waiting[lacking], target).items():
            waiting[lacking - 1][hand] += ways
    return waiting[0]


def worst_worth_rerolling(hand: Hand, needed: int | None, rerolls: int) -> int | None:
    """Returns the sort of die to reroll next, if any. With no `needed`, more is always better."""
    if not rerolls:
        return None
    if hand[TWELVE]:
        return TWELVE
    if needed is None:
        return MISS if hand[MISS] else None
    misses = min(rerolls, hand[MISS])
    best = _count_successes(hand) + 2 * misses + min(rerolls - misses, hand[HIT])
    if _count_successes(hand) >= needed or best < needed:
        return None
    return MISS if hand[MISS] else HIT


def _fixed_goal_policy(needed: int | None) -> Policy:
    decide = cache(worst_worth_rerolling)
    # Beyond one for each die, more rerolls change no decision.
    return lambda hand, left: decide(hand, needed, min(left, sum(hand)))


def _uncertain_goal_policy(target: int, needed: Spread) -> Policy:
    """Returns the best policy when the number to reach has yet to be rolled."""
    scale = lcm(*(chance.denominator for chance in needed.values()))

    @cache
    def worth(total: int) -> int:
        return int(scale * sum(chance for n, chance in needed.items() if total >= n))

    @cache
    def best(hand: Hand, left: int) -> tuple[int, int | None]:
        kept: int = worth(_count_successes(hand)) * SIDES**left
        if not left:
            return kept, None
        worst = next(sort for sort, dice in enumerate(hand) if dice)
        landed = _add_die({_remove_dice(hand, worst): 1}, target)
        rerolled = sum(ways * best(after, left - 1)[0] for after, ways in landed.items())
        return (rerolled, worst) if rerolled > kept or worst == TWELVE else (kept, None)

    return lambda hand, left: best(hand, left)[1]


def _play_rerolls(
    hands: Mapping[Hand, int], target: int, enough: int, rerolls: int, policy: Policy
) -> Odds:
    final: Ways = defaultdict(int)
    for left in range(rerolls, -1, -1):
        rerolling: Ways = defaultdict(int)
        unrolled = SIDES**left
        for hand, ways in hands.items():
            if (sort := policy(hand, left)) is None:
                final[hand] += ways * unrolled
            else:
                rerolling[_remove_dice(hand, sort)] += ways
        hands = _add_die(rerolling, target)
    spread: Counter[int] = Counter()
    for hand, ways in final.items():
        spread[_count_successes(hand)] += ways
    whole = sum(final.values())
    return Odds(
        Fraction(sum(ways for total, ways in spread.items() if total >= enough), whole),
        Fraction(
            sum(w for h, w in final.items() if _count_successes(h) >= enough and not h[TWELVE]),
            whole,
        ),
        Fraction(sum(ways for hand, ways in final.items() if hand[TWELVE]), whole),
        {total: Fraction(ways, whole) for total, ways in sorted(spread.items())},
    )


@lru_cache(maxsize=512)
def odds(dice: int, target: int, needed: int | None, rerolls: int = 0, exhaustion: int = 0) -> Odds:
    """Returns the odds of a check whose rerolls go first on 12s, and then on passing."""
    target = max(1, min(SIDES - 1, target))
    hands, enough = _first_roll(dice, target, exhaustion), 1 if needed is None else needed
    return _play_rerolls(hands, target, enough, rerolls, _fixed_goal_policy(needed))


def odds_of(setup: Setup, tokens: int, *, contested: bool = False) -> Odds:
    """Returns a prepared check's odds, not counting an unclaimed Specialization."""
    needed = None if contested else setup.needed
    return odds(setup.pool, setup.target, needed, setup.rerolls + tokens, setup.forced)


@dataclass(frozen=True)
class Advice:
    # The die to reroll, or None to keep.
    die: int | None
    odds: Odds


def _classify_dice(check: Check) -> tuple[list[int], Hand]:
    """Returns the sort of each die, and how many there are of each sort."""
    sorts = [scored + 1 for scored in check.scores]
    return sorts, (sorts.count(TWELVE), sorts.count(MISS), sorts.count(HIT), sorts.count(ONE))


def next_reroll(check: Check, needed: int | None) -> int | None:
    """Returns the index of the die to spend a free reroll on, if any is worth it."""
    sorts, hand = _classify_dice(check)
    sort = worst_worth_rerolling(hand, needed, check.rerolls_left)
    return None if sort is None else sorts.index(sort)


def advise(check: Check, needed: int | Spread, rerolls: int) -> Advice:
    """Returns the best die to reroll, and the odds that follow.

    `needed` is a spread while it depends on others' rolls. Get the chance of success for that
    case from `chance_of_reaching`.
    """
    (sorts, hand), target = _classify_dice(check), check.setup.target
    if isinstance(needed, int):
        enough, policy = needed, _fixed_goal_policy(needed)
    else:
        enough, policy = max(needed), _uncertain_goal_policy(target, needed)
    sort = policy(hand, rerolls)
    played = _play_rerolls({hand: 1}, target, enough, rerolls, policy)
    return Advice(None if sort is None else sorts.index(sort), played)


def chance_of_reaching(spread: Spread, needed: Spread) -> Fraction:
    """Returns the chance that one uncertain number is at least another."""
    return at_least(margin(spread, needed), 0)


def certain(number: int) -> Spread:
    return {number: Fraction(1)}


def margin(active: Spread, opposition: Spread) -> dict[int, Fraction]:
    """Returns the chance of each difference between the two sides' successes."""
    return combined([active, {-total: chance for total, chance in opposition.items()}])


def combined(spreads: Iterable[Spread]) -> dict[int, Fraction]:
    """Returns the spread of a sum. It counts in whole numbers, since reducing fractions is slow."""
    totals, whole = {0: 1}, 1
    for spread in spreads:
        scale = lcm(*(chance.denominator for chance in spread.values()))
        after: dict[int, int] = defaultdict(int)
        for more, chance in spread.items():
            PAUSE.get()()
            its_ways = int(chance * scale)
            for total, ways in totals.items():
                after[total + more] += ways * its_ways
        totals, whole = after, whole * scale
    return {total: Fraction(ways, whole) for total, ways in sorted(totals.items())}


def at_least(spread: Spread, needed: int) -> Fraction:
    return sum((chance for total, chance in spread.items() if total >= needed), Fraction())
