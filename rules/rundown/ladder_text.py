"""Ladders as messages, in the form that `parse_ladder` reads back."""

from contextlib import suppress

from rules.errors import Refusal
from rules.rundown.ladder import Ladder, Rung, parse_rung
from rules.rundown.stock_ladders import STOCK
from rules.text import Term, Text, Typed, join

_STOCK_OBSTACLES = {rung.obstacle for ladder in STOCK.values() for rung in ladder.rungs}


def ladder_name(name: str) -> Text:
    """Returns a stock ladder's name as a term, and a saved one's as it was typed."""
    return Term(name) if name in STOCK else Typed(name)


def obstacle_text(obstacle: str) -> Text:
    """Returns a stock obstacle as a term, and any other as it was typed."""
    return Term(obstacle) if obstacle in _STOCK_OBSTACLES else Typed(obstacle)


def quoted_obstacle(rung: Rung) -> Text:
    """Returns the obstacle, in quotes if some of it would otherwise be read back as a mark."""
    with suppress(Refusal):
        if parse_rung(rung.obstacle) == Rung(rung.obstacle):
            return obstacle_text(rung.obstacle)
    return join("", ["“", obstacle_text(rung.obstacle), "”"])


def rung_text(rung: Rung) -> Text:
    return join(" | ", [quoted_obstacle(rung), *rung.marks])


def ladder_text(ladder: Ladder) -> Text:
    return join("\n", (join(". ", [n, rung_text(rung)]) for n, rung in enumerate(ladder.rungs, 1)))
