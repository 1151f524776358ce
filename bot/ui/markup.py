"""Putting messages into Discord's Markdown, and small helpers for building cards."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.ui import custom_ids
from bot.ui.card import PICK, Button, Card, Menu, Option, Row, Tone
from rules.messages.language import Language
from rules.messages.values import Markdown, write
from rules.pool import Pool
from rules.text import Argument, Message, Text, Typed, join, say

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


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\g<0>\\", text) if _SUSPECT.search(text) else text


def markdown(text: Text, language: Language) -> str:
    """Puts a message into words, with all of them escaped. A plain `str` is Markdown already."""
    if type(text) is str:
        return text
    pieces: list[str] = []
    write(text, language, pieces)
    # A run is escaped whole, since two harmless arguments side by side could make a link.
    runs = groupby(pieces, lambda piece: isinstance(piece, Markdown))
    return "".join(["".join(run) if raw else _escape("".join(run)) for raw, run in runs])


def plain(text: Text) -> Markdown:
    """Escapes text for a game that writes its own Markdown. A message needs no escaping."""
    return Markdown(_escape(str(text)))


def as_message(text: Text) -> Text:
    """Returns text that is shown as it is, even if it is a plain `str`."""
    return Typed(text) if type(text) is str else text


def as_markdown(text: Text) -> Text:
    """Returns a game's text for use in a message, where its plain `str` is to stay Markdown."""
    return Markdown(text) if type(text) is str else text


def bold(text: Argument) -> Message:
    """Sets text in bold."""
    return say("**{text}**", text=text)


def code(text: Argument) -> Message:
    """Sets something that is to be typed, such as a command, as code."""
    return say("`{text}`", text=text)


def struck(text: Argument) -> Message:
    """Strikes text through."""
    return say("~~{text}~~", text=text)


def bullet(text: Argument) -> Text:
    """Returns a line of a list."""
    return join(" ", ["•", text])


def mention(user: int) -> Markdown:
    """Mentions a member. Avoid it in embeds, where a phone may show only a number."""
    return Markdown(f"<@{user}>")


def channel_tag(channel: int) -> Markdown:
    """Mentions a channel, which Discord shows as its name."""
    return Markdown(f"<#{channel}>")


def message_link(guild: int, channel: int, message: int = 0) -> Markdown:
    """Returns the URL that jumps to a message or, with none, to its channel."""
    return Markdown(f"https://discord.com/channels/{guild}/{channel}/{message}".removesuffix("/0"))


def pool_cells(pool: Pool) -> str:
    """Draws a pool as a row of up to ten cells."""
    count = min(pool.maximum, 10)
    filled = -(-pool.current * count // pool.maximum) if count else 0
    return "▰" * filled + "▱" * (count - filled)


def timestamp(time: int, style: str = "R") -> Markdown:
    """Formats a time for each reader's own zone: `R` as “in 2 hours”, `f` as a date."""
    return Markdown(f"<t:{time}:{style}>")


def pool_bar(name: Text, pool: Pool) -> Text:
    """Draws a pool as a row of cells, with its name and numbers."""
    return join(" ", [pool_cells(pool), name, pool])


def private_card(
    text: Text | Iterable[Text], rows: Sequence[Row] = (), tone: Tone = "plain"
) -> Card:
    """Returns a card that only the member sees. A plain `str` on it is not Markdown."""
    lines = [text] if isinstance(text, str | Message) else text
    return Card(lines=list(map(as_message, lines)), rows=rows, tone=tone, private=True)


def menu(placeholder: Text, options: Sequence[Option], most: int = 1) -> Menu:
    """Returns a menu whose options' values are links, to any routes.

    Where `most` lets several be picked, they differ only in a last argument that is a tuple.
    """
    return Menu(placeholder, PICK, options, most=most)


def buttons_or_menu(placeholder: Text, options: Sequence[Option]) -> list[Row]:
    """Returns up to five options as buttons, which saves a tap, and more as a menu."""
    if len(options) <= 5:
        return [[Button(option.label, option.value, "blue") for option in options]]
    return [menu(placeholder, options)]


def cancel_button() -> Button:
    """Returns the Cancel button of a private question."""
    return Button(say("Cancel"), custom_ids.build("cancel", "", 0, ()))


def confirm_card(question: Text, label: Text, route: str) -> Card:
    """Returns a private question before something drastic. `route` is the link that goes ahead."""
    return private_card(question, [[Button(label, route, "red"), cancel_button()]])
