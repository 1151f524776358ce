"""Discord's Markdown: keeping users' text out of it, and the few shapes that cards share."""

import re
from collections.abc import Iterable, Sequence

from bot.ui.card import Button, Card, Menu, Option, Row, Tone, press
from rules.pool import Pool

_SPECIAL = re.compile(
    r"[\\*_~`|<]"  # Emphasis, code, spoilers, and the tags of mentions, channels and times.
    r"|(?<=\])\("  # The target of a masked link.
    r"|:(?=//)"  # A bare link, inside which backslashes would show.
    r"|^[>#-]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )",  # Quotes, headings and lists.
    re.MULTILINE,
)
# Most text has none of these, which is far quicker to see.
_SUSPECT = re.compile(r"[\\*_~`|<\]/>#.-]")


def plain(text: str) -> str:
    """Escape text so that it shows as typed."""
    return _SPECIAL.sub(r"\\\g<0>", text) if _SUSPECT.search(text) else text


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def mention(user: int) -> str:
    """Rarely used: in an embed, a phone shows a bare number for anyone it has not cached."""
    return f"<@{user}>"


def bar(name: str, pool: Pool) -> str:
    cells = min(pool.maximum, 10)
    filled = -(-pool.current * cells // pool.maximum) if cells else 0
    return f"{'▰' * filled}{'▱' * (cells - filled)} {plain(name)} {pool}"


def aside(text: str | Iterable[str], rows: Sequence[Row] = (), tone: Tone = "plain") -> Card:
    """A private word in plain text, with buttons if it asks something."""
    lines = [text] if isinstance(text, str) else text
    return Card(lines=[plain(line) for line in lines], rows=rows, tone=tone, private=True)


def choices(placeholder: str, route: str, options: Sequence[Option]) -> list[Row]:
    """Buttons for a few options, which save a tap, and menus for more."""
    if len(options) <= 5:
        return [[Button(option.label, f"{route}:{option.value}", "blue") for option in options]]
    # A menu's id must be unique in its message, and the router ignores a mark after `#`.
    name, _, rest = route.partition(":")
    return [
        Menu(placeholder, f"{name}#{at}:{rest}" if at else route, options[at : at + 25])
        for at in range(0, min(len(options), 100), 25)
    ]


def confirm(question: str, label: str, route: str) -> Card:
    return aside(question, [[Button(label, route, "red"), Button("Cancel", press("cancel"))]])
