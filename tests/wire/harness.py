"""Starting the fake and the real bot as processes, and always stopping them."""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import aiohttp

from tests.wire.rest import TOKEN

ROOT = Path(__file__).parents[2]


async def eventually(check, patience=30):
    """What `check` returns, once that is true."""
    for _ in range(patience * 20):
        if found := await check():
            return found
        await asyncio.sleep(0.05)
    raise AssertionError("it never happened")


class Process:
    @classmethod
    async def start(cls, module, *arguments, root=ROOT):
        self = cls()
        self.lines = []
        self.process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-m",
            module,
            *map(str, arguments),
            cwd=root,
            env={key: value for key, value in os.environ.items() if key != "DISCORD_TOKEN"},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.pid, self._reading = self.process.pid, asyncio.create_task(self._read())
        return self

    async def _read(self):
        while chunk := await self.process.stdout.read(2**16):
            self.lines.append(chunk.decode(errors="replace"))

    @property
    def output(self):
        return "".join(self.lines)

    async def says(self, words):
        async def said():
            assert words in self.output or not self._reading.done(), self.output
            return words in self.output

        await eventually(said)

    async def ended(self):
        await asyncio.wait_for(self._reading, 60)
        return await self.process.wait()

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.ended()


class Wire:
    """The fake. Any method that it does not have here is called in its process."""

    def __init__(self, port, session, folder, database):
        self.port, self._session, self.folder, self.database = port, session, folder, database
        self.bots = []

    def __getattr__(self, method):
        return partial(self._call, method)

    async def _call(self, method, **arguments):
        url = f"http://127.0.0.1:{self.port}/control/{method}"
        async with self._session.post(url, json=arguments) as response:
            response.raise_for_status()
            return await response.json()

    async def slash(self, command, /, *, server=0, member=1, channel=None, **options):
        where = {"server": server, "member": member, "channel": channel}
        return await self.interact(command=command, options=options, **where)

    async def launch(self, *arguments, module="tests.wire.launch", root=ROOT, **config):
        """`root` is the checkout to run. A setting of None is left out of its config."""
        path = self.folder / f"config{len(self.bots)}.toml"
        settings = {"token": TOKEN, "database": self.database, "dice_emoji": False} | config
        path.write_text(
            "".join(f"{k} = {json.dumps(v)}\n" for k, v in settings.items() if v is not None)
        )
        arguments = (self.port, "--config", path, *arguments)
        self.bots.append(await Process.start(module, *arguments, root=root))
        return self.bots[-1]

    async def identified(self, times):
        async def reached():
            assert self.bots[-1].process.returncode is None, self.bots[-1].output
            return (await self.state())["identified"] >= times

        await eventually(reached)

    async def start_bot(self, **config):
        before = (await self.state())["identified"]
        bot = await self.launch(**config)
        await self.identified(before + 1)
        return bot


@asynccontextmanager
async def open_wire(folder, database, **settings):
    fake = await Process.start("tests.wire.fake", json.dumps(settings))
    wire = None
    try:
        await fake.says("\n")
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=900)) as session:
            wire = Wire(int(fake.output), session, folder, database)
            yield wire
            violations = (await wire.state())["violations"]
            assert not violations, violations
    except aiohttp.ClientResponseError as error:
        error.add_note(fake.output[-3000:])
        raise
    finally:
        for process in (*(wire.bots if wire else ()), fake):
            await process.kill()
    for bot in wire.bots:
        assert "secret-" not in bot.output, "a token was printed"
        assert "Traceback" not in bot.output, bot.output[-3000:]
