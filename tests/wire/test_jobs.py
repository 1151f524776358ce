"""Jobs that take many transactions: what members see meanwhile, and after a kill."""

import asyncio
import random
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import func, select

from bot.store.schema import EXPORTED, FENCE, chores, journal, staged
from bot.store.store import Store
from tests.bench import history
from tests.bench.jobs import attachments, confirmed, to_the_end
from tests.wire.harness import eventually
from tests.wire.payloads import buttons_of, first_button, guild_id, text_of

GUILD = guild_id(0)


class Moving:
    """A server with a little history, and a file with much more."""

    def __init__(self, wire, store, file):
        self.wire, self.store = wire, store
        self.upload = {"command": "data import", "options": {"file": file}}

    async def count(self, table, *where):
        query = select(func.count().label("n")).select_from(table).where(*where)
        return (await self.store.fetch(query))[0]["n"]

    async def rows(self, guild=GUILD):
        return [await self.count(table, table.c.guild == guild) for table in EXPORTED]

    async def fenced(self):
        return await self.count(journal, journal.c.seq == FENCE)

    async def fenced_or_empty(self):
        """A deletion can come and go between two looks."""
        return await self.fenced() or not any(await self.rows())

    async def staging(self):
        return any(await self.rows(staged(GUILD)))

    async def ask(self):
        (ask,) = await to_the_end(self.wire, self.wire.bots[-1], "/data import", **self.upload)
        return ask

    async def asked(self, command):
        """Its question. A job holds its server for a moment after its last write."""

        async def question():
            message = (await self.wire.slash(command))["message"]
            return buttons_of(message) and message

        return await eventually(question)

    async def start(self, ask):
        press = first_button(ask)
        return await self.wire.interact(press=press, patience=0)

    async def restart(self):
        await self.wire.bots[-1].kill()
        await self.wire.start_bot()

    async def settled(self):
        return not await self.fenced() and not await self.count(chores)


@asynccontextmanager
async def moving(wire, steps):
    await wire.start_bot()
    (path,) = history.write(await history.sample(wire, 40), steps, wire.folder)
    store = Store(wire.database)
    try:
        async with attachments(wire.folder) as attach:
            yield Moving(wire, store, attach(path))
    finally:
        await store.close()


async def test_each_job_is_all_or_nothing_across_a_kill(wire):
    async with moving(wire, 3000) as move:
        old = await move.rows()
        await wire.interact(**move.upload, patience=0)
        await eventually(move.staging)
        await move.restart()
        assert await move.rows() == old

        ask = await move.ask()
        records, steps, touches = await move.rows(staged(GUILD))
        await move.start(ask)
        await eventually(move.fenced)
        await move.restart()
        await eventually(move.settled)
        assert await move.rows() == [records, steps + 1, touches] and not await move.staging()

        await move.start(await move.asked("data forget-me"))
        await eventually(move.fenced)
        await move.restart()
        await eventually(move.settled)
        assert not await move.count(journal, journal.c.member == 1)
        assert await move.count(journal, journal.c.member == 2)

        await move.start(await move.asked("data delete"))
        await eventually(move.fenced_or_empty)
        await move.restart()
        await eventually(move.settled)
        assert await move.rows() == [0, 0, 0]


@pytest.mark.long
async def test_an_import_is_whole_or_absent_whenever_it_is_killed(wire):
    chance = random.Random(1)
    async with moving(wire, 3000) as move:
        ask = await move.ask()
        records, steps, touches = await move.rows(staged(GUILD))
        await confirmed(wire, wire.bots[-1], "data.import", ask)
        for _ in range(30):
            await wire.slash("roll", dice="d6")
            old = await move.rows()
            if chance.random() < 0.3:
                await wire.interact(**move.upload, patience=0)
                await asyncio.sleep(chance.uniform(0, 2))
            else:
                await move.start(await move.ask())
                await asyncio.sleep(chance.uniform(0, 0.8))
            await move.restart()
            await eventually(move.settled)
            assert await move.rows() in (old, [records, steps + 1, touches])


async def test_a_long_job_says_so_to_its_member_and_to_its_server_alone(wire):
    async with moving(wire, 15_000) as move:
        notice = await wire.interact(**move.upload)
        assert notice["private"] and "An import is under way" in text_of(notice["message"])
        own, other = [await wire.slash("roll", dice="d6", server=n, member=2) for n in (0, 1)]
        assert own["private"] and "under way, so nothing was done" in text_of(own["message"])
        assert not other["private"]
