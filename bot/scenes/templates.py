"""NPC templates as stored: each is a sheet of its game, under a name of its own."""

from dataclasses import replace
from typing import Any

from bot import roster
from bot.sheets import SheetType
from bot.store.records import Kind, Record
from bot.table import Table
from rules.text import Text, plural, say

TEMPLATE_LIMIT = 100


def template_kind(sheets: SheetType[Any]) -> Kind[Any]:
    """Returns the kind to register for a game's templates."""

    def noun(n: int) -> Text:
        return plural(n, "{game} template", "{game} templates", game=sheets.title)

    name = f"{sheets.game}.template"
    return replace(sheets.kind, name=name, limit=TEMPLATE_LIMIT, noun=noun, secret=True)


def kind_of(table: Table, sheets: SheetType[Any]) -> Kind[Any]:
    """Returns the kind that was registered for a game's templates."""
    return table.registry.kinds[f"{sheets.game}.template"]


async def by_name(table: Table, sheets: SheetType[Any], name: str) -> Record[Any] | None:
    """Returns the saved template of that name, if there is one."""
    return await roster.by_name(table, kind_of(table, sheets), name)


async def store(table: Table, sheets: SheetType[Any], name: str, sheet: Any) -> bool:
    """Saves a template. Returns whether it replaced one of that name."""
    if old := await by_name(table, sheets, name):
        await table.save(replace(old, value=sheet))
    else:
        await table.add(kind_of(table, sheets), sheet, owner=0, channel=0, name=name)
    saved, replaced = (
        say("Template saved: {name}", name=name),
        say("Template replaced: {name}", name=name),
    )
    table.log(replaced if old else saved)
    return old is not None
