"""A connection of the test's own to a table's SQLite file, for work that the bot must not see."""

import sqlite3
from contextlib import asynccontextmanager, closing

from bot.store import compression
from bot.store.schema import metadata

TABLES = [table for table in metadata.sorted_tables if "guild" in table.c]
PACKED = {"body": compression.BODY, "before": compression.BEFORE, "summary": compression.SUMMARY}


def _unpacked(cursor, row):
    """A search of the rows would find nothing in what is compressed."""
    named = zip(cursor.description, row, strict=True)
    return tuple(PACKED[c[0]].unpack(v) if isinstance(v, bytes) else v for c, v in named)


@asynccontextmanager
async def beside(table):
    with closing(sqlite3.connect(table.env.bot.store.url.database)) as sql:
        sql.row_factory = _unpacked
        for name, column in PACKED.items():
            sql.create_function(f"plain_{name}", 1, column.unpack)
        sql.execute("PRAGMA synchronous=OFF")
        yield sql
