"""Showing, listing, choosing, renaming, handing over and deleting characters."""

from dataclasses import replace

from bot import roster
from bot.render.notices import announce
from bot.roster import Character
from bot.scenes.record import is_copy
from bot.table import Table
from bot.ui.card import Card, Field, Form, Reply, Show, reopen_on_refusal
from bot.ui.markup import bold, confirm_card, mention, private_card
from bot.ui.paging import paged
from cogs.characters import routes
from cogs.characters.lookup import load_character, sheet_type_of
from rules.errors import Refusal
from rules.text import Name, Text, clean_name, fold, join, say, tidy


async def show_sheet(table: Table, name: str | None) -> Reply:
    return Show(await roster.find(table, None, name, "visible"))


async def use_character(table: Table, name: str) -> Reply:
    character: Character = await roster.find_to_edit(table, None, name)
    await play_as(table, character)
    return private_card(say("You are playing {who} here.", who=character.name))


async def play_as(table: Table, character: Character) -> None:
    """Makes a character the member's active one here, and logs that."""
    table.hide_with(character)
    await roster.set_active(table, character)
    if table.changes:
        table.log(say("{who}: now played here", who=character.name), character)


@routes.LIST.handler
async def list_characters(table: Table, page: int) -> Reply:
    lines = []
    for sheets in table.registry.sheets.values():
        seen = [c for c in await table.all(sheets.kind) if table.sees(c)]
        characters = [c for c in seen if not await is_copy(table, c)]
        characters.sort(key=lambda c: (c.owner != table.actor.user, not c.owner, fold(c.name)))
        active = await roster.active(table, sheets.kind)
        for character in characters:
            player = mention(character.owner) if character.owner else say("NPC")
            mark = say("active") if active and active.key == character.key else ""
            lines.append(join(" · ", [bold(character.name), sheets.title, player, mark]))
    none = say("None yet. `/play` makes one.")
    card = Card(say("Characters"), lines or [none], private=True)
    return paged(card, page, routes.LIST)


async def _rename(table: Table, character: Character, typed: str) -> tuple[Character, Text]:
    renamed = await table.save(replace(character, name=clean_name(typed)))
    return renamed, say("{old} is now {new}", old=character.name, new=renamed.name)


async def rename_character(table: Table, name: str, new_name: str) -> Reply:
    renamed, title = await _rename(table, await roster.find_to_edit(table, None, name), new_name)
    return await announce(table, title, (), renamed)


@routes.RENAME.handler
async def _rename_by_form(table: Table, character: Character, **typed: str) -> Reply:
    field = Field("name", say("Name"), character.name, required=True)
    form = Form(say("Rename {who}", who=character.name), routes.RENAME(character), (field,))
    if not typed:
        return form
    table.hide_with(character)
    with reopen_on_refusal(form, typed):
        renamed, said = await _rename(table, character, typed["name"])
    table.log(said, renamed)
    return None


async def give_character(
    table: Table, name: str, member: int, member_name: str, is_bot: bool
) -> Reply:
    """Hands a character to a member. An NPC becomes their PC."""
    character: Character = await roster.find(table, None, name)
    if is_bot:
        raise Refusal("A bot cannot play a character. Choose a member.")
    if member == character.owner:
        raise Refusal("{who} is already theirs.", who=character.name)
    sheet_type_of(table, character).vet_pc(character.value)
    given = await table.save(replace(character, owner=member, visibility="public"))
    player = Name(tidy(member_name), member)
    title = say("{who} now belongs to {player}", who=given.name, player=player)
    return await announce(table, title, (), given)


async def ask_delete(table: Table, name: str | None) -> Reply:
    character: Character = await roster.find_to_edit(table, None, name)
    route = routes.DELETE(sheet_type_of(table, character).game, character.key)
    question = say("Delete {who}? /undo can bring them back.", who=character.name)
    return confirm_card(question, say("Delete"), route)


@routes.DELETE.handler
async def delete_character(table: Table, game: str, key: str) -> Reply:
    character = await load_character(table, game, key)
    await table.delete(character)
    table.log(say("{who}: deleted", who=character.name), character)
    return private_card(
        say("{who} is deleted. /undo in this channel brings them back.", who=character.name)
    )
