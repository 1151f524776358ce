"""Detects a corrupt SQLite file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import SetupError
from bot.store.faults import RESTORE, Fault, fault_of

_SMALLEST_PAGE = 512


def find_corruption(path: Path, *, thorough: bool) -> str | None:
    """Returns the first fault in a file, or None. `thorough` also checks the indexes."""
    size, log = path.stat().st_size, path.with_name(f"{path.name}-wal")
    logged = log.exists() and log.stat().st_size
    # SQLite would take these for a new database, and for a last page that ends in zeros.
    if (logged and not size) or (not logged and size % _SMALLEST_PAGE):
        return "it is cut short, or is not a SQLite file"
    try:
        with closing(sqlite3.connect(path)) as connection:
            check = "integrity_check" if thorough else "quick_check"
            found: str = connection.execute(f"PRAGMA {check}(1)").fetchone()[0]
    except sqlite3.Error as error:
        if fault_of(error) is not Fault.DAMAGED:
            raise
        return str(error)
    return None if found == "ok" else found.splitlines()[-1]


def require_intact(path: Path, *, thorough: bool = False) -> None:
    """Refuses a corrupt database. One that does not exist yet passes."""
    if path.is_file() and (found := find_corruption(path, thorough=thorough)):
        raise SetupError(f"Cannot use the database at {path}: it is damaged ({found}). {RESTORE}")
