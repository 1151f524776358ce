"""Finds the steps and records that may mention a member, by following what their steps touched."""

import json
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Column, RowMapping, Select, Text, or_, select, type_coerce

from bot.store import belongings
from bot.store.cache import ServerCache
from bot.store.jobs.slices import among, by_kind, chunks, in_thread, key_of, read_pages
from bot.store.privacy.scratch import Scratch, not_in
from bot.store.privacy.trail import CITATION, Trail
from bot.store.records import IMAGE
from bot.store.schema import journal, records, touches
from bot.store.unit import MEMBER

T = TypeVar("T")
Taker = Callable[[Sequence[Sequence[Any]]], None]

# These leave values packed.
_STEPS = select(
    *journal.c["seq", "action", "member", "member_name", "owner", "status", "summary"],
    type_coerce(journal.c.before, Text),
)
_ROWS = select(*(type_coerce(c, Text) if c is records.c.body else c for c in records.c[IMAGE]))

_INVOLVED = """
INSERT INTO actions SELECT DISTINCT action, 1 FROM outline
WHERE concerns_them OR seq IN (SELECT seq FROM touches WHERE kind = ? AND key = ?)
"""
_WRITTEN = """
INSERT OR REPLACE INTO followed
SELECT kind, key, max(seq) FROM touches WHERE wrote AND seq IN (SELECT seq FROM steps)
GROUP BY kind, key
"""
_USES = "FROM followed CROSS JOIN touches USING (kind, key) CROSS JOIN outline USING (seq)"
# Undoing one of these would wipe out what an involved action wrote later.
_OVERTAKEN = f"INSERT OR IGNORE INTO sealed SELECT action {_USES} WHERE wrote AND seq < last"
_IN_TRAIL = "SELECT 1 FROM outline CROSS JOIN actions USING (action) WHERE seq = ?"
_NOT_APART = not_in("apart", "followed")
_AROUND = f"INSERT OR IGNORE INTO actions SELECT action, 0 {_USES} WHERE {_NOT_APART}"
# The actions that made a card from another of its kind, as Again does, however many times over.
_REPEATS = """
WITH RECURSIVE repeats (kind, key, seq) AS (
    SELECT kind, key, 0 FROM followed WHERE kind NOT IN (SELECT value FROM json_each(?))
    UNION
    SELECT made.kind, made.key, made.seq FROM repeats CROSS JOIN touches used USING (kind, key)
    CROSS JOIN touches made ON made.seq = used.seq AND made.wrote AND made.kind = used.kind
    WHERE NOT used.wrote
)
INSERT OR IGNORE INTO actions SELECT action, 0 FROM repeats CROSS JOIN outline USING (seq)
"""


async def find_trail(server: ServerCache, member: int, scratch: Scratch) -> Trail:
    trail = Trail(scratch, member, await server.named())
    await _outline(server, trail)
    await in_thread(scratch.run, _INVOLVED, MEMBER, str(member))
    await _read_steps(server, trail, involved=True)
    await _follow_owned(server, trail)
    await in_thread(_add_neighbours, trail)
    await _add_undos(server, scratch)
    await _read_steps(server, trail, involved=False)
    await in_thread(scratch.run, _WRITTEN)
    here = _ROWS.where(records.c.guild == server.guild)
    async for some in _each(by_kind(scratch.run("SELECT kind, key FROM followed ORDER BY 1, 2"))):
        await _hand(await server.fetch(here.where(among(records, *some))), trail.add_rows)
    return trail


async def _each(items: Iterator[T]) -> AsyncIterator[T]:
    while item := await in_thread(next, items, None):
        yield item


async def _hand(rows: Sequence[RowMapping], take: Taker) -> None:
    await in_thread(lambda: take([tuple(row.values()) for row in rows]))


async def _copy(
    server: ServerCache, query: Select[*tuple[Any, ...]], key: list[Column[Any]], take: Taker
) -> None:
    async for rows in read_pages(server, query.where(key[0].table.c.guild == server.guild), *key):
        await _hand(rows, take)


async def _outline(server: ServerCache, trail: Trail) -> None:
    """Copies every step's number and touches, since no index leads from a step to its touches."""
    theirs = or_(journal.c.member == trail.member, journal.c.owner == trail.member)
    steps = select(journal.c.seq, journal.c.action, theirs.label("theirs"))
    await _copy(server, steps, key_of(journal), partial(trail.scratch.add, "outline"))
    marks = select(*key_of(touches), touches.c.wrote)
    await _copy(server, marks, key_of(touches), partial(trail.scratch.add, "touches"))


async def _read_steps(server: ServerCache, trail: Trail, *, involved: bool) -> None:
    actions = trail.scratch.column("SELECT action FROM actions WHERE involved = ?", involved)
    async for some in _each(chunks(actions)):
        chosen = _STEPS.where(journal.c.guild == server.guild, journal.c.action.in_(some))
        await _hand(await server.fetch(chosen), trail.add_steps)


async def _follow_owned(server: ServerCache, trail: Trail) -> None:
    """Adds the member's records, and the belongings of any character who has been theirs."""
    keys, add = {key for _, key in trail.once_owned}, partial(trail.scratch.add, "followed")
    query = select(records.c.kind, records.c.key, records.c.rev * 0)
    # No step may be left to lead to a card that has outlived a pruning.
    made = (journal.c.guild == server.guild, journal.c.seq == records.c.action)
    pruned = ~select(journal.c.seq).where(*made, journal.c.status != "sealed").exists()
    ways = (records.c.owner == trail.member, pruned & (records.c.name == ""))
    for way in (*ways, *map(records.c.key.in_, chunks(keys))):
        await _copy(server, query.where(way), key_of(records), add)
    held = [ref for ref, row in trail.named.items() if belongings.holder(row) in keys]
    trail.once_in.update(held)
    add((*ref, 0) for ref in held)


def _add_neighbours(trail: Trail) -> None:
    """Adds the other actions on records that they own, or that one of their steps wrote."""
    scratch = trail.scratch
    scratch.run(_WRITTEN)
    scratch.run(_OVERTAKEN)
    # Such as a character whom the member once hit, whose other history is not about them.
    scratch.add("apart", trail.named.keys() - trail.once_owned - trail.once_in)
    scratch.run(_AROUND)
    named = {kind for kind, _ in (*trail.named, *trail.once_owned)}
    scratch.run(_REPEATS, json.dumps(sorted(named)))


async def _add_undos(server: ServerCache, scratch: Scratch) -> None:
    """Adds the undos of those actions, by the action numbers that their log lines quote."""

    def quotes(summary: str) -> bool:
        cited = map(int, CITATION.findall(summary))
        return any(scratch.has(_IN_TRAIL, n) for n in cited)

    def take(undos: Sequence[Sequence[Any]]) -> None:
        scratch.add("actions", [(action, 0) for _, action, summary in undos if quotes(summary)])

    undos = select(*journal.c["seq", "action", "summary"]).where(journal.c.status == "undo")
    await _copy(server, undos, key_of(journal), take)
