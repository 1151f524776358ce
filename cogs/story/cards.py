"""A counter's card, and a clock's picture: a ring of segments around its count."""

from bot import roster
from bot.store.records import Record
from bot.table import Table
from bot.ui.canvas import GOLD, GRID, GROUND, INK, Canvas, around
from bot.ui.card import Button, Card, Tone
from bot.ui.markup import pool_cells
from bot.ui.pictures import Picture
from bot.views import View
from cogs.story.records import COUNTER, Counter
from cogs.story.routes import STEP
from rules.pool import Pool
from rules.text import Text, join, say

# Finer segments than these cannot be counted by eye, so the ring is then left whole.
_SEGMENTS = 16
_SIZE, _MIDDLE = 192, 96


async def _draw_counter(table: Table, record: Record[Counter]) -> Card:
    count, holder = record.value.count, await roster.by_key(table, record.value.character)
    lines: list[Text] = [pool_cells(Pool(count.value, count.maximum))] if count.maximum else []
    lines += [say("**The clock is full.**")] if count.full else []
    empty = count.maximum is not None and not count.value
    buttons = [
        Button("+1", STEP(record, 1), "blue", disabled=count.full),
        Button("−1", STEP(record, -1), disabled=empty),
    ]
    whose = holder.name if holder and table.sees(holder) else ""
    sort = say("Clock") if count.maximum else say("Counter")
    heading = join(" · ", [whose, sort, say("hidden") if record.hidden else ""])
    tone: Tone = "waiting" if count.full else "plain"
    ring = _clock_picture(count.value, count.maximum) if count.maximum else None
    title = record.value.text
    return Card(title, lines, rows=[buttons], heading=heading, tone=tone, thumbnail=ring)


def _clock_picture(value: int, maximum: int) -> Picture:
    alt = say("A clock, with {n} of {maximum} filled.", n=value, maximum=maximum)
    return Picture(_paint_clock, (value, maximum), alt)


def _paint_clock(value: int, maximum: int) -> bytes:
    canvas = Canvas(_SIZE, _SIZE, clear=True)
    canvas.disc(_MIDDLE, _MIDDLE, 95, GROUND)
    canvas.disc(_MIDDLE, _MIDDLE, 87, GRID)
    if value:
        canvas.wedge(_MIDDLE, _MIDDLE, 87, 0, value / maximum, GOLD)
    for edge in around(_MIDDLE, _MIDDLE, 90, maximum) if 1 < maximum <= _SEGMENTS else ():
        canvas.line([(_MIDDLE, _MIDDLE), edge], GROUND, 7)
    canvas.disc(_MIDDLE, _MIDDLE, 42, GROUND)
    if value < 100:
        canvas.text(_MIDDLE, _MIDDLE, str(value), 52, INK, bold=True)
    return canvas.png()


VIEW = View(COUNTER, _draw_counter, vanishes=True)
