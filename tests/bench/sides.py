"""A bot under measurement, with a fake Discord of its own."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass

import psutil

from tests.wire.harness import Wire, open_wire
from tests.wire.payloads import guild_id

IN_FLIGHT = 50


@dataclass
class Side:
    wire: Wire
    process: psutil.Process

    def __getattr__(self, function):
        """Any of the functions in `load`, which run inside the fake."""
        return lambda **given: self.wire.run(module="tests.bench.load", function=function, **given)

    @property
    def rss_mib(self):
        return round(self.process.memory_info().rss / 2**20, 1)

    @property
    def cpu(self):
        return sum(self.process.cpu_times()[:2])

    async def settled(self):
        """Wait out the edits and pictures that follow answers, or they would slow the next side."""
        before = -1
        while self.cpu > before + 0.01:
            before = self.cpu
            await asyncio.sleep(0.1)

    async def play(self, count, in_flight=IN_FLIGHT):
        """Its rate and waits, and for each interaction its CPU time, requests and board edits."""
        before, had = self.cpu, await self.wire.counts()
        figures = await self.drive(count=count, in_flight=in_flight)
        await self.settled()
        made = {
            what: (n - had.get(what, 0)) / count for what, n in (await self.wire.counts()).items()
        }
        return figures | made | {"cpu": (self.cpu - before) / count}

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
async def open_side(folder, servers, **launch):
    folder.mkdir(parents=True)
    # Checking payloads would time the fake, so that is left to the tests.
    settings = {"servers": servers, "strict": False, "remembered": 5000 + 10 * servers}
    async with open_wire(folder, f"sqlite:///{folder}/bot.db", **settings) as wire:
        bot = await wire.start_bot(**{"dice_emoji": True} | launch)
        yield Side(wire, psutil.Process(bot.pid))


def open_bare(folder, servers):
    return open_side(folder, servers, module="tests.bench.bare")
