"""Stages an import: its rows wait under another server id until all of its parts are in.

The tables' own keys find what is there twice. A server has one import waiting at most, and each of
its parts has a receipt among the importer's drafts.
"""

import json
import time
from collections import Counter
from collections.abc import AsyncIterator
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Table, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import drafts, schema
from bot.store.cache import ServerCache
from bot.store.jobs import batches, finish, marking, runner, scratch, slices
from bot.store.privacy import delete_server
from bot.store.records import Kinds, Row
from bot.store.schema import EXPORTED, FENCE, journal, records, staged
from bot.store.store import Store
from bot.store.transfer import file_format, import_files
from bot.store.transfer.import_files import Batch, Upload
from bot.store.unit import Actor, Unit
from bot.store.writer import Conflict, Write, Writer
from rules.errors import Refusal
from rules.text import say

_RECEIPT = f"{drafts.IMPORT}staged."
_TWICE = say("That export is damaged: it holds the same entry or name twice.")
_REWRITTEN = 100
_IS_RECEIPT = schema.drafts.c.key.startswith(_RECEIPT)


class _Receipt(NamedTuple):
    """What is noted of a staged part."""

    digest: str
    records: int
    version: int = 2


async def is_empty(server: ServerCache) -> bool:
    """Whether nothing has ever been done on the server."""
    return not await server.stored_head()


async def _receipts(store: Store, actor: Actor, export: str) -> dict[int, _Receipt]:
    """Returns each staged part's receipt, or nothing if one broke off."""
    found = await drafts.read_by_prefix(store, actor, f"{_RECEIPT}{export}.")
    whole = found.items() if all(found.values()) else ()
    return {int(n): _Receipt(*json.loads(body)) for n, body in whole}


async def missing_parts(store: Store, actor: Actor, export: str, parts: int) -> list[int]:
    """Returns the numbers of the parts that are still to come."""
    receipts = await _receipts(store, actor, export)
    return [number for number in range(1, parts + 1) if number not in receipts]


async def discard(writer: Writer, guild: int) -> None:
    """Deletes whatever import is staged. The caller holds the server's lock."""
    drop = delete(schema.drafts).where(schema.drafts.c.guild == guild, _IS_RECEIPT)
    await writer.commit(Write(statements=[drop]))
    for operation, name in delete_server.CLEAR_IMPORT:
        while await runner.run_transaction(writer, partial(operation, guild=guild, name=name)):
            pass


async def add(writer: Writer, guild: int, batches: AsyncIterator[Batch]) -> None:
    """Writes rows under this server's staging id, whatever server the file came from."""
    try:
        async for table, rows in batches:
            for row in rows:
                row["guild"] = staged(guild)
            write, began = Write(), time.monotonic()
            getattr(write, "steps" if table == journal.name else table).extend(rows)
            await writer.commit(write)
            await runner.pause_for_others(began)
    except Conflict:
        await discard(writer, guild)
        raise Refusal(_TWICE) from None


async def stage_part(store: Store, actor: Actor, upload: Upload) -> None:
    """Stages one file. Another export's, or a changed copy of a staged one, starts afresh."""
    part = upload.part
    key = f"{_RECEIPT}{part.export}.{part.part}"
    receipts = await _receipts(store, actor, part.export)
    known = receipts.get(part.part)
    if not known or known.digest != upload.digest:
        if known or not receipts:
            await discard(store.writer, actor.guild)
        await drafts.save(store, actor, key, "")
        await add(store.writer, actor.guild, upload.batches())
        receipt = _Receipt(upload.digest, upload.kinds.total(), part.version)
        await drafts.save(store, actor, key, json.dumps(receipt))
    # They must all expire together, since nothing tells one part's rows from another's.
    renew = update(schema.drafts).where(schema.drafts.c.guild == actor.guild, _IS_RECEIPT)
    await store.execute(renew.values(at=actor.at))


async def stage_old_drafts(store: Store, actor: Actor, export: str, kinds: Kinds) -> None:
    """Stages the parts that the first release stored as whole files among the drafts."""
    for key in await drafts.keys(store, actor):
        if key.startswith(f"{drafts.IMPORT}{export}."):
            text = await drafts.read(store, actor, key) or ""
            async with import_files.read_upload(text.encode(), kinds) as upload:
                await stage_part(store, actor, upload)
            await drafts.drop(store, actor, [key])


async def rows(server: ServerCache) -> AsyncIterator[Row]:
    """Yields the staged records, except deleted ones."""
    living = records.c.body.is_not(None)
    async for some in slices.read_slices(server, records, living, guild=staged(server.guild)):
        for row in some:
            yield Row(**row)


async def _count(server: ServerCache, kinds: Kinds, expected: int) -> Counter[str]:
    """Counts the staged records by kind. Too few means that one came twice, which is refused."""
    by = (records.c.kind, records.c.campaign)
    query = select(*by, func.count().label("rows"), func.count(records.c.body).label("living"))
    found = await server.fetch(query.where(records.c.guild == staged(server.guild)).group_by(*by))
    if sum(row["rows"] for row in found) != expected:
        raise Refusal(_TWICE)
    counts = Counter[str]()
    for row in found:
        kind = kinds.get(row["kind"])
        if kind and 0 < kind.limit < row["living"]:
            raise Refusal(
                "That export has more than {n} {things}.",
                n=kind.limit,
                things=kind.noun(kind.limit),
            )
        counts[row["kind"]] += row["living"]
    return counts


async def _mark_history(server: ServerCache, writer: Writer) -> None:
    """Marks the names and notes in a staged import of prose."""
    guild = staged(server.guild)

    async def store(table: Table, changed: list[dict[str, Any]], at: AsyncConnection) -> bool:
        await at.execute(marking.rewrite(table), [row | {"at_guild": guild} for row in changed])
        return True

    async with scratch.opened(marking.TABLES, import_files.NO_ROOM) as working:
        for table, take in marking.Marker(working).passes():
            async for rows in slices.read_slices(server, table, guild=guild):
                changed = await slices.in_thread(take, rows)
                for some in slices.chunks(changed or (), _REWRITTEN):
                    await runner.run_transaction(writer, partial(store, table, some))


async def replace_server(unit: Unit, store: Store, kinds: Kinds, export: str) -> Counter[str]:
    """Replaces the server's data with the staged import. Returns the counts by kind."""
    server, guild, writer = unit.server, unit.actor.guild, store.writer
    receipts = (await _receipts(store, unit.actor, export)).values()
    try:
        counts = await _count(server, kinds, sum(receipt.records for receipt in receipts))
        if any(receipt.version < file_format.MESSAGES_SINCE for receipt in receipts):
            # Marking cannot be done twice, so if it is cut short the files must be staged afresh.
            await drafts.save(store, unit.actor, f"{_RECEIPT}{export}.0", "")
            await _mark_history(server, writer)
    except Refusal:
        await discard(writer, guild)
        raise
    head = select(func.max(journal.c.seq).label("seq")).where(journal.c.guild == staged(guild))
    seq = max(unit.seq, ((await server.fetch(head))[0]["seq"] or 0) + 1)
    plan: list[runner.Task] = [
        *delete_server.CLEAR_HISTORY,
        (
            batches.add_step,
            finish.sealed_step(unit.actor, seq, say("The server's data was imported")),
        ),
        *((batches.move_in, table.name) for table in EXPORTED),
        (batches.mark_unindexed,),
    ]
    await runner.run(writer, server, plan, [drafts.drop_imports(guild)])
    unit.rewrote = True
    return counts


async def servers_with_imports(store: Store) -> set[int]:
    """Returns the servers that have staged rows."""
    queries = (select(t.c.guild).where(t.c.guild < 0).distinct() for t in EXPORTED)
    return {staged(row["guild"]) for query in queries for row in await store.fetch(query)}


async def discard_abandoned(store: Store, guild: int) -> None:
    """Deletes a staged import that has expired, or that a kill cut short."""
    receipts = select(schema.drafts.c.body).where(schema.drafts.c.guild == guild, _IS_RECEIPT)
    async with store.locked(guild) as server:
        found = [row["body"] for row in await store.fetch(receipts)]
        if not (found and all(found)) and await server.stored_head() != FENCE:
            await discard(store.writer, guild)
