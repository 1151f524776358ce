"""Knack's use cases: each reads the table, applies a rule, and stores the result."""

from dataclasses import replace

from bot import roster
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show
from rules.errors import Refusal
from rules.text import clean_note

from . import rules
from .records import REROLL, ROLL, SHEET, Roll


async def roll(table: Table, name: str | None, note: str | None) -> Reply:
    character = await roster.find(table, SHEET, name)
    faces = rules.throw(table)
    rolled = Roll(character.key, character.name, character.value.knack, faces, 0, clean_note(note))
    table.log(f"{character.name} rolls {faces[0]} and {faces[1]}", character)
    return Show(await table.add(ROLL, rolled))


@REROLL.handler
async def reroll(table: Table, record: Record[Roll]) -> Reply:
    character = await table.get(SHEET, record.value.character)
    if character is None:
        raise Refusal("That character has been deleted.")
    await table.put(character, rules.spend_luck(character.value))
    faces = rules.throw(table)
    table.log(f"Spends Luck, for {faces[0]} and {faces[1]}", character)
    await table.put(record, replace(record.value, faces=faces, rerolls=record.value.rerolls + 1))
    return None
