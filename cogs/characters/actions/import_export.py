"""/character export and import: the bot's own JSON files, and those of other programs."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from bot import roster
from bot.reading.files import (
    file_name,
    load_json,
    looks_like_json,
    read_text,
    require_format,
    validating,
)
from bot.render import sheet_extras
from bot.roster import Character
from bot.sheets import SheetType
from bot.store.records import RECORD_VERSION, require_known_version
from bot.table import Table
from bot.ui.card import Card, File, Reply, Show
from bot.ui.markup import private_card
from cogs.characters.actions import bulk_import, packs
from cogs.characters.actions.creation import add_to_roster
from cogs.characters.lookup import sheet_type_of
from rules.biography import BLANK, Biography
from rules.errors import Refusal
from rules.text import Text, clean_name, quote, say, shorten

FORMAT, VERSION = "tablerunner-character", 3
SIZE_LIMIT = 1024 * 1024
_LISTED_PARTS = 15


class CharacterFile(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    format: str
    version: int
    game: str
    name: str
    npc: bool
    sheet_version: int = Field(ge=1)
    sheet: dict[str, Any]
    extras: dict[str, Any] = {}


async def export_character(table: Table, name: str | None) -> Reply:
    character: Character = await roster.find(table, None, name)
    extras = await sheet_extras.pack(table, character)
    document = CharacterFile(
        format=FORMAT,
        version=VERSION,
        game=sheet_type_of(table, character).game,
        name=character.name,
        npc=roster.is_npc(character),
        sheet_version=RECORD_VERSION,
        sheet=json.loads(character.kind.dump(character.value)),
        extras=extras,
    )
    text = document.model_dump_json(indent=2, exclude_defaults=True)
    file = File(file_name(character.name, "json"), text.encode())
    said = say(
        "{who}'s sheet, with their notes, macros and counters, which /character import reads. "
        "Their history is not in it: /log export has that.",
        who=character.name,
    )
    return replace(private_card(said), file=file)


async def import_file(
    table: Table,
    filename: str,
    data: bytes,
    name: str | None,
    game: str | None,
    *,
    npc: bool = False,
) -> Reply:
    """Imports any file of characters. `npc` makes one from another program an NPC regardless."""
    is_json = filename.lower().endswith(".json")
    advice = say("Attach the .json as exported.") if is_json else say("Save it again as CSV UTF-8.")
    text = read_text(data, advice)
    if not is_json and not looks_like_json(text):
        if name:
            raise Refusal("A CSV or a page gives its own names, so leave out the name option.")
        return await bulk_import.preview_text(table, text, game)
    document = load_json(text)
    if npc and isinstance(document, dict) and document.get("format") == packs.FORMAT:
        return await packs.import_pack(table, document)
    for sheets in table.registry.sheets.values():
        if found := sheets.foreign and sheets.foreign(document):
            shown = await _add_imported(
                table, sheets, name or found.name, found.sheet, found.npc or npc, found.biography
            )
            return [shown, _left_out_card(found.left_out)] if found.left_out else shown
    return await _import_own_format(table, require_format(document, FORMAT, VERSION), name)


def _left_out_card(parts: Sequence[Text]) -> Card:
    lines = [shorten(part, 250) for part in parts[:_LISTED_PARTS]]
    lines += [say("And {n} more.", n=len(parts) - _LISTED_PARTS)] if parts[_LISTED_PARTS:] else []
    return private_card([say("Left out of the sheet:"), *lines])


async def _import_own_format(table: Table, fields: dict[str, Any], name: str | None) -> Reply:
    with validating():
        document = CharacterFile.model_validate(fields)
    sheets = table.registry.game(document.game)
    with validating("sheet"):
        require_known_version(document.sheet_version)
        sheet = sheets.kind.load(json.dumps(document.sheet))
    shown = await _add_imported(table, sheets, name or document.name, sheet, document.npc)
    return [shown, *await sheet_extras.unpack(table, shown.record, document.extras)]


async def _add_imported(
    table: Table,
    sheets: SheetType[Any],
    name: str,
    sheet: Any,
    npc: bool,
    biography: Biography = BLANK,
) -> Show:
    name = clean_name(name)
    if await roster.by_name(table, sheets.kind, name):
        raise Refusal(
            "The name {name} is taken here. Give another in the name option.", name=quote(name)
        )
    if npc:
        table.require_gm(say("Only a GM can import an NPC."))
    return await add_to_roster(table, sheets, name, sheet, npc, biography)
