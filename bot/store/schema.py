"""The tables. Every change to them needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    MetaData,
    PrimaryKeyConstraint,
    Table,
    Text,
)

from bot.store.compression import BEFORE, BODY, SUMMARY

REVISION = "0003"

metadata = MetaData()

# The present state. A deleted record keeps its row, with no body, so that its card stays linked.
records = Table(
    "records",
    metadata,
    Column("guild", BigInteger),
    Column("kind", Text),
    Column("key", Text),
    Column("rev", BigInteger, nullable=False),
    Column("action", BigInteger, nullable=False),
    Column("owner", BigInteger, nullable=False),
    Column("channel", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("name_key", Text),
    Column("visibility", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("body", BODY),
    Column("message", BigInteger, nullable=False),
    # 0 is the server's own, and so is the id of a campaign that has been deleted.
    Column("campaign", BigInteger, nullable=False, server_default="0"),
    # By key first, so that one read finds all that is kept of a channel or a member.
    PrimaryKeyConstraint("guild", "key", "kind", name="records_pkey"),
)
_named = records.c.name_key.is_not(None)
Index(
    "records_by_name",
    records.c.guild,
    records.c.name_key,
    records.c.kind,
    records.c.campaign,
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
    Column("summary", SUMMARY, nullable=False),
    Column("dice", Text, nullable=False),
    Column("card_kind", Text, nullable=False),
    Column("card_key", Text, nullable=False),
    Column("before", BEFORE, nullable=False),
    Column("campaign", BigInteger, nullable=False, server_default="0"),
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

# Whom each record waits for; member 0 is a GM. It is only a hint, since readers ask the record
# itself, so it is neither journalled nor exported.
waits = Table(
    "waits",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("member", BigInteger, primary_key=True),
    Column("channel", BigInteger, nullable=False),
    # The step and the time at which the wait began.
    Column("seq", BigInteger, nullable=False),
    Column("since", BigInteger, nullable=False),
    # When its reminder or its deadline next needs the bot, and when time is up.
    Column("due", BigInteger),
    Column("deadline", BigInteger),
    # What is yet to be sent, when, and how often Discord has refused it. See `alerts`, whose rows
    # with a negative member are no waits.
    Column("alert", Text),
    Column("alert_due", BigInteger),
    Column("alert_tries", Integer),
    Index("waits_by_member", "guild", "member", "since"),
    Index("waits_by_channel", "guild", "channel", "seq"),
    sqlite_with_rowid=False,
)
# The row which says that a server's index is yet to be built.
UNINDEXED = {"kind": "", "key": "", "member": 0, "channel": 0, "seq": 0, "since": 0}
_timed = waits.c.due.is_not(None)
Index("waits_by_due", waits.c.due, sqlite_where=_timed, postgresql_where=_timed)
_alerting = waits.c.alert_due.is_not(None)
Index("waits_by_alert", waits.c.alert_due, sqlite_where=_alerting, postgresql_where=_alerting)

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

# The plan of a job, of which each task is deleted as it is done. See `jobs.runner`.
chores = Table(
    "chores",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    Column("job", BigInteger, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("body", Text, nullable=False),
)

# About how many bytes each server stores. A job drops the row, and it is measured again.
sizes = Table(
    "sizes",
    metadata,
    Column("guild", BigInteger, primary_key=True, autoincrement=False),
    Column("bytes", BigInteger, nullable=False),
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

EXPORTED = (records, journal, touches)
# The number of the step that stands last in a server's journal while a job is changing it.
FENCE = 2**62


def staged(guild: int) -> int:
    """The id under which a server's import waits in those tables. No server has it."""
    return -guild
