"""A chi-squared test of whether a die is fair."""

import math
from collections.abc import Sequence

# The usual floor for a chi-squared test to mean anything.
ROLLS_PER_FACE = 5


def chance_if_fair(counts: Sequence[int]) -> float:
    """Returns how often a fair die would give counts at least this uneven, by Pearson's test."""
    expected = sum(counts) / len(counts)
    half = sum((count - expected) ** 2 for count in counts) / expected / 2
    if not half:
        return 1.0
    # The upper incomplete gamma function has a closed form at whole and half-whole shapes.
    freedom = len(counts) - 1
    shapes = [step + freedom % 2 / 2 for step in range(freedom // 2)]
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else 0.0
    terms = (math.exp(shape * math.log(half) - half - math.lgamma(shape + 1)) for shape in shapes)
    return min(1.0, tail + sum(terms))
