"""The private note that says what was assumed, or not applied, in reading typed text."""

from collections.abc import Sequence

from bot.ui.card import Card, Posts, Show, as_posts
from bot.ui.markup import bullet, private_card
from rules.text import Text, say, shorten

_LISTED = 10


def remark_lines(remarks: Sequence[Text]) -> list[Text]:
    """Lists remarks, or as many as fit on a card."""
    lines = [bullet(shorten(each, 200)) for each in remarks[:_LISTED]]
    return [*lines, say("And {n} more.", n=len(remarks) - _LISTED)] if remarks[_LISTED:] else lines


def with_remarks(reply: Card | Show | Posts, remarks: Sequence[Text]) -> Posts:
    """Returns a reply and, if there are any remarks, the note that lists them."""
    posts = as_posts(reply)
    note = private_card([say("How I read that:"), *remark_lines(remarks)], tone="waiting")
    return [*posts, note] if remarks else posts
