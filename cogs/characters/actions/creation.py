"""/character create: making a character from a line of stats, a form or dice."""

from typing import Any

from bot import roster
from bot.render.remarks import with_remarks
from bot.sheets import SheetType
from bot.table import Table
from bot.ui.card import Field, Form, Reply, Show, reopen_on_refusal
from cogs.characters import routes
from cogs.characters.lookup import sheet_type
from rules.errors import Refusal
from rules.text import clean_name, quote, say


async def create_character(
    table: Table, game: str, name: str, stats: str | None, npc: bool
) -> Reply:
    sheets, name = sheet_type(table, game), clean_name(name)
    if npc:
        table.require_gm(say("Only a GM can make an NPC."))
    if stats is not None:
        read = sheets.read(stats, name, npc=npc)
        return with_remarks(await add_to_roster(table, sheets, name, read.value, npc), read.remarks)
    if await roster.by_name(table, sheets.kind, name):
        raise Refusal("The name {name} is taken here. Choose another.", name=quote(name))
    if sheets.roll is None:
        return _new_form(sheets, name, npc)
    rolled = sheets.roll(table)
    shown = await add_to_roster(table, sheets, name, rolled.sheet, npc)
    table.summary += rolled.lines()
    return shown


def _new_form(sheets: SheetType[Any], name: str, npc: bool) -> Form:
    """Returns the form for a new character. A game that rolls its sheets asks only for a name."""
    fields = (
        Field("name", say("Name"), name, required=True),
        *(() if sheets.roll else sheets.form(None)),
    )
    title = say("New {game} character", game=sheets.title)
    return Form(title, routes.CREATE(sheets.game, npc), fields)


@routes.NEW.handler
async def _open_form(table: Table, game: str) -> Reply:
    return _new_form(sheet_type(table, game), "", npc=False)


@routes.CREATE.handler
async def submit_new(table: Table, game: str, npc: bool, **typed: str) -> Reply:
    with reopen_on_refusal(_new_form(sheet_type(table, game), "", npc), typed):
        stats = [text for key, text in typed.items() if key != "name"]
        return await create_character(
            table, game, typed["name"], "\n".join(stats) if stats else None, npc
        )


async def add_to_roster(
    table: Table, sheets: SheetType[Any], name: str, sheet: Any, npc: bool
) -> Show:
    """Checks and stores a new character, and makes a PC the member's active one."""
    sheets.vet(None, sheet, table.gm)
    if not npc:
        sheets.vet_pc(sheet)
    character = await roster.create(table, sheets.kind, name, sheet, npc=npc)
    who, game = character.name, sheets.title
    if npc:
        table.log(say("{who}: new {game} NPC", who=who, game=game), character)
    else:
        table.log(say("{who}: new {game} character", who=who, game=game), character)
        await roster.set_active(table, character)
    return Show(character)
