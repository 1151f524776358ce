"""The first tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _keys(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(n, t, primary_key=True, autoincrement=False) for n, t in types.items()]


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, type_, nullable=False) for name, type_ in types.items()]


def upgrade() -> None:
    big, text = sa.BigInteger, sa.Text
    op.create_table(
        "records",
        *_keys(guild=big, kind=text, key=text),
        *_required(rev=big, action=big, owner=big, channel=big, name=text),
        sa.Column("name_key", text),
        *_required(visibility=text, version=sa.Integer, message=big),
        sa.Column("body", text),
    )
    named = sa.text("name_key IS NOT NULL")
    op.create_index(
        "records_by_name",
        "records",
        ["guild", "name_key", "kind"],
        unique=True,
        sqlite_where=named,
        postgresql_where=named,
    )
    op.create_table(
        "journal",
        *_keys(guild=big, seq=big),
        sa.Column("interaction", big),
        *_required(action=big, channel=big, room=big, member=big, member_name=text, at=big),
        *_required(status=text, visibility=text, owner=big, summary=text, dice=text),
        *_required(card_kind=text, card_key=text, before=text),
    )
    op.create_index("journal_by_channel", "journal", ["guild", "channel", "seq"])
    op.create_index("journal_by_action", "journal", ["guild", "action", "seq"])
    op.create_index("journal_by_interaction", "journal", ["guild", "interaction"], unique=True)
    op.create_table(
        "touches",
        *_keys(guild=big, kind=text, key=text, seq=big),
        *_required(wrote=sa.Boolean),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "drafts", *_keys(guild=big, member=big, key=text), *_required(at=big, body=text)
    )
    op.create_table("departures", *_keys(guild=big), *_required(at=big))
    op.create_table("facts", *_keys(key=text), *_required(value=text))
