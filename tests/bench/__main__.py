"""The bot beside a bare discord.py bot, interleaved in one run. See docs/figures.md."""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from tests.bench.growth import growth
from tests.bench.odds import odds_times
from tests.wire.harness import open_wire

SERVERS = 100
WARM_UP = 1000
# On a slow machine, --quick starts no further round after this many seconds.
QUICK_SECONDS = 25


def rss(bot):
    return round(psutil.Process(bot.pid).memory_info().rss / 2**20, 1)


def load(wire, function, **arguments):
    return wire.run(module="tests.bench.load", function=function, **arguments)


async def speed(folder, database, quick):
    started = time.monotonic()
    (folder / "bare").mkdir()
    # Checking payloads would time the fake, so that is left to the tests.
    settings = {"servers": SERVERS, "strict": False}
    async with (
        open_wire(folder, database, **settings) as real,
        open_wire(folder / "bare", "", **settings) as bare,
    ):
        bot, _ = await asyncio.gather(real.start_bot(), bare.start_bot(module="tests.bench.bare"))
        await load(bare, "seat", servers=SERVERS, bare=True)
        await load(real, "seat", servers=SERVERS, bare=False)
        for wire in (bare, real):
            await load(wire, "drive", count=WARM_UP, in_flight=50)
        rounds, played = [], WARM_UP
        for _ in range(4 if quick else 5):
            results = []
            for count, in_flight in ((1600, 50), (200, 1)):
                results += [
                    await load(wire, "drive", count=count, in_flight=in_flight)
                    for wire in (bare, real)
                ]
                played += count
            rounds.append(
                (results[0]["rate"], results[1]["rate"], results[2]["p50"], results[3]["p50"])
            )
            if quick and time.monotonic() - started > QUICK_SECONDS:
                break
        memory = {"rss_mib": rss(bot)}
        if not quick:
            await load(real, "drive", count=100_000 - played, in_flight=50)
            memory = {"rss_mib_at_10k": memory["rss_mib"], "rss_mib": rss(bot)}
        burst = await load(real, "burst", count=300, servers=SERVERS)
    bare_rate, rate, bare_p50, p50 = map(statistics.median, zip(*rounds, strict=True))
    return {
        "throughput_ratio": round(statistics.median(r[1] / r[0] for r in rounds), 3),
        "p50_ratio": round(statistics.median(r[3] / r[2] for r in rounds), 2),
        "burst_late": burst["late"],
        **memory,
        "per_second": {"bot": round(rate), "bare": round(bare_rate)},
        "p50_ms": {"bot": round(p50 * 1000, 2), "bare": round(bare_p50 * 1000, 2)},
        "burst_slowest_ms": round(burst["slowest"] * 1000),
    }


async def main():
    parser = argparse.ArgumentParser("python -m tests.bench", description=__doc__)
    parser.add_argument(
        "--quick", action="store_true", help="leave out memory growth, journal growth and odds"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        figures = await speed(folder, f"sqlite:///{folder}/bot.db", arguments.quick)
        if not arguments.quick:
            figures |= {"odds": odds_times(), "journal_growth": await growth(folder)}
    print(
        json.dumps(figures)
        if arguments.json
        else "\n".join(f"{k}: {v}" for k, v in figures.items())
    )


asyncio.run(main())
