"""Connections to SQLite and PostgreSQL, set up for durability."""

import os
import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import SetupError
from rules.errors import Refusal

LOCK_WAIT = 4
READERS = 3
DATABASE_ERRORS = (SQLAlchemyError, sqlite3.Error, OSError)

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


class Unavailable(Refusal):
    """The database cannot be used just now."""

    def __init__(self, error: BaseException) -> None:
        said = cause(error).lower()
        # Whether any other write would have failed too.
        self.general = "lock" in said or "connect" in said or isinstance(error, OSError)
        if "full" in said or "no space" in said or "disk i/o" in said:
            why = "The bot's disk is full or failing, so nothing was saved. Tell whoever hosts it."
        elif "lock" in said:
            why = "The database is locked, so nothing was saved. Try again in a moment."
        else:
            why = "The database is not answering. See /log show for what stands, and try again."
        super().__init__(why)


def cause(error: BaseException) -> str:
    """The driver's own words, without the statement."""
    said = str(getattr(error, "orig", None) or error).strip() or type(error).__name__
    return said.splitlines()[0]


def parse_url(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise SetupError(
            '`database` must be a URL, such as "sqlite+aiosqlite:///tablerunner.db".'
        ) from None
    backend = url.get_backend_name()
    if backend not in _DRIVERS:
        raise SetupError(f"`database` must be SQLite or PostgreSQL, not {backend}.")
    if backend == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise SetupError("`database` must name a file: one in memory would lose everything.")
        if url.host or url.port or url.username or url.query:
            raise SetupError('A SQLite `database` is three slashes and a path: "sqlite:///my.db".')
        url = url.set(database=os.path.expanduser(str(url.database)))  # noqa: PTH111
    elif "@" in (url.host or ""):
        raise SetupError("In the password in `database`, write @ as %40.")
    return url.set(drivername=_DRIVERS[backend])


def sqlite_path(url: URL) -> Path | None:
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    """The database's address, safe to print."""
    return str(sqlite_path(url) or url.set(query={}).render_as_string(hide_password=True))


def open_engine(url: URL, *, writer: bool) -> AsyncEngine:
    """The one writing connection, or the pool of readers."""
    options: dict[str, Any] = {
        "pool_size": 1 if writer else READERS,
        "max_overflow": 0,
        "hide_parameters": True,
    }
    if not writer:
        options |= {"isolation_level": "AUTOCOMMIT", "pool_reset_on_return": None}
    if sqlite_path(url) is None:
        settings = {"lock_timeout": f"{LOCK_WAIT}s", "synchronous_commit": "on"}
        arguments = {"server_settings": settings, "timeout": 10}
        try:
            return create_async_engine(url, connect_args=arguments, pool_pre_ping=True, **options)
        except (ArgumentError, ValueError):
            raise SetupError("The options after the ? in `database` cannot be read.") from None
        except ImportError:
            raise SetupError('PostgreSQL needs its extra: pip install ".[postgres]"') from None

    connect = {"timeout": LOCK_WAIT, "isolation_level": "IMMEDIATE", "cached_statements": 32}
    engine = create_async_engine(url, connect_args=connect, **options)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        cursor = connection.cursor()
        cursor.execute("PRAGMA synchronous=FULL")
        # Deleted data is overwritten, not just unlinked.
        cursor.execute("PRAGMA secure_delete=ON")
        # Every answer waits out a checkpoint. Fewer of them also write each busy page less often.
        cursor.execute("PRAGMA wal_autocheckpoint=8000")
        cursor.close()

    return engine
