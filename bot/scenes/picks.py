"""Carries what was picked under Modifier from a prompt to the roll that it starts.

The picks are kept in a draft. Its token rides on each link of the prompt, and the router hands
them to the action as `table.picks`, so any route that rolls can take them.
"""

from dataclasses import replace
from typing import TypeVar

from pydantic import TypeAdapter

from bot.scenes import short_ids
from bot.store import drafts
from bot.table import Table
from bot.ui.custom_ids import Press
from rules.circumstances.modifiers import Picks
from rules.errors import Settled

T = TypeVar("T")

# What a token adds to a link.
ROOM = 7
_SIGN, _PREFIX = "+", "picks."
_KEPT_DRAFTS = 50
_PICKS = TypeAdapter(Picks)


async def save_draft(table: Table, adapter: TypeAdapter[T], value: T) -> str:
    """Keeps a choice that is too long for a link, and returns the token that finds it."""
    body = adapter.dump_json(value).decode()
    token = short_ids.of_text(body)
    await drafts.keep_latest(table.store, table.actor, _PREFIX, _KEPT_DRAFTS)
    await drafts.save(table.store, table.actor, _PREFIX + token, body)
    return token


async def read_draft(table: Table, adapter: TypeAdapter[T], token: str) -> T:
    """Returns the member's choice that has that token, or refuses if it has expired."""
    if (body := await drafts.read(table.store, table.actor, _PREFIX + token)) is None:
        raise Settled("That was picked more than a day ago. Nothing has changed: pick again.")
    return adapter.validate_json(body)


async def choose(table: Table, picks: Picks) -> None:
    """Makes those the picks of the prompt that this step replies with."""
    table.picks = picks
    if picks:
        await save_draft(table, _PICKS, picks)


def carry(link: str, picks: Picks) -> str:
    """Returns a link whose roll takes those picks."""
    route, key, mark, *arguments = link.split(":")
    token = short_ids.of_text(_PICKS.dump_json(picks).decode())
    return ":".join((route, key, mark + _SIGN + token, *arguments))


async def receive(table: Table, press: Press) -> Press:
    """Sets `table.picks` from a press's token, if it has one. Returns the press without it."""
    mark, _, token = press.mark.partition(_SIGN)
    if not token:
        return press
    table.picks = await read_draft(table, _PICKS, token)
    return replace(press, mark=mark)
