"""/log recap: the story since last time, without the dice."""

from itertools import groupby

from bot.scenes.rules import all_rules
from bot.store import drafts, recap, recent
from bot.store.recap import Line
from bot.table import Table
from bot.ui.card import Card, Reply
from bot.ui.markup import bold, bullet, timestamp
from cogs.story import counters
from rules.errors import within
from rules.text import (
    Text,
    join,
    plural,
    say,
    shorten,
)

LINE_LIMIT, DAYS_LIMIT = 25, 365
_DAY, _ROOM, _SHOWN = 24 * 60 * 60, 3600, 12


def _marked(text: Text, hidden: bool) -> Text:
    return say("{text} (hidden)", text=text) if hidden else text


def _group_by_day(lines: list[Line]) -> list[Text]:
    share, told = _ROOM // max(1, len(lines)), list[Text]()
    for _, day in groupby(lines, lambda line: line.at // _DAY):
        first, *rest = day
        told.append(bold(timestamp(first.at, "D")))
        told += [bullet(_marked(shorten(e.text, share), e.hidden)) for e in (first, *rest)]
    return told


async def _lasting_harm(table: Table, after: int) -> list[Text]:
    told = []
    for rules in all_rules(table):
        kind = rules.sheets.kind
        harmed = {c.key: c for c in await table.all(kind) if c.owner and rules.lasting(c.value)}
        for key in sorted(await recent.touched_since(table, kind.name, harmed, after)):
            harm = join(", ", rules.lasting(harmed[key].value))
            told.append(join(": ", [harmed[key].name, harm]))
    return told


async def _changed_counters(table: Table, after: int) -> list[Text]:
    moved = (each for each in await counters.visible_counters(table) if each[0].rev > after)
    return [_marked(counters.label(*each), each[0].hidden) for each in moved]


def _field_text(lines: list[Text]) -> Text:
    more = say("And {n} more.", n=len(lines) - _SHOWN) if lines[_SHOWN:] else ""
    return join("\n", [*(shorten(line, 75) for line in lines[:_SHOWN]), more])


async def show_recap(table: Table, days: int | None) -> Reply:
    """Shows the recap. Each member has their own bookmark, so reading it moves nobody else's."""
    store, actor = table.store, table.actor
    bookmark = f"recap.{table.scope or actor.channel}"
    if days is None:
        after = int(await drafts.read(store, actor, bookmark) or 0)
        # An import or a deletion can leave the journal shorter than it was.
        after = after if after < table.seq else 0
        period = say("Since your last recap") if after else say("The story so far")
    else:
        start = actor.at - within(say("Days"), days, 1, DAYS_LIMIT) * _DAY
        after = await recap.step_before(table, start)
        period = plural(days, "The last {n} day", "The last {n} days")
    lines = await recap.lines(table, table.viewer, after, LINE_LIMIT + 1)
    fields = [
        (say("Lasting harm, as it stands"), _field_text(await _lasting_harm(table, after))),
        (say("Clocks and counters"), _field_text(await _changed_counters(table, after))),
    ]
    await drafts.save(store, actor, bookmark, str(table.seq - 1), lasting=True)
    nothing = say("Nothing new. The days option looks further back.")
    quiet = [] if any(text for _, text in fields) else [nothing]
    latest = say("These are the latest {n} events. /log show has all.", n=LINE_LIMIT)
    return Card(
        period,
        _group_by_day(lines[-LINE_LIMIT:]) or quiet,
        fields,
        heading=join(" · ", [say("Recap"), table.campaign.title if table.campaign else ""]),
        footer=latest if len(lines) > LINE_LIMIT else "",
        private=True,
    )
