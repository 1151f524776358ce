"""Puts a character's macros on their sheet, in the Act menu, and in their exported file."""

from dataclasses import asdict
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter

from bot.macros import MacroSort
from bot.reading.files import validating
from bot.render.sheet_extras import Extra
from bot.roster import Character
from bot.table import Table
from bot.ui.card import Option
from cogs.macros import parsing, records, routes
from cogs.macros.records import Macro
from rules.errors import Refusal
from rules.text import fold, quote, say, sentences


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    name: str
    sort: str
    roll: str


_ENTRIES = TypeAdapter(list[_Entry])


async def _options(table: Table, character: Character) -> list[Option]:
    return [
        Option(macro.name, routes.roll_link(character, macro), records.describe_roll(table, macro))
        for macro in await records.load_macros(table, character)
    ]


async def _pack(table: Table, character: Character) -> list[dict[str, str]] | None:
    return [asdict(macro) for macro in await records.load_macros(table, character)] or None


async def _unpack(table: Table, character: Character, value: Any) -> None:
    with validating("macros"):
        entries = _ENTRIES.validate_python(value)
    macros: dict[str, Macro] = {}
    # One past the limit is enough to be refused.
    for entry in entries[: records.MACRO_LIMIT + 1]:
        name = records.clean_macro_name(entry.name)
        sort = table.registry.of(MacroSort).get(entry.sort)
        try:
            if sort is None or not parsing.can_roll(sort, character):
                raise Refusal("It is for another game.")
            if fold(name) in macros:
                raise Refusal("Two have that name.")
            macros[fold(name)] = Macro(name, sort.key, sort.check(entry.roll))
        except Refusal as refusal:
            damaged = say("That file's macro {name} is damaged.", name=quote(name))
            raise Refusal(sentences(damaged, refusal)) from None
    await records.save_macros(table, character, tuple(macros.values()))


EXTRA = Extra("macros", _pack, _unpack, _options, say("Roll a macro"))
