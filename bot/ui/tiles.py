"""Pictures that are put together from small tiles, so that only a tile that is new is painted.

The tiles share a palette, which spares the whole picture the search for one.
"""

import io
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeAlias

from bot.ui.canvas import BAD, FAINT, GOOD, GRID, GROUND, INK, PANEL, WEAK, WIDTH, Canvas

# An image of Pillow's, which is imported late.
Tile: TypeAlias = Any
_SHADES = 8


@lru_cache(maxsize=8)
def _palette(accent: str) -> Tile:
    """Returns the bot's colours and the accent, with the shades at their edges on each ground."""
    from PIL import Image, ImageColor

    grounds = [ImageColor.getrgb(each) for each in (GROUND, PANEL, GRID)]
    inks = [ImageColor.getrgb(each) for each in (INK, FAINT, WEAK, GOOD, BAD, GRID, accent)]
    shades = {
        tuple(a + (b - a) * step // _SHADES for a, b in zip(ground, ink, strict=True))
        for ground in grounds
        for ink in inks
        for step in range(_SHADES + 1)
    }
    image = Image.new("P", (1, 1))
    image.putpalette([level for shade in sorted(shades) for level in shade])
    return image


def tile(canvas: Canvas, accent: str) -> Tile:
    """Returns a finished canvas as a tile."""
    from PIL.Image import Dither

    return canvas.image().quantize(palette=_palette(accent), dither=Dither.NONE)


@lru_cache(maxsize=8)
def _ground(accent: str) -> Tile:
    return tile(Canvas(1, 1), accent)


def png(height: int, accent: str, tiles: Iterable[tuple[float, float, Tile]]) -> bytes:
    """Returns a picture of those tiles, each centred on its point."""
    image, buffer = _ground(accent).resize((WIDTH, height)), io.BytesIO()
    for x, y, each in tiles:
        image.paste(each, (round(x - each.width / 2), round(y - each.height / 2)))
    image.save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()
