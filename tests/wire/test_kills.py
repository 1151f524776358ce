"""`kill -9` at random moments, with hits, attacks, deadlines and an import under way."""

import asyncio
import gzip
import json
import os
import random
import re
from collections import Counter

import pytest
from sqlalchemy import func, select, update

from bot.store.schema import EXPORTED, FENCE, chores, journal, records, touches, waits
from bot.store.store import Store
from tests.bench import history
from tests.bench.jobs import attachments
from tests.bench.load import TOUGH
from tests.released.logs import logged
from tests.wire import harness
from tests.wire.bustle import ATTACKS, CALLS, GUARD, HITS, IMPORTS
from tests.wire.forking import CAN_FORK, Forked
from tests.wire.payloads import first_button, guild_id, text_of
from tests.wire.test_races import CHECK, create

CALL = "lanerunner.contest"
KILLS = int(os.environ.get("KILLS", "1000"))


@pytest.fixture
async def store(wire, monkeypatch):
    if CAN_FORK:  # Even with --long, or a thousand starts would take an hour.
        monkeypatch.setattr(harness, "Process", Forked)
    store = Store(wire.database)
    yield store
    await store.close()


async def kill(wire):
    await wire.bots[-1].kill()
    assert "Traceback" not in (log := wire.bots.pop().output), log[-3000:]


class Audit:
    """Checks what one life of the bot left in the database, and counts what it saw."""

    def __init__(self, store):
        self.store, self.heads, self.seen = store, {}, Counter()
        self.open_calls = set()

    async def rows(self, table, server, *where):
        return await self.store.fetch(
            select(table).where(table.c.guild == guild_id(server), *where)
        )

    async def count(self, table, *where):
        query = select(func.count().label("n")).select_from(table).where(*where)
        return (await self.store.fetch(query))[0]["n"]

    async def whole_steps(self, server, answered):
        """The new steps and records. Each step has all of its rows, and each row its step."""
        head = self.heads.get(server, 0)
        steps = await self.rows(journal, server, journal.c.seq > head)
        written = await self.rows(records, server, records.c.rev > head)
        wrote = await self.rows(touches, server, touches.c.seq > head, touches.c.wrote)
        self.heads[server] = head + len(steps)
        assert sorted(step["seq"] for step in steps) == [*range(head + 1, self.heads[server] + 1)]
        assert {t["seq"] for t in wrote} == {s["seq"] for s in steps if s["before"] != "[]"}
        last = {(t["kind"], t["key"]): t["seq"] for t in sorted(wrote, key=lambda t: t["seq"])}
        assert last == {(row["kind"], row["key"]): row["rev"] for row in written}
        ours = {each["id"] for each in answered if each["guild"] == guild_id(server)}
        assert ours <= {step["interaction"] for step in steps}
        self.seen["answered"] += len(ours)
        return steps, written, wrote

    async def lost(self, server, name):
        (sheet,) = await self.rows(records, server, records.c.name_key == name.lower())
        return 999 - json.loads(sheet["body"])["current"].get("Vitality", 999)

    async def hits(self, answered):
        steps, written, _ = await self.whole_steps(HITS, answered)
        hits = sum("damage" in logged(step["summary"]) for step in steps)
        cards = sum(row["kind"] == "lanerunner.report" for row in written)
        assert hits == cards == await self.lost(HITS, "jin")
        self.seen["hits"] += hits

    async def attacks(self, answered):
        steps, written, _ = await self.whole_steps(ATTACKS, answered)
        told = [said for step in steps if "Rifle at Guard" in (said := logged(step["summary"]))]
        assert len(told) == sum(row["kind"] == "lanerunner.attack" for row in written)
        harm = re.findall(r"Loses (\d+) Vitality", "".join(told))
        assert sum(map(int, harm)) == await self.lost(ATTACKS, GUARD)
        self.seen["attacks"] += len(told)

    async def deadlines(self, answered):
        """Each call is still waiting, or its deadline has answered it just once."""
        steps, _, wrote = await self.whole_steps(CALLS, answered)
        made = [step for step in steps if step["member"] and step["card_kind"] == CALL]
        self.open_calls |= {step["card_key"] for step in made}
        timed_out = {step["seq"] for step in steps if not step["member"]}
        for touch in wrote:
            if touch["seq"] in timed_out and touch["kind"] == CALL:
                self.open_calls.remove(touch["key"])
                self.seen["deadlines"] += 1
        waiting = await self.rows(waits, CALLS, waits.c.member >= 0)
        assert {row["key"] for row in waiting} == self.open_calls

    async def imports(self, wholes):
        """Unless a job is to be carried on, the server holds all of one file and nothing else."""
        guild = guild_id(IMPORTS)
        fenced = await self.count(journal, journal.c.guild == guild, journal.c.seq == FENCE)
        if fenced or await self.count(chores):
            self.seen["kills in an import"] += 1
            return
        counts = [await self.count(table, table.c.guild == guild) for table in EXPORTED]
        assert counts in wholes
        self.seen[f"file {wholes.index(counts)}"] += 1


def whole(parsed, more=0):
    """The rows that a file holds, with `more` steps."""
    return [len(parsed["records"]), len(parsed["journal"]) + more, len(parsed["touches"])]


async def test_kill_9_loses_nothing_that_was_answered_and_halves_nothing(wire, store, long):
    chance = random.Random(9)
    await wire.start_bot(module="tests.wire.hasty")
    async with attachments(wire.folder) as attach:
        sample = await history.sample(wire, 20)
        files, wholes = [], [whole(sample)]
        for steps in (100, 200):
            (path,) = history.write(sample, steps, wire.folder)
            wholes.append(whole(json.loads(gzip.decompress(path.read_bytes())), more=1))
            files.append(attach(path.rename(path.with_name(f"{steps}.json.gz"))))
        await create(wire, HITS)
        await create(wire, CALLS)
        await wire.interact(command="pace", options={"deadline": 1}, server=CALLS, may_post=True)
        await wire.run(module="tests.bench.load", function="furnish", server=ATTACKS)
        audit = Audit(store)
        for life in range(KILLS if long else 3):
            await wire.slash("character set", server=HITS, stats=TOUGH)
            await wire.slash("character set", server=ATTACKS, name=GUARD, stats=TOUGH)
            old = first_button((await wire.slash("check", server=HITS, **CHECK))["message"])
            importing = {"files": chance.sample(files, 2), "confirmed": life % 3 == 1}
            await wire.run(module="tests.wire.bustle", function="start", **importing)
            await asyncio.sleep(0.5 * chance.random() ** 2)
            await kill(wire)
            answered = await wire.run(module="tests.wire.bustle", function="stop")
            for check in (audit.hits, audit.attacks, audit.deadlines):
                await check(answered)
            await audit.imports(wholes)
            await store.execute(
                update(waits).where(waits.c.guild == guild_id(CALLS)).values(due=1, deadline=1)
            )
            await wire.start_bot(module="tests.wire.hasty")
            pressed = await wire.interact(press=old, server=HITS)
            assert "19 rerolls left" in text_of(pressed["message"])
    print(dict(audit.seen))
    assert all(audit.seen[what] for what in ("answered", "hits", "attacks"))
    rarer = ("deadlines", "kills in an import", "file 1", "file 2")
    assert not long or all(audit.seen[what] for what in rarer)
