"""What a chase tracker costs to paint, once a first has loaded Pillow and the font."""

import statistics
import time
from dataclasses import replace

from cogs.rundown.cards import chase_pictures
from rules.rundown import lineup
from rules.rundown.ladder import RUNGS
from rules.rundown.stock_ladders import BY_TERRAIN


def trackers():
    """Every stock ladder in every round, with the next rung revealed."""
    for terrain, ladders in BY_TERRAIN.items():
        for ladder in ladders.values():
            chase = replace(lineup.start_chase(ladder, terrain, terrain, None, None), phase="round")
            for n in range(1, RUNGS + 1):
                state = {"round": n, "revealed": min(RUNGS, n + 1), "lead": n + 1, "halves": 2 * n}
                yield chase_pictures.tracker_picture(replace(chase, **state), str)


def tracker_cost():
    times, sizes = [], []
    first, *_ = every = list(trackers())
    first.paint(*first.of)
    for picture in every:
        started = time.thread_time()
        sizes.append(len(picture.paint(*picture.of)))
        times.append(time.thread_time() - started)
    return {
        "median_cpu_ms": round(statistics.median(times) * 1000, 1),
        "slowest_cpu_ms": round(max(times) * 1000, 1),
        "largest_kib": round(max(sizes) / 1024, 1),
    }


if __name__ == "__main__":
    print(tracker_cost())
