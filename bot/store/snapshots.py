"""Snapshots: the earlier values that a step keeps for undo, in the journal's `before` column.

Each step's stand alone, so a step can be read, rewritten or deleted without any other. The
column compresses them: see `compression`.
"""

from collections.abc import Iterable

import orjson

from bot.store.records import Row

NONE = "[]"


def pack(rows: Iterable[Row]) -> str:
    """Serializes rows for that column."""
    return orjson.dumps([row.image() for row in rows]).decode()


def unpack(stored: str) -> list[Row]:
    """Parses the rows that this release or any earlier one stored."""
    return [Row(**image) for image in orjson.loads(stored)]


def as_json(stored: str) -> str:
    """Returns a stored snapshot in today's form, for an export."""
    return pack(unpack(stored))
