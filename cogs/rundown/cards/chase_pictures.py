"""A chase's pictures: the tracker's track, rungs and Collateral, and the ending's LEAD chart."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bot.ui.canvas import FAINT, GOLD, GRID, GROUND, INK, MARGIN, PANEL, WEAK, WIDTH, Canvas, length
from bot.ui.charts import plot
from bot.ui.pictures import Picture, Words
from cogs.rundown.guide import ACCENT
from cogs.rundown.wording import format_halves
from rules.rundown.chase import COLLATERAL_CAP, GHOST_LEAD, Chase, ending_at, ending_bands
from rules.rundown.ladder import RUNGS, Rung, Side
from rules.text import join, say

# A Tilt points to the side that it favours, as they stand on the track.
_TILTS = {Side.PURSUERS: say("< TILT"), Side.PREY: say("TILT >")}
_CAPTIONS = (say("PURSUERS"), say("PREY"), say("COLLATERAL"))


class Tile(NamedTuple):
    """What the players may see of a rung. Only one that is face up has marks."""

    state: Literal["passed", "current", "revealed", "hidden"]
    marks: tuple[str, ...] = ()


def _marks(rung: Rung, words: Words) -> tuple[str, ...]:
    every = (
        rung.toll and say("TOLL"),
        rung.crowded and say("CROWD"),
        rung.tilt and _TILTS[rung.tilt],
    )
    return tuple(words(mark) for mark in every if mark) or (words(say("CLEAR")),)


def _tiles(chase: Chase, words: Words) -> Iterator[Tile]:
    current = min(chase.round, RUNGS)
    for number, rung in enumerate(chase.ladder.rungs, 1):
        if number == current and chase.phase == "round":
            yield Tile("current", _marks(rung, words))
        elif number <= current:
            yield Tile("passed")
        elif number <= chase.revealed:
            yield Tile("revealed", _marks(rung, words))
        else:
            yield Tile("hidden")


def _ending_names(words: Words) -> tuple[str, ...]:
    return tuple(words(ending.text) for ending, _, _ in ending_bands())


def tracker_picture(chase: Chase, words: Words) -> Picture:
    """Returns the tracker's picture. No roll changes it, so it is not repainted at each press."""
    tiles = tuple(_tiles(chase, words))
    alt = say(
        "The prey is {lead} of {steps} steps ahead of the pursuers, in the band of {ending}. "
        "Face down: {hidden} of the {rungs} rungs. Collateral is {points} of {cap}.",
        lead=chase.lead,
        steps=GHOST_LEAD,
        ending=ending_at(chase.lead),
        hidden=tiles.count(Tile("hidden")),
        rungs=RUNGS,
        points=format_halves(chase.halves),
        cap=COLLATERAL_CAP,
    )
    labels = (_ending_names(words), tuple(map(words, _CAPTIONS)))
    return Picture(_paint_tracker, (chase.lead, tiles, chase.halves, *labels), alt)


def _paint_tracker(
    lead: int, tiles: tuple[Tile, ...], halves: int, endings: Sequence[str], captions: Sequence[str]
) -> bytes:
    canvas, (pursuers, prey, collateral) = Canvas(372), captions
    _paint_track(canvas, lead, endings, pursuers, prey)
    for at, tile in enumerate(tiles):
        _paint_rung(canvas, at, tile)
    _paint_collateral(canvas, halves, collateral)
    return canvas.png()


def _lead_x(lead: float) -> float:
    return 104 + 69 * lead


def _width(caption: str) -> float:
    return min(180, length(caption, 22))


def _paint_track(
    canvas: Canvas, lead: int, endings: Sequence[str], pursuers: str, prey: str
) -> None:
    y = 82
    for ending, (_, lowest, highest) in zip(endings, ending_bands(), strict=True):
        left = _lead_x(lowest - 0.46) if lowest else MARGIN
        right = _lead_x(highest + 0.46) if highest < GHOST_LEAD else WIDTH - MARGIN
        here = lowest <= lead <= highest
        canvas.box((left, y - 24, right, y + 24), GRID if here else PANEL)
        ink, room = INK if here else FAINT, right - left
        canvas.text((left + right) / 2, y + 52, ending, 22, ink, bold=here, room=room)
    canvas.line([(60, y), (_lead_x(lead), y)], ACCENT, 6)
    for stop in range(GHOST_LEAD + 1):
        canvas.disc(_lead_x(stop), y, 7, ACCENT if stop < lead else WEAK)
    canvas.shape([(36, y - 22), (76, y), (36, y + 22), (46, y)], INK)
    canvas.text(MARGIN, 28, pursuers, 22, anchor="lm", bold=True, room=180)
    canvas.disc(_lead_x(lead), y, 33, ACCENT, GROUND)
    canvas.text(_lead_x(lead), y, str(lead), 42, GROUND, bold=True)
    canvas.text(
        max(_lead_x(lead), MARGIN + _width(pursuers) + _width(prey) / 2 + 16),
        28,
        prey,
        22,
        ACCENT,
        bold=True,
    )


def _paint_rung(canvas: Canvas, at: int, tile: Tile) -> None:
    left, top = MARGIN + 114 * at, 168
    box, middle = (left, top, left + 102, top + 132), left + 51
    if tile.state == "hidden":
        canvas.box(box, PANEL, GRID)
        canvas.hatch((left + 10, top + 10, left + 92, top + 122), GRID)
        canvas.disc(middle, top + 66, 25, PANEL)
        canvas.text(middle, top + 66, "?", 34, FAINT, bold=True)
        return
    fill, ink = {"passed": (PANEL, WEAK), "current": (ACCENT, GROUND)}.get(tile.state, (GRID, INK))
    canvas.box(box, fill)
    canvas.text(middle, top + 26, str(at + 1), 32, ink, bold=True)
    if tile.state == "passed":
        canvas.tick(middle, top + 84, 18, ink)
        return
    for line, mark in enumerate(tile.marks):
        y = top + 98 - 13 * len(tile.marks) + 26 * line
        canvas.text(middle, y, mark, 22, ink, bold=True, room=96)


def _paint_collateral(canvas: Canvas, halves: int, caption: str) -> None:
    canvas.text(MARGIN, 336, caption, 22, GOLD if halves else FAINT, "lm", bold=True, room=162)
    for point in range(COLLATERAL_CAP):
        left = 194 + 85 * point
        canvas.box((left, 322, left + 77, 350), PANEL, GRID, radius=8)
        if (filled := min(2, halves - 2 * point)) > 0:
            canvas.box((left, 322, left + 38.5 * filled, 350), GOLD, radius=8)


def lead_chart(chase: Chase, words: Words) -> Picture:
    """Returns a chart of LEAD round by round, over the bands of the endings."""
    points = [(words(say("Start")), chase.start_lead)]
    points += [(str(each.round), each.lead) for each in chase.log]
    points += [(words(say("End")), chase.lead)] if chase.lead != points[-1][1] else []
    alt = say("LEAD round by round: {leads}.", leads=join(", ", (lead for _, lead in points)))
    labels = (_ending_names(words), words(say("ROUND")))
    return Picture(_paint_lead_chart, (tuple(points), *labels), alt)


def _paint_lead_chart(
    points: Sequence[tuple[str, int]], endings: Sequence[str], axis: str
) -> bytes:
    canvas, heights = Canvas(396), [326 - 36 * lead for lead in range(GHOST_LEAD + 1)]
    for ending, (_, lowest, highest) in zip(endings, ending_bands(), strict=True):
        top, bottom = heights[highest] - 16, heights[lowest] + 16
        here = lowest <= points[-1][1] <= highest
        canvas.box((MARGIN, top, WIDTH - MARGIN, bottom), GRID if here else PANEL, radius=8)
        ink = INK if here else FAINT
        canvas.text(36, (top + bottom) / 2, ending, 22, ink, "lm", bold=here, room=136)
    canvas.text(36, heights[0] + 40, axis, 22, WEAK, "lm")
    plot(canvas, points, heights, 196, ACCENT)
    return canvas.png()
