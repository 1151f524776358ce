"""NPC templates as stored: each is a sheet of its game, under a name of its own."""

from dataclasses import dataclass, replace
from typing import Any

from bot import biographies, roster
from bot.scenes.encounters import ENCOUNTER
from bot.scenes.rules import SceneRules, all_rules, rules_of_sheets
from bot.sheets import SheetType
from bot.store.records import Kind, Record, keep, stored
from bot.table import Table
from rules.biography import Biography
from rules.errors import Refusal
from rules.text import Text, fold, plural, quote, say

TEMPLATE_LIMIT = 100


@dataclass(frozen=True)
class Origin:
    """The key of the saved template that a copy was spawned from. It is under the copy's key."""

    template: str


ORIGIN = stored("template.origin", Origin, forget=keep)


def template_kind(sheets: SheetType[Any]) -> Kind[Any]:
    """Returns the kind to register for a game's templates."""

    def noun(n: int) -> Text:
        return plural(n, "{game} template", "{game} templates", game=sheets.title)

    name = f"{sheets.game}.template"
    return replace(
        sheets.kind, name=name, limit=TEMPLATE_LIMIT, noun=noun, secret=True, prepared=True
    )


def kind_of(table: Table, sheets: SheetType[Any]) -> Kind[Any]:
    """Returns the kind that was registered for a game's templates."""
    return table.registry.kinds[f"{sheets.game}.template"]


def _restored(table: Table, sheets: SheetType[Any], sheet: Any) -> Any:
    return rules_of_sheets(table.registry, sheets).restored(sheet)


async def by_name(table: Table, sheets: SheetType[Any], name: str) -> Record[Any] | None:
    """Returns the saved template of that name, at full health, if there is one."""
    record = await roster.by_name(table, kind_of(table, sheets), name)
    return replace(record, value=_restored(table, sheets, record.value)) if record else None


async def available(table: Table, rules: SceneRules[Any]) -> dict[str, Any]:
    """Returns a game's templates by name. A saved one hides a built-in one of the same name."""
    own = {record.name: record.value for record in await table.all(kind_of(table, rules.sheets))}
    taken = set(map(fold, own))
    return own | {name: s for name, s in rules.templates.items() if fold(name) not in taken}


async def taken_names(table: Table) -> set[str]:
    """Returns the folded name of every game's every template, which no encounter may have."""
    return {fold(name) for rules in all_rules(table) for name in await available(table, rules)}


async def origin_of(table: Table, sheets: SheetType[Any], copy: Record[Any]) -> Record[Any] | None:
    """Returns the saved template that an NPC was spawned from, if it is still there."""
    origin = await table.get(ORIGIN, copy.key)
    return await table.get(kind_of(table, sheets), origin.value.template) if origin else None


async def store(
    table: Table, sheets: SheetType[Any], name: str, sheet: Any, biography: Biography
) -> bool:
    """Saves a template, at full health. Returns whether it replaced one of that name."""
    sheet = _restored(table, sheets, sheet)
    if await roster.by_name(table, ENCOUNTER, name):
        raise Refusal("{name} is an encounter's name. Choose another.", name=quote(name))
    if old := await by_name(table, sheets, name):
        saved = await table.save(replace(old, value=sheet))
        table.log(say("Template replaced: {name}", name=name))
    else:
        saved = await table.add(kind_of(table, sheets), sheet, owner=0, channel=0, name=name)
        table.log(say("Template saved: {name}", name=name))
    await biographies.store(table, saved.key, biography)
    return old is not None
