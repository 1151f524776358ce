"""A fight as one table feels it: everyone tapping at once, and a long one among many."""

import asyncio
import time
from statistics import median

from tests.bench import load
from tests.bench.load import CHECK, FOES, check, tap, tap_board
from tests.bench.sides import open_side
from tests.wire.payloads import GM, buttons_of, first_button

TAPS, WITHIN = 8, 2
AN_HOUR = 3600
LARGE, ROUNDS, ATTACKS = 40, 50, 40


async def prepare_taps(fake):
    """Four attacks, a reroll and two Passes for the players, and an NPC's attack for the GM."""
    await load.furnish(fake, 0, players=range(2, 8))
    taps = []
    for member in (2, 3, 4, 5):
        asked = check(await tap_board(fake, 0, "Attack", member))
        taps.append((member, tap(asked["message"], FOES[member % 2])))
    board = fake.rest.messages[load.boards[0]]
    taps[1:1], taps[4:4] = [(6, tap(board, "Pass"))], [(7, tap(board, "Pass"))]
    rolled = check(await fake.interact("check", {"test": "4d12 tn 6", "rerolls": 1}, member=8))
    whom = check(await tap_board(fake, 0, "Attack"))
    whom = check(await fake.interact(press=tap(whom["message"], FOES[0])))
    return [*taps, (8, first_button(rolled["message"])), (GM, tap(whom["message"], "Jin 2"))]


async def tap_together(fake, old, within):
    """Eight members tap in one channel, under Discord's limits on edits. It runs in the fake."""
    taps = await prepare_taps(fake)
    await fake.backdate(0)
    await asyncio.sleep(0.3)
    await fake.limit_edits()
    if old:
        await fake.cap_edits(3, 6)
    had = fake.rest.counts.copy()

    async def one(n, member, press):
        await asyncio.sleep(n * within / (TAPS - 1))
        return time.perf_counter(), check(await fake.interact(press=press, member=member))

    answers = await asyncio.gather(*(one(n, *each) for n, each in enumerate(taps)))
    last = max(at for at, _ in answers)
    await asyncio.sleep(3 - (time.perf_counter() - last))
    made, right_after = fake.rest.counts - had, fake.rest.board_edited - last
    await load.require_current(fake, [0])
    return {
        "taps": len(answers),
        "slowest_acknowledged_ms": round(max(a["acknowledged"] for _, a in answers) * 1000),
        "board_right_after_s": round(right_after, 2),
        "board_edits": made["board edits"],
        "refused": made["refused"],
    }


async def eight_taps(folder):
    figures = {}
    for name, old, within in (("new", False, WITHIN), ("old", True, WITHIN), ("at_once", False, 0)):
        async with open_side(folder / name, 1) as bot:
            await bot.wire.backdate(seconds=2 * AN_HOUR * old)
            figures[name] = await bot.wire.run(
                module=__name__, function="tap_together", old=old, within=within
            )
    return figures


async def strike(fake, server, member):
    """From the board to a kept roll."""
    asked = check(await tap_board(fake, server, "Attack", member))
    at = {"server": server, "member": member}
    answer = check(await fake.interact(press=tap(asked["message"], FOES[member % 2]), **at))
    card = await load.latest(fake, answer)
    if "Keep" in buttons_of(card):
        check(await fake.interact(press=tap(card, "Keep"), **at))


async def open_scenes(fake, small):
    """The first server's scene is large and long. So many others' are small and new."""
    await load.furnish(fake, 0, players=(2, 3, 4, 5), foes=LARGE - 4)
    for _ in range(ROUNDS - 1):
        for member in (2, 3, 4, 5):
            await strike(fake, 0, member)
        check(await fake.interact("check", CHECK, member=2))
        await load.end_round(fake, 0)
    for server in range(1, small + 1):
        await load.furnish(fake, server, players=(2, 3))


async def attacks(fake, servers):
    """Attacks on those servers in turn, each once the last has reached its board."""
    for n in range(ATTACKS):
        await strike(fake, servers[n % len(servers)], 2 + n // len(servers) % 2)
        await asyncio.sleep(0.03)
    await asyncio.sleep(0.1)


async def scene_growth(folder):
    """The CPU time of an attack and its board: late in a large scene, and early in a small one."""
    small, costs = list(range(1, 11)), []
    async with open_side(folder / "bot", 1 + len(small)) as bot:
        await bot.wire.run(module=__name__, function="open_scenes", small=len(small))
        for servers in (small, [0]) * 4:
            await bot.settled()
            before = bot.cpu
            await bot.wire.run(module=__name__, function="attacks", servers=servers)
            costs.append((bot.cpu - before) / ATTACKS * 1000)
        await bot.require_current(servers=[0, *small])
    few, many = costs[2::2], costs[3::2]
    return {
        "small_ms": round(median(few), 1),
        "large_ms": round(median(many), 1),
        "ratio": round(median(b / a for a, b in zip(few, many, strict=True)), 2),
    }
