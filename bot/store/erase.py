"""Really deleting: a server's data, or one member's, journal included."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from sqlalchemy import Executable, and_, delete, insert, or_, select, text, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.engine import Unavailable, sqlite_path
from bot.store.records import IMAGE, Kind, Ref, Row
from bot.store.schema import departures, drafts, journal, records, touches
from bot.store.server import Server
from bot.store.store import Store
from bot.store.unit import MEMBER, Actor, Unit

T = TypeVar("T")

_TOUCHED = touches.join(
    journal, and_(touches.c.guild == journal.c.guild, touches.c.seq == journal.c.seq)
)
_CHUNK = 400


def everything(guild: int) -> list[Executable]:
    return [delete(table).where(table.c.guild == guild) for table in (records, journal, touches)]


def closing_step(actor: Actor, seq: int, summary: str) -> Executable:
    """Marks a change that bypassed the journal, so that every cache sees that it is out of date."""
    texts = dict.fromkeys(("dice", "card_kind", "card_key"), "")
    return insert(journal).values(
        guild=actor.guild,
        seq=seq,
        action=seq,
        interaction=actor.interaction,
        channel=actor.channel,
        member=actor.user,
        member_name=actor.name,
        owner=actor.user,
        at=actor.at,
        status="sealed",
        visibility="public",
        summary=summary,
        before="[]",
        **texts,
    )


async def _scrub(store: Store) -> None:
    """Old pages linger in SQLite's write-ahead log until it is emptied."""
    if sqlite_path(store.url):
        with suppress(Unavailable):  # The deletion stands; a later checkpoint does the same.
            await store.execute(text("PRAGMA wal_checkpoint(TRUNCATE)"))


async def server_data(store: Store, server: Server) -> None:
    """The caller holds the server's lock."""
    rest = (delete(table).where(table.c.guild == server.guild) for table in (drafts, departures))
    try:
        await store.execute(*everything(server.guild), *rest)
    finally:
        server.reset()
    await _scrub(store)


def _chunks(values: Collection[T]) -> Iterator[list[T]]:
    listed = list(values)
    return (listed[at : at + _CHUNK] for at in range(0, len(listed), _CHUNK))


async def member_data(store: Store, unit: Unit, kinds: Mapping[str, Kind[Any]]) -> None:
    """Erase the actor's records, and every action that is theirs or about them."""
    actor = unit.actor
    try:
        async with store.writer.transaction() as connection:
            # First, so that it also takes the write lock before anything is read.
            nobody = replace(actor, user=0, name="")
            await connection.execute(closing_step(nobody, unit.seq, "A member's data was erased"))
            await _forget(connection, actor.guild, actor.user, kinds)
    finally:
        unit.server.reset()
    await _scrub(store)


async def _forget(
    connection: AsyncConnection, guild: int, member: int, kinds: Mapping[str, Kind[Any]]
) -> None:
    here = journal.c.guild == guild
    about = select(touches.c.seq).where(
        touches.c.guild == guild, touches.c.kind == MEMBER, touches.c.key == str(member)
    )
    theirs = or_(journal.c.member == member, journal.c.owner == member, journal.c.seq.in_(about))
    actions = set(await connection.scalars(select(journal.c.action).where(here, theirs)))
    writes = select(touches.c.kind, touches.c.key, journal.c.action, journal.c.status)
    written = (
        await connection.execute(writes.select_from(_TOUCHED).where(here, touches.c.wrote))
    ).all()
    refs = {(kind, key) for kind, key, action, _ in written if action in actions}
    later = {(action, status) for kind, key, action, status in written if (kind, key) in refs}
    # An undo quotes what it undid. Any other action on those records has old copies of them.
    actions |= {action for action, status in later if status == "undo"}
    for chunk in _chunks({action for action, _ in later} - actions):
        chosen = (here, journal.c.action.in_(chunk))
        await connection.execute(update(journal).where(*chosen).values(before="[]"))
        await connection.execute(
            update(journal).where(*chosen, journal.c.status == "stands").values(status="sealed")
        )
    for chunk in _chunks(actions):
        await connection.execute(delete(journal).where(here, journal.c.action.in_(chunk)))
    remaining = select(journal.c.seq).where(here, journal.c.seq == touches.c.seq).exists()
    await connection.execute(delete(touches).where(touches.c.guild == guild, ~remaining))
    await connection.execute(
        delete(drafts).where(drafts.c.guild == guild, drafts.c.member == member)
    )
    owned = select(records.c.kind, records.c.key).where(
        records.c.guild == guild, records.c.owner == member
    )
    refs |= {(kind, key) for kind, key in await connection.execute(owned)}
    for some in _chunks(refs):
        await _forget_records(connection, guild, member, some, kinds)


async def _forget_records(
    connection: AsyncConnection,
    guild: int,
    member: int,
    refs: list[Ref],
    kinds: Mapping[str, Kind[Any]],
) -> None:
    here, key = records.c.guild == guild, tuple_(records.c.kind, records.c.key)
    found = await connection.execute(
        select(*(records.c[name] for name in IMAGE)).where(here, key.in_(refs))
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
        await connection.execute(delete(records).where(here, key.in_(doomed)))
