"""A character's belongings: the records that are moved, deleted and restored with them.

That is whatever is kept under their key, as a portrait is, and any record with a name whose value
has their key as its `character`, as a counter does.
"""

from typing import Any

import orjson

from bot.store.records import Kinds, Record, Row
from bot.store.unit import Unit

_FIELD = "character"


def holder(row: Row) -> str:
    """Returns the key of the character that a named row belongs to, or nothing."""
    value = orjson.loads(row.body) if row.name and row.body and _FIELD in row.body else None
    key = value.get(_FIELD) if isinstance(value, dict) else None
    return key if isinstance(key, str) else ""


def holder_of(record: Record[Any]) -> str:
    """Returns the key of the character that a record belongs to, or nothing."""
    return str(getattr(record.value, _FIELD, ""))


async def of(unit: Unit, kinds: Kinds, character: str) -> list[Record[Any]]:
    """Returns the belongings of the character with that key, whoever may see them."""
    found: list[Record[Any]] = []
    for kind in kinds.values():
        if kind.limit:
            found += (r for r in await unit.all(kind) if holder_of(r) == character)
        elif beside := await unit.get(kind, character):
            found.append(beside)
    return found


async def delete(unit: Unit, kinds: Kinds, character: str) -> None:
    """Deletes a character's belongings, except the bookkeeping that points to their cards."""
    for record in await of(unit, kinds, character):
        if not record.kind.bookkeeping:
            # Not `unit.delete`, by which one of a secret kind would hide the whole step.
            await unit.write(Row(*record.ref, rev=unit.seq, campaign=unit.scope), record.kind)
