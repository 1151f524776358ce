"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.ui.card import Button, Card
from bot.ui.markup import markdown
from rules.messages.language import ENGLISH
from rules.messages.values import Joined
from rules.text import Message, Text, join, say, width

PAGE_LENGTH = 2000
PAGE_LINES = 20
# Half of what a card holds, which leaves room for its headings and for a longer language.
FIELD_PAGE_LENGTH = 3000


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
        length = _length(line)
        if pages[-1] and (len(pages[-1]) == PAGE_LINES or used + length > PAGE_LENGTH):
            pages.append([])
            used = 0
        pages[-1].append(line)
        used += length
    return pages


def split_lines(text: Text) -> Sequence[Text]:
    """Returns the lines of a field, which are the parts of its message if it has several."""
    if isinstance(text, Joined) and text.separator == "\n":
        return [join("", [part]) for part in text.parts]
    return [text] if isinstance(text, Message) else [type(text)(each) for each in text.splitlines()]


def field_pages(card: Card) -> list[list[tuple[Text, Text]]]:
    """Splits a card's fields into pages, of which the first also holds its lines."""
    pages: list[list[tuple[Text, Text]]] = [[]]
    used = sum(map(_length, card.lines))
    for name, text in (each for each in card.fields if each[1]):
        total = _length(text)
        whole = total <= FIELD_PAGE_LENGTH // 2
        kept: list[Text] = []
        for line in [text] if whole else split_lines(text):
            length = total if whole else _length(line)
            if used and used + length > FIELD_PAGE_LENGTH:
                pages[-1] += [(name, join("\n", kept))] if kept else []
                pages.append([])
                kept, used = [], 0
            kept.append(line)
            used += length + 1
        pages[-1].append((name, text if whole else join("\n", kept)))
    return pages


def _length(text: Text) -> int:
    return width(markdown(text, ENGLISH))
