"""Throughput and latency, in alternating rounds beside the bare bot or another checkout."""

from statistics import median

from tests.bench.sides import open_bare, open_side

NARROW, WIDE, BURST = 100, 5000, 1000
WARM_UP, ROUND, QUICK_ROUND, LONG_RUN = 600, 3000, 2000, 20_000


def first(servers):
    return list(range(servers))


async def alternate(sides, times, **play):
    """Each side's figures for each round."""
    rounds = [[await side.play(**play) for side in sides] for _ in range(times)]
    return list(zip(*rounds, strict=True))


def ratio(ours, theirs, figure):
    return round(median(a[figure] / b[figure] for a, b in zip(ours, theirs, strict=True)), 3)


def medians(figure, times=1, digits=None, **sides):
    return {
        name: round(median(each[figure] for each in rounds) * times, digits)
        for name, rounds in sides.items()
    }


def bytes_per_step(side, since):
    steps, used = side.stored()
    return round((used - since[1]) / (steps - since[0]))


def costs(rounds):
    """What each interaction asks of Discord and of the database."""
    counted = {
        "board_edits": "board edits",
        "requests": "requests",
        "sql_reads": "sql.read",
        "commits": "sql.commit",
    }
    return {name: round(median(each[its] for each in rounds), 2) for name, its in counted.items()}


async def narrow(folder, quick, **hosting):
    """A hundred busy servers, each with a live board."""
    size = QUICK_ROUND if quick else ROUND
    async with (
        open_side(folder / "bot", NARROW, **hosting) as bot,
        open_bare(folder / "bare", NARROW) as bare,
    ):
        await bare.seat(servers=first(NARROW), bare=True)
        await bot.seat(servers=first(NARROW))
        sides, stored = (bot, bare), not hosting and bot.stored()
        await alternate(sides, 1, count=WARM_UP)
        ours, theirs = await alternate(sides, 3 if quick else 5, count=size)
        alone, bare_alone = await alternate(sides, 3 if quick else 5, count=size // 10, in_flight=1)
        memory = {"rss_mib": bot.rss_mib}
        if stored and not quick:
            await bot.play(LONG_RUN)
            memory["rss_mib_after_a_long_run"] = bot.rss_mib
        burst = await bot.burst(servers=first(NARROW) * 3)
        await bot.settled()
        grown = stored and {"bytes_per_step": bytes_per_step(bot, stored)}
    return {
        "throughput_ratio": ratio(ours, theirs, "rate"),
        "p50_ratio": round(ratio(alone, bare_alone, "p50"), 2),
        "per_interaction": costs(ours),
        "per_interaction_alone": costs(alone),
        "burst_late": burst["late"],
        **memory,
        "per_second": medians("rate", bot=ours, bare=theirs),
        "p50_ms": medians("p50", 1000, 2, bot=alone, bare=bare_alone),
        "burst_slowest_ms": round(burst["slowest"] * 1000),
        "cpu_ms": medians("cpu", 1000, 2, bot=ours, bare=theirs),
        **(grown or {}),
    }


async def wide(folder, quick):
    """Thousands of servers in turn: first while none is loaded, and then again and again."""
    servers = WIDE + BURST + 1
    async with (
        open_side(folder / "bot", servers) as bot,
        open_bare(folder / "bare", servers) as bare,
    ):
        await bot.furnish(server=0)
        await bot.copy_first_server(servers)

        async def seat(numbers):
            await bot.seat(servers=list(numbers), furnished=True)
            await bare.seat(servers=list(numbers), bare=True)

        # The first server warms up all but the cache.
        await seat([0])
        await alternate((bot, bare), 1, count=100, in_flight=1)
        bursts = []
        for side in (bot, bare):
            bursts.append(await side.burst(servers=first(servers)[-BURST:], bare=side is bare))
            await side.settled()
        await seat(range(1, WIDE + 1))
        cold, bare_cold = await alternate((bot, bare), 2, count=WIDE // 2)
        ours, theirs = await alternate((bot, bare), 3 if quick else 12, count=QUICK_ROUND)
        memory = bot.rss_mib
    return {
        "wide_throughput_ratio": ratio(ours, theirs, "rate"),
        "wide": {
            "per_second": medians("rate", bot=ours, bare=theirs),
            "cpu_ms": medians("cpu", 1000, 2, bot=ours, bare=theirs, cold=cold),
            "per_interaction": costs(ours),
            "cold_ratio": ratio(cold, bare_cold, "rate"),
            "rss_mib": memory,
        },
        "cold_burst": {
            "late": bursts[0]["late"],
            "unanswered": bursts[0]["unanswered"],
            "slowest_acknowledged_ms": round(bursts[0]["slowest"] * 1000),
            "seconds": round(bursts[0]["seconds"], 2),
            "ratio": round(bursts[0]["seconds"] / bursts[1]["seconds"], 2),
        },
    }


async def german(folder, quick):
    """Tables that type and read German, beside the same work in English."""
    async with open_side(folder / "de", NARROW) as de, open_side(folder / "en", NARROW) as en:
        await de.seat(servers=first(NARROW), code="de")
        await en.seat(servers=first(NARROW))
        await alternate((de, en), 1, count=WARM_UP)
        ours, theirs = await alternate((de, en), 5 if quick else 15, count=QUICK_ROUND)
    return {
        "throughput_ratio": ratio(ours, theirs, "rate"),
        "per_second": medians("rate", german=ours, english=theirs),
        "cpu_ms": medians("cpu", 1000, 2, german=ours, english=theirs),
    }


async def against(folder, checkout, quick):
    """This checkout beside another, on the same work."""
    async with (
        open_side(folder / "bot", NARROW) as bot,
        open_side(folder / "other", NARROW, root=checkout, module="tests.wire.launch") as other,
    ):
        for side in (bot, other):
            await side.seat(servers=first(NARROW))
        before = [side.stored() for side in (bot, other)]
        await alternate((bot, other), 1, count=WARM_UP)
        ours, theirs = await alternate((bot, other), 3 if quick else 5, count=ROUND)
        grown = [bytes_per_step(side, was) for side, was in zip((bot, other), before, strict=True)]
    return {
        "throughput_ratio": ratio(ours, theirs, "rate"),
        "bytes_per_step": {"bot": grown[0], "other": grown[1]},
        "per_second": medians("rate", bot=ours, other=theirs),
        "cpu_ms": medians("cpu", 1000, 2, bot=ours, other=theirs),
        "board_edits_per_interaction": medians("board edits", 1, 2, bot=ours, other=theirs),
        "requests_per_interaction": medians("requests", 1, 2, bot=ours, other=theirs),
    }
