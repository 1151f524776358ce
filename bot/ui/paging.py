"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.ui.card import Button, Card

PAGE_LENGTH = 2000
PAGE_LINES = 20


def page_buttons(back: str | None, on: str | None, labels: tuple[str, str]) -> list[Button]:
    """Returns the buttons to the previous and next pages, where there are any."""
    return [Button(label, to) for label, to in zip(labels, (back, on), strict=True) if to]


def paged(card: Card, page: int, link: Callable[[int], str]) -> Card:
    """Returns one page of a card's lines. `link` makes the link to another page."""
    pages = _split(card.lines)
    page = max(0, min(page, len(pages) - 1))
    if len(pages) == 1:
        return card
    back = link(page - 1) if page else None
    on = link(page + 1) if page + 1 < len(pages) else None
    rows = [page_buttons(back, on, ("Previous", "Next")), *card.rows]
    return replace(card, lines=pages[page], rows=rows, footer=f"Page {page + 1} of {len(pages)}")


def _split(lines: Sequence[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    for line in lines:
        full = len(pages[-1]) == PAGE_LINES or sum(map(len, pages[-1])) + len(line) > PAGE_LENGTH
        if pages[-1] and full:
            pages.append([])
        pages[-1].append(line)
    return pages
