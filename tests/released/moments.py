"""Each step of the tours as a release took it, and the means to take it again in a later one.

A moment is one interaction, with what came of it. The database holds one server for each, numbered
from 1, as it stood just before. It is compressed, since the servers of one tour are much alike.
"""

import json
import lzma
import sqlite3
from contextlib import closing
from unittest.mock import patch

from simcord.backend.models import Message
from simcord.builders import ChannelHandle

from bot.store.maintenance.backup import back_up
from bot.store.schema import EXPORTED, staged
from tests.released import logs
from tests.support.sqlite import TABLES
from tests.support.table import Card
from tests.support.touring import Step, refusal, take_tour
from tests.tours import TOURS

EPHEMERAL = 64
# The stored fields that dice fill directly. They tell one die from another of the same size.
ROLLED = {"trail", "face", "faces", "scores", "stamina"}


def _rolled(value, inside=False):
    if isinstance(value, dict) and "@say" not in value:
        return [n for key in sorted(value) for n in _rolled(value[key], inside or key in ROLLED)]
    if isinstance(value, list):
        return [n for each in value for n in _rolled(each, inside)]
    return [value] if inside and type(value) is int else []


async def outcome(step):
    """Takes a step, and returns its answer and what a later release must do too."""
    table = step.member.table
    before, drawn = await table.state(), len(table.dice.drawn)
    answer = await step.take()
    after, dice = await table.state(), table.dice.drawn[drawn:]
    written = [row for ref, row in sorted(after.items()) if row != before.get(ref)]
    landed = [_rolled(json.loads(row["body"])) for row in written] if dice else []
    return answer, {
        "answer": "refusal" if refusal(answer) else "card" if isinstance(answer, Card) else "form",
        "writes": before != after,
        "dice": " ".join(f"{sides}:{face}" for sides, face in dice),
        "landed": [numbers for numbers in landed if numbers],
    }


def _interaction(step):
    table, member = step.member.table, step.member
    where = step.card.channel_id if step.card else (step.at or table.channel).id
    channel = table.env.backend.get_channel(where)
    roles = table.env.backend.get_guild(table.guild.id).members[member.id].role_ids
    return {
        "member": member.id,
        "name": member.actor.name,
        "manager": table.manager.id in roles,
        "roles": [role for role in roles if role != table.manager.id],
        "channel": channel.id,
        "thread_of": channel.parent_id if channel.thread_metadata else None,
        "message": step.card and step.card.id,
        "private": bool(step.card and step.card.private),
        **{key: getattr(step, key) for key in ("command", "custom_id", "values", "form", "typed")},
    }


def _with_its_import(*servers):
    """Those ids, and the ones under which an import's rows wait."""
    return [servers, tuple(map(staged, servers))]


async def record(table, live, folder):
    """Takes every tour. `live` is the file of the table's database."""
    moments, ends, kept = [], {}, live.with_name("moments.db")
    back_up(live, kept)
    await table.env.advance_time(60)  # Past the ids that any simulator starts with.

    async def keep(step):
        if not all(isinstance(value, str | int | float) for value in step.typed.values()):
            return await step.take()  # A file, a member or a role.
        number, interaction = len(moments) + 1, _interaction(step)
        for each in TABLES:
            columns = ", ".join("?" if c.name == "guild" else f'"{c.name}"' for c in each.c)
            names = ", ".join(f'"{c.name}"' for c in each.c)
            rows = f"SELECT {columns} FROM live.{each.name} WHERE guild = ?"
            insert = f"INSERT INTO {each.name} ({names}) {rows}"
            copy.executemany(insert, _with_its_import(number, guild))
        answer, result = await outcome(step)
        moments.append({"server": number, "tour": name, **interaction, "outcome": result})
        return answer

    with closing(sqlite3.connect(kept, isolation_level=None)) as copy:
        copy.execute("ATTACH ? AS live", (str(live),))
        for name in TOURS:
            fresh = await table.elsewhere()
            guild = fresh.guild.id
            await take_tour(TOURS[name], fresh, keep)
            await keep(Step(fresh.gm, "log show"))  # For the server as the tour left it.
            ends[len(moments)] = await logs.log_of(table.env.bot.store, guild)
    logs.keep(folder, ends)
    (folder / "moments.sqlite3.xz").write_bytes(lzma.compress(kept.read_bytes()))
    lines = (json.dumps(moment, ensure_ascii=False) + "\n" for moment in moments)
    (folder / "moments.jsonl").write_text("".join(lines), "utf-8")
    return moments


def read(folder):
    """Returns a release's moments."""
    return [json.loads(line) for line in (folder / "moments.jsonl").read_text("utf-8").splitlines()]


def unpack(folder, database, wanted):
    """Unpacks the servers of those moments to a file. Any others would only be migrated."""
    database.write_bytes(lzma.decompress((folder / "moments.sqlite3.xz").read_bytes()))
    servers = ", ".join(str(moment["server"]) for moment in wanted)
    with closing(sqlite3.connect(database)) as sql, sql:
        for each in EXPORTED:
            sql.execute(f"DELETE FROM {each} WHERE abs(guild) NOT IN ({servers})")


class Stage:
    """A table on a released database, which gives its members and channels their old ids."""

    def __init__(self, table, sql):
        self.table, self.sql, self.made = table, sql, {}

    def _as_of_old(self, id, make):
        if id not in self.made:
            backend = self.table.env.backend
            ids, snowflake = [id], backend.snowflake
            with patch.object(backend, "snowflake", lambda: ids.pop() if ids else snowflake()):
                self.made[id] = make()
        return self.made[id]

    def channel(self, id, thread_of=None):
        env, guild = self.table.env, self.table.guild
        if not thread_of:
            return self._as_of_old(id, lambda: guild.create_text_channel("old"))
        parent, owner = self.channel(thread_of), self.table.gm
        thread = self._as_of_old(id, lambda: env.backend.create_thread(parent.id, "old", owner.id))
        return ChannelHandle(env, guild, thread)

    async def step(self, moment):
        """Brings a moment's server to the table, and returns the step that was taken there."""
        table, guild = self.table, self.table.guild
        roles = [self._as_of_old(id, lambda: guild.create_role("Old")) for id in moment["roles"]]
        roles += [table.manager] * moment["manager"]
        member = self._as_of_old(moment["member"], lambda: table.seat(moment["name"], *roles))
        channel = self.channel(moment["channel"], moment.get("thread_of"))
        await table.env.settle()
        self._move_in(moment["server"])
        posted, card = table.env.backend.messages[channel.id], None
        posted.clear()
        if id := moment["message"]:
            backend, flags = table.env.backend, EPHEMERAL * moment["private"]
            posted[id] = Message(
                id, channel.id, backend.bot_user.id, "Old", backend.now_iso(), flags=flags
            )
            card = Card(table.env, posted[id])
        asked = {key: moment[key] for key in ("command", "custom_id", "values", "form", "typed")}
        return Step(member, card=card, at=channel, **asked)

    def _move_in(self, server):
        guild = self.table.guild.id
        with self.sql:
            for each in TABLES:
                self.sql.executemany(f"DELETE FROM {each} WHERE guild = ?", _with_its_import(guild))
                move = f"UPDATE {each} SET guild = ? WHERE guild = ?"
                self.sql.executemany(move, _with_its_import(guild, server))
        self.table.drop_cache()
