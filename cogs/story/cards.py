"""A counter's card."""

from bot import roster
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Tone
from bot.ui.markup import plain, pool_cells
from bot.views import View
from cogs.story import clock
from cogs.story.records import COUNTER, STEP, Counter
from rules.pool import Pool


async def _draw(table: Table, record: Record[Counter]) -> Card:
    count, holder = record.value.count, await roster.by_key(table, record.value.character)
    lines = [pool_cells(Pool(count.value, count.maximum))] if count.maximum else []
    lines += ["**The clock is full.**"] if count.full else []
    empty = count.maximum is not None and not count.value
    buttons = [
        Button("+1", STEP(record, 1), "blue", disabled=count.full),
        Button("−1", STEP(record, -1), disabled=empty),
    ]
    whose = [holder.name] if holder and table.sees(holder) else []
    heading = " · ".join(
        [*whose, "Clock" if count.maximum else "Counter", *["hidden"] * record.hidden]
    )
    tone: Tone = "waiting" if count.full else "plain"
    ring = clock.picture(count.value, count.maximum) if count.maximum else None
    title = plain(str(record.value))
    return Card(title, lines, rows=[buttons], heading=heading, tone=tone, thumbnail=ring)


VIEW = View(COUNTER, _draw, vanishes=True)
