"""The earlier values that a step keeps for undo, as the journal's `before` column holds them.

Each step's stand alone, so a step can be read, rewritten or deleted without any other. The
column compresses them: see `packed`.
"""

from collections.abc import Iterable

import orjson

from bot.store.records import Row

NONE = "[]"


def pack(rows: Iterable[Row]) -> str:
    """What to store for those values."""
    return orjson.dumps([row.image() for row in rows]).decode()


def unpack(stored: str) -> list[Row]:
    """The values that this release or any earlier one stored."""
    return [Row(**image) for image in orjson.loads(stored)]


def as_json(stored: str) -> str:
    """The values in plain JSON, as an export holds them."""
    return orjson.dumps([row.image() for row in unpack(stored)]).decode()
