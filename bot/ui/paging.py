"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.ui.card import Button, Card
from bot.ui.markup import markdown
from rules.messages.language import ENGLISH
from rules.text import Text, say

PAGE_LENGTH = 2000
PAGE_LINES = 20


def page_buttons(back: str | None, on: str | None, labels: tuple[Text, Text]) -> list[Button]:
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
    rows = [page_buttons(back, on, (say("Previous"), say("Next"))), *card.rows]
    footer = say("Page {n} of {pages}", n=page + 1, pages=len(pages))
    return replace(card, lines=pages[page], rows=rows, footer=footer)


def _split(lines: Sequence[Text]) -> list[list[Text]]:
    """Splits lines into pages by their English, so that a page holds the same in any language."""
    pages: list[list[Text]] = [[]]
    used = 0
    for line in lines:
        length = len(markdown(line, ENGLISH))
        if pages[-1] and (len(pages[-1]) == PAGE_LINES or used + length > PAGE_LENGTH):
            pages.append([])
            used = 0
        pages[-1].append(line)
        used += length
    return pages
