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

from bot import languages
from rules.lanerunner.notation import parse
from rules.messages.language import ENGLISH
from rules.messages.values import words
from tests.support.sheets import GUARD, JIN
from tests.wire.payloads import GM, buttons_of, first_button, guild_id, text_of

PLAYERS = (2, 3, 4)
CHECK = {"test": "PER + Space Operations (Docking)"}
TEST = parse(CHECK["test"]).text
RIFLE = "Rifle (REF + Ballistics, damage 3)"
FOES = ("Guard", "Sentry")
RESOLVE = "verb\x04Resolve"
REFUSED = 0xD9453D
TOUGH = "Vitality 999/999"
tables = deque()
# By server, the id of its board.
boards = {}
# The servers on which the last run ended, and when it began.
played, began = deque(maxlen=100), [0.0]
# That of the tables. Each bot has a fake of its own, in a process of its own.
language = [ENGLISH]


def said(english):
    return language[0].sentence(english)


def is_board(message):
    return said("End scene") in buttons_of(message)


async def bare_play(fake, server):
    while True:  # Bounded by whoever draws from it.
        yield await fake.interact("ping", server=server)


def tap(message, label):
    """A press of the button whose label starts so or, failing that, a pick of such an option."""
    parts = (part for row in message["components"] for part in row["components"])
    options = {each["label"]: each["value"] for part in parts for each in part.get("options", ())}
    links = (*buttons_of(message).items(), *options.items())
    return [message["id"], next(link for its, link in links if its.startswith(said(label)))]


def tap_board(fake, server, label, member=GM):
    press = tap(fake.rest.messages[boards[server]], label)
    return fake.interact(press=press, server=server, member=member)


async def end_round(fake, server):
    answer = await tap_board(fake, server, "End round")
    boards[server] = int((await latest(fake, answer, is_board))["id"])
    return answer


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
            if said("Runner") in buttons:
                for member in (GM, *PLAYERS):
                    yield await press("Runner", member)
            yield (
                answer := await press(RESOLVE if said(RESOLVE) in buttons else next(iter(buttons)))
            )


async def real_play(fake, server, chase):
    test = words(TEST, language[0])

    async def roll(member):
        at = {"server": server, "member": member}
        yield (card := await fake.interact("check", {"test": test}, **at))
        yield await fake.interact(press=first_button(card["message"]), **at)

    async def damage(member):
        options = {"amount": 3, "character": f"Jin {member}"}
        yield await fake.interact("damage", options, server=server)

    async def attack(member):
        yield (asked := await tap_board(fake, server, "Attack", member))
        press = tap(asked["message"], FOES[member % 2])
        yield await fake.interact(press=press, server=server, member=member)
        if member == PLAYERS[-1]:
            yield await end_round(fake, server)

    async def press(_member):
        yield await anext(chase)

    moves = (roll, damage, attack, press)
    # Tables start at different points, as real ones would be.
    for member, move in islice(cycle(product(PLAYERS, moves)), server % len(moves), None):
        async for answer in move(member):
            played.append(server)
            yield answer


async def furnish(fake, server, players=PLAYERS, foes=2):
    """Players with a character in each of two games, on a live board with that many foes."""

    async def run(command, member=GM, **options):
        return check(await fake.interact(command, options, server=server, member=member))

    if language[0] is not ENGLISH:
        await run("settings", language=language[0].code)
    sheets = [
        ("lanerunner", "Jin", f"{JIN}, Ballistics 6, {TOUGH}, Attack {RIFLE}"),
        ("bladerunner", "Kade", "AGI D"),
    ]
    for member, (game, name, stats) in product(players, sheets):
        await run("character create", member, game=game, name=f"{name} {member}", stats=stats)
    names = [*FOES, *(f"Raider {n} of" for n in range(2, foes))]
    foes = [f"{name} {guild_id(server) >> 22}" for name in names]
    for name in foes:
        stats = f"{GUARD}, {TOUGH}, Attack {RIFLE}"
        await run("character create", game="lanerunner", name=name, stats=stats, npc=True)
    everyone = [*(f"Jin {member}" for member in players), *foes]
    for at in range(0, len(everyone), 10):
        await run("scene add", character=", ".join(everyone[at : at + 10]))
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
        renamed = first.replace(f" {channel >> 22}", f" {guild_id(server) >> 22}")
        board = json.loads(renamed.replace(str(channel), str(guild_id(server) + 1)))
        boards[server] = boards[0] - server
        fake.rest.remember(fake.rest.messages, boards[server], board | {"id": str(boards[server])})


async def seat(fake, servers, bare=False, furnished=False, code="en"):
    """Open those tables for `drive`. Any that are `furnished` already are left untouched."""

    async def one(server):
        chase = chase_play(fake, server)
        if not (bare or furnished):
            await furnish(fake, server)
            for _ in range(server % 10):
                await anext(chase)
        tables.append(bare_play(fake, server) if bare else real_play(fake, server, chase))

    tables.clear()
    language[0] = languages.load(code)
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

    played.clear()
    began[0] = time.perf_counter()
    await asyncio.gather(*(worker() for _ in range(in_flight)))
    rate = count / await seconds(fake)
    return {"rate": rate, "p50": statistics.median(waits), "worst": max(waits)}


async def seconds(fake):
    """From the start of the last run to the bot's last request."""
    return fake.rest.last_request - began[0]


def look_of(board):
    """Its lines, its labels, and its picture in words."""
    parts = [part for row in board["components"] for part in row["components"]]
    labels = [each.get("label") for part in parts for each in (part, *part.get("options", ()))]
    return [board["embeds"][0].get("image", {}).get("description"), *labels, text_of(board)]


async def require_current(fake, servers=None):
    """Check that boards show what they would if drawn afresh: by default, the last to change."""
    for server in servers or set(played):
        shown = look_of(fake.rest.messages[boards[server]])
        fresh = (await fake.interact("scene show", server=server))["message"]
        for _ in range(5000):  # Its picture follows it.
            if not shown[0] or "image" in fresh["embeds"][0]:
                break
            await asyncio.sleep(0.001)
        assert shown == look_of(fresh), set(shown) ^ set(look_of(fresh))
        boards[server] = int(fresh["id"])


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
