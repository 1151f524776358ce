"""A character's Background and Notes: on their sheet, in their own form, and in their file."""

import json
from dataclasses import asdict
from typing import Any

from bot import biographies
from bot.biographies import BIOGRAPHY
from bot.reading.files import validating
from bot.reading.free_text import read_boxes
from bot.render.sheet_extras import Extra
from bot.roster import Character
from bot.sheets import biography_fields
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Form, Reply, reopen_on_refusal
from bot.ui.markup import as_message
from cogs.characters import routes
from rules.biography import (
    BACKGROUND,
    BLANK,
    NOTES,
    Biography,
    tidy_lines,
)
from rules.errors import Refusal
from rules.names import shown
from rules.text import Term, Text, say

_WHO_READS = say("Notes are only for the sheet's owner and GMs.")


async def _fields(table: Table, character: Character) -> list[tuple[Text, Text]]:
    written = await biographies.find(table, character.key)
    notes = written.notes if table.controls(character) else ""
    return [
        (Term(BACKGROUND), as_message(shown(written.background))),
        (Term(NOTES), as_message(notes)),
    ]


async def _form(table: Table, character: Character) -> Form:
    written = await biographies.find(table, character.key)
    link = routes.WRITE(character, await biographies.revision(table, character.key))
    return Form(say("About {who}", who=character.name), link, biography_fields(written))


async def _notes_card(table: Table, character: Character) -> Card:
    written = await biographies.find(table, character.key)
    link = routes.WRITE(character, await biographies.revision(table, character.key))
    return Card(
        Term(NOTES),
        [as_message(written.notes) or say("None yet.")],
        rows=[[Button(say("Edit the notes and background"), link, "blue")]],
        heading=character.name,
        footer=_WHO_READS,
        private=True,
    )


@routes.NOTES.handler
async def _show_notes(table: Table, character: Character) -> Reply:
    if (await biographies.find(table, character.key)).notes:
        return await _notes_card(table, character)
    return await _form(table, character)


@routes.WRITE.handler
async def _write(table: Table, character: Character, revision: int, **typed: str) -> Reply:
    form, had = await _form(table, character), await biographies.find(table, character.key)
    if not typed:
        return form
    table.hide_with(character)
    with reopen_on_refusal(form, typed):
        written = Biography(**read_boxes(typed, had))
        if revision != await biographies.revision(table, character.key):
            raise Refusal(
                "That was changed while the form was open. Read it with Notes, and then send the "
                "form again to overwrite it."
            )
    if await biographies.store(table, character.key, written):
        table.log(say("{who}: background or notes changed", who=character.name), character)
    # With no card of its own, the answer is the sheet, drawn again.
    return await _notes_card(table, character) if written.background == had.background else None


async def pack(table: Table, subject: Record[Any]) -> dict[str, str] | None:
    """Returns a character's or a template's biography, for a file."""
    written = await biographies.find(table, subject.key)
    return None if written == BLANK else asdict(written)


async def unpack(table: Table, subject: Record[Any], value: Any) -> None:
    """Gives a character or a template the biography from a file."""
    with validating("biography"):
        read = BIOGRAPHY.load(json.dumps(value))
    written = Biography(tidy_lines(read.background), tidy_lines(read.notes))
    await biographies.store(table, subject.key, written)


def _buttons(_table: Table, character: Character) -> list[Button]:
    return [Button(Term(NOTES), routes.NOTES(character))]


EXTRA = Extra("biography", pack, unpack, fields=_fields, buttons=_buttons)
