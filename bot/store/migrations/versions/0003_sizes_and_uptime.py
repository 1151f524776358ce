"""How much each server stores, and when the bot was last running."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _add_sizes()
    _note_uptime()


def _add_sizes() -> None:
    # A server with no row is measured when it next plays.
    op.create_table(
        "sizes",
        sa.Column("guild", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("bytes", sa.BigInteger, nullable=False),
    )


def _note_uptime() -> None:
    # The latest step is all that shows when the earlier release was stopped.
    op.execute(
        "INSERT INTO facts (key, value) SELECT 'up.0.0', CAST(latest AS TEXT) "
        "FROM (SELECT max(at) AS latest FROM journal) AS steps WHERE latest IS NOT NULL"
    )
