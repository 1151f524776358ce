"""Play that goes on inside the fake until it is stopped: one sort on each of four servers."""

import asyncio
from itertools import cycle

from tests.bench.load import RIFLE
from tests.wire.payloads import buttons_of, first_button, guild_id
from tests.wire.rest import EPHEMERAL

IMPORTS, HITS, ATTACKS, CALLS = range(4)
GUARD = f"Guard {guild_id(ATTACKS) >> 22}"
ATTACK = {"target": GUARD, "weapon": RIFLE}
IN_FLIGHT = 6
# So that nobody runs out of Vitality.
MOST = 25
tasks = []


async def start(fake, files, confirmed):
    """Returns once one action of each sort is answered and, if asked, an import is `confirmed`."""

    async def repeat(times, first, *interaction, **where):
        for _ in range(times):
            await fake.interact(*interaction, **where)
            first.set()

    async def imports():
        for file in cycle(files):
            ask = (await fake.interact("data import", {"file": file}, server=IMPORTS))["message"]
            if ask and buttons_of(ask):
                confirming.set()
                await fake.interact(press=first_button(ask), server=IMPORTS)
            await asyncio.sleep(0.05)

    fake.rest.exchanges.clear()
    hit, attacked, called, confirming = (asyncio.Event() for _ in range(4))
    work = [
        imports(),
        repeat(4, called, "call", {"test": "BOD + Survival", "who": "Jin"}, server=CALLS),
    ]
    for _ in range(IN_FLIGHT):
        work.append(repeat(MOST, hit, "damage", {"amount": 1}, server=HITS))
        work.append(
            repeat(
                MOST, attacked, "attack", ATTACK | {"character": "Jin 2"}, server=ATTACKS, member=2
            )
        )
    tasks[:] = map(asyncio.create_task, work)
    async with asyncio.timeout(30):
        for first in (hit, attacked, called, *([confirming] if confirmed else [])):
            await first.wait()


async def stop(fake):
    """The interactions whose result the table has seen."""
    for task in tasks:
        task.cancel()
    rest = fake.rest
    return [
        {"id": each.id, "guild": each.channel - 1}
        for each in rest.exchanges.values()
        if each.shown and not rest.messages[each.shown[0]]["flags"] & EPHEMERAL
    ]
