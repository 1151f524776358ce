"""Pings and reminders: who is told that it is their move, in what words, with which buttons."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.render import hidden
from bot.render.cards import render_card
from bot.store import recent
from bot.store.alerts import About
from bot.store.records import Record, keep, stored
from bot.table import Table
from bot.turns import waits
from bot.ui import custom_ids
from bot.ui.card import Button, Card, Menu
from bot.ui.layout import MAX_BUTTONS, fit_rows
from bot.ui.markup import bold, message_link, timestamp
from bot.views import Wait
from rules.messages.values import Markdown
from rules.text import Text, join, labelled, say, shorten

LISTED = 10
# The touch of a step in which a GM set a channel's table going.
_RUNS = "runs"
_REMINDER = say("A reminder. /waiting lists all that you owe, and can turn your pings off.")
_MORE = say("There is more: see /waiting.")


@dataclass(frozen=True)
class Preferences:
    """A member's choices for the whole server, stored under their id."""

    pings: bool = True


PREFERENCES = stored("preferences", Preferences, forget=keep, everywhere=True)


async def wanting_pings(table: Table, members: Collection[int]) -> list[int]:
    """Returns those of the members who have not turned their pings off."""
    theirs = {member: await table.get(PREFERENCES, str(member)) for member in members}
    return [member for member, record in theirs.items() if record is None or record.value.pings]


def mark_gm(table: Table) -> None:
    """Records that the actor is the GM who runs this channel's table."""
    table.touch((_RUNS, str(table.actor.channel)))


async def gms_to_ping(table: Table, channel: int) -> Sequence[int]:
    """Returns whom to ping when a GM is awaited. The GM role is not used: it may span tables."""
    last = await recent.last_to_touch(table, (_RUNS, str(channel)))
    if table.campaign and table.campaign.gms and last not in table.campaign.gms:
        return table.campaign.gms
    return [last] if last else []


async def jump_url(table: Table, record: Record[Any], message: int = 0) -> Markdown:
    """Returns the URL of the card that shows a record's waits, or else of its channel."""
    cards = waits.cards_showing(table, record)
    placed = [message] if message else [(await table.row(ref)).message for ref in cards]
    return message_link(table.actor.guild, record.channel, max(placed, default=0))


def wait_line(wait: Wait, who_limit: int = 40, what_limit: int = 80) -> Text:
    """Returns a card's line on who is awaited, and for what."""
    return labelled(bold(shorten(wait.who, who_limit)), shorten(wait.what, what_limit))


def with_small_print(text: Text, small: Text) -> Text:
    """Returns text with a line of small print below it."""
    return join("", [text, Markdown("\n-# "), small])


def answer_link(record: Record[Any], wait: Wait) -> str:
    """Returns a link that answers a wait from another message, or else opens its card."""
    return custom_ids.detached(wait.button.id if wait.button else hidden.OPEN(record))


def may_ping(record: Record[Any], member: int) -> bool:
    """Whether a record may ping a member. To name a player by a hidden roll says whose it is."""
    return not record.hidden or (hidden.has_stub(record) and not member)


async def audiences(
    table: Table, record: Record[Any], owed: Sequence[Wait], gms: Sequence[int]
) -> dict[int, list[int]]:
    """Returns whom to ping for each member that a record waits for, where 0 stands for a GM."""
    members = {wait.user for wait in owed if may_ping(record, wait.user)}
    return {member: await wanting_pings(table, [member] if member else gms) for member in members}


async def alert_card(
    table: Table,
    about: About,
    record: Record[Any],
    every: Sequence[Wait],
    told: Mapping[int, Sequence[int]],
) -> Card:
    """Returns a ping or a reminder. `told` is the `audiences` of the members that it is for."""
    if about == "answered":
        said = say("Everyone has answered: {link}", link=await jump_url(table, record))
        return Card(ping=[record.owner], text=said)
    owed = [wait for wait in every if wait.user in told]
    card = await _waits_card(table, record, owed, every)
    card.ping = [user for wait in owed for user in told[wait.user]]
    card.text = with_small_print(card.text, _REMINDER) if about == "reminder" else card.text
    return card


def with_more(ping: Card) -> Card:
    """Returns a ping that says that it stands for others too."""
    return replace(ping, text=with_small_print(ping.text, _MORE))


async def _waits_card(
    table: Table, record: Record[Any], owed: Sequence[Wait], every: Sequence[Wait]
) -> Card:
    link = await jump_url(table, record)
    opener = Button(say("Open"), custom_ids.detached(hidden.OPEN(record)))
    if record.hidden:
        said = say("A hidden roll is waiting: {link}", link=link)
        return Card(rows=[[opener]], text=said)
    timed = any(wait.otherwise for wait in owed)
    deadline = await waits.next_deadline(table, record) if timed else None
    due = say("deadline {when}", when=timestamp(deadline)) if deadline else ""
    lines = [*map(wait_line, owed[:LISTED]), join(" · ", [link, due])]
    buttons = await _buttons(table, record, owed[:LISTED], every)
    rest = [] if all(wait.button or wait.choices for wait in owed) else [opener]
    return Card(rows=[[*buttons, *rest]], text=join("\n", lines))


async def _buttons(
    table: Table, record: Record[Any], owed: Sequence[Wait], every: Sequence[Wait]
) -> list[Button]:
    """Returns each wait's own button or, if the card asks just one thing, its first row."""
    taps: dict[str, list[tuple[Text, Button]]] = {}
    for wait in owed:
        for button in [wait.button] if wait.button else wait.choices:
            taps.setdefault(button.id, []).append((wait.who, button))
    buttons = [
        replace(button, label=labelled(button.label, who)) if owed[1:] and not shared else button
        for (who, button), *shared in taps.values()
    ]
    if not buttons and len({wait.what for wait in every}) == 1:
        first, *_ = *fit_rows((await render_card(table, record)).rows), ()
        buttons = [] if isinstance(first, Menu) else list(first[:MAX_BUTTONS])
    return [replace(button, id=custom_ids.detached(button.id)) for button in buttons]
