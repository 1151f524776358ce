"""The canvas that pictures are painted on, with the bot's colours and a font for phones.

Pillow is imported late, since a bot that has painted nothing does without its memory.
"""

import io
import math
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Any

# A phone shows this as about 300 px, so type under 22 cannot be read.
WIDTH, MARGIN = 720, 24
GROUND, PANEL, GRID, WEAK = "#1e2128", "#2b303b", "#434a59", "#7b8394"
INK, FAINT = "#f2f3f5", "#b5bac1"
GOOD, GOLD, BAD = "#4cc9a0", "#ffd166", "#f0625d"

# Each thread that has painted keeps some 5 MiB, so one thread paints them all.
PAINTER = ThreadPoolExecutor(1)
# Pillow's shapes have hard edges, so they are painted this much larger and scaled down.
_FINE = 2
_FONT = Path(__file__).with_name("font") / "NotoSans-Regular.ttf"

Point = tuple[float, float]
Box = tuple[float, float, float, float]


def around(x: float, y: float, radius: float, corners: int, turn: float = 0) -> list[Point]:
    """Returns a regular polygon's corners, the first at the top unless turned by `turn` degrees."""
    angles = (math.radians(turn + 360 * n / corners) for n in range(corners))
    return [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]


@lru_cache(maxsize=32)
def _font(size: int) -> Any:
    from PIL import ImageFont

    return ImageFont.truetype(_FONT, size * _FINE, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _glyph(letter: str) -> bytes:
    return bytes(_font(12).getmask(letter))


def legible(text: str) -> str:
    """Returns the text without what the font lacks, which would be drawn as boxes."""
    if text.isascii():
        return text
    box = _glyph("\uffff")
    return " ".join("".join(each for each in text if _glyph(each) != box).split())


@lru_cache(maxsize=64)
def _lettering(text: str, size: int, anchor: str, bold: bool) -> tuple[Any, int, int]:
    """Renders text as a mask, with its offset. It is cached, since most labels recur."""
    from PIL import Image, ImageDraw

    font, stroke = _font(size), size * _FINE / 40 * bold
    left, top, right, bottom = map(round, font.getbbox(text, anchor=anchor, stroke_width=stroke))
    mask = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor, stroke_width=stroke)
    return mask, left, top


def length(text: str, size: int) -> float:
    """Returns how wide text of that size is."""
    return float(_font(size).getlength(text) / _FINE)


def fits(text: str, size: int, width: float) -> bool:
    """Whether text of that size is no wider than that."""
    return length(text, size) <= width


def _fine(points: Iterable[Point]) -> list[Point]:
    return [(x * _FINE, y * _FINE) for x, y in points]


class Canvas:
    """A picture being painted. A shape has a `fill`, an `edge`, or both."""

    def __init__(self, height: int, width: int = WIDTH, *, clear: bool = False) -> None:
        from PIL import Image, ImageDraw

        size = (width * _FINE, height * _FINE)
        self._image = Image.new("RGBA", size) if clear else Image.new("RGB", size, GROUND)
        self._draw = ImageDraw.Draw(self._image)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int,
        ink: str = INK,
        anchor: str = "mm",
        *,
        bold: bool = False,
        room: float = WIDTH - 2 * MARGIN,
    ) -> None:
        """One line of type, placed by one of Pillow's anchors. It shrinks to fit its `room`."""
        text = legible(text)
        if len(text) * size > room and (wide := length(text, size)) > room:
            size = max(1, int(size * room / wide))
        mask, left, top = _lettering(text, size, anchor, bold)
        self._draw.bitmap((round(x * _FINE) + left, round(y * _FINE) + top), mask, ink)

    def line(self, points: Iterable[Point], ink: str, width: int = 2) -> None:
        """A line through the points."""
        self._draw.line(_fine(points), ink, width * _FINE, "curve")

    def box(self, box: Box, fill: str | None, edge: str | None = None, *, radius: int = 10) -> None:
        """A rectangle with round corners, from its left, top, right and bottom."""
        corners = _fine((box[:2], box[2:]))
        self._draw.rounded_rectangle(corners, radius * _FINE, fill, edge, 3 * _FINE)

    def disc(
        self, x: float, y: float, radius: float, fill: str | None, edge: str | None = None
    ) -> None:
        """A circle."""
        self._draw.circle((x * _FINE, y * _FINE), radius * _FINE, fill, edge, 3 * _FINE)

    def wedge(self, x: float, y: float, radius: float, start: float, end: float, fill: str) -> None:
        """A slice of a circle, between two shares of a turn, clockwise from the top."""
        corners = _fine(((x - radius, y - radius), (x + radius, y + radius)))
        self._draw.pieslice(corners, 360 * start - 90, 360 * end - 90, fill)

    def shape(
        self, points: list[Point], fill: str | None, edge: str | None = None, width: int = 3
    ) -> None:
        """A polygon."""
        if fill:
            self._draw.polygon(_fine(points), fill)
        if edge:
            self.line([*points, *points[:2]], edge, width)

    def hatch(self, box: Box, ink: str) -> None:
        """Slanting stripes across a box."""
        left, top, right, bottom = box
        height = bottom - top
        for start in range(round(left - height) + 8, round(right), 16):
            first, last = max(start, left), min(start + height, right)
            self.line([(first, bottom - (first - start)), (last, bottom - (last - start))], ink, 3)

    def tick(self, x: float, y: float, size: float, ink: str) -> None:
        """A check mark, which reaches `size` from its centre."""
        points = [(x - size, y), (x - size / 3, y + size * 2 / 3), (x + size, y - size * 2 / 3)]
        self.line(points, ink, round(size / 2.2))

    def cross(self, x: float, y: float, size: float, ink: str) -> None:
        """An X, which reaches `size` from its centre."""
        for lean in (size, -size):
            self.line([(x - size, y - lean), (x + size, y + lean)], ink, round(size / 2.2))

    def image(self) -> Any:
        """Finishes the canvas, and returns it as an image of Pillow's."""
        with closing(self._image):
            del self._draw  # So that the memory of the large one is free for what comes next.
            return self._image.reduce(_FINE)

    def png(self) -> bytes:
        """The finished picture."""
        from PIL.Image import Quantize

        image, buffer = self.image(), io.BytesIO()
        if image.mode == "RGB":  # With a palette there is a third as much to compress.
            image = image.quantize(128, Quantize.FASTOCTREE)
        image.save(buffer, "PNG", compress_level=3)
        return buffer.getvalue()
