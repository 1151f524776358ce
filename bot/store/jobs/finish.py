"""Clean-up after a job: a journal entry that says it happened, and emptying SQLite's WAL."""

from contextlib import suppress
from typing import Any

from sqlalchemy import Executable, insert, text

from bot.store import snapshots, summaries
from bot.store.engine import Unavailable
from bot.store.schema import journal
from bot.store.unit import Actor
from bot.store.writer import Writer
from rules.text import Text


def sealed_step(actor: Actor, seq: int, *lines: Text) -> dict[str, Any]:
    """Returns a journal row that wrote no record, and cannot be undone."""
    return dict.fromkeys(("dice", "card_kind", "card_key"), "") | {
        "guild": actor.guild,
        "seq": seq,
        "action": seq,
        "interaction": actor.interaction,
        "channel": actor.channel,
        "room": actor.room,
        "member": actor.user,
        "member_name": actor.name,
        "owner": actor.user,
        "at": actor.at,
        "status": "sealed",
        "visibility": "public",
        "summary": summaries.pack(lines),
        "before": snapshots.NONE,
    }


def closing_step(actor: Actor, seq: int, line: Text) -> Executable:
    """Returns the statement that logs a job, which tells every cache that it is out of date."""
    return insert(journal).values(sealed_step(actor, seq, line))


async def truncate_wal(writer: Writer) -> None:
    """Empties SQLite's write-ahead log, where deleted data would otherwise linger."""
    with suppress(Unavailable):  # The deletion stands; a later checkpoint does the same.
        # Not in the queue: a checkpoint fails inside a batch, and takes the batch with it.
        async with writer.transaction() as connection:
            if connection.dialect.name == "sqlite":
                await connection.execute(text("PRAGMA wal_checkpoint(TRUNCATE)"))
