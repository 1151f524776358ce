"""Text that a game supplies for /help and /settings."""

from rules.messages.values import Markdown
from rules.text import Text


def as_markdown(text: Text) -> Text:
    """Returns text for use in a message, such that a game's plain `str` is still Markdown there."""
    return Markdown(text) if type(text) is str else text
