"""Bar charts and line plots."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.ui.canvas import FAINT, GOLD, GOOD, GROUND, MARGIN, WEAK, WIDTH, Canvas
from bot.ui.pictures import Picture

HEIGHT = 420


@dataclass(frozen=True)
class Bar:
    """One bar: its label below, its caption above, and whether it is in the strong colour."""

    label: str
    value: float
    caption: str = ""
    strong: bool = True


def bars_picture(
    title: str, caption: str, bars: Sequence[Bar], level: float | None = None, ink: str = GOOD
) -> Picture:
    """Returns a bar chart, with a line where the bars turn strong, or across at `level`.

    Its text is words already, from `Table.words`.
    """
    listed = ", ".join(f"{bar.label}: {bar.caption or bar.value}" for bar in bars)
    alt = f"{title}. {caption}. {listed}."
    return Picture(_bars, (title, caption, tuple(bars), level, ink), alt)


def _bars(title: str, caption: str, bars: Sequence[Bar], level: float | None, ink: str) -> bytes:
    canvas = Canvas(HEIGHT)
    canvas.text(MARGIN, 32, title, 30, anchor="lm", bold=True)
    canvas.text(WIDTH / 2, HEIGHT - 24, caption, 24, FAINT)
    floor, tallest = HEIGHT - 84, HEIGHT - 190
    step = (WIDTH - 2 * MARGIN) / len(bars)
    top = max(*(bar.value for bar in bars), level or 0) or 1
    line = tallest * (level or 0) / top
    size = 26 if len(bars) <= 10 else 22
    for at, bar in enumerate(bars):
        x, height = MARGIN + step * at, tallest * bar.value / top
        box = (x + step * 0.12, floor - height, x + step * 0.88, floor)
        canvas.box(box, ink if bar.strong else WEAK, radius=0)
        canvas.text(x + step / 2, floor + 20, bar.label, size)
        canvas.text(x + step / 2, floor - max(height, line) - 17, bar.caption, size, room=step)
        if at and bar.strong and not bars[at - 1].strong:
            canvas.line([(x, 66), (x, floor + 36)], GOLD, 3)
    canvas.line([(MARGIN, floor), (WIDTH - MARGIN, floor)], FAINT, 1)
    if level is not None:
        canvas.line([(MARGIN, floor - line), (WIDTH - MARGIN, floor - line)], GOLD, 3)
    return canvas.png()


def plot(
    canvas: Canvas,
    points: Sequence[tuple[str, int]],
    heights: Sequence[float],
    left: float,
    ink: str,
) -> None:
    """Plots labelled whole numbers as a line, from `left`. `heights` gives each number's y."""
    step = (WIDTH - 56 - left) / max(1, len(points) - 1)
    path = [(left + step * at, heights[value]) for at, (_, value) in enumerate(points)]
    if len(path) > 1:
        canvas.line(path, ink, 5)
    for (x, y), (label, value) in zip(path, points, strict=True):
        canvas.disc(x, y, 19, ink)
        canvas.text(x, y, str(value), 26, GROUND, bold=True)
        canvas.text(x, heights[0] + 40, label, 24)
