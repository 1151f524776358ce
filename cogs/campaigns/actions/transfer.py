"""Moves characters, open cards, counters and pace from one campaign to another."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from bot.roster import Character
from bot.scenes.record import is_copy, scene_in
from bot.store import belongings, recent, wait_index
from bot.store.records import GENERATED_KEY, Kind, Record, Ref
from bot.store.transfer import campaign_rows
from bot.table import Table
from bot.turns import pace, waits
from bot.views import View
from rules.text import NAME_LIMIT, clip, fold, say, width


async def free_name(table: Table, record: Record[Any], origin: str) -> str:
    """Returns the record's name or, if that is taken here, the name with its origin added."""
    taken = {fold(other.name) for other in await table.all(record.kind)} if record.name else set()
    if fold(record.name) not in taken:
        return record.name
    tags = (f" ({clip(origin, 20)}{f' {n}' if n > 1 else ''})" for n in count(1))
    names = (clip(record.name, NAME_LIMIT - width(tag)) + tag for tag in tags)
    return next(name for name in names if fold(name) not in taken)


def non_character_kinds(table: Table) -> list[Kind[Any]]:
    """Returns the named kinds that are not sheets, such as templates, ladders and counters."""
    sheets = table.registry.sheet_kinds
    return [kind for kind in table.registry.kinds.values() if kind.limit and kind not in sheets]


async def is_in_scene(home: Table, character: Character) -> bool:
    scene = await scene_in(home, character.channel) if character.channel else None
    return bool(scene and scene.value.live) or await is_copy(home, character)


async def last_played_in(home: Table, channels: Collection[int]) -> list[Character]:
    """Returns the characters last played in those channels, except any who are in a scene."""
    found = []
    for kind in home.registry.sheet_kinds:
        everyone = {character.key: character for character in await home.all(kind)}
        rooms = await recent.last_rooms(home, kind.name, everyone)
        found += [c for key, c in everyone.items() if rooms.get(key, set()).intersection(channels)]
    return [character for character in found if not await is_in_scene(home, character)]


async def move_character(
    home: Table, there: Table, character: Character, name: str = "", channel: int = 0
) -> Character:
    """Moves a character and their belongings.

    `there` must be a copy of the table, since saving a secret record makes its step secret.
    """
    origin = home.campaign.title if home.campaign else home.words(say("server"))
    name = name or await free_name(there, character, origin)
    for record in await belongings.of(home, home.registry.kinds, character.key):
        # Nobody comes to see a GM's secret by taking its character to a campaign of their own.
        if not record.name or home.sees(record) or not there.sees(record):
            await there.save(replace(record, name=await free_name(there, record, name)))
    return await there.save(replace(character, name=name, channel=channel))


async def _find_open_cards(home: Table, channels: Collection[int]) -> list[Ref]:
    views, found = home.registry.of(View), []
    listed = [ref for channel in channels for ref in await wait_index.in_channel(home, channel, 0)]
    for name in (name for name, view in views.items() if view.waits):
        listed += [r.ref for r, _ in await wait_index.unlisted(home, name) if r.channel in channels]
    for ref in listed:
        record, owed = await waits.of(home, ref)
        found += [ref] if record and (owed or views[ref[0]].keep(record)) else []
    return found


async def _collect_linked_cards(
    home: Table, cards: Sequence[Ref]
) -> tuple[list[Record[Any]], set[str]]:
    """Returns the cards and those they refer to, such as an attack's rolls, and all their keys."""
    views, found, keys = home.registry.of(View), list[Record[Any]](), set[str]()
    kinds = [name for name, view in views.items() if not view.kind.limit]
    waiting = {key for _, key in cards}
    while waiting:
        keys.add(key := waiting.pop())
        for row in await campaign_rows.rows_under_key(home, kinds, key):
            if record := row.read(views[row.kind].kind):
                found.append(record)
                # A scene or a chase is keyed by its channel. Not all whom it names should move.
                if key != str(record.channel):
                    waiting.update(GENERATED_KEY.findall(str(row.body)))
                    waiting.update(key for _, key in views[row.kind].shown_on(record))
        waiting -= keys
    return found, keys


async def move_channel_records(
    home: Table, there: Table, channels: Sequence[int]
) -> list[Character]:
    """Moves those channels' records. Returns the characters who moved with their open cards."""
    found = await pace.stored_paces(there)
    if found is None or pace.WHOLE_CAMPAIGN not in found.value.by_channel:
        await pace.copy_to_campaign(home, there, channels)
    own = [("", str(channel)) for channel in channels]
    cards, keys = await _collect_linked_cards(home, [*await _find_open_cards(home, channels), *own])
    needed = [c for c in await last_played_in(home, channels) if c.key in keys]
    moved = [
        await move_character(home, there, c, channel=c.channel if c.channel in channels else 0)
        for c in needed
    ]
    for card in cards:
        await there.save(card)
    for kind in non_character_kinds(home):
        for record in await home.all(kind):
            if record.channel in channels and not belongings.holder_of(record):
                await there.save(record)
    return moved
