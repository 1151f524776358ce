"""The work, run inside the fake: checks, rerolls, damage, attacks and chase presses.

Every table has a live board, from which it attacks and ends its rounds by tapping. It is dark, a
foe is behind cover, and a PC is soaked. No two tables' boards have the same picture.
"""

import asyncio
import json
import statistics
import time
from collections import deque
from itertools import cycle, islice, product

from tests.support.sheets import GUARD, JIN
from tests.wire.payloads import GM, buttons_of, first_button, guild_id, is_board, text_of

PLAYERS = (2, 3, 4)
CHECK = {"test": "PER + Space Operations (Docking)"}
RIFLE = "Rifle (REF + Ballistics, damage 3)"
ATTACK = {"target": "Guard", "weapon": RIFLE}
FOES = ("Guard", "Sentry")
REFUSED = 0xD9453D
TOUGH = "Vitality 999/999"
tables = deque()
# By server, the id of its board.
boards = {}


async def bare_play(fake, server):
    while True:  # Bounded by whoever draws from it.
        yield await fake.interact("ping", server=server)


def tap(message, label):
    """A press of the button whose label starts so."""
    (link, *_) = (link for its, link in buttons_of(message).items() if its.startswith(label))
    return [message["id"], link]


async def latest(fake, answer, wanted=bool):
    """The card that follows a round's record: a tracker, an ending or a board."""
    shown = fake.rest.exchanges[answer["id"]].shown
    for _ in range(30_000):
        if found := [card for id in shown[1:] if wanted(card := fake.rest.messages[id])]:
            return found[0]
        await asyncio.sleep(0.001)
    raise AssertionError("no card followed")


def ended(buttons):
    return any(link.startswith("rd.scene:") for link in buttons.values())


async def chase_play(fake, server):
    """Chase after chase, by the tracker's buttons."""

    async def press(label, member=GM):
        return await fake.interact(press=tap(tracker, label), server=server, member=member)

    while True:
        yield (answer := await fake.interact("chase start", {"ladder": "blank"}, server=server))
        tracker = answer["message"]
        for member in PLAYERS:
            yield await press("Join", member)
        yield (answer := await press("Begin"))
        # A chase that ends face to face offers a scene, but the table has one running.
        while (buttons := buttons_of(tracker := await latest(fake, answer))) and not ended(buttons):
            if "Runner" in buttons:
                for member in (GM, *PLAYERS):
                    yield await press("Runner", member)
            yield (
                answer := await press("Resolve" if "Resolve" in buttons else next(iter(buttons)))
            )


async def real_play(fake, server, chase):
    async def roll(member):
        at = {"server": server, "member": member}
        yield (card := await fake.interact("check", CHECK, **at))
        yield await fake.interact(press=first_button(card["message"]), **at)

    async def damage(member):
        options = {"amount": 3, "character": f"Jin {member}"}
        yield await fake.interact("damage", options, server=server)

    async def attack(member):
        at, board = {"server": server, "member": member}, fake.rest.messages[boards[server]]
        yield (asked := await fake.interact(press=tap(board, "Attack"), **at))
        yield await fake.interact(press=tap(asked["message"], FOES[member % 2]), **at)
        if member == PLAYERS[-1]:
            yield (answer := await fake.interact(press=tap(board, "End round"), server=server))
            boards[server] = int((await latest(fake, answer, is_board))["id"])

    async def press(_member):
        yield await anext(chase)

    moves = (roll, damage, attack, press)
    # Tables start at different points, as real ones would be.
    for member, move in islice(cycle(product(PLAYERS, moves)), server % len(moves), None):
        async for answer in move(member):
            yield answer


async def furnish(fake, server):
    """Three players with a character in each of two games, on a live board with two foes."""

    async def run(command, member=GM, **options):
        return check(await fake.interact(command, options, server=server, member=member))

    sheets = [
        ("lanerunner", "Jin", f"{JIN}, Ballistics 6, {TOUGH}, Attack {RIFLE}"),
        ("bladerunner", "Kade", "AGI D"),
    ]
    for member, (game, name, stats) in product(PLAYERS, sheets):
        await run("character create", member, game=game, name=f"{name} {member}", stats=stats)
    foes = [f"{name} {guild_id(server) >> 22}" for name in FOES]
    for name in foes:
        stats = f"{GUARD}, {TOUGH}"
        await run("character create", game="lanerunner", name=name, stats=stats, npc=True)
    await run("scene add", character=", ".join([*(f"Jin {member}" for member in PLAYERS), *foes]))
    board = (await run("scene start", game="lanerunner"))["message"]
    assert is_board(board), text_of(board)
    boards[server] = int(board["id"])
    await run("status circumstance", name="Darkness", effect="-1")
    await run("status circumstance", name="Behind a crate", effect="-1 against", character=foes[1])
    await run("status circumstance", name="Soaked", effect="-1", character="Jin 2")


async def copy_first_board(fake, servers):
    """Post the first server's board on the others, under the ids that their records are given."""
    first, channel = json.dumps(fake.rest.messages[boards[0]]), guild_id(0) + 1
    for server in range(1, servers):
        board = json.loads(first.replace(str(channel), str(guild_id(server) + 1)))
        boards[server] = boards[0] - server
        fake.rest.remember(fake.rest.messages, boards[server], board | {"id": str(boards[server])})


async def seat(fake, servers, bare=False, furnished=False):
    """Open those tables for `drive`. Any that are `furnished` already are left untouched."""

    async def one(server):
        chase = chase_play(fake, server)
        if not (bare or furnished):
            await furnish(fake, server)
            for _ in range(server % 10):
                await anext(chase)
        tables.append(bare_play(fake, server) if bare else real_play(fake, server, chase))

    tables.clear()
    await asyncio.gather(*map(one, servers))


def check(answer):
    embeds = answer["message"] and answer["message"]["embeds"]
    assert embeds and not (answer["private"] and embeds[0]["color"] == REFUSED), answer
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
    rate = count / (time.perf_counter() - started)
    return {"rate": rate, "p50": statistics.median(waits), "worst": max(waits)}


async def checks(fake, servers, count):
    """Drive nothing but checks on those servers."""

    async def play(server):
        for member in cycle(PLAYERS):
            yield await fake.interact("check", CHECK, server=server, member=member)

    tables.clear()
    tables.extend(map(play, servers))
    return await drive(fake, count, 50)


async def burst(fake, servers, bare=False):
    """A check on each of those servers, all sent at once."""
    command = ("ping",) if bare else ("check", CHECK)
    started = time.perf_counter()
    answers = await asyncio.gather(
        *(fake.interact(*command, server=s, member=PLAYERS[n % 3]) for n, s in enumerate(servers))
    )
    waits = [answer["acknowledged"] for answer in answers]
    return {
        "late": waits.count(None),
        "unanswered": sum(answer["private"] or not answer["message"] for answer in answers),
        "slowest": max(filter(None, waits)),
        "seconds": time.perf_counter() - started,
    }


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
