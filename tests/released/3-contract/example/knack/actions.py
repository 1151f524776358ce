"""Knack's use cases: each reads the table, applies a rule, and stores the result."""

from dataclasses import replace

from bot import roster
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show
from rules.errors import Refusal
from rules.text import say

from . import rules
from .records import REROLL, ROLL, SHEET, Roll


async def roll(table: Table, name: str | None, note: str | None) -> Reply:
    character = await roster.find(table, SHEET, name)
    a, b = faces = rules.throw(table)
    rolled = Roll(character.key, character.name, character.value.knack, faces, 0, table.note(note))
    table.log(say("{who} rolls {a} and {b}", who=character.name, a=a, b=b), character)
    return Show(await table.add(ROLL, rolled))


@REROLL.handler
async def reroll(table: Table, record: Record[Roll]) -> Reply:
    character = await table.get(SHEET, record.value.character)
    if character is None:
        raise Refusal("That character has been deleted.")
    await table.put(character, rules.spend_luck(character.value))
    a, b = faces = rules.throw(table)
    table.log(say("Spends Luck, for {a} and {b}", a=a, b=b), character)
    await table.put(record, replace(record.value, faces=faces, rerolls=record.value.rerolls + 1))
    return None
