"""Deletes all of a server's data, for good."""

from sqlalchemy import delete

from bot.store.cache import ServerCache
from bot.store.jobs import batches, runner
from bot.store.schema import EXPORTED, departures, drafts, waits
from bot.store.store import Store

# The plans that empty a server of its records and history, and of an import that is waiting.
CLEAR_HISTORY: list[runner.Task] = [(batches.clear, table.name) for table in (waits, *EXPORTED)]
CLEAR_IMPORT: list[runner.Task] = [(batches.clear_staged, table.name) for table in EXPORTED]


async def delete_all(store: Store, server: ServerCache) -> None:
    """Deletes all that is kept of a server. The caller holds the server's lock."""
    rest = [delete(table).where(table.c.guild == server.guild) for table in (drafts, departures)]
    await runner.run(store.writer, server, [*CLEAR_HISTORY, *CLEAR_IMPORT], rest)
