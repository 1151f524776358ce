"""What runs beside the bot: the lock file of a SQLite database, and monitoring."""

import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.app import Tablerunner
from bot.store.engine import sqlite_path
from bot.store.maintenance.disk import PRIVATE_FILE

log = logging.getLogger(__name__)

_NEEDS = {"backup_folder": "backups", "metrics_host": "metrics_port"}


@contextmanager
def _lock_file(database: Path) -> Iterator[None]:
    """Holds the database's lock file, and warns if another process has it."""
    lock = FileLock(f"{database.resolve()}.lock", mode=PRIVATE_FILE)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.warning(
            "Another Tablerunner process is using %s. Nothing is lost, but the two will slow each "
            "other and may answer the same commands. Stop one, or use PostgreSQL and `shard_ids`.",
            database,
        )
    except OSError as error:  # Such as a full disk, on which the bot can still read.
        log.warning("Cannot tell whether another process is using %s: %s", database, error)
    try:
        yield
    finally:
        lock.release()


@asynccontextmanager
async def run_services(bot: Tablerunner) -> AsyncIterator[None]:
    """Runs those that the config calls for, while the block runs. The database must be open."""
    for key in bot.config.model_fields_set & _NEEDS.keys():
        if not getattr(bot.config, _NEEDS[key]):
            log.warning("`%s` does nothing without `%s`.", key, _NEEDS[key])
    async with AsyncExitStack() as stack:
        if database := sqlite_path(bot.store.url):
            stack.enter_context(_lock_file(database))
        if bot.config.metrics_port:
            from bot.host.monitor import monitoring  # Its libraries are large, and seldom wanted.

            await stack.enter_async_context(monitoring(bot))
        yield
