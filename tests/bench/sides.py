"""A bot under measurement, with a fake Discord of its own."""

import asyncio
import json
import re
import signal
import sqlite3
from collections import Counter, defaultdict
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass

import psutil

from tests.wire.harness import Wire, open_wire
from tests.wire.payloads import guild_id

IN_FLIGHT = 50


COUNTED, BARE = "tests.bench.counted", "tests.bench.bare"


@dataclass
class Side:
    wire: Wire
    # One for each shard.
    processes: list[psutil.Process]
    module: str

    def __getattr__(self, function):
        """Any of the functions in `load`, which run inside the fake."""
        return lambda **given: self.wire.run(module="tests.bench.load", function=function, **given)

    @property
    def rss_mib(self):
        return round(max(each.memory_info().rss for each in self.processes) / 2**20, 1)

    @property
    def cpu(self):
        return sum(sum(each.cpu_times()[:2]) for each in self.processes)

    async def settled(self):
        """Wait out the edits and pictures that follow answers, or they would slow the next side."""
        before = -1
        while self.cpu > before + 0.01:
            before = self.cpu
            await asyncio.sleep(0.1)

    async def counts(self):
        """What the fake has counted, and the bot too if it keeps count."""
        total = Counter(await self.wire.counts())
        for bot in self.wire.bots if self.module == COUNTED else ():
            bot.lines.clear()
            bot.process.send_signal(signal.SIGUSR1)
            await bot.says("}\n")
            total.update(json.loads(re.search(r"^counts (.*)", bot.output, re.M)[1]))
        return total

    async def play(self, count, in_flight=IN_FLIGHT):
        """Its rate, its waits, and what each interaction cost, up to the last edit of a board."""
        count *= 4 if self.module == BARE else 1  # Or its rounds would be too short to time.
        had, before = await self.counts(), self.cpu
        figures = await self.drive(count=count, in_flight=in_flight)
        await self.settled()
        figures |= {"rate": count / await self.seconds(), "cpu": (self.cpu - before) / count}
        made = await self.counts() - had
        await self.require_current()
        await self.settled()
        return defaultdict(float, figures | {what: n / count for what, n in made.items()})

    def database(self):
        return closing(sqlite3.connect(self.wire.database.removeprefix("sqlite:///")))

    def stored(self):
        """The steps, and the bytes of every page in use, indexes and slack included."""
        with self.database() as database:
            pages, free, size = (
                database.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("page_count", "freelist_count", "page_size")
            )
            (steps,) = database.execute("SELECT count(*) FROM journal").fetchone()
        return steps, (pages - free) * size

    async def copy_first_server(self, servers):
        """Give all the servers what the first has, behind the back of the bot and its cache."""
        await self.settled()
        await self.copy_first_board(servers=servers)
        first, stride = guild_id(0), guild_id(1) - guild_id(0)
        moved = dict.fromkeys(("guild", "channel", "room"), "{0} + ({0} > 0) * shift")
        moved["message"] = f"message - (message > 0) * shift / {stride}"
        in_text = f'replace("{{0}}", {first + 1}, {first + 1} + shift)'
        moved |= dict.fromkeys(("key", "card_key"), in_text)
        renumbered = f"replace({{0}}, ' {first >> 22}', ' ' || ({first >> 22} + shift / {stride}))"
        moved |= dict.fromkeys(("name", "name_key"), renumbered)
        moved["body"] = f"iif(typeof(body) = 'text', {in_text}, body)"
        with self.database() as database, database:
            database.execute("BEGIN IMMEDIATE")  # The bot may still be noting where a card is.
            database.execute("CREATE TEMP TABLE shifts (shift INTEGER)")
            shifts = ((n * stride,) for n in range(1, servers))
            database.executemany("INSERT INTO shifts VALUES (?)", shifts)
            for table in ("records", "journal", "touches", "waits", "sizes"):
                columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
                values = ", ".join(moved.get(name, '"{0}"').format(name) for name in columns)
                database.execute(
                    f"INSERT INTO {table} SELECT {values} FROM shifts CROSS JOIN {table} "
                    f"WHERE guild = {first}"
                )


@asynccontextmanager
async def open_side(folder, servers, database=None, shards=1, module=COUNTED, **launch):
    folder.mkdir(parents=True)
    # Checking payloads would time the fake, so that is left to the tests.
    settings = {"servers": servers, "strict": False, "remembered": 5000 + 10 * servers}
    database = database or f"sqlite:///{folder}/bot.db"
    async with open_wire(folder, database, shards=shards, **settings) as wire:
        for shard in range(shards):
            own = {"shard_count": shards, "shard_ids": [shard]} if shards > 1 else {}
            await wire.start_bot(module=module, **{"dice_emoji": True} | own | launch)
        yield Side(wire, [psutil.Process(bot.pid) for bot in wire.bots], module)


def open_bare(folder, servers):
    return open_side(folder, servers, module=BARE)
