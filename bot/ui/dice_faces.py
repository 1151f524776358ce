"""Paints dice faces: a shape for each die, with marks that can be told apart without colour."""

from bot.ui.canvas import BAD, GOLD, GOOD, GRID, GROUND, INK, WEAK, Canvas, Point, around
from bot.ui.pictures import Face, Mark

SIZE = 128
# Each die's outline on a square of that size, how far down its number sits, and how large that is.
_SHAPES: dict[int, tuple[list[Point], int, int]] = {
    4: ([(64, 10), (122, 116), (6, 116)], 82, 58),
    6: (around(64, 64, 72, 4, 45), 64, 78),
    8: (around(64, 64, 58, 4), 64, 66),
    10: ([(64, 6), (120, 62), (116, 88), (64, 122), (12, 88), (8, 62)], 70, 62),
    12: (around(64, 69, 61, 5), 69, 64),
    20: (around(64, 64, 59, 6), 64, 64),
}
# The fill, the edge and the number. What scores is solid, and the rest hollow.
_INKS: dict[Mark, tuple[str, str, str]] = {
    "plain": (GRID, INK, INK),
    "success": (GOOD, INK, GROUND),
    "double": ("#fff1c9", "#b07d12", GROUND),
    "bane": ("#5c1a1d", BAD, INK),
    "dropped": (GROUND, WEAK, WEAK),
}
_ANY: tuple[Mark, ...] = ("plain", "success", "dropped")
# Every face that has an emoji, the most used first. Only some can be a double or a bane.
FACES = (
    *(Face(12, number, "double") for number in (1, 10, 11, 12)),
    Face(10, 10, "double"),
    *(Face(sides, 1, "bane") for sides in (6, 8, 10, 12)),
    Face(12, 12, "bane"),
    Face(20, 1, "double"),
    Face(20, 20, "bane"),
    *(
        Face(sides, number, mark)
        for mark in _ANY
        for sides in (12, 10, 8, 6, 20, 4)
        for number in range(1, sides + 1)
    ),
)


def paint(face: Face) -> bytes:
    """Returns a face as a transparent PNG, at the size of an emoji."""
    canvas, (fill, edge, ink) = Canvas(SIZE, SIZE, clear=True), _INKS[face.mark]
    scale = 1.0
    if face.mark == "double":
        rays = zip(around(64, 64, 64, 12), around(64, 64, 48, 12, 15), strict=True)
        canvas.shape([point for ray in rays for point in ray], GOLD)
        scale = 0.86
    draw_die(canvas, face, (64, 64), scale, (fill, edge, ink))
    if face.mark == "bane":
        canvas.disc(104, 24, 24, INK)
        canvas.cross(104, 24, 13, fill)
    elif face.mark == "dropped":
        canvas.line([(14, 114), (114, 14)], WEAK, 7)
    return canvas.png()


def draw_die(
    canvas: Canvas, face: Face, at: Point, scale: float, inks: tuple[str, str, str]
) -> None:
    """Draws a die on a canvas, in the colours of its fill, its edge and its number."""
    (outline, down, size), (x, y) = _SHAPES[face.sides], at
    placed = [(x + (px - 64) * scale, y + (py - 64) * scale) for px, py in outline]
    canvas.shape(placed, inks[0], inks[1], round(7 * scale))
    size = round(size * scale * (1.12 if face.number < 10 and face.sides >= 10 else 1))
    canvas.text(x, y + (down - 64) * scale, str(face.number), size, inks[2], bold=True)
