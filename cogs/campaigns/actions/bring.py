"""Moving records between campaigns: bringing characters in, and handing everything back."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot import roster
from bot.render.notices import announce
from bot.settings import Campaign
from bot.store import journal
from bot.store.transfer import campaign_rows
from bot.table import Table
from bot.turns import pace
from bot.ui.card import Reply
from bot.ui.markup import confirm_card, private_card
from cogs.campaigns import directory, routes
from cogs.campaigns.actions import transfer
from cogs.campaigns.actions.transfer import Character
from rules.errors import Refusal, Settled, Unknown
from rules.text import clean_name, count, fold, listing, quote

_LISTED_RENAMES = 20


async def bringable(table: Table, typed: str, options: Mapping[str, Any]) -> list[str]:
    """Only the server's are offered, so that no campaign shows in another."""
    names = roster.NameLists(roster.Names(None))
    return await names(await table.in_campaign(0), typed, options) if table.scope else []


async def bring(table: Table, names: str, new_name: str | None) -> Reply:
    listed = dict.fromkeys(await roster.split_names(await table.in_campaign(0), None, names, "own"))
    found = {c.key: (home, c) for home, c in [await _find(table, name) for name in listed]}
    if new_name and len(found) > 1:
        raise Refusal("A new name is for one character. Bring that one alone.")
    brought = [await _move(table, home, c, new_name) for home, c in found.values()]
    if npc := next(filter(roster.is_npc, brought), None):
        table.hide_with(npc)
    where = table.campaign.title if table.campaign else "this server's own tables"
    title = f"{listing(character.name for character in brought)} joined {where}"
    return await announce(table, title, (), *brought)


async def _find(table: Table, name: str) -> tuple[Table, Character]:
    """One of the server's characters or, named exactly, the actor's own from another campaign."""
    server = await table.in_campaign(0)
    homes = [await table.in_campaign(scope) for scope in (0, *table.scopes) if scope != table.scope]
    own = [(home, character) for home in homes if (character := await _own(home, name))]
    if own and (len(own) == 1 or not own[0][0].scope):
        return own[0]
    if own:
        raise Refusal(f"You have a {quote(name)} in several campaigns. Rename the one to bring.")
    if not table.scope:
        raise Refusal(f"{directory.NO_CAMPAIGN} Run that in the campaign that is to have them.")
    try:
        return server, await roster.find(server, None, name)
    except Unknown as refusal:
        with suppress(Refusal):  # They may have come with the channel's open cards.
            return table, await roster.find(table, None, name, "visible")
        raise refusal from None


async def _own(home: Table, name: str) -> Character | None:
    characters: list[Character] = await roster.everyone(home)
    theirs = roster.by_label(home, [c for c in characters if c.owner == home.actor.user])
    return next((c for label, c in theirs.items() if fold(label) == fold(name)), None)


async def _move(table: Table, home: Table, character: Character, new_name: str | None) -> Character:
    if character.owner != table.actor.user:
        table.require_gm("bring in anyone but their own characters")
    name = clean_name(new_name) if new_name else character.name
    if home.scope != table.scope and await transfer.in_a_scene(home, character):
        raise Refusal(f"{character.name} is in a scene. End it, or take them out of it, first.")
    namesake = await roster.by_name(table, character.kind, name)
    if namesake and namesake.key != character.key:
        raise Refusal(f"The name {quote(name)} is taken here. Give another in the new_name option.")
    channel = character.channel if home.scope == table.scope else 0
    there = await table.in_campaign(table.scope)
    moved = await transfer.move_character(home, there, character, name, channel)
    if moved.owner == table.actor.user:
        await roster.set_active(table, moved)
    return moved


async def ask_delete(table: Table, name: str | None) -> Reply:
    campaign = directory.meant(table, name)
    question = (
        f"Delete {campaign.title}? Its characters, templates, pace and log go back to the server. "
        "The server's GMs will then see its NPCs and hidden rolls, and players still will not. Its "
        "house rules go, and so do a member's own macros if they also have some outside it."
    )
    return confirm_card(question, "Delete", routes.DELETE(campaign.id))


@routes.DELETE.handler
async def delete(table: Table, campaign: int) -> Reply:
    """Only what has a name is rewritten. The rest is the server's once its campaign is gone."""
    doomed = table.campaigns.get(campaign)
    if doomed is None:
        raise Settled("That campaign has been deleted already.")
    try:
        renames = await _hand_back(table, doomed)
    except Refusal as refusal:
        raise Refusal(f"The server cannot take back all that it holds. {refusal}") from None
    await directory.store(table, directory.without(table, doomed))
    table.log("A campaign was deleted")
    lines = [f"{doomed.title} is deleted. /undo in this channel brings it back."]
    if renames:
        lines += [f"{count(len(renames), 'name')} taken on the server:", *renames[:_LISTED_RENAMES]]
    return private_card(lines)


async def _hand_back(table: Table, campaign: Campaign) -> list[str]:
    """Returns a line for each change of name."""
    inside, server, renames = await table.in_campaign(campaign.id), await table.in_campaign(0), []
    copies = transfer.other_named_kinds(table)
    played = await journal.rooms_of(table, campaign.id)
    its = (room for room in played if table.campaigns.at(room) in (campaign, None))
    await pace.copy_to_campaign(
        inside, server, dict.fromkeys((*campaign.channels, *(its if campaign.categories else ())))
    )
    for kind in (kind for kind in table.registry.kinds.values() if kind.limit):
        taken = {fold(record.name): record for record in await server.all(kind)}
        # Those that can keep their names go first, so that no new name takes one of theirs.
        for record in sorted(await inside.all(kind), key=lambda r: fold(r.name) in taken):
            clashes = taken.get(fold(record.name))
            if clashes and clashes.value == record.value and kind in copies:
                await inside.delete(record)
                continue
            name = (
                await transfer.free_name(server, record, campaign.title) if clashes else record.name
            )
            await server.save(replace(record, name=name))
            renames += [f"{record.name} is now {name}"] if clashes else []
    for row in await campaign_rows.unlisted_rows(inside, table.registry.kinds):
        if row.name or (await table.row(row.ref)).body is None:
            await table.write(row, None)
    return renames
