"""/npc export, and importing its file: a GM's templates, encounters, ladders and shop items."""

import json
from collections import Counter
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ConfigDict

from bot import roster
from bot.reading.files import file_name, require_format, validating
from bot.render import portraits
from bot.scenes import templates
from bot.scenes.encounters import ENCOUNTER
from bot.scenes.rules import rules_of
from bot.store.records import Kind, Record
from bot.table import Table
from bot.ui.card import File, Reply
from bot.ui.markup import private_card
from cogs.characters.actions import biography
from cogs.characters.actions.portraits import unpack_portrait
from rules.errors import Refusal
from rules.text import Text, clean_name, fold, listing, quote, say, sentences, shorten

FORMAT, VERSION = "tablerunner-pack", 1
SIZE_LIMIT = 8 * 1024 * 1024


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    kind: str
    name: str
    value: dict[str, Any]
    portrait: str = ""
    biography: dict[str, str] | None = None


class Pack(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    format: str
    version: int
    entries: list[_Entry]


def _prepared_kinds(table: Table) -> dict[str, Kind[Any]]:
    return {name: kind for name, kind in table.registry.kinds.items() if kind.prepared}


def _count_by_kind(kinds: list[Kind[Any]]) -> Text:
    counted = Counter(kinds).items()
    return listing(say("{n} {things}", n=n, things=kind.noun(n)) for kind, n in counted)


async def _stand_ins(table: Table) -> list[Record[Any]]:
    """Returns a template for each NPC whom an encounter brings in person, and who has none."""
    found = {}
    for encounter in (record.value for record in await table.all(ENCOUNTER)):
        if not (sheets := table.registry.sheets.get(encounter.game)):
            continue
        for name in (group.name for group in encounter.groups if group.in_person):
            npc = await roster.by_name(table, sheets.kind, name)
            if npc and roster.is_npc(npc) and not await templates.by_name(table, sheets, name):
                sheet = rules_of(table, npc).restored(npc.value)
                found[npc.key] = replace(npc, kind=templates.kind_of(table, sheets), value=sheet)
    return list(found.values())


async def export_pack(table: Table) -> Reply:
    records = [r for kind in _prepared_kinds(table).values() for r in await table.all(kind)]
    if not (records := records + await _stand_ins(table)):
        raise Refusal("There is nothing to export yet. Make a template with /npc save.")
    entries = [
        _Entry(
            kind=r.kind.name,
            name=r.name,
            value=json.loads(r.kind.dump(r.value)),
            biography=await biography.pack(table, r),
        )
        for r in records
    ]
    pack = Pack(format=FORMAT, version=VERSION, entries=entries)
    limit = min(SIZE_LIMIT, table.actor.file_limit)
    room, left_out = limit - len(pack.model_dump_json().encode()), []
    if room < 0:
        raise Refusal("That is more than one file can hold. /data export moves a whole server.")
    for record, entry in zip(records, entries, strict=True):
        if portrait := await portraits.find(table, record.key):
            if len(portrait.webp) > room:
                left_out.append(record.name)
            else:
                entry.portrait, room = portrait.webp, room - len(portrait.webp)
    held = _count_by_kind([record.kind for record in records])
    lines = [say("{things}, which /npc import takes on any server.", things=held)]
    if left_out:
        names = shorten(listing(left_out), 1500)
        lines.append(say("The portraits of {names} did not fit.", names=names))
    file = File(file_name(FORMAT, "json"), pack.model_dump_json().encode())
    return replace(private_card(lines), file=file)


async def _find_taken_names(table: Table, read: list[tuple[Kind[Any], str, Any]]) -> list[str]:
    """Returns the names that are in use here. Templates and encounters share one set of them."""
    shared = {templates.kind_of(table, sheets) for sheets in table.registry.sheets.values()}
    of_templates = await templates.taken_names(table)
    of_templates |= {fold(name) for kind, name, _ in read if kind in shared}
    taken = {kind: {fold(r.name) for r in await table.all(kind)} for kind in {k for k, *_ in read}}
    encounters = {fold(record.name) for record in await table.all(ENCOUNTER)}
    return [
        name
        for kind, name, _ in read
        if fold(name) in taken[kind]
        or (kind in shared and fold(name) in encounters)
        or (kind is ENCOUNTER and fold(name) in of_templates)
    ]


async def import_pack(table: Table, document: Any) -> Reply:
    """Adds all of a pack in one step, or none of it."""
    with validating():
        pack = Pack.model_validate(require_format(document, FORMAT, VERSION))
    kinds, read = _prepared_kinds(table), []
    for at, entry in enumerate(pack.entries):
        if entry.kind not in kinds:
            raise Refusal(
                "That file holds {name}, which this bot does not know.", name=quote(entry.kind)
            )
        with validating(f"entries.{at}"):
            kind = kinds[entry.kind]
            read.append((kind, clean_name(entry.name), kind.load(json.dumps(entry.value))))
    if not read:
        raise Refusal("That file is empty.")
    if taken := await _find_taken_names(table, read):
        names = shorten(listing(map(quote, taken)), 1500)
        raise Refusal(
            "Nothing was added, since these names are taken here: {names}. Delete those here, or "
            "rename them in the file.",
            names=names,
        )
    table.keep_secret()
    for entry, (kind, name, value) in zip(pack.entries, read, strict=True):
        record = await table.add(kind, value, owner=0, channel=0, name=name)
        if entry.portrait:
            await unpack_portrait(table, record, entry.portrait)
        if entry.biography:
            await biography.unpack(table, record, entry.biography)
    added = _count_by_kind([kind for kind, *_ in read])
    table.log(say("Imported {added}", added=added))
    said = sentences(say("Added {things}.", things=added), say("/undo takes it all back."))
    return private_card(said, tone="good")
