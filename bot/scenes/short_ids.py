"""Short names for characters and weapons, so that several fit in one link."""

import zlib
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from typing import Any

from bot import roster
from bot.store.records import Record
from bot.table import Table
from rules.errors import Refusal
from rules.text import fold

Character = Record[Any]
ShortIds = tuple[str, ...]


def _short(text: str) -> str:
    return urlsafe_b64encode(zlib.crc32(text.encode()).to_bytes(4)).decode().rstrip("=")


def of_characters(characters: Sequence[Character]) -> ShortIds:
    """The tags of those characters."""
    return tuple(_short(character.key) for character in characters)


def of_name(name: str) -> str:
    """The tag of a weapon or a template."""
    return _short(fold(name))


async def resolve(table: Table, tags: ShortIds) -> list[Character]:
    """The characters, whoever may see them. If one is gone, so is the question that named them."""
    everyone: list[Character] = await roster.everyone(table)
    by_tag = dict(zip(of_characters(everyone), everyone, strict=True))
    if not tags or not by_tag.keys() >= set(tags):
        raise Refusal("Someone there has left the scene since. Nothing has changed: pick again.")
    return [by_tag[tag] for tag in dict.fromkeys(tags)]
