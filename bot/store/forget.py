"""Erasing one member: their records, and every action that is theirs or about them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Select, Table, and_, delete, func, or_, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import drafts, erase
from bot.store.journal import TOUCHED
from bot.store.records import IMAGE, Kind, Ref, Row
from bot.store.schema import drafts as drafts_table
from bot.store.schema import journal, records, touches
from bot.store.store import Store
from bot.store.unit import MEMBER, Unit

T = TypeVar("T")
Kinds = Mapping[str, Kind[Any]]

_CHUNK = 400


def _chunks(values: Collection[T]) -> Iterator[list[T]]:
    listed = list(values)
    return (listed[at : at + _CHUNK] for at in range(0, len(listed), _CHUNK))


def _among(table: Table, refs: list[Ref]) -> ColumnElement[bool]:
    """SQLite needs the first two terms to use its index."""
    kinds, keys = map(set, zip(*refs, strict=True))
    exactly = tuple_(table.c.kind, table.c.key).in_(refs)
    return and_(table.c.kind.in_(kinds), table.c.key.in_(keys), exactly)


def _theirs(guild: int, member: int) -> Select[int]:
    about = select(touches.c.seq).where(
        touches.c.guild == guild, touches.c.kind == MEMBER, touches.c.key == str(member)
    )
    involved = or_(journal.c.member == member, journal.c.owner == member, journal.c.seq.in_(about))
    return select(journal.c.action).where(journal.c.guild == guild, involved).correlate(None)


async def member_data(store: Store, unit: Unit, kinds: Kinds) -> None:
    """All the reading comes first, since every server waits while the writer is held."""
    guild, member, fetch = unit.actor.guild, unit.actor.user, unit.server.fetch
    actions = {row["action"] for row in await fetch(_theirs(guild, member))}
    owned = select(records.c.kind, records.c.key).where(
        records.c.guild == guild, records.c.owner == member
    )
    refs = {(row["kind"], row["key"]) for row in await fetch(owned)}
    written = await _written(unit)
    quoting, sealed = await _bystanders(unit, written, actions, kinds)
    own_drafts = delete(drafts_table).where(
        drafts_table.c.guild == guild, drafts_table.c.member == member
    )
    try:
        async with store.writer.transaction() as connection:
            # An import that is waiting holds them too.
            for statement in (own_drafts, drafts.drop_imports(guild)):
                await connection.execute(statement)
            if actions or refs:
                # If another process has written since the reading, this collides.
                nobody = replace(unit.actor, user=0, name="", channel=0, room=0)
                await connection.execute(
                    erase.closing_step(nobody, unit.seq, "A member's data was erased")
                )
                await _forget_actions(connection, guild, actions | quoting, sealed - quoting)
                for some in _chunks(refs | written.keys()):
                    await _forget_records(connection, guild, member, some, kinds)
    finally:
        unit.server.reset()
    unit.rewrote = True
    await erase.scrub(store)


async def _written(unit: Unit) -> dict[Ref, int]:
    """The records that the member's actions wrote, each with the last step that did."""
    guild = unit.actor.guild
    query = (
        select(touches.c.kind, touches.c.key, func.max(touches.c.seq).label("last"))
        .select_from(TOUCHED)
        .where(touches.c.guild == guild, touches.c.wrote)
        # The `+ 0` keeps SQLite off an index that would make this quadratic.
        .where((journal.c.action + 0).in_(_theirs(guild, unit.actor.user)))
        .group_by(touches.c.kind, touches.c.key)
    )
    return {(row["kind"], row["key"]): row["last"] for row in await unit.server.fetch(query)}


async def _bystanders(
    unit: Unit, written: Mapping[Ref, int], erased: set[int], kinds: Kinds
) -> tuple[set[int], set[int]]:
    """Other actions on those records: undos, which quote what they undid, and those to seal."""
    writes = (
        select(touches.c.kind, touches.c.key, touches.c.seq, journal.c.action, journal.c.status)
        .select_from(TOUCHED)
        .where(touches.c.guild == unit.actor.guild, touches.c.wrote)
    )
    quoting, sealed = set(), set()
    for some in _chunks(written):
        for row in await unit.server.fetch(writes.where(_among(touches, some))):
            last, kind = written[row["kind"], row["key"]], kinds.get(row["kind"])
            if row["action"] in erased:
                continue
            if row["status"] == "undo":
                quoting.add(row["action"])
            # Undoing an earlier action would wipe out the erased one's effect. A later one keeps
            # an old copy, which matters only if it is of a kind that names members.
            elif row["seq"] < last or kind is None or kind.forget:
                sealed.add(row["action"])
    return quoting, sealed


async def _forget_actions(
    connection: AsyncConnection, guild: int, erased: set[int], sealed: set[int]
) -> None:
    here = journal.c.guild == guild
    for chunk in _chunks(sealed):
        chosen = update(journal).where(here, journal.c.action.in_(chunk))
        await connection.execute(chosen.values(before="[]"))
        await connection.execute(chosen.where(journal.c.status == "stands").values(status="sealed"))
    for chunk in _chunks(erased):
        await connection.execute(delete(journal).where(here, journal.c.action.in_(chunk)))
    remaining = select(journal.c.seq).where(here, journal.c.seq == touches.c.seq).exists()
    await connection.execute(delete(touches).where(touches.c.guild == guild, ~remaining))


async def _forget_records(
    connection: AsyncConnection, guild: int, member: int, refs: list[Ref], kinds: Kinds
) -> None:
    here, key = records.c.guild == guild, tuple_(records.c.kind, records.c.key)
    found = await connection.execute(
        select(*(records.c[name] for name in IMAGE)).where(here, _among(records, refs))
    )
    doomed = []
    for row in (Row(**each) for each in found.mappings().all()):
        kind = kinds.get(row.kind)
        record = row.read(kind) if kind else None
        if kind and record and kind.forget and (kept := kind.forget(record.value, member)):
            owner = 0 if row.owner == member else row.owner
            change = update(records).where(here, key == tuple_(*row.ref))
            await connection.execute(
                change.values(body=kind.dump(kept), version=kind.version, owner=owner)
            )
        # Of a game that is not loaded, only what has a name is known to be free of them.
        elif row.owner == member or row.body is None or (kind.forget if kind else not row.name):
            doomed.append(row.ref)
    if doomed:
        await connection.execute(delete(records).where(here, _among(records, doomed)))
