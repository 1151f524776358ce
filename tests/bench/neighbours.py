"""What one server's huge /odds costs the others."""

import asyncio
from statistics import median

from tests.bench.sides import open_side
from tests.bench.speed import NARROW, first
from tests.wire.payloads import text_of

CHECKS = 1000


async def huge_odds(folder, quick):
    """Checks on other servers, by turns with and without the largest odds that the bot accepts."""
    async with open_side(folder, NARROW + 1) as bot:
        wire, needed = bot.wire, iter(range(30, 1000))
        await bot.furnish(server=0)
        await bot.copy_first_server(NARROW + 1)
        await wire.slash(
            "character create", game="lanerunner", name="Max", stats="BOD 20, Inspired 99"
        )
        await wire.slash("odds", test="3d12 tn 6", character="Max")
        others, count = first(NARROW + 1)[1:], CHECKS // 2 if quick else CHECKS

        async def ask(done):
            """One after another, so that one is under way throughout. No two are alike."""
            while not done.done():
                test = f"20d12 tn 6 [{next(needed)}]"
                answer = await wire.slash("odds", test=test, rerolls=20, character="Max")
                assert "%" in text_of(answer["message"]), text_of(answer["message"])

        async def checks(beside_odds):
            running = asyncio.ensure_future(bot.checks(servers=others, count=count))
            await (ask(running) if beside_odds else running)
            await bot.settled()
            return await running

        # Once every player has acted, no board needs a new picture.
        await bot.checks(servers=others, count=3 * NARROW)
        await bot.settled()
        rounds = [(await checks(False), await checks(True)) for _ in range(1 if quick else 3)]
    return {
        "slowdown": round(median(alone["rate"] / beside["rate"] for alone, beside in rounds), 2),
        "neighbour_worst_s": round(max(beside["worst"] for _, beside in rounds), 2),
    }
