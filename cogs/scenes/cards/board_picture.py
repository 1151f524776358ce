"""The board's picture: a token for each fighter, showing who is still to act and who is hurt."""

from typing import Literal, NamedTuple

from bot.roster import Character
from bot.scenes.lineup import Lineup
from bot.table import Table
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
    can_letter,
    fits,
)
from bot.ui.pictures import Picture
from rules.pool import Pool
from rules.text import Text, listing, say, sentences

# More than these on a side would be too small to read.
SIDE_LIMIT = 6
_ROW_HEIGHT = 144


class Token(NamedTuple):
    """What is public about one fighter. Only a PC has a `health`."""

    name: str
    state: Literal["to act", "acted", "down"]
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
    """Returns the picture, or None if a side is empty or crowded, or the font lacks a name."""
    sides = [lineup.side(pcs=pcs) for pcs in (True, False)]
    if not all(0 < len(side) <= SIDE_LIMIT for side in sides):
        return None
    if not all(can_letter(character.name) for character in lineup.present):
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
    canvas = Canvas(2 * _ROW_HEIGHT + 8)
    canvas.line([(24, _ROW_HEIGHT + 4), (WIDTH - 24, _ROW_HEIGHT + 4)], GRID)
    for row, (side, ink) in enumerate(((pcs, accent), (npcs, INK))):
        step = min(170, (WIDTH - 24) / len(side))
        for at, token in enumerate(side):
            x = WIDTH / 2 + step * (at - (len(side) - 1) / 2)
            _paint_token(canvas, x, 60 + (_ROW_HEIGHT + 4) * row, token, ink, step - 8)
    return canvas.png()


def _paint_token(canvas: Canvas, x: float, y: float, token: Token, ink: str, room: float) -> None:
    ready = token.state == "to act"
    if (health := token.health) and health.maximum:
        share = health.current / health.maximum
        canvas.disc(x, y, 46, GRID)
        if share > 0:
            canvas.wedge(x, y, 46, 0, share, GOOD if share > 0.5 else BAD)
        canvas.disc(x, y, 37, GROUND)
    canvas.disc(x, y, 33 if token.health else 40, ink if ready else PANEL)
    if token.state == "down":
        canvas.cross(x, y, 15, BAD)
    elif token.state == "acted":
        canvas.tick(x, y, 17, FAINT)
    else:
        canvas.text(x, y, _initials(token.name), 32, GROUND, bold=True)
    canvas.text(x, y + 64, _shorten_name(token.name, room), 24, INK if ready else WEAK)


def _initials(name: str) -> str:
    first, *rest = name.split()
    return (first[0] + "".join(w if w.isdigit() else w[0] for w in rest[-1:])[:2]).upper()


def _shorten_name(name: str, room: float) -> str:
    """Shortens a name to fit, keeping a spawned NPC's number."""
    stem, _, last = name.rpartition(" ")
    stem, number = (stem, f" {last}") if stem and last.isdigit() else (name, "")
    while stem and not fits(name, 24, room):
        stem = stem[:-1].rstrip()
        name = f"{stem}.{number[:4]}"
    return name
