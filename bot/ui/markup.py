"""Escaping users' text for Discord's Markdown, and small helpers for building cards."""

import re
from collections.abc import Iterable, Sequence

from bot.ui import custom_ids
from bot.ui.card import PICK, Button, Card, Menu, Option, Row, Tone
from rules.pool import Pool

# Each alternative ends just before a character to escape.
_SPECIAL = re.compile(
    r"(?=[\\*_~`|<])"  # Emphasis, code, spoilers, and the tags of mentions, channels and times.
    r"|(?<=\])(?=\()"  # The target of a masked link.
    r"|(?=:\S)"  # A bare link, or an emoji's name, which the card's own colon could close.
    r"|(?=@everyone|@here)"
    r"|^[ \t]*(?=[>#-]|\+\s)"  # Quotes, headings, small print and bullets.
    r"|^[ \t]*\d+(?=[.)](?!\S))",  # Numbered lists.
    re.MULTILINE,
)
# Most text has none of these, which is far quicker to see.
_SUSPECT = re.compile(r"[\\*_~`|<\]>#@+-]|:\S|\d[.)]")


def plain(text: str) -> str:
    """Escapes text so that it shows as typed."""
    return _SPECIAL.sub(r"\g<0>\\", text) if _SUSPECT.search(text) else text


def bold(text: str) -> str:
    """Escapes text, and sets it in bold."""
    return f"**{plain(text)}**"


def mention(user: int) -> str:
    """Mentions a member. Avoid it in embeds, where a phone may show only a number."""
    return f"<@{user}>"


def message_link(guild: int, channel: int, message: int) -> str:
    """Returns the URL that jumps to a message."""
    return f"https://discord.com/channels/{guild}/{channel}/{message}"


def pool_cells(pool: Pool) -> str:
    """Draws a pool as a row of up to ten cells."""
    count = min(pool.maximum, 10)
    filled = -(-pool.current * count // pool.maximum) if count else 0
    return "▰" * filled + "▱" * (count - filled)


def timestamp(time: int, style: str = "R") -> str:
    """Formats a time for each reader's own zone: `R` as “in 2 hours”, `f` as a date."""
    return f"<t:{time}:{style}>"


def pool_bar(name: str, pool: Pool) -> str:
    """Draws a pool as a row of cells, with its name and numbers."""
    return f"{pool_cells(pool)} {plain(name)} {pool}"


def private_card(text: str | Iterable[str], rows: Sequence[Row] = (), tone: Tone = "plain") -> Card:
    """Returns a card of plain text that only the member sees."""
    lines = [text] if isinstance(text, str) else text
    return Card(lines=[plain(line) for line in lines], rows=rows, tone=tone, private=True)


def menu(placeholder: str, options: Sequence[Option], most: int = 1) -> Menu:
    """Returns a menu whose options' values are links, to any routes.

    Where `most` lets several be picked, they differ only in a last argument that is a tuple.
    """
    return Menu(placeholder, PICK, options, most=most)


def buttons_or_menu(placeholder: str, options: Sequence[Option]) -> list[Row]:
    """Returns up to five options as buttons, which saves a tap, and more as a menu."""
    if len(options) <= 5:
        return [[Button(option.label, option.value, "blue") for option in options]]
    return [menu(placeholder, options)]


def cancel_button() -> Button:
    """Returns the Cancel button of a private question."""
    return Button("Cancel", custom_ids.build("cancel", "", 0, ()))


def confirm_card(question: str, label: str, route: str) -> Card:
    """Returns a private question before something drastic. `route` is the link that goes ahead."""
    return private_card(question, [[Button(label, route, "red"), cancel_button()]])
