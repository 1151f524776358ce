"""What an import, an export, a forget-me and a delete cost the bot and its other servers.

`python -m tests.bench.jobs STEPS [SHARDS] [DATABASE]` takes these figures alone.
"""

import asyncio
import json
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path
from statistics import median

import psutil
from aiohttp import web

from tests.bench import history
from tests.bench.load import PLAYERS
from tests.wire.harness import open_wire
from tests.wire.payloads import GM, first_button, text_of

JOBS = ("import", "export", "foreign_file", "forget_me", "delete", "prune")
# With two processes, the first of these is the other's and the second is the busy one's.
NEIGHBOURS = (1, 2)
# The fake must remember a job's interaction through 15 minutes of their rolls, as Discord would.
REMEMBERED = 15 * 60 * 10 * len(NEIGHBOURS)


@asynccontextmanager
async def attachments(folder):
    """Serves a folder on loopback, and gives a function from a file there to its option."""
    app = web.Application()
    app.router.add_static("/", folder)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        yield lambda path: {"url": f"{url}/{path.name}", "size": path.stat().st_size}
    finally:
        await runner.cleanup()


async def to_the_end(wire, bot, logged, **interaction):
    """The messages that an interaction ends with. `logged` is its name in the bot's log."""
    before = bot.output.count(f"{logged} server=")
    answer = await wire.interact(**interaction)
    while bot.output.count(f"{logged} server=") == before:
        assert bot.process.returncode is None, bot.output[-3000:]
        await asyncio.sleep(0.1)
    return await wire.shown(id=answer["id"])


async def confirmed(wire, bot, route, ask, member=GM):
    assert ask["components"], text_of(ask)
    press = first_button(ask)
    return await to_the_end(wire, bot, f"press {route}", press=press, member=member)


async def _roll(wire, server, member):
    answer = await wire.slash("roll", dice="2d6", server=server, member=member)
    assert answer["message"] and not answer["private"], answer
    return answer["took"]


async def _watched(wire, bot, job):
    """Do a job while the neighbours roll, and sample the memory of the process that has it."""
    waits, peak, process = [], 0, psutil.Process(bot.pid)
    started, task = time.perf_counter(), asyncio.ensure_future(job)

    async def neighbour(server):
        for member in cycle(PLAYERS):
            waits.append(await _roll(wire, server, member))
            if (await asyncio.wait([task], timeout=0.1))[0]:
                return

    neighbours = asyncio.gather(*map(neighbour, NEIGHBOURS))
    while not (await asyncio.wait([task], timeout=0.02))[0]:
        peak = max(peak, process.memory_info().rss)
    seconds = time.perf_counter() - started
    await neighbours
    return task.result() | {
        "seconds": round(seconds, 1),
        "neighbour_worst_s": round(max(waits), 2),
        "neighbour_median_ms": round(median(waits) * 1000, 1),
        "peak_mib": round(max(peak, process.memory_info().rss) / 2**20),
    }


def _says(messages, words):
    assert any(words in text_of(each) for each in messages), list(map(text_of, messages))
    return {}


class _Jobs:
    def __init__(self, wire, bot, attach, files):
        self.wire, self.bot, self.attach, self.files = wire, bot, attach, files

    async def _upload(self, path):
        options = {"file": self.attach(path)}
        return await to_the_end(
            self.wire, self.bot, "/data import", command="data import", options=options
        )

    async def _confirm(self, command, route, member=GM, **options):
        ask = (await self.wire.slash(command, member=member, **options))["message"]
        return await confirmed(self.wire, self.bot, route, ask, member)

    async def do_import(self):
        for path in self.files:
            (ask,) = await self._upload(path)
        return _says(await confirmed(self.wire, self.bot, "data.import", ask), "Imported")

    async def do_export(self):
        cards = await to_the_end(self.wire, self.bot, "/data export", command="data export")
        sizes = (await self.wire.state())["exported"][-len(cards) :]
        return _says(cards, "hidden rolls") | {
            "files": len(cards),
            "mib": round(sum(sizes) / 2**20, 1),
        }

    async def do_foreign_file(self):
        path = self.wire.folder / "foreign.json"
        path.write_text('{"rows": [' + '{"a": [1, 2]}, ' * 2_000_000 + "0]}")
        return _says(await self._upload(path), "not a Tablerunner export")

    async def do_forget_me(self):
        """Of the GM, whose damage and chases run through all of the history."""
        return _says(await self._confirm("data forget-me", "data.forget"), "is erased")

    async def do_delete(self):
        return _says(await self._confirm("data delete", "data.delete"), "is deleted")

    async def do_prune(self):
        return _says(await self._confirm("data prune", "data.prune", days=0), "is dropped")


async def heavy_jobs(folder, database, steps, shards=1, jobs=JOBS, module="tests.wire.launch"):
    """Each job's figures on a server of so many steps, with a process for each shard."""
    fake = {"servers": 3, "shards": shards, "strict": False, "remembered": REMEMBERED}
    async with open_wire(folder, database, **fake) as wire, attachments(folder) as attach:
        bots = [
            await wire.start_bot(module=module, shard_count=shards, shard_ids=[n])
            for n in range(shards)
        ]
        files = history.write(await history.sample(wire), steps, folder)
        for server in NEIGHBOURS:
            await _roll(wire, server, GM)
        idle = round(psutil.Process(bots[0].pid).memory_info().rss / 2**20)
        work, figures = _Jobs(wire, bots[0], attach, files), {}
        for job in jobs:
            if job == "prune" and "delete" in figures:
                await _roll(wire, 0, GM)
                await work.do_import()
            figures[job] = await _watched(wire, bots[0], getattr(work, f"do_{job}")())
    worst = max(each["neighbour_worst_s"] for each in figures.values())
    return {"steps": steps, "neighbour_worst_s": worst, "idle_mib": idle, **figures}


async def main(steps, shards=1, database=""):
    with tempfile.TemporaryDirectory() as folder:
        database = database or f"sqlite:///{folder}/bot.db"
        print(json.dumps(await heavy_jobs(Path(folder), database, int(steps), int(shards))))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
