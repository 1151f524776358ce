"""The work, run inside the fake: checks, rerolls, damage and chase presses in equal parts."""

import asyncio
import statistics
import time
from collections import deque

from tests.support.sheets import JIN
from tests.wire.payloads import GM, buttons_of, text_of

PLAYERS = (2, 3, 4)
tables = deque()


async def bare_play(fake, server):
    while True:  # Bounded by whoever draws from it.
        yield await fake.interact("ping", server=server)


async def chase_play(fake, server):
    """Chase after chase, by the tracker's buttons."""

    async def latest(answer):
        """The tracker, or the ending, that follows a round's record."""
        shown = fake.rest.exchanges[answer["id"]].shown
        for _ in range(5000):
            if len(shown) > 1:
                return fake.rest.messages[shown[1]]
            await asyncio.sleep(0.001)
        raise AssertionError("no card followed")

    async def tap(label, member=GM):
        return await fake.interact(
            press=[tracker["id"], buttons_of(tracker)[label]], server=server, member=member
        )

    while True:
        yield (answer := await fake.interact("chase start", {"ladder": "blank"}, server=server))
        tracker = answer["message"]
        for member in PLAYERS:
            yield await tap("Join", member)
        yield (answer := await tap("Begin"))
        while buttons := buttons_of(tracker := await latest(answer)):
            if "Runner" in buttons:
                for member in (GM, *PLAYERS):
                    yield await tap("Runner", member)
            yield (answer := await tap("Resolve" if "Resolve" in buttons else next(iter(buttons))))


async def real_play(fake, server):
    chase = chase_play(fake, server)
    # Tables start at different points of a chase, as real ones would be.
    for _ in range(server % 10):
        await anext(chase)
    while True:
        for member in PLAYERS:
            at = {"server": server, "member": member}
            yield (
                card := await fake.interact(
                    "check", {"test": "PER + Space Operations (Docking)"}, **at
                )
            )
            die = next(iter(buttons_of(card["message"]).values()))
            yield await fake.interact(press=[card["message"]["id"], die], **at)
            yield await fake.interact(
                "damage", {"amount": 3, "character": f"Jin {member}"}, server=server
            )
            yield await anext(chase)


async def seat(fake, servers, bare):
    async def one(server):
        for member in () if bare else PLAYERS:
            for game, stats in (
                ("lanerunner", f"{JIN}, Vitality 999/999"),
                ("bladerunner", "AGI D"),
            ):
                options = {"game": game, "name": f"Jin {member}", "stats": stats}
                await fake.interact("character create", options, server=server, member=member)
        play = (bare_play if bare else real_play)(fake, server)
        for _ in range(1 + server % 4):
            await anext(play)
        tables.append(play)

    await asyncio.gather(*map(one, range(servers)))


def check(answer):
    assert answer["message"] and not answer["private"], answer["message"] and text_of(
        answer["message"]
    )
    return answer


async def drive(fake, count, in_flight):
    """Play `count` interactions, each on the table that has waited longest."""
    turns, waits = iter(range(count)), []

    async def worker():
        for _ in turns:
            play = tables.popleft()
            waits.append(check(await anext(play))["took"])
            tables.append(play)

    started = time.perf_counter()
    await asyncio.gather(*(worker() for _ in range(in_flight)))
    return {"rate": count / (time.perf_counter() - started), "p50": statistics.median(waits)}


async def burst(fake, count, servers):
    options = {"test": "PER + Space Operations (Docking)"}
    sent = (
        fake.interact("check", options, server=n % servers, member=PLAYERS[n % 3])
        for n in range(count)
    )
    waits = [answer["acknowledged"] for answer in await asyncio.gather(*sent)]
    return {"late": waits.count(None), "slowest": max(filter(None, waits))}


async def errands(fake, rounds):
    """The median time of each command that could slow down as the journal grows."""
    waits = {}
    for _ in range(rounds):
        for name, command, options, focused in (
            ("check", "check", {"test": "PER + Reason"}, None),
            ("name autocomplete", "damage", {"character": "j"}, "character"),
            ("undo autocomplete", "undo", {"action": ""}, "action"),
            ("log show", "log show", {}, None),
            ("character log", "log show", {"character": "Jin"}, None),
            ("undo", "undo", {}, None),
        ):
            answer = await fake.interact(
                command, options, focused=focused, member=2 if "log" in name else GM
            )
            assert answer["kind"] in (4, 8) and (name != "undo" or not answer["private"]), answer
            waits.setdefault(name, []).append(answer["took"])
            await asyncio.sleep(0.01)
    return waits
