"""Making, changing and handing over characters."""

from dataclasses import replace
from typing import Any

from bot import roster
from bot.notices import announce
from bot.registry import SheetType
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card, Field, Form, Reply, Show, keeping, press
from bot.ui.markup import aside, bold, confirm, mention
from bot.ui.paging import paged
from rules.errors import Refusal, Unknown
from rules.text import clean_name, clip, fold, listing, quote, tidy

Character = Record[Any]


def sheet_type(table: Table, game: str) -> SheetType[Any]:
    if game not in table.registry.sheets:
        games = listing(table.registry.sheets, "and")
        raise Refusal(f"This bot has sheets for {games}, and not for {quote(game)}.")
    return table.registry.sheets[game]


def type_of(table: Table, character: Character) -> SheetType[Any]:
    return next(sheet for sheet in table.registry.sheets.values() if sheet.kind is character.kind)


async def create(table: Table, game: str, name: str, stats: str | None, npc: bool) -> Reply:
    sheets, name = sheet_type(table, game), clean_name(name)
    if npc:
        table.require_gm("make an NPC")
    if stats is not None:
        return await enrol(table, sheets, name, sheets.create(stats), npc)
    if await roster.lookup(table, sheets.kind, name):
        raise Refusal(f"The name {quote(name)} is taken here. Choose another.")
    if sheets.roll is None:
        return _new_form(sheets, name, npc)
    rolled = sheets.roll(table)
    shown = await enrol(table, sheets, name, rolled.sheet, npc)
    table.summary += rolled.lines()
    return shown


def _new_form(sheets: SheetType[Any], name: str, npc: bool) -> Form:
    fields = (Field("name", "Name", name, required=True), *sheets.form(None))
    return Form(
        f"New {sheets.title} character", press("ch.create", None, sheets.game, int(npc)), fields
    )


async def submit_new(table: Table, game: str, npc: str, **typed: str) -> Reply:
    with keeping(_new_form(sheet_type(table, game), "", npc == "1"), typed):
        stats = "\n".join(text for key, text in typed.items() if key != "name")
        return await create(table, game, typed["name"], stats, npc == "1")


async def enrol(table: Table, sheets: SheetType[Any], name: str, sheet: Any, npc: bool) -> Show:
    sheets.vet(None, sheet, table.gm)
    if npc:
        table.visibility = "secret"
    else:
        sheets.vet_pc(sheet)
    owner = 0 if npc else table.actor.user
    character = await table.add(sheets.kind, sheet, owner=owner, channel=0, name=name)
    table.log(f"{name}: new {sheets.title} {'NPC' if npc else 'character'}", character)
    if not npc:
        await roster.choose(table, character)
    return Show(character)


async def show(table: Table, name: str | None) -> Reply:
    return Show(await roster.find(table, None, name, "visible"))


async def _own(table: Table, name: str | None) -> Character:
    return await roster.to_change(table, None, name)


def _has_those(table: Table, character: Character, stats: str) -> bool:
    try:
        type_of(table, character).change(character.value, stats)
    except Refusal as refusal:
        return not isinstance(refusal, Unknown)
    return True


async def _meant(table: Table, stats: str) -> Character:
    """The active character or, if their sheet has no such stats, the one in a game that does."""
    latest: Character = await roster.find(table, None, None)
    if _has_those(table, latest, stats):
        return latest
    actives = [await roster.active(table, sheets.kind) for sheets in table.registry.sheets.values()]
    fitting = [each for each in actives if each and _has_those(table, each, stats)]
    if len(fitting) > 1:
        names = listing(roster.labelled(table, fitting), "or")
        raise Refusal(f"That could be for {names}. Give one of them in the name option.")
    return fitting[0] if fitting else latest


async def set_stats(table: Table, stats: str, name: str | None) -> Reply:
    character = await (roster.find(table, None, name) if name else _meant(table, stats))
    table.visibility = character.visibility
    sheets = type_of(table, character)
    if not tidy(stats).strip(",; "):
        raise Refusal(f"Give the values to change, such as: {sheets.example}")
    try:
        changed = sheets.change(character.value, stats)
    except Refusal as refusal:
        raise Refusal(f"For {character.name}: {refusal}") from None
    return await _revise(table, character, changed, f"set {clip(tidy(stats), 300)}")


async def _revise(table: Table, character: Character, sheet: Any, what: str) -> Reply:
    sheets = type_of(table, character)
    sheets.vet(character.value, sheet, table.gm)
    if not roster.is_npc(character):
        sheets.vet_pc(sheet)
    if sheet != character.value:
        table.log(f"{character.name}: {what}", character)
    return Show(await table.put(character, sheet))


def _edit_form(table: Table, character: Character) -> Form:
    sheets = type_of(table, character)
    route = press("ch.edit", None, sheets.game, character.key, character.rev)
    return Form(f"Edit {character.name}", route, sheets.form(character.value))


async def edit(table: Table, name: str | None) -> Reply:
    return _edit_form(table, await _own(table, name))


async def _by_key(table: Table, game: str, key: str) -> Character:
    character = await table.get(sheet_type(table, game).kind, key)
    if character is None:
        raise Refusal("That character has been deleted. /undo can bring them back.")
    table.require_control(character, "That character")
    table.visibility = character.visibility
    return character


async def submit_edit(table: Table, game: str, key: str, rev: str, **typed: str) -> Reply:
    character = await _by_key(table, game, key)
    with keeping(_edit_form(table, character), typed):
        if rev != str(character.rev):
            raise Refusal(
                f"{character.name} changed while the form was open. Check the current values "
                "with /character show, then send the form again to overwrite them."
            )
        sheet = type_of(table, character).rewrite(character.value, "\n".join(typed.values()))
        return await _revise(table, character, sheet, "sheet edited")


async def use(table: Table, name: str) -> Reply:
    character = await _own(table, name)
    await roster.choose(table, character)
    if table.changes:
        table.log(f"{character.name}: now played here", character)
    return aside(f"You are playing {character.name} here.")


async def list_page(table: Table, page: str = "0") -> Reply:
    lines = []
    for sheets in table.registry.sheets.values():
        characters = [c for c in await table.all(sheets.kind) if table.sees(c)]
        characters.sort(key=lambda c: (c.owner != table.actor.user, not c.owner, fold(c.name)))
        active = await roster.active(table, sheets.kind)
        for character in characters:
            parts = [bold(character.name), sheets.title]
            parts.append(mention(character.owner) if character.owner else "NPC")
            parts += ["active"] if active and active.key == character.key else []
            lines.append(" · ".join(parts))
    card = Card(
        "Characters", lines or ["None yet. Make one with `/character create`."], private=True
    )
    return paged(card, int(page), lambda to: press("ch.list", None, to))


async def rename(table: Table, name: str, new_name: str) -> Reply:
    character = await _own(table, name)
    renamed = await table.save(replace(character, name=clean_name(new_name)))
    return await announce(table, f"{character.name} is now {renamed.name}", (), renamed)


async def give(table: Table, name: str, member: int, member_name: str, is_bot: bool) -> Reply:
    """Hand a character to a member. An NPC becomes their PC."""
    character: Character = await roster.find(table, None, name)
    if is_bot:
        raise Refusal("A bot cannot play a character. Choose a member.")
    if member == character.owner:
        raise Refusal(f"{character.name} is already theirs.")
    type_of(table, character).vet_pc(character.value)
    given = await table.save(replace(character, owner=member, visibility="public"))
    return await announce(table, f"{given.name} now belongs to {tidy(member_name)}", (), given)


async def ask_delete(table: Table, name: str | None) -> Reply:
    character = await _own(table, name)
    route = press("ch.delete", None, type_of(table, character).game, character.key)
    return confirm(f"Delete {character.name}? /undo can bring them back.", "Delete", route)


async def delete(table: Table, game: str, key: str) -> Reply:
    character = await _by_key(table, game, key)
    await table.delete(character)
    table.log(f"{character.name}: deleted", character)
    return aside(f"{character.name} is deleted. /undo in this channel brings them back.")
