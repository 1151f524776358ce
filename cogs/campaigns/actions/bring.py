"""Brings the server's records into a campaign, by /campaign bring or from a prompt's buttons."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from bot import roster
from bot.render import portraits
from bot.render.notices import announce
from bot.roster import Character
from bot.scenes.circumstances import HELD
from bot.settings import Campaign
from bot.store import belongings, journal
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Option, Reply
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import bullet, menu, private_card
from cogs.campaigns import directory, routes
from cogs.campaigns.actions import transfer
from rules.errors import Refusal, Settled, Unknown
from rules.text import Text, clean_name, fold, listing, quote, say, sentences, shorten


async def suggest_characters(table: Table, typed: str, options: Mapping[str, Any]) -> list[str]:
    """Suggests only the server's characters, so that no campaign's names show in another."""
    names = roster.NameLists(roster.Names(None))
    return await names(await table.in_campaign(0), typed, options) if table.scope else []


async def bring_characters(table: Table, names: str, new_name: str | None) -> Reply:
    listed = dict.fromkeys(await roster.split_names(await table.in_campaign(0), None, names, "own"))
    found = {
        c.key: (home, c) for home, c in [await _find_character(table, name) for name in listed]
    }
    if new_name and len(found) > 1:
        raise Refusal("A new name is for one character. Bring that one alone.")
    brought = [await _bring_character(table, home, c, new_name) for home, c in found.values()]
    if npc := next(filter(roster.is_npc, brought), None):
        table.hide_with(npc)
    who = listing(character.name for character in brought)
    title = (
        say("{who} joined {campaign}", who=who, campaign=table.campaign.title)
        if table.campaign
        else say("{who} joined this server's own tables", who=who)
    )
    return await announce(table, title, (), *brought)


async def _find_character(table: Table, name: str) -> tuple[Table, Character]:
    """Finds a character of the server or, by exact name, the member's own in another campaign."""
    server = await table.in_campaign(0)
    homes = [await table.in_campaign(scope) for scope in (0, *table.scopes) if scope != table.scope]
    own = [
        (home, character) for home in homes if (character := await _find_own_character(home, name))
    ]
    if own and (len(own) == 1 or not own[0][0].scope):
        return own[0]
    if own:
        raise Refusal(
            "You have a {name} in several campaigns. Rename the one to bring.", name=quote(name)
        )
    if not table.scope:
        advice = say("Run that in the campaign that is to have them.")
        raise Refusal(sentences(directory.NO_CAMPAIGN, advice))
    try:
        return server, await roster.find(server, None, name)
    except Unknown as refusal:
        with suppress(Refusal):  # They may have come with the channel's open cards.
            return table, await roster.find(table, None, name, "visible")
        raise refusal from None


async def _find_own_character(home: Table, name: str) -> Character | None:
    characters: list[Character] = await roster.everyone(home)
    theirs = roster.by_label(home, [c for c in characters if c.owner == home.actor.user])
    return next((c for label, c in theirs.items() if fold(label) == fold(name)), None)


async def _bring_character(
    table: Table, home: Table, character: Character, new_name: str | None
) -> Character:
    if character.owner != table.actor.user:
        table.require_gm(say("Only a GM can bring in anyone but their own characters."))
    name = clean_name(new_name) if new_name else character.name
    if home.scope != table.scope and await transfer.is_in_scene(home, character):
        raise Refusal(
            "{who} is in a scene. End it, or take them out of it, first.", who=character.name
        )
    namesake = await roster.by_name(table, character.kind, name)
    if namesake and namesake.key != character.key:
        raise Refusal(
            "The name {name} is taken here. Give another in the new_name option.", name=quote(name)
        )
    channel = character.channel if home.scope == table.scope else 0
    there = await table.in_campaign(table.scope)
    moved = await transfer.move_character(home, there, character, name, channel)
    if moved.owner == table.actor.user:
        await roster.set_active(table, moved)
    return moved


@dataclass(frozen=True)
class _Bringable:
    """The server's records that a campaign could take."""

    # Such as templates and ladders. The server keeps its own.
    to_copy: list[Record[Any]]
    # The characters who last played in the campaign's channels, and then all else that can move.
    local: list[Character]
    others: list[Record[Any]]


async def _find_bringable(table: Table, campaign: Campaign) -> _Bringable:
    home, there = await table.in_campaign(0), await table.in_campaign(campaign.id)
    channels = {*campaign.channels, *await journal.rooms_of(table, campaign.id)}
    local = await transfer.last_played_in(home, channels)
    everyone: list[Character] = await roster.everyone(home)
    staying = {character.key for character in everyone}
    to_copy, others = [], []
    for kind in transfer.non_character_kinds(table):
        taken = {fold(record.name) for record in await there.all(kind)}
        for record in await home.all(kind):
            if record.name != record.key:
                to_copy += [record] * (fold(record.name) not in taken)
            elif kind is not HELD and belongings.holder_of(record) not in staying:
                others.append(record)
    others += [c for c in everyone if c not in local and not await transfer.is_in_scene(home, c)]
    return _Bringable(to_copy, local, others)


def _display_name(record: Record[Any]) -> Text:
    """Returns a record's name or, where its key stands in for one, what its value is shown as."""
    if record.name != record.key:
        return record.name
    return getattr(record.value, "text", None) or str(record.value)


def _describe_records(copied: list[Record[Any]], moved: list[Record[Any]]) -> list[Text]:
    nouns = Counter(record.kind.noun for record in copied)
    copies = listing(say("{n} {things}", n=n, things=noun(n)) for noun, n in nouns.items())
    names = shorten(listing(map(_display_name, moved)), 1000)
    lines = [bullet(say("A copy of {copies}", copies=copies))] if copied else []
    return [*lines, bullet(names)] if moved else lines


async def offer_records(table: Table, campaign: Campaign) -> list[Card]:
    """Returns a prompt to bring in the server's records, if the campaign lacks any."""
    bringable = await _find_bringable(table, campaign)
    listed = _describe_records(bringable.to_copy, bringable.local)
    if not (listed or bringable.others):
        return []
    lacks = say("{campaign} does not have these of the server's yet:", campaign=campaign.title)
    lines = [lacks, *listed] if listed else []
    lines += [say("A character or a counter that you bring in leaves the server's own table.")]
    movable = [*bringable.local, *bringable.others][:MAX_OPTIONS]
    options = [
        Option(_display_name(r), routes.BRING_IN(campaign.id, (r.key,)), r.kind.noun(1))
        for r in movable
    ]
    bring_all = Button(say("Bring them in"), routes.BRING_IN(campaign.id, ()), "blue")
    picker = menu(say("Pick characters or counters"), options, MAX_OPTIONS)
    return [private_card(lines, [[bring_all] if listed else [], picker])]


@routes.BRING_IN.handler
async def _bring_picked(table: Table, campaign: int, keys: tuple[str, ...]) -> Reply:
    """Brings in the picked records or, with no keys, all that the prompt listed."""
    if (joined := table.campaigns.get(campaign)) is None:
        raise Settled("That campaign has been deleted.")
    home, there = await table.in_campaign(0), await table.in_campaign(campaign)
    bringable = await _find_bringable(table, joined)
    copied = [] if keys else bringable.to_copy
    moving = (
        [r for r in (*bringable.local, *bringable.others) if r.key in keys]
        if keys
        else bringable.local
    )
    if not (copied or moving):
        raise Settled("That has been brought in already, or is in a scene now.")
    for record in copied:
        copy = await there.save(replace(record, key=table.new_key(), action=table.action))
        await portraits.store(there, copy.key, await portraits.find(home, record.key))
    moved = [
        await (there.save(r) if r.name == r.key else transfer.move_character(home, there, r))
        for r in moving
    ]
    table.keep_secret()
    lines = [
        say("Brought into {campaign}:", campaign=joined.title),
        *_describe_records(copied, moved),
    ]
    table.log(sentences(*lines), *moved)
    return [private_card(lines, tone="good"), *await offer_records(table, joined)]
