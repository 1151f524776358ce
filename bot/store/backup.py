"""Consistent copies of a SQLite database, even while the bot writes to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import SetupError


def back_up(source: Path, target: Path) -> None:
    if not source.is_file():
        raise SetupError(f"There is no database at {source} yet.")
    if target.exists():
        raise SetupError(f"{target} already exists. Name a new file.")
    # Only a finished copy gets the name, so a crash cannot leave half a backup.
    partial = target.with_name(target.name + ".partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        if partial.is_file():
            partial.unlink()
        raise SetupError(f"Cannot back up to {target}: {error}.") from None
