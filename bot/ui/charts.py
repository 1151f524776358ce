"""Charts. Each has its own dark ground and large type, to read on a phone in either theme."""

import io
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, ParamSpec

P = ParamSpec("P")

WIDTH, HEIGHT = 720, 420
_GROUND, _INK, _FAINT, _GRID = "#1e2128", "#f2f3f5", "#b5bac1", "#3a3f4a"
_STRONG, _WEAK, _MARK = "#4cc9a0", "#7b8394", "#ffd166"


# Each thread that has drawn a picture keeps some 5 MiB, so one thread draws them all.
_PAINTER = ThreadPoolExecutor(1)


def _painted(draw: Callable[P, bytes]) -> Callable[P, bytes]:
    """The chart is still a blocking call, to be made off the event loop."""
    return wraps(draw)(lambda *args, **kwargs: _PAINTER.submit(draw, *args, **kwargs).result())


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    caption: str = ""
    strong: bool = True


@lru_cache(maxsize=256)
def _lettering(text: str, size: int, anchor: str) -> tuple[Any, int, int]:
    """Text as a mask, and its offset. Most labels recur, and setting type is slow."""
    from PIL import Image, ImageDraw, ImageFont

    font = ImageFont.load_default(size)
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor)
    return mask, left, top


class _Canvas:
    def __init__(self, title: str, caption: str) -> None:
        # Pillow is imported late: most runs of the bot draw few pictures, or none.
        from PIL import Image, ImageDraw

        self._image = Image.new("RGB", (WIDTH, HEIGHT), _GROUND)
        self.draw = ImageDraw.Draw(self._image)
        self.text(24, 32, title, 30, anchor="lm")
        self.text(WIDTH / 2, HEIGHT - 24, caption, 24, _FAINT)

    def text(
        self, x: float, y: float, text: str, size: int, ink: str = _INK, anchor: str = "mm"
    ) -> None:
        mask, left, top = _lettering(text, size, anchor)
        self.draw.bitmap((round(x) + left, round(y) + top), mask, ink)

    def png(self) -> bytes:
        from PIL.Image import Quantize

        buffer = io.BytesIO()
        # With a palette there is a third as much to compress.
        self._image.quantize(64, Quantize.FASTOCTREE).save(buffer, "PNG", compress_level=1)
        return buffer.getvalue()


@_painted
def bar_chart(title: str, caption: str, bars: Sequence[Bar], level: float | None = None) -> bytes:
    """Bars from left to right, with a line where they turn strong, or across at `level`."""
    canvas = _Canvas(title, caption)
    left, floor, tallest = 24, HEIGHT - 84, HEIGHT - 190
    step = (WIDTH - 2 * left) / len(bars)
    top = max(*(bar.value for bar in bars), level or 0) or 1
    line = tallest * (level or 0) / top
    size = 26 if len(bars) <= 10 else 22
    for at, bar in enumerate(bars):
        x, height = left + step * at, tallest * bar.value / top
        box = (x + step * 0.12, floor - height, x + step * 0.88, floor)
        canvas.draw.rectangle(box, _STRONG if bar.strong else _WEAK)
        canvas.text(x + step / 2, floor + 20, bar.label, size)
        canvas.text(x + step / 2, floor - max(height, line) - 17, bar.caption, size)
        if at and bar.strong and not bars[at - 1].strong:
            canvas.draw.line([(x, 66), (x, floor + 36)], _MARK, 3)
    canvas.draw.line([(left, floor), (WIDTH - left, floor)], _FAINT, 1)
    if level is not None:
        canvas.draw.line([(left, floor - line), (WIDTH - left, floor - line)], _MARK, 3)
    return canvas.png()


@_painted
def line_chart(
    title: str, caption: str, points: Sequence[tuple[str, int]], scale: Sequence[str]
) -> bytes:
    """Labelled whole numbers over time. `scale` names each height, from 0 up."""
    canvas = _Canvas(title, caption)
    left, right, floor, top = 168, WIDTH - 40, HEIGHT - 96, 84
    heights = [floor - (floor - top) * n / (len(scale) - 1) for n in range(len(scale))]
    for y, name in zip(heights, scale, strict=True):
        canvas.draw.line([(left, y), (right, y)], _GRID, 1)
        canvas.text(left - 24, y, name, 22, _FAINT, "rm")
    step = (right - left) / max(1, len(points) - 1)
    path = [(left + step * at, heights[value]) for at, (_, value) in enumerate(points)]
    if len(path) > 1:
        canvas.draw.line(path, _STRONG, 5)
    for (x, y), (label, value) in zip(path, points, strict=True):
        canvas.draw.circle((x, y), 17, _STRONG)
        canvas.text(x, y, str(value), 24, _GROUND)
        canvas.text(x, floor + 36, label, 24)
    return canvas.png()
