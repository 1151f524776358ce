"""Discord's Markdown: keeping users' text out of it, and the few shapes that cards share."""

import re
from collections.abc import Iterable, Sequence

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
    """Escape text so that it shows as typed."""
    return _SPECIAL.sub(r"\g<0>\\", text) if _SUSPECT.search(text) else text


def bold(text: str) -> str:
    """Text in bold, and otherwise as typed."""
    return f"**{plain(text)}**"


def mention(user: int) -> str:
    """Rarely used: in an embed, a phone shows a bare number for anyone it has not cached."""
    return f"<@{user}>"


def message_link(guild: int, channel: int, message: int) -> str:
    """The address that jumps to a message."""
    return f"https://discord.com/channels/{guild}/{channel}/{message}"


def pool_cells(pool: Pool) -> str:
    """A pool as a row of up to ten cells."""
    count = min(pool.maximum, 10)
    filled = -(-pool.current * count // pool.maximum) if count else 0
    return "▰" * filled + "▱" * (count - filled)


def timestamp(time: int, style: str = "R") -> str:
    """A time that each reader sees in their own terms: `R` as “in 2 hours”, `f` as a date."""
    return f"<t:{time}:{style}>"


def pool_bar(name: str, pool: Pool) -> str:
    """A pool as a row of cells, with its name and numbers."""
    return f"{pool_cells(pool)} {plain(name)} {pool}"


def private_card(text: str | Iterable[str], rows: Sequence[Row] = (), tone: Tone = "plain") -> Card:
    """A private word in plain text, with buttons if it asks something."""
    lines = [text] if isinstance(text, str) else text
    return Card(lines=[plain(line) for line in lines], rows=rows, tone=tone, private=True)


def menu(placeholder: str, options: Sequence[Option], most: int = 1) -> Menu:
    """A menu whose options' values are links, to any routes.

    Where `most` lets several be picked, they differ only in a last argument that is a tuple.
    """
    return Menu(placeholder, PICK, options, most=most)


def buttons_or_menu(placeholder: str, options: Sequence[Option]) -> list[Row]:
    """Links as buttons if they are few, which saves a tap, and else as a menu."""
    if len(options) <= 5:
        return [[Button(option.label, option.value, "blue") for option in options]]
    return [menu(placeholder, options)]


def cancel_button() -> Button:
    """The button that turns a private question down."""
    return Button("Cancel", "cancel::0")


def confirm_card(question: str, label: str, route: str) -> Card:
    """A private question before something drastic. `route` is the link that goes ahead."""
    return private_card(question, [[Button(label, route, "red"), cancel_button()]])
