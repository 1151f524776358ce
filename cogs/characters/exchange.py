"""Character files: one whole sheet as versioned JSON."""

import json
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from bot import roster
from bot.files import file_name, read_json, validating
from bot.table import Table
from bot.ui.card import File, Reply
from bot.ui.markup import aside
from cogs.characters.actions import Character, enrol, sheet_type, type_of
from rules.errors import Refusal
from rules.text import clean_name, fold, quote

FORMAT, VERSION = "tablerunner-character", 1
SIZE_LIMIT = 1024 * 1024


class CharacterFile(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    format: str
    version: int
    game: str
    name: str
    npc: bool
    sheet_version: int = Field(ge=1)
    sheet: dict[str, Any]


async def export(table: Table, name: str | None) -> Reply:
    character: Character = await roster.find(table, None, name)
    document = CharacterFile(
        format=FORMAT,
        version=VERSION,
        game=type_of(table, character).game,
        name=character.name,
        npc=roster.is_npc(character),
        sheet_version=character.kind.version,
        sheet=json.loads(character.kind.dump(character.value)),
    )
    file = File(file_name(character.name, "json"), document.model_dump_json(indent=2).encode())
    return replace(aside(f"{character.name}, whole. /character import reads this file."), file=file)


async def load(table: Table, data: bytes, name: str | None) -> Reply:
    with validating():
        document = CharacterFile.model_validate(read_json(data, FORMAT, VERSION))
    sheets = sheet_type(table, fold(document.game[:100]))
    with validating("sheet"):
        sheet = sheets.kind.load(json.dumps(document.sheet), document.sheet_version)
    name = clean_name(name or document.name)
    if await roster.lookup(table, sheets.kind, name):
        raise Refusal(f"The name {quote(name)} is taken here. Give another in the name option.")
    if document.npc:
        table.require_gm("import an NPC")
    return await enrol(table, sheets, name, sheet, document.npc)
