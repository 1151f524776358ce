"""The database's files on disk: who may read them, and whether there is room for more."""

import math
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from bot.errors import SetupError

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
MEGABYTE = 10**6


def beside(database: Path, *suffixes: str) -> list[Path]:
    """The files whose names are a database's with those endings, such as `-wal`."""
    return [database.with_name(database.name + suffix) for suffix in suffixes]


def size_of(database: Path) -> int:
    """A database's bytes, with those of its write-ahead log."""
    return sum(file.stat().st_size for file in beside(database, "", "-wal") if file.is_file())


def make_folder(folder: Path) -> None:
    """Make a folder, and any above it, for the bot's user alone. One that is there is left."""
    for each in (*reversed(folder.parents), folder):
        if not each.is_dir():
            each.mkdir(PRIVATE_FOLDER, exist_ok=True)


def make_database(path: Path) -> None:
    """Make a database with no tables, unless there is one. SQLite gives its log the same mode."""
    make_folder(path.parent)
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.execute("VACUUM")
        header = blank.serialize()
    try:
        path.touch(PRIVATE_FILE, exist_ok=False)
    except FileExistsError:
        return
    try:
        path.write_bytes(header)
    except OSError:
        path.unlink()  # An empty file would stop the next start.
        raise


def make_private(paths: Iterable[Path]) -> None:
    """Take all access from the host's other users. What another user owns cannot be changed."""
    for path in paths:
        with suppress(FileNotFoundError, PermissionError):
            path.chmod(path.stat().st_mode & PRIVATE_FOLDER)


def require_room(folder: Path, needed: int, purpose: str) -> None:
    """Refuse to begin what would fill a disk, and say how much it needs."""
    if (free := shutil.disk_usage(folder).free) < needed:
        raise SetupError(
            f"The disk is too full {purpose}: that needs {math.ceil(needed / MEGABYTE):,} MB free "
            f"in {folder}, which has {free // MEGABYTE:,} MB. Free some space, and try again."
        )
