"""Reads the database. It batches cache misses from all servers into one query."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import orjson
from sqlalchemy import Executable, RowMapping, TextClause, text
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import metrics
from bot.store.compression import BODY, IN_HEX
from bot.store.engine import DATABASE_ERRORS, Unavailable
from bot.store.records import Ref, Row, WaitKey
from bot.store.writer import Writer

# So that a burst is answered as it loads, and not all at its end.
BATCH_SIZE = 50
# How many of a channel's latest waits are loaded.
LOADED_WAITS = 200

# How each database spells a JSON array's elements, an array, an array of rows, and a body.
_JSON = {
    "sqlite": {
        "each": "json_each(:{})",
        "at": "json_extract(value, '$[{}]')",
        "array": "json_array",
        "gather": "json_group_array",
        "body": f"CASE typeof(body) WHEN 'blob' THEN '{IN_HEX}' || hex(body) ELSE body END",
    },
    "postgresql": {
        "each": "json_array_elements(CAST(CAST(:{} AS TEXT) AS JSON))",
        "at": "value ->> {}",
        "array": "json_build_array",
        "gather": "json_agg",
        "body": "body",
    },
}
_PARTS = ("heads", "keyed", "named", "marks", "waits", "tickets")
_ENVELOPE = 'kind, r."key", rev, action, owner, channel, name, visibility, version'


def _query(dialect: str) -> TextClause:
    """Builds the batched query. Lists go in and out as JSON, so it serves any number of servers.

    It also makes the answer one row: sqlite3 waits to get the GIL back after each.
    """
    json = _JSON[dialect]
    at = json["at"].format
    guild, key = f"CAST({at(0)} AS BIGINT)", f"{at(1)} AS sought"

    def gathered(wanted: str, asked: str, columns: str, joined: str = "") -> str:
        each = f"(SELECT {guild} AS guild, {asked} FROM {json['each'].format(wanted)}) w"
        rows = f"{json['gather']}({json['array']}(w.guild, {columns}))"
        return f"(SELECT CAST({rows} AS TEXT) FROM {each} {joined})"

    head = "SELECT max(seq) FROM journal j WHERE j.guild = w.guild"
    size = "SELECT bytes FROM sizes s WHERE s.guild = w.guild"
    columns = f"{_ENVELOPE}, {json['body']}, message, campaign"
    ours = "CROSS JOIN records r WHERE r.guild = w.guild"
    named = f"{ours} AND r.name_key IS NOT NULL"
    beside = 'records o WHERE o.guild = r.guild AND o."key" = r."key" AND o.name_key IS NULL'
    last_touch = (
        "SELECT t.seq FROM touches t CROSS JOIN journal j "
        'WHERE t.guild = w.guild AND t.kind = w.kind AND t."key" = w.sought '
        "AND j.guild = t.guild AND j.seq = t.seq + 0 AND j.visibility = 'public' "
        "AND j.status IN ('stands', 'sealed') ORDER BY t.seq DESC LIMIT 1"
    )
    here = "waits x WHERE x.guild = w.guild AND x.channel = w.channel AND x.member >= 0"
    latest = f"SELECT x.seq FROM {here} AND x.seq >= w.step ORDER BY x.seq DESC"
    oldest = f"coalesce(({latest} LIMIT 1 OFFSET {LOADED_WAITS - 1}), w.step)"
    parts = {
        "heads": gathered("heads", key, f"({head}), ({size})"),
        "keyed": gathered("keyed", key, columns, f'{ours} AND r."key" = w.sought'),
        "named": gathered("named", key, columns, named),
        "accompanied": gathered(
            "named", key, 'r."key"', f"{named} AND EXISTS (SELECT 1 FROM {beside})"
        ),
        "marks": gathered("marks", f"{key}, {at(2)} AS kind", f"w.kind, w.sought, ({last_touch})"),
        "waits": gathered(
            "waits",
            f"CAST({at(1)} AS BIGINT) AS channel, CAST({at(2)} AS BIGINT) AS step",
            'x.channel, x.kind, x."key", x.member, x.seq',
            f"CROSS JOIN {here} AND x.seq >= {oldest}",
        ),
        "tickets": gathered(
            "tickets",
            f"CAST({at(1)} AS BIGINT) AS ticket",
            "w.ticket",
            "CROSS JOIN journal j WHERE j.guild = w.guild AND j.interaction = w.ticket",
        ),
    }
    return text("SELECT " + ", ".join(f"{part} AS {name}" for name, part in parts.items()))


@dataclass(slots=True)
class Loaded:
    """The rows that were loaded for one server, all as of its step `head`."""

    head: int = 0
    stored: int | None = None
    keyed: list[Row] = field(default_factory=list)
    named: list[Row] = field(default_factory=list)
    # The keys of those with a name, under which there is also something with none.
    accompanied: set[str] = field(default_factory=set)
    # For each thing, the latest standing public step to touch it, or 0.
    marks: dict[Ref, int] = field(default_factory=dict)
    # By channel, the step at which each wait began.
    waits: dict[int, dict[WaitKey, int]] = field(default_factory=dict)
    # Those of the tickets asked about that a step has had.
    tickets: set[int] = field(default_factory=set)


@dataclass(slots=True)
class _Request:
    guild: int
    # For each of `_PARTS` that is wanted, what follows the server in each of its entries.
    wanted: Mapping[str, Iterable[tuple[object, ...]]]
    met: asyncio.Future[Loaded]


class Reader:
    """A read that could see a message's id first waits for those that `writer` is holding back."""

    def __init__(self, engine: AsyncEngine, writer: Writer) -> None:
        self._engine, self._writer = engine, writer
        self._query = _query(engine.dialect.name)
        self._queue: list[_Request] = []
        self._reading: asyncio.Task[None] | None = None

    async def fetch(self, query: Executable) -> Sequence[RowMapping]:
        await self._writer.catch_up()
        return await self._fetch(query, {})

    async def _fetch(self, query: Executable, values: Mapping[str, Any]) -> Sequence[RowMapping]:
        metrics.counts["sql.read"] += 1
        try:
            async with self._engine.connect() as connection:
                return (await connection.execute(query, values)).mappings().all()
        except DATABASE_ERRORS as error:
            raise Unavailable(error) from error

    async def find(self, guild: int, keys: Collection[str] = (), *, named: bool = False) -> Loaded:
        """Loads a server's last step, its records under those keys, and all that are `named`."""
        # No record has any other key, and one would fail the query for every server in it.
        keyed = [(key,) for key in keys if key.isprintable()]
        await self._writer.catch_up(guild)
        return await self._ask(guild, heads=[()], keyed=keyed, named=[()] * named)

    async def find_marks(self, guild: int, refs: Collection[Ref]) -> dict[Ref, int]:
        """Loads the latest standing public step to touch each thing, or 0."""
        return (await self._ask(guild, marks=[(key, kind) for kind, key in refs])).marks

    async def find_waits(self, guild: int, channel: int, from_step: int) -> dict[WaitKey, int]:
        """Loads a channel's latest waits, from that step on, with the step at which each began."""
        return (await self._ask(guild, waits=[(channel, from_step)])).waits.get(channel, {})

    async def has_ticket(self, guild: int, ticket: int) -> bool:
        """Whether a step has had that ticket, which is usually its interaction's id."""
        return ticket in (await self._ask(guild, tickets=[(ticket,)])).tickets

    async def _ask(self, guild: int, **wanted: Iterable[tuple[object, ...]]) -> Loaded:
        need = _Request(guild, wanted, asyncio.get_running_loop().create_future())
        self._queue.append(need)
        if self._reading is None:
            self._reading = asyncio.create_task(self._drain())
        return await need.met

    async def close(self) -> None:
        if self._reading is not None:
            await asyncio.wait([self._reading])
        await self._engine.dispose()

    async def _drain(self) -> None:
        try:
            while self._queue:
                needs, self._queue = self._queue[:BATCH_SIZE], self._queue[BATCH_SIZE:]
                await self._answer(needs)
        finally:
            self._reading = None

    async def _answer(self, needs: list[_Request]) -> None:
        try:
            found = await self._query_batch(needs)
        except Exception as error:
            # Those behind would each wait out the same fault in turn.
            needs, self._queue = needs + self._queue, []
            for need in (need for need in needs if not need.met.cancelled()):
                need.met.set_exception(error)
        else:
            for need in (need for need in needs if not need.met.cancelled()):
                need.met.set_result(found[need.guild])

    async def _query_batch(self, needs: list[_Request]) -> dict[int, Loaded]:
        wanted = {
            part: {(need.guild, *each) for need in needs for each in need.wanted.get(part, ())}
            for part in _PARTS
        }
        lists = {name: orjson.dumps(list(each)).decode() for name, each in wanted.items()}
        (row,) = await self._fetch(self._query, lists)
        answer = {part: orjson.loads(rows or "[]") for part, rows in row.items()}
        found: dict[int, Loaded] = defaultdict(Loaded)
        for guild, head, stored in answer["heads"]:
            found[guild].head, found[guild].stored = head or 0, stored
        for guild, key in answer["accompanied"]:
            found[guild].accompanied.add(key)
        for part in ("keyed", "named"):
            for guild, *envelope, body, message, campaign in answer[part]:
                record = Row(*envelope)
                record.body, record.message, record.campaign = BODY.unpack(body), message, campaign
                getattr(found[guild], part).append(record)
        for guild, kind, key, seq in answer["marks"]:
            found[guild].marks[kind, key] = seq or 0
        for guild, channel, kind, key, member, seq in answer["waits"]:
            found[guild].waits.setdefault(channel, {})[kind, key, member] = seq
        for guild, ticket in answer["tickets"]:
            found[guild].tickets.add(ticket)
        return found
