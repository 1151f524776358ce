"""/character portrait, and exporting and importing a portrait with its character."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot import roster
from bot.render import portraits
from bot.render.portraits import PORTRAIT, Portrait
from bot.render.sheet_extras import Extra
from bot.roster import Character
from bot.scenes import templates
from bot.scenes.record import is_copy
from bot.store.records import Record
from bot.table import Table
from bot.ui.canvas import PAINTER
from bot.ui.card import Reply, Show
from bot.ui.markup import private_card
from cogs.characters import photos
from rules.errors import Refusal
from rules.text import Text, fold, full_stop, say


async def suggest_subjects(table: Table, typed: str, options: Mapping[str, Any]) -> list[str]:
    saved = await _saved_templates(table)
    return [*await roster.Names(None)(table, typed, options), *(each.name for each in saved)]


async def _saved_templates(table: Table) -> list[Record[Any]]:
    kinds = (templates.kind_of(table, sheets) for sheets in table.registry.sheets.values())
    return [record for kind in kinds if table.gm for record in await table.all(kind)]


async def _find_subject(table: Table, name: str | None) -> Record[Any]:
    """Finds a character or, for a GM, a template. That is meant before a copy of its name."""
    wanted = fold((name or "")[:200])
    template = next(
        (each for each in await _saved_templates(table) if fold(each.name) == wanted), None
    )
    everyone: list[Character] = await roster.everyone(table)
    named = [character for character in everyone if fold(character.name) == wanted]
    if template and all([await is_copy(table, character) for character in named]):
        table.hide_with(template)
        return template
    return await roster.find_to_edit(table, None, name)


def _report(table: Table, subject: Record[Any], said: Text) -> Reply:
    table.log(said, subject)
    if not subject.kind.prepared:
        return Show(subject)
    return replace(private_card(full_stop(said), tone="good"), about=subject.key)


async def set_portrait(table: Table, webp: bytes, name: str | None) -> Reply:
    subject = await _find_subject(table, name)
    await portraits.store(table, subject.key, Portrait(webp.hex()))
    return _report(table, subject, say("{who} has a new portrait", who=subject.name))


async def remove_portrait(table: Table, name: str | None) -> Reply:
    subject = await _find_subject(table, name)
    portrait = await table.get(PORTRAIT, subject.key)
    if portrait is None:
        raise Refusal("{who} has no portrait. To give them one, attach an image.", who=subject.name)
    await table.delete(portrait)
    return _report(table, subject, say("{who}'s portrait was removed", who=subject.name))


async def _pack(table: Table, character: Character) -> str | None:
    portrait = await portraits.find(table, character.key)
    return portrait.webp if portrait else None


async def unpack_portrait(table: Table, subject: Record[Any], value: Any) -> None:
    """Gives a character or a template the portrait from a file."""
    try:
        data = bytes.fromhex(Portrait(str(value)).webp)
        webp = await asyncio.get_running_loop().run_in_executor(PAINTER, photos.as_stored, data)
    except Refusal:
        raise Refusal("That file's portrait is damaged. Export it again, or take it out.") from None
    await portraits.store(table, subject.key, Portrait(webp.hex()))


EXTRA = Extra("portrait", _pack, unpack_portrait)
