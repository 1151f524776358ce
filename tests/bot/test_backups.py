"""Damage is named wherever it is met, and only a checked copy counts as a backup."""

import asyncio
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.app import backups_of, create_bot
from bot.config import Config
from bot.errors import SetupError
from bot.host.backups import keep_backups
from bot.store import metrics
from bot.store.engine import Unavailable
from bot.store.maintenance.backup import DAY, Backups, back_up
from bot.store.store import Store
from tests.wire.harness import eventually

PAGE = 4096
RELEASED = Path(__file__).parents[1] / "released" / "2" / "database.sqlite3"


@pytest.fixture
async def file(tmp_path):
    store = Store(f"sqlite:///{tmp_path}/my.db")
    await store.open()
    await store.close()
    with closing(sqlite3.connect(tmp_path / "my.db")) as db, db:
        db.execute("CREATE TABLE filler (n, words)")
        db.executemany("INSERT INTO filler VALUES (?, ?)", [(n, "x" * 300) for n in range(400)])
    return tmp_path / "my.db"


def zeroed(data):
    return data[: -5 * PAGE] + bytes(3 * PAGE) + data[-2 * PAGE :]


HARMS = {
    "zeroed pages": zeroed,
    "a zeroed header": lambda data: bytes(100) + data[100:],
    "half gone": lambda data: data[: len(data) // PAGE // 2 * PAGE],
    "a few bytes short": lambda data: data[:-9],
}


@pytest.mark.parametrize("harm", HARMS.values(), ids=HARMS)
async def test_damage_is_refused_at_start_and_by_backup(file, harm):
    damaged = harm(file.read_bytes())
    file.write_bytes(damaged)
    store = Store(f"sqlite:///{file}")
    with pytest.raises(SetupError, match=r"is damaged.*To restore it"):
        await store.open()
    await store.close()
    with pytest.raises(SetupError, match=r"is damaged.*To restore it"):
        back_up(file, file.with_name("copy.db"))
    assert file.read_bytes() == damaged and not list(file.parent.glob("copy*"))


def test_a_copy_with_a_wrong_index_is_no_backup(file):
    with closing(sqlite3.connect(file)) as db:
        db.executescript(
            "CREATE INDEX by_n ON filler (n); PRAGMA writable_schema=ON;"
            "UPDATE sqlite_master SET sql = replace(sql, '(n)', '(words)') WHERE name = 'by_n'"
        )
    with pytest.raises(SetupError, match=r"my\.db: it is damaged"):
        back_up(file, file.with_name("copy.db"))
    assert not list(file.parent.glob("copy*"))


async def test_damage_met_later_is_told_to_players_and_logged_once(file, caplog):
    store = Store(f"sqlite:///{file}")
    await store.open()
    with file.open("r+b") as opened:
        opened.write(zeroed(file.read_bytes()))
    metrics.faults_at.clear()
    for _ in range(2):
        with pytest.raises(Unavailable, match="database is damaged"):
            await store.fetch(text("SELECT * FROM filler"))
    await store.close()
    assert caplog.text.count("To restore it") == 1


def test_rotation_keeps_the_latest_and_spares_other_files(file, tmp_path):
    backups = Backups(file, tmp_path / "kept", 3600, keep=2)
    backups.folder.mkdir()
    old = [backups.folder / f"my-2020010{day}T000000Z.db" for day in (1, 2, 3)]
    others = [backups.folder / name for name in ("my-notes.db", "your-20200101T000000Z.db")]
    for each in (*old, *others, backups.folder / "my-20200104T000000Z.db.partial"):
        each.touch()
    sound = file.read_bytes()
    file.write_bytes(zeroed(sound))
    with pytest.raises(SetupError, match="is damaged"):
        backups.make()
    assert backups.made() == old
    file.write_bytes(sound)
    new = backups.make()
    assert set(backups.folder.iterdir()) == {old[-1], new, *others}


async def test_the_schedule_counts_from_the_newest_file(file, tmp_path):
    backups = Backups(file, tmp_path / "kept", 3600, keep=5)
    first = backups.make().rename(backups.folder / "my-20200101T000000Z.db")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(keep_backups(backups), 0.2)
    assert backups.made() == [first]
    os.utime(first, (1, 1))
    running = asyncio.create_task(keep_backups(backups))
    await eventually(lambda: asyncio.sleep(0, backups.made()[1:]))
    running.cancel()


def test_settings_that_cannot_work_are_refused():
    with pytest.raises(SetupError, match="pg_dump"):
        backups_of(Config(database="postgresql://me@localhost/x", backup_folder="kept"))
    for wrong in ({"metrics_host": ""}, {"metrics_port": 70000}, {"backup_keep": 0}):
        with pytest.raises(ValueError, match=next(iter(wrong))):
            Config(**wrong)
    assert backups_of(Config(database="postgresql://me@localhost/x")) is None
    assert Config().metrics_port is None


def test_by_default_there_is_a_backup_a_day_beside_the_database(file):
    config = {"database": f"sqlite:///{file}"}
    assert backups_of(Config(**config)) == Backups(file, file.parent / "backups", DAY, 7, True)
    assert not backups_of(Config(**config, backups=False)).scheduled


async def start(file, **config):
    store = create_bot(Config(database=f"sqlite:///{file}", **config)).store
    try:
        await store.open()
    finally:
        await store.close()


@pytest.mark.parametrize("loss", ["empty", "missing"])
@pytest.mark.parametrize("scheduled", [True, False])
async def test_a_lost_database_does_not_start_as_a_new_one(file, loss, scheduled):
    backup = Backups(file, file.parent / "backups").make()
    file.write_bytes(b"") if loss == "empty" else file.unlink()
    with pytest.raises(
        SetupError, match=rf"is {loss}.*copy {backup} into.*start afresh on purpose"
    ):
        await start(file, backups=scheduled)
    assert file.exists() == (loss == "empty")
    backup.parent.rename(file.parent / "elsewhere")
    if loss == "empty":
        with pytest.raises(SetupError, match="move the empty file"):
            await start(file)
        file.unlink()
    await start(file)


@pytest.mark.parametrize("scheduled", [True, False])
def test_the_copy_from_before_an_upgrade_expires_as_backups_do(file, scheduled):
    backups = Backups(file, file.parent / "backups", scheduled=scheduled)
    old, new, hosts = (
        file.with_name(f"my.db.{n}.bak") for n in ("before-0002.1", "before-0003.2", "mine")
    )
    for copy, days in ((old, 7.1), (new, 6.9), (hosts, 100)):
        copy.touch()
        os.utime(copy, (time.time() - days * DAY,) * 2)
    if scheduled:
        backups.expire_upgrade_copies()
        assert old.exists(), "until there is a newer backup, it is the only one"
        backups.make()
    backups.expire_upgrade_copies()
    assert set(file.parent.glob("*.bak")) == {new, hosts}


@pytest.fixture
def released(tmp_path):
    return Path(shutil.copy(RELEASED, tmp_path / "old.db"))


def with_free(monkeypatch, size):
    usage = shutil.disk_usage(".")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=size))


async def test_an_upgrade_or_a_backup_with_no_room_says_how_much_it_needs(released, monkeypatch):
    with_free(monkeypatch, 1_000_000)
    released.with_name("old.db.before-0003.1.bak.partial").write_text("from a kill")
    with pytest.raises(SetupError, match=r"too full to upgrade.*needs 2 MB free.*has 1 MB"):
        await start(released)
    with pytest.raises(SetupError, match=r"too full for a backup.*needs 41 MB free"):
        back_up(released, released.with_name("copy.db"))
    assert list(released.parent.iterdir()) == [released]
    with_free(monkeypatch, 2_000_000)
    await start(released)
    assert len(list(released.parent.glob("*.bak"))) == 1


async def test_an_upgrade_that_fails_leaves_no_copy(released):
    with closing(sqlite3.connect(released)) as db:
        db.execute("CREATE TABLE sizes (in_the_way)")
    for _ in range(2):
        with pytest.raises(SetupError, match="sizes already exists"):
            await start(released)
    assert list(released.parent.iterdir()) == [released]
