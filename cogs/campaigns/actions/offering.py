"""Bringing the server's templates, ladders, characters and counters into a campaign, by a tap."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from bot import roster
from bot.settings import Campaign
from bot.store import belongings, journal
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Option, Reply
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import menu, private_card
from cogs.campaigns import routes
from cogs.campaigns.actions import transfer
from cogs.campaigns.actions.transfer import Character
from rules.errors import Settled
from rules.text import clip, count, fold, listing


@dataclass(frozen=True)
class _OnTheServer:
    # Such as templates and ladders. The server keeps its own.
    to_copy: list[Record[Any]]
    # The characters who last played in the campaign's channels, and then all else that can move.
    local: list[Character]
    others: list[Record[Any]]


async def _on_the_server(table: Table, campaign: Campaign) -> _OnTheServer:
    home, there = await table.in_campaign(0), await table.in_campaign(campaign.id)
    channels = {*campaign.channels, *await journal.rooms_of(table, campaign.id)}
    local = await transfer.last_played_in(home, channels)
    everyone: list[Character] = await roster.everyone(home)
    staying = {character.key for character in everyone}
    to_copy, others = [], []
    for kind in transfer.other_named_kinds(table):
        taken = {fold(record.name) for record in await there.all(kind)}
        for record in await home.all(kind):
            if record.name != record.key:
                to_copy += [record] * (fold(record.name) not in taken)
            elif belongings.holder_of(record) not in staying:
                others.append(record)
    others += [c for c in everyone if c not in local and not await transfer.in_a_scene(home, c)]
    return _OnTheServer(to_copy, local, others)


def _called(record: Record[Any]) -> str:
    return str(record.value) if record.name == record.key else record.name


def _in_words(copied: list[Record[Any]], moved: list[Record[Any]]) -> list[str]:
    nouns = Counter(record.kind.noun for record in copied)
    copies = listing(count(number, noun) for noun, number in nouns.items())
    names = clip(listing(map(_called, moved)), 1000)
    return [f"• A copy of {copies}"] * bool(copied) + [f"• {names}"] * bool(moved)


async def offer(table: Table, campaign: Campaign) -> list[Card]:
    """The question for a GM of the server, if it has anything that the campaign lacks."""
    left = await _on_the_server(table, campaign)
    listed = _in_words(left.to_copy, left.local)
    if not (listed or left.others):
        return []
    lines = (
        [f"{campaign.title} does not have these of the server's yet:", *listed] if listed else []
    )
    lines += ["A character or a counter that you bring in leaves the server's own table."]
    movable = [*left.local, *left.others][:MAX_OPTIONS]
    options = [
        Option(_called(r), routes.BRING_IN(campaign.id, (r.key,)), r.kind.noun) for r in movable
    ]
    buttons = [Button("Bring them in", routes.BRING_IN(campaign.id, ()), "blue")] if listed else []
    return [
        private_card(lines, [buttons, menu("Pick characters or counters", options, MAX_OPTIONS)])
    ]


@routes.BRING_IN.handler
async def _bring_in(table: Table, campaign: int, keys: tuple[str, ...]) -> Reply:
    """With no keys, all that the question listed."""
    if (joined := table.campaigns.get(campaign)) is None:
        raise Settled("That campaign has been deleted.")
    home, there = await table.in_campaign(0), await table.in_campaign(campaign)
    left = await _on_the_server(table, joined)
    copied = [] if keys else left.to_copy
    moving = [r for r in (*left.local, *left.others) if r.key in keys] if keys else left.local
    if not (copied or moving):
        raise Settled("That has been brought in already, or is in a scene now.")
    for record in copied:
        await there.save(replace(record, key=table.new_key(), action=table.action))
    moved = [
        await (there.save(r) if r.name == r.key else transfer.move_character(home, there, r))
        for r in moving
    ]
    table.keep_secret()
    lines = [f"Brought into {joined.title}:", *_in_words(copied, moved)]
    table.log(" ".join(lines), *moved)
    return [private_card(lines, tone="good"), *await offer(table, joined)]
