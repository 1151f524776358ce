"""Really deleting a server's data."""

from sqlalchemy import delete

from bot.store.cache import Server
from bot.store.jobs import batches, runner
from bot.store.schema import EXPORTED, departures, drafts, waits
from bot.store.store import Store

# The plans that empty a server of its records and history, and of an import that is waiting.
PLAY: list[runner.Task] = [(batches.clear, table.name) for table in (waits, *EXPORTED)]
STAGED: list[runner.Task] = [(batches.clear_staged, table.name) for table in EXPORTED]


async def server_data(store: Store, server: Server) -> None:
    """Delete all that is kept of a server. The caller holds the server's lock."""
    rest = [delete(table).where(table.c.guild == server.guild) for table in (drafts, departures)]
    await runner.run(store.writer, server, [*PLAY, *STAGED], rest)
