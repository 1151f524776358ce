"""What follows a change that bypasses the journal: an import, or an erasure."""

from contextlib import suppress
from typing import Any

from sqlalchemy import Executable, insert, text

from bot.store import snapshots
from bot.store.engine import Unavailable
from bot.store.schema import journal
from bot.store.unit import Actor
from bot.store.writer import Writer


def sealed_step(actor: Actor, seq: int, summary: str) -> dict[str, Any]:
    """A row of the journal that wrote no record, and cannot be undone."""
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
        "summary": summary,
        "before": snapshots.NONE,
    }


def closing_step(actor: Actor, seq: int, summary: str) -> Executable:
    """Marks a change that bypassed the journal, so that every cache sees that it is out of date."""
    return insert(journal).values(sealed_step(actor, seq, summary))


async def truncate_wal(writer: Writer) -> None:
    """Old pages linger in SQLite's write-ahead log until it is emptied."""
    with suppress(Unavailable):  # The deletion stands; a later checkpoint does the same.
        # Not in the queue: a checkpoint fails inside a batch, and takes the batch with it.
        async with writer.transaction() as connection:
            if connection.dialect.name == "sqlite":
                await connection.execute(text("PRAGMA wal_checkpoint(TRUNCATE)"))
