"""Really deleting a server's data, and what other changes that bypass the journal share."""

from contextlib import suppress

from sqlalchemy import Executable, delete, insert, text

from bot.store.engine import Unavailable, sqlite_path
from bot.store.schema import departures, drafts, journal, records, touches
from bot.store.server import Server
from bot.store.store import Store
from bot.store.unit import Actor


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
        room=actor.room,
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


async def scrub(store: Store) -> None:
    """Old pages linger in SQLite's write-ahead log until it is emptied."""
    if sqlite_path(store.url):
        with suppress(Unavailable):  # The deletion stands; a later checkpoint does the same.
            # Not in the queue: a checkpoint fails inside a batch, and takes the batch with it.
            async with store.writer.transaction() as connection:
                await connection.execute(text("PRAGMA wal_checkpoint(TRUNCATE)"))


async def server_data(store: Store, server: Server) -> None:
    """The caller holds the server's lock."""
    rest = (delete(table).where(table.c.guild == server.guild) for table in (drafts, departures))
    try:
        await store.execute(*everything(server.guild), *rest)
    finally:
        server.reset()
    await scrub(store)
