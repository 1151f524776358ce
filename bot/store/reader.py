"""Reads the database. It batches cache misses from all servers into one query."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

import orjson
from sqlalchemy import Executable, RowMapping, TextClause, text
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.compression import BODY, IN_HEX
from bot.store.engine import DATABASE_ERRORS, Unavailable
from bot.store.records import Row

# So that a burst is answered as it loads, and not all at its end.
BATCH_SIZE = 50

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
_ENVELOPE = 'kind, r."key", rev, action, owner, channel, name, visibility, version'


def _query(dialect: str) -> TextClause:
    """Builds the batched query. Lists go in and out as JSON, so it serves any number of servers.

    It also makes the answer one row: sqlite3 waits to get the GIL back after each.
    """
    json = _JSON[dialect]
    guild, key = f"CAST({json['at'].format(0)} AS BIGINT)", json["at"].format(1)

    def gathered(wanted: str, columns: str, condition: str = "") -> str:
        asked = f"(SELECT {guild} AS guild, {key} AS sought FROM {json['each'].format(wanted)}) w"
        joined = f"CROSS JOIN records r WHERE r.guild = w.guild AND {condition}"
        rows = f"{json['gather']}({json['array']}(w.guild, {columns}))"
        return f"(SELECT CAST({rows} AS TEXT) FROM {asked} {condition and joined})"

    head = "SELECT max(seq) FROM journal j WHERE j.guild = w.guild"
    heads = gathered("heads", f"({head}), (SELECT bytes FROM sizes s WHERE s.guild = w.guild)")
    columns = f"{_ENVELOPE}, {json['body']}, message, campaign"
    keyed = gathered("keyed", columns, 'r."key" = w.sought')
    has_name = "r.name_key IS NOT NULL"
    named = gathered("named", columns, has_name)
    beside = 'records o WHERE o.guild = r.guild AND o."key" = r."key" AND o.name_key IS NULL'
    accompanied = gathered("named", 'r."key"', f"{has_name} AND EXISTS (SELECT 1 FROM {beside})")
    return text(
        f"SELECT {heads} AS heads, {keyed} AS keyed, {named} AS named, {accompanied} AS accompanied"
    )


@dataclass(slots=True)
class Loaded:
    """The rows that were loaded for one server, all as of its step `head`."""

    head: int = 0
    stored: int | None = None
    keyed: list[Row] = field(default_factory=list)
    named: list[Row] = field(default_factory=list)
    # The keys of those with a name, under which there is also something with none.
    accompanied: set[str] = field(default_factory=set)


@dataclass(slots=True)
class _Request:
    guild: int
    keys: Collection[str]
    named: bool
    met: asyncio.Future[Loaded]


class Reader:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._query = _query(engine.dialect.name)
        self._queue: list[_Request] = []
        self._reading: asyncio.Task[None] | None = None

    async def fetch(self, query: Executable, **values: Any) -> Sequence[RowMapping]:
        try:
            async with self._engine.connect() as connection:
                return (await connection.execute(query, values)).mappings().all()
        except DATABASE_ERRORS as error:
            raise Unavailable(error) from error

    async def find(self, guild: int, keys: Collection[str] = (), *, named: bool = False) -> Loaded:
        """Loads a server's last step, its records under those keys, and all that are `named`."""
        # No record has any other key, and one would fail the query for every server in it.
        keys = [key for key in keys if key.isprintable()]
        need = _Request(guild, keys, named, asyncio.get_running_loop().create_future())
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
        wanted: dict[str, set[object]] = {
            "heads": {(need.guild,) for need in needs},
            "keyed": {(need.guild, key) for need in needs for key in need.keys},
            "named": {(need.guild,) for need in needs if need.named},
        }
        lists = {name: orjson.dumps(list(each)).decode() for name, each in wanted.items()}
        (answer,) = await self.fetch(self._query, **lists)
        found: dict[int, Loaded] = defaultdict(Loaded)
        for guild, head, stored in orjson.loads(answer["heads"]):
            found[guild].head, found[guild].stored = head or 0, stored
        for guild, key in orjson.loads(answer["accompanied"] or "[]"):
            found[guild].accompanied.add(key)
        for part in ("keyed", "named"):
            for guild, *envelope, body, message, campaign in orjson.loads(answer[part] or "[]"):
                row = Row(*envelope)
                row.body, row.message, row.campaign = BODY.unpack(body), message, campaign
                getattr(found[guild], part).append(row)
        return found
