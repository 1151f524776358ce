"""Fits a card's buttons and menus into the five rows that Discord allows, losing none."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ui.card import Menu, Option, Row
from bot.ui.markup import menu
from rules.text import say

MAX_ROWS, MAX_BUTTONS, MAX_OPTIONS = 5, 5, 25


def fit_rows(rows: Sequence[Row]) -> list[Row]:
    """Wraps long rows, splits long menus, and moves buttons past the last row into a menu."""
    laid = [piece for row in rows for piece in _split_row(row)]
    if len(laid) <= MAX_ROWS:
        return laid
    buttons = [at for at, row in enumerate(laid) if not isinstance(row, Menu)]
    spilled = buttons[-(len(laid) - MAX_ROWS + 1) :]
    more = [
        Option(button.label, button.id)
        for at, row in enumerate(laid)
        if at in spilled and not isinstance(row, Menu)
        for button in row
        if not button.disabled
    ]
    laid = [row for at, row in enumerate(laid) if at not in spilled]
    laid += _split_row(menu(say("More"), more))
    if len(laid) > MAX_ROWS:
        raise ValueError(f"A card needs {len(laid)} rows, and Discord allows {MAX_ROWS}.")
    return laid


def _split_row(row: Row) -> list[Row]:
    if not isinstance(row, Menu):
        return [row[at : at + MAX_BUTTONS] for at in range(0, len(row), MAX_BUTTONS)]
    if len(row.options) <= MAX_OPTIONS:
        return [row] if row.roles or row.options else []
    parts = [row.options[at : at + MAX_OPTIONS] for at in range(0, len(row.options), MAX_OPTIONS)]
    return [
        replace(
            row,
            placeholder=say("{menu} ({n}/{of})", menu=row.placeholder, n=number, of=len(parts)),
            options=part,
        )
        for number, part in enumerate(parts, 1)
    ]
