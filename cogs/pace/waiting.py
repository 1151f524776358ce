"""/waiting: what is waiting for a member, and whether they are pinged for it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.play import NextSteps, Seat, Section
from bot.render import pings
from bot.render.pings import PREFERENCES, Preferences
from bot.store import journal, wait_index
from bot.store.wait_index import Entry
from bot.table import Table
from bot.turns import pace
from bot.ui import custom_ids
from bot.ui.card import Button, Card, Menu, Option, Reply, Row
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import bold, menu, timestamp
from bot.ui.paging import paged
from bot.views import View
from cogs.pace import routes
from rules.text import Text, join, labelled, say

# An entry that waits for nothing is kept this long, in case what ended it is undone.
_KEEP_LAPSED = 24 * pace.HOUR
# How many /play lists.
_ON_PLAY = 3


@dataclass(frozen=True)
class _Owed:
    line: Text
    # A button works only in its card's channel.
    option: Option | None = None


async def _owed_lines(table: Table, entry: Entry, rooms: Collection[int]) -> list[_Owed] | None:
    """Returns an entry's lines for this member, or None if it no longer waits for them."""
    actor, there = table.actor, await table.in_campaign(entry.row.campaign)
    view = table.registry.of(View).get(entry.row.kind)
    if view is None or view.waits is None or not (entry.member or there.gm):
        return []
    record = entry.row.read(view.kind)
    waits = [w for w in await view.owed(there, record) if w.user == entry.member] if record else []
    if record is None or not waits:
        return None
    here = record.channel == actor.channel
    readable = entry.member or here or actor.manager or entry.room in rooms
    if not (readable and there.sees(record)):
        return []
    link = await pings.jump_url(there, record, entry.row.message)
    where = join(" · ", [timestamp(entry.since), link])
    if there.scope != table.scope:
        return [_Owed(pings.with_small_print(say("At another table"), where))]
    return [
        _Owed(
            pings.with_small_print(pings.wait_line(wait), where),
            Option(labelled(wait.who, wait.what), pings.answer_link(record, wait))
            if here
            else None,
        )
        for wait in waits
    ]


async def _list_owed(table: Table) -> tuple[list[_Owed], bool]:
    """Returns all that waits on the member, and whether that is only the latest of it."""
    actor = table.actor
    gm = any(map(table.is_gm_of, (None, *table.campaigns.each)))
    entries = await wait_index.of_members(table, [actor.user, *[0] * gm])
    rooms = {*actor.rooms(), *await journal.visits(table)} if gm and not actor.manager else ()
    found = [(entry, await _owed_lines(table, entry, rooms)) for entry in entries]
    if lapsed := [e for e, owed in found if owed is None and e.since < actor.at - _KEEP_LAPSED]:
        await wait_index.drop(table.store, actor.guild, lapsed)
    return [each for _, theirs in found for each in theirs or ()], len(entries) == wait_index.OWED


def _answer_menu(owed: Sequence[_Owed]) -> Menu:
    options = {each.option.value: each.option for each in owed if each.option}
    answers = menu(say("Answer one in this channel"), list(options.values())[:MAX_OPTIONS])
    return replace(answers, id=custom_ids.returning(answers.id, "waiting"))


@routes.WAITING.handler
async def show_waiting(table: Table, page: int) -> Reply:
    owed, cut_short = await _list_owed(table)
    lines = [each.line for each in owed] or [say("Nothing on this server is waiting on you.")]
    if cut_short:
        lines.append(say("Those are the latest {n}.", n=wait_index.OWED))
    pinged = bool(await pings.wanting_pings(table, [table.actor.user]))
    switch = say("Turn my pings off") if pinged else say("Turn my pings on")
    rows: list[Row] = [_answer_menu(owed), [Button(switch, routes.PINGS(not pinged))]]
    return paged(Card(say("Waiting on you"), lines, rows=rows, private=True), page, routes.WAITING)


async def _draw_next_steps(table: Table, _seat: Seat) -> Section:
    owed, _ = await _list_owed(table)
    if not owed:
        return Section()
    here_first = sorted(owed, key=lambda each: not each.option)
    lines = [bold(say("Waiting on you")), *(each.line for each in here_first[:_ON_PLAY])]
    more = [Button(say("All {n} waiting", n=len(owed)), routes.WAITING(0))] * (len(owed) > _ON_PLAY)
    return Section(lines, more, _answer_menu(owed))


NEXT_STEPS = NextSteps("waiting", _draw_next_steps, rank=200)


@routes.PINGS.handler
async def set_pings(table: Table, on: bool) -> Reply:
    if bool(await pings.wanting_pings(table, [table.actor.user])) != on:
        table.roll_as("private")
        await table.add(PREFERENCES, Preferences(on), key=str(table.actor.user), channel=0)
        table.log(say("Pings turned on") if on else say("Pings turned off"))
    return await show_waiting(table, 0)
