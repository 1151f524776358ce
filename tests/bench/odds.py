"""How long exact odds take, with nothing cached."""

import time
from itertools import product

from rules.lanerunner.odds import odds


def slowest(cases):
    def once(case):
        started = time.perf_counter()
        odds.__wrapped__(*case)
        return time.perf_counter() - started

    return round(max(min(once(case) for _ in range(3)) for case in cases) * 1000, 1)


def odds_times():
    # The most rerolls are 20 granted, a Specialization, and 99 Inspiration tokens.
    return {
        "usual_ms": slowest(product([7], (2, 6, 10), (1, 4, 8, None), [3], (0, 3, 7))),
        "largest_ms": slowest(product([20], [6], (20, 40, None), [120], (0, 20))),
    }
