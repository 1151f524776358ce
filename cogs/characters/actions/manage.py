"""Showing, listing, choosing, renaming, handing over and deleting characters."""

from dataclasses import replace

from bot import roster
from bot.render.notices import announce
from bot.roster import Character
from bot.scenes.record import is_copy
from bot.table import Table
from bot.ui.card import Card, Reply, Show
from bot.ui.markup import bold, confirm_card, mention, private_card
from bot.ui.paging import paged
from cogs.characters import routes
from cogs.characters.lookup import load_character, sheet_type_of
from rules.errors import Refusal
from rules.text import Name, clean_name, fold, join, say, tidy


async def show_sheet(table: Table, name: str | None) -> Reply:
    return Show(await roster.find(table, None, name, "visible"))


async def use_character(table: Table, name: str) -> Reply:
    character: Character = await roster.find_to_edit(table, None, name)
    await roster.set_active(table, character)
    if table.changes:
        table.log(say("{who}: now played here", who=character.name), character)
    return private_card(say("You are playing {who} here.", who=character.name))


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
    none = say("None yet. Make one with `/character create`.")
    card = Card(say("Characters"), lines or [none], private=True)
    return paged(card, page, routes.LIST)


async def rename_character(table: Table, name: str, new_name: str) -> Reply:
    character: Character = await roster.find_to_edit(table, None, name)
    renamed = await table.save(replace(character, name=clean_name(new_name)))
    title = say("{old} is now {new}", old=character.name, new=renamed.name)
    return await announce(table, title, (), renamed)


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
