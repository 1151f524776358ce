"""Backgrounds and notes as stored: each is a record under its character's or template's key.

So writing one blocks no undo of play, and no roll's record holds a copy of someone's notes.
"""

from bot.store.records import keep, stored
from bot.table import Table
from rules.biography import BLANK, Biography

BIOGRAPHY = stored("biography", Biography, forget=keep)


async def find(table: Table, key: str) -> Biography:
    """Returns what is written about a character or a template."""
    record = await table.get(BIOGRAPHY, key)
    return record.value if record else BLANK


async def revision(table: Table, key: str) -> int:
    """Returns the last step to write it, by which a form knows that it has changed."""
    record = await table.get(BIOGRAPHY, key)
    return record.rev if record else 0


async def store(table: Table, key: str, biography: Biography) -> bool:
    """Stores what is written about a character or a template. Returns whether that has changed."""
    if changed := biography != await find(table, key):
        await table.put_or_add(BIOGRAPHY, key, biography, owner=0, channel=0)
    return changed
