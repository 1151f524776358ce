"""The bot beside a bare discord.py bot, interleaved in one run. See docs/figures.md."""

import argparse
import asyncio
import json
import tempfile
from pathlib import Path

from sqlalchemy import make_url

from tests.bench import fights, speed
from tests.bench.growth import growth
from tests.bench.jobs import JOBS, heavy_jobs
from tests.bench.migration import migration
from tests.bench.neighbours import huge_odds
from tests.bench.odds import odds_times
from tests.bench.pictures import tracker_cost
from tests.bench.shortcuts import shortcuts
from tests.bench.timers import timers
from tests.support.postgres import empty_database

QUICK_STEPS, STEPS = 1200, 100_000
QUICK = ("narrow", "wide", "eight_taps", "scene_growth", "huge_odds", "jobs", "tracker")


async def jobs(folder, steps, shards=1, postgres=None, which=JOBS):
    database = f"sqlite:///{folder}/bot.db"
    if postgres:
        database = await empty_database(postgres, "tablerunner_bench")
    return await heavy_jobs(folder, database, steps, shards, which)


async def sharded(folder, quick, postgres):
    database = await empty_database(postgres, "tablerunner_bench")
    return await speed.narrow(folder, quick, database=database, shards=2)


def parts(asked):
    """Each part's name, and a function from a folder of its own to its figures."""
    quick = asked.quick
    steps, which = (QUICK_STEPS, ["import"]) if quick else (STEPS, JOBS)
    steps, which = asked.steps or steps, asked.jobs or which
    every = {
        "narrow": lambda folder: speed.narrow(folder, quick),
        "wide": lambda folder: speed.wide(folder, quick),
        "german": lambda folder: speed.german(folder, quick),
        "eight_taps": fights.eight_taps,
        "scene_growth": fights.scene_growth,
        "huge_odds": lambda folder: huge_odds(folder / "bot", quick),
        "jobs": lambda folder: jobs(folder, steps, which=which),
        "jobs_on_two_shards": lambda folder: jobs(folder, steps, 2, which=which),
        "jobs_ten_times_the_size": lambda folder: jobs(folder, 10 * steps, which=JOBS[:2]),
        "migration": lambda folder: migration(folder, steps),
        "tracker": lambda _: asyncio.to_thread(tracker_cost),
        "odds": lambda _: asyncio.to_thread(odds_times),
        "journal_growth": growth,
        "timers": timers,
        "shortcuts": shortcuts,
    }
    extra = {}
    if asked.against:
        extra["against"] = lambda folder: speed.against(folder, asked.against, quick)
    if url := asked.postgres:
        extra["narrow_on_postgres_and_two_shards"] = lambda folder: sharded(folder, quick, url)
        extra["jobs_on_postgres"] = lambda folder: jobs(folder, steps, 1, url, which)
        extra["jobs_on_postgres_and_two_shards"] = lambda folder: jobs(folder, steps, 2, url, which)
    names = asked.only or [*(QUICK if quick else every), *extra]
    every |= extra
    if unknown := set(names) - set(every):
        raise SystemExit(f"There is no part {min(unknown)}. Choose from: {', '.join(every)}.")
    return {name: every[name] for name in names}


def arguments():
    parser = argparse.ArgumentParser("python -m tests.bench", description=__doc__)
    add = parser.add_argument
    add("--quick", action="store_true", help="the main figures, in a few minutes")
    add("--json", action="store_true", help="print one JSON object")
    add("--only", nargs="+", metavar="PART", help="just those parts, such as narrow or jobs")
    add("--steps", type=int, help="how long a history the heavy jobs are given")
    add("--jobs", nargs="+", choices=JOBS, help="just those heavy jobs, of which import is first")
    add("--against", type=Path, metavar="CHECKOUT", help="also compare with another checkout")
    add("--postgres", type=make_url, metavar="URL", help="also play, and do the heavy jobs, there")
    return parser.parse_args()


async def main():
    asked, figures = arguments(), {}
    for name, part in parts(asked).items():
        with tempfile.TemporaryDirectory() as folder:
            found = await part(Path(folder))
        found = found if name in ("narrow", "wide") else {name: found}
        figures |= found
        if not asked.json:
            print("\n".join(f"{key}: {value}" for key, value in found.items()), flush=True)
    beside = [figures[name] for name in ("huge_odds", "jobs") if name in figures]
    worst = {"neighbour_worst_s": max(f["neighbour_worst_s"] for f in beside)} if beside else {}
    if asked.json:
        print(json.dumps(figures | worst))
    elif worst:
        print(f"neighbour_worst_s: {worst['neighbour_worst_s']}")


asyncio.run(main())
