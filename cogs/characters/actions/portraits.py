"""/character portrait, and exporting and importing a portrait with its character."""

import asyncio
from typing import Any

from bot import roster
from bot.render.portraits import PORTRAIT, Portrait
from bot.render.sheet_extras import Extra
from bot.roster import Character
from bot.table import Table
from bot.ui.canvas import PAINTER
from bot.ui.card import Reply, Show
from cogs.characters import photos
from rules.errors import Refusal
from rules.text import say


async def _store_portrait(table: Table, character: Character, webp: bytes) -> None:
    await table.put_or_add(PORTRAIT, character.key, Portrait(webp.hex()), owner=0, channel=0)


async def set_portrait(table: Table, webp: bytes, name: str | None) -> Reply:
    character: Character = await roster.find_to_edit(table, None, name)
    await _store_portrait(table, character, webp)
    table.log(say("{who} has a new portrait", who=character.name), character)
    return Show(character)


async def remove_portrait(table: Table, name: str | None) -> Reply:
    character: Character = await roster.find_to_edit(table, None, name)
    portrait = await table.get(PORTRAIT, character.key)
    if portrait is None:
        raise Refusal(
            "{who} has no portrait. To give them one, attach an image.", who=character.name
        )
    await table.delete(portrait)
    table.log(say("{who}'s portrait was removed", who=character.name), character)
    return Show(character)


async def _pack(table: Table, character: Character) -> str | None:
    portrait = await table.get(PORTRAIT, character.key)
    return portrait.value.webp if portrait else None


async def _unpack(table: Table, character: Character, value: Any) -> None:
    try:
        data = bytes.fromhex(Portrait(str(value)).webp)
        webp = await asyncio.get_running_loop().run_in_executor(PAINTER, photos.as_stored, data)
    except Refusal:
        raise Refusal("That file's portrait is damaged. Export it again, or take it out.") from None
    await _store_portrait(table, character, webp)


EXTRA = Extra("portrait", _pack, _unpack)
