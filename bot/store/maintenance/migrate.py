"""Bringing a database up to this release's tables, at start-up."""

from contextlib import ExitStack
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.errors import SetupError
from bot.store.engine import sqlite_path
from bot.store.maintenance.backup import copied_for_upgrade
from bot.store.schema import REVISION, metadata

SCRIPTS = Path(__file__).parents[1] / "migrations"
_ADVISORY_LOCK = 0x7AB1E


def revision_of(connection: Connection) -> str | None:
    """Returns the database's revision, or None if it is new. Refuses a later release's."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found is not None and not (found.isdecimal() and found <= REVISION):
        raise SetupError(
            f"The database comes from a newer Tablerunner (revision {found}; this one knows "
            f"{REVISION}). It is untouched. Upgrade the bot, or restore a backup."
        )
    return found


def migrate(connection: Connection) -> None:
    """Upgrades in one transaction, which also keeps two starting processes apart."""
    path = sqlite_path(connection.engine.url)
    if path is None:
        connection.execute(text("SET LOCAL lock_timeout = 0"))
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})"))
    else:
        revision_of(connection)  # Before the pragma, which may write.
        connection.execute(text("PRAGMA journal_mode=WAL"))
        connection.execute(text("BEGIN IMMEDIATE"))
    with ExitStack() as kept:
        if not inspect(connection).get_table_names():
            _create(connection)
        elif revision_of(connection) != REVISION:
            if path:
                kept.enter_context(copied_for_upgrade(path, REVISION))
            _upgrade(connection)
        # A read-only file opens without complaint, so find out now and not at the first roll.
        connection.execute(text("UPDATE alembic_version SET version_num = version_num"))
        connection.commit()


def _create(connection: Connection) -> None:
    """Creates the latest tables directly. A test checks that the migrations give the same."""
    metadata.create_all(connection)
    connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)"))
    connection.execute(text("INSERT INTO alembic_version VALUES (:it)"), {"it": REVISION})


def _upgrade(connection: Connection) -> None:
    # Alembic is large, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")
