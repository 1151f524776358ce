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
    """Returns the paths of a database's companion files, such as the one ending in `-wal`."""
    return [database.with_name(database.name + suffix) for suffix in suffixes]


def size_of(database: Path) -> int:
    """A database's bytes, with those of its write-ahead log."""
    return sum(file.stat().st_size for file in beside(database, "", "-wal") if file.is_file())


def make_folder(folder: Path) -> None:
    """Creates a folder, and any above it, for the bot's user alone. Existing ones are left."""
    for each in (*reversed(folder.parents), folder):
        if not each.is_dir():
            each.mkdir(PRIVATE_FOLDER, exist_ok=True)


def make_database(path: Path) -> None:
    """Creates an empty private database, unless there is one. Its WAL gets the same mode."""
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
    """Removes other users' access to files. One that another user owns is skipped."""
    for path in paths:
        with suppress(FileNotFoundError, PermissionError):
            path.chmod(path.stat().st_mode & PRIVATE_FOLDER)


def require_room(folder: Path, needed: int, purpose: str) -> None:
    """Refuses work that would fill a disk, and says how much room it needs."""
    if (free := shutil.disk_usage(folder).free) < needed:
        raise SetupError(
            f"The disk is too full {purpose}: that needs {math.ceil(needed / MEGABYTE):,} MB free "
            f"in {folder}, which has {free // MEGABYTE:,} MB. Free some space, and try again."
        )
