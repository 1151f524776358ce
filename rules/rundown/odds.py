"""The exact chance of each ending, if everyone runs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from rules.rundown.chase import GHOST_LEAD, Ending, HouseRules, ending_at
from rules.rundown.dice import face_successes


def _count_successes(sizes: Sequence[int]) -> Counter[int]:
    """Counts the ways that those dice can roll each number of successes."""
    ways = Counter({0: 1})
    for size in sizes:
        after: Counter[int] = Counter()
        for total, count in ways.items():
            for face in range(1, size + 1):
                after[total + face_successes(face)] += count
        ways = after
    return ways


def _count_best_results(runners: Iterable[Sequence[int]]) -> Counter[int]:
    """Counts the ways that a side's best Runner can have each number of successes."""
    best = Counter({0: 1})
    for sizes in runners:
        after: Counter[int] = Counter()
        for rolled, count in _count_successes(sizes).items():
            for so_far, times in best.items():
                after[max(rolled, so_far)] += count * times
        best = after
    return best


def ending_odds(
    lead: int,
    rounds: int,
    pursuers: Iterable[Sequence[int]],
    prey: Iterable[Sequence[int]],
    house: HouseRules,
) -> dict[Ending, Fraction]:
    """Returns the chance of each ending. Each side is given as its Runners' dice."""
    nets: Counter[int] = Counter()
    fleeing = _count_best_results(prey)
    for chasing, count in _count_best_results(pursuers).items():
        for fled, times in fleeing.items():
            nets[house.swing(chasing - fled)] += count * times
    leads = Counter({lead: 1})
    for _ in range(rounds):
        after: Counter[int] = Counter()
        for now, count in leads.items():
            for net, times in nets.items():
                over = now in (0, GHOST_LEAD)
                after[now if over else max(0, min(GHOST_LEAD, now - net))] += count * times
        leads = after
    chances = dict.fromkeys(Ending, Fraction())
    for now, count in leads.items():
        chances[ending_at(now)] += Fraction(count, leads.total())
    return chances
