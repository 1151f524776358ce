"""Puts a character's circumstances on their sheet, and the lasting ones in their exported file."""

from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter

from bot.reading.files import validating
from bot.render.sheet_extras import Extra
from bot.roster import Character
from bot.scenes import circumstances
from bot.scenes.rules import rules_of
from bot.table import Table
from bot.ui.card import Card, Posts, Show
from cogs.scenes.actions.circumstances import REQUESTS, describe_in_effect, read
from rules.circumstances.notation import describe, describe_effect
from rules.circumstances.values import CIRCUMSTANCE_LIMIT
from rules.errors import Refusal, within
from rules.text import Text, quote, say, sentences


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    name: str
    effect: str
    by_gm: bool


_ENTRIES = TypeAdapter(list[_Entry])


async def _fields(table: Table, character: Character) -> list[tuple[Text, Text]]:
    return [(say("Circumstances"), await describe_in_effect(table, character))]


async def _pack(table: Table, character: Character) -> list[dict[str, Any]] | None:
    dials = rules_of(table, character).effects.dials
    return [
        {"name": str(each.name), "effect": str(describe_effect(each, dials)), "by_gm": each.by_gm}
        for each in circumstances.values(await circumstances.on_character(table, character))
        if each.lasts == "lasting"
    ] or None


async def _unpack(table: Table, character: Character, value: Any) -> Posts:
    """Gives them back. One that a player could not give themselves waits for a GM, as ever."""
    rules, posts = rules_of(table, character), list[Card | Show]()
    with validating("circumstances"):
        entries = _ENTRIES.validate_python(value)
    within(say("The number of circumstances"), len(entries), 0, CIRCUMSTANCE_LIMIT)
    for entry in entries:
        try:
            each = replace(read(rules, entry.name, entry.effect, "lasting"), by_gm=entry.by_gm)
        except Refusal as refusal:
            damaged = say("That file's circumstance {name} is damaged.", name=quote(entry.name))
            raise Refusal(sentences(damaged, refusal)) from None
        if table.gm or each.is_harmless or table.actor.outside_server:
            await circumstances.give(table, character, each)
        else:
            posts += await REQUESTS.ask(
                table, [(character, each)], describe(each, rules.effects.dials)
            )
    return posts


EXTRA = Extra("circumstances", _pack, _unpack, fields=_fields)
