"""Portraits as stored: each is a record of its own, under its character's or template's key."""

import re
from dataclasses import dataclass

from bot.scenes.templates import ORIGIN
from bot.store.records import keep, stored
from bot.table import Table
from bot.ui.pictures import Picture
from rules.errors import Refusal
from rules.text import say

STORED_LIMIT = 64 * 1024
# The words RIFF and WEBP, around a length.
_WEBP = re.compile(r"52494646[0-9a-f]{8}57454250(?:[0-9a-f]{2})++")


@dataclass(frozen=True)
class Portrait:
    """A small WebP file in hexadecimal."""

    webp: str

    def __post_init__(self) -> None:
        if len(self.webp) > 2 * STORED_LIMIT or not _WEBP.fullmatch(self.webp):
            raise Refusal("A stored portrait is a small WebP file, in hexadecimal.")


PORTRAIT = stored("portrait", Portrait, forget=keep)


async def find(table: Table, key: str) -> Portrait | None:
    """Returns the portrait of a character or a template. A copy with none has its template's."""
    record = await table.get(PORTRAIT, key)
    if record is None and (origin := await table.get(ORIGIN, key)):
        record = await table.get(PORTRAIT, origin.value.template)
    return record.value if record else None


async def store(table: Table, key: str, portrait: Portrait | None) -> None:
    """Gives a character or a template a portrait. With None, they keep any that they have."""
    if portrait:
        await table.put_or_add(PORTRAIT, key, portrait, owner=0, channel=0)


async def picture_of(table: Table, character: str) -> Picture | None:
    """Returns the portrait of the character with that key, if they have one."""
    if portrait := await find(table, character):
        return Picture(bytes.fromhex, (portrait.webp,), say("The character's portrait."), "webp")
    return None
