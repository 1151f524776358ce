"""Consistent, checked copies of a SQLite database, and the folder in which the latest are kept."""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import SetupError
from bot.store import sqlite
from bot.store.faults import RESTORE, Fault, fault_of
from bot.store.maintenance import disk
from bot.store.maintenance.integrity import find_corruption, require_intact

PARTIAL = ".partial"
# What a copy must leave free, so that the database's write-ahead log can still grow.
HEADROOM = 40 * disk.MEGABYTE
DAY = 24 * 3600
_STAMP = "%Y%m%dT%H%M%SZ"
_UNFINISHED = (PARTIAL, *(PARTIAL + own for own in ("-journal", "-wal", "-shm")))


def back_up(source: Path, target: Path) -> None:
    """Copies a database to a new file, even while the bot writes to it."""
    if not source.is_file() or not source.stat().st_size:
        raise SetupError(f"There is no database at {source} yet.")
    if target.exists():
        raise SetupError(f"{target} already exists. Name a new file.")
    try:
        disk.require_room(target.parent, disk.size_of(source) + HEADROOM, "for a backup")
        with _checked_copy(source, target):
            pass
    except (sqlite3.Error, OSError) as error:
        why = "its disk is full or failing" if fault_of(error) is Fault.DISK else error
        raise SetupError(f"Cannot back up to {target}: {why}.") from None


@contextmanager
def _checked_copy(source: Path, target: Path) -> Iterator[None]:
    """Copies and checks a database. The copy is kept only if the block succeeds."""
    partial, *_ = unfinished = disk.beside(target, *_UNFINISHED)
    try:
        require_intact(source)
        partial.unlink(missing_ok=True)
        partial.touch(disk.PRIVATE_FILE)
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copy:
            sqlite.configure(copy)
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        if found := find_corruption(partial, thorough=True):
            require_intact(source, thorough=True)
            raise SetupError(f"The copy came out damaged ({found}). Check the disk under {target}.")
        yield
        partial.replace(target)
    finally:
        for file in filter(Path.is_file, unfinished):
            file.unlink()


def _named(folder: Path, pattern: str, suffixes: tuple[str, ...]) -> list[Path]:
    ours = re.compile(f"{pattern}({'|'.join(map(re.escape, suffixes))})")
    return sorted(file for file in folder.glob("*") if ours.fullmatch(file.name))


def upgrade_copies(database: Path, suffixes: tuple[str, ...] = ("",)) -> list[Path]:
    """Returns the copies that were made of a database before its migrations."""
    return _named(database.parent, rf"{re.escape(database.name)}\.before-\d+\.\d+\.bak", suffixes)


@contextmanager
def copied_for_upgrade(database: Path, revision: str) -> Iterator[None]:
    """Keeps a copy of the database as it was, if the migration in the block succeeds."""
    for abandoned in upgrade_copies(database, _UNFINISHED):
        abandoned.unlink()
    # One for the copy. A table that is rewritten takes room in both the file and its log.
    needed = 3 * disk.size_of(database) + disk.MEGABYTE
    disk.require_room(database.parent, needed, "to upgrade the database, which is untouched")
    (target,) = disk.beside(database, f".before-{revision}.{time.time_ns()}.bak")
    with _checked_copy(database, target):
        yield


@dataclass(frozen=True)
class Backups:
    """A backup schedule: one every `seconds`, if `scheduled`, of which `keep` are kept."""

    database: Path
    folder: Path
    seconds: float = DAY
    keep: int = 7
    scheduled: bool = True

    @property
    def lifetime(self) -> float:
        """How many seconds a copy is kept, while the bot runs."""
        return self.keep * self.seconds

    def made(self, suffixes: tuple[str, ...] = ("",)) -> list[Path]:
        """Returns this schedule's files, oldest first. Nothing else in the folder is touched."""
        return _named(
            self.folder, rf"{re.escape(self.database.stem)}-\d{{8}}T\d{{6}}Z\.db", suffixes
        )

    def latest(self) -> float:
        """Returns when the newest backup was made, or 0 if there is none."""
        with suppress(OSError, IndexError):
            return self.made()[-1].stat().st_mtime
        return 0

    def make(self) -> Path:
        """Makes and checks a backup, and only then deletes the oldest."""
        disk.make_folder(self.folder)
        for abandoned in self.made(_UNFINISHED):
            abandoned.unlink()
        new = self.folder / f"{self.database.stem}-{datetime.now(UTC):{_STAMP}}.db"
        back_up(self.database, new)
        # The new one need not sort last, if the clock has been put back.
        for old in [file for file in reversed(self.made()) if file != new][self.keep - 1 :]:
            old.unlink()
        return new

    def expire_upgrade_copies(self) -> None:
        """Deletes upgrade copies older than `lifetime`. With a schedule, a backup must be newer."""
        covered = self.latest() if self.scheduled else time.time()
        for copy in upgrade_copies(self.database, ("", *_UNFINISHED)):
            if copy.stat().st_mtime < min(covered, time.time() - self.lifetime):
                copy.unlink()

    def make_private(self) -> None:
        """Makes the database and all its copies unreadable to the host's other users."""
        own = disk.beside(self.database.resolve(), "", "-wal", "-shm", "-journal", ".lock")
        every = ("", *_UNFINISHED)
        disk.make_private([*own, *self.made(every), *upgrade_copies(self.database, every)])

    def require_database(self) -> None:
        """Refuses to start afresh when the database is empty, or missing beside its backups."""
        path, copies = self.database, [*upgrade_copies(self.database), *self.made()]
        (log,) = disk.beside(path, "-wal")
        traces = [*copies, *([log] if log.is_file() and log.stat().st_size else [])]
        if path.stat().st_size if path.exists() else not traces:
            return
        state = "is empty" if path.exists() else "is missing"
        latest = max(copies, key=lambda copy: copy.stat().st_mtime, default=None)
        restore = (
            f"To restore it, move aside any -wal and -shm files, and copy {latest} into its place."
            if latest
            else RESTORE
        )
        away = ["the empty file"] * path.exists() + ["its -wal file"] * (log in traces)
        away += [f"its backups in {folder}" for folder in sorted({copy.parent for copy in copies})]
        raise SetupError(
            f"Cannot use the database at {path}: it {state}. {restore} To start afresh on "
            f"purpose, move {' and '.join(away)} somewhere else."
        )
