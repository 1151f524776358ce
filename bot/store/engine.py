"""Connections to SQLite and PostgreSQL, set up for durability."""

import logging
import os
import sqlite3
import time
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import SetupError, Unreachable, certificate_fault
from bot.store import metrics, postgres, sqlite
from bot.store.faults import RESTORE, Fault, fault_of
from rules.errors import Refusal
from rules.text import say

log = logging.getLogger(__name__)

LOCK_WAIT = 4
READERS = 3
SQLITE_OPTIONS = {"timeout": LOCK_WAIT, "isolation_level": "IMMEDIATE", "cached_statements": 64}
DATABASE_ERRORS = (SQLAlchemyError, sqlite3.Error, OSError)

# Damage that keeps being met is logged once, and again after this many seconds without any.
_QUIET = 60
_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


class Unavailable(Refusal):
    """The database cannot be used just now."""

    def __init__(self, error: BaseException) -> None:
        self.fault = fault = fault_of(error)
        _note(fault, error)
        # Whether any other write would have failed too.
        self.general = fault in (Fault.LOCKED, Fault.CONNECTION)
        if fault is Fault.DISK:
            why = say(
                "The bot's disk is full or failing, so nothing was saved. Tell whoever hosts it."
            )
        elif fault is Fault.DAMAGED:
            why = say(
                "The bot's database is damaged, so nothing was saved. "
                "Tell whoever hosts it to restore a backup: the bot's log says how."
            )
        elif fault is Fault.LOCKED:
            why = say("The database is locked, so nothing was saved. Try again in a moment.")
        else:
            why = say(
                "The database is not answering. See /log show for what stands, and try again."
            )
        super().__init__(why)


def _note(fault: Fault, error: BaseException) -> None:
    """Counts a fault for the monitor, and logs corruption, since even a read can meet it."""
    now, before = time.monotonic(), metrics.faults_at.get(fault.name)
    metrics.faults_at[fault.name] = now
    metrics.counts[f"error.database_{fault.name.lower()}"] += 1
    if fault is Fault.DAMAGED and (before is None or now - before > _QUIET):
        log.error("The database is damaged (%s). %s", cause(error), RESTORE)


def cause(error: BaseException) -> str:
    """Returns the driver's own message, without the statement."""
    if certificate := certificate_fault(error):
        return f"its certificate was rejected ({certificate})"  # Not shown.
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
    """Returns the database's address without its password."""
    return str(sqlite_path(url) or url.set(query={}).render_as_string(hide_password=True))


def cannot_open(url: URL, error: BaseException) -> SetupError:
    """Returns an error that says why a database could not be opened, and what to do."""
    fault, local = fault_of(error), sqlite_path(url) is not None
    if certificate_fault(error):
        why = (
            f"{cause(error)}. Use the host name that is on it and, if its authority is a private "
            "one, give that in sslrootcert=FILE."  # Not shown.
        )
    elif fault is Fault.DISK:
        why = (
            f"its disk is full or failing ({cause(error)}). "  # Not shown.
            "Free some space, and try again."
        )
    else:
        check = "that it is writable, or set" if local else "the server, and"
        why = f"{cause(error)}. Check {check} `database` in config.toml."  # Not shown.
    # A file stays as it is, unless it is only locked. A server may come back.
    lasting = fault is not Fault.LOCKED if local else fault is Fault.SETUP
    problem = SetupError if lasting else Unreachable
    return problem(f"Cannot use the database at {describe(url)}: {why}")  # Not shown.


def open_engine(url: URL, *, writer: bool) -> AsyncEngine:
    """Opens the one writing connection, or the pool of readers."""
    options: dict[str, Any] = {
        "pool_size": 1 if writer else READERS,
        "max_overflow": 0,
        "hide_parameters": True,
    }
    if not writer:
        options |= {"isolation_level": "AUTOCOMMIT", "pool_reset_on_return": None}
    if sqlite_path(url) is None:
        settings = {"lock_timeout": f"{LOCK_WAIT}s", "synchronous_commit": "on"}
        try:
            url, arguments = postgres.for_asyncpg(url)
            arguments["server_settings"] = settings
            return create_async_engine(url, connect_args=arguments, pool_pre_ping=True, **options)
        except (ArgumentError, ValueError, OSError):
            raise SetupError("The options after the ? in `database` cannot be read.") from None
        except ImportError:
            raise SetupError('PostgreSQL needs its extra: pip install ".[postgres]"') from None

    engine = create_async_engine(url, connect_args=SQLITE_OPTIONS, **options)
    event.listen(engine.sync_engine, "connect", sqlite.configure)
    return engine
