"""How SQLite is set up for durability, and the thread that commits to it."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from bot.store.bulk import Call

_PRAGMAS = (
    "synchronous=FULL",
    # On macOS a plain fsync leaves data in the drive's cache. Elsewhere these do nothing.
    "fullfsync=ON",
    "checkpoint_fullfsync=ON",
    # Deleted data is overwritten, not just unlinked.
    "secure_delete=ON",
    # Every answer waits out a checkpoint. Fewer of them also write each busy page less often.
    "wal_autocheckpoint=8000",
    # In KiB, for each of five connections. The system caches the file for them all.
    "cache_size=-600",
)


def configure(connection: Any, _record: object = None) -> None:
    """Sets the pragmas on a new connection, be it sqlite3's own or one of SQLAlchemy's pool."""
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


class Committer:
    """A thread with a connection of its own, which commits a whole batch in one call.

    Each trip to a thread waits out a turn of a busy loop, and aiosqlite makes one per statement.
    """

    def __init__(self, path: Path, options: dict[str, Any]) -> None:
        self._path, self._options = path, options
        self._thread = ThreadPoolExecutor(1, "sqlite-writer")
        self._connection: sqlite3.Connection | None = None

    async def commit(self, calls: list[Call]) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, calls)

    def data_version(self) -> int | None:
        """Returns SQLite's count of other connections' commits, which it keeps in shared memory.

        Call it only between commits.
        """
        with suppress(sqlite3.Error):
            if self._connection is not None:
                return int(self._connection.execute("PRAGMA data_version").fetchone()[0])
        return None

    async def close(self) -> None:
        """Closes the connection. The idle thread ends when this object does."""
        if self._connection is not None:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._close)

    def _commit(self, calls: list[Call]) -> None:
        if self._connection is None:
            connection = sqlite3.connect(self._path, check_same_thread=False, **self._options)
            configure(connection)
            self._connection = connection
        with self._connection:  # Commits, or rolls back.
            for call in calls:
                self._connection.executemany(*call)

    def _close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None
