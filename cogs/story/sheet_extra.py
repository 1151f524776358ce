"""Puts a character's counters on their sheet, and in their exported file."""

from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter

from bot import roster
from bot.reading.files import validating
from bot.render.sheet_extras import Extra
from bot.roster import Character
from bot.store.records import Record
from bot.table import Table
from cogs.story.counters import add_counter
from cogs.story.records import COUNTER, COUNTER_LIMIT, Counter
from rules.counter import Count
from rules.errors import Refusal, within
from rules.text import Text, clean_name, fold, join, say


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    name: str
    value: int
    maximum: int | None = None
    hidden: bool = False


_ENTRIES = TypeAdapter(list[_Entry])


async def _counters_of(table: Table, character: Character) -> list[Record[Counter]]:
    theirs = (each for each in await table.all(COUNTER) if each.value.character == character.key)
    return [each for each in theirs if table.sees(each)]


async def _fields(table: Table, character: Character) -> list[tuple[Text, Text]]:
    return [(say("Counters"), join("\n", (c.value for c in await _counters_of(table, character))))]


async def _pack(table: Table, character: Character) -> list[dict[str, Any]] | None:
    return [
        {"name": each.value.name, **vars(each.value.count), "hidden": each.hidden}
        for each in await _counters_of(table, character)
    ] or None


async def _unpack(table: Table, character: Character, value: Any) -> None:
    with validating("counters"):
        entries = _ENTRIES.validate_python(value)
    within(say("The number of counters"), len(entries), 0, COUNTER_LIMIT)
    if len({(fold(entry.name), entry.hidden) for entry in entries}) < len(entries):
        raise Refusal("That file has two counters of one name. Keep one of them.")
    for entry in entries:
        counter = Counter(clean_name(entry.name), Count(entry.value, entry.maximum), character.key)
        record = await add_counter(table, counter, None)
        # Whoever brings the file has read it, so only a GM's import has anything to hide.
        if (entry.hidden and table.gm) or roster.is_npc(character):
            await table.save(replace(record, visibility="secret"))


EXTRA = Extra("counters", _pack, _unpack, fields=_fields)
