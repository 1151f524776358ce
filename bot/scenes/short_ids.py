"""Short hashes of characters' keys and weapons' names, so that several fit in one link."""

import zlib
from base64 import urlsafe_b64encode
from collections.abc import Sequence

from bot import roster
from bot.roster import Character
from bot.table import Table
from rules.errors import Refusal
from rules.text import fold

ShortIds = tuple[str, ...]


def of_text(text: str) -> str:
    """Returns the short id of any text."""
    return urlsafe_b64encode(zlib.crc32(text.encode()).to_bytes(4)).decode().rstrip("=")


def of_characters(characters: Sequence[Character]) -> ShortIds:
    """Returns the short id of each character."""
    return tuple(of_text(character.key) for character in characters)


def of_name(name: str) -> str:
    """Returns the short id of a name, however it is typed."""
    return of_text(fold(name))


async def resolve(table: Table, tags: ShortIds) -> list[Character]:
    """Returns the characters with those ids, whoever may see them. Refuses if one has gone."""
    everyone: list[Character] = await roster.everyone(table)
    by_tag = dict(zip(of_characters(everyone), everyone, strict=True))
    if not tags or not by_tag.keys() >= set(tags):
        raise Refusal("Someone there has left the scene since. Nothing has changed: pick again.")
    return [by_tag[tag] for tag in dict.fromkeys(tags)]
