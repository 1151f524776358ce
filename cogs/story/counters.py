"""/counter: setting, stepping, listing and deleting counters and clocks."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot import roster
from bot.roster import Character
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card, Reply, Show
from bot.ui.markup import bold, private_card
from bot.ui.paging import paged
from cogs.story import routes
from cogs.story.records import COUNTER, Counter
from rules.counter import Count
from rules.errors import Refusal
from rules.text import (
    Text,
    clean_name,
    fold,
    join,
    labelled,
    listing,
    quote,
    say,
    unfilled,
    unknown,
)

HeldCounter = tuple[Record[Counter], Character | None]


async def visible_counters(table: Table) -> list[HeldCounter]:
    """Returns the counters that the member may see, each with its character.

    A GM also sees one whose character is no longer here, as the table's.
    """
    everyone: list[Character] = await roster.everyone(table)
    characters = {character.key: character for character in everyone}
    held = ((each, characters.get(each.value.character)) for each in await table.all(COUNTER))
    return [
        (counter, character)
        for counter, character in held
        if table.sees(counter)
        and (table.sees(character) if character else table.gm or not counter.value.character)
    ]


def label(counter: Record[Counter], character: Character | None) -> Text:
    return labelled(character.name, counter.value) if character else counter.value.text


async def suggest_titles(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return [counter.value.name for counter, _ in await visible_counters(table)]


async def _find_counter(
    table: Table, title: str, name: str | None
) -> tuple[Record[Counter] | None, Character | None]:
    """Returns the counter of that title, if there is one, and the character who holds it.

    With no character named, it tries the table's counters and then the member's own characters'.
    """
    character: Character | None = await roster.find(table, None, name) if name else None
    alike = [
        each
        for each in await visible_counters(table)
        if fold(each[0].value.name) == fold(title[:200])
    ]
    for counter, holder in alike:
        if (holder and holder.key) == (character and character.key):
            return counter, holder
    own = [each for each in alike if each[1] and each[1].owner == table.actor.user and not name]
    if own[1:]:
        whose = listing((holder.name for _, holder in own if holder), "and")
        raise Refusal(
            "{names} each have {title}. Give the character option.", names=whose, title=quote(title)
        )
    if own:
        return own[0]
    return None, character or (None if table.gm else await roster.active(table, None))


def _log_change(
    table: Table, counter: Record[Counter], holder: Character | None, was: Count | None
) -> None:
    said = label(counter, holder)
    if counter.value.count.full and not (was and was.full):
        table.mark_for_recap()
        said = say("{counter}: the clock is full", counter=said)
    table.log(said, counter, holder)


async def set_counter(
    table: Table,
    title: str,
    value: int | None,
    maximum: int | None,
    name: str | None,
    hidden: bool | None,
) -> Reply:
    old, holder = await _find_counter(table, title := clean_name(title), name)
    if old and (value, maximum, hidden) == (None, None, None):
        return Show(old)
    routes.require_keeper(table, holder)
    if hidden is not None:
        table.require_gm(say("Only a GM can hide or reveal a counter."))
    secret = roster.is_npc(holder) or (bool(old and old.hidden) if hidden is None else hidden)
    if secret:
        table.keep_secret()
    was = old.value.count if old else None
    counter = Counter(
        old.value.title if old else title,
        (was or Count()).set(value, maximum),
        holder.key if holder else "",
    )
    if old and old.hidden == secret:
        record = await table.put(old, counter)
    else:
        record = await add_counter(table, counter, old)
    _log_change(table, record, holder, was)
    return Show(record)


async def add_counter(
    table: Table, counter: Counter, old: Record[Counter] | None
) -> Record[Counter]:
    """Adds a counter in place of `old`.

    One that is hidden or revealed needs a new record, so that no posted card can show it.
    """
    if old:
        await table.delete(old)
    key = table.new_key()
    return await table.add(COUNTER, counter, key=key, owner=0, name=key)


@routes.STEP.handler
async def _step_counter(table: Table, record: Record[Counter], step: int) -> Reply:
    table.hide_with(record)
    was = record.value.count
    record = await table.put(record, replace(record.value, count=was.plus(step)))
    _log_change(table, record, await roster.by_key(table, record.value.character), was)
    return None


@routes.PAGE.handler
async def list_counters(table: Table, page: int) -> Reply:
    held = sorted(
        await visible_counters(table), key=lambda each: fold(each[1].name if each[1] else "")
    )
    lines = [
        join(" · ", [bold(c.value), whose.name if whose else "", say("hidden") if c.hidden else ""])
        for c, whose in held
    ]
    empty = say("None yet. Make one with `/counter set`.")
    card = Card(say("Counters"), lines or [empty], private=True)
    return paged(card, page, routes.PAGE)


async def delete_counter(table: Table, title: str, name: str | None) -> Reply:
    counter, holder = await _find_counter(table, title, name)
    if counter is None:
        titles = await suggest_titles(table, "", {})
        raise unknown(
            unfilled("There is no counter called {name}."), title, titles, say("See /counter list.")
        )
    routes.require_keeper(table, holder)
    table.hide_with(counter)
    await table.delete(counter)
    table.log(say("Counter deleted: {counter}", counter=label(counter, holder)), holder)
    return private_card(
        say("{name} is deleted. /undo in this channel brings it back.", name=counter.value.label)
    )
