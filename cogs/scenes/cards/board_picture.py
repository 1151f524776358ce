"""The board's picture: a token for each fighter, showing who is still to act and who is hurt."""

from functools import lru_cache
from typing import Literal, NamedTuple

from bot.roster import Character
from bot.scenes.lineup import Lineup
from bot.table import Table
from bot.ui import tiles
from bot.ui.canvas import (
    BAD,
    FAINT,
    GOOD,
    GRID,
    GROUND,
    INK,
    PANEL,
    WEAK,
    WIDTH,
    Canvas,
    fits,
    legible,
    length,
)
from bot.ui.pictures import Picture
from bot.ui.tiles import Tile
from rules.pool import Pool
from rules.text import Text, listing, say, sentences

# More than these on a side would be too small to read.
SIDE_LIMIT = 6
_ROW_HEIGHT = 144
# How many steps a ring of health has.
_RING = 60
State = Literal["to act", "acted", "down"]


class Token(NamedTuple):
    """What is public about one fighter. Only a PC has a `health`."""

    name: str
    state: State
    health: Pool | None


async def _token_of(table: Table, lineup: Lineup, character: Character) -> Token:
    """Returns a character's token. Its health is the first pool on their line of the board."""
    rules, health = lineup.rules, None
    if rules.standing and table.sees(character):
        health = next(iter((await rules.standing(table, character)).pools.values()), None)
    if not lineup.is_standing(character):
        return Token(character.name, "down", health)
    return Token(character.name, "acted" if character.key in lineup.acted else "to act", health)


async def draw_tokens(table: Table, lineup: Lineup, accent: str) -> Picture | None:
    """Returns the picture, or None if a side is empty or crowded."""
    sides = [lineup.side(pcs=pcs) for pcs in (True, False)]
    if not all(0 < len(side) <= SIDE_LIMIT for side in sides):
        return None
    pcs, npcs = [[await _token_of(table, lineup, each) for each in side] for side in sides]
    alt = _describe_tokens([*pcs, *npcs])
    return Picture(_paint_board, (tuple(pcs), tuple(npcs), accent or GOOD), alt)


def _describe_tokens(tokens: list[Token]) -> Text:
    ready, acted, down = (
        listing(token.name for token in tokens if token.state == state)
        for state in ("to act", "acted", "down")
    )
    return sentences(
        ready and say("To act: {names}.", names=ready),
        acted and say("Acted: {names}.", names=acted),
        down and say("Down: {names}.", names=down),
    )


def _paint_board(pcs: tuple[Token, ...], npcs: tuple[Token, ...], accent: str) -> bytes:
    laid = [(WIDTH / 2, _ROW_HEIGHT + 4.0, _divider(accent))]
    for row, (side, ink) in enumerate(((pcs, accent), (npcs, INK))):
        step, y = min(170, (WIDTH - 24) // len(side)), 60 + (_ROW_HEIGHT + 4) * row
        for at, (whole, state, health) in enumerate(side):
            name = legible(whole)
            x, ready = WIDTH / 2 + step * (at - (len(side) - 1) / 2), state == "to act"
            ring = (
                -(-_RING * health.current // health.maximum) if health and health.maximum else None
            )
            laid.append((x, y, _face(state, _initials(name) * ready, ring, ink, accent)))
            laid.append((x, y + 66, _label(name, INK if ready else WEAK, step - 8, accent)))
    return tiles.png(2 * _ROW_HEIGHT + 8, accent, laid)


@lru_cache(maxsize=8)
def _divider(accent: str) -> Tile:
    canvas = Canvas(2, WIDTH - 48)
    canvas.line([(0, 1), (WIDTH, 1)], GRID, 4)
    return tiles.tile(canvas, accent)


@lru_cache(maxsize=128)
def _face(state: State, initials: str, ring: int | None, ink: str, accent: str) -> Tile:
    """Paints a token. `ring` is how many steps of its health are left, if that is shown."""
    canvas, x, y = Canvas(96, 96), 48, 48
    if ring is not None:
        canvas.disc(x, y, 46, GRID)
        if ring > 0:
            canvas.wedge(x, y, 46, 0, ring / _RING, GOOD if ring > _RING / 2 else BAD)
        canvas.disc(x, y, 37, GROUND)
    canvas.disc(x, y, 40 if ring is None else 33, ink if state == "to act" else PANEL)
    if state == "down":
        canvas.cross(x, y, 15, BAD)
    elif state == "acted":
        canvas.tick(x, y, 17, FAINT)
    else:
        canvas.text(x, y, initials, 32, GROUND, bold=True)
    return tiles.tile(canvas, accent)


@lru_cache(maxsize=512)
def _label(name: str, ink: str, room: int, accent: str) -> Tile:
    name = _shorten_name(name, room)
    canvas = Canvas(36, width := round(length(name, 24)) + 6)
    canvas.text(width / 2, 18, name, 24, ink)
    return tiles.tile(canvas, accent)


def _initials(name: str) -> str:
    first, *rest = name.split() or [""]
    return (first[:1] + "".join(w if w.isdigit() else w[0] for w in rest[-1:])[:2]).upper()


def _shorten_name(name: str, room: float) -> str:
    """Shortens a name to fit, keeping a spawned NPC's number."""
    stem, _, last = name.rpartition(" ")
    stem, number = (stem, f" {last}") if stem and last.isdigit() else (name, "")
    while stem and not fits(name, 24, room):
        stem = stem[:-1].rstrip()
        name = f"{stem}.{number[:4]}"
    return name
