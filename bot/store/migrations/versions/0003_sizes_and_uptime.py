"""Each server's size, the alerts to send, when the bot last ran, and history as messages."""

import logging
import time

import sqlalchemy as sa
from alembic import op

from bot.store.jobs.marking import mark_server
from bot.store.schema import FENCE

log = logging.getLogger("bot.store.migrations")

revision = "0003"
down_revision = "0002"
_REPORT_SECONDS = 3


def upgrade() -> None:
    _add_sizes()
    _add_alerts()
    _note_uptime()
    _mark_history()


def _add_sizes() -> None:
    # A server with no row is measured when it next plays.
    op.create_table(
        "sizes",
        sa.Column("guild", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("bytes", sa.BigInteger, nullable=False),
    )


def _add_alerts() -> None:
    op.add_column("waits", sa.Column("alert", sa.Text))
    op.add_column("waits", sa.Column("alert_due", sa.BigInteger))
    op.add_column("waits", sa.Column("alert_tries", sa.Integer))
    due = sa.text("alert_due IS NOT NULL")
    op.create_index(
        "waits_by_alert", "waits", ["alert_due"], sqlite_where=due, postgresql_where=due
    )


def _note_uptime() -> None:
    # The latest step is all that shows when the earlier release was stopped.
    op.execute(
        "INSERT INTO facts (key, value) SELECT 'up.0.0', CAST(latest AS TEXT) "
        "FROM (SELECT max(at) AS latest FROM journal) AS steps WHERE latest IS NOT NULL"
    )


def _mark_history() -> None:
    # A server in the middle of a job is marked as that ends, and a staged import as it is taken in.
    op.execute(
        "INSERT INTO chores (guild, job, number, body) "
        f"""SELECT guild, action, 2147483647, '["mark_history"]' FROM journal WHERE seq = {FENCE}"""
    )
    connection = op.get_bind()
    ready = f"guild > 0 AND guild NOT IN (SELECT guild FROM journal WHERE seq = {FENCE})"
    steps = connection.scalar(sa.text(f"SELECT count(*) FROM journal WHERE {ready}"))
    servers = " UNION ".join(f"SELECT guild FROM {t} WHERE {ready}" for t in ("journal", "records"))
    done, reported = 0, time.monotonic()

    def report(read: int) -> None:
        nonlocal done, reported
        done += read
        if time.monotonic() - reported > _REPORT_SECONDS:
            reported = time.monotonic()
            log.info("Upgrading the history: %d%%", 50 * done // max(1, steps))

    log.info("Upgrading a history of %s steps. If this is stopped, it starts again", f"{steps:,}")
    for guild in connection.scalars(sa.text(servers)).all():
        mark_server(connection, guild, report)
    log.info("The history is upgraded")
