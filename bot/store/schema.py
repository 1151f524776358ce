"""The tables. Every change to them needs a migration."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text

REVISION = "0001"

metadata = MetaData()

# The present state. A deleted record keeps its row, with no body, so that its card stays linked.
records = Table(
    "records",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("rev", BigInteger, nullable=False),
    Column("action", BigInteger, nullable=False),
    Column("owner", BigInteger, nullable=False),
    Column("channel", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("name_key", Text),
    Column("visibility", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("body", Text),
    Column("message", BigInteger, nullable=False),
)
_named = records.c.name_key.is_not(None)
Index(
    "records_by_name",
    records.c.guild,
    records.c.name_key,
    records.c.kind,
    unique=True,
    sqlite_where=_named,
    postgresql_where=_named,
)

# One row for each step of an action. Two processes that overlap collide on its key.
journal = Table(
    "journal",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("action", BigInteger, nullable=False),
    Column("interaction", BigInteger),
    Column("channel", BigInteger, nullable=False),
    # The channel whose permissions govern this step: for a public thread, its parent.
    Column("room", BigInteger, nullable=False),
    Column("member", BigInteger, nullable=False),
    Column("member_name", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Column("visibility", Text, nullable=False),
    Column("owner", BigInteger, nullable=False),
    Column("summary", Text, nullable=False),
    Column("dice", Text, nullable=False),
    Column("card_kind", Text, nullable=False),
    Column("card_key", Text, nullable=False),
    Column("before", Text, nullable=False),
    Index("journal_by_channel", "guild", "channel", "seq"),
    Index("journal_by_action", "guild", "action", "seq"),
    Index("journal_by_interaction", "guild", "interaction", unique=True),
)

# The records that each step wrote, or was only about.
touches = Table(
    "touches",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("wrote", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

# Input that waits for a second step: a refused form, or a part of an import.
drafts = Table(
    "drafts",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    Column("member", BigInteger, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
)

departures = Table(
    "departures",
    metadata,
    Column("guild", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
)

facts = Table(
    "facts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
